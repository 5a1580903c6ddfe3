/* A rigid body: the mass and motion that its colliders share.
 *
 * Constraints, islands, sleep, integration and sweeps are about bodies. The pose and velocity of
 * one stay in its entity's components. Every row has a body, which is static or a follower if the
 * entity has no Body. Only a dynamic one has inverse mass, and only such a one sleeps.
 *
 * A body's first collider is that of its own row, and keeps its turn. */
#ifndef WEFTP_BODY_H
#define WEFTP_BODY_H

#include "attachment.h"
#include "collider.h"

typedef struct Body {
    float inverse_mass, inverse_inertia;
    float radius;   /* how far its colliders reach from its pivot, which turns spin into speed */
    float thinnest; /* the least inner radius of its colliders, or 0 */
    /* What it turns about, in its own frame: the centre of mass if it is dynamic, or else zero. */
    Vec pivot;
    int flags;
    bool has_own_update;                   /* damping or a gravity_scale */
    uint32_t first_attachment;             /* of a compound */
    uint32_t sleep_print;                  /* of a sleeper: the fingerprint that was found right */
    uint32_t written_move;                 /* of one that is driven */
    uint32_t joints_print, reviewed_print; /* a hash of its joints, now and before they changed */
} Body;

/* What some stages of a step note of a body. */
typedef struct BodyNote {
    uint32_t last_wall; /* where Block.propped is set: its latest WallLink */
    float wall_depth;   /* and how deep it is in any wall */
    uint32_t struck_at; /* where Block.bouncing is set: when it last bounced */
    float stiffness;    /* of one with joints: the torque with which their loads resist a radian */
} BodyNote;

/* See driven.h. */
typedef struct WrittenMove {
    uint32_t body;
    Motion motion;
    Vec position; /* where it leads */
    float angle;
} WrittenMove;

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

/* One without a shape turns as if its mass lay a pixel from its centre. */
static inline void set_unit_inertia(Body *body, float unit_inertia) {
    if (!(body->flags & HAS_FIXED_ROTATION))
        body->inverse_inertia = body->inverse_mass / (unit_inertia > 0 ? unit_inertia : 1);
}

static inline uint32_t next_collider(const PhysicsWorld *physics, uint32_t body, uint32_t id) {
    if (!WEFT_RARELY(is_compound(physics, body))) return NONE;
    const AttachmentList *list = &physics->attachments.list;
    uint32_t at = id == body ? body_at(physics, body)->first_attachment
                             : detail_of(physics, id)->attachment + 1;
    return at < list->count && list->items[at].body == body ? list->items[at].collider : NONE;
}

/* Loops over a body's colliders: its own, and then its parts in the order of the hierarchy. */
#define EACH_COLLIDER(id, physics, body)                                                           \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a name */                                       \
    for (uint32_t id = (body); (id) != NONE; (id) = next_collider(physics, body, id))

/* In the world. */
static inline Vec pivot_of(const PhysicsWorld *physics, uint32_t body) {
    if (!(collider_flags(physics, body) & IS_OFF_CENTRE)) return centre_of(physics, body);
    return add(position_of(physics, body),
               rotate(turn_of(physics, body), body_at(physics, body)->pivot));
}

/* What its components say. Only for a dynamic or a kinematic body. */
static inline Motion own_velocity(const PhysicsWorld *physics, uint32_t body) {
    const weft_Velocity *velocity = COMPONENT(weft_Velocity, physics, body, COMPONENT_VELOCITY);
    const weft_Spin *spin = COMPONENT(weft_Spin, physics, body, COMPONENT_SPIN);
    return (Motion){{velocity->x, velocity->y}, spin->rate, 0};
}

/* The same, as the solver takes it. */
static inline Motion free_velocity(const PhysicsWorld *physics, uint32_t body) {
    Motion velocity = own_velocity(physics, body);
    if (body_flags(physics, body) & HAS_FIXED_ROTATION) velocity.angular = 0;
    return velocity;
}

/* Of any body, as what touches it feels it: with a written move, and a follower's with its mount's.
 */
