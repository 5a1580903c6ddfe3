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
    SOURCES desktop.c devices.c keyboard.c media.c output.c speakers.c textures.c)
target_link_libraries(weft_sdl_layer PRIVATE weft::sdl)
target_compile_definitions(weft_sdl_layer PRIVATE $<$<BOOL:${WEFT_INSPECTOR}>:WEFTP_WITH_INSPECTOR>)

if(WEFT_PACK)
    target_compile_definitions(weft_sdl_layer PRIVATE WEFTP_PACKED)
endif()
if(WEFT_PACK STREQUAL "windows")
    target_link_options(weft_app INTERFACE -mwindows)
endif()
