/* Scenes that are too large to be worth watching. */
#ifndef WEFT_BENCH_LARGE_SCENES_H
#define WEFT_BENCH_LARGE_SCENES_H

#include "scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SMALL_PYRAMID_ROWS = 10,
    SMALL_PYRAMID_BOXES = SMALL_PYRAMID_ROWS * (SMALL_PYRAMID_ROWS + 1) / 2
};

/* 200 pyramids on shelves. Each is added whole, with its top box last. */
Scene scene_pyramids(weft_World *world);

/* 100,000 static boxes, and 200 elastic circles among them. */
Scene scene_scattered(weft_World *world);

/* 1,000 ragdolls that fall into 50 bins. */
Scene scene_ragdolls(weft_World *world);

#ifdef __cplusplus
}
#endif

#endif
