/* A game for test_gdb.py to stop at `look`. */
#include "colony.h"

typedef struct Cast {
    weft_Entity miner, crew, dead, reborn, spoiled, far;
} Cast;

static int look(const weft_World *world, const Cast *cast) {
    return !weft_alive(world, cast->miner);
}

int main(void) {
    weft_World *world = colony_world_create(&(weft_WorldDesc){.threads = 1});
    Cast cast = {.miner = Miner_spawn(world)};
    cast.crew = Crew_spawn(world);
    cast.dead = weft_spawn(world);
    weft_destroy(world, cast.dead);
    cast.reborn = weft_spawn(world);
    Badge_set(world, cast.reborn,
              (Badge){"Zoë \"", {1, 2, 3, 255}, Pick_prefab, UINT64_MAX, {0.1, -2}});
    Worker_mut(world, cast.miner)->skills |= Skills_healing;
    Worker_mut(world, cast.miner)->speed = 0.1f;
    Worker_mut(world, cast.miner)->friend_ = cast.dead;

    cast.spoiled = Hermit_spawn(world);
    *Worker_mut(world, cast.spoiled) =
        (Worker){.rank = 9, .skills = 0x41, .job.kind = (Job_Kind)7, .plans.count = 5};

    for (int16_t i = 0; i < 1500; i++) {
        cast.far = Pick_spawn(world);
        Cell_set(world, cast.far, (Cell){(int16_t)-i, i});
    }
    int status = look(world, &cast);
    weft_world_destroy(world);
    return status;
}
