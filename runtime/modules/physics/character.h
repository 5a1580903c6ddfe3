/* The character mover. A character moves after every other body, by casting its own collider and
 * sliding along what it meets. The solver only uses it to push others, with its mass and its
 * velocity. It never turns or sleeps, and it passes through other characters. */
#ifndef WEFTP_CHARACTER_H
#define WEFTP_CHARACTER_H

#include "physics_world.h"

/* The grids must be up to date with the other bodies. */
void weftp_move_character(PhysicsWorld *physics, uint32_t body);

#endif
