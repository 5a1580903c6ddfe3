#include "joint_spec.h"

#include "weft_physics.h"

size_t weftp_joint_size(JointType type) {
    static const size_t sizes[JOINT_TYPES] = {
        [JOINT_HINGE] = sizeof(weft_HingeJoint),   [JOINT_DISTANCE] = sizeof(weft_DistanceJoint),
        [JOINT_SLIDER] = sizeof(weft_SliderJoint), [JOINT_WHEEL] = sizeof(weft_WheelJoint),
        [JOINT_WELD] = sizeof(weft_WeldJoint),     [JOINT_TARGET] = sizeof(weft_TargetJoint)};
    return sizes[type];
}

static float force_from(float force) { return clamp(force, 0, MAX_FORCE); }

/* Either may be infinite. A NaN stays, to be found later. */
static void set_limits(Drive *drive, float lower, float upper) {
    if (isnan(lower) || isnan(upper)) {
        drive->lower = NAN;
        return;
    }
    drive->lower = clamp(lesser(lower, upper), -NO_LIMIT, NO_LIMIT);
    drive->upper = clamp(greater(lower, upper), -NO_LIMIT, NO_LIMIT);
}

static void set_motor(Drive *drive, float speed, float max_force) {
    drive->speed = speed;
    drive->max_force = force_from(max_force);
}

static void set_spring(Drive *drive, float frequency, float damping_ratio, float rest) {
    drive->frequency = clamp(frequency, 0, MAX_SPRING);
    drive->damping_ratio = clamp(damping_ratio, 0, MAX_SPRING);
    drive->rest = rest;
}

/* What all six have. */
#define SPEC_OF(joint)                                                                             \
    start_spec((joint)->a, (joint)->b, (joint)->anchor_a, (joint)->anchor_b, (joint)->collide,     \
               (joint)->break_force)

static JointSpec start_spec(weft_Entity a, weft_Entity b, Vec anchor_a, Vec anchor_b, bool collide,
                            float break_force) {
    const Drive loose = {.lower = -NO_LIMIT, .upper = NO_LIMIT, .max_push = MAX_FORCE};
    return (JointSpec){.a = a,
                       .b = b,
                       .anchor_a = anchor_a,
                       .anchor_b = anchor_b,
                       .axis = {1, 0},
                       .along = loose,
                       .turning = loose,
                       .max_pin_force = MAX_FORCE,
                       .break_force = force_from(break_force),
                       .collide = collide};
}

static JointSpec read_hinge(const weft_HingeJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    if (joint->limited) set_limits(&spec.turning, joint->lower, joint->upper);
    set_motor(&spec.turning, joint->motor_speed, joint->max_torque);
    set_spring(&spec.turning, joint->frequency, joint->damping_ratio, joint->rest_angle);
    spec.break_torque = force_from(joint->break_torque);
    return spec;
}

static JointSpec read_distance(const weft_DistanceJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    Drive *along = &spec.along;
    set_motor(along, joint->motor_speed, joint->max_force);
    set_spring(along, joint->frequency, joint->damping_ratio,
               joint->length < 0 ? 0 : joint->length);
    if (along->frequency == 0 && along->max_force == 0)
        set_limits(along, joint->rope ? -NO_LIMIT : along->rest, along->rest);
    else if (joint->limited)
        set_limits(along, joint->lower, joint->upper);
    else if (joint->rope && along->frequency == 0)
        set_limits(along, -NO_LIMIT, along->rest);
    if (joint->rope) along->max_push = 0;
    return spec;
}

static Vec axis_from(Vec axis, Vec usual) {
    return within(axis, MAX_SIZE) ? unit_or(axis, usual) : axis;
}

static JointSpec read_slider(const weft_SliderJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    spec.axis = axis_from(joint->axis, vec(1, 0));
    if (joint->limited) set_limits(&spec.along, joint->lower, joint->upper);
    set_motor(&spec.along, joint->motor_speed, joint->max_force);
    set_spring(&spec.along, joint->frequency, joint->damping_ratio, 0);
    set_limits(&spec.turning, joint->angle, joint->angle);
    spec.turning.rest = joint->angle;
    spec.break_torque = force_from(joint->break_torque);
    return spec;
}

static JointSpec read_wheel(const weft_WheelJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    spec.axis = axis_from(joint->axis, vec(0, 1));
    set_spring(&spec.along, joint->frequency, joint->damping_ratio, 0);
    if (joint->limited)
        set_limits(&spec.along, joint->lower, joint->upper);
    else if (spec.along.frequency == 0)
        set_limits(&spec.along, 0, 0);
    set_motor(&spec.turning, joint->motor_speed, joint->max_torque);
    spec.break_torque = force_from(joint->break_torque);
    return spec;
}

static JointSpec read_weld(const weft_WeldJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    set_spring(&spec.turning, joint->frequency, joint->damping_ratio, joint->angle);
    if (spec.turning.frequency == 0) set_limits(&spec.turning, joint->angle, joint->angle);
    spec.break_torque = force_from(joint->break_torque);
    return spec;
}

static JointSpec read_target(const weft_TargetJoint *joint) {
    JointSpec spec = SPEC_OF(joint);
    spec.pin_frequency = clamp(joint->frequency, 0, MAX_SPRING);
    spec.pin_damping_ratio = clamp(joint->damping_ratio, 0, MAX_SPRING);
    if (joint->max_force > 0) spec.max_pin_force = force_from(joint->max_force);
    return spec;
}

static bool is_usable(const Drive *drive) {
    return drive->lower <= MAX_SIZE && drive->upper >= -MAX_SIZE &&
           fabsf(drive->speed) <= MAX_SPEED && fabsf(drive->rest) <= MAX_SIZE;
}

bool weftp_read_joint(JointType type, const void *component, JointSpec *spec) {
    switch (type) {
    case JOINT_HINGE: *spec = read_hinge(component); break;
    case JOINT_DISTANCE: *spec = read_distance(component); break;
    case JOINT_SLIDER: *spec = read_slider(component); break;
    case JOINT_WHEEL: *spec = read_wheel(component); break;
    case JOINT_WELD: *spec = read_weld(component); break;
    default: *spec = read_target(component);
    }
    spec->type = (uint16_t)type;
    return within(spec->anchor_a, MAX_SIZE) && within(spec->anchor_b, MAX_SIZE) &&
           within(spec->axis, MAX_SIZE) && is_usable(&spec->along) && is_usable(&spec->turning);
}
