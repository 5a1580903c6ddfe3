/* Finding the pairs of a step. Each test here is made on every path by which a pair can be found,
 * so that it cannot matter which shelf a proxy is on. */
#include "broad_phase.h"

/* Whether an area touches a static collider, more closely than its bounds tell. */
static bool reaches(const PhysicsWorld *physics, uint32_t wall, Bounds area) {
    if (!bounds_meet(physics->bounds.items[wall], area)) return false;
    const Collider *collider = collider_of(physics, wall);
    if (collider->kind != SHAPE_BOX) return first_piece(physics, wall, area) != NONE;
    Vec turn = turn_of(physics, wall), lean = vec(fabsf(turn.x), fabsf(turn.y));
    if (turn.y == 0) return true;
    Vec half = vec(0.5f * (area.right - area.left), 0.5f * (area.bottom - area.top));
    Vec at = unrotate(turn, sub(add(vec(area.left, area.top), half), centre_of(physics, wall)));
    return fabsf(at.x) <= collider->half.x + collider->margin + dot(lean, half) &&
           fabsf(at.y) <= collider->half.y + collider->margin + lean.y * half.x + lean.x * half.y;
}

/* Covers all that reaches() can answer for. */
static bool cover_wall(const void *context, uint32_t id, uint32_t n, Bounds *area, Vec *motion) {
    const PhysicsWorld *physics = context;
    const Collider *collider = collider_of(physics, id);
    if (!(collider->flags & IS_STATIC)) return false;
    if (has_pieces(collider)) {
        const Figure *figure = detail_of(physics, id)->figure;
        if (n >= figure->piece_count) return false;
        *area = grown(figure->piece_bounds[n], collider->margin);
        *motion = vec(0, 0);
        return true;
    }
    Vec turn = turn_of(physics, id), half = collider->half;
    if (collider->kind != SHAPE_BOX || turn.y == 0 || n > 0) return false;
    Vec along = scale(half.x > half.y ? turn : perpendicular(turn), outer_radius(collider));
    float thickness = COVER_GROWTH * (lesser(half.x, half.y) + collider->margin) +
                      GRID_SWEEP_SLACK * (outer_radius(collider) + length(centre_of(physics, id)));
    *area = bounds_around(sub(centre_of(physics, id), along), vec(thickness, thickness));
    *motion = scale(along, 2);
    return true;
}

typedef struct Finder {
    const PhysicsWorld *physics;
    Share *share;
    uint32_t seeker;
} Finder;

static void add_key(const Finder *finder, uint32_t a, uint32_t b) {
    const PhysicsWorld *physics = finder->physics;
    Share *share = finder->share;
    if (!may_collide(physics, a, b)) return;
    uint64_t key = pair_key(index_of(physics, a), index_of(physics, b));
    (void)WEFTP_PUSH(&share->heap, share->found, key);
    if ((collider_flags(physics, a) | collider_flags(physics, b)) & IS_ASLEEP)
        (void)WEFTP_PUSH(&share->heap, share->with_sleepers, key);
    if (share->found.count > share->pairs.limit)
        share->heap.exhausted = share->pairs.overflowed = true;
}

static bool are_near(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    const Bounds *bounds = physics->bounds.items;
    if (collider_flags(physics, b) & IS_STATIC) return reaches(physics, b, bounds[a]);
    if (collider_flags(physics, a) & IS_STATIC) return reaches(physics, a, bounds[b]);
    return bounds_meet(bounds[a], bounds[b]);
}

/* What a mover could meet before it counts as fast. */
static Bounds surroundings(const PhysicsWorld *physics, uint32_t mover) {
    return grown(physics->bounds.items[mover], FAST_DISPLACEMENT * inner_radius_of(physics, mover));
}

static void meet(const Finder *finder, uint32_t mover, uint32_t other) {
    const PhysicsWorld *physics = finder->physics;
    Share *share = finder->share;
    if ((collider_flags(physics, other) & (IS_STATIC | IS_SENSOR)) == IS_STATIC) {
        if (!reaches(physics, other, surroundings(physics, mover))) return;
        (void)WEFTP_PUSH(&share->heap, share->near_wall, body_of(physics, mover));
    }
    if (are_near(physics, mover, other)) add_key(finder, mover, other);
}

