find_file(WEFT_GPOS_FONT Roboto-Regular.ttf PATHS /usr/share/fonts
    PATH_SUFFIXES TTF truetype/roboto/unhinted/RobotoTTF)
if(NOT TARGET weft::app OR NOT WEFT_GPOS_FONT)
    return()
endif()
weft_bench(text SOURCES text.c SCHEMA ../../text/signs.yaml
    LIBRARIES weft::app weft::sdl weft_private_headers)
target_compile_definitions(bench-text PRIVATE FONT="${WEFT_GPOS_FONT}")
