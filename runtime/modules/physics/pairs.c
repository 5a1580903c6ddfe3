/* Keeping the three grids up to date, searching them, and finding the pairs of a step. */
#include "space.h"

void weftp_list_rows(Space *space, size_t number, uint64_t rows) {
    Ids *ids = &space->ids;
    if (!rows || !WEFTP_RESERVE(&space->heap, *ids, ids->count + 64)) return;
    uint32_t *out = ids->items + ids->count;
    if (rows == UINT64_MAX) {
        for (uint32_t row = 0; row < 64; row++) *out++ = proxy_id(number, row);
    } else {
        EACH_BIT (row, rows) *out++ = proxy_id(number, row);
    }
    ids->count = (size_t)(out - ids->items);
}

static void build(Space *space, Grid *grid, const Bounds *bounds) {
    grid->use_avx2 = weft_use_avx2(space->world);
    weftp_build_grid(&space->heap, grid, &space->ids, bounds, space->cell_size);
}

static void list_resting(Space *space, bool settle) {
    space->ids.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        Block *block = &space->blocks.items[number];
        uint64_t resting = block->shaped & ~(block->awake | block->followers);
        weftp_list_rows(space, number, settle ? resting : resting & ~block->settled);
        if (settle) block->settled = resting;
    }
}

void weftp_index_resting(Space *space) {
    if (space->recent_stale) {
        list_resting(space, false);
        space->settling_debt += space->ids.count;
    }
    /* Filing everything again waits until as much work has gone into putting it off. */
    if (2 * space->settling_debt > space->settled.ids.count) {
        list_resting(space, true);
        build(space, &space->settled, space->bounds.items);
        space->ids.count = space->settling_debt = 0;
        space->recent_stale = true;
    }
    if (space->recent_stale) build(space, &space->recent, space->bounds.items);
    space->recent_stale = false;
}

void weftp_index_moving(Space *space, const Bounds *bounds) {
    space->ids.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        const Block *block = &space->blocks.items[number];
        weftp_list_rows(space, number, block->shaped & (block->awake | block->followers));
    }
    build(space, &space->moving, bounds);
    space->moving_stale = bounds != space->bounds.items;
}

void weftp_index(Space *space) {
    weftp_index_resting(space);
    if (space->moving_stale) weftp_index_moving(space, space->bounds.items);
}

static bool is_settled(const Space *space, uint32_t id) {
    return (block_of(space, id)->settled & weftp_bit(id)) != 0;
}

typedef struct Relay {
    const Space *space;
    Visitor *visit;
    void *context;
} Relay;

/* The settled grid keeps the boxes of those that have left it. */
static void visit_if_settled(void *context, uint32_t id) {
    const Relay *relay = context;
    if (is_settled(relay->space, id)) relay->visit(relay->context, id);
}

static void search_grid(const Grid *grid, Bounds area, Vec motion, const float *limit,
                        Visitor *visit, void *context) {
    if (limit)
        weftp_sweep_grid(grid, area, motion, limit, visit, context);
    else
        weftp_visit_grid(grid, area, visit, context);
}

void weftp_search(const Space *space, int where, Bounds area, Vec motion, const float *limit,
                  Visitor *visit, void *context) {
    if (where & SEARCH_RESTING) {
        Relay relay = {space, visit, context};
        search_grid(&space->settled, area, motion, limit, visit_if_settled, &relay);
        search_grid(&space->recent, area, motion, limit, visit, context);
    }
    if (where & SEARCH_MOVING) search_grid(&space->moving, area, motion, limit, visit, context);
}

Bounds weftp_extent(const Space *space) {
    const Grid *grids[] = {&space->moving, &space->recent, &space->settled};
    Bounds extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++)
        for (int level = 0; level < grids[i]->level_count; level++)
            extent = joined(extent, grids[i]->levels[level].bounds);
    return extent;
}

/* The ancestor that an entity is rigidly placed on, or the entity itself. */
static weft_Entity mount_of(const weft_World *world, weft_Entity entity) {
    while (weft_LocalTransform_has(world, entity) && !weft_is_null(weft_parent(world, entity)))
        entity = weft_parent(world, entity);
    return entity;
}

bool weftp_same_family(const Space *space, uint32_t a, uint32_t b) {
    return weft_same(mount_of(space->world, space->entities.items[a]),
                     mount_of(space->world, space->entities.items[b]));
}

static bool reserve_keys(Space *space) {
    return !space->heap.exhausted &&
           WEFTP_RESERVE(&space->heap, space->keys, space->keys.count + space->pairs.count);
}

static inline void add_key(Space *space, uint32_t a, uint32_t b) {
    if (may_meet(space, a, b))
        space->keys.items[space->keys.count++] = pair_key(index_of(space, a), index_of(space, b));
}

/* Also notes the bodies that a wall could meet before they count as fast. */
static void pair_with_resting(Space *space, const Grid *resting) {
    space->pairs.count = 0;
    weftp_pairs_between(&space->heap, &space->moving, resting, 0.26f, &space->pairs);
    if (!reserve_keys(space)) return;
    for (size_t i = 0; i < space->pairs.count; i++) {
        Pair pair = space->pairs.items[i];
        if (resting == &space->settled && !is_settled(space, pair.b)) continue;
        Bounds near = space->bounds.items[pair.a], other = space->bounds.items[pair.b];
        if (!bounds_meet(grown(near, 0.5f * space->radii.items[pair.a]), other)) continue;
        if (is_wall(proxy_of(space, pair.b)->flags))
            block_of(space, pair.a)->near_wall |= weftp_bit(pair.a);
        if (bounds_meet(near, other)) add_key(space, pair.a, pair.b);
    }
}

typedef struct Seeker {
    Space *space;
    uint32_t id;
} Seeker;

static void pair_with_dirty(void *context, uint32_t id) {
    const Seeker *seeker = context;
    Space *space = seeker->space;
    if (id != seeker->id && WEFTP_RESERVE(&space->heap, space->keys, space->keys.count + 1))
        add_key(space, seeker->id, id);
}

void weftp_find_pairs(Space *space) {
    space->keys.count = space->moving_keys = space->pairs.count = 0;
    space->pairs.limit = PAIR_ALLOWANCE + PAIRS_PER_COLLIDER * space->moving.ids.count;
    weftp_pairs_within(&space->heap, &space->moving, &space->pairs);
    if (!reserve_keys(space)) return;
    /* The narrow phase filters these, since it has to fetch their proxies anyway. */
    const Pair *pairs = space->pairs.items;
    for (size_t i = 0; i < space->pairs.count; i++)
        space->keys.items[i] = pair_key(index_of(space, pairs[i].a), index_of(space, pairs[i].b));
    space->keys.count = space->moving_keys = space->pairs.count;
    pair_with_resting(space, &space->settled);
    pair_with_resting(space, &space->recent);

    /* Two colliders at rest make a pair only if one is a sleeper. */
    for (size_t number = 0; space->stirred && space->sleeper_count && number < space->blocks.count;
         number++) {
        const Block *block = &space->blocks.items[number];
        EACH_BIT (row, block->dirty & block->shaped & ~block->awake) {
            Seeker seeker = {space, proxy_id(number, row)};
            weftp_search(space, SEARCH_RESTING, space->bounds.items[seeker.id], vec(0, 0), NULL,
                         pair_with_dirty, &seeker);
        }
    }
}
