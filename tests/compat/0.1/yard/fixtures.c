/* The world of the fixtures yard.*: a sleeping stack, a sliding crate, a ball in the air, a
 * character on a map's floor, and a sensor that is overlapped. */
#include <inttypes.h>
#include <stdio.h>

#include "checks.h"

enum { STEPS_BEFORE = 90, STEPS_AFTER = 150 };

static const weft_Entity GROUND = {0, 1}, BOTTOM = {1, 1}, TOP = {2, 1}, SLIDER = {3, 1},
                         BALL = {4, 1}, HERO = {5, 1}, GHOST = {6, 1}, COIN = {7, 1},
                         LEVEL = {8, 1};

static weft_World *furnished_world(void) {
    weft_World *world = yard_world_create(NULL);
    weft_Physics_mut(world)->gravity = (weft_Vec2){0, 980};
    Ground_spawn(world);
    place(world, Crate_prefab, 0, 90);
    place(world, Crate_prefab, 0, 70);
    weft_Body_mut(world, place(world, Crate_prefab, 200, 90))->never_sleep = true;
    place(world, Ball_prefab, -300, -1400);
    place(world, Hero_prefab, 2020, 20);
    weft_CircleCollider_mut(world, place(world, Ball_prefab, -600, 90))->layer = layer_ghost;
    place(world, Coin_prefab, -600, 90);
    weft_spawn_map(world, map_cellar, (weft_Vec2){2000, 0});
    run(world, STEPS_BEFORE);
    weft_Velocity_mut(world, SLIDER)->x = 100;
    return world;
}

static void check_as_saved(const weft_World *world) {
    CHECK(weft_step_count(world) == STEPS_BEFORE && weft_Physics_get(world)->gravity.y == 980);
    CHECK(is_at(world, BOTTOM, 0, 90) && is_at(world, TOP, 0, 70) && is_at(world, HERO, 2020, 32));
    CHECK(weft_Sleep_get(world, TOP)->asleep && !weft_Sleep_get(world, SLIDER)->asleep);
    CHECK(weft_touching(world, TOP, BOTTOM, NULL) && weft_touching(world, SLIDER, GROUND, NULL));
    CHECK(weft_touching(world, GHOST, COIN, NULL) && !weft_touching(world, BALL, GROUND, NULL));
    CHECK(within(weft_Velocity_get(world, BALL)->y, 1470, 1));
    CHECK(weft_Character_get(world, HERO)->grounded);
    CHECK(Touches_get(world)->begun == 6 && Touches_get(world)->ended == 0);
    check_cellar(world, LEVEL);
}

static void check_played_on(const weft_World *world) {
    CHECK(weft_step_count(world) == STEPS_BEFORE + STEPS_AFTER);
    CHECK(is_at(world, TOP, 0, 70) && is_at(world, HERO, 2020, 32) && is_at(world, BALL, -300, 90));
    CHECK(within(weft_Position_get(world, SLIDER)->x, 208.5, 1.5));
    CHECK(weft_Sleep_get(world, TOP)->asleep && weft_Sleep_get(world, BALL)->asleep);
    /* Only the ball's landing is news: no saved contact began again. */
    CHECK(Touches_get(world)->begun == 7 && Touches_get(world)->ended == 0);
}

static void finish(weft_World *world) {
    printf("hash=%016" PRIx64 "\n", weft_world_hash(world));
    weft_world_destroy(world);
}

void make_fixtures(void) {
    weft_World *world = furnished_world();
    CHECK(weft_save(world, "yard.save", NULL) && weft_save(world, "yard.json", NULL));
    weft_Recorder *recorder = weft_recorder_open(world, "yard.replay", NULL);
    CHECK(recorder);
    for (int i = 0; i < STEPS_AFTER; i++) CHECK(weft_recorder_step(recorder, world, STEP, NULL));
    CHECK(weft_recorder_close(recorder, NULL));
    check_played_on(world);
    weft_world_destroy(world);
}

void continue_save(const char *path) {
    weft_World *world = yard_world_create(NULL);
    weft_Error error;
    if (!weft_load(world, path, &error)) puts(error.message);
    check_as_saved(world);
    run(world, 1);
    CHECK(weft_Sleep_get(world, TOP)->asleep);
    run(world, STEPS_AFTER - 1);
    check_played_on(world);
    finish(world);
}

/* A release that corrects a result of physics makes this recording diverge. That is printed in the
 * place of the hash, so that such a release has to own up to it. */
void continue_recording(const char *path) {
    weft_World *world = yard_world_create(NULL);
    weft_Error error;
    weft_Replay *replay = weft_replay_open(world, path, &error);
    if (!replay) puts(error.message);
    check_as_saved(world);
    weft_ReplayStatus status;
    while ((status = weft_replay_step(replay, world, &error)) == WEFT_REPLAY_PLAYING) continue;
    weft_replay_close(replay);
    if (status == WEFT_REPLAY_FAILED) {
        puts(contains(error.message, "diverged") ? "hash=diverged" : error.message);
        weft_world_destroy(world);
        return;
    }
    check_played_on(world);
    run(world, 1); /* to have a hash of its own, apart from the saves' */
    finish(world);
}
