/* A rigid body: the mass and motion that its colliders share.
 *
 * Constraints, islands, sleep, integration and sweeps are about bodies. The pose and velocity of
 * one stay in its entity's components. Every row has a body, which is static or a follower if the
 * entity has no Body. Only a dynamic one has inverse mass, and only such a one sleeps.
 *
 * A body's first collider is that of its own row, and gives it its centre of mass and inertia. */
#ifndef WEFTP_BODY_H
#define WEFTP_BODY_H

#include "attachment.h"
#include "collider.h"

typedef struct Body {
    float inverse_mass, inverse_inertia;
    float radius; /* how far its colliders reach from its centre, which turns spin into speed */
    uint16_t flags;
} Body;

static inline Body *body_at(const PhysicsWorld *physics, uint32_t body) {
    assert(body_of(physics, body) == body); /* the body of an attached collider's row is unused */
    return &physics->bodies.items[body];
}

static inline int body_flags(const PhysicsWorld *physics, uint32_t body) {
    return body_at(physics, body)->flags;
}

static inline bool is_compound(const PhysicsWorld *physics, uint32_t body) {
    return is_in(block_of(physics, body)->compound, body);
}

/* Walks a body's colliders, in an order that no result may depend on:
 *
 *     for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
 */
static inline uint32_t next_collider(const PhysicsWorld *physics, uint32_t body, uint32_t id) {
    return WEFT_RARELY(is_compound(physics, body)) ? weftp_next_attached(physics, body, id) : NONE;
}

/* A dynamic body turns about its centre of mass, and any other about its Position. */
static inline Vec pivot_of(const PhysicsWorld *physics, uint32_t body) {
    return body_flags(physics, body) & IS_DYNAMIC ? centre_of(physics, body)
                                                  : position_of(physics, body);
}

/* Zero for anything but a dynamic or kinematic body. */
static inline Motion velocity_of(const PhysicsWorld *physics, uint32_t body) {
    if (!(body_flags(physics, body) & HAS_VELOCITY)) return (Motion){{0, 0}, 0, 0};
    const weft_Velocity *velocity = COMPONENT(weft_Velocity, physics, body, COMPONENT_VELOCITY);
    const weft_Spin *spin = COMPONENT(weft_Spin, physics, body, COMPONENT_SPIN);
    return (Motion){{velocity->x, velocity->y}, spin->rate, 0};
}

static inline void write_velocity(const PhysicsWorld *physics, uint32_t body, Motion velocity) {
    *COMPONENT(weft_Velocity, physics, body, COMPONENT_VELOCITY) =
        (weft_Velocity){velocity.linear.x, velocity.linear.y};
    COMPONENT(weft_Spin, physics, body, COMPONENT_SPIN)->rate = velocity.angular;
}

static inline weft_Sleep *sleep_of(const PhysicsWorld *physics, uint32_t body) {
    return COMPONENT(weft_Sleep, physics, body, COMPONENT_SLEEP);
}

static inline bool is_motionless(Motion motion) {
    return is_zero(motion.linear) && motion.angular == 0;
}

/* Whether a velocity, or a displacement, is within the limit at the body's rim too. */
static inline bool is_still(const Body *body, Motion motion, float limit) {
    float rim = motion.angular * body->radius;
    return dot(motion.linear, motion.linear) + rim * rim <= limit * limit;
}

/* How far a body has moved in this step. */
static inline Vec displacement_of(const PhysicsWorld *physics, uint32_t body) {
    bool awake = is_in(block_of(physics, body)->awake, body);
    return awake ? physics->displacements.items[body] : vec(0, 0);
}

/* Writes a new Position, and carries the colliders along. */
static WEFT_INLINE void put_body(PhysicsWorld *physics, uint32_t body, Vec position) {
    const Block *block = block_of(physics, body);
    assert(is_in(block->awake, body));
    weft_Position value = {position.x, position.y};
    ((weft_Position *)block->values[COMPONENT_POSITION])[body % 64] = value;
    ((weft_Position *)block->shadows[COMPONENT_POSITION])[body % 64] = value;
    if (WEFT_RARELY(is_in(block->compound, body))) weftp_place_attached(physics, body, position);
    place_collider(physics, body, position);
}

/* From an entity's components, NULL where absent, and its own collider with that one's shape. */
Body weftp_describe_body(const void *const *components, const Collider *collider,
                         const Shape *shape);
/* Sets or clears a flag on a body, and in its colliders' copies. */
void weftp_set_body_flag(PhysicsWorld *physics, uint32_t body, int flag, bool set);

#endif
