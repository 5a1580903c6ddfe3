/* Finding the pairs of a step. */
#include "broad_phase.h"
#include "collider.h"

static bool reserve_keys(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    return !physics->heap.exhausted &&
           WEFTP_RESERVE(&physics->heap, broad_phase->keys,
                         broad_phase->keys.count + broad_phase->pairs.count);
}

static inline void add_key(PhysicsWorld *physics, uint32_t a, uint32_t b) {
    if (may_collide(physics, a, b))
        physics->broad_phase.keys.items[physics->broad_phase.keys.count++] =
            pair_key(index_of(physics, a), index_of(physics, b));
}

/* Also notes the bodies that a wall could meet before they count as fast. */
static void pair_with_resting(PhysicsWorld *physics, const Grid *resting) {
    BroadPhase *broad_phase = &physics->broad_phase;
    broad_phase->pairs.count = 0;
    weftp_pairs_between(&physics->heap, &broad_phase->moving, resting, NEAR_WALL_GROWTH,
                        &broad_phase->pairs);
    if (!reserve_keys(physics)) return;
    for (size_t i = 0; i < broad_phase->pairs.count; i++) {
        Pair pair = broad_phase->pairs.items[i];
        if (resting == &broad_phase->settled && !is_settled(physics, pair.b)) continue;
        Bounds near = physics->bounds.items[pair.a], other = physics->bounds.items[pair.b];
        if (!bounds_meet(grown(near, FAST_DISPLACEMENT * inner_radius_of(physics, pair.a)), other))
            continue;
        if (is_wall(collider_flags(physics, pair.b))) {
            uint32_t body = body_of(physics, pair.a);
            block_of(physics, body)->near_wall |= weftp_bit(body);
        }
        if (bounds_meet(near, other)) add_key(physics, pair.a, pair.b);
    }
}

typedef struct Seeker {
    PhysicsWorld *physics;
    uint32_t id;
} Seeker;

static void pair_with_dirty(void *context, uint32_t id) {
    const Seeker *seeker = context;
    PhysicsWorld *physics = seeker->physics;
    if (id != seeker->id && WEFTP_RESERVE(&physics->heap, physics->broad_phase.keys,
                                          physics->broad_phase.keys.count + 1))
        add_key(physics, seeker->id, id);
}

static void pair_dirty_with_resting(PhysicsWorld *physics) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        EACH_BIT (row, block->dirty & block->shaped & ~block->moving) {
            Seeker seeker = {physics, row_id(number, row)};
            weftp_search(physics, SEARCH_RESTING, physics->bounds.items[seeker.id], vec(0, 0), NULL,
                         pair_with_dirty, &seeker);
        }
    }
}

void weftp_find_pairs(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    assert(!broad_phase->moving_stale && !broad_phase->recent_stale);
    broad_phase->keys.count = broad_phase->moving_keys = broad_phase->pairs.count = 0;
    broad_phase->pairs.limit = PAIR_ALLOWANCE + PAIRS_PER_COLLIDER * broad_phase->moving.ids.count;
    weftp_pairs_within(&physics->heap, &broad_phase->moving, &broad_phase->pairs);
    if (!reserve_keys(physics)) return;
    /* The narrow phase filters these, since it has to fetch their colliders anyway. */
    const Pair *pairs = broad_phase->pairs.items;
    size_t count = broad_phase->pairs.count;
    for (size_t i = 0; i < count; i++)
        broad_phase->keys.items[i] =
            pair_key(index_of(physics, pairs[i].a), index_of(physics, pairs[i].b));
    broad_phase->keys.count = broad_phase->moving_keys = count;
    pair_with_resting(physics, &broad_phase->settled);
    pair_with_resting(physics, &broad_phase->recent);
    /* Two colliders at rest make a pair only if one is a sleeper. */
    if (physics->resting_changed && physics->sleeper_count) pair_dirty_with_resting(physics);
}
