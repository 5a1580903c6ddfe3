weft_test(machines SOURCES machines_test.c SCHEMA machines.yaml)
weft_test(trees SOURCES trees_test.c SCHEMA trees.yaml)
weft_pytest(ai-schemas test_schemas.py builds)
