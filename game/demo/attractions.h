/* An attraction is one scene of the playground. These return false when memory runs out. */
#ifndef DEMO_ATTRACTIONS_H
#define DEMO_ATTRACTIONS_H

#include "playground.h"

/* Without a camera, this is also the part of the world that shows. */
enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600 };

bool build_car(weft_World *world);
bool build_bridge(weft_World *world);
bool build_ragdolls(weft_World *world);

static inline bool add_wall(weft_World *world, weft_Rect area) {
    weft_Vec2 centre = {area.x + area.width / 2, area.y + area.height / 2};
    weft_BoxCollider box = {.width = area.width, .height = area.height};
    return weft_BoxCollider_set(world, weft_spawn_at(world, Wall_prefab, centre), box) != NULL;
}

/* A floor, and a wall at each side of the screen. */
static inline bool add_pit(weft_World *world) {
    /* Most of each wall is off the screen: a thick one holds a body that the mouse pulls at it. */
    const float thick = 200, shown = 20, height = 3 * SCREEN_HEIGHT, top = SCREEN_HEIGHT - height;
    return add_wall(world,
                    (weft_Rect){-thick, SCREEN_HEIGHT - shown, SCREEN_WIDTH + 2 * thick, thick}) &&
           add_wall(world, (weft_Rect){-thick, top, thick, height}) &&
           add_wall(world, (weft_Rect){SCREEN_WIDTH, top, thick, height});
}

#endif
