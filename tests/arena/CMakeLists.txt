if(TARGET weft_arena)
    weft_test(arena SOURCES arena_test.c LIBRARIES weft_arena)
    target_compile_definitions(test-arena PRIVATE ASSETS="${weft_BINARY_DIR}/assets")
endif()
