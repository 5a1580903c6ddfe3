weft_pytest(toolchains test_toolchains.py builds)
weft_pytest(dump-from-checkout test_dump_from_checkout.py builds slow)
