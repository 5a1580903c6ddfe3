/* Nothing passes through a static collider, and a bullet through nothing. */
#include "harness.h"

static weft_Entity bullet(weft_World *w, float x, float y, float speed) {
    weft_Entity shot = moving(w, add_ball(w, x, y, 1), speed, 0);
    weft_Body_mut(w, shot)->bullet = true;
    return shot;
}

TEST(nothing_at_ten_thousand_pixels_a_second_leaves_a_room_with_thin_walls) {
    weft_Random random = {5};
    weft_World *w = open_world(500);
    for (int side = -1; side <= 1; side += 2) {
        add_wall(w, (float)side * 200, 0, 2, 402);
        add_wall(w, 0, (float)side * 200, 402, 2);
    }
    for (int i = 0; i < 150; i++) {
        float heading = weft_random_range(&random, 0, 7), size = weft_random_range(&random, 1, 12);
        weft_Entity body = add_any(w, &random, 180, size);
        made_of(w, moving(w, body, 1e4f * weft_cos(heading), 1e4f * weft_sin(heading)), 0.2f,
                (float)(i % 3) / 2);
        weft_Spin_mut(w, body)->rate = weft_random_range(&random, -50, 50);
        weft_Body_mut(w, body)->bullet = i % 4 == 0;
    }
    for (int step = 0; step < 200; step++) {
        run(w, 1);
        for (bodies_Iter it = bodies_iter(w); bodies_next(&it);)
            assert_between(fmaxf(fabsf(it.position->x), fabsf(it.position->y)), 0, 201);
    }
    close_world(w);
}

TEST(a_fast_ball_stops_at_a_thin_wall_or_comes_back_at_full_speed) {
    for (int elastic = 0; elastic < 2; elastic++) {
        weft_World *w = open_world(0);
        add_wall(w, 400, 0, 2, 100);
        weft_Entity ball = made_of(w, moving(w, add_ball(w, 0, 0, 2), 1e4f, 0), 0, (float)elastic);
        run(w, 10);
        assert_near(SPEED(ball).x, -1e4 * elastic, 0.1);
        assert_between(AT(ball).x, elastic ? -1e4 : 396.9, 397.1);
        assert_int_equal(log_of(w)->begins, 1);
        close_world(w);
    }
}

TEST(a_landing_never_sinks_into_the_floor) {
    for (int height = 20; height < 400; height += 13) {
        weft_World *w = open_world(980);
        add_floor(w);
        weft_Entity box = add_box(w, 0, (float)-height, 32, 32);
        for (int step = 0; step < 70; step++, run(w, 1)) assert_between(AT(box).y, -400, -15.5);
        close_world(w);
    }
}

TEST(no_weight_presses_a_body_through_a_wall) {
    weft_World *w = open_world(2000);
    add_wall(w, 0, 1, 400, 2);
    weft_Entity pea = add_box(w, 0, -2, 4, 4), anvil = add_box(w, 0, -200, 100, 100);
    weft_Body_mut(w, anvil)->mass = 1e6f;
    for (int step = 0; step < 120; step++, run(w, 1))
        if (fabsf(AT(pea).x) < 200) assert_between(AT(pea).y, -1e4, 0);
    close_world(w);
}

TEST(a_crowd_that_walks_into_a_wall_of_tiles_stays_out_of_it) {
    weft_World *w = open_world(0);
    add_tiles(w, 12);
    add_wall(w, -74, -500, 20, 1100);
    add_wall(w, 138, -500, 20, 1100);
    for (int row = 0; row < 50; row++)
        for (int column = 0; column < 15; column++)
            add_ball(w, (float)(column * 12 - 56 + row % 2 * 5), (float)(-7 - row * 12), 6);
    for (int step = 0; step < 120; step++) {
        for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) {
            assert_between(it.position->y, -1000, -1.4);
            assert_between(it.position->x, -62.6, 126.6);
            moving(w, it.entity, 0, 300);
        }
        run(w, 1);
    }
    close_world(w);
}

TEST(a_bullet_hits_a_thin_body_of_any_kind) {
    enum { AWAKE, SLEEPING, KINEMATIC, ONCOMING, ONCOMING_BULLET, CROSSING, KINDS };
    for (int kind = 0; kind < KINDS; kind++) {
        weft_World *w = open_world(0);
        weft_Entity plank = add_box(w, 400, kind == CROSSING ? -240 : 0, 2, 60);
        if (kind == SLEEPING) run(w, 60);
        if (kind == KINEMATIC) kinematic(w, plank);
        if (kind == ONCOMING || kind == ONCOMING_BULLET) moving(w, plank, -7000, 0);
        if (kind == CROSSING) moving(w, plank, 0, 6000);
        weft_Body_mut(w, plank)->bullet = kind == ONCOMING_BULLET;
        weft_Entity shot = made_of(w, bullet(w, 0, 0, 1e4f), 0, 0);
        run(w, 4);
        assert_int_equal(log_of(w)->begins, 1);
        assert_between(SPEED(shot).x, -1, 5500);
        assert_between(AT(plank).x - AT(shot).x, 0, 10);
        close_world(w);
    }
}

