/* How cameras start, shake and snap. */
#include "staging.h"

static weft_Entity eye, hero;

static weft_Camera *add_camera(void) { return weft_Camera_add(world, eye = weft_spawn(world)); }

static void spawn_lagging_camera(void) {
    weft_Camera *camera = add_camera();
    camera->target = hero;
    camera->lag = 2;
}

TEST(a_new_camera_shows_its_target_in_every_frame_and_lags_from_then_on) {
    studio.desc.alpha = 0.25f;
    for (Moment moment = BETWEEN_STEPS; moment < MOMENTS; moment++) {
        start_over();
        hero = weft_spawn_at(world, Red_prefab, (weft_Vec2){5000, 700});
        step(2);
        do_at(moment, spawn_lagging_camera);
        for (int frame = 0; frame < 3; frame++, step(1)) {
            assert_true(find_colour(RED).x == 72 && find_colour(RED).y == 52);
            assert_true(weft_screen_to_world(world, eye, (weft_Vec2){80, 60}).x == 5000);
        }
        weft_Position_mut(world, hero)->x += 121;
        step(1);
        assert_near(weft_Position_get(world, eye)->x, 5001, 0.01);
        weft_Camera_mut(world, eye)->started = false;
        step(1);
        assert_true(find_colour(RED).x == 72);
    }
}

TEST(a_camera_in_a_save_of_the_first_release_goes_on_lagging) {
    const char *save = "{\"weft\": 1, \"step\": 9, \"entities\": ["
                       "{\"id\": \"hero\", \"Position\": {\"x\": 121}},"
                       "{\"Camera\": {\"target\": \"hero\", \"lag\": 2}}]}";
    assert_true(weft_load_memory(world, save, strlen(save), NULL));
    step(1);
    weft_cameras_Iter it = weft_cameras_iter(world);
    assert_true(weft_cameras_next(&it));
    assert_near(weft_Position_get(world, it.entity)->x, 1, 0.01);
}

TEST(a_camera_waits_for_its_first_target_unless_the_game_has_placed_it) {
    hero = weft_spawn_at(world, Red_prefab, (weft_Vec2){1221, 0});
    for (int placed = 0; placed < 2; placed++) {
        add_camera()->lag = 2;
        weft_Position_mut(world, eye)->x = (float)placed * 11;
        step(5);
        weft_Camera_mut(world, eye)->target = hero;
        step(1);
        assert_near(weft_Position_get(world, eye)->x, placed ? 21 : 1221, 0.01);
    }
}

static void teleport(void) {
    weft_Position_mut(world, hero)->x += 900;
    weft_LastPose_mut(world, hero)->valid = false;
}

TEST(a_camera_without_lag_jumps_with_its_target) {
    hero = Red_spawn(world);
    add_camera()->target = hero;
    studio.desc.alpha = 0.25f;
    step(2);
    do_at(IN_UPDATE, teleport);
    assert_true(find_colour(RED).x == 72);
}

TEST(of_two_cameras_the_younger_is_in_front_whatever_their_indices) {
    weft_Entity spare = weft_spawn(world);
    add_camera()->background = (weft_Color){255, 0, 0, 255};
    weft_destroy(world, spare);
    add_camera()->background = (weft_Color){0, 255, 0, 255};
    assert_int_equal(colour_at(0, 0), GREEN);
    assert_true(weft_same(weft_camera_at(world, (weft_Vec2){1, 1}), eye));
}

