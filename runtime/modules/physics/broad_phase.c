/* Keeping the shelves up to date, and searching them. */
#include "broad_phase.h"

void weftp_drop_proxy(PhysicsWorld *physics, uint32_t collider) {
    Block *block = block_of(physics, collider);
    if (!is_in(block->on_moving_shelf | block->on_tier, collider)) return;
    Shelf *shelf = is_in(block->on_tier, collider)
                       ? &physics->broad_phase.tiers[physics->proxy_tiers.items[collider]]
                       : &physics->broad_phase.moving;
    block->on_moving_shelf &= ~weftp_bit(collider);
    block->on_tier &= ~weftp_bit(collider);
    if (physics->heap.exhausted) return; /* its grid may not have been built */
    strike_out(shelf->grids[collider_of(physics, collider)->layer],
               physics->proxy_places.items[collider]);
    shelf->gone++;
}

static void wait_for_proxy(PhysicsWorld *physics, uint32_t collider) {
    Block *block = block_of(physics, collider);
    weftp_drop_proxy(physics, collider);
    if (!is_in(block->shaped & ~block->waiting, collider)) return;
    block->waiting |= weftp_bit(collider);
    (void)WEFTP_PUSH(&physics->heap, physics->broad_phase.waiting, collider);
}

void weftp_renew_proxy(PhysicsWorld *physics, uint32_t collider) {
    wait_for_proxy(physics, collider);
    make_lively(physics, collider);
    if (is_moving(physics, collider)) return;
    block_of(physics, collider)->dirty |= weftp_bit(collider);
    physics->resting_changed = true;
}

void weftp_rest_proxy(PhysicsWorld *physics, uint32_t collider) {
    if (!is_in(block_of(physics, collider)->on_tier, collider)) wait_for_proxy(physics, collider);
}

/* The list from which a layer's grid is next built. NULL when memory runs out. */
static Ids *pending(PhysicsWorld *physics, Shelf *shelf, uint32_t layer) {
    Grid **grid = &shelf->grids[layer];
    if (!*grid) *grid = weftp_allocate_zeroed(physics->world, 1, sizeof **grid);
    physics->heap.exhausted |= !*grid;
    if (!*grid) return NULL;
    shelf->layers |= weftp_bit(layer);
    return &(*grid)->pending;
}

static void shelve(PhysicsWorld *physics, Shelf *shelf, uint32_t collider) {
    Ids *ids = pending(physics, shelf, collider_of(physics, collider)->layer);
    if (ids) (void)WEFTP_PUSH(&physics->heap, *ids, collider);
}

/* Replaces what the shelf held with what has been shelved. */
static void build(PhysicsWorld *physics, Shelf *shelf, const Bounds *bounds, uint32_t *places) {
    shelf->count = shelf->gone = 0;
    EACH_BIT (layer, shelf->layers) {
        Grid *grid = shelf->grids[layer];
        grid->use_avx2 = weft_use_avx2(physics->world);
        weftp_build_grid(&physics->heap, grid, bounds, physics->broad_phase.cell_size, places);
        shelf->count += grid->ids.count;
        if (!grid->ids.count) shelf->layers &= ~weftp_bit((uint32_t)layer);
    }
}

static void build_moving_shelf(PhysicsWorld *physics) {
    Shelf *shelf = &physics->broad_phase.moving;
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        uint32_t first = lively_row(physics, n);
        Block *block = block_of(physics, first);
        uint64_t movers = block->shaped & block->moving;
        EACH_ROW(id, first, movers & block->on_tier) weftp_drop_proxy(physics, id);
        block->on_moving_shelf = movers;
        if (block->layers & (block->layers - 1)) {
            EACH_ROW(id, first, movers) shelve(physics, shelf, id);
        } else if (movers) {
            Ids *ids = pending(physics, shelf, weftp_lowest_bit(block->layers));
            if (ids) weftp_list_rows(&physics->heap, ids, first, movers);
        }
    }
    build(physics, shelf, physics->bounds.items, physics->proxy_places.items);
    physics->broad_phase.moving_stale = false;
}

static void put_on_tier(PhysicsWorld *physics, int tier, uint32_t collider) {
    shelve(physics, &physics->broad_phase.tiers[tier], collider);
    block_of(physics, collider)->on_tier |= weftp_bit(collider);
    physics->proxy_tiers.items[collider] = (uint8_t)tier;
}

/* Builds a tier from the waiting proxies, and those that are left on the tiers from `lowest` up. */
static void build_tier(PhysicsWorld *physics, int lowest, int tier) {
    BroadPhase *broad_phase = &physics->broad_phase;
    for (size_t i = 0; i < broad_phase->waiting.count; i++)
        put_on_tier(physics, tier, broad_phase->waiting.items[i]);
    broad_phase->waiting.count = 0;
    for (Shelf *shelf = &broad_phase->tiers[lowest]; shelf <= &broad_phase->tiers[tier]; shelf++) {
        EACH_BIT (layer, shelf->layers) {
            const Grid *grid = shelf->grids[layer];
            for (uint32_t at = 0; at < grid->ids.count; at++)
                if (!is_struck_out(grid, at)) put_on_tier(physics, tier, grid->ids.items[at]);
        }
        build(physics, shelf, physics->bounds.items, physics->proxy_places.items);
    }
}

