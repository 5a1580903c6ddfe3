# Every demo and example in one project, so that they share one build of the engine.
cmake_minimum_required(VERSION 3.21)
project(gallery C)

set(WEFT_DEMO ON)
add_subdirectory("${WEFT_DIR}" weft)

add_executable(mothfall "${WEFT_DIR}/game/mothfall/main.c")
target_link_libraries(mothfall PRIVATE weft_arena weft::app)
