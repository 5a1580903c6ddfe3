# The busy scene, which the tests of the core and of saves share.
add_library(busy_scene STATIC busy_systems.c)
weft_own_target(busy_scene)
weft_add_schema(busy_scene busy.yaml)

add_executable(busy busy_main.c)
weft_own_target(busy)
target_link_libraries(busy PRIVATE busy_scene weft_private_headers)

# The town, which does the same for keys, unions, later edits and commands.
add_library(town_scene STATIC town_systems.c)
weft_own_target(town_scene)
weft_add_schema(town_scene town.yaml)
