weft_bench(ai SOURCES ai.c SCHEMA minds.yaml)
