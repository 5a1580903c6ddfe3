weft_test(tweens SOURCES test_tweens.c SCHEMA fair.yaml)
weft_test(paths SOURCES test_paths.c SCHEMA rails.yaml)
weft_test(tween-migration SOURCES test_migration.c SCHEMA before.yaml after.yaml)
weft_pytest(tween-faults test_faults.py builds)
