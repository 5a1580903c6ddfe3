/* The six joints, said in one way. Each holds two anchors together in all but one coordinate, its
 * travel, which a Drive may bound, push and spring:
 *
 *     hinge, weld, target   a pin: the anchors coincide, and the travel is the angle
 *     slider, wheel         a rail: a's anchor stays on b's axis, and travels along it
 *     distance              a rail whose axis always points from one anchor to the other
 *
 * A rail also has a drive for its angle, which locks a slider and turns a wheel. */
#ifndef WEFTP_JOINT_SPEC_H
#define WEFTP_JOINT_SPEC_H

#include "components.h"
#include "vec.h"

typedef struct Drive {
    float lower, upper;
    float speed, max_force;               /* of the motor */
    float frequency, damping_ratio, rest; /* of the spring */
    float max_push;                       /* of the spring: 0 for a rope */
} Drive;

/* It has no padding, since fingerprints take its bytes. */
typedef struct JointSpec {
    weft_Entity a, b;
    Vec anchor_a, anchor_b, axis;
    Drive along, turning;
    float pin_frequency, pin_damping_ratio, max_pin_force; /* a target's */
    float break_force, break_torque;
    uint16_t type, collide;
} JointSpec;

static inline bool is_pin(const JointSpec *spec) {
    return spec->type == JOINT_HINGE || spec->type == JOINT_WELD || spec->type == JOINT_TARGET;
}

static inline bool does_nothing(const Drive *drive) {
    return drive->lower == -NO_LIMIT && drive->upper == NO_LIMIT && drive->max_force == 0 &&
           drive->frequency == 0;
}

static inline bool is_running(const Drive *drive) {
    return drive->max_force > 0 && drive->speed != 0;
}

size_t weftp_joint_size(JointType type);
/* From a component of that type. False, with only `a` and `b` to be trusted, if one of its numbers
 * is of no use. */
bool weftp_read_joint(JointType type, const void *component, JointSpec *spec);

#endif
