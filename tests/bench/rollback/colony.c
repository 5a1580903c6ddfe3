#include "colony.h"

#include <stdlib.h>

#include "worlds.h"

weft_World *open_colony(uint32_t colonists) {
    weft_World *world = colony_world_create(&(weft_WorldDesc){.seed = 1, .threads = 1});
    if (!world) abort();
    Colony_mut(world)->founders = colonists;
    for (int i = 0; i < 1800; i++) weft_step(world, STEP);
    return world;
}