Motion weftp_felt_velocity(const PhysicsWorld *physics, uint32_t body);

static inline Motion velocity_of(const PhysicsWorld *physics, uint32_t body) {
    int flags = body_flags(physics, body);
    if (flags & IS_DYNAMIC) return free_velocity(physics, body);
    if ((flags & (IS_STATIC | IS_DRIVEN)) == IS_STATIC) return (Motion){{0, 0}, 0, 0};
    return weftp_felt_velocity(physics, body);
}

static inline void write_velocity(const PhysicsWorld *physics, uint32_t body, Motion velocity) {
    *COMPONENT(weft_Velocity, physics, body, COMPONENT_VELOCITY) =
        (weft_Velocity){velocity.linear.x, velocity.linear.y};
    COMPONENT(weft_Spin, physics, body, COMPONENT_SPIN)->rate = velocity.angular;
}

static inline weft_Sleep *sleep_of(const PhysicsWorld *physics, uint32_t body) {
    return COMPONENT(weft_Sleep, physics, body, COMPONENT_SLEEP);
}

/* Whether a velocity, or a displacement, is within the limit at the body's rim too. */
static inline bool is_still(const Body *body, Motion motion, float limit) {
    float rim = motion.angular * body->radius;
    return dot(motion.linear, motion.linear) + rim * rim <= limit * limit;
}

/* Whether a displacement turns it so far that a contact could come too late. */
static inline bool turns_fast(const PhysicsWorld *physics, uint32_t id, Motion displacement) {
    const Body *body = body_at(physics, id);
    return fabsf(displacement.angular) * body->radius > FAST_DISPLACEMENT * body->thinnest &&
           !(collider_flags(physics, id) & IS_ROUND);
}

/* Or moves it so far. */
static inline bool is_fast(const PhysicsWorld *physics, uint32_t id, Motion displacement) {
    float safe = FAST_DISPLACEMENT * body_at(physics, id)->thinnest;
    return safe > 0 && (dot(displacement.linear, displacement.linear) > safe * safe ||
                        turns_fast(physics, id, displacement));
}

/* How far a body's pivot has moved in this step, and how far it has turned. */
static inline Motion displacement_of(const PhysicsWorld *physics, uint32_t body) {
    if (!is_in(block_of(physics, body)->displaced, body)) return (Motion){{0, 0}, 0, 0};
    return physics->displacements.items[body];
}

/* Writes a new Position, and carries the colliders along. It leaves their proxies as they are. */
static WEFT_INLINE void put_body(PhysicsWorld *physics, uint32_t body, Vec position) {
    write_shadowed(physics, body, COMPONENT_POSITION, &position, sizeof(weft_Position));
    if (WEFT_RARELY(is_compound(physics, body))) weftp_place_attached(physics, body);
    place_collider(physics, body, position);
}

/* Writes a new Rotation, for put_body() to follow. Returns how far Position must move to keep the
 * pivot where it is. */
static WEFT_INLINE Vec turn_body(PhysicsWorld *physics, uint32_t body, float turn) {
    float angle = COMPONENT(weft_Rotation, physics, body, COMPONENT_ROTATION)->angle + turn;
    if (WEFT_RARELY(fabsf(angle) > MAX_ANGLE)) angle = fmodf(angle, 2 * WEFT_PI);
    write_shadowed(physics, body, COMPONENT_ROTATION, &angle, sizeof(weft_Rotation));
    if (collider_flags(physics, body) & IS_ROUND) return vec(0, 0);
    Vec pivot = body_at(physics, body)->pivot, before = rotate(turn_of(physics, body), pivot);
    physics->poses.items[body].turn = rotation(angle);
    return sub(before, rotate(turn_of(physics, body), pivot));
}

/* Sets or clears a flag on a body, and in its colliders' copies. */
void weftp_set_body_flag(PhysicsWorld *physics, uint32_t body, int flag, bool set);
/* Adds to displacement_of(). */
void weftp_add_displacement(PhysicsWorld *physics, uint32_t body, Motion more);

#endif
