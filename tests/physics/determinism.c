/* A step depends on the saved state alone: not on caches, threads, vector width or cell size. */
#include <weft/save.h>

#include "harness.h"

static void assert_same_worlds(const weft_World *a, const weft_World *b, const char *what) {
    weft_Difference difference;
    if (weft_worlds_differ(a, b, &difference))
        fail_msg("%s, step %d: %s", what, (int)weft_step_count(a), difference.message);
}

static weft_World *load_copy(const weft_World *original, weft_Format format, int threads) {
    weft_World *copy = open_threaded_world(0, threads);
    enable_welding(copy);
    weft_Bytes bytes = {0};
    assert_true(weft_save_memory(original, format, &bytes, NULL));
    assert_true(weft_load_memory(copy, bytes.data, bytes.size, NULL));
    weft_bytes_free(&bytes);
    return copy;
}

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

/* Large enough that the narrow phase and the solver's colours are split among threads. */
TEST(a_large_crowd_is_the_same_for_any_threads_vector_width_and_cell_size) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        weft_World *w = open_threaded_world(300, i ? 3 : 1);
        for (int row = 0; row < 200; row++)
            for (int column = 0; column < 200; column++) {
                weft_Entity ball =
                    add_ball(w, (float)column * 9.9f + (float)(row % 2) * 5, (float)row * -8.6f, 5);
                if (column % 64 == 0) Eye_add(w, ball);
                if (column == 9) weft_LocalTransform_add(w, ball);
            }
        add_floor(w);
        w->avx2 = w->avx2 && !i;
        weft_Physics_mut(w)->cell_size = i ? 25 : 0;
        run(w, 2);
        assert_physics_valid(w);
        weft_Physics_mut(w)->cell_size = 0;
        hashes[i] = weft_world_hash(w);
        close_world(w);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static weft_Entity pick(weft_World *w, weft_Random *random) {
    uint32_t index = weft_random_below(random, w->record_count);
    return (weft_Entity){index, w->records[index].generation};
}

static void spawn_something(weft_World *w, weft_Random *random) {
    weft_Entity entity = add_any(w, random, 400, 40);
    weft_Position *position = weft_Position_mut(w, entity);
    position->y = -10 - fabsf(position->y) / 8;
    switch (weft_random_below(random, 14)) {
    case 0: break;
    case 1: sensor(w, entity); break;
    case 2: kinematic(w, entity); break;
    case 3: weft_Body_mut(w, moving(w, entity, 5000, 300))->bullet = true; break;
    case 4:
        weft_Body_mut(w, kinematic(w, moving(w, sensor(w, entity), -3000, 0)))->bullet = true;
        break;
    case 5: weft_Character_add(w, entity)->step_height = 4; break;
    case 6: weft_OneWay_add(w, entity); break;
    case 7:
        if (weft_random_below(random, 2)) sensor(w, entity);
        weft_set_parent(w, entity, pick(w, random));
        weft_LocalTransform_set(w, entity, (weft_LocalTransform){10, -10, 1});
        break;
    case 8: Eye_add(w, entity); break;
    default:
        weft_Body_add(w, entity)->angular_damping = 8;
        weft_Body_add(w, entity)->linear_damping = (float)weft_random_below(random, 2) * 3;
    }
}

/* What a game might do between two steps. The same in any world that is in the same state. */
static void meddle(weft_World *w, uint64_t seed) {
    weft_Random random = {weft_mix(seed << 32 | weft_step_count(w))};
    bool busy = weft_step_count(w) % 200 < 25;
    while (weft_random_below(&random, 100) < (busy ? 60u : 4u)) {
        weft_Entity entity = pick(w, &random);
        weft_Body *body = weft_Body_mut(w, entity);
        weft_Position *position = weft_Position_mut(w, entity);
        uint32_t choice = weft_random_below(&random, 19);
        if (choice == 0) weft_destroy(w, entity);
        if (choice == 1 && position) position->x += 3;
        if (choice == 2 && body) body->type = (weft_BodyType)weft_random_below(&random, 3);
        if (choice == 3) weft_apply_impulse(w, entity, (weft_Vec2){20, -90});
        if (choice == 4) weft_apply_force(w, entity, (weft_Vec2){900, 0});
        if (choice == 5 && !weft_Sensor_remove(w, entity) && body) sensor(w, entity);
        if (choice == 6) made_of(w, entity, 0.9f, 0.2f);
        if (choice == 7 && body) weft_Sleep_mut(w, entity)->asleep ^= true;
        if (choice == 8) weft_Body_remove(w, entity);
        if (choice == 9 && body) weft_CircleCollider_remove(w, entity);
        if (choice == 10 && busy) weft_Physics_mut(w)->gravity.y += 1;
        if (choice == 11 && body) weft_Rotation_mut(w, entity)->angle += 1;
        if (choice > 11) spawn_something(w, &random);
    }
}

