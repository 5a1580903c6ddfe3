/* A collider: a shape with a material and a layer, fixed to one body.
 *
 * Proxies, contacts, events and queries are about colliders. Whatever concerns mass or motion goes
 * through body_of(). That is the body of the collider's own row, unless it is attached to another
 * (see attachment.h).
 *
 * Its turn, centre and bounds always follow from its body's pose, and its flags include its
 * body's. A row without a usable shape has a collider of SHAPE_NONE, which nothing meets. */
#ifndef WEFTP_COLLIDER_H
#define WEFTP_COLLIDER_H

#include "flags.h"
#include "mirror.h"

/* These values go into fingerprints. */
typedef enum ShapeKind { SHAPE_NONE, SHAPE_CIRCLE, SHAPE_BOX, SHAPE_POLYGON } ShapeKind;

typedef struct Collider {
    Vec turn;
    Vec half;     /* a box's half size; a circle's radius or a polygon's outer radius, twice */
    Vec offset;   /* of the centre from its entity's Position, before turning */
    float margin; /* its share of the distance at which a contact is made */
    float root_friction, restitution;
    uint32_t body;
    uint16_t flags;
    uint8_t kind, layer;
} Collider;

static inline Collider *collider_of(const PhysicsWorld *physics, uint32_t collider) {
    assert(is_in(block_of(physics, collider)->members, collider));
    return &physics->colliders.items[collider];
}

static inline int collider_flags(const PhysicsWorld *physics, uint32_t collider) {
    return collider_of(physics, collider)->flags;
}

static inline uint32_t body_of(const PhysicsWorld *physics, uint32_t collider) {
    return collider_of(physics, collider)->body;
}

/* The same, given a copy of the flags, which mostly saves fetching the collider. */
static inline uint32_t body_by_flags(const PhysicsWorld *physics, uint32_t collider, int flags) {
    if (WEFT_RARELY(flags & IS_ATTACHED)) return body_of(physics, collider);
    assert(body_of(physics, collider) == collider);
    return collider;
}

static inline Vec centre_of(const PhysicsWorld *physics, uint32_t collider) {
    return physics->centres.items[collider];
}

static inline float inner_radius_of(const PhysicsWorld *physics, uint32_t collider) {
    return physics->inner_radii.items[collider];
}

static inline bool is_moving(const PhysicsWorld *physics, uint32_t collider) {
    return is_in(block_of(physics, collider)->moving, collider);
}

/* False for NONE too. */
static inline bool has_shape(const PhysicsWorld *physics, uint32_t collider) {
    return collider != NONE && collider_of(physics, collider)->kind != SHAPE_NONE;
}

static inline float margin_for(float inner_radius) {
    return lesser(MARGIN_PER_RADIUS * inner_radius, MAX_MARGIN);
}

/* Roughly how far it reaches from its centre. */
static inline float outer_radius(const Collider *collider) {
    return greater(collider->half.x, collider->half.y);
}

static inline const Shape *polygon_of(const PhysicsWorld *physics, uint32_t collider) {
    return &block_of(physics, collider)->polygons[collider % 64];
}

/* Its shape, where it is now. */
static inline void shape_of(const PhysicsWorld *physics, uint32_t id, Shape *shape) {
    const Collider *collider = collider_of(physics, id);
    if (collider->kind == SHAPE_BOX)
        make_box(shape, centre_of(physics, id), collider->turn, collider->half);
    else if (collider->kind == SHAPE_POLYGON)
        weftp_place_polygon(shape, polygon_of(physics, id), centre_of(physics, id), collider->turn);
    else
        make_circle(shape, centre_of(physics, id), collider->half.x);
}

static inline Vec one_way_direction(const PhysicsWorld *physics, uint32_t collider) {
    Vec direction = COMPONENT(weft_OneWay, physics, collider, COMPONENT_ONE_WAY)->direction;
    return rotate(collider_of(physics, collider)->turn, unit_or(direction, vec(0, -1)));
}

/* Whether it stops things along a normal that points out of it. */
static inline bool blocks_along(const PhysicsWorld *physics, uint32_t collider, Vec normal) {
    return !(collider_flags(physics, collider) & IS_ONE_WAY) ||
           dot(normal, one_way_direction(physics, collider)) > ONE_WAY_MIN_COSINE;
}

/* Whether two colliders are on one body, or on entities that LocalTransforms hold together. */
bool weftp_move_as_one(const PhysicsWorld *physics, uint32_t a, uint32_t b);

/* The filter that every pair must pass. */
static inline bool may_collide(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    const Collider *first = collider_of(physics, a), *second = collider_of(physics, b);
    int either = first->flags | second->flags, both = first->flags & second->flags;
    if (!(physics->layer_masks[first->layer] >> second->layer & 1)) return false;
    if (either & IS_SENSOR ? both & IS_STATIC : !(either & IS_DYNAMIC)) return false;
    return !(either & (IS_CHILD | IS_ATTACHED)) || !weftp_move_as_one(physics, a, b);
}

Bounds weftp_turned_bounds(const PhysicsWorld *physics, uint32_t id);

/* Works out the centre and bounds, once `turn` is set. */
static inline void place_collider(PhysicsWorld *physics, uint32_t id, Vec position) {
    const Collider *collider = collider_of(physics, id);
    if (collider->flags & IS_ROUND) {
        float reach = collider->half.x + collider->margin;
        physics->centres.items[id] = position;
        physics->bounds.items[id] = bounds_around(position, vec(reach, reach));
    } else {
        physics->centres.items[id] = add(position, rotate(collider->turn, collider->offset));
        physics->bounds.items[id] = weftp_turned_bounds(physics, id);
    }
}

/* Fills in the shape, material and flags of a zeroed collider from an entity's components, NULL
 * where absent, and gives its shape unturned. Returns what is wrong with them, or NULL. */
const char *weftp_describe_collider(const weft_World *world, const void *const *components,
                                    Collider *collider, Shape *shape);

#endif
