# The libraries that Weft links, as targets. A checkout and an installed copy both find them here.

include("${CMAKE_CURRENT_LIST_DIR}/WeftPack.cmake")

function(weft_find_jansson)
    if(TARGET weft::jansson)
        return()
    elseif(WEFT_PACK)
        weft_packed_library(weft::jansson jansson)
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
    if(WEFT_PACK)
        weft_packed_library(weft::xxhash xxhash)
        return()
    endif()
    find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h)
    if(NOT WEFT_XXHASH_INCLUDE_DIR)
        weft_missing(xxHash libxxhash-dev xxhash)
    endif()
    file(STRINGS "${WEFT_XXHASH_INCLUDE_DIR}/xxhash.h" lines
        REGEX "^#define XXH_VERSION_(MAJOR|MINOR|RELEASE) ")
    string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
    list(JOIN numbers . version)
    # Before 0.8 the numbers that XXH3 gave were not final, and saves hold them.
    _weft_require_version(xxHash "${version}" 0.8)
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
    if(WEFT_PACK)
        weft_packed_library(weft::sdl SDL2_image SDL2_mixer)
        if(WEFT_PACK_FONTS)
            weft_packed_library(weft::sdl SDL2_ttf)
        endif()
        return()
    endif()
    set(least_SDL2 2.0.20)
    set(least_SDL2_ttf 2.0.18)
    set(way_out "To build without a window, pass -DWEFT_APP=OFF.")
    foreach(library SDL2 SDL2_image SDL2_ttf SDL2_mixer)
        find_package(${library} CONFIG QUIET)
        if(TARGET ${library}::${library})
            _weft_require_version(${library} "${${library}_VERSION}" "${least_${library}}" "${way_out}")
            target_link_libraries(weft::sdl INTERFACE ${library}::${library})
            continue()
        endif()
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(WEFT_${library} QUIET IMPORTED_TARGET GLOBAL ${library})
        endif()
        if(NOT TARGET PkgConfig::WEFT_${library})
            weft_missing(${library} "libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev libsdl2-mixer-dev"
                "sdl2 sdl2_image sdl2_ttf sdl2_mixer" "${way_out}")
        endif()
        _weft_require_version(${library} "${WEFT_${library}_VERSION}" "${least_${library}}"
            "${way_out}")
        target_link_libraries(weft::sdl INTERFACE PkgConfig::WEFT_${library})
    endforeach()
endfunction()

# Makes no target without ENet and zlib. A web page has the browser's WebSocket in place of ENet, and
# without libwebsockets a host takes no web pages.
function(weft_find_net)
    if(TARGET weft::net_libraries)
        return()
    endif()
    find_path(WEFT_ZLIB_INCLUDE_DIR zlib.h)
    find_library(WEFT_ZLIB_LIBRARY NAMES z zlib zlibstatic)
    set(found ZLIB)
    if(NOT EMSCRIPTEN)
        find_path(WEFT_ENET_INCLUDE_DIR enet/enet.h)
        find_library(WEFT_ENET_LIBRARY enet)
        find_path(WEFT_WEBSOCKETS_INCLUDE_DIR libwebsockets.h)
        find_library(WEFT_WEBSOCKETS_LIBRARY websockets)
        list(APPEND found ENET)
        if(WEFT_WEBSOCKETS_INCLUDE_DIR AND WEFT_WEBSOCKETS_LIBRARY)
            list(APPEND found WEBSOCKETS)
        endif()
    endif()
    foreach(library IN LISTS found)
        if(NOT WEFT_${library}_INCLUDE_DIR OR NOT WEFT_${library}_LIBRARY)
            return()
        endif()
        list(APPEND folders "${WEFT_${library}_INCLUDE_DIR}")
        list(APPEND libraries "${WEFT_${library}_LIBRARY}")
    endforeach()
    add_library(weft::net_libraries INTERFACE IMPORTED GLOBAL)
    target_include_directories(weft::net_libraries INTERFACE ${folders})
    target_link_libraries(weft::net_libraries INTERFACE ${libraries} "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
endfunction()

# A library that does not say its version, as one built by the game's own project may not, passes.
function(_weft_require_version library found least)
    if(found AND least AND found VERSION_LESS least)
        message(FATAL_ERROR "Weft needs ${library} ${least} or later, and found ${found}.\n"
            "  Install a later one, and give its prefix in -DCMAKE_PREFIX_PATH.\n" ${ARGN})
    endif()
endfunction()

function(weft_missing library debian_packages homebrew_packages)
    if(CMAKE_CROSSCOMPILING)
        message(FATAL_ERROR "Weft needs ${library} for ${CMAKE_SYSTEM_NAME} on "
            "${CMAKE_SYSTEM_PROCESSOR}, and this machine's own will not do.\n"
            "  For Windows or the web, `weft pack --for windows` or `--for web` builds it.\n"
            "  Otherwise build it with this toolchain, and give its prefix in -DCMAKE_FIND_ROOT_PATH.\n"
            ${ARGN})
    endif()
    message(FATAL_ERROR "Weft needs ${library}.\n"
        "  Debian, Ubuntu: sudo apt-get install ${debian_packages}\n"
        "  macOS: brew install ${homebrew_packages}\n"
        "  Windows: vcpkg, with Weft's vcpkg.json\n" ${ARGN})
endfunction()
