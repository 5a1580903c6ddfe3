/* Choosing how each pair collides, and mixing its materials. */
#include "narrow_phase.h"

#include "body.h"
#include "manifold.h"

/* A different way for each pair, so that a crowd born on one spot spreads out. */
static Vec parting_direction(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    uint64_t bits = weft_mix(pair_key(index_of(physics, a), index_of(physics, b)));
    return rotation((float)(int32_t)(bits % PARTING_DIRECTIONS) *
                    (2 * WEFT_PI / PARTING_DIRECTIONS));
}

static bool collide_shapes(const PhysicsWorld *physics, uint32_t a, const Shape *first, uint32_t b,
                           const Shape *second, Manifold *manifold) {
    const Collider *one = collider_of(physics, a), *other = collider_of(physics, b);
    bool sensor = (one->flags | other->flags) & IS_SENSOR;
    float margin = sensor ? 0 : one->margin + other->margin;
    Vec between = sub(second->centre, first->centre), parting = {0, 1};
    bool near;
    if (!first->count && !second->count) {
        if (WEFT_RARELY(dot(between, between) <= CONCENTRIC_DISTANCE_SQUARED))
            parting = parting_direction(physics, a, b);
        near = collide_circles(between, first->radius, second->radius, margin, parting, manifold);
    } else if (sensor) {
        near = weftp_collide(first, second, margin, manifold);
    } else if (other->flags & IS_DYNAMIC) {
        near = weftp_collide_smoothly(first, second, margin, manifold);
    } else {
        /* Of two parallel faces the first shape's gives the normal, and a floor's is the steadier.
         */
        near = weftp_collide_smoothly(second, first, margin, manifold);
        if (near) reverse_manifold(manifold, between);
    }
    return near && (!sensor || least_separation(manifold) < 0);
}

/* A push along the normal never turns a round collider's body, not even by a rounding error. */
static void find_levers(const PhysicsWorld *physics, uint32_t id, Vec origin,
                        const Manifold *manifold, float *levers, float *tangent_lever) {
    Vec from = sub(origin, pivot_of(physics, body_of(physics, id)));
    bool is_round = collider_flags(physics, id) & IS_ROUND;
    for (int i = 0; i < 2; i++)
        levers[i] = is_round
                        ? 0
                        : cross(add(manifold->points[i % manifold->count], from), manifold->normal);
    *tangent_lever = dot(add(deepest_point(manifold, 0), from), manifold->normal);
}

int weftp_collide_pieces(const PhysicsWorld *physics, uint32_t a, uint32_t piece_a, uint32_t b,
                         uint32_t piece_b, Collision *collision) {
    Shape first, second;
    Manifold manifold;
    shape_of(physics, a, piece_a, &first);
    shape_of(physics, b, piece_b, &second);
    if (!collide_shapes(physics, a, &first, b, &second, &manifold)) return 0;
    const Collider *one = collider_of(physics, a), *other = collider_of(physics, b);
    int either = one->flags | other->flags;
    collision->normal = manifold.normal;
    /* A character's velocity is its own business: it neither drags nor bounces. */
    collision->friction = either & IS_CHARACTER ? 0 : one->root_friction * other->root_friction;
    collision->surface_speed = 0;
    if (either & IS_CONVEYOR)
        collision->surface_speed =
            detail_of(physics, a)->surface_speed + detail_of(physics, b)->surface_speed;
    collision->separations[0] = manifold.separations[0];
    collision->separations[1] = manifold.separations[manifold.count - 1];
    find_levers(physics, a, first.centre, &manifold, collision->levers_a,
                &collision->tangent_lever_a);
    find_levers(physics, b, first.centre, &manifold, collision->levers_b,
                &collision->tangent_lever_b);
    collision->margin = one->margin + other->margin;
    collision->point =
        add(first.centre, deepest_point(&manifold, FLAT_CONTACT_TOLERANCE * collision->margin));
    return manifold.count;
}

/* Of a pair with pieces, the first two that meet. */
static int collide_whole(const PhysicsWorld *physics, uint32_t a, uint32_t b,
                         Collision *collision) {
    EACH_PIECE(piece_a, physics, a, physics->bounds.items[b]) {
        EACH_PIECE(piece_b, physics, b, piece_bounds(physics, a, piece_a)) {
            int points = weftp_collide_pieces(physics, a, piece_a, b, piece_b, collision);
            if (points) return points;
        }
    }
    return 0;
}

