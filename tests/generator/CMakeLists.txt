weft_pytest(generator . builds)
weft_test(bulky-defaults SOURCES bulky.c SCHEMA bulky.yaml host.yaml)
weft_pytest(system-keys-in-every-build test_system_keys.py builds slow)
set_property(TEST system-keys-in-every-build APPEND PROPERTY ENVIRONMENT WEFT_EVERY_BUILD=1)
