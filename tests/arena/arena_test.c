/* Plays the demo game as a player does: through the controls, and the commands of its menus. */
#include <stdio.h>

#include <weft/assets.h>
#include <weft/replay.h>
#include <weft/save.h>

#include "budget.h"
#include "game.h"
#include "testing.h"

#define DT (1 / 60.0f)

typedef struct Console {
    weft_World *world;
    weft_Controls *controls;
    weft_Recorder *recorder;
} Console;

static weft_World *new_world(weft_WorldDesc desc) {
    weft_World *world = arena_world_create(&desc);
    assert_true(weft_set_asset_folder(world, ASSETS));
    return world;
}

static Console switch_on(void) {
    weft_World *world = new_world((weft_WorldDesc){.seed = 5, .threads = 1});
    return (Console){world, weft_controls_create(world), NULL};
}

static void switch_off(Console *console) {
    assert_null(weft_failure(console->world));
    weft_controls_destroy(console->controls);
    weft_world_destroy(console->world);
}

static void run(Console *console, int steps) {
    while (steps--) {
        weft_controls_sample(console->controls, console->world);
        if (console->recorder)
            assert_true(weft_recorder_step(console->recorder, console->world, DT, NULL));
        else
            weft_step(console->world, DT);
    }
}

static void hold(Console *console, int pad, weft_Control control, int steps) {
    weft_controls_feed(console->controls, pad, control, 1);
    run(console, steps);
    weft_controls_feed(console->controls, pad, control, 0);
    run(console, 1);
}

static void tap(Console *console, weft_Control control) { hold(console, 0, control, 1); }
static Mode mode(const Console *console) { return Game_get(console->world)->mode; }

static void choose(Console *console, Choice choice, int number) {
    Choose command = {choice, (uint8_t)number};
    assert_true(weft_send_command(console->world, Choose_id(console->world), &command, 0));
    run(console, 2);
}

static Console start_playing(int players) {
    Console console = switch_on();
    run(&console, 1);
    choose(&console, Choice_play, players);
    assert_int_equal(mode(&console), Mode_playing);
    return console;
}

static weft_Entity hero(const Console *console, int player) {
    for (heroes_Iter each = heroes_iter(console->world); heroes_next(&each);)
        if (each.hero->player == player) return each.entity;
    return weft_null_entity();
}

static weft_Vec2 place(const Console *console, weft_Entity entity) {
    return WEFT_XY(weft_Position_get(console->world, entity));
}

static void strike_down(Console *console, int player) {
    Damage_emit(weft_outbox(console->world),
                (Damage){.target = hero(console, player), .amount = 999});
    run(console, 2);
}

TEST(a_replay_plays_from_the_title_to_game_over) {
    static const weft_Control square[] = {weft_Control_d, weft_Control_s, weft_Control_a,
                                          weft_Control_w};
    const char *path = "title-to-game-over.replay";
    Console console = switch_on();
    console.recorder = weft_recorder_open(console.world, path, NULL);
    run(&console, 10);
    choose(&console, Choice_play, 1);
    for (int move = 0; mode(&console) != Mode_over; move++) {
        assert_in_range(move, 0, 1000);
        if (move == 5) tap(&console, weft_Control_escape);
        /* After a level it stands still and fires at the sky, which ends the game soon. */
        bool gives_up = move >= 24 && Round_get(console.world)->level > 1;
        weft_controls_feed(console.controls, 0, weft_Control_mouse_left, gives_up);
        if (!gives_up)
            hold(&console, 0, square[move % 4], 45);
        else
            run(&console, 30);
        choose(&console, mode(&console) == Mode_paused ? Choice_resume : Choice_upgrade, 0);
    }
    assert_true(weft_recorder_close(console.recorder, NULL));

    weft_World *world = new_world((weft_WorldDesc){.seed = 99, .threads = 3});
    weft_Error error = {""};
    weft_Replay *replay = weft_replay_open(world, path, &error);
    unsigned modes = 0;
    while (replay && weft_replay_step(replay, world, &error) == WEFT_REPLAY_PLAYING)
        modes |= 1u << Game_get(world)->mode;
    assert_string_equal(error.message, "");
    assert_int_equal(modes, 1 << Mode_title | 1 << Mode_playing | 1 << Mode_paused |
                                1 << Mode_choosing | 1 << Mode_over);
    assert_int_equal(Game_get(world)->mode, Mode_over);
    assert_true(Round_get(world)->kills > 10 && Game_get(world)->best == Round_get(world)->score);
    assert_int_equal(weft_world_hash(world), weft_world_hash(console.world));
    weft_replay_close(replay);
    weft_world_destroy(world);
    switch_off(&console);
    remove(path);
}

