/* Integration: gravity, forces and damping change velocities, and velocities move bodies.
 *
 * It is semi-implicit Euler in substeps. The solver does that for bodies with constraints, and
 * integrate_freely() for the others. */
#ifndef WEFTP_INTEGRATE_H
#define WEFTP_INTEGRATE_H

#include "body.h"

static inline float damping_factor(float damping, float seconds) {
    return damping > 0 ? 1 / (1 + damping * seconds) : 1;
}

static WEFT_INLINE VelocityUpdate velocity_update_of(const PhysicsWorld *physics, uint32_t id) {
    const Body *body = body_at(physics, id);
    VelocityUpdate update = {{{0, 0}, 0, 0}, {{1, 1}, 1, 0}};
    if (!(body->flags & IS_DYNAMIC)) return update;
    float substep = physics->solver.substep, gravity_scale = 1;
    if (body->has_own_update) {
        const weft_Body *settings = COMPONENT(weft_Body, physics, id, COMPONENT_BODY);
        float linear = damping_factor(settings->linear_damping, substep);
        update.damping =
            (Motion){{linear, linear}, damping_factor(settings->angular_damping, substep), 0};
        gravity_scale = settings->gravity_scale;
    }
    update.gain.linear = scale(physics->gravity, gravity_scale * substep);
    if (has_component(physics, id, COMPONENT_FORCE)) {
        const weft_Force *force = COMPONENT(weft_Force, physics, id, COMPONENT_FORCE);
        update.gain.linear =
            advance(update.gain.linear, vec(force->x, force->y), body->inverse_mass * substep);
        update.gain.angular = force->torque * body->inverse_inertia * substep;
    }
    return update;
}

/* The substeps of a body that touches nothing. Returns its displacement. */
static WEFT_INLINE Motion integrate_freely(const PhysicsWorld *physics, VelocityUpdate update,
                                           Motion *velocity) {
    float steps = (float)physics->substeps, substep = physics->solver.substep;
    Motion sum = {0};
    if (update.damping.linear.x == 1 && update.damping.angular == 1) {
        float gains = 0.5f * steps * (steps + 1);
        sum.linear = advance(scale(velocity->linear, steps), update.gain.linear, gains);
        sum.angular = velocity->angular * steps + update.gain.angular * gains;
        velocity->linear = advance(velocity->linear, update.gain.linear, steps);
        velocity->angular += update.gain.angular * steps;
    } else {
        for (int i = 0; i < physics->substeps; i++) {
            velocity->linear =
                scale(add(velocity->linear, update.gain.linear), update.damping.linear.x);
            velocity->angular = (velocity->angular + update.gain.angular) * update.damping.angular;
            sum.linear = add(sum.linear, velocity->linear);
            sum.angular += velocity->angular;
        }
    }
    return (Motion){scale(sum.linear, substep), sum.angular * substep, 0};
}

/* The new velocity of a body that the solver has moved. Returns its displacement. */
static inline Motion solver_result(const PhysicsWorld *physics, uint32_t body, Motion *velocity) {
    uint32_t index = physics->nodes.items[body].solver_body;
    assert(is_in(block_of(physics, body)->solved, body));
    *velocity = physics->solver.velocities.items[index];
    return physics->solver.displacements.items[index];
}

/* Moves every awake body but the characters, and lists those, the bullets and the fast ones. */
void weftp_move_bodies(PhysicsWorld *physics);

#endif
