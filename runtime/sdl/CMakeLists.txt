weft_find_sdl()

add_library(weft_app STATIC desktop.c devices.c media.c mixer.c output.c)
add_library(weft::app ALIAS weft_app)
weft_runtime_target(weft_app)
target_compile_definitions(weft_app PUBLIC WEFT_WITH_APP)
target_link_libraries(weft_app PUBLIC weft_core PRIVATE weft::sdl)
target_compile_definitions(weft_app PRIVATE $<$<BOOL:${WEFT_INSPECTOR}>:WEFT_WITH_INSPECTOR>)
