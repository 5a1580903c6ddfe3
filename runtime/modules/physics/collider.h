/* A collider: a shape with a material and a layer, fixed to one body.
 *
 * Proxies, contacts, events and queries are about colliders. Whatever concerns mass or motion goes
 * through body_of(). That is the body of the collider's own row, unless it is attached to another
 * (see attachment.h).
 *
 * Its pose and bounds always follow from its body's pose, and its flags include its body's. A row
 * without a usable shape has a collider of SHAPE_NONE, which nothing meets. */
#ifndef WEFTP_COLLIDER_H
#define WEFTP_COLLIDER_H

#include "flags.h"
#include "mirror.h"

/* These values go into fingerprints. The last two have pieces. */
typedef enum ShapeKind {
    SHAPE_NONE,
    SHAPE_CIRCLE,
    SHAPE_BOX,
    SHAPE_POLYGON,
    SHAPE_CAPSULE,
    SHAPE_CONCAVE,
    SHAPE_CHAIN,
    SHAPE_KINDS
} ShapeKind;

/* What every pair needs. Vector code reads its first quad. */
typedef struct Collider {
    /* A box's half size; a capsule's radius and half its height; else its outer radius, twice. */
    Vec half;
    float margin; /* its share of the distance at which a contact is made */
    float root_friction;
    weft_Entity entity;
    int flags;
    uint8_t kind, layer;
} Collider;

typedef struct ColliderDetail {
    Vec offset; /* of the centre from its entity's Position, before turning */
    float restitution, surface_speed;
    float weight; /* its area times its density: its claim to its body's mass */
    float unit_inertia;
    uint32_t body;
    uint32_t attachment; /* its place in that list, if it is attached */
    weft_Entity mount;   /* the ancestor that LocalTransforms hold it to, or its own entity */
    Figure *figure;      /* a polygon's or a chain's */
} ColliderDetail;

typedef struct Pose {
    Vec centre, turn;
} Pose;

_Static_assert(sizeof(Collider) == 32 && sizeof(Pose) == 16, "vector code counts them in quads");

static inline Collider *collider_of(const PhysicsWorld *physics, uint32_t collider) {
    assert(is_in(block_of(physics, collider)->members, collider));
    return &physics->colliders.items[collider];
}

static inline ColliderDetail *detail_of(const PhysicsWorld *physics, uint32_t collider) {
    return &physics->details.items[collider];
}

static inline weft_Entity entity_of(const PhysicsWorld *physics, uint32_t id) {
    return collider_of(physics, id)->entity;
}

static inline int collider_flags(const PhysicsWorld *physics, uint32_t collider) {
    return collider_of(physics, collider)->flags;
}

static inline uint32_t body_of(const PhysicsWorld *physics, uint32_t collider) {
    if (WEFT_RARELY(collider_flags(physics, collider) & IS_ATTACHED))
        return detail_of(physics, collider)->body;
    return collider;
}

static inline Vec centre_of(const PhysicsWorld *physics, uint32_t collider) {
    return physics->poses.items[collider].centre;
}

