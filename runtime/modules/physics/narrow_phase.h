/* The narrow phase turns pairs of colliders into manifolds. It writes only its results, so any
 * thread may work on any pair. */
#ifndef WEFTP_NARROW_PHASE_H
#define WEFTP_NARROW_PHASE_H

#include "contact.h"

/* False when they are too far apart for a contact. It applies no filter. */
bool weftp_collide_pair(const PhysicsWorld *physics, uint32_t a, uint32_t b, Manifold *manifold);
/* Fills in the collisions of up to `count` of the broad phase's keys, at the same places. */
void weftp_collide_keys(const PhysicsWorld *physics, size_t first, size_t count);

#endif
