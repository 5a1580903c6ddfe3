/* Shapes, their faults, and floors made of tiles. */
#include <stdio.h>

#include "harness.h"

TEST(circles_that_share_a_centre_separate) {
    const int counts[] = {2, 100};
    for (int trial = 0; trial < 2; trial++) {
        weft_World *w = open_world(0);
        weft_Entity balls[100];
        for (int i = 0; i < counts[trial]; i++) balls[i] = add_ball(w, 50, 50, 10);
        run(w, 240);
        for (int i = 0; i < counts[trial]; i++)
            for (int j = 0; j < i; j++)
                assert_between(
                    hypotf(AT(balls[i]).x - AT(balls[j]).x, AT(balls[i]).y - AT(balls[j]).y), 19.5,
                    10000);
        close_world(w);
    }
}

TEST(a_polygon_is_the_same_shape_however_it_is_wound) {
    const weft_Vec2 outlines[3][5] = {{{0, 0}, {40, 5}, {35, 30}, {5, 20}},
                                      {{35, 30}, {40, 5}, {0, 0}, {5, 20}},
                                      {{0, 0}, {40, 5}, {35, 30}, {5, 20}, {0, 0}}};
    weft_Position ends[3];
    for (int i = 0; i < 3; i++) {
        weft_World *w = open_world(980);
        add_floor(w);
        weft_Entity stone = moving(w, add_polygon(w, 0, -100, outlines[i], i == 2 ? 5 : 4), 50, 0);
        run(w, 300);
        ends[i] = AT(stone);
        assert_true(ASLEEP(stone));
        assert_between(ends[i].y, -50, 0.1);
        assert_memory_equal(&ends[i], &ends[0], sizeof *ends);
        assert_int_equal(log_of(w)->warnings, 0);
        close_world(w);
    }
}

static void assert_reported_once(weft_World *w, weft_Entity entity, const char *cause) {
    char name[32];
    snprintf(name, sizeof name, "entity %u ", (unsigned)entity.index);
    log_of(w)->warnings = 0;
    run(w, 5);
    assert_int_equal(log_of(w)->warnings, 1);
    assert_non_null(strstr(log_of(w)->warning, name));
    assert_non_null(strstr(log_of(w)->warning, cause));
}

TEST(a_faulty_polygon_is_reported_by_entity) {
    const struct {
        weft_Vec2 points[6];
        uint32_t count;
        const char *cause;
    } faults[] = {
        {{{0, 0}, {20, 20}, {20, 0}, {0, 20}}, 4, "crosses or touches itself"},
        {{{0, -20}, {12, 16}, {-19, -6}, {19, -6}, {-12, 16}}, 5, "crosses or touches itself"},
        {{{0, 0}, {10, 10}, {20, 20}}, 3, "enclose an area"},
        {{{5, 5}, {5, 5}, {5, 5}}, 3, "enclose an area"},
        {{{0, 0}, {10, 10}}, 2, "enclose an area"},
        {{{0, 0}}, 0, "enclose an area"},
        {{{0, 0}, {NAN, 10}, {20, 0}}, 3, "not a finite number"},
        {{{0, 0}, {10, INFINITY}, {20, 0}}, 3, "not a finite number"},
    };
    weft_World *w = open_world(980);
    add_floor(w);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        weft_Entity entity =
            moving(w, add_polygon(w, 0, -30, faults[i].points, faults[i].count), 0, 0);
        assert_reported_once(w, entity, faults[i].cause);
        assert_between(AT(entity).y, -100, 100);
        weft_destroy(w, entity);
    }
    close_world(w);
}

TEST(a_value_that_is_not_a_number_is_reported_and_does_not_spread) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity neighbour = add_box(w, 0, -10, 20, 20), ball = add_ball(w, 0, -25, 5);
    assert_reported_once(w, moving(w, ball, NAN, 0), "Velocity");
    weft_Force_set(w, ball, (weft_Force){0, INFINITY, 0});
    assert_reported_once(w, ball, "Force");
    weft_Position_mut(w, ball)->x = NAN;
    assert_reported_once(w, ball, "Position");
    assert_reported_once(w, turned(w, add_box(w, 0, -20, 9, 9), NAN), "Rotation");
    weft_Entity wheel = add_ball(w, 300, -50, 5);
    run(w, 1);
    assert_reported_once(w, turned(w, wheel, NAN), "Rotation");
    assert_reported_once(w, add_ball(w, 0, -20, -1), "radius");
    assert_reported_once(w, add_box(w, 0, -20, NAN, 5), "width");
    weft_Position_set(w, ball, (weft_Position){100, -20});
    run(w, 60);
    assert_near(AT(ball).y, -5, 0.1);
    assert_near(AT(neighbour).y, -10, 0.1);
    weft_BoxCollider_add(w, ball);
    assert_reported_once(w, ball, "several colliders");
    close_world(w);
}

