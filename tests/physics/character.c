/* The character mover. */
#include "harness.h"

#define STATE(entity) (*weft_Character_get(w, entity))

/* 16 by 32 pixels, or a circle as tall, with its feet at y. */
static weft_Entity add_hero(weft_World *w, float x, float y, bool round) {
    weft_Entity hero = round ? add_ball(w, x, y - 16, 16) : add_box(w, x, y - 16, 16, 32);
    weft_Character_add(w, hero);
    return hero;
}

/* Returns how many of the steps ended on the ground. */
static int walk(weft_World *w, weft_Entity hero, float speed, int steps) {
    int grounded = 0;
    for (int i = 0; i < steps; i++) {
        weft_Velocity_mut(w, hero)->x = speed;
        run(w, 1);
        grounded += STATE(hero).grounded;
    }
    return grounded;
}

TEST(a_character_walks_over_tiles_at_full_speed_and_stops_at_a_wall) {
    for (int round = 0; round < 2; round++) {
        weft_World *w = open_world(980);
        add_tiles(w, 50);
        add_wall(w, 510, -50, 20, 100);
        weft_Entity hero = add_hero(w, 0, 0, round);
        assert_int_equal(walk(w, hero, 200, 120), 120);
        assert_near(AT(hero).x, 400, 0.01);
        assert_near(AT(hero).y, -16, 0.1);
        assert_false(STATE(hero).on_wall);
        assert_true(weft_touching(w, hero, STATE(hero).ground, NULL));
        assert_int_equal(walk(w, hero, 200, 60), 60);
        assert_near(AT(hero).x, round ? 484 : 492, 0.1);
        assert_true(STATE(hero).on_wall);
        assert_near(SPEED(hero).x, 0, 1e-3);
        close_world(w);
    }
}

TEST(a_character_jumps_bumps_its_head_and_lands) {
    weft_World *w = open_world(1000);
    weft_Entity floor = add_floor(w), hero = add_hero(w, 0, 0, false);
    add_wall(w, 0, -70, 100, 20);
    run(w, 2);
    weft_Velocity_mut(w, hero)->y = -600;
    assert_int_equal(walk(w, hero, 0, 3), 0);
    assert_true(STATE(hero).on_ceiling);
    assert_near(AT(hero).y, -44, 0.1);
    assert_near(SPEED(hero).y, 0, 1e-3);
    run(w, 30);
    assert_entity(STATE(hero).ground, floor);
    assert_near(STATE(hero).ground_normal.y, -1, 1e-6);
    close_world(w);
}

static void add_hill(weft_World *w, float height) {
    const weft_Vec2 hill[] = {{0, 0}, {200, -height}, {400, 0}};
    add_floor(w);
    add_polygon(w, 50, 0, hill, 3);
}

TEST(a_character_crosses_a_hill_without_leaving_the_ground_and_stands_still_on_it) {
    for (int round = 0; round < 2; round++) {
        weft_World *w = open_world(980);
        add_hill(w, 180);
        weft_Entity hero = add_hero(w, 0, 0, round);
        assert_int_equal(walk(w, hero, 300, 30), 30);
        assert_int_equal(walk(w, hero, 0, 60), 60);
        assert_near(AT(hero).x, 150, 0.01);
        assert_between(AT(hero).y, -115, -105);
        assert_int_equal(walk(w, hero, 300, 90), 90);
        assert_near(AT(hero).x, 600, 0.02);
        close_world(w);
    }
}

TEST(a_character_cannot_climb_a_steep_slope_and_slides_down_it) {
    weft_World *w = open_world(980);
    add_hill(w, 300);
    weft_Entity climber = add_hero(w, 0, 0, false), slider = add_hero(w, 300, -260, false);
    walk(w, climber, 300, 120);
    assert_near(AT(climber).x, 42, 0.2);
    assert_near(AT(climber).y, -16, 0.2);
    assert_between(AT(slider).x, 457, 1000);
    close_world(w);
}

TEST(a_character_steps_up_no_more_than_its_step_height) {
    weft_World *w = open_world(980);
    add_floor(w);
    add_wall(w, 150, -3, 200, 6);
    add_wall(w, 200, -10, 100, 8);
    weft_Entity hero = add_hero(w, 0, 0, false);
    weft_Character_mut(w, hero)->step_height = 6;
    assert_int_equal(walk(w, hero, 100, 180), 180);
    assert_near(AT(hero).x, 142, 0.1);
    assert_near(AT(hero).y, -22, 0.1);
    close_world(w);
}

