/* Founds a colony, plays it, and checks what must be true after every step. */
#ifndef COLONY_PLAYING_H
#define COLONY_PLAYING_H

#include <weft/save.h>

#include "shared.h"
#include "testing.h"

#define DT (1 / 60.0f)

enum { SECOND = 60 };

static const Spot HEARTH = {PLOT_SIDE / 2, PLOT_SIDE / 2};

static inline weft_World *found(uint32_t colonists, uint64_t seed, int threads) {
    weft_World *world =
        present(colony_world_create(&(weft_WorldDesc){.seed = seed, .threads = threads}));
    Colony_mut(world)->founders = colonists;
    weft_step(world, DT);
    return world;
}

static inline void run(weft_World *world, int steps) {
    while (steps--) weft_step(world, DT);
}

/* Its corners are counted from the first hearth. */
static inline void order(weft_World *world, Plan plan, Spot from, Spot to) {
    Order_emit(weft_outbox(world), (Order){plan, spot_add(HEARTH, from), spot_add(HEARTH, to)});
}

#define EACH_ENTITY(entity, world)                                                                 \
    for (weft_Entity entity = weft_next_entity(world, weft_null_entity()); !weft_is_null(entity);  \
         (entity) = weft_next_entity(world, entity))

static inline void check_item(const weft_World *world, weft_Entity item) {
    const CarriedBy *carried = CarriedBy_get(world, item);
    const ClaimedBy *claimed = ClaimedBy_get(world, item);
    const StoredIn *stored = StoredIn_get(world, item);
    assert_in_range((claimed != NULL) + (stored != NULL) + Notice_has(world, item), 0, 1);
    if (stored)
        assert_int_equal(Store_get(world, stored->store)->good, Item_get(world, item)->good);
    if (!carried) return;
    const Job *job = &Worker_get(world, carried->hauler)->job;
    assert_true(job->kind == Job_carry && weft_same(job->carry.item, item));
    assert_true(claimed && weft_same(claimed->worker, carried->hauler));
}

/* It holds the claim on what its job names, so no other job names that, and on nothing else. */
static inline void check_colonist(const weft_World *world, weft_Entity colonist) {
    const Job *job = &Worker_get(world, colonist)->job;
    weft_Entity named[2] = {{0}};
    if (job->kind == Job_gather) named[0] = job->gather.source;
    if (job->kind == Job_eat) named[0] = job->eat;
    if (job->kind == Job_fetch || job->kind == Job_carry) {
        Haul haul = job->kind == Job_fetch ? job->fetch : job->carry;
        named[0] = haul.item;
        if (Site_has(world, haul.to)) named[1] = haul.to;
    }
    size_t claims = 0;
    for (int i = 0; i < 2; i++) {
        if (!weft_alive(world, named[i])) continue;
        const ClaimedBy *claim = present(ClaimedBy_get(world, named[i]));
        assert_true(weft_same(claim->worker, colonist));
        claims++;
    }
    assert_int_equal(ClaimedBy_count(world, colonist), claims);
    assert_int_equal(CarriedBy_count(world, colonist), job->kind == Job_carry);
    assert_in_range(OwnedBy_count(world, colonist), 0, 1);
}

static inline void check_colony(const weft_World *world) {
    uint32_t items[GOODS] = {0};
    assert_null(weft_failure(world));
    EACH_ENTITY (entity, world) {
        const Item *item = Item_get(world, entity);
        const Cell *cell = Cell_get(world, entity);
        if (item) items[item->good]++;
        if (item) check_item(world, entity);
        if (cell) assert_int_equal(Cell_count(world, cell->x, cell->y), 1);
        if (Worker_has(world, entity)) check_colonist(world, entity);
        assert_in_range(StoredIn_count(world, entity), 0, STORE_ROOM);
    }
    const Ledger *ledger = Ledger_get(world);
    for (int good = 0; good < GOODS; good++)
        assert_int_equal(items[good], ledger->made[good] - ledger->used[good]);
}

static inline void finish(weft_World *world) {
    check_colony(world);
    assert_valid(world);
    weft_world_destroy(world);
}

#endif
