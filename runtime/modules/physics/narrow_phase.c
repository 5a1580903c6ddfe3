/* Choosing how each pair collides, and mixing its materials. */
#include "narrow_phase.h"

static bool collide_shapes(const PhysicsWorld *physics, uint32_t a, uint32_t b, float margin,
                           Manifold *manifold) {
    Shape first, second;
    shape_of(physics, a, &first);
    shape_of(physics, b, &second);
    /* Of two parallel faces the first shape's gives the normal, and a floor's is the steadier. */
    if (collider_flags(physics, b) & IS_DYNAMIC)
        return weftp_collide(&first, &second, margin, manifold);
    if (!weftp_collide(&second, &first, margin, manifold)) return false;
    reverse_manifold(manifold, sub(second.centre, first.centre));
    return true;
}

/* A different way for each pair, so that a crowd born on one spot spreads out. */
static Vec parting_direction(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    uint64_t bits = weft_mix(pair_key(index_of(physics, a), index_of(physics, b)));
    return rotation((float)(int32_t)(bits % PARTING_DIRECTIONS) *
                    (2 * WEFT_PI / PARTING_DIRECTIONS));
}

static WEFT_INLINE bool collide_pair(const PhysicsWorld *physics, uint32_t a, uint32_t b,
                                     Manifold *manifold) {
    const Collider *first = collider_of(physics, a), *second = collider_of(physics, b);
    bool sensor = (first->flags | second->flags) & IS_SENSOR, near;
    float margin = sensor ? 0 : first->margin + second->margin;
    if (first->kind == SHAPE_CIRCLE && second->kind == SHAPE_CIRCLE) {
        Vec between = sub(centre_of(physics, b), centre_of(physics, a)), parting = {0, 1};
        if (WEFT_RARELY(dot(between, between) < CONCENTRIC_DISTANCE_SQUARED))
            parting = parting_direction(physics, a, b);
        near = collide_circles(between, first->half.x, second->half.x, margin, parting, manifold);
    } else {
        near = collide_shapes(physics, a, b, margin, manifold);
    }
    return near && (!sensor || least_separation(manifold) < 0);
}

bool weftp_collide_pair(const PhysicsWorld *physics, uint32_t a, uint32_t b, Manifold *manifold) {
    return collide_pair(physics, a, b, manifold);
}

static WEFT_INLINE void fill_collision(const PhysicsWorld *physics, Collision *collision) {
    const Collider *a = collider_of(physics, collision->a), *b = collider_of(physics, collision->b);
    assert(collision->a != collision->b && a->kind != SHAPE_NONE && b->kind != SHAPE_NONE);
    if (!may_collide(physics, collision->a, collision->b) ||
        !collide_pair(physics, collision->a, collision->b, &collision->manifold))
        collision->manifold.count = 0;
    /* A character's velocity is its own business: it neither drags nor bounces. */
    bool character = (a->flags | b->flags) & IS_CHARACTER;
    collision->origin = centre_of(physics, collision->a);
    collision->margin = a->margin + b->margin;
    collision->friction = character ? 0 : a->root_friction * b->root_friction;
    collision->restitution = character ? 0 : greater(a->restitution, b->restitution);
    collision->flags_a = a->flags;
    collision->flags_b = b->flags;
}

void weftp_collide_keys(const PhysicsWorld *physics, size_t first, size_t count) {
    const BroadPhase *broad_phase = &physics->broad_phase;
    size_t end = first + count < broad_phase->keys.count ? first + count : broad_phase->keys.count;
    Collision *collisions = physics->contacts.collisions.items;
    for (size_t i = first; i < end; i++) {
        collisions[i].a = row_at_index(physics, (uint32_t)(broad_phase->keys.items[i] >> 32));
        collisions[i].b = row_at_index(physics, (uint32_t)broad_phase->keys.items[i]);
    }
    for (size_t i = first; i < end; i++) {
        const Collision *soon =
            &collisions[i + PREFETCH_DISTANCE < end ? i + PREFETCH_DISTANCE : i];
        for (int side = 0; side < 2; side++) {
            uint32_t id = side ? soon->b : soon->a;
            PREFETCH(collider_of(physics, id));
            PREFETCH(&collider_of(physics, id)->layer);
            PREFETCH(&physics->centres.items[id]);
            PREFETCH(&physics->entities.items[id]);
        }
        fill_collision(physics, &collisions[i]);
    }
}
