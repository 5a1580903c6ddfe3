#include <stdio.h>
#include <unistd.h>

#include "busy.h"
#include "testing.h"

#define PATH "recordings-test.replay"
enum { STEPS = 60 };

static size_t bees = 30;
static int warnings;
static uint64_t hashes[STEPS + 1];
static weft_Error error;

static void count_warning(void *user, const char *message) {
    (void)user, (void)message;
    warnings++;
}

static weft_World *hive(uint64_t seed) {
    return busy_world_create(
        &(weft_WorldDesc){.seed = seed, .threads = 1, .user = &bees, .logger = count_warning});
}

/* Gives the file's size. With meddling, the game also changes the world between steps. */
static long record(bool meddling) {
    weft_World *world = hive(9);
    weft_Recorder *recorder = weft_recorder_open(world, PATH, &error);
    hashes[0] = weft_world_hash(world);
    for (int step = 1; step <= STEPS; step++) {
        if (step % 3 == 0) Wind_mut(world)->push = (weft_Vec2){(float)step, -1};
        if (meddling && step == 10) Worker_spawn(world);
        if (meddling && step == 20) Bee_mut(world, Hive_get(world)->queen)->energy = 500;
        if (meddling && step == 25) assert_true(fallen_resize(world, 3));
        if (meddling && step == 26) fallen_mut(world)[0].step = 5;
        if (meddling && step == 30) Hive_mut(world)->deaths = 77;
        if (meddling && step == 40)
            Sting_emit(weft_outbox(world), (Sting){Hive_get(world)->queen, 1});
        assert_true(weft_recorder_step(recorder, world, step % 2 ? 0.01f : 0.02f, &error));
        hashes[step] = weft_world_hash(world);
    }
    assert_true(weft_recorder_close(recorder, &error));
    weft_world_destroy(world);
    FILE *file = fopen(PATH, "rb");
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    fclose(file);
    return size;
}

/* Gives the last step that was played, or -1 when the file would not open. */
static int play(const char *path, int sabotaged_step, weft_ReplayStatus *status) {
    weft_World *world = hive(1);
    weft_Replay *replay = weft_replay_open(world, path, &error);
    int step = replay ? 0 : -1;
    warnings = 0;
    while (replay && (*status = weft_replay_step(replay, world, &error)) == WEFT_REPLAY_PLAYING) {
        assert_int_equal(weft_world_hash(world), hashes[++step]);
        if (step + 1 == sabotaged_step) Hive_mut(world)->deaths++;
    }
    weft_replay_close(replay);
    weft_world_destroy(world);
    return step;
}

TEST(a_replay_repeats_every_step_also_after_changes_between_steps) {
    for (int meddling = 0; meddling < 2; meddling++) {
        weft_ReplayStatus status = WEFT_REPLAY_FAILED;
        long size = record(meddling);
        assert_int_equal(play(PATH, 0, &status), STEPS);
        assert_true(status == WEFT_REPLAY_ENDED && warnings == 0);
        assert_true(meddling || size < 4000); /* the world is stored only once */
    }
}

TEST(a_replay_that_diverges_says_at_which_step) {
    weft_ReplayStatus status = WEFT_REPLAY_ENDED;
    record(false);
    play(PATH, 25, &status);
    assert_int_equal(status, WEFT_REPLAY_FAILED);
    assert_string_equal(error.message,
                        PATH ": the replay has diverged at step 25; it last agreed at step 24");
}

TEST(a_recording_cut_at_any_byte_plays_up_to_the_cut) {
    int longer = STEPS;
    for (long size = record(false) - 1; size >= 0; size -= 5) {
        weft_ReplayStatus status = WEFT_REPLAY_FAILED;
        assert_int_equal(truncate(PATH, size), 0);
        int steps = play(PATH, 0, &status);
        assert_true(steps == longer || steps == longer - 1);
        assert_true(steps < 0 || (status == WEFT_REPLAY_ENDED && warnings == 1));
        longer = steps;
    }
    assert_int_equal(longer, -1);
}

TEST(a_changed_byte_is_an_error) {
    weft_ReplayStatus status = WEFT_REPLAY_ENDED;
    long size = record(false);
    FILE *file = fopen(PATH, "r+b");
    fseek(file, size - 15, SEEK_SET);
    fputs("!!", file);
    fclose(file);
    assert_int_equal(play(PATH, 0, &status), STEPS - 1);
    assert_int_equal(status, WEFT_REPLAY_FAILED);
    assert_string_equal(error.message, PATH ": it is damaged after step 59");
}

TEST(the_frozen_recording_of_format_1_plays_to_its_end) {
    weft_World *world = hive(1);
    weft_Replay *replay = weft_replay_open(world, FIXTURES "/format-1.replay", &error);
    assert_non_null(replay);
    while (weft_replay_step(replay, world, &error) == WEFT_REPLAY_PLAYING) continue;
    assert_int_equal(weft_replay_step(replay, world, &error), WEFT_REPLAY_ENDED);
    assert_int_equal(weft_step_count(world), STEPS);
    assert_int_equal(Hive_get(world)->moods, 468139870u);
    weft_replay_close(replay);
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_repeats_every_step_also_after_changes_between_steps),
        cmocka_unit_test(a_replay_that_diverges_says_at_which_step),
        cmocka_unit_test(a_recording_cut_at_any_byte_plays_up_to_the_cut),
        cmocka_unit_test(a_changed_byte_is_an_error),
        cmocka_unit_test(the_frozen_recording_of_format_1_plays_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
