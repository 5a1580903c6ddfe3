# A library, so that the demo, its tests and its benchmark share one build of the game.
add_library(weft_arena STATIC app.c bot.c combat.c draw_screen.c draw_world.c enemies.c hero.c
    hunt.c menus.c modes.c pickups.c queen.c round.c)
weft_own_target(weft_arena)
# Its assets go beside weft-demo.
set_target_properties(weft_arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${weft_BINARY_DIR}")
weft_add_schema(weft_arena ../../schema/arena.yaml)
target_include_directories(weft_arena PUBLIC .)
