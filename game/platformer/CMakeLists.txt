# The game as a project of its own, for `weft run` and `weft pack`. Weft's build makes it too.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Debug, Release or RelWithDebInfo")
project(platformer C)

set(WEFT_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of Weft")
add_subdirectory("${WEFT_DIR}" weft)

add_executable(platformer main.c menus.c play.c)
weft_add_schema(platformer platformer.yaml)
target_link_libraries(platformer PRIVATE weft::app)
target_compile_options(platformer PRIVATE $<$<CONFIG:RelWithDebInfo>:-UNDEBUG>)