/* The narrow phase filters these, since it has to fetch their colliders anyway. */
static void pair_movers(const Finder *finder, const Pairing *pairing) {
    const PhysicsWorld *physics = finder->physics;
    const Shelf *moving = &physics->broad_phase.moving;
    Share *share = finder->share;
    EACH_BIT (layer, moving->layers) {
        uint64_t met = moving->layers & physics->layer_masks[layer];
        if (met >> layer & 1) weftp_pairs_within(pairing, moving->grids[layer]);
        EACH_BIT (other, met & (weftp_bit((uint32_t)layer) - 1))
            weftp_pairs_between(pairing, moving->grids[layer], moving->grids[other], 0);
    }
    const Pair *pairs = share->pairs.items;
    if (share->heap.exhausted || !WEFTP_RESIZE(&share->heap, share->found, share->pairs.count))
        return;
    for (size_t i = 0, count = share->pairs.count; i < count; i++)
        share->found.items[i] =
            pair_key(index_of(physics, pairs[i].a), index_of(physics, pairs[i].b));
}

static void pair_with_tier(const Finder *finder, const Pairing *pairing, const Shelf *tier) {
    const PhysicsWorld *physics = finder->physics;
    const Shelf *moving = &physics->broad_phase.moving;
    Pairs *pairs = &finder->share->pairs;
    pairs->count = 0;
    EACH_BIT (layer, tier->layers)
        EACH_BIT (mover, moving->layers & physics->layer_masks[layer])
            weftp_pairs_between(pairing, moving->grids[mover], tier->grids[layer],
                                NEAR_WALL_GROWTH);
    for (size_t i = 0; i < pairs->count && !finder->share->heap.exhausted; i++)
        meet(finder, pairs->items[i].a, pairs->items[i].b);
}

static void meet_outsider(void *context, uint32_t id) {
    const Finder *finder = context;
    if (id != finder->seeker) meet(finder, finder->seeker, id);
}

static void meet_dirty(void *context, uint32_t id) {
    const Finder *finder = context;
    if (id != finder->seeker && !is_moving(finder->physics, id) &&
        are_near(finder->physics, finder->seeker, id))
        add_key(finder, finder->seeker, id);
}

/* The pairs with both proxies on tiers. Two colliders at rest make one only if one is a sleeper. */
static void pair_within_tiers(Finder *finder, uint32_t first) {
    const PhysicsWorld *physics = finder->physics;
    const Block *block = block_of(physics, first);
    uint64_t dirty = physics->sleeper_count ? block->dirty : 0;
    EACH_ROW(id, first, block->on_tier & (block->moving | dirty)) {
        if (finder->share->heap.exhausted) return;
        Probe probe = {.area = surroundings(physics, id), .context = finder};
        probe.visit = is_moving(physics, id) ? meet_outsider : meet_dirty;
        finder->seeker = id;
        weftp_search_tiers(physics, layers_met_by(physics, id), &probe);
    }
}

static void find_part(void *context, int member) {
    PhysicsWorld *physics = context;
    const BroadPhase *broad_phase = &physics->broad_phase;
    Share *share = &physics->shares[member];
    Finder finder = {physics, share, NONE};
    Pairing pairing = {&share->heap, &share->pairs, (uint32_t)member, (uint32_t)physics->crew.size,
                       NULL,         physics};
    share->pairs.count = share->found.count = share->with_sleepers.count = 0;
    share->near_wall.count = 0;
    share->pairs.limit = PAIR_ALLOWANCE + PAIRS_PER_COLLIDER * broad_phase->moving.count;
    pair_movers(&finder, &pairing);
    pairing.cover = cover_wall;
    for (int tier = 0; tier < TIERS; tier++)
        if (broad_phase->tiers[tier].layers)
            pair_with_tier(&finder, &pairing, &broad_phase->tiers[tier]);
    for (size_t n = pairing.part; n < physics->mirror.lively.count; n += pairing.parts)
        pair_within_tiers(&finder, lively_row(physics, n));
}

void weftp_find_pairs(PhysicsWorld *physics) {
    assert(!physics->broad_phase.moving_stale && !physics->broad_phase.waiting.count);
    weftp_run_crew(physics, find_part);
    size_t found = 0;
    for (int member = 0; member < physics->crew.size; member++) {
        const Share *share = &physics->shares[member];
        found += share->found.count;
        for (size_t i = 0; i < share->near_wall.count; i++) {
            uint32_t body = share->near_wall.items[i];
            if (is_moving(physics, body)) block_of(physics, body)->near_wall |= weftp_bit(body);
        }
    }
    if (found > physics->shares->pairs.limit)
        physics->heap.exhausted = physics->shares->pairs.overflowed = true;
}
