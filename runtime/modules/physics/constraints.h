/* A step's constraints: from joints and contacts to the solver, and back.
 *
 * A dynamic body is one solver body, whichever of its colliders is touched. An immovable one gets
 * a copy for each constraint, so that no two lanes ever share it. */
#ifndef WEFTP_CONSTRAINTS_H
#define WEFTP_CONSTRAINTS_H

#include "contact_batch.h"
#include "joint_batch.h"
#include "physics_world.h"

static inline bool is_joint(ConstraintKind kind) { return kind >= CONSTRAINT_PIN; }

static inline size_t batch_size(ConstraintKind kind) {
    return is_joint(kind) ? joint_batch_size(kind) : contact_batch_size(kind);
}

/* Colours the awake joints and the contacts that are to be solved, and plans their batches. */
void weftp_plan_constraints(PhysicsWorld *physics);
/* solver.c: leaves the velocity and displacement of each Block.solved body in the solver, and the
 * forces in the contacts and the joints. */
void weftp_run_solver(PhysicsWorld *physics);

#endif
