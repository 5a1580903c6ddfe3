/* Plays the platformer from its title to its end, by the keys. */
#include "fake_window.h"
#include "platformer.h"

static void open_game(char *flag, char *value) {
    static char *arguments[4] = {"platformer"};
    arguments[1] = flag, arguments[2] = value;
    open_window((weft_AppDesc){.width = 320, .height = 180, .create = platformer_world_create},
                arguments);
}

static int create_world(void **state) {
    (void)state;
    open_game("--record", "platformer.replay");
    return 0;
}

static int destroy_world(void **state) {
    (void)state;
    int status = weft_app_close(app);
    remove("platformer.replay"), remove("platformer-second.save");
    remove("platformer-settings.json");
    return status;
}

static weft_Entity frog(void) {
    heroes_Iter each = heroes_iter(world);
    assert_true(heroes_next(&each));
    return each.entity;
}

static weft_Vec2 place(void) { return WEFT_XY(weft_Position_get(world, frog())); }
static const weft_Character *feet(void) { return weft_Character_get(world, frog()); }

#define WAIT_UNTIL(condition)                                                                      \
    for (int waited = 0; !(condition); waited++, frames(1)) assert_in_range(waited, 0, 900)

/* It jumps at walls. */
static void walk_to(float x) {
    weft_Control key = x > place().x ? weft_Control_d : weft_Control_a;
    weft_Entity walker = frog();
    set_control(key, true);
    for (int steps = 0; weft_alive(world, walker) && fabsf(place().x - x) > 1.5f; steps++) {
        if (steps > 900) fail_msg("stuck at %g, %g", (double)place().x, (double)place().y);
        if (feet()->grounded) set_control(weft_Control_space, feet()->on_wall && steps % 2);
        frames(1);
    }
    set_control(key, false);
    set_control(weft_Control_space, false);
    WAIT_UNTIL(feet()->grounded);
}

static void jump(void) {
    set_control(weft_Control_space, true);
    frames(20);
}

static size_t count_with(uint32_t id) {
    size_t count = 0;
    for (weft_Entity each = {0, 0}; !weft_is_null(each = weft_next_entity(world, each));)
        count += weft_has(world, each, id);
    return count;
}

static float slug_x(void) {
    weft_Entity each = {0, 0};
    while (!Slug_has(world, each = weft_next_entity(world, each))) assert_false(weft_is_null(each));
    return weft_Position_get(world, each)->x;
}

/* From its left, as it comes to rest at that end of its way. */
static void stomp(float x) {
    WAIT_UNTIL(slug_x() > x + 20);
    walk_to(x - 24);
    WAIT_UNTIL(slug_x() < x + 2);
    jump();
    walk_to(x + 8);
    assert_int_equal(count_with(Slug_id(world)), 0);
}

static void cross_the_meadow_to_the_bridge(void) {
    click("Play");
    walk_to(104);
    tap(weft_Control_w);
    assert_true(shows("Go on"));
    tap(weft_Control_space);
    assert_true(Game_get(world)->mode == Mode_playing && feet()->grounded);
    walk_to(312);
    assert_int_not_equal(weft_tile_at(world, Game_get(world)->level, "ground", 19, 7), 0);
    jump();
    assert_int_equal(weft_tile_at(world, Game_get(world)->level, "ground", 19, 7), 0);
    walk_to(340);
    stomp(408);
    walk_to(528);
    frames(60);
    assert_true(weft_HingeJoint_has(world, feet()->ground));
    assert_between(place().y, 157, 172);
}

TEST(both_levels_can_be_finished_and_the_run_replays) {
    cross_the_meadow_to_the_bridge();
    walk_to(840);
    WAIT_UNTIL(weft_TileMap_get(world, Game_get(world)->level)->map == map_cavern);
    assert_int_equal(count_with(weft_HingeJoint_id(world)), 0);
    walk_to(230);
    weft_Entity lift = {0, 0};
    while (!weft_PathFollower_has(world, lift) || Slug_has(world, lift))
        lift = weft_next_entity(world, lift);
    WAIT_UNTIL(weft_Position_get(world, lift)->x > 300);
    WAIT_UNTIL(weft_Position_get(world, lift)->x < 259);
    walk_to(258);
    WAIT_UNTIL(place().x > 378);
    walk_to(470);
    stomp(536);
    walk_to(632);
    jump();
    walk_to(634);
    jump();
    walk_to(724);
    WAIT_UNTIL(weft_TileMap_get(world, Game_get(world)->level)->map == map_meadow);

    uint64_t hash = weft_world_hash(world);
    assert_int_equal(weft_app_close(app), 0);
    open_game("--replay", "platformer.replay");
    while (weft_app_advance(app, 0.1)) continue;
    assert_int_equal(weft_world_hash(world), hash);
}

TEST(a_slot_saved_on_the_bridge_is_listed_and_goes_on_in_a_new_run) {
    cross_the_meadow_to_the_bridge();
    tap(weft_Control_escape);
    click("Save");
    click("2: empty");
    weft_Vec2 stood = place();
    assert_int_equal(weft_app_close(app), 0);
    open_game(NULL, NULL);
    click("Load");
    assert_string_equal(focused_label(), "2: Meadow, 1 gold");
    tap(weft_Control_enter);
    click("Resume");
    frames(30);
    assert_near(weft_vec2_distance(place(), stood), 0, 1);
    assert_int_equal(weft_tile_at(world, Game_get(world)->level, "ground", 19, 7), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(both_levels_can_be_finished_and_the_run_replays),
        IN_A_WORLD(a_slot_saved_on_the_bridge_is_listed_and_goes_on_in_a_new_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
