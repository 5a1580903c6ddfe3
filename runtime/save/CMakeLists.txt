find_path(WEFT_JANSSON_INCLUDE_DIR jansson.h)
find_library(WEFT_JANSSON_LIBRARY jansson)
find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT WEFT_JANSSON_INCLUDE_DIR OR NOT WEFT_JANSSON_LIBRARY OR NOT WEFT_XXHASH_INCLUDE_DIR)
    message(FATAL_ERROR "Weft needs Jansson and xxHash.\n"
        "  Debian, Ubuntu: sudo apt-get install libjansson-dev libxxhash-dev\n"
        "  macOS: brew install jansson xxhash\n"
        "  Windows: vcpkg install jansson xxhash")
endif()

target_sources(weft_core PRIVATE
    binary_read.c binary_write.c bytes.c checksum.c convert.c
    description_read.c description_write.c diff.c file.c hash.c
    json_read.c json_storage.c json_text.c json_write.c loader.c migrate.c pack.c recorder.c
    replay.c save.c snapshot.c unpack.c validate.c)
target_include_directories(weft_core SYSTEM PRIVATE
    "${WEFT_JANSSON_INCLUDE_DIR}" "${WEFT_XXHASH_INCLUDE_DIR}")
target_link_libraries(weft_core PRIVATE "${WEFT_JANSSON_LIBRARY}")
