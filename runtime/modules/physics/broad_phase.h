/* The broad phase finds colliders by their proxies: their bounds, as filed in a grid.
 *
 * Each collider with a shape has one proxy, in one of three grids. `moving` is rebuilt in every
 * step. A static or sleeping collider is in `recent` after a change, until filing all of those
 * again in `settled` is worth its cost. The settled grid keeps the boxes of those that have left
 * it, and Block.settled says which still count. Which grid holds a proxy never changes a result. */
#ifndef WEFTP_BROAD_PHASE_H
#define WEFTP_BROAD_PHASE_H

#include "mirror.h"

enum { SEARCH_MOVING = 1, SEARCH_RESTING = 2, SEARCH_ALL = SEARCH_MOVING | SEARCH_RESTING };

static inline bool is_settled(const PhysicsWorld *physics, uint32_t collider) {
    return is_in(block_of(physics, collider)->settled, collider);
}

/* Marks the grid that holds a collider's proxy, or is about to, as out of date. */
void weftp_invalidate_proxy(PhysicsWorld *physics, uint32_t collider);
void weftp_update_resting_grids(PhysicsWorld *physics);
/* With other bounds than physics->bounds, the grid stays marked as out of date. */
void weftp_build_moving_grid(PhysicsWorld *physics, const Bounds *bounds);
void weftp_update_grids(PhysicsWorld *physics);
void weftp_release_broad_phase(PhysicsWorld *physics);

/* As weftp_visit_grid() when limit is NULL, else as weftp_sweep_grid(). */
void weftp_search(const PhysicsWorld *physics, int where, Bounds area, Vec motion,
                  const float *limit, Visitor *visit, void *context);
/* Around every collider, and perhaps some that are gone. */
Bounds weftp_extent(const PhysicsWorld *physics);

/* pairs.c: fills `keys` with the pairs whose bounds meet, where either is moving or dirty. */
void weftp_find_pairs(PhysicsWorld *physics);

#endif