TEST(a_shake_moves_the_view_but_never_past_its_bounds) {
    weft_Entity level = weft_spawn_at(world, Green_prefab, (weft_Vec2){500, 500});
    weft_BoxShape_mut(world, level)->width = weft_BoxShape_mut(world, level)->height = 1000;
    for (int corner = 0; corner < 2; corner++) {
        weft_Vec2 at = {corner ? 980 : 20, corner ? 980 : 20};
        hero = weft_spawn_at(world, Red_prefab, at);
        weft_Camera *camera = add_camera();
        camera->bounds = (weft_Area){0, 0, 1000, 1000};
        camera->zoom = (float)corner + 1;
        camera->target = hero;
        step(1);
        float still = find_colour(RED).x;
        int moved = 0;
        weft_Shake_emit(weft_outbox(world), (weft_Shake){.amount = 12});
        for (int frame = 0; frame < 15; frame++) {
            step(1);
            moved += find_colour(RED).x != still;
            assert_true(find_colour(0).x == -1);
        }
        assert_in_range(moved, 3, 14);
        weft_destroy(world, eye);
    }
}

static float speed;

static void walk(void) {
    weft_Position_mut(world, hero)->x += speed / 60;
    weft_Position_mut(world, hero)->y -= speed / 90;
}

static void stage_walker(float lag, float zoom, float width) {
    start_over();
    hero = Knight_spawn(world);
    weft_BoxShape_remove(world, hero);
    weft_LocalTransform_mut(world, weft_first_child(world, hero))->x = 8.3f;
    weft_Sprite *sprite = weft_Sprite_add(world, hero);
    sprite->texture = texture_quarters;
    sprite->size = (weft_Vec2){width, 8};
    weft_Camera *camera = add_camera();
    camera->target = hero;
    camera->pixel_snap = true;
    camera->lag = lag;
    camera->zoom = zoom;
}

TEST(a_snapping_camera_holds_a_steady_walker_and_its_children_still) {
    const float speeds[] = {50, -50, 30, 100, 77.7f};
    for (int round = 0; round < 40; round++) {
        speed = speeds[round % 5];
        stage_walker(round / 5 % 2 ? 0.15f : 0, round < 20 ? 1 : 2, round / 10 % 2 ? 15 : 16);
        Moment moment = round % 2 ? IN_UPDATE : BETWEEN_STEPS;
        static uint32_t first[HEIGHT][WIDTH];
        for (int frame = -200; frame < 30; frame++) {
            do_at(moment, walk);
            step(moment == BETWEEN_STEPS);
            if (frame < 0) continue;
            studio.desc.alpha = moment == IN_UPDATE ? (float)(frame % 4 + 1) / 4 : 1;
            assert_true(find_colour(WHITE).x > 0);
            if (frame == 0) memcpy(first, studio.picture.pixels, sizeof first);
            if (memcmp(first, studio.picture.pixels, sizeof first) != 0)
                fail_msg("round %d shifts in frame %d", round, frame);
        }
    }
}

TEST(the_ground_does_not_wobble_while_a_snapping_camera_gets_going) {
    stage_walker(0.15f, 1, 16);
    weft_BoxShape_mut(world, weft_spawn_at(world, Red_prefab, (weft_Vec2){40, -30}))->color.g = 255;
    speed = 50;
    float last = WIDTH;
    for (int frame = 0; frame < 90; frame++) {
        do_at(IN_UPDATE, walk);
        float now = find_colour(0xffff00).x;
        assert_between(now, 1, last);
        last = now;
    }
    assert_near(last, 112 - 75 + 7.5, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_STAGE(a_new_camera_shows_its_target_in_every_frame_and_lags_from_then_on),
        ON_STAGE(a_camera_in_a_save_of_the_first_release_goes_on_lagging),
        ON_STAGE(a_camera_waits_for_its_first_target_unless_the_game_has_placed_it),
        ON_STAGE(a_camera_without_lag_jumps_with_its_target),
        ON_STAGE(of_two_cameras_the_younger_is_in_front_whatever_their_indices),
        ON_STAGE(a_shake_moves_the_view_but_never_past_its_bounds),
        ON_STAGE(a_snapping_camera_holds_a_steady_walker_and_its_children_still),
        ON_STAGE(the_ground_does_not_wobble_while_a_snapping_camera_gets_going),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
