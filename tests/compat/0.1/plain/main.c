/* Built with a compiler alone. */
#include <stdio.h>

#include "drop/land.h"

static void land_system(land_Row it) { it.landings->count++; }

int main(void) {
    weft_World *world = drop_world_create(NULL);
    weft_Physics_mut(world)->gravity = (weft_Vec2){0, 980};
    weft_Entity crate = Crate_spawn(world);
    Ground_spawn(world);
    for (int i = 0; i < 60; i++) weft_step(world, 1.0f / 60);
    bool saved = weft_save(world, "drop.json", NULL);
    printf("y=%.0f landings=%d saved=%d\n", weft_Position_get(world, crate)->y,
           Landings_get(world)->count, saved);
    weft_world_destroy(world);
}
