weft_pytest(dependency test_dependency.py builds)
weft_pytest(installed test_installed.py builds)
weft_pytest(compilers test_compilers.py builds)
