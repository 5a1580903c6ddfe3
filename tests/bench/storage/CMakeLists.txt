add_custom_command(OUTPUT wide.yaml
    COMMAND "${WEFT_PYTHON}" -B "${weft_SOURCE_DIR}/tests/bench/large_schema.py" 200 0 wide.yaml
    DEPENDS ../large_schema.py VERBATIM)
weft_bench(storage SOURCES main.cpp iteration.cpp mixed.cpp edits.cpp memory.cpp systems.c
    SCHEMA field.yaml "${CMAKE_CURRENT_BINARY_DIR}/wide.yaml" LIBRARIES weft_bench_entt)
