/* The joints of a world, as a list that is made again whenever anything in it may have changed.
 *
 * It is in the order of the joints' rows, which is saved state. A joint at fault is not in it. */
#ifndef WEFTP_JOINT_H
#define WEFTP_JOINT_H

#include "body.h"
#include "joint_spec.h"

typedef struct Joint {
    uint32_t a, b; /* bodies; the world is NONE */
    weft_JointLoad *load;
    weftp_Stamps *load_stamps;
    Vec arm_a, arm_b; /* from each pivot to its anchor, in that body's frame */
    Vec axis;         /* in b's body's frame */
    float angle;      /* to add to a's less b's, where the joint names parts of bodies */
    uint8_t kind;     /* a ConstraintKind */
    bool swapped;     /* a and b are the component's b and a, so that a is the wheel */
    weft_Entity entity;
    JointSpec spec;
} Joint;

/* Those of the world are a static body's. */
static inline int side_flags(const PhysicsWorld *physics, uint32_t body) {
    return body == NONE ? IS_STATIC : collider_flags(physics, body);
}

static inline size_t apart_slot(const Keys *apart, uint64_t key) {
    size_t mask = apart->count - 1, slot = (size_t)(key * 0x9e3779b97f4a7c15u >> 32) & mask;
    while (apart->items[slot] && apart->items[slot] != key) slot = (slot + 1) & mask;
    return slot;
}

/* For two bodies that both have joints. */
static inline bool joint_keeps_apart(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    const Keys *apart = &physics->joints.apart;
    return apart->items[apart_slot(apart, pair_key(a, b))] != 0;
}

/* At the start of a step. Also destroys those that have lost a body. */
void weftp_update_joints(PhysicsWorld *physics);
/* After the solver: sends JointBroken for those that it has overloaded. */
void weftp_find_broken_joints(PhysicsWorld *physics);
/* Stamps the loads that the step may have written. */
void weftp_stamp_joint_loads(const PhysicsWorld *physics);
/* At the end of the step: destroys those that have broken. False if there are none. */
bool weftp_destroy_broken_joints(PhysicsWorld *physics);
void weftp_release_joints(PhysicsWorld *physics);

#endif
