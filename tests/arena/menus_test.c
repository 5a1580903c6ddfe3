/* The demo game's menus, by keyboard, mouse and pad. */
#include "arena_app.h"
#include "base/file.h"
#include "fake_window.h"
#include "game.h"

#define SAVE "arena-round.sav"
#define RECORDING "arena-menus.replay"

static ArenaSession session;

static void launch_with(char *flag, char *value) {
    static char *arguments[8] = {"mothfall", "--threads", "1", "--assets", ASSETS};
    arguments[5] = flag, arguments[6] = value;
    weft_AppDesc desc = arena_app(&session);
    open_window(weftp_linked_desc(&desc), arguments);
}

static void relaunch_with(char *flag, char *value) {
    assert_int_equal(weft_app_close(app), 0);
    launch_with(flag, value);
}

static int create_world(void **state) {
    (void)state;
    launch_with(NULL, NULL);
    return 0;
}

static int destroy_world(void **state) {
    (void)state;
    int status = weft_app_close(app);
    remove(SAVE), remove(RECORDING), remove("arena-settings.json");
    return status;
}

static Mode mode(void) { return Game_get(world)->mode; }

TEST(an_idle_title_gives_way_to_attract_mode_and_a_key_brings_it_back) {
    frames(7 * 60);
    tap(weft_Control_down);
    frames(7 * 60);
    assert_int_equal(mode(), Mode_title);
    frames(2 * 60);
    assert_int_equal(mode(), Mode_attract);
    assert_true(Round_get(world)->kills > 0);
    tap(weft_Control_enter);
    assert_int_equal(mode(), Mode_title);
}

TEST(continue_brings_back_the_saved_round) {
    assert_false(shows("Continue"));
    click("Two players");
    frames(200);
    tap(weft_Control_pad_start);
    tap(weft_Control_pad_down);
    tap(weft_Control_pad_a);
    assert_true(shows("Saved"));
    Round saved = *Round_get(world);
    relaunch_with(NULL, NULL);
    assert_string_equal(focused_label(), "Continue");
    tap(weft_Control_enter);
    assert_int_equal(mode(), Mode_paused);
    assert_true(Round_get(world)->players == 2 && Round_get(world)->seconds == saved.seconds);
    tap(weft_Control_escape);
    assert_int_equal(mode(), Mode_playing);
}

TEST(a_damaged_saved_game_shows_why_and_plays_on) {
    assert_true(weftp_replace_file(SAVE, &(weft_Bytes){"not a save", .size = 10}, NULL));
    frames(1);
    click("Continue");
    assert_non_null(strstr(weft_app_slot_error(app), SAVE));
    assert_true(shows(weft_app_slot_error(app)));
    assert_int_equal(mode(), Mode_title);
}

TEST(an_upgrade_is_not_taken_by_a_key_that_was_meant_for_the_fight) {
    click("One player");
    Round_mut(world)->sparks = sparks_for_level(Round_get(world));
    frames(2);
    tap(weft_Control_space);
    assert_int_equal(mode(), Mode_choosing);
    frames(30);
    Upgrade second = Round_get(world)->offers[1];
    tap(weft_Control_s);
    tap(weft_Control_space);
    assert_true(mode() == Mode_playing && Round_get(world)->ranks[second] == 1);
}

TEST(a_visit_to_the_options_replays_whatever_is_clicked_meanwhile) {
    relaunch_with("--record", RECORDING);
    click("Options");
    click_at(middle_of(weftp_ui_area(widget("Dash") + 1)));
    tap(weft_Control_x);
    tap(weft_Control_escape);
    click("One player");
    set_control(weft_Control_d, true);
    frames(20);
    tap(weft_Control_x);
    heroes_Iter each = heroes_iter(world);
    assert_true(heroes_next(&each) && each.hero->dash > 0);
    frames(20);
    uint64_t hash = weft_world_hash(world);
    relaunch_with("--replay", RECORDING);
    click("Two players");
    while (weft_app_advance(app, 1 / 60.0)) continue;
    assert_int_equal(weft_world_hash(world), hash);
}

#ifdef WEFT_WITH_NET
TEST(a_host_has_a_menu_of_its_own_and_leaves_for_the_title) {
    strcpy(Records_mut(world)->address, "no port");
    click("Online");
    click("Host");
    assert_true(shows("'no port' is not [ADDRESS:]PORT, with a port up to 65535"));
    strcpy(Records_mut(world)->address, "127.0.0.1:0");
    click("Host");
    frames(10);
    assert_true(weft_app_net(app)->hosts && mode() == Mode_playing);
    tap(weft_Control_escape);
    float seconds = Round_get(world)->seconds;
    frames(10);
    assert_true(shows("Leave") && Round_get(world)->seconds > seconds);
    click("Leave");
    frames(3);
    assert_true(weft_app_net(app)->state == WEFT_NET_OFFLINE && mode() == Mode_title);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(an_idle_title_gives_way_to_attract_mode_and_a_key_brings_it_back),
        IN_A_WORLD(continue_brings_back_the_saved_round),
        IN_A_WORLD(a_damaged_saved_game_shows_why_and_plays_on),
        IN_A_WORLD(an_upgrade_is_not_taken_by_a_key_that_was_meant_for_the_fight),
        IN_A_WORLD(a_visit_to_the_options_replays_whatever_is_clicked_meanwhile),
#ifdef WEFT_WITH_NET
        IN_A_WORLD(a_host_has_a_menu_of_its_own_and_leaves_for_the_title),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
