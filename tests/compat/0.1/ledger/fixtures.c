/* The world of the fixtures ledger.*: how it was made, and what it must hold and go on to do. */
#include <inttypes.h>
#include <stdio.h>

#include "check.h"
#include "checks.h"
#include "ledger.h"

enum { STEPS_BEFORE = 6, STEPS_AFTER = 8, PUSH = 100 };

/* A save keeps what handles mean, so a game may have stored these elsewhere. */
static const weft_Entity BOSS = {0, 1}, PEBBLE = {1, 1}, AIDE = {2, 1}, DEAD = {4, 1},
                         PATIENT = {4, 3}, GUARD = {5, 1}, CAT = {6, 1}, STATUE = {7, 1};

static Sample unusual_sample(void) {
    return (Sample){.tiny = INT8_MIN,
                    .small = INT16_MIN,
                    .medium = INT32_MIN,
                    .large = INT64_MIN,
                    .byte = 200,
                    .word = UINT16_MAX,
                    .wide = UINT32_MAX,
                    .huge = UINT64_MAX - 1,
                    .half = -0.0f,
                    .thousand = 0.1,
                    .lowest = INFINITY,
                    .unknown = NAN,
                    .aim = {1.0f / 3, -1e-30f},
                    .paint = {9, 8, 7, 6},
                    .label = "a\xe9", /* not UTF-8 */
                    .rival = PATIENT,
                    .drops = Boss_prefab,
                    .manual = "caf\xc3\xa9 \"menu\"",
                    .team = Team_red,
                    .pocket = {300, 4},
                    .arm = weapon_fists,
                    .weights = {1, 2, 3, 4},
                    .slots = {3, {{5, 6}, {7, 8}, {9, 10}}},
                    .default_ = -1,
                    .frames_shown = 99,
                    .cache = {99}};
}

static weft_World *furnished_world(void) {
    weft_World *world = ledger_world_create(&(weft_WorldDesc){.seed = 11});
    CHECK(weft_same(Boss_spawn(world), BOSS));
    weft_destroy(world, weft_spawn(world));
    Poison_add(world, Grunt_spawn(world));
    Guard_add(world, weft_spawn(world));
    Cat_add(world, weft_spawn(world));
    Frozen_add(world, Grunt_spawn(world));
    weft_destroy(world, weft_spawn(world));
    OnDuty_add(world, GUARD);
    OnDuty_add(world, CAT);
    Sample_set(world, PEBBLE, unusual_sample());
    Highlight_add(world, BOSS);
    trail_resize(world, 2);
    trail_mut(world)[1] = (Footprint){{5, 6}, 7};
    sketches_resize(world, 3);

    for (int step = 0; step < STEPS_BEFORE; step++) {
        Senses_mut(world, GUARD)->sees = step == STEPS_BEFORE - 2;
        Senses_mut(world, CAT)->sees = step >= STEPS_BEFORE - 2;
        weft_step(world, STEP);
    }
    /* Left for the next step to see. */
    Health_mut(world, STATUE)->hp = 20;
    Health_set(world, AIDE, (Health){55, 0});
    Health_remove(world, AIDE);
    Health_add(world, CAT);
    return world;
}

static void check_sample(const Sample *s) {
    CHECK(!s->on && s->tiny == INT8_MIN && s->small == INT16_MIN && s->medium == INT32_MIN);
    CHECK(s->large == INT64_MIN && s->byte == 200 && s->word == UINT16_MAX);
    CHECK(s->wide == UINT32_MAX && s->huge == UINT64_MAX - 1);
    CHECK(s->half == 0 && signbit(s->half) && s->thousand == 0.1);
    CHECK(s->lowest == INFINITY && isnan(s->unknown));
    CHECK(s->aim.x == 1.0f / 3 && s->aim.y == -1e-30f && s->paint.r == 9 && s->paint.a == 6);
    CHECK(same_text(s->label, "a\xe9") && same_text(s->manual, "caf\xc3\xa9 \"menu\""));
    CHECK(weft_same(s->rival, PATIENT) && s->drops == Boss_prefab && s->arm == weapon_fists);
    CHECK(s->team == Team_red && s->pocket.item == 300 && s->weights[3] == 4);
    CHECK(s->slots.count == 3 && s->slots.items[2].amount == 10 && s->default_ == -1);
    CHECK(s->frames_shown == 3 && s->cache.hits == 7);
}

