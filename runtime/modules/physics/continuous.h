/* Continuous collision. A body that would pass through something stops just inside it, keeping its
 * velocity, and the next step's contact deals with the hit.
 *
 * A sweep casts each of a body's colliders along the body's displacement, without turning, and the
 * earliest time of impact stops them all. */
#ifndef WEFTP_CONTINUOUS_H
#define WEFTP_CONTINUOUS_H

#include "physics_world.h"

typedef struct BulletStop {
    uint32_t body;
    Vec displacement; /* in place of the one that it made */
} BulletStop;

/* How much of a displacement a dynamic body can make before a wall stops it. wall_depth is how deep
 * it already lies in any wall. */
float weftp_sweep_walls(const PhysicsWorld *physics, uint32_t body, Vec displacement,
                        float wall_depth);
/* Once bodies have moved: takes each bullet back to the first moving body in its way. */
void weftp_stop_bullets(PhysicsWorld *physics);
/* Begins a contact for each sensor that was crossed within the step. */
void weftp_report_crossings(PhysicsWorld *physics);

#endif
