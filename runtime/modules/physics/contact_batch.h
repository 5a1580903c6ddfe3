/* Contacts as the solver holds them. */
#ifndef WEFTP_CONTACT_BATCH_H
#define WEFTP_CONTACT_BATCH_H

#include "solver.h"

/* `mass` is the impulse that changes the closing speed by one. */
typedef struct PointLanes {
    Lane mass, impulse, first_separation, separation;
} PointLanes;

typedef struct LeverLanes {
    Lane a, b;
} LeverLanes;

/* A batch of a simpler kind ends early, which saves memory traffic. */
typedef struct ContactBatch {
    BatchBodies bodies;
    Lane normal_x, normal_y, total_impulse;
    PointLanes first;
    /* From CONSTRAINT_ROUND on. */
    Lane inertia_a, inertia_b, friction, surface_speed, tangent_mass, tangent_impulse;
    LeverLanes tangent_levers;
    /* From CONSTRAINT_ONE_POINT on. */
    LeverLanes first_levers;
    /* Of two points. */
    PointLanes second;
    LeverLanes second_levers;
    Lane coupling;   /* the closing speed that a unit impulse at one takes from the other */
    Lane block_mass; /* the first's mass when both push, or 0 if they act as one point */
} ContactBatch;

static inline size_t contact_batch_size(ConstraintKind kind) {
    return kind == CONSTRAINT_SLIPPERY    ? offsetof(ContactBatch, inertia_a)
           : kind == CONSTRAINT_ROUND     ? offsetof(ContactBatch, first_levers)
           : kind == CONSTRAINT_ONE_POINT ? offsetof(ContactBatch, second)
                                          : sizeof(ContactBatch);
}

#endif
