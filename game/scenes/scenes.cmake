# The library weft_scenes, for any program whose schema imports weft/physics.
include_guard(GLOBAL)
add_library(weft_scenes STATIC "${CMAKE_CURRENT_LIST_DIR}/scenes.c")
weft_own_target(weft_scenes)
target_include_directories(weft_scenes PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
weft_add_schema(weft_scenes "${CMAKE_CURRENT_LIST_DIR}/stage.yaml")
