/* The broad phase finds colliders by their proxies: their bounds, as filed in a grid.
 *
 * Each collider with a shape has one proxy, on a shelf, in the grid of its layer. The moving shelf
 * is rebuilt in every step, from all that moves. Any other proxy goes on a tier. Each tier is
 * larger than the last, and takes in the lower ones when they are full, so filing one proxy costs
 * little in a world of any size. A proxy that changes is struck out, and waits to be filed again.
 *
 * Which shelf holds a proxy never changes a result. */
#ifndef WEFTP_BROAD_PHASE_H
#define WEFTP_BROAD_PHASE_H

#include "collider.h"

void weftp_drop_proxy(PhysicsWorld *physics, uint32_t collider);
/* For a collider that is new, or has changed other than by the step's moving all movers. */
void weftp_renew_proxy(PhysicsWorld *physics, uint32_t collider);
/* For one that has stopped moving, with no other change. */
void weftp_rest_proxy(PhysicsWorld *physics, uint32_t collider);
/* Afterwards each proxy is filed, and fits its collider. */
void weftp_update_grids(PhysicsWorld *physics);
/* The same, with nearly all movers on the moving shelf. */
void weftp_gather_movers(PhysicsWorld *physics);
/* Files physics->paths for the colliders in physics->ids. */
void weftp_file_paths(PhysicsWorld *physics);
void weftp_release_broad_phase(PhysicsWorld *physics);

void weftp_search_shelf(const Shelf *shelf, uint64_t layers, const Probe *probe);
/* Finds all that is resting, and perhaps some movers. */
void weftp_search_tiers(const PhysicsWorld *physics, uint64_t layers, const Probe *probe);
void weftp_search(const PhysicsWorld *physics, uint64_t layers, const Probe *probe);
/* Around every collider on these layers, and perhaps some that are gone. */
Bounds weftp_extent(const PhysicsWorld *physics, uint64_t layers);

/* pairs.c: fills the shares' `found` with the pairs whose bounds meet, where either is moving or
 * dirty. Those with a sleeper are in `with_sleepers` too. */
void weftp_find_pairs(PhysicsWorld *physics);

#endif
