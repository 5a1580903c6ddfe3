# Gets Weft in the way that ROUTE names, then builds the programs.
cmake_minimum_required(VERSION 3.21)
project(user C)

if(ROUTE STREQUAL "subdirectory")
    add_subdirectory("${CHECKOUT}" weft)
elseif(ROUTE STREQUAL "fetch")
    include(FetchContent)
    FetchContent_Declare(weft GIT_REPOSITORY "file://${CHECKOUT}" GIT_TAG "${COMMIT}")
    FetchContent_MakeAvailable(weft)
else()
    find_package(weft 0.1 REQUIRED)
endif()

add_subdirectory(.. programs)
