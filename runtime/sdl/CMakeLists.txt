add_library(weft_app STATIC)
add_library(weft::app ALIAS weft_app)
set_target_properties(weft_app PROPERTIES LINKER_LANGUAGE C)
target_compile_definitions(weft_app PUBLIC WEFT_WITH_APP)
weft_find_sdl()
target_link_libraries(weft_app PUBLIC weft_core PRIVATE weft::sdl)

set(tools "")
if(WEFT_INSPECTOR)
    set(tools inspect)
endif()
weft_layer(sdl INTO weft_app
    USES app ${tools}
    SOURCES defaults.c desktop.c devices.c kerning.c keyboard.c media.c output.c speakers.c)
target_link_libraries(weft_sdl_layer PRIVATE weft::sdl)
target_compile_definitions(weft_sdl_layer PRIVATE $<$<BOOL:${WEFT_INSPECTOR}>:WEFTP_WITH_INSPECTOR>)
