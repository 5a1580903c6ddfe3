/* An app whose loop is driven from outside. */
#include <stdio.h>

#include "app/steps.h"
#include "gadgets.h"
#include "testing.h"

/* A letter for each hook that has run. */
static char calls[64];

static void note(char letter) { calls[strlen(calls) % (sizeof calls - 1)] = letter; }

static void launch(weft_App *app) {
    assert_non_null(weft_app_world(app));
    note('L');
}

static void start(weft_App *app, weft_World *world) {
    (void)app;
    weft_spawn(world);
    note('S');
}

static void between_steps(weft_App *app, weft_World *world) {
    (void)app, (void)world;
    note('b');
}

static weft_App *open_with(char **arguments) {
    weft_AppDesc desc = {.create = gadgets_world_create,
                         .step_rate = 64,
                         .launch = launch,
                         .start = start,
                         .between_steps = between_steps};
    int count = 0;
    while (arguments[count]) count++;
    memset(calls, 0, sizeof calls);
    return weft_app_open(&desc, count, arguments);
}

#define OPEN(...) open_with((char *[]){"game", __VA_ARGS__, NULL})

static uint64_t steps_of(const weft_App *app) { return weft_step_count(weft_app_world(app)); }

static int play_out(weft_App *app) {
    while (weft_app_frame(app)) weft_app_wait(app);
    return weft_app_close(app);
}

TEST(the_time_that_the_driver_gives_decides_the_steps) {
    weft_App *app = OPEN("--headless");
    assert_true(weft_app_advance(app, 1.5 / 64));
    assert_int_equal(steps_of(app), 1);
    assert_true(weft_app_advance(app, 1.5 / 64));
    assert_int_equal(steps_of(app), 3);
    assert_true(weft_app_advance(app, -1) && weft_app_advance(app, NAN));
    assert_int_equal(steps_of(app), 3);
    assert_true(weft_app_advance(app, 3600));
    assert_int_equal(steps_of(app), 3 + 6); /* a frame counts as a tenth of a second at most */
    weft_app_quit(app);
    assert_false(weft_app_advance(app, 1));
    assert_int_equal(steps_of(app), 9);
    assert_int_equal(weft_app_close(app), 0);
}

TEST(two_apps_take_turns_without_meeting) {
    weft_App *fast = OPEN("--seed", "5"), *slow = OPEN("--seed", "5");
    for (int frame = 0; frame < 8; frame++) {
        if (frame < 4) weft_app_advance(fast, 2.0 / 64);
        weft_app_advance(slow, 1.0 / 64);
    }
    assert_int_equal(steps_of(fast), 8);
    assert_false(weft_worlds_differ(weft_app_world(fast), weft_app_world(slow), NULL));
    assert_int_equal(weft_app_close(fast) + weft_app_close(slow), 0);
}

TEST(an_app_that_did_not_open_has_no_frames_and_closes_with_the_reason) {
    weft_App *const apps[] = {OPEN("--help"), OPEN("--load", "absent.save"), OPEN("--nonsense")};
    for (int status = 0; status < 3; status++) {
        assert_false(weft_app_frame(apps[status]) || weft_app_advance(apps[status], 1));
        assert_int_equal(weft_app_close(apps[status]), status);
    }
    assert_string_equal(calls, "");
    assert_int_equal(play_out(NULL), 1);
}

TEST(a_failure_between_frames_is_the_exit_status) {
    weft_App *app = OPEN("--headless");
    weft_fail(weft_app_world(app), "spoilt from outside");
    assert_int_equal(weft_app_close(app), 1);
}

TEST(launch_runs_once_and_first_however_the_game_starts) {
    weft_App *app = OPEN("--steps", "3", "--record", "driven.replay", "--save", "driven.save");
    weft_app_advance(app, 1.0 / 64);
    weft_app_restart(app, 2);
    assert_int_equal(play_out(app), 0);
    assert_string_equal(calls, "LSbbSb");
    assert_int_equal(play_out(OPEN("--replay", "driven.replay")), 0);
    assert_string_equal(calls, "L");
    assert_int_equal(play_out(OPEN("--load", "driven.save", "--steps", "1")), 0);
    assert_string_equal(calls, "Lb");
    remove("driven.replay");
    remove("driven.save");
}

/* Plays a script: r runs a step, s skips one, e ends and f fails. */
static weftp_StepResult scripted_step(void *script, weft_App *app, weft_Error *error) {
    char letter = *(*(const char **)script)++;
    if (letter == 's') return WEFTP_STEP_SKIPPED;
    if (letter == 'e') return WEFTP_STEP_ENDED;
    weft_error(error, "the script failed");
    if (letter == 'f') return WEFTP_STEP_FAILED;
    weft_step(weft_app_world(app), 1);
    return WEFTP_STEP_RAN;
}

static bool close_script(void *script, weft_Error *error) {
    (void)script, (void)error;
    note('C');
    return true;
}

static weft_App *open_scripted(const char **script) {
    weft_App *app = OPEN("--headless");
    weftp_StepSource source = {script, scripted_step, close_script, .dictated = true};
    assert_true(weftp_replace_step_source(app, source, NULL));
    return app;
}

TEST(another_source_of_steps_may_wait_end_or_fail) {
    const char *script = "rsrre";
    weft_App *app = open_scripted(&script);
    assert_true(weft_app_advance(app, 3.0 / 64));
    assert_int_equal(steps_of(app), 1);
    assert_false(weft_app_advance(app, 3.0 / 64));
    assert_int_equal(steps_of(app), 3);
    assert_int_equal(weft_app_close(app), 0);
    assert_string_equal(calls, "LSC");

    script = "rf";
    assert_int_equal(play_out(open_scripted(&script)), 1);
    assert_string_equal(calls, "LSC");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_that_the_driver_gives_decides_the_steps),
        cmocka_unit_test(two_apps_take_turns_without_meeting),
        cmocka_unit_test(an_app_that_did_not_open_has_no_frames_and_closes_with_the_reason),
        cmocka_unit_test(a_failure_between_frames_is_the_exit_status),
        cmocka_unit_test(launch_runs_once_and_first_however_the_game_starts),
        cmocka_unit_test(another_source_of_steps_may_wait_end_or_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
