/* A fingerprint is a hash of everything about a body, or a pair of colliders, that could upset a
 * body at rest. Sleepers and their contacts keep theirs in saved state, so a change is noticed
 * with or without the caches. Saves hold these values: the way to compute them must not change. */
#ifndef WEFTP_FINGERPRINT_H
#define WEFTP_FINGERPRINT_H

#include "physics_world.h"

uint32_t weftp_body_fingerprint(const PhysicsWorld *physics, uint32_t body);
/* Never 0, which marks a contact that is awake. */
uint32_t weftp_pair_fingerprint(const PhysicsWorld *physics, uint32_t a, uint32_t b);
/* Of what a sleeper hangs from by a joint: a body that is not dynamic, or NONE. */
uint32_t weftp_anchor_fingerprint(const PhysicsWorld *physics, uint32_t body);

#endif
