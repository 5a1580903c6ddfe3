/* Keeping the three grids up to date, and searching them. */
#include "broad_phase.h"

#include "collider.h"

void weftp_invalidate_proxy(PhysicsWorld *physics, uint32_t collider) {
    BroadPhase *broad_phase = &physics->broad_phase;
    if (is_moving(physics, collider)) {
        broad_phase->moving_stale = true;
        return;
    }
    if (is_settled(physics, collider))
        broad_phase->settling_debt++;
    else
        broad_phase->recent_stale = true;
    block_of(physics, collider)->settled &= ~weftp_bit(collider);
    physics->resting_changed = true;
}

static void build(PhysicsWorld *physics, Grid *grid, const Bounds *bounds) {
    grid->use_avx2 = weft_use_avx2(physics->world);
    weftp_build_grid(&physics->heap, grid, &physics->ids, bounds, physics->broad_phase.cell_size);
}

static void list_resting(PhysicsWorld *physics, bool settle) {
    physics->ids.count = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        Block *block = &physics->mirror.blocks.items[number];
        uint64_t resting = block->shaped & ~block->moving;
        weftp_list_rows(physics, number, settle ? resting : resting & ~block->settled);
        if (settle) block->settled = resting;
    }
}

void weftp_update_resting_grids(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    if (broad_phase->recent_stale) {
        list_resting(physics, false);
        broad_phase->settling_debt += physics->ids.count;
    }
    /* Filing everything again waits until as much work has gone into putting it off. */
    if (SETTLING_RATIO * broad_phase->settling_debt > broad_phase->settled.ids.count) {
        list_resting(physics, true);
        build(physics, &broad_phase->settled, physics->bounds.items);
        physics->ids.count = broad_phase->settling_debt = 0;
        broad_phase->recent_stale = true;
    }
    if (broad_phase->recent_stale) build(physics, &broad_phase->recent, physics->bounds.items);
    broad_phase->recent_stale = false;
}

void weftp_build_moving_grid(PhysicsWorld *physics, const Bounds *bounds) {
    physics->ids.count = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        weftp_list_rows(physics, number, block->shaped & block->moving);
    }
    build(physics, &physics->broad_phase.moving, bounds);
    physics->broad_phase.moving_stale = bounds != physics->bounds.items;
}

void weftp_update_grids(PhysicsWorld *physics) {
    weftp_update_resting_grids(physics);
    if (physics->broad_phase.moving_stale) weftp_build_moving_grid(physics, physics->bounds.items);
}

typedef struct Relay {
    const PhysicsWorld *physics;
    Visitor *visit;
    void *context;
} Relay;

static void visit_if_settled(void *context, uint32_t id) {
    const Relay *relay = context;
    if (is_settled(relay->physics, id)) relay->visit(relay->context, id);
}

static void search_grid(const Grid *grid, Bounds area, Vec motion, const float *limit,
                        Visitor *visit, void *context) {
    if (limit)
        weftp_sweep_grid(grid, area, motion, limit, visit, context);
    else
        weftp_visit_grid(grid, area, visit, context);
}

void weftp_search(const PhysicsWorld *physics, int where, Bounds area, Vec motion,
                  const float *limit, Visitor *visit, void *context) {
    const BroadPhase *broad_phase = &physics->broad_phase;
    if (where & SEARCH_RESTING) {
        Relay relay = {physics, visit, context};
        search_grid(&broad_phase->settled, area, motion, limit, visit_if_settled, &relay);
        search_grid(&broad_phase->recent, area, motion, limit, visit, context);
    }
    if (where & SEARCH_MOVING)
        search_grid(&broad_phase->moving, area, motion, limit, visit, context);
}

Bounds weftp_extent(const PhysicsWorld *physics) {
    const BroadPhase *broad_phase = &physics->broad_phase;
    const Grid *grids[] = {&broad_phase->moving, &broad_phase->recent, &broad_phase->settled};
    Bounds extent = no_bounds();
    for (int i = 0; i < 3; i++)
        for (int level = 0; level < grids[i]->level_count; level++)
            extent = joined(extent, grids[i]->levels[level].bounds);
    return extent;
}

void weftp_release_broad_phase(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    weftp_release_grid(&physics->heap, &broad_phase->moving);
    weftp_release_grid(&physics->heap, &broad_phase->recent);
    weftp_release_grid(&physics->heap, &broad_phase->settled);
    WEFTP_RELEASE(&physics->heap, broad_phase->pairs);
    WEFTP_RELEASE(&physics->heap, broad_phase->keys);
    WEFTP_RELEASE(&physics->heap, broad_phase->spare_keys);
}
