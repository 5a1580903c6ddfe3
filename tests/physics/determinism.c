/* A step depends on the saved state alone: not on caches, threads, vector width or cell size. */
#include <stdio.h>

#include "meddling.h"
#include "physics_world.h"

static void build_collapsing_pile(weft_World *w, int count) {
    weft_Random random = {2};
    add_floor(w);
    for (int i = 0; i < count; i++) {
        weft_Entity body =
            made_of(w, moving(w, add_any(w, &random, 1, 24), 0, 0), 0.5f, i % 9 ? 0 : 0.4f);
        int column = i % 12, row = i / 12;
        weft_Position_set(
            w, body, (weft_Position){(float)(column * 22 + row % 2 * 9), (float)(-15 - row * 22)});
        if (i % 5 == 0) Eye_add(w, body);
    }
}

TEST(a_collapsing_pile_continues_bit_for_bit_from_a_save_or_a_snapshot) {
    weft_World *w = open_world(980);
    weft_Snapshot *snapshot = weft_snapshot_create();
    build_collapsing_pile(w, 120);
    run_checked(w, 40);
    assert_true(weft_active_contacts_count(w) > 100);
    assert_true(weft_snapshot_take(snapshot, w));
    weft_World *copies[] = {load_copy(w, WEFT_BINARY, 1), load_copy(w, WEFT_JSON, 2),
                            open_threaded_world(0, 4)};
    assert_true(weft_snapshot_restore(snapshot, copies[2]));
    run_checked(w, 50);
    for (int i = 0; i < 3; i++) {
        run_checked(copies[i], 50);
        assert_same_worlds(w, copies[i], "a copy");
        close_world(copies[i]);
    }
    uint64_t hash = weft_world_hash(w);
    assert_true(weft_snapshot_restore(snapshot, w));
    run_checked(w, 50);
    assert_int_equal(weft_world_hash(w), hash);
    weft_snapshot_destroy(snapshot);
    close_world(w);
}

static void build_crowd(weft_World *w) {
    weft_Random random = {7};
    weft_Entity previous = weft_null_entity();
    add_chain(w, (weft_Vec2[]){{-50, 4}, {300, 6}, {600, 4}, {1500, 5}}, 4);
    for (int i = 0; i < 9000; i++) {
        int column = i % 100, row = i / 100;
        weft_Vec2 at = {(float)column * 9.9f + (float)(row % 2) * 5, (float)row * -8.6f};
        weft_Entity body = column < 50   ? add_ball(w, 0, 0, 5)
                           : column < 70 ? add_box(w, 0, 0, 10, 8.7f)
                                         : moving(w, add_any(w, &random, 1, 12), 0, 0);
        weft_place(w, made_of(w, body, (float)(row % 2) * 0.5f, i % 50 ? 0 : 0.5f), at);
        if (column % 64 == 0) Eye_add(w, body);
        if (i % 7 == 1)
            weft_HingeJoint_set(w, weft_spawn(w),
                                (weft_HingeJoint){.a = body,
                                                  .b = previous,
                                                  .anchor_a = {-5, 0},
                                                  .anchor_b = {5, 0},
                                                  .max_torque = (float)(i % 2)});
        if (i % 31 == 5)
            weft_DistanceJoint_set(
                w, weft_spawn(w),
                (weft_DistanceJoint){.a = body, .anchor_b = at, .length = 3, .rope = true});
        if (i % 997 == 0) weft_Body_mut(w, moving(w, body, 900, 0))->bullet = true;
        if (i % 499 == 3) sensor(w, body);
        previous = body;
    }
    add_ball(w, 300, -300, 90); /* with more contacts than there are colours */
}

/* Large enough that every stage is split among the threads, however few cores there are. */
TEST(a_large_crowd_is_the_same_for_any_threads_vector_width_and_cell_size) {
    weft_World *worlds[3];
    for (int i = 0; i < 3; i++) {
        weft_World *w = worlds[i] = open_threaded_world(300, 1 + i * i);
        build_crowd(w);
        w->avx2 = w->avx2 && i != 1;
        weft_Physics_mut(w)->cell_size = i == 1 ? 25 : 0;
        PhysicsWorld *physics = present(weftp_refresh_physics(w));
        physics->cores = 8;
        run(w, 6);
        assert_int_equal(physics->solver.graph.strips, 1 + i * i);
        assert_true(colour_count(&physics->solver.graph) > GRAPH_COLOURS);
        assert_physics_valid(w);
        weft_Physics_mut(w)->cell_size = 0;
        assert_same_worlds(worlds[0], w, "with threads");
        assert_int_equal(log_of(w)->begins, log_of(worlds[0])->begins);
        assert_true(log_of(w)->ends > 0 && weft_same(log_of(w)->end.a, log_of(worlds[0])->end.a));
    }
    for (int i = 0; i < 3; i++) close_world(worlds[i]);
}

static void play(weft_World *w, uint64_t seed, int steps) {
    for (int i = 0; i < steps; i++) {
        run(w, 1);
        if (seed % 4 != 3) assert_physics_valid(w); /* the others scribble on physics' own data */
        meddle(w, seed);
    }
}

