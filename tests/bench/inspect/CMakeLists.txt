if(WEFT_INSPECTOR AND TARGET weft_arena)
    weft_bench(inspector SOURCES inspector.c LIBRARIES weft_arena weft_private_headers)
    target_compile_definitions(bench-inspector PRIVATE MANIFEST="${weft_BINARY_DIR}/arena.tuning")
endif()
