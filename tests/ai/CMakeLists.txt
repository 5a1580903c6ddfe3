weft_test(machines SOURCES machines_test.c SCHEMA machines.yaml)
weft_test(trees SOURCES trees_test.c SCHEMA trees.yaml)
weft_test(ai-saves SOURCES saves_test.c SCHEMA guards_before.yaml guards_after.yaml)
weft_pytest(ai-schemas test_schemas.py builds)