/* Keeps those that still have a shape and no proxy. */
static void sift_waiting(PhysicsWorld *physics) {
    Ids *waiting = &physics->broad_phase.waiting;
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        uint32_t id = waiting->items[i];
        Block *block = block_of(physics, id);
        block->waiting &= ~weftp_bit(id);
        if (is_in(block->shaped & ~block->on_moving_shelf, id)) waiting->items[kept++] = id;
    }
    waiting->count = kept;
}

static void update_tiers(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    sift_waiting(physics);
    size_t count = broad_phase->waiting.count, room = FIRST_TIER_SIZE;
    for (int tier = 0; broad_phase->waiting.count; tier++, room *= TIER_GROWTH) {
        count += broad_phase->tiers[tier].count - broad_phase->tiers[tier].gone;
        if (count <= room || tier == TIERS - 1) build_tier(physics, 0, tier);
    }
    for (int tier = 0; tier < TIERS; tier++)
        if (2 * broad_phase->tiers[tier].gone > broad_phase->tiers[tier].count)
            build_tier(physics, tier, tier);
}

static bool has_many_outsiders(const PhysicsWorld *physics) {
    size_t outsiders = 0;
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        const Block *block = block_of(physics, lively_row(physics, n));
        uint64_t rows = block->shaped & block->moving & ~block->on_moving_shelf;
        if (rows) outsiders += weftp_count_bits(rows);
    }
    return MOVERS_PER_OUTSIDER * outsiders > physics->broad_phase.moving.count;
}

void weftp_update_grids(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    if (physics->heap.exhausted) return;
    if (broad_phase->moving_stale || 2 * broad_phase->moving.gone > broad_phase->moving.count ||
        (MOVERS_PER_OUTSIDER * broad_phase->waiting.count > broad_phase->moving.count &&
         broad_phase->waiting.count > FIRST_TIER_SIZE && has_many_outsiders(physics)))
        build_moving_shelf(physics);
    update_tiers(physics);
}

void weftp_gather_movers(PhysicsWorld *physics) {
    physics->broad_phase.moving_stale |= has_many_outsiders(physics);
    weftp_update_grids(physics);
}

void weftp_file_paths(PhysicsWorld *physics) {
    Shelf *shelf = &physics->broad_phase.fast_paths;
    for (size_t i = 0; i < physics->ids.count; i++) shelve(physics, shelf, physics->ids.items[i]);
    build(physics, shelf, physics->paths.items, NULL);
}

void weftp_search_shelf(const Shelf *shelf, uint64_t layers, const Probe *probe) {
    EACH_BIT (layer, shelf->layers & layers) weftp_search_grid(shelf->grids[layer], probe);
}

/* The largest first, since it is the likeliest to shorten a sweep. */
void weftp_search_tiers(const PhysicsWorld *physics, uint64_t layers, const Probe *probe) {
    for (int tier = TIERS - 1; tier >= 0; tier--)
        weftp_search_shelf(&physics->broad_phase.tiers[tier], layers, probe);
}

void weftp_search(const PhysicsWorld *physics, uint64_t layers, const Probe *probe) {
    weftp_search_tiers(physics, layers, probe);
    weftp_search_shelf(&physics->broad_phase.moving, layers, probe);
}

static Bounds extent_of(const Shelf *shelf, uint64_t layers) {
    Bounds extent = no_bounds();
    EACH_BIT (layer, shelf->layers & layers)
        for (int level = 0; level < shelf->grids[layer]->level_count; level++)
            extent = joined(extent, shelf->grids[layer]->levels[level].bounds);
    return extent;
}

Bounds weftp_extent(const PhysicsWorld *physics, uint64_t layers) {
    Bounds extent = extent_of(&physics->broad_phase.moving, layers);
    for (int tier = 0; tier < TIERS; tier++)
        extent = joined(extent, extent_of(&physics->broad_phase.tiers[tier], layers));
    return extent;
}

static void release_shelf(weftp_Heap *heap, Shelf *shelf) {
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        if (shelf->grids[layer]) weftp_release_grid(heap, shelf->grids[layer]);
        weftp_heap_reallocate(heap, shelf->grids[layer], 0);
    }
}

void weftp_release_broad_phase(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    release_shelf(&physics->heap, &broad_phase->moving);
    release_shelf(&physics->heap, &broad_phase->fast_paths);
    for (int tier = 0; tier < TIERS; tier++)
        release_shelf(&physics->heap, &broad_phase->tiers[tier]);
    WEFTP_RELEASE(&physics->heap, broad_phase->waiting);
}
