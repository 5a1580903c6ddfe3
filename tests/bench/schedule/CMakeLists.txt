add_custom_command(OUTPUT crowd.yaml crowd_systems.c
    COMMAND "${WEFT_PYTHON}" -B "${weft_SOURCE_DIR}/tests/bench/large_schema.py" 20 100 crowd.yaml
    DEPENDS ../large_schema.py VERBATIM)
weft_bench(schedule SOURCES main.cpp systems.c "${CMAKE_CURRENT_BINARY_DIR}/crowd_systems.c"
    SCHEMA heavy.yaml mail.yaml "${CMAKE_CURRENT_BINARY_DIR}/crowd.yaml")
