# The library weft_scenes, for any program whose schema imports weft/physics.
include_guard(GLOBAL)
add_library(weft_scenes STATIC)
foreach(scene_file bridge builder drum net polygons ragdoll scenes smash)
    target_sources(weft_scenes PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${scene_file}.c")
endforeach()
weft_own_target(weft_scenes)
target_include_directories(weft_scenes PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
weft_add_schema(weft_scenes "${CMAKE_CURRENT_LIST_DIR}/stage.yaml")
