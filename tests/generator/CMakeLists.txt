weft_pytest(generator . builds)
weft_test(bulky-defaults SOURCES bulky.c SCHEMA bulky.yaml host.yaml)
