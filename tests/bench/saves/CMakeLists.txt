weft_bench(saves SOURCES main.cpp json.cpp SCHEMA state.yaml LIBRARIES weft_bench_entt)
