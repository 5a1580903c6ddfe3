weft_pytest(bitmap-font-files test_bitmap_font_files.py builds)
if(NOT TARGET weft::app)
    return()
endif()
weft_test(text SOURCES test_text.c SCHEMA signs.yaml LIBRARIES weft::app weft::sdl)

# A test that lacks its font is skipped.
function(find_test_font name file)
    find_file(WEFT_${name} ${file} PATHS /usr/share/fonts PATH_SUFFIXES TTF ${ARGN})
    target_compile_definitions(test-text PRIVATE ${name}="${WEFT_${name}}")
endfunction()
find_test_font(GPOS_FONT Roboto-Regular.ttf truetype/roboto/unhinted/RobotoTTF)
find_test_font(KERN_FONT DejaVuSans.ttf truetype/dejavu)
find_test_font(CJK_FONT wqy-microhei.ttc truetype/wqy)
