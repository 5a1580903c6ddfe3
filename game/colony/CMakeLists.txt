# A library, so that the demo, its tests and its benchmark share one build of the game.
add_library(weft_colony STATIC app.c building.c census.c draw_land.c draw_screen.c draw_things.c
    founding.c goods.c land.c needs.c notices.c orders.c routes.c walking.c work.c)
weft_own_target(weft_colony)
# Its assets go beside weft-demo.
set_target_properties(weft_colony PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}")
weft_add_schema(weft_colony ../../schema/colony.yaml)
target_include_directories(weft_colony PUBLIC .)
