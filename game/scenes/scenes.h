/* Physics scenes, shared by the demo, the tests and the benchmarks. Each adds its entities to a
 * world that imports weft/physics, and sets its gravity. */
#ifndef WEFT_SCENES_H
#define WEFT_SCENES_H

#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Scene {
    bool ok;            /* false when memory ran out */
    weft_Vec2 min, max; /* what a camera should show */
} Scene;

/* Ten named elastic balls between four walls, in 800 by 600 pixels. */
Scene scene_balls(weft_World *world, uint64_t seed);

/* Elastic circles that fill 15% of a square box, without gravity. */
Scene scene_gas(weft_World *world, uint32_t count, uint64_t seed);

/* Circles that fall into a bin. */
Scene scene_pile(weft_World *world, uint32_t count, uint64_t seed);

/* rows * (rows + 1) / 2 boxes on a floor whose top is at y = 0. */
Scene scene_pyramid(weft_World *world, uint32_t rows);

/* Convex polygons of 3 to 8 sides that fall into a bin. */
Scene scene_polygons(weft_World *world, uint32_t count, uint64_t seed);

/* rows * rows small boxes in a square drum that turns about the origin. */
Scene scene_drum(weft_World *world, uint32_t rows);

/* A heavy block that flies, without gravity, into a wall of touching boxes. It takes a second to
 * arrive, so that the wall is asleep by then. */
Scene scene_smash(weft_World *world, uint32_t columns, uint32_t rows);

/* rows * rows circles, each hinged to its neighbours, that hang from a few of the top row. The
 * layer is one of the caller's schema, and should ignore itself. */
Scene scene_net(weft_World *world, uint32_t rows, uint32_t layer);

/* Hinged planks between two fixed points, under a crate as heavy as ten of them. */
Scene scene_bridge(weft_World *world, uint32_t planks);

/* No part of a new ragdoll is further than this from its place. */
#define SCENE_RAGDOLL_REACH 52.0f

/* Adds 11 capsules and 10 hinges, upright at an angle of 0, and leaves gravity as it is. False when
 * memory ran out. */
bool scene_add_ragdoll(weft_World *world, weft_Vec2 place, float angle);

#ifdef __cplusplus
}
#endif

#endif
