# A program that gets a window where the build has one, and runs headless where it has not.
function(weft_game target schema)
    add_executable(${target} ${ARGN})
    weft_own_target(${target})
    weft_add_schema(${target} "${schema}")
    if(TARGET weft::app)
        target_link_libraries(${target} PRIVATE weft::app)
    endif()
    if(TARGET weft::net_libraries)
        target_link_libraries(${target} PRIVATE weft::net)
    endif()
endfunction()

include(scenes/scenes.cmake)
add_subdirectory(arena)
add_subdirectory(colony)
weft_game(weft-demo ../schema/demo.yaml demo/main.c demo/physics_scenes.c demo/bridge.c demo/car.c
    demo/drag.c demo/paint.c demo/playground_app.c demo/ragdolls.c)
weft_add_schema(weft-demo ../schema/playground.yaml)
target_link_libraries(weft-demo PRIVATE weft_arena weft_colony weft_scenes)
set_target_properties(weft-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}")

weft_game(platformer platformer/platformer.yaml platformer/main.c platformer/menus.c
    platformer/play.c)
set_target_properties(platformer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}/examples")

add_subdirectory(examples)