TEST(a_character_rides_a_platform_however_it_is_moved) {
    const weft_Vec2 speeds[] = {{90, 0}, {0, -300}, {-40, 600}};
    for (int trial = 0; trial < 12; trial++) {
        weft_Vec2 speed = speeds[trial % 3];
        bool teleported = trial / 3 % 2;
        weft_World *w = open_world(980);
        weft_Entity platform = add_wall(w, 0, 5, 60, 10), hero = add_hero(w, 0, 0, false);
        if (trial >= 6) weft_OneWay_add(w, platform);
        run(w, 2);
        if (!teleported) kinematic(w, moving(w, platform, speed.x, speed.y));
        for (int step = 0; step < 60; step++) {
            if (teleported)
                weft_Position_set(w, platform,
                                  (weft_Position){AT(platform).x + speed.x * STEP,
                                                  AT(platform).y + speed.y * STEP});
            assert_int_equal(walk(w, hero, 0, 1), 1);
        }
        assert_near(AT(hero).x, speed.x, 0.05);
        assert_near(AT(hero).y, speed.y - 16, 0.15);
        close_world(w);
    }
}

TEST(a_character_jumps_up_through_a_one_way_platform_and_drops_through_it) {
    weft_World *w = open_world(980);
    weft_Entity floor = add_floor(w), shelf = add_wall(w, 0, -58, 100, 4),
                hero = add_hero(w, 0, 0, false);
    weft_OneWay_add(w, shelf);
    weft_Velocity_mut(w, hero)->y = -400;
    run(w, 60);
    assert_entity(STATE(hero).ground, shelf);
    weft_Character_mut(w, hero)->drop_through = true;
    run(w, 3);
    weft_Character_mut(w, hero)->drop_through = false;
    run(w, 60);
    assert_entity(STATE(hero).ground, floor);
    close_world(w);
}

TEST(a_character_pushes_a_crate_stands_on_another_and_trips_a_sensor) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity pusher = add_hero(w, 0, 0, false), pushed = add_box(w, 40, -10, 30, 20);
    weft_Entity stool = add_box(w, -200, -10, 20, 20), stander = add_hero(w, -200, -150, false);
    weft_Entity zone = sensor(w, add_wall(w, -200, -40, 10, 10));
    walk(w, pusher, 100, 120);
    assert_between(AT(pushed).x, 150, 225);
    assert_near(AT(pushed).x - AT(pusher).x, 23, 1);
    assert_entity(STATE(stander).ground, stool);
    assert_near(AT(stander).y, -36, 0.2);
    assert_true(weft_touching(w, stander, zone, NULL));
    close_world(w);
}

TEST(a_top_down_character_slides_along_walls_into_a_corner) {
    weft_World *w = open_world(0);
    add_tiles(w, 30);
    add_wall(w, 310, -50, 20, 100);
    weft_Entity hero = add_hero(w, 0, -20, true);
    weft_Character_mut(w, hero)->up = (weft_Vec2){0, 0};
    for (int step = 1; step <= 120; step++) {
        moving(w, hero, 240, 240);
        run(w, 1);
        assert_near(AT(hero).x, fminf(4 * (float)step, 284), 0.1);
        assert_between(AT(hero).y, -36, -16);
        assert_false(STATE(hero).grounded);
    }
    close_world(w);
}

#define STATE(entity) (*weft_Character_get(w, entity))

