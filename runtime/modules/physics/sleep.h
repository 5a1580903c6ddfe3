/* The sleep of single bodies; island.h makes them fall asleep and wake together.
 *
 * The Sleep component is the truth, and IS_ASLEEP a cache of it that may be cleared at any time.
 * The next review sets it again if the body has the fingerprint that it fell asleep with. A body
 * with the flag is dynamic and no character, and was motionless at the last review. */
#ifndef WEFTP_SLEEP_H
#define WEFTP_SLEEP_H

#include "physics_world.h"

/* Moves a body and its colliders between the sets. It leaves the component alone, which must
 * already have the fingerprint of one that falls asleep. */
void weftp_set_asleep(PhysicsWorld *physics, uint32_t body, bool asleep);
/* Clears the cache, so that every sleeper has to show again that it may sleep. */
void weftp_recheck_sleepers(PhysicsWorld *physics);
/* At the start of a step: takes in what the game has written to Velocity, Spin, Force and Sleep,
 * and marks the sleep candidates. */
void weftp_review_bodies(PhysicsWorld *physics);

#endif
