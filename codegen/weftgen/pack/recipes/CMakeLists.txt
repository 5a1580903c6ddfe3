# Builds one library for the toolchain that it is given, as libLIBRARY.a and its headers.
#   LIBRARY  its recipe is LIBRARY.cmake
#   SOURCE   its unpacked release
#   HEADERS  the include folders of the libraries that it uses
#
# Most recipes list the files themselves: a library's own CMake builds parts that no game needs,
# and spends minutes probing Emscripten.
cmake_minimum_required(VERSION 3.21...3.25)
project(weft_library C)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
add_compile_options(-w)
include_directories(${HEADERS})

# The files that match the patterns, which start at SOURCE.
function(find_sources result)
    string(REGEX REPLACE "[][*?]" "[\\0]" folder "${SOURCE}")
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
    file(GLOB found ${patterns})
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

# library(SOURCES pattern... HEADERS pattern... [INCLUDES folder...] [DEFINES name...])
# The headers go into include/, or its folder HEADERS_IN.
function(library)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "HEADERS_IN" "SOURCES;EXCEPT;HEADERS;INCLUDES;DEFINES")
    find_sources(headers ${arg_HEADERS})
    install(FILES ${headers} DESTINATION "include/${arg_HEADERS_IN}")
    if(NOT arg_SOURCES)
        return()
    endif()
    find_sources(sources ${arg_SOURCES})
    if(arg_EXCEPT)
        find_sources(unwanted ${arg_EXCEPT})
        list(REMOVE_ITEM sources ${unwanted})
    endif()
    add_library(${LIBRARY} STATIC ${sources})
    list(TRANSFORM arg_INCLUDES PREPEND "${SOURCE}/")
    target_include_directories(${LIBRARY} PRIVATE "${PROJECT_BINARY_DIR}" ${arg_INCLUDES})
    target_compile_definitions(${LIBRARY} PRIVATE ${arg_DEFINES})
    install(TARGETS ${LIBRARY} DESTINATION lib)
endfunction()

include(${LIBRARY}.cmake)
