# Weft draws with its own software renderer or with geometry, and has no use for these parts.
set(defines SDL_HAVE_BLIT_AUTO=0 SDL_HAVE_RLE=0 SDL_HAVE_YUV=0)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Only SDL's own probes can tell which window and sound systems it can load at run time.
    foreach(part SHARED TEST HAPTIC POWER SENSOR LOCALE VULKAN OSS SNDIO JACK NAS ESD ARTS RPI VIVANTE
            LIBSAMPLERATE HIDAPI_LIBUSB RPATH CCACHE WAYLAND_QT_TOUCH)
        set(SDL_${part} OFF CACHE BOOL "")
    endforeach()
    set(SDL_STATIC_PIC ON CACHE BOOL "")
    set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
    set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
    add_compile_definitions(${defines})
    add_subdirectory("${SOURCE}" sdl)
    foreach(found HAVE_X11 HAVE_ALSA)
        get_directory_property(has DIRECTORY "${SOURCE}" DEFINITION ${found})
        if(NOT has)
            message(FATAL_ERROR "SDL needs the headers of X11 and ALSA.\n"
                "  Debian, Ubuntu: sudo apt-get install libsdl2-dev")
        endif()
    endforeach()
    install(TARGETS SDL2-static DESTINATION lib)
    find_sources(headers include/*.h)
    list(FILTER headers EXCLUDE REGEX "/SDL_config.h$")
    install(FILES ${headers} DESTINATION include)
    # This one is written after the configure step. From 2.28 on it is a folder further down.
    foreach(folder include-config-release include-config-release/SDL2)
        install(FILES "${PROJECT_BINARY_DIR}/sdl/${folder}/SDL_config.h" DESTINATION include OPTIONAL)
    endforeach()
    return()
endif()

# For the others, SDL comes with a configuration.
set(folders atomic audio audio/disk audio/dummy cpuinfo events file haptic hidapi joystick locale misc
    power render render/opengles2 render/software sensor sensor/dummy stdlib thread timer video
    video/dummy)
if(WIN32)
    list(APPEND folders dynapi libm joystick/hidapi joystick/virtual audio/directsound audio/wasapi
        audio/winmm render/direct3d render/direct3d11 render/direct3d12 render/opengl)
    foreach(part core filesystem haptic joystick loadso locale misc power sensor thread timer video)
        list(APPEND folders ${part}/windows)
    endforeach()
    # MinGW says that it has all of the Windows 10 SDK, and lacks a header that SDL then wants.
    file(WRITE "${PROJECT_BINARY_DIR}/winsdkver.h" "#define _WIN32_MAXVER 0x0603\n")
    list(APPEND defines HAVE_LIBC)
    set(single src/thread/generic/SDL_syscond.c)
else()
    list(APPEND folders loadso/dlopen thread/generic timer/unix)
    foreach(part audio filesystem joystick locale misc power video)
        list(APPEND folders ${part}/emscripten)
    endforeach()
endif()
list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
library(SOURCES src/*.c ${folders} ${single} HEADERS include/*.h INCLUDES include src/video/khronos
    DEFINES ${defines})
