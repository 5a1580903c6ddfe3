include("${weft_SOURCE_DIR}/game/scenes/scenes.cmake")
weft_test(physics SCHEMA rig.yaml LIBRARIES weft_scenes SOURCES
    main.c harness.c attachments.c broad_phase.c character.c continuous.c determinism.c events.c
    figures.c joints.c laws.c meddling.c mirrors.c platforms.c queries.c shapes.c sleep.c
    validator.c)
target_include_directories(test-physics PRIVATE "${weft_SOURCE_DIR}/runtime/modules/physics")
