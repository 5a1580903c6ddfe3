/* The colony goes the same way on any threads, and through saves, snapshots and recordings. */
#include <stdio.h>

#include <weft/replay.h>

#include "playing.h"
#include "threading.h"

static void assert_alike(const weft_World *a, const weft_World *b) {
    weft_Difference difference;
    if (weft_worlds_differ(a, b, &difference)) fail_msg("%s", difference.message);
    assert_int_equal(weft_world_hash(a), weft_world_hash(b));
}

static void play(weft_World *world, int steps) {
    order(world, plan_wall, spot(-6, 5), spot(-2, 5));
    order(world, plan_clear, spot(2, 2), spot(3, 2));
    run(world, steps);
}

/* More colonists than a page holds, so that every system that can be split is. */
TEST(one_two_and_eight_threads_give_the_same_colony) {
    weft_World *worlds[] = {found(1500, 2, 1), found(1500, 2, 2), found(1500, 2, 8)};
    for (int i = 0; i < 3; i++) {
        play(worlds[i], 1);
        for (int step = 0; step < 10 * SECOND; step++) {
            insist_on_threads(worlds[i]);
            run(worlds[i], 1);
        }
    }
    assert_true(worlds[1]->host->parallel_stages > 0 && worlds[2]->host->parallel_stages > 0);
    assert_alike(worlds[0], worlds[1]);
    assert_alike(worlds[0], worlds[2]);
    for (int i = 0; i < 3; i++) finish(worlds[i]);
}

static void continue_from_saves(weft_Format format) {
    weft_World *original = found(100, 6, 1), *loaded = found(1, 99, 2);
    for (int round = 0; round < 3; round++) {
        weft_Bytes save = {0};
        weft_Error error = {""};
        assert_true(weft_save_memory(original, format, &save, NULL));
        if (!weft_load_memory(loaded, save.data, save.size, &error)) fail_msg("%s", error.message);
        weft_bytes_free(&save);
        assert_alike(original, loaded);
        play(original, 20 * SECOND + 7);
        play(loaded, 20 * SECOND + 7);
        assert_alike(original, loaded);
    }
    finish(original);
    finish(loaded);
}

TEST(a_binary_save_goes_on_as_the_original_does) { continue_from_saves(WEFT_BINARY); }
TEST(a_json_save_goes_on_as_the_original_does) { continue_from_saves(WEFT_JSON); }

TEST(a_restore_undoes_another_future) {
    weft_World *straight = found(100, 7, 1), *rewound = found(100, 7, 2);
    weft_Snapshot *snapshot = weft_snapshot_create();
    for (int round = 0; round < 20; round++) {
        assert_true(weft_snapshot_take(snapshot, rewound));
        order(rewound, plan_clear, spot(-20, -20), spot(20, 20));
        run(rewound, 3 + 20 * round);
        assert_true(weft_snapshot_restore(snapshot, rewound));
        play(straight, 3 * SECOND + 1);
        play(rewound, 3 * SECOND + 1);
        assert_alike(straight, rewound);
    }
    weft_snapshot_destroy(snapshot);
    finish(straight);
    finish(rewound);
}

typedef struct Desk {
    weft_World *world;
    weft_Controls *controls;
    weft_Recorder *recorder;
} Desk;

static void record(Desk desk, Spot pointed, int steps) {
    while (steps--) {
        weft_controls_sample(desk.controls, desk.world);
        weft_Input_mut(desk.world)->world_pointer = middle_of(spot_add(HEARTH, pointed));
        assert_true(weft_recorder_step(desk.recorder, desk.world, DT, NULL));
    }
}

static void drag(Desk desk, weft_Control control, Spot from, Spot to) {
    weft_controls_feed(desk.controls, 0, control, 1);
    record(desk, from, 2);
    weft_controls_feed(desk.controls, 0, control, 0);
    record(desk, to, 2);
}

TEST(the_toolbar_changes_nothing_until_it_gives_an_order) {
    weft_World *plain = found(25, 1, 1), *fiddled = found(25, 1, 1);
    *Toolbar_mut(fiddled) = (Toolbar){.plan = plan_wall, .from = HEARTH};
    run(plain, 2);
    run(fiddled, 2);
    assert_alike(plain, fiddled);
    finish(plain);
    finish(fiddled);
}

TEST(a_recording_repeats_orders_that_were_given_with_the_mouse) {
    const char *path = "colony.replay";
    weft_World *world = found(50, 8, 1), *replayed = found(1, 99, 3);
    /* The tool was picked before the recording, so only the recorded command can build the wall. */
    Toolbar_mut(world)->plan = plan_wall;
    Desk desk = {world, weft_controls_create(world), weft_recorder_open(world, path, NULL)};
    drag(desk, weft_Control_mouse_left, spot(-4, 1), spot(-2, 1));
    drag(desk, weft_Control_key_1, spot(0, 0), spot(0, 0));
    drag(desk, weft_Control_mouse_left, spot(-1, 2), spot(-1, 1));
    record(desk, spot(0, 0), 60 * SECOND);
    assert_true(weft_recorder_close(desk.recorder, NULL));
    assert_int_equal(terrain_at(land_of(world), spot_add(HEARTH, spot(-3, 1))), Terrain_wall);
    assert_int_equal(terrain_at(land_of(world), spot_add(HEARTH, spot(-1, 2))), Terrain_road);

    /* Nor may the tool of whoever watches it give orders. */
    Toolbar_mut(replayed)->plan = plan_hut;
    weft_Error error = {""};
    weft_Replay *replay = weft_replay_open(replayed, path, &error);
    while (replay && weft_replay_step(replay, replayed, &error) == WEFT_REPLAY_PLAYING) continue;
    assert_string_equal(error.message, "");
    assert_alike(world, replayed);
    weft_replay_close(replay);
    weft_controls_destroy(desk.controls);
    finish(world);
    finish(replayed);
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_eight_threads_give_the_same_colony),
        cmocka_unit_test(a_binary_save_goes_on_as_the_original_does),
        cmocka_unit_test(a_json_save_goes_on_as_the_original_does),
        cmocka_unit_test(a_restore_undoes_another_future),
        cmocka_unit_test(the_toolbar_changes_nothing_until_it_gives_an_order),
        cmocka_unit_test(a_recording_repeats_orders_that_were_given_with_the_mouse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
