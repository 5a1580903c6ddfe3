weft_bench(schema SOURCES main.cpp keys.cpp running.cpp systems.c
    SCHEMA keyed.yaml editing.yaml working.yaml LIBRARIES weft_bench_flecs)