TEST(a_tilted_box_tips_onto_a_face) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity box = turned(w, add_box(w, 0, -60, 60, 20), 0.5f);
    run(w, 240);
    assert_near(ANGLE(box), 0, 0.002);
    assert_near(AT(box).y, -10, 0.05);
    close_world(w);
}

TEST(an_offset_moves_the_collider_and_the_centre_of_mass) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity box = add_box(w, 0, -100, 20, 20), wheel = add_ball(w, 500, -500, 5);
    weft_BoxCollider_mut(w, box)->offset = (weft_Vec2){0, 30};
    weft_CircleCollider_mut(w, wheel)->offset = (weft_Vec2){20, 0};
    weft_Body_mut(w, wheel)->gravity_scale = 0;
    weft_Spin_mut(w, wheel)->rate = WEFT_PI;
    run(w, 60);
    assert_near(AT(box).y, -40, 0.05);
    assert_near(AT(wheel).x, 540, 0.01);
    assert_near(AT(wheel).y, -500, 0.01);
    close_world(w);
}

TEST(a_body_keeps_its_speed_and_its_ground_on_a_floor_of_tiles) {
    const float speeds[] = {37, 200, 1500}, drops[] = {0, 3, 40};
    for (int trial = 0; trial < 36; trial++) {
        float speed = speeds[trial % 3], y = -10 - drops[trial / 3 % 3];
        weft_World *w = open_world(980);
        weft_Entity body = trial / 9 % 2 ? add_ball(w, 0, y, 10) : add_box(w, 0, y, 20, 20);
        weft_Body_mut(w, made_of(w, moving(w, body, speed, 0), 0, 0))->fixed_rotation = trial >= 18;
        add_tiles(w, 250);
        run(w, 30);
        float start = AT(body).x;
        for (int step = 0; step < 100; step++) {
            run(w, 1);
            assert_true(log_of(w)->begins > log_of(w)->ends);
            assert_near(SPEED(body).x, speed, 0.02);
            assert_near(AT(body).y, -10, 0.05);
        }
        assert_near(AT(body).x - start, speed * 100 * STEP, 0.1);
        assert_between(log_of(w)->least_upright, 0.999, 1.001);
        close_world(w);
    }
}

TEST(a_step_of_one_pixel_in_a_floor_of_tiles_is_no_seam) {
    weft_World *w = open_world(980);
    add_tiles(w, 10);
    add_wall(w, 104, 7, 16, 16);
    weft_Entity box = made_of(w, moving(w, add_box(w, 0, -10, 20, 20), 100, 0), 0, 0);
    weft_Body_mut(w, box)->fixed_rotation = true;
    run(w, 120);
    assert_near(AT(box).x, 86, 0.1);
    close_world(w);
}

TEST(a_one_way_platform_holds_only_what_comes_from_above) {
    weft_World *w = open_world(980);
    weft_OneWay_add(w, add_wall(w, 0, 2, 400, 4));
    weft_Entity jumper = moving(w, add_box(w, -100, 60, 20, 20), 0, -500);
    weft_Entity weakling = moving(w, add_box(w, 0, 60, 20, 20), 0, -350);
    weft_Entity meteor = moving(w, add_ball(w, 100, -500, 4), 0, 9000);
    run(w, 90);
    assert_near(AT(jumper).y, -10, 0.05);
    assert_near(AT(meteor).y, -4, 0.05);
    assert_between(AT(weakling).y, 100, 1e4);
    assert_int_equal(log_of(w)->begins, 2);
    close_world(w);
}

int test_shapes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circles_that_share_a_centre_separate),
        cmocka_unit_test(a_polygon_is_the_same_shape_however_it_is_wound),
        cmocka_unit_test(a_faulty_polygon_is_reported_by_entity),
        cmocka_unit_test(a_value_that_is_not_a_number_is_reported_and_does_not_spread),
        cmocka_unit_test(a_tilted_box_tips_onto_a_face),
        cmocka_unit_test(an_offset_moves_the_collider_and_the_centre_of_mass),
        cmocka_unit_test(a_body_keeps_its_speed_and_its_ground_on_a_floor_of_tiles),
        cmocka_unit_test(a_step_of_one_pixel_in_a_floor_of_tiles_is_no_seam),
        cmocka_unit_test(a_one_way_platform_holds_only_what_comes_from_above),
    };
    return cmocka_run_group_tests_name("shapes", tests, NULL, NULL);
}
