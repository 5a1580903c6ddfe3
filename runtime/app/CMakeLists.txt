# The targets of SDL2_image, _ttf and _mixer do not link SDL2 itself, and only versions from 2.6 on
# have them; pkg-config covers the rest.
foreach(library SDL2 SDL2_image SDL2_ttf SDL2_mixer)
    find_package(${library} CONFIG QUIET)
    if(TARGET ${library}::${library})
        list(APPEND sdl_targets ${library}::${library})
        continue()
    endif()
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(WEFT_${library} QUIET IMPORTED_TARGET ${library})
    endif()
    if(NOT TARGET PkgConfig::WEFT_${library})
        message(FATAL_ERROR "weft::app needs ${library}.\n"
            "  Debian, Ubuntu: sudo apt-get install libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev "
            "libsdl2-mixer-dev\n"
            "  macOS: brew install sdl2 sdl2_image sdl2_ttf sdl2_mixer\n"
            "To build without a window, pass -DWEFT_APP=OFF.")
    endif()
    list(APPEND sdl_targets PkgConfig::WEFT_${library})
endforeach()

# For code that calls SDL itself, as the tests do.
add_library(weft_sdl INTERFACE)
target_link_libraries(weft_sdl INTERFACE ${sdl_targets})

add_library(weft_app STATIC desktop.c devices.c media.c mixer.c output.c)
add_library(weft::app ALIAS weft_app)
weft_runtime_target(weft_app)
target_compile_definitions(weft_app PUBLIC WEFT_WITH_APP)
target_link_libraries(weft_app PUBLIC weft_core PRIVATE weft_sdl)
