weft_layer(base
    API base.h tunables.h types.h internal/base.h internal/groups.h
    OFFERS array.h atomic.h bits.h bytes.h child.h clock.h crew.h file.h groups.h pool.h program.h
        sort.h table.h token.h trigonometry.h
    SOURCES array.c bytes.c checksum.c child.c clock.c crew.c error.c file.c groups.c once.c
        pool.c program.c sort.c table.c token.c trigonometry.c)

weft_find_xxhash()
target_link_libraries(weft_base_layer PRIVATE Threads::Threads weft::xxhash)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(weft_base_layer PRIVATE checksum_avx2.c)
    target_compile_definitions(weft_base_layer PRIVATE WEFTP_XXH3_AVX2)
    set_source_files_properties(checksum_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