/* WEFT_SEEDS asks for a longer run. */
static uint64_t seed_count(void) {
    const char *text = getenv("WEFT_SEEDS");
    return text ? strtoull(text, NULL, 10) : 8;
}

static void query_at_random(const weft_World *w, weft_Random *random) {
    weft_Vec2 point = {weft_random_range(random, -400, 400), weft_random_range(random, -90, 0)};
    weft_nearest(w, point, INFINITY, NULL, NULL);
}

/* One world keeps its caches; one is loaded afresh for every step; one is queried between steps and
 * often runs ahead, on another course, before it is rolled back. */
TEST(caches_never_change_a_result_whatever_the_game_does) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    size_t rested = 0;
    int breaks = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        weft_World *w = open_world(900);
        weft_Random random = {seed};
        build_playground(w);
        weft_World *rewound = load_copy(w, WEFT_BINARY, 1);
        for (int step = 0; step < 300; step++) {
            weft_World *fresh = load_copy(w, step % 16 ? WEFT_BINARY : WEFT_JSON, 1);
            fresh->avx2 = fresh->avx2 && step % 2;
            if (weft_random_below(&random, 13) == 0) {
                assert_true(weft_snapshot_take(snapshot, rewound));
                play(rewound, seed + 4 * (uint64_t)(step % 2), step % 7 ? 3 : 40);
                assert_true(weft_snapshot_restore(snapshot, rewound));
            }
            if (weft_random_below(&random, 3) == 0) query_at_random(rewound, &random);
            log_of(w)->begins = log_of(w)->ends = 0;
            run(w, 1); /* and is never looked at between steps */
            meddle(w, seed);
            play(fresh, seed, 1);
            play(rewound, seed, 1);
            char what[48];
            snprintf(what, sizeof what, "seed %u, loaded", (unsigned)seed);
            assert_same_worlds(w, fresh, what);
            snprintf(what, sizeof what, "seed %u, rolled back", (unsigned)seed);
            assert_same_worlds(w, rewound, what);
            assert_int_equal(log_of(fresh)->begins, log_of(w)->begins);
            assert_int_equal(log_of(fresh)->ends, log_of(w)->ends);
            rested += weft_resting_contacts_count(w) > 0;
            close_world(fresh);
        }
        breaks += log_of(w)->breaks;
        close_world(rewound);
        close_world(w);
    }
    assert_true(rested > 50 * seed_count() && breaks > 0);
    weft_snapshot_destroy(snapshot);
}

TEST(a_sleeper_made_static_just_before_a_snapshot_loses_its_floor_after_a_rollback_too) {
    weft_World *w = open_world(900);
    weft_Snapshot *snapshot = weft_snapshot_create();
    add_floor(w);
    weft_Entity box = add_box(w, 0, -10, 20, 20);
    run(w, 90);
    weft_Body_mut(w, box)->type = weft_BodyType_static;
    assert_true(weft_snapshot_take(snapshot, w));
    for (int ends = 1; ends <= 2; ends++) {
        run_checked(w, 1);
        assert_int_equal(log_of(w)->ends, ends);
        assert_true(weft_snapshot_restore(snapshot, w));
    }
    weft_snapshot_destroy(snapshot);
    close_world(w);
}

TEST(every_contact_that_begins_ends_exactly_once) {
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        weft_World *w = open_world(900);
        build_playground(w);
        play(w, seed * 4, 900);
        weft_Physics_mut(w)->paused = false;
        weft_clear(w);
        run(w, 1);
        assert_true(log_of(w)->begins > 5);
        assert_int_equal(log_of(w)->ends, log_of(w)->begins);
        close_world(w);
    }
}

TEST(running_out_of_memory_at_any_point_fails_the_world_and_nothing_worse) {
    bool failed = true;
    long allowance = 0;
    for (; failed; allowance++) {
        weft_World *w = open_world(980);
        weft_Random random = {4};
        build_collapsing_pile(w, 24);
        for (int i = 0; i < 40; i++) spawn_something(w, &random);
        weft_spawn_at(w, Car_prefab, (weft_Vec2){600, -30});
        add_box(w, -700, -10, 20, 20);
        log_of(w)->allocations_left = allowance;
        run(w, 40);
        moving(w, add_wall(w, -700, -20, 5, 5), 0, 0);
        run(w, 1);
        failed = log_of(w)->allocations_left == 0;
        if (allowance < 20) assert_non_null(strstr(weft_failure(w), "memory"));
        log_of(w)->allocations_left = -1;
        run(w, 1);
        discard_world(w);
    }
    assert_true(allowance > 50);
}

int test_determinism(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collapsing_pile_continues_bit_for_bit_from_a_save_or_a_snapshot),
        cmocka_unit_test(a_large_crowd_is_the_same_for_any_threads_vector_width_and_cell_size),
        cmocka_unit_test(caches_never_change_a_result_whatever_the_game_does),
        cmocka_unit_test(
            a_sleeper_made_static_just_before_a_snapshot_loses_its_floor_after_a_rollback_too),
        cmocka_unit_test(every_contact_that_begins_ends_exactly_once),
        cmocka_unit_test(running_out_of_memory_at_any_point_fails_the_world_and_nothing_worse),
    };
    return cmocka_run_group_tests_name("determinism", tests, NULL, NULL);
}
