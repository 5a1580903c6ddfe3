add_custom_command(OUTPUT wide.yaml wide_systems.c
    COMMAND "${WEFT_PYTHON}" -B "${weft_SOURCE_DIR}/tests/bench/large_schema.py" 200 30 wide.yaml
    DEPENDS ../large_schema.py VERBATIM)
weft_bench(storage SOURCES main.cpp iteration.cpp mixed.cpp edits.cpp spikes.cpp memory.cpp
    systems.c "${CMAKE_CURRENT_BINARY_DIR}/wide_systems.c"
    SCHEMA field.yaml moving.yaml boosting.yaml mixed.yaml
    "${CMAKE_CURRENT_BINARY_DIR}/wide.yaml" LIBRARIES weft_bench_entt weft_bench_flecs)
# A plain loop that happens to straddle a cache line is slower, which would flatter Weft.
if(NOT MSVC)
    set_source_files_properties(iteration.cpp mixed.cpp PROPERTIES COMPILE_OPTIONS -falign-loops=64)
endif()
