# The libraries that Weft links, as targets. A checkout and an installed copy both find them here.

function(weft_find_jansson)
    if(TARGET weft::jansson)
        return()
    endif()
    find_path(WEFT_JANSSON_INCLUDE_DIR jansson.h)
    find_library(WEFT_JANSSON_LIBRARY jansson)
    if(NOT WEFT_JANSSON_INCLUDE_DIR OR NOT WEFT_JANSSON_LIBRARY)
        weft_missing(Jansson libjansson-dev jansson)
    endif()
    add_library(weft::jansson INTERFACE IMPORTED GLOBAL)
    target_include_directories(weft::jansson INTERFACE "${WEFT_JANSSON_INCLUDE_DIR}")
    target_link_libraries(weft::jansson INTERFACE "${WEFT_JANSSON_LIBRARY}")
endfunction()

# Only its header is used.
function(weft_find_xxhash)
    find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h)
    if(NOT WEFT_XXHASH_INCLUDE_DIR)
        weft_missing(xxHash libxxhash-dev xxhash)
    endif()
    add_library(weft::xxhash INTERFACE IMPORTED)
    target_include_directories(weft::xxhash INTERFACE "${WEFT_XXHASH_INCLUDE_DIR}")
endfunction()

# The targets of SDL2_image, _ttf and _mixer do not link SDL2 itself, and only versions from 2.6 on
# have them; pkg-config covers the rest.
function(weft_find_sdl)
    if(TARGET weft::sdl)
        return()
    endif()
    add_library(weft::sdl INTERFACE IMPORTED GLOBAL)
    foreach(library SDL2 SDL2_image SDL2_ttf SDL2_mixer)
        find_package(${library} CONFIG QUIET)
        if(TARGET ${library}::${library})
            target_link_libraries(weft::sdl INTERFACE ${library}::${library})
            continue()
        endif()
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(WEFT_${library} QUIET IMPORTED_TARGET GLOBAL ${library})
        endif()
        if(NOT TARGET PkgConfig::WEFT_${library})
            weft_missing(${library} "libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev libsdl2-mixer-dev"
                "sdl2 sdl2_image sdl2_ttf sdl2_mixer" "To build without a window, pass -DWEFT_APP=OFF.")
        endif()
        target_link_libraries(weft::sdl INTERFACE PkgConfig::WEFT_${library})
    endforeach()
endfunction()

function(weft_missing library debian_packages homebrew_packages)
    message(FATAL_ERROR "Weft needs ${library}.\n"
        "  Debian, Ubuntu: sudo apt-get install ${debian_packages}\n"
        "  macOS: brew install ${homebrew_packages}\n" ${ARGN})
endfunction()
