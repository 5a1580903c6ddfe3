# Built with clang and -DWEFT_SANITIZE=address,undefined,fuzzer-no-link.
if(WEFT_SANITIZE MATCHES "fuzzer")
    foreach(kind binary json replay dump)
        string(TOUPPER ${kind} upper)
        add_executable(fuzz-${kind} fuzzer.c inputs.c scenes.c $<TARGET_OBJECTS:weft_dump_layer>)
        weft_own_target(fuzz-${kind})
        target_compile_definitions(fuzz-${kind} PRIVATE KIND=INPUT_${upper})
        target_include_directories(fuzz-${kind} PRIVATE ../support)
        target_link_libraries(fuzz-${kind} PRIVATE
            busy_scene town_scene weft_private_headers -fsanitize=fuzzer)
    endforeach()
    if(TARGET weft::app)
        add_executable(fuzz-map map.c)
        weft_own_target(fuzz-map)
        weft_add_schema(fuzz-map ../tiled/atlas.yaml)
        target_include_directories(fuzz-map PRIVATE
            "${CMOCKA_INCLUDE_DIR}" ../support)
        target_link_libraries(fuzz-map PRIVATE
            weft::app weft::sdl "${CMOCKA_LIBRARY}" weft_private_headers -fsanitize=fuzzer)
    endif()
endif()
