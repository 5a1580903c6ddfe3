/* A game with no code for the inspector, in a window that shows nothing. */
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "plain.h"
#include "testing.h"

/* D-Bus, which SDL loads, keeps a little memory for each time that it starts. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libdbus"; }
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct Run {
    int frames;
    size_t quads_closed, quads_open;
    bool paused;
} Run;

static void tap(SDL_Scancode key) {
    SDL_Event event = {.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}};
    SDL_PushEvent(&event);
}

static void each_frame(weft_App *app, weft_World *world) {
    Run *run = weft_user(world);
    if (++run->frames == 2) {
        run->quads_closed = weft_app_stats(app).quads;
        tap(SDL_SCANCODE_F12);
        tap(SDL_SCANCODE_F5);
    } else if (run->frames == 4) {
        run->quads_open = weft_app_stats(app).quads;
        run->paused = weft_app_paused(app);
        weft_app_quit(app);
    }
}

static void fail_while_open(weft_App *app, weft_World *world) {
    Run *run = weft_user(world);
    if (++run->frames == 1) tap(SDL_SCANCODE_F12);
    if (run->frames == 3 || run->frames == 8) weft_fail(world, "failure in frame %d", run->frames);
    if (run->frames == 5) run->paused = weft_app_paused(app);
    if (run->frames == 6) tap(SDL_SCANCODE_F12);
    if (run->frames == 20) weft_app_quit(app);
}

TEST(a_failure_pauses_the_game_while_the_inspector_is_open_and_else_ends_it) {
    Run run = {0};
    weft_AppDesc desc = {.create = plain_world_create, .user = &run, .each_frame = fail_while_open};
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(weft_app_run(&desc, 1, (char *[]){"plain", NULL}), 1);
    assert_true(run.paused);
    assert_int_equal(run.frames, 8);
}

static bool keep_every_event(weft_App *app, const weft_RawEvent *event) { return app && event; }

static Run play(bool (*raw_event)(weft_App *, const weft_RawEvent *)) {
    Run run = {0};
    weft_AppDesc desc = {.create = plain_world_create,
                         .user = &run,
                         .each_frame = each_frame,
                         .raw_event = raw_event};
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(weft_app_run(&desc, 1, (char *[]){"plain", NULL}), 0);
    return run;
}

TEST(f12_opens_the_inspector_in_any_game) {
    Run run = play(NULL);
    assert_int_equal(run.quads_closed, 0);
    assert_true(run.quads_open > 100);
    assert_true(run.paused);
}

TEST(a_game_may_keep_the_key_for_itself) {
    Run run = play(keep_every_event);
    assert_int_equal(run.quads_open, 0);
    assert_false(run.paused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_pauses_the_game_while_the_inspector_is_open_and_else_ends_it),
        cmocka_unit_test(f12_opens_the_inspector_in_any_game),
        cmocka_unit_test(a_game_may_keep_the_key_for_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
