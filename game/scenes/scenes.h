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

#ifdef __cplusplus
}
#endif

#endif
