/* The world of the frozen saves. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "before.h"
#include "worlds.h"

static const weft_Entity DEAD = {0, 1}, MULE = {1, 1}, FOAL = {2, 1}, GRUNT = {0, 3};

static inline weft_World *sample_world(void) {
    weft_World *world = before_world_create(&(weft_WorldDesc){.seed = UINT64_MAX, .threads = 1});
    weft_Entity dead = Grunt_spawn(world), mule = Mule_spawn(world);
    weft_destroy(world, dead);
    weft_step(world, 1);
    weft_Entity grunt = Grunt_spawn(world);
    assert_true(weft_same(dead, DEAD) && weft_same(mule, MULE) && weft_same(grunt, GRUNT));
    assert_true(weft_same(weft_first_child(world, mule), FOAL));
    Cursed_add(world, grunt);
    Size_set(world, grunt, (Size){{3, 4}});
    *Pack_mut(world, mule) =
        (Pack){.label = "\"\xe9\xa9\xb4\"\n\\",
               .weights = {0.1f, -2},
               .slots = {2, {{7, 200, grunt, Team_red}, {8, 1, dead, Team_blue}}},
               .owner = grunt,
               .aim = {1.5f, -2},
               .tint = {1, 2, 3, 4},
               .drops = Mule_prefab};
    *Score_mut(world) = (Score){-5, {9, 2, mule, Team_green}, dead};
    return world;
}

#endif
