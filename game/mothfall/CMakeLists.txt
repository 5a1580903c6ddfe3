# Mothfall without the other demos, as a project of its own, for `weft run` and `weft pack`.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Debug, Release or RelWithDebInfo")
project(mothfall C)

set(WEFT_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of Weft")
add_subdirectory("${WEFT_DIR}" weft)
add_subdirectory(../arena arena)

add_executable(mothfall main.c)
target_link_libraries(mothfall PRIVATE weft_arena weft::app)
if(TARGET weft::net_libraries)
    target_link_libraries(mothfall PRIVATE weft::net)
endif()
# Beside the assets of weft_arena.
set_target_properties(mothfall PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}")
