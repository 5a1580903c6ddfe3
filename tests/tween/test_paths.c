/* Following paths, and tweens in maps and under physics. */
#include "rails.h"
#include "rails/fall.h"
#include "rails/note_ends.h"
#include "worlds.h"

static weft_World *world;
static weft_Entity tram;
static Log warnings;

static void note_ends_system(note_ends_Row it) {
    it.ends->count++;
    it.ends->at_start += it.event->at_start;
}

static void fall_system(fall_Row it) { it.velocity->y += 900 * it.dt; }

static int set_up(void **state) {
    (void)state;
    warnings = (Log){""};
    world = rails_world_create(&(weft_WorldDesc){.logger = append_to_log, .user = &warnings});
    tram = weft_spawn_at(world, Tram_prefab, weft_vec2(100, 100));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    bool sound = weft_world_validate(world, NULL) && !weft_failure(world);
    weft_world_destroy(world);
    return !sound;
}

/* Ten pixels each. */
static void step(int count) {
    while (count--) weft_step(world, 0.125f);
}

static weft_PathFollower *follower(void) { return weft_PathFollower_mut(world, tram); }

#define assert_at(entity, across, down)                                                            \
    do {                                                                                           \
        assert_near(weft_Position_get(world, entity)->x, across, 0.001);                           \
        assert_near(weft_Position_get(world, entity)->y, down, 0.001);                             \
    } while (0)

TEST(it_goes_round_corners_at_its_speed_and_stops_at_the_end) {
    follower()->turns = true;
    step(1);
    assert_at(tram, 110, 100);
    step(2);
    assert_at(tram, 120, 110);
    assert_near(weft_Rotation_get(world, tram)->angle, WEFT_PI / 2, 1e-6);
    assert_int_equal(Ends_get(world)->count, 0);
    step(9);
    assert_at(tram, 120, 120);
    assert_true(follower()->finished && Ends_get(world)->count == 1);
    follower()->finished = false;
    follower()->backwards = true;
    step(3);
    assert_at(tram, 110, 100);
    assert_near(fabsf(weft_Rotation_get(world, tram)->angle), WEFT_PI, 1e-6);
}

TEST(it_turns_back_after_a_rest_and_carries_over_what_is_left_of_a_step) {
    follower()->mode = weft_PathMode_back_and_forth;
    follower()->wait = 0.1875f;
    step(5);
    assert_at(tram, 120, 120);
    step(1);
    assert_at(tram, 120, 115);
    step(4);
    assert_at(tram, 100, 100);
    assert_true(Ends_get(world)->count == 2 && Ends_get(world)->at_start == 1);
}

TEST(starting_again_is_a_jump_and_going_around_is_none) {
    follower()->mode = weft_PathMode_again;
    step(4);
    assert_true(weft_LastPose_get(world, tram)->valid);
    step(1);
    assert_at(tram, 110, 100);
    assert_false(weft_LastPose_get(world, tram)->valid);
    follower()->mode = weft_PathMode_around;
    step(4);
    assert_at(tram, 120 - sqrt(50), 120 - sqrt(50));
    step(2);
    assert_at(tram, 130 - sqrt(800), 100);
    assert_true(weft_LastPose_get(world, tram)->valid && Ends_get(world)->count == 2);
}

TEST(an_ease_shapes_each_pass) {
    follower()->mode = weft_PathMode_back_and_forth;
    follower()->ease = weft_Ease_in_quad;
    step(2);
    assert_at(tram, 110, 100);
    step(4);
    assert_at(tram, 120, 110);
}

TEST(its_own_path_goes_along_when_it_is_moved_and_a_pause_holds_it) {
    step(1);
    weft_place(world, tram, weft_vec2(510, 100));
    weft_Time_mut(world)->paused = true;
    step(3);
    assert_at(tram, 510, 100);
    follower()->ignores_pause = true;
    step(2);
    assert_at(tram, 520, 110);
}

TEST(another_entitys_path_turns_with_it_and_a_child_keeps_to_it) {
    weft_Entity path = weft_spawn_at(world, Corner_prefab, weft_vec2(300, 0));
    weft_Entity parent = weft_spawn_at(world, Corner_prefab, weft_vec2(-70, 9));
    weft_Rotation_set(world, path, (weft_Rotation){WEFT_PI / 2});
    weft_Rotation_set(world, parent, (weft_Rotation){1});
    weft_set_mirrored(world, parent, true);
    follower()->path = path;
    step(1);
    assert_at(tram, 300, 10);
    weft_LocalTransform_add(world, tram);
    weft_set_parent(world, tram, parent);
    step(2);
    assert_at(tram, 290, 20);

    weft_LocalTransform_remove(world, tram);
    weft_destroy(world, path);
    assert_int_equal(Corner_spawn(world).index, path.index);
    step(3);
    assert_at(tram, 290, 20);
    assert_string_equal(warnings.text, "");
}

