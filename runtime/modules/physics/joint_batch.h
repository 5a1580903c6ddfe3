/* Joints as the solver holds them; joint_spec.h says what pins, rails and drives are. Here an
 * impulse acts on a, and its opposite on b. */
#ifndef WEFTP_JOINT_BATCH_H
#define WEFTP_JOINT_BATCH_H

#include "solver.h"

typedef struct VecLanes {
    Lane x, y;
} VecLanes;

typedef struct JointLanes {
    BatchBodies bodies;
    Lane inertia_a, inertia_b;
    VecLanes first_arm_a, first_arm_b, first_between; /* the last is from b's pivot to a's */
    VecLanes arm_a, arm_b, gap;                       /* the last is from b's anchor to a's */
    /* A warm start repeats the last substep's impulses along the old arms. These make up for it. */
    Lane owed_a, owed_b;
    VecLanes total; /* of all substeps */
} JointLanes;

typedef struct DriveLanes {
    Lane travel, lower, upper;
    Lane speed, max_impulse;
    Lane rest, spring_rate, spring_scale, max_push;
    Lane spring, motor, limit; /* impulses */
    Lane total;
} DriveLanes;

/* A batch of CONSTRAINT_PIN ends before `bias_rate`. */
typedef struct PinBatch {
    JointLanes joint;
    VecLanes impulse;
    Lane bias_rate, mass_scale, max_impulse;
    Lane is_spring; /* and so keeps its impulse when the others relax */
    Lane first_angle;
    DriveLanes turning;
} PinBatch;

typedef struct RailBatch {
    JointLanes joint;
    VecLanes first_axis, axis, owed;
    Lane has_axis; /* 1, or 0 for a distance joint */
    Lane across;   /* the impulse that keeps it on its axis */
    Lane first_angle;
    DriveLanes turning, along;
} RailBatch;

static inline size_t joint_batch_size(ConstraintKind kind) {
    return kind == CONSTRAINT_PIN          ? offsetof(PinBatch, bias_rate)
           : kind == CONSTRAINT_DRIVEN_PIN ? sizeof(PinBatch)
                                           : sizeof(RailBatch);
}

struct Joint;
/* Before and after the kernel's passes over a batch. */
void weftp_fill_joint_batch(const Solver *solver, const struct Joint *joints, const BatchPlan *plan,
                            ConstraintKind kind, void *batch);
void weftp_read_joint_batch(const Solver *solver, const struct Joint *joints, const BatchPlan *plan,
                            ConstraintKind kind, const void *batch);

#endif