typedef enum PairSort { PAIR_OTHER, PAIR_ROUND, PAIR_BOXES, PAIR_OCTAGONS, PAIR_SORTS } PairSort;

static WEFT_INLINE PairSort sort_of(const Collider *a, const Collider *b) {
    static const uint8_t by_kinds[SHAPE_KINDS][SHAPE_KINDS + 1] = {
        [SHAPE_CIRCLE] = {[SHAPE_CIRCLE] = PAIR_ROUND},
        [SHAPE_BOX] = {[SHAPE_BOX] = PAIR_BOXES, [SHAPE_POLYGON] = PAIR_OCTAGONS},
        [SHAPE_POLYGON] = {[SHAPE_BOX] = PAIR_OCTAGONS, [SHAPE_POLYGON] = PAIR_OCTAGONS}};
    const int unusual = IS_SENSOR | IS_CHARACTER | IS_OFF_CENTRE | IS_CONVEYOR | HAS_MANY_CORNERS;
    PairSort sort = (PairSort)by_kinds[a->kind][b->kind];
    if ((a->flags | b->flags) & unusual) return PAIR_OTHER;
    return sort == PAIR_ROUND && !(a->flags & b->flags & IS_ROUND) ? PAIR_OTHER : sort;
}

static void run_kernel(const PhysicsWorld *physics, CollisionKernel *kernel, PairList *pairs,
                       Collision *collisions, uint8_t *points) {
    if (!pairs->count) return;
    pad_pairs(pairs);
    kernel(physics, pairs, collisions, points);
}

void weftp_collide_keys(const PhysicsWorld *physics, const uint64_t *keys, uint32_t count,
                        PairChunk *chunk, Collision *collisions) {
    assert(count <= PAIRS_IN_CACHE);
    PairList lists[PAIR_SORTS];
    for (int sort = 0; sort < PAIR_SORTS; sort++) lists[sort].count = 0;
    for (uint32_t i = 0; i < count; i++) {
        chunk->a[i] = row_at_index(physics, (uint32_t)(keys[i] >> 32));
        chunk->b[i] = row_at_index(physics, (uint32_t)keys[i]);
        PREFETCH(collider_of(physics, chunk->b[i]));
        PREFETCH(&physics->poses.items[chunk->b[i]]);
    }
    memset(chunk->points, 0, sizeof chunk->points);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = chunk->a[i], b = chunk->b[i];
        assert(a != b && has_shape(physics, a) && has_shape(physics, b));
        if (!may_collide(physics, a, b)) continue;
        PairList *list = &lists[sort_of(collider_of(physics, a), collider_of(physics, b))];
        uint32_t at = list->count++;
        list->a[at] = a;
        list->b[at] = b;
        list->at[at] = i;
    }
    const Kernels *kernels = kernels_of(physics);
    run_kernel(physics, kernels->collide_circles, &lists[PAIR_ROUND], collisions, chunk->points);
    run_kernel(physics, kernels->collide_boxes, &lists[PAIR_BOXES], collisions, chunk->points);
    run_kernel(physics, kernels->collide_octagons, &lists[PAIR_OCTAGONS], collisions,
               chunk->points);
    for (const uint8_t *left = chunk->points;
         (left = memchr(left, POINTS_UNDECIDED, (size_t)(chunk->points + count - left))); left++)
        lists[PAIR_OTHER].at[lists[PAIR_OTHER].count++] = (uint32_t)(left - chunk->points);
    for (uint32_t n = 0; n < lists[PAIR_OTHER].count; n++) {
        uint32_t i = lists[PAIR_OTHER].at[n], a = chunk->a[i], b = chunk->b[i];
        bool by_piece = collides_by_piece(collider_of(physics, a), collider_of(physics, b));
        chunk->points[i] =
            (uint8_t)(by_piece ? POINTS_BY_PIECE : collide_whole(physics, a, b, &collisions[i]));
    }
}

bool weftp_makes_contact(const PhysicsWorld *physics, uint64_t key) {
    PairChunk chunk;
    Collision collision;
    weftp_collide_keys(physics, &key, 1, &chunk, &collision);
    if (chunk.points[0] != POINTS_BY_PIECE) return chunk.points[0] != 0;
    return collide_whole(physics, chunk.a[0], chunk.b[0], &collision) != 0;
}