TEST(crossing_a_thin_sensor_within_a_step_begins_and_ends_once) {
    for (int trial = 0; trial < 3; trial++) {
        weft_World *w = open_world(0);
        weft_Entity shot = bullet(w, 0, 0, 1e4f), line = add_wall(w, 400, 0, 2, 60);
        if (trial == 0) weft_Body_mut(w, shot)->bullet = false;
        if (trial == 2) moving(w, line, -600, 0);
        sensor(w, trial == 2 ? kinematic(w, shot) : line);
        run(w, 6);
        assert_int_equal(log_of(w)->begins, 1);
        assert_int_equal(log_of(w)->ends, 1);
        assert_near(log_of(w)->begin.point.x, trial == 2 ? 376.5 : 399, 0.2);
        assert_near(AT(shot).x, 1000, 0.01);
        close_world(w);
    }
}

TEST(the_end_of_a_fast_spinning_rod_does_not_pass_through_a_thin_wall) {
    for (int trial = 0; trial < 20; trial++) {
        weft_World *w = open_world(0);
        weft_Entity wall = add_wall(w, 0, 80, 10, 2),
                    rod = turned(w, add_box(w, 0, 0, 200, 4), 0.03f * (float)trial);
        weft_HingeJoint_set(w, weft_spawn(w), (weft_HingeJoint){.a = rod});
        weft_Spin_mut(w, rod)->rate = 50;
        run_checked(w, 10);
        assert_between(ANGLE(rod), 0.6, WEFT_PI / 2);
        assert_true(log_of(w)->begins > 0 && weft_same(log_of(w)->begin.a, wall));
        close_world(w);
    }
}

TEST(a_fast_flipper_hits_a_bullet_that_lies_in_its_way) {
    for (int trial = 0; trial < 20; trial++) {
        weft_World *w = open_world(0);
        weft_Entity flipper =
            kinematic(w, turned(w, add_box(w, 0, 0, 100, 6), 0.025f * (float)trial));
        weft_BoxCollider_mut(w, flipper)->offset.x = 50;
        weft_Spin_mut(w, flipper)->rate = 30;
        weft_Entity ball = add_ball(w, 0, 90, 4);
        weft_Body_mut(w, ball)->bullet = true;
        run_checked(w, 6);
        assert_true(hypotf(SPEED(ball).x, SPEED(ball).y) > 2000);
        close_world(w);
    }
}

TEST(a_swung_sensor_finds_what_lies_in_its_arc_and_nothing_beyond) {
    for (int trial = 0; trial < 30; trial++) {
        weft_World *w = open_world(0);
        weft_Entity hand = kinematic(w, add_ball(w, 0, 0, 2));
        weft_Entity sword = sensor(w, welded(w, add_wall(w, 0, 0, 80, 2), hand, 50, 0));
        if (trial % 2) weft_Part_remove(w, sword);
        float angle = 0.6f + 0.05f * (float)trial;
        weft_Entity near = add_ball(w, 70 * cosf(angle), 70 * sinf(angle), 2);
        add_ball(w, 100 * cosf(angle), 100 * sinf(angle), 2);
        weft_Spin_mut(w, hand)->rate = 30;
        run_checked(w, 6);
        assert_int_equal(log_of(w)->begins, 1);
        assert_entity(log_of(w)->begin.b, near);
        close_world(w);
    }
}

int test_continuous(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_at_ten_thousand_pixels_a_second_leaves_a_room_with_thin_walls),
        cmocka_unit_test(a_fast_ball_stops_at_a_thin_wall_or_comes_back_at_full_speed),
        cmocka_unit_test(a_landing_never_sinks_into_the_floor),
        cmocka_unit_test(no_weight_presses_a_body_through_a_wall),
        cmocka_unit_test(a_crowd_that_walks_into_a_wall_of_tiles_stays_out_of_it),
        cmocka_unit_test(a_bullet_hits_a_thin_body_of_any_kind),
        cmocka_unit_test(crossing_a_thin_sensor_within_a_step_begins_and_ends_once),
        cmocka_unit_test(the_end_of_a_fast_spinning_rod_does_not_pass_through_a_thin_wall),
        cmocka_unit_test(a_fast_flipper_hits_a_bullet_that_lies_in_its_way),
        cmocka_unit_test(a_swung_sensor_finds_what_lies_in_its_arc_and_nothing_beyond),
    };
    return cmocka_run_group_tests_name("continuous", tests, NULL, NULL);
}