static inline Vec turn_of(const PhysicsWorld *physics, uint32_t collider) {
    return physics->poses.items[collider].turn;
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

static inline bool is_solid(const PhysicsWorld *physics, uint32_t collider) {
    return has_shape(physics, collider) && !(collider_flags(physics, collider) & IS_SENSOR);
}

static inline bool has_pieces(const Collider *collider) { return collider->kind >= SHAPE_CONCAVE; }

static inline float margin_for(float inner_radius) {
    return lesser(MARGIN_PER_RADIUS * inner_radius, MAX_MARGIN);
}

/* Roughly how far it reaches from its centre. */
static inline float outer_radius(const Collider *collider) {
    return greater(collider->half.x, collider->half.y);
}

static inline uint32_t next_piece(const PhysicsWorld *physics, uint32_t id, uint32_t piece,
                                  Bounds area) {
    if (!has_pieces(collider_of(physics, id))) return NONE;
    uint32_t next = weftp_next_piece(detail_of(physics, id)->figure, piece, area);
    return next ? next : NONE;
}

static inline uint32_t first_piece(const PhysicsWorld *physics, uint32_t id, Bounds area) {
    return WEFT_RARELY(has_pieces(collider_of(physics, id))) ? next_piece(physics, id, 0, area) : 0;
}

/* Loops over a collider's pieces whose bounds meet an area. One that is whole is its piece 0. */
#define EACH_PIECE(piece, physics, id, area)                                                       \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): a name */                                       \
    for (uint32_t piece = first_piece(physics, id, area); (piece) != NONE;                         \
         (piece) = next_piece(physics, id, piece, area))

static inline Bounds piece_bounds(const PhysicsWorld *physics, uint32_t id, uint32_t piece) {
    return piece ? detail_of(physics, id)->figure->piece_bounds[piece - 1]
                 : physics->bounds.items[id];
}

/* A piece's shape, where it is now. */
static inline void shape_of(const PhysicsWorld *physics, uint32_t id, uint32_t piece,
                            Shape *shape) {
    const Collider *collider = collider_of(physics, id);
    Pose pose = physics->poses.items[id];
    assert(has_pieces(collider) == (piece != 0));
    if (collider->kind == SHAPE_BOX)
        make_box(shape, pose.centre, pose.turn, collider->half);
    else if (collider->kind <= SHAPE_CIRCLE)
        make_circle(shape, pose.centre, collider->half.x);
    else if (collider->kind == SHAPE_CAPSULE)
        make_capsule(shape, pose.centre, pose.turn, collider->half);
    else if (collider->kind == SHAPE_POLYGON)
        weftp_place_shape(shape, &detail_of(physics, id)->figure->hull, pose.centre, pose.turn);
    else
        weftp_piece_shape(detail_of(physics, id)->figure, piece, pose.centre, pose.turn, shape);
}

static inline Vec one_way_direction(const PhysicsWorld *physics, uint32_t collider) {
    Vec direction = COMPONENT(weft_OneWay, physics, collider, COMPONENT_ONE_WAY)->direction;
    if (has_component(physics, collider, COMPONENT_MIRRORED) !=
        has_component(physics, collider, COMPONENT_IN_MIRROR))
        direction.x = -direction.x;
    return rotate(turn_of(physics, collider), unit_or(direction, vec(0, -1)));
}

/* Whether it stops things along a normal that points out of it. */
static inline bool blocks_along(const PhysicsWorld *physics, uint32_t collider, Vec normal) {
    return !(collider_flags(physics, collider) & IS_ONE_WAY) ||
           dot(normal, one_way_direction(physics, collider)) > ONE_WAY_MIN_COSINE;
}

/* The layers that it collides with. */
static inline uint64_t layers_met_by(const PhysicsWorld *physics, uint32_t collider) {
    return physics->layer_masks[collider_of(physics, collider)->layer];
}

/* Whether LocalTransforms hold two colliders together, or a joint keeps them from colliding. */
bool weftp_are_kin(const PhysicsWorld *physics, uint32_t a, uint32_t b);

/* The filter that every pair must pass. */
static inline bool may_collide(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    const Collider *first = collider_of(physics, a), *second = collider_of(physics, b);
    int either = first->flags | second->flags, both = first->flags & second->flags;
    if (!(physics->layer_masks[first->layer] >> second->layer & 1)) return false;
    if (either & IS_SENSOR ? both & IS_STATIC : !(either & IS_DYNAMIC)) return false;
    return !(either & IS_CHILD || both & IS_JOINTED) || !weftp_are_kin(physics, a, b);
}

/* Also places its figure. */
Bounds weftp_turned_bounds(const PhysicsWorld *physics, uint32_t id);

static inline Bounds box_bounds(const Collider *box, Pose pose) {
    Vec half = box->half, lean = vec(fabsf(pose.turn.x), fabsf(pose.turn.y));
    return bounds_around(pose.centre, vec(dot(lean, half) + box->margin,
                                          lean.y * half.x + lean.x * half.y + box->margin));
}

/* Works out the centre and bounds, once the turn is set. */
static inline void place_collider(PhysicsWorld *physics, uint32_t id, Vec position) {
    const Collider *collider = collider_of(physics, id);
    Pose *pose = &physics->poses.items[id];
    if (collider->flags & IS_ROUND) {
        float reach = collider->half.x + collider->margin;
        pose->centre = position;
        physics->bounds.items[id] = bounds_around(position, vec(reach, reach));
    } else {
        pose->centre = add(position, rotate(pose->turn, detail_of(physics, id)->offset));
        physics->bounds.items[id] = collider->kind == SHAPE_BOX ? box_bounds(collider, *pose)
                                                                : weftp_turned_bounds(physics, id);
    }
}

#endif
