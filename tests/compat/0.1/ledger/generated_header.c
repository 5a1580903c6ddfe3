/* The generated header alone brings the app, saves, replay, mathematics, the services for
 * modules, <math.h> and <string.h>. */
#include "ledger.h"

#include "check.h"
#include "checks.h"

static bool is_at(weft_Vec2 vector, float x, float y) {
    return within(vector.x, x, 1e-5) && within(vector.y, y, 1e-5);
}

static void vectors_follow_the_screens_axes(void) {
    weft_Vec2 a = weft_vec2(3, 4), b = {1, -2};
    CHECK(is_at(weft_vec2_add(a, b), 4, 2) && is_at(weft_vec2_sub(a, b), 2, 6));
    CHECK(is_at(weft_vec2_scale(a, 2), 6, 8) && is_at(weft_vec2_add_scaled(a, b, 2), 5, 0));
    CHECK(is_at(weft_vec2_lerp(a, b, 0.25f), 2.5f, 2.5f));
    CHECK(weft_vec2_dot(a, b) == -5 && weft_vec2_length(a) == 5);
    CHECK(weft_vec2_distance(a, b) == sqrtf(40));
    CHECK(is_at(weft_vec2_unit(a), 0.6f, 0.8f) && is_at(weft_vec2_unit(weft_vec2(0, 0)), 0, 0));
    CHECK(is_at(weft_vec2_perpendicular(a), -4, 3));
    CHECK(within(weft_vec2_angle(weft_vec2(0, 1)), WEFT_PI / 2, 1e-6));
    CHECK(is_at(weft_vec2_polar(WEFT_PI / 2, 2), 0, 2));

    struct {
        float x, y;
    } place = {0, 0};
    WEFT_SET_XY(&place, a);
    CHECK(is_at(WEFT_XY(&place), 3, 4));
    weft_vec2_store(b, &place.y, &place.x);
    CHECK(place.x == -2 && place.y == 1);
}

static void trigonometry_is_accurate(void) {
    CHECK(within(weft_sin(1), 0.8414709848, 1e-7) && within(weft_cos(1), 0.5403023059, 1e-7));
    CHECK(within(weft_atan2(1, -1), 2.3561944902, 3e-7));
    CHECK(floorf(fmodf(7.5f, 2)) == 1 && fabsf(-2.0f) == 2);
}

/* A game's levels may be made from these, so the numbers themselves are promised. */
static void random_numbers_follow_the_seed(void) {
    weft_World *world = ledger_world_create(&(weft_WorldDesc){.seed = 7});
    weft_Random random = weft_random(world, weft_null_entity(), 3);
    uint64_t state = weft_mix(weft_mix(weft_mix(weft_mix(8)) + 3));
    CHECK(random.state == state);
    CHECK(weft_random(world, weft_spawn(world), 3).state != state);
    weft_step(world, STEP);
    CHECK(weft_random(world, weft_null_entity(), 3).state != state);
    weft_world_destroy(world);

    /* SplitMix64 from zero. */
    weft_Random known = {0};
    CHECK(weft_mix(0x9e3779b97f4a7c15u) == 0xe220a8397b1dcdafu);
    CHECK(weft_random_u64(&known) == 0xe220a8397b1dcdafu);
    CHECK(weft_random_below(&known, 1000) == 431);
    CHECK(within(weft_random_float(&known), 0.0264337, 1e-6));
    CHECK(within(weft_random_range(&known, 10, 20), 19.70882, 1e-4));
}

static void quit_after_three_steps(weft_App *app, weft_World *world) {
    if (weft_step_count(world) < 3) return;
    CHECK(!weft_stepping(world) && weft_save(world, "three.save", NULL));
    weft_app_quit(app);
}

static void an_app_needs_no_module(void) {
    char program[] = "ledger", record[] = "--record=three.replay";
    char *arguments[] = {program, record, NULL};
    weft_AppDesc app = {
        .create = ledger_world_create, .step_rate = 1000, .between_steps = quit_after_three_steps};
    CHECK(weft_app_run(&app, 2, arguments) == 0);

    weft_World *world = ledger_world_create(NULL);
    weft_Replay *replay = weft_replay_open(world, "three.replay", NULL);
    CHECK(replay);
    while (weft_replay_step(replay, world, NULL) == WEFT_REPLAY_PLAYING) continue;
    weft_replay_close(replay);
    uint64_t replayed = weft_world_hash(world), copy;
    memcpy(&copy, &replayed, sizeof copy);
    CHECK(weft_step_count(world) == 3);
    CHECK(weft_load(world, "three.save", NULL) && weft_world_hash(world) == copy);
    weft_world_destroy(world);
}

void check_generated_header(void) {
    CHECK(strlen("" WEFT_VERSION) >= strlen("0.1.0"));
    vectors_follow_the_screens_axes();
    trigonometry_is_accurate();
    random_numbers_follow_the_seed();
    an_app_needs_no_module();
}