TEST(two_players_have_their_own_keys_pads_and_halves_of_the_screen) {
    Console console = start_playing(2);
    weft_Entity first = hero(&console, 0), second = hero(&console, 1);
    weft_Vec2 first_start = place(&console, first), second_start = place(&console, second);
    hold(&console, 0, weft_Control_down, 20);
    weft_controls_connect(console.controls, 1, true);
    hold(&console, 1, weft_Control_left_stick_right, 20);
    assert_true(weft_vec2_distance(place(&console, first), first_start) < 1);
    assert_true(place(&console, second).x > second_start.x + 40);
    assert_true(place(&console, second).y > second_start.y + 40);
    hold(&console, 0, weft_Control_w, 20);
    assert_true(place(&console, first).y < first_start.y - 40);
    for (int player = 0; player < 2; player++) {
        weft_Entity camera = weft_camera_at(console.world, weft_vec2(100 + 600 * player, 100));
        assert_true(
            weft_same(weft_Camera_get(console.world, camera)->target, hero(&console, player)));
    }
    switch_off(&console);
}

TEST(a_fallen_hero_rises_at_the_next_wave_and_the_round_ends_when_both_fall) {
    Console console = start_playing(2);
    strike_down(&console, 1);
    assert_int_equal(standing_count(console.world), 1);
    Round_mut(console.world)->wave_seconds = 0;
    run(&console, 1);
    assert_int_equal(standing_count(console.world), 2);
    run(&console, 200);
    strike_down(&console, 0);
    assert_int_equal(mode(&console), Mode_playing);
    strike_down(&console, 1);
    assert_int_equal(mode(&console), Mode_over);
    switch_off(&console);
}

TEST(a_pause_changes_nothing_but_the_menu) {
    Console console = start_playing(1);
    run(&console, 500);
    tap(&console, weft_Control_escape);
    weft_Bytes before = {0}, after = {0};
    assert_true(weft_save_memory(console.world, WEFT_JSON, &before, NULL));
    run(&console, 120);
    assert_true(weft_save_memory(console.world, WEFT_JSON, &after, NULL));
    assert_string_equal(strstr(before.data, "\"entities\""), strstr(after.data, "\"entities\""));
    weft_bytes_free(&before);
    weft_bytes_free(&after);
    switch_off(&console);
}

TEST(an_enemy_finds_its_way_out_of_a_corner_that_faces_away) {
    Console console = start_playing(1);
    weft_Entity keeper = hero(&console, 0);
    weft_Position_set(console.world, keeper, (weft_Position){4.5f * TILE, 4.5f * TILE});
    Hero_mut(console.world, keeper)->reload = Hero_mut(console.world, keeper)->shield = 1e6f;
    Round_mut(console.world)->owed = -1e6f;
    weft_Entity mite =
        weft_spawn_at(console.world, Mite_prefab, weft_vec2(8.5f * TILE, 8.5f * TILE));
    run(&console, 8 * 60);
    assert_true(weft_vec2_distance(place(&console, mite), place(&console, keeper)) < 60);
    switch_off(&console);
}

/* The benchmark `attract` does this for an hour, with rounds that end by themselves. */
TEST(attract_mode_holds_no_more_memory_after_many_rounds) {
    enum { ROUNDS = 9 };
    Budget budget = {0};
    weft_World *world =
        new_world((weft_WorldDesc){.threads = 1, .user = &budget, .allocator = budget_allocate});
    size_t early_peak = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int step = 0; step < 150; step++) weft_step(world, DT);
        for (heroes_Iter each = heroes_iter(world); heroes_next(&each);)
            Down_add(world, each.entity);
        if (round < ROUNDS / 3) early_peak = budget.peak;
    }
    assert_int_equal(Game_get(world)->shows, ROUNDS);
    assert_in_range(budget.peak, early_peak, early_peak + early_peak / 10);
    weft_world_destroy(world);
    assert_int_equal(budget.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_plays_from_the_title_to_game_over),
        cmocka_unit_test(two_players_have_their_own_keys_pads_and_halves_of_the_screen),
        cmocka_unit_test(a_fallen_hero_rises_at_the_next_wave_and_the_round_ends_when_both_fall),
        cmocka_unit_test(a_pause_changes_nothing_but_the_menu),
        cmocka_unit_test(an_enemy_finds_its_way_out_of_a_corner_that_faces_away),
        cmocka_unit_test(attract_mode_holds_no_more_memory_after_many_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
