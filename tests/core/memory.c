#include "budget.h"
#include "testing.h"
#include "things.h"

static weft_World *counted_world(Budget *budget) {
    return things_world_create(
        &(weft_WorldDesc){.threads = 1, .user = budget, .allocator = budget_allocate});
}

TEST(creating_a_world_fails_cleanly_at_every_allocation) {
    for (size_t calls = 0;; calls++) {
        Budget budget = {.limited = true, .calls_left = calls};
        weft_World *world = counted_world(&budget);
        weft_world_destroy(world);
        assert_int_equal(budget.bytes, 0);
        if (world) break;
    }
}

typedef bool Operation(weft_World *world, const weft_Entity *old);

static bool spawn_one(weft_World *w, const weft_Entity *old) {
    return (void)old, !weft_is_null(Boss_spawn(w));
}
static bool spawn_many(weft_World *w, const weft_Entity *old) {
    return (void)old, Grunt_spawn_many(w, 20000, NULL);
}
static bool spawn_families(weft_World *w, const weft_Entity *old) {
    return (void)old, Tank_spawn_many(w, 500, NULL);
}
static bool add_required(weft_World *w, const weft_Entity *old) { return Dome_add(w, old[0]); }
static bool adopt(weft_World *w, const weft_Entity *old) {
    return weft_set_parent(w, old[0], old[1499]);
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    Operation *const operations[] = {spawn_one, spawn_many, spawn_families, add_required, adopt};
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        for (size_t calls = 0;; calls++) {
            Budget budget = {0};
            weft_World *world = counted_world(&budget);
            weft_Entity old[1500];
            assert_true(Grunt_spawn_many(world, 1500, old));
            weft_destroy(world, old[7]);
            uint64_t before = weft_world_hash(world);
            budget.limited = true;
            budget.calls_left = calls;
            bool done = operations[i](world, old);
            budget.limited = false;
            assert_int_equal(weft_world_hash(world) != before, done);
            assert_true(done ? calls > 0 : operations[i](world, old));
            weft_step(world, 1);
            assert_null(weft_failure(world));
            weft_world_destroy(world);
            assert_int_equal(budget.bytes, 0);
            if (done) break;
        }
    }
}

TEST(a_step_that_runs_out_of_memory_says_so_and_loses_no_entity) {
    for (size_t calls = 0;; calls++) {
        Budget budget = {0};
        weft_World *world = counted_world(&budget);
        static weft_Entity all[5000];
        Grunt_spawn_many(world, 5000, all);
        for (int i = 0; i < 5000; i++) {
            Health_mut(world, all[i])->hp = i;
            if (i % 2) Frozen_add(world, all[i]);
            if (i % 7 == 0) Shield_add(world, all[i]);
            if (i % 5 == 0) weft_destroy(world, all[i]);
        }
        budget.limited = true;
        budget.calls_left = calls;
        weft_step(world, 1);
        budget.limited = false;
        bool failed = weft_failure(world) != NULL;
        assert_true(failed || calls > 0);
        assert_true(Grunt_spawn_many(world, 3000, NULL));
        weft_step(world, 1);
        for (int i = 0; i < 5000; i++)
            if (i % 5) assert_int_equal(Health_get(world, all[i])->hp, i);
        assert_int_equal(living_count(world), 7000);
        weft_world_destroy(world);
        assert_int_equal(budget.bytes, 0);
        if (!failed) break;
    }
}

TEST(a_world_that_never_steps_stays_bounded) {
    Budget budget = {0};
    weft_World *world = counted_world(&budget);
    assert_in_range(budget.bytes, 1, 64 * 1024);
    weft_destroy(world, Grunt_spawn(world));
    size_t settled = budget.bytes;
    for (int i = 0; i < 100000; i++) weft_destroy(world, Grunt_spawn(world));
    assert_int_equal(budget.bytes, settled);
    weft_world_destroy(world);
}

TEST(an_entity_costs_at_most_24_bytes_beyond_its_components) {
    Budget budget = {0};
    weft_World *world = counted_world(&budget);
    for (int i = 0; i < 200000; i++) Grunt_spawn(world);
    assert_in_range(budget.bytes, 1, 200000 * (24 + sizeof(Health) + sizeof(weft_Position)));
    weft_clear(world);
    for (int step = 0; step < 400; step++) weft_step(world, 1);
    assert_in_range(budget.bytes, 1, 200000 * 11); /* only the records remain */
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_world_fails_cleanly_at_every_allocation),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_step_that_runs_out_of_memory_says_so_and_loses_no_entity),
        cmocka_unit_test(a_world_that_never_steps_stays_bounded),
        cmocka_unit_test(an_entity_costs_at_most_24_bytes_beyond_its_components),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
