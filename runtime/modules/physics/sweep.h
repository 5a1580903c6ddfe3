/* What the sweeps against walls and against bodies share: when one piece has to stop at another. */
#ifndef WEFTP_SWEEP_H
#define WEFTP_SWEEP_H

#include "continuous.h"
#include "flight.h"

typedef struct Sweep {
    const PhysicsWorld *physics;
    /* The earliest impact so far, and what it is with. */
    Impact impact;
    uint32_t target, target_piece;
    /* The piece whose turn it is. */
    uint32_t collider;
    Flight flight;
    Bounds path;
    float inner_radius, depth; /* the second is how far inside a target it stops */
} Sweep;

static inline void start_sweep(Sweep *sweep, const PhysicsWorld *physics) {
    sweep->physics = physics;
    sweep->impact = (Impact){1, {0, 0}};
    sweep->target = NONE;
}

/* Its flight must be set. wall_depth is how deep its body already lies in any wall. */
void weftp_aim_sweep(Sweep *sweep, uint32_t collider, uint32_t piece, float wall_depth);
/* Each of these keeps the impact with a piece of another collider, if that is the earliest. */
void weftp_sweep_straight(Sweep *sweep, const Shape *mover, Vec motion, uint32_t other,
                          uint32_t piece);
void weftp_sweep_turning(Sweep *sweep, const Flight *target, uint32_t other, uint32_t piece);

#endif