TEST(a_character_that_inherits_velocity_lands_where_it_jumped_from_on_a_moving_platform) {
    for (int inherits = 0; inherits < 2; inherits++) {
        weft_World *w = open_world(900);
        weft_Entity deck = kinematic(w, moving(w, add_wall(w, 0, 5, 2000, 10), 120, -60));
        weft_Entity hero = as_character(w, add_box(w, 0, -10.05f, 10, 20));
        weft_Character_mut(w, hero)->inherit_velocity = inherits;
        run(w, 5);
        assert_near(STATE(hero).ground_velocity.x, 120, 1e-3);
        float offset = AT(hero).x - AT(deck).x;
        weft_Velocity_mut(w, hero)->y = -300;
        int steps = 0;
        do {
            weft_Velocity_mut(w, hero)->x = 0;
            run_checked(w, 1);
        } while (++steps < 100 && !STATE(hero).grounded);
        assert_near(steps, inherits ? 40 : 33, 1);
        assert_near(AT(hero).x - AT(deck).x - offset, inherits ? 0 : -2 * (steps - 1), 0.01);
        assert_true(STATE(hero).drift.x == 0);
        close_world(w);
    }
}

TEST(a_character_knows_which_side_the_wall_is_on) {
    for (int side = -1; side <= 1; side += 2) {
        weft_World *w = open_world(900);
        add_wall(w, 20.0f * (float)side, 0, 10, 900);
        weft_Entity hero =
            as_character(w, moving(w, add_box(w, 0, 0, 10, 20), 900.0f * (float)side, 0));
        run(w, 1);
        assert_true(STATE(hero).on_wall && STATE(hero).wall_normal.x == (float)-side);
        assert_near(log_of(w)->begin.impulse, 900, 1);
        moving(w, hero, -50.0f * (float)side, 0);
        run(w, 1);
        assert_true(!STATE(hero).on_wall && STATE(hero).wall_normal.x == 0);
        close_world(w);
    }
}

TEST(a_character_is_crushed_between_a_press_and_a_wall_and_does_not_jump_out) {
    for (int sideways = 0; sideways < 2; sideways++) {
        weft_World *w = open_world(900);
        add_floor(w);
        add_wall(w, 15.05f, -50, 20, 100);
        weft_Entity hero = as_character(w, add_box(w, 0, -10.05f, 10, 20));
        kinematic(w, sideways ? moving(w, add_wall(w, -23, -40, 16, 78), 40, 0)
                              : moving(w, add_wall(w, -28, -38, 64, 16), 0, 40));
        for (int step = 0; step < 50; step++) {
            weft_Position before = AT(hero);
            run_checked(w, 1);
            assert_true(hypotf(AT(hero).x - before.x, AT(hero).y - before.y) < 1.5);
            if (step < 14 || (step > 16 && step < 30))
                assert_int_equal(STATE(hero).crushed, step > 16);
            if (step == 20) assert_true(sideways ? STATE(hero).on_wall : STATE(hero).on_ceiling);
        }
        close_world(w);
    }
}

TEST(a_character_that_is_pushed_fast_up_a_slope_is_not_crushed) {
    weft_World *w = open_world(900);
    add_polygon(w, 0, 0, (weft_Vec2[]){{-100, 70}, {1000, -700}, {1000, 70}}, 3);
    weft_Entity hero = as_character(w, add_box(w, 0, -14, 10, 20));
    kinematic(w, moving(w, add_wall(w, -30, -400, 40, 1000), 400, 0));
    for (int step = 0; step < 60; step++) {
        run(w, 1);
        assert_false(STATE(hero).crushed);
    }
    assert_near(AT(hero).x, 395, 1);
    close_world(w);
}

TEST(characters_pass_through_each_other_unless_either_is_blocking) {
    for (int blocking = 0; blocking < 3; blocking++) {
        weft_World *w = open_world(900);
        add_floor(w);
        weft_Entity left = as_character(w, add_box(w, -50, -10.05f, 20, 20)),
                    right = as_character(w, add_box(w, 50, -10.05f, 20, 20));
        weft_Entity rider = as_character(w, add_box(w, 50, -31, 20, 20));
        if (blocking) weft_Character_mut(w, blocking == 1 ? left : right)->blocking = true;
        for (int step = 0; step < 30; step++) {
            weft_Velocity_mut(w, left)->x = 400;
            weft_Velocity_mut(w, right)->x = -60;
            run_checked(w, 1);
            if (blocking) assert_true(AT(right).x - AT(left).x >= 20);
        }
        assert_int_equal(AT(left).x > AT(right).x, !blocking);
        assert_int_equal(weft_same(STATE(rider).ground, right), blocking == 2);
        close_world(w);
    }
}

