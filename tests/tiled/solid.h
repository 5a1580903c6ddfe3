/* Asking physics what is at a point. */
#ifndef SOLID_H
#define SOLID_H

#include <weft/physics.h>

#include "worlds.h"

/* The null entity if nothing is. Fails if several are. */
static inline weft_Entity collider_at(const weft_World *world, float x, float y) {
    weft_Entity found = weft_null_entity();
    assert_in_range(weft_overlap_point(world, weft_vec2(x, y), NULL, &found, 1), 0, 1);
    return found;
}

static inline bool is_solid(const weft_World *world, float x, float y) {
    return !weft_is_null(collider_at(world, x, y));
}

#endif