static void check_as_saved(const weft_World *world) {
    CHECK(weft_seed(world) == 11 && weft_step_count(world) == STEPS_BEFORE);
    CHECK(weft_entity_count(world) == 8 && !weft_alive(world, DEAD));
    CHECK(weft_same(weft_first_child(world, BOSS), PEBBLE));
    CHECK(weft_same(weft_next_sibling(world, PEBBLE), AIDE));
    CHECK(un_Health_get(world, weft_first_child(world, AIDE))->morale == 46);
    check_sample(Sample_get(world, PEBBLE));
    CHECK(Health_get(world, BOSS)->hp == 506 && Health_get(world, PATIENT)->hp == 21);
    CHECK(Frozen_has(world, STATUE) && !Highlight_has(world, BOSS));
    CHECK(trail_count(world) == 2 && trail_get(world)[1].at.y == 6 && sketches_count(world) == 0);
    CHECK(Score_get(world)->points == 15 && same_text(Trace_get(world)->text, ""));
    CHECK(Seen_get(world)->added == 3 && Seen_get(world)->changed == 13);
    CHECK(Guard_get(world, GUARD)->state == GuardState_chase);
    CHECK(Guard_get(world, GUARD)->time == 0.5 && Cat_get(world, CAT)->naps == 2);
}

static void check_played_on(const weft_World *world) {
    CHECK(weft_step_count(world) == STEPS_BEFORE + STEPS_AFTER);
    CHECK(Health_get(world, PATIENT)->hp == 5); /* the first dose was in flight */
    CHECK(Score_get(world)->points == 39 + PUSH * STEPS_AFTER / 2);
    const Seen *seen = Seen_get(world);
    CHECK(seen->startups == 1 && seen->added == 4 && seen->removed_hp == 55);
    CHECK(seen->changed == 13 + 2 + 2 * STEPS_AFTER);
    CHECK(Guard_get(world, GUARD)->paces == 4 + 6); /* its timer went on */
    CHECK(same_text(Deeds_get(world, GUARD)->text, "hps"));
    CHECK(same_text(Deeds_get(world, CAT)->text, "pwpw") && Cat_get(world, CAT)->naps == 3);
}

static void finish(weft_World *world) {
    printf("hash=%016" PRIx64 "\n", weft_world_hash(world));
    weft_world_destroy(world);
}

void make_fixtures(void) {
    weft_World *world = furnished_world();
    CHECK(weft_save(world, "ledger.save", NULL) && weft_save(world, "ledger.json", NULL));
    weft_Recorder *recorder = weft_recorder_open(world, "ledger.replay", NULL);
    CHECK(recorder);
    for (int step = 0; step < STEPS_AFTER; step++) {
        Orders_mut(world)->push = step % 2 * PUSH;
        if (step == 4) Bonus_add(world, BOSS); /* no input, so the world is stored again */
        CHECK(weft_recorder_step(recorder, world, STEP, NULL));
    }
    CHECK(weft_recorder_close(recorder, NULL));
    check_played_on(world);
    finish(world);
}

static weft_World *world_for(const char *path) {
    char schema[16];
    CHECK(weft_saved_schema(path, schema, sizeof schema) && same_text(schema, "ledger"));
    return ledger_world_create(NULL);
}

void continue_save(const char *path) {
    weft_World *world = world_for(path);
    weft_Error error;
    if (!weft_load(world, path, &error)) puts(error.message);
    check_as_saved(world);
    for (int step = 0; step < STEPS_AFTER; step++) {
        Orders_mut(world)->push = step % 2 * PUSH;
        if (step == 4) Bonus_add(world, BOSS);
        weft_step(world, STEP);
    }
    check_played_on(world);
    finish(world);
}

void continue_recording(const char *path) {
    weft_World *world = world_for(path);
    weft_Error error;
    weft_Replay *replay = weft_replay_open(world, path, &error);
    if (!replay) puts(error.message);
    check_as_saved(world);
    weft_ReplayStatus status;
    while ((status = weft_replay_step(replay, world, &error)) == WEFT_REPLAY_PLAYING) continue;
    if (status != WEFT_REPLAY_ENDED) puts(error.message);
    weft_replay_close(replay);
    check_played_on(world);
    CHECK(Health_get(world, BOSS)->hp == 506 + 4 + 2 * 4);
    finish(world);
}
