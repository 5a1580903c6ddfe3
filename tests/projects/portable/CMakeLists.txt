# Two scenes that print their hash, built for each compiler and platform under test.
cmake_minimum_required(VERSION 3.21)
project(portable C)

set(WEFT_APP OFF)
set(WEFT_WERROR ON)
add_subdirectory(../../.. weft)
include(../../../game/scenes/scenes.cmake)

add_executable(busy ../../support/busy_main.c ../../support/busy_systems.c)
weft_add_schema(busy ../../support/busy.yaml)
target_include_directories(busy PRIVATE ../../../runtime)

add_executable(tumble tumble.c)
weft_add_schema(tumble tumble.yaml)
target_link_libraries(tumble PRIVATE weft_scenes)
