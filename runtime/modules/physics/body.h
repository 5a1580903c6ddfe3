/* What the stages of a step need to know about one body. */
#ifndef WEFTP_BODY_H
#define WEFTP_BODY_H

#include "space.h"

/* Zero for anything but a dynamic or kinematic body. */
static inline Motion velocity_of(const Space *space, uint32_t id) {
    if (!(proxy_of(space, id)->flags & IS_BODY)) return (Motion){{0, 0}, 0, 0};
    const weft_Velocity *velocity = PART(weft_Velocity, space, id, PART_VELOCITY);
    return (Motion){{velocity->x, velocity->y}, PART(weft_Spin, space, id, PART_SPIN)->rate, 0};
}

static inline bool is_motionless(Motion motion) {
    return is_zero(motion.linear) && motion.angular == 0;
}

static inline bool is_still(const Proxy *proxy, Motion motion, float limit) {
    float rim = motion.angular * greater(proxy->half.x, proxy->half.y);
    return dot(motion.linear, motion.linear) + rim * rim <= limit * limit;
}

static inline Vec one_way_direction(const Space *space, uint32_t id) {
    Vec direction = PART(weft_OneWay, space, id, PART_ONE_WAY)->direction;
    return rotate(proxy_of(space, id)->turn, unit_or(direction, vec(0, -1)));
}

/* Whether a collider resists along a normal that points out of it. */
static inline bool resists(const Space *space, uint32_t id, Vec normal) {
    return !(proxy_of(space, id)->flags & IS_ONE_WAY) ||
           dot(normal, one_way_direction(space, id)) > 0.5f;
}

static inline void write_velocity(const Space *space, uint32_t id, Motion velocity) {
    *PART(weft_Velocity, space, id, PART_VELOCITY) =
        (weft_Velocity){velocity.linear.x, velocity.linear.y};
    PART(weft_Spin, space, id, PART_SPIN)->rate = velocity.angular;
}

/* How far a collider has moved in this step. */
static inline Vec shift_of(const Space *space, uint32_t id) {
    return block_of(space, id)->awake & weftp_bit(id) ? space->shifts.items[id] : vec(0, 0);
}

/* A push along the normal never turns a circle, not even by a rounding error. */
static inline float normal_lever(int flags, Vec arm, Vec normal) {
    return flags & IS_ROUND ? 0 : cross(arm, normal);
}

static inline float retention(float damping, float seconds) {
    return damping > 0 ? 1 / (1 + damping * seconds) : 1;
}

static WEFT_INLINE Drive drive_of(const Space *space, uint32_t id) {
    const Proxy *proxy = proxy_of(space, id);
    Drive drive = {{{0, 0}, 0, 0}, {{1, 1}, 1, 1}};
    if (!(proxy->flags & IS_DYNAMIC)) return drive;
    const weft_Body *body = PART(weft_Body, space, id, PART_BODY);
    float substep = space->solver.substep, linear = retention(body->linear_damping, substep);
    drive.retention = (Motion){{linear, linear}, retention(body->angular_damping, substep), 1};
    drive.gain.linear = scale(space->gravity, body->gravity_scale * substep);
    if (has_part(space, id, PART_FORCE)) {
        const weft_Force *force = PART(weft_Force, space, id, PART_FORCE);
        drive.gain.linear =
            advance(drive.gain.linear, vec(force->x, force->y), proxy->inverse_mass * substep);
        drive.gain.angular = force->torque * proxy->inverse_inertia * substep;
    }
    return drive;
}

/* The substeps of a body that touches nothing. */
static WEFT_INLINE Motion coast(const Space *space, Drive drive, Motion *velocity) {
    float steps = (float)space->substeps, substep = space->solver.substep;
    Motion sum = {0};
    if (drive.retention.linear.x == 1 && drive.retention.angular == 1) {
        float gains = 0.5f * steps * (steps + 1);
        sum.linear = advance(scale(velocity->linear, steps), drive.gain.linear, gains);
        sum.angular = velocity->angular * steps + drive.gain.angular * gains;
        velocity->linear = advance(velocity->linear, drive.gain.linear, steps);
        velocity->angular += drive.gain.angular * steps;
    } else {
        for (int i = 0; i < space->substeps; i++) {
            velocity->linear =
                scale(add(velocity->linear, drive.gain.linear), drive.retention.linear.x);
            velocity->angular = (velocity->angular + drive.gain.angular) * drive.retention.angular;
            sum.linear = add(sum.linear, velocity->linear);
            sum.angular += velocity->angular;
        }
    }
    return (Motion){scale(sum.linear, substep), sum.angular * substep, 0};
}

#endif