/* The same for attached colliders, which are made, moved, passed to other bodies and let go. */
static void meddle_with_welds(weft_World *w, uint64_t seed) {
    weft_Random random = {weft_mix(~seed << 32 | weft_step_count(w))};
    bool busy = weft_step_count(w) % 200 < 25;
    while (weft_random_below(&random, 100) < (busy ? 60u : 4u)) {
        weft_Entity entity = pick(w, &random);
        weft_LocalTransform *local = weft_LocalTransform_mut(w, entity);
        uint32_t choice = weft_random_below(&random, 5);
        if (local && choice == 0) local->angle += 0.5f;
        if (local && choice == 1 && !Welded_remove(w, entity)) Welded_add(w, entity);
        if (local && choice == 2) weft_set_parent(w, entity, pick(w, &random));
        if (choice > 2 && weft_Position_has(w, entity)) {
            weft_Entity part = welded(w, add_any(w, &random, 1, 20), entity, 12, 4);
            if (weft_random_below(&random, 5) == 0) sensor(w, part);
        }
    }
}

/* Odd seeds have attached colliders. */
static void play(weft_World *w, uint64_t seed, int steps) {
    for (int i = 0; i < steps; i++) {
        run_checked(w, 1);
        meddle(w, seed);
        if (seed % 2) meddle_with_welds(w, seed);
    }
}

#ifndef SEEDS
#define SEEDS 3
#endif

/* One world keeps its caches; one is loaded afresh for every step; one is queried between steps and
 * often runs ahead, on another course, before it is rolled back. */
TEST(caches_never_change_a_result_whatever_the_game_does) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    size_t rested = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        weft_World *w = open_world(900);
        enable_welding(w);
        add_tiles(w, 20);
        add_wall(w, 0, 36, 2000, 40);
        for (int i = 0; i < 24; i++) {
            int column = i / 3, row = i % 3;
            add_box(w, (float)(column * 90 - 350), (float)(-10 - row * 20), 20, 20);
        }
        weft_World *rewound = load_copy(w, WEFT_BINARY, 1);
        for (int step = 0; step < 300; step++) {
            weft_World *fresh = load_copy(w, WEFT_BINARY, 1);
            if (step % 13 == 0) {
                assert_true(weft_snapshot_take(snapshot, rewound));
                play(rewound, seed + (uint64_t)step % 2, step % 7 ? 3 : 40);
                assert_true(weft_snapshot_restore(snapshot, rewound));
            }
            if (step % 3 == 0)
                assert_physics_valid(rewound); /* which refreshes it, as a query does */
            log_of(w)->begins = log_of(w)->ends = 0;
            play(w, seed, 1);
            play(fresh, seed, 1);
            play(rewound, seed, 1);
            assert_same_worlds(w, fresh, "loaded");
            assert_same_worlds(w, rewound, "rolled back");
            assert_int_equal(log_of(fresh)->begins, log_of(w)->begins);
            assert_int_equal(log_of(fresh)->ends, log_of(w)->ends);
            rested += weft_resting_contacts_count(w) > 0;
            close_world(fresh);
        }
        close_world(rewound);
        close_world(w);
    }
    assert_true(rested > 50 * (size_t)SEEDS);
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
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        weft_World *w = open_world(900);
        enable_welding(w);
        add_floor(w);
        play(w, seed, 900);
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
        for (int i = 0; i < 30; i++) spawn_something(w, &random);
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
