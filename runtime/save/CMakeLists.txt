weft_find_jansson()
find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT WEFT_XXHASH_INCLUDE_DIR)
    weft_missing(xxHash libxxhash-dev xxhash)
endif()

target_sources(weft_core PRIVATE
    binary_read.c binary_write.c bytes.c checksum.c convert.c
    description_read.c description_write.c diff.c file.c hash.c
    json_read.c json_storage.c json_text.c json_write.c loader.c migrate.c pack.c recorder.c
    replay.c save.c snapshot.c unpack.c validate.c)
target_include_directories(weft_core SYSTEM PRIVATE "${WEFT_XXHASH_INCLUDE_DIR}")
target_link_libraries(weft_core PRIVATE weft::jansson)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(weft_core PRIVATE checksum_avx2.c)
    target_compile_definitions(weft_core PRIVATE WEFTP_XXH3_AVX2)
    set_source_files_properties(checksum_avx2.c TARGET_DIRECTORY weft_core
        PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