TEST(a_landing_begins_in_its_own_step_with_the_impulse_that_stopped_it) {
    for (int y = 100; y < 116; y++) {
        weft_World *w = open_world(900);
        weft_Entity floor = add_wall(w, 0, (float)y, 16, 16),
                    hero = as_character(w, add_box(w, 0, 0, 10, 20));
        weft_Body_mut(w, hero)->mass = 3;
        float speed = 0;
        while (!STATE(hero).grounded) {
            assert_int_equal(log_of(w)->begins, 0);
            speed = SPEED(hero).y + 900 * STEP;
            run_checked(w, 1);
        }
        assert_near(log_of(w)->begin.impulse, 3 * speed, 0.03 * speed);
        assert_true(weft_same(log_of(w)->begin.a, floor) && log_of(w)->begin.normal.y == -1);
        assert_near(log_of(w)->begin.point.y, y - 8, 0.01);
        run_checked(w, 10);
        assert_true(log_of(w)->begins == 1 && log_of(w)->ends == 0);
        close_world(w);
    }
}

TEST(a_character_that_is_teleported_off_moving_ground_no_longer_rides_it) {
    for (int turning = 0; turning < 2; turning++) {
        weft_World *w = open_world(980);
        weft_Spin_mut(w, kinematic(w, moving(w, add_wall(w, 0, 10, 200, 20), turning ? 0 : 300, 0)))
            ->rate = (float)turning;
        weft_Entity hero = as_character(w, add_box(w, 0, -16, 16, 32));
        run(w, 10);
        assert_true(STATE(hero).grounded);
        weft_place(w, moving(w, hero, 0, 0), (weft_Vec2){3000, -100});
        run(w, 1);
        assert_near(AT(hero).x, 3000, 0);
        assert_near(AT(hero).y, -100, 0.2);
        close_world(w);
    }
}

TEST(a_character_is_stopped_by_its_parts_too) {
    weft_World *w = open_world(980);
    add_floor(w);
    add_wall(w, 100, -80, 10, 10);
    weft_Entity hero = as_character(w, add_box(w, 0, -50, 10, 10));
    welded(w, add_wall(w, 0, 0, 10, 10), hero, 0, 30);
    welded(w, add_wall(w, 0, 0, 30, 10), hero, 0, -40);
    for (int step = 0; step < 60; step++) {
        weft_Velocity_mut(w, hero)->x = 200;
        run_checked(w, 1);
    }
    assert_near(AT(hero).x, 80, 0.1);
    assert_near(AT(hero).y, -35, 0.1);
    close_world(w);
}

int test_character(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_walks_over_tiles_at_full_speed_and_stops_at_a_wall),
        cmocka_unit_test(a_character_jumps_bumps_its_head_and_lands),
        cmocka_unit_test(
            a_character_crosses_a_hill_without_leaving_the_ground_and_stands_still_on_it),
        cmocka_unit_test(a_character_cannot_climb_a_steep_slope_and_slides_down_it),
        cmocka_unit_test(a_character_steps_up_no_more_than_its_step_height),
        cmocka_unit_test(a_character_rides_a_platform_however_it_is_moved),
        cmocka_unit_test(a_character_jumps_up_through_a_one_way_platform_and_drops_through_it),
        cmocka_unit_test(a_character_pushes_a_crate_stands_on_another_and_trips_a_sensor),
        cmocka_unit_test(a_top_down_character_slides_along_walls_into_a_corner),
        cmocka_unit_test(
            a_character_that_inherits_velocity_lands_where_it_jumped_from_on_a_moving_platform),
        cmocka_unit_test(a_character_knows_which_side_the_wall_is_on),
        cmocka_unit_test(a_character_is_crushed_between_a_press_and_a_wall_and_does_not_jump_out),
        cmocka_unit_test(a_character_that_is_pushed_fast_up_a_slope_is_not_crushed),
        cmocka_unit_test(characters_pass_through_each_other_unless_either_is_blocking),
        cmocka_unit_test(a_landing_begins_in_its_own_step_with_the_impulse_that_stopped_it),
        cmocka_unit_test(a_character_that_is_teleported_off_moving_ground_no_longer_rides_it),
        cmocka_unit_test(a_character_is_stopped_by_its_parts_too),
    };
    return cmocka_run_group_tests_name("character", tests, NULL, NULL);
}
