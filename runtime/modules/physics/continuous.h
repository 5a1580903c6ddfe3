/* Continuous collision. A body that would pass through something stops just inside it, keeping its
 * velocity, and the next step's contact deals with the hit.
 *
 * A sweep casts each piece of a body's colliders, and the earliest time of impact stops them all.
 * Walls are swept against as each body moves. Bullets and sensors are seen to once all have moved:
 * the slow are then found near where they are, and the fast by their paths, on a shelf of its own.
 */
#ifndef WEFTP_CONTINUOUS_H
#define WEFTP_CONTINUOUS_H

#include "body.h"

typedef struct BulletStop {
    uint32_t body;
    Motion displacement; /* in place of the one that it made */
} BulletStop;

static inline bool is_dynamic_bullet(int flags) {
    return (flags & (IS_BULLET | IS_DYNAMIC)) == (IS_BULLET | IS_DYNAMIC);
}

static inline float wall_depth_of(const PhysicsWorld *physics, uint32_t body) {
    return is_in(block_of(physics, body)->propped, body) ? physics->notes.items[body].wall_depth
                                                         : 0;
}

/* wall_sweep.c: how much of a displacement a dynamic body can make before it turns into a wall. */
float weftp_sweep_turn(const PhysicsWorld *physics, uint32_t body, Motion displacement);
/* Cuts a displacement short at the first wall, or bends it along one that is only glanced. Returns
 * how much of the time that takes. */
float weftp_sweep_walls(const PhysicsWorld *physics, uint32_t body, Vec *displacement);

/* paths.c: lists a body in physics->fast, once, if its displacement_of() is. */
void weftp_note_if_fast(PhysicsWorld *physics, uint32_t body);
/* bullets.c: takes each bullet back to the first moving body in its way. */
void weftp_stop_bullets(PhysicsWorld *physics);
/* crossings.c: adds a late contact for each sensor that was crossed within the step. */
void weftp_find_crossings(PhysicsWorld *physics);

#endif