TEST(odd_paths_and_speeds_harm_nothing) {
    follower()->mode = weft_PathMode_back_and_forth;
    follower()->speed = 1e30f;
    step(2);
    assert_between(Ends_get(world)->count, 2, 8);
    weft_Path_mut(world, tram)->points.count = 1;
    step(2);
    assert_at(tram, 100, 100);
    weft_Path_mut(world, tram)->points.count = 2;
    weft_Path_mut(world, tram)->points.items[1].x = NAN;
    step(2);
    weft_Path_remove(world, tram);
    step(2);
    assert_at(tram, 100, 100);
    assert_string_equal(warnings.text,
                        "cannot follow a path, on entity #0: its points and the speed must be "
                        "finite\ncannot follow a path, on entity #0: it needs a Path or a MapPath "
                        "with points, there or on 'path'\n");
}

TEST(a_maps_objects_follow_its_lines_and_go_along_with_the_level) {
    weft_Entity level = weft_spawn_map(world, map_yard, weft_vec2(0, 0));
    step(2);
    assert_at(weft_map_object(world, level, 1), 100, 70);
    assert_at(weft_map_object(world, level, 3), 220, 0);
    assert_at(weft_map_object(world, level, 4), 14, 10);
    weft_Position_mut(world, level)->x = 1000;
    step(1);
    assert_true(weft_leave_map(world, level));
    level = weft_enter_map(world, map_yard, weft_vec2(1000, 0));
    step(9);
    assert_at(weft_map_object(world, level, 1), 1100, 90);
    assert_at(weft_map_object(world, level, 3), 1200, 0);
    assert_at(weft_map_object(world, level, 4), 1026, 10);
}

static void ride(weft_Entity lift) {
    weft_Entity rider = weft_spawn_at(world, Rider_prefab, weft_vec2(0, -18.5f));
    for (int i = 0; i < 20; i++) weft_step(world, 1.0f / 60);
    weft_PathFollower *own = weft_PathFollower_mut(world, lift);
    if (own) own->speed = 120;
    float farthest = 0;
    for (int i = 0; i < 300; i++) {
        weft_step(world, 1.0f / 60);
        const weft_Position *under = weft_Position_get(world, lift);
        assert_true(weft_Character_get(world, rider)->grounded);
        assert_near(weft_Position_get(world, rider)->x, under->x, 0.1);
        assert_near(weft_Position_get(world, rider)->y, under->y - 18, 1);
        farthest = fmaxf(farthest, under->x);
    }
    assert_between(farthest, 99, 100);
    weft_clear(world);
}

TEST(a_kinematic_body_carries_a_character_on_a_path_and_in_a_tween) {
    weft_Entity lift = Lift_spawn(world);
    weft_Path_set(world, lift, (weft_Path){{3, {{0, 0}, {100, 0}, {100, -80}}}});
    weft_PathFollower_set(world, lift, (weft_PathFollower){.mode = weft_PathMode_back_and_forth});
    ride(lift);
    lift = Lift_spawn(world);
    weft_start_tween(world, lift,
                     (weft_Tween){"Position", .to = weft_tween_vector(100, -80), .seconds = 1,
                                  .delay = 0.5f, .ease = weft_Ease_in_out_sine,
                                  .back_and_forth = true, .loop = true});
    ride(lift);
}

TEST(followers_go_on_alike_after_any_save_or_restore) {
    weft_World *copy = rails_world_create(NULL);
    weft_spawn_map(world, map_yard, weft_vec2(0, 0));
    *follower() = (weft_PathFollower){.speed = 77,
                                      .mode = weft_PathMode_back_and_forth,
                                      .ease = weft_Ease_out_back,
                                      .wait = 0.1f,
                                      .turns = true};
    for (uint32_t i = 0; i < 200; i++) {
        if (i % 7 == 0) copy_world(world, i % 3, copy);
        weft_step(world, 1.0f / 60);
        weft_step(copy, 1.0f / 60);
        assert_same_worlds(world, copy);
    }
    assert_true(Ends_get(world)->at_start >= 2);
    weft_world_destroy(copy);
}

#define AFRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(it_goes_round_corners_at_its_speed_and_stops_at_the_end),
        AFRESH(it_turns_back_after_a_rest_and_carries_over_what_is_left_of_a_step),
        AFRESH(starting_again_is_a_jump_and_going_around_is_none),
        AFRESH(an_ease_shapes_each_pass),
        AFRESH(its_own_path_goes_along_when_it_is_moved_and_a_pause_holds_it),
        AFRESH(another_entitys_path_turns_with_it_and_a_child_keeps_to_it),
        AFRESH(odd_paths_and_speeds_harm_nothing),
        AFRESH(a_maps_objects_follow_its_lines_and_go_along_with_the_level),
        AFRESH(a_kinematic_body_carries_a_character_on_a_path_and_in_a_tween),
        AFRESH(followers_go_on_alike_after_any_save_or_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
