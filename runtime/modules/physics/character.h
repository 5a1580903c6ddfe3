/* The character mover. A character moves after every other body, by casting its colliders and
 * sliding along what they meet. The solver only uses it to push others, with its mass and its
 * velocity, and to pull on its joints. It never turns or sleeps. */
#ifndef WEFTP_CHARACTER_H
#define WEFTP_CHARACTER_H

#include "physics_world.h"

/* In the order of their entities' indices, since one may stand on or block another. */
void weftp_move_characters(PhysicsWorld *physics);

#endif
