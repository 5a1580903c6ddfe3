/* What a game might do to physics between two steps, at random. */
#ifndef PHYSICS_MEDDLING_H
#define PHYSICS_MEDDLING_H

#include "harness.h"

/* Floors of every kind, with things on them that soon fall asleep. */
void build_playground(weft_World *world);
void spawn_something(weft_World *world, weft_Random *random);
/* The same in any world that is in the same state. With a seed of 3 more than a multiple of 4, it
 * also writes what only physics should. */
void meddle(weft_World *world, uint64_t seed);

#endif
