set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file("${SOURCE}/src/jansson_config.h.in" jansson_config.h @ONLY)
file(TOUCH "${PROJECT_BINARY_DIR}/jansson_private_config.h")
install(FILES "${PROJECT_BINARY_DIR}/jansson_config.h" DESTINATION include)

library(SOURCES src/*.c HEADERS src/jansson.h INCLUDES src
    DEFINES HAVE_STDINT_H HAVE_UNISTD_H HAVE_SYS_TYPES_H HAVE_SYS_STAT_H HAVE_FCNTL_H HAVE_SYS_TIME_H
        HAVE_GETTIMEOFDAY HAVE_GETPID HAVE_ATOMIC_BUILTINS USE_URANDOM USE_WINDOWS_CRYPTOAPI
        __USE_MINGW_ANSI_STDIO=1)
