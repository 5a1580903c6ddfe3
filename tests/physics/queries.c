/* Rays, casts, overlaps and nearest. */
#include "harness.h"

static weft_Vec2 xy(float x, float y) { return (weft_Vec2){x, y}; }

TEST(a_ray_gives_the_first_hit_with_point_normal_and_distance) {
    weft_World *w = open_world(0);
    weft_Entity ball = add_ball(w, 100, 0, 10),
                diamond = turned(w, add_wall(w, 200, 0, 20, 20), WEFT_PI / 4);
    weft_Hit hit;
    assert_true(weft_cast_ray(w, xy(0, 6), xy(400, 6), NULL, &hit));
    assert_entity(hit.entity, ball);
    assert_near(hit.point.x, 92, 1e-3);
    assert_near(hit.normal.y, 0.6, 1e-5);
    assert_near(hit.distance, 92, 1e-3);
    assert_near(hit.fraction, 0.23, 1e-5);
    assert_true(weft_cast_ray(w, xy(100, 6), xy(1e9f, 6), NULL, &hit)); /* from inside the ball */
    assert_entity(hit.entity, diamond);
    assert_near(hit.point.x, 206 - sqrt(200), 1e-3);
    assert_near(hit.normal.x, -sqrt(0.5), 1e-5);
    assert_false(weft_cast_ray(w, xy(0, 6), xy(91, 6), NULL, NULL));
    close_world(w);
}

TEST(a_filter_picks_layers_and_sensors_and_ignores_one_entity) {
    weft_World *w = open_world(0);
    weft_Entity zone = sensor(w, add_ball(w, 50, 0, 5)), plain = add_ball(w, 100, 0, 5);
    weft_Entity player = add_ball(w, 150, 0, 5);
    weft_CircleCollider_mut(w, player)->layer = layer_player;
    const struct {
        weft_Filter filter;
        weft_Entity first;
    } cases[] = {
        {{0}, plain},
        {{.sensors = true}, zone},
        {{.ignore = plain}, player},
        {{.layers = weft_layer_mask(w, layer_player) | weft_layer_mask(w, layer_coin)}, player},
        {{.layers = weft_layer_mask(w, 0), .ignore = plain}, {0}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weft_Hit ray = {0}, nearest = {0};
        weft_Entity found = {0};
        weft_cast_ray(w, xy(0, 0), xy(400, 0), &cases[i].filter, &ray);
        weft_nearest(w, xy(0, 0), INFINITY, &cases[i].filter, &nearest);
        weft_overlap_box(w, xy(0, 0), 400, 2, &cases[i].filter, &found, 1);
        assert_entity(ray.entity, cases[i].first);
        assert_entity(nearest.entity, cases[i].first);
        assert_entity(found, cases[i].first);
    }
    close_world(w);
}

TEST(a_cast_shape_stops_where_it_first_touches) {
    weft_World *w = open_world(0);
    weft_Entity floor = add_floor(w);
    const weft_Vec2 arrow[] = {{-5, 0}, {5, 0}, {3, 12}};
    const struct {
        weft_Shape shape;
        float reach, x;
    } cases[] = {
        {{.position = {7, -100}, .radius = 10}, 10, 7},
        {{.position = {7, -100}, .width = 30, .height = 8}, 4, 7},
        {{.position = {7, -100}, .width = 20, .height = 20, .angle = WEFT_PI / 4}, sqrtf(200), 7},
        {{.position = {7, -100}, .points = arrow, .count = 3}, 12, 10},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weft_Hit hit;
        assert_true(weft_cast_shape(w, &cases[i].shape, xy(0, 200), NULL, &hit));
        assert_entity(hit.entity, floor);
        assert_near(hit.distance, 100 - cases[i].reach, 1e-3);
        assert_near(hit.point.x, cases[i].x, 1e-3);
        assert_near(hit.point.y, 0, 1e-3);
        assert_near(hit.normal.y, -1, 1e-6);
    }
    weft_Hit hit;
    assert_true(weft_cast_shape(w, &(weft_Shape){.radius = 3}, xy(9, 0), NULL, &hit));
    assert_near(hit.fraction, 0, 0);
    close_world(w);
}

/* Casts and overlaps share no geometry, so each checks the other. */
TEST(a_cast_agrees_with_overlaps_along_its_way) {
    weft_World *w = open_world(0);
    weft_Random random = {11};
    const weft_Vec2 wedge[] = {{-5, 0}, {9, -4}, {3, 12}};
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        weft_Entity entity = add_any(w, &random, 900, i % 30 ? 25 : 150);
        if (i % 2) moving(w, entity, 0, 0);
    }
    for (int trial = 0; trial < 300; trial++) {
        weft_Shape shape = {
            .angle = (float)trial, .points = wedge, .count = trial % 4 == 3 ? 3 : 0};
        shape.radius = trial % 4 == 1 ? 7 : 0;
        shape.width = shape.height = trial % 4 == 2 ? 11 : 0;
        weft_Vec2 start, heading = {weft_cos((float)trial * 7), weft_sin((float)trial * 7)};
        start.x = shape.position.x = weft_random_range(&random, -900, 900);
        start.y = shape.position.y = weft_random_range(&random, -900, 900);
        weft_Hit hit = {.distance = 700};
        bool stopped = weft_cast_shape(w, &shape, xy(heading.x * 700, heading.y * 700), NULL, &hit);
        for (int i = 0; hit.distance > 0.1f && i <= 100; i++) {
            float way = (hit.distance - 0.1f) * (float)i / 100;
            shape.position = xy(start.x + heading.x * way, start.y + heading.y * way);
            assert_int_equal(weft_overlap_shape(w, &shape, NULL, NULL, 0), 0);
        }
        if (!stopped) continue;
        shape.position = xy(start.x + heading.x * (hit.distance + 0.01f),
                            start.y + heading.y * (hit.distance + 0.01f));
        assert_true(weft_overlap_shape(w, &shape, NULL, NULL, 0) > 0);
        if (hit.distance > 0)
            assert_true(weft_overlap_circle(w, hit.point, 0.05f, NULL, NULL, 0) > 0);
        hits++;
    }
    assert_in_range(hits, 100, 290);
    close_world(w);
}

TEST(overlaps_and_nearest_agree_with_brute_force) {
    enum { COUNT = 400, ROOM = 6 };
    weft_World *w = open_world(0);
    weft_Random random = {13};
    weft_Entity balls[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float x = weft_random_range(&random, -500, 500), y = weft_random_range(&random, -500, 500);
        balls[i] = add_ball(w, x, y, (float)(1 + i % 20));
        if (i % 3) weft_Body_remove(w, balls[i]);
    }
    for (int trial = 0; trial < 200; trial++) {
        float range = trial % 10 ? 600 : 1e5f, radius = (float)(trial % 5 * 30), least = INFINITY;
        weft_Vec2 point;
        point.x = weft_random_range(&random, -range, range);
        point.y = weft_random_range(&random, -range, range);
        weft_Entity found[ROOM];
        size_t expected = 0, count = radius > 0
                                         ? weft_overlap_circle(w, point, radius, NULL, found, ROOM)
                                         : weft_overlap_point(w, point, NULL, found, ROOM);
        for (int i = 0; i < COUNT; i++) {
            float gap =
                hypotf(AT(balls[i]).x - point.x, AT(balls[i]).y - point.y) - (float)(1 + i % 20);
            least = fminf(least, fmaxf(gap, 0));
            if (gap <= radius && expected++ < ROOM) assert_entity(found[expected - 1], balls[i]);
        }
        assert_int_equal(count, expected);
        weft_Hit hit;
        assert_true(weft_nearest(w, point, INFINITY, NULL, &hit));
        assert_near(hit.distance, least, 1e-3 + least * 1e-6);
        assert_int_equal(weft_nearest(w, point, 20, NULL, NULL), least <= 20);
    }
    close_world(w);
}

TEST(between_steps_a_query_sees_the_components_as_they_are) {
    weft_World *w = open_world(0);
    assert_false(weft_nearest(w, xy(0, 0), INFINITY, NULL, NULL));
    weft_Entity wall = add_wall(w, 0, 0, 10, 10);
    assert_int_equal(weft_overlap_point(w, xy(0, 0), NULL, NULL, 0), 1);
    run(w, 3);
    weft_Position_mut(w, wall)->x = 100;
    assert_int_equal(weft_overlap_point(w, xy(0, 0), NULL, NULL, 0), 0);
    weft_BoxCollider_mut(w, wall)->width = 300;
    assert_int_equal(weft_overlap_point(w, xy(0, 0), NULL, NULL, 0), 1);
    weft_destroy(w, wall);
    assert_int_equal(weft_overlap_point(w, xy(0, 0), NULL, NULL, 0), 0);
    close_world(w);
}

TEST(a_system_sees_colliders_as_the_step_began_and_then_as_physics_left_them) {
    weft_World *w = open_world(0);
    weft_Entity watcher = weft_spawn(w), ball = moving(w, add_ball(w, 60, 0, 5), -600, 0);
    Eye_add(w, watcher);
    run(w, 1);
    assert_entity(Eye_get(w, watcher)->nearest, ball);
    assert_int_equal(Eye_get(w, watcher)->crowd, 0);
    assert_int_equal(Eye_get(w, watcher)->late_crowd, 1);
    close_world(w);
}

TEST(a_query_with_numbers_that_make_no_sense_finds_nothing) {
    weft_World *w = open_world(0);
    add_floor(w);
    assert_false(weft_cast_ray(w, xy(NAN, -5), xy(0, 5), NULL, NULL));
    assert_false(weft_cast_ray(w, xy(0, -5), xy(0, NAN), NULL, NULL));
    assert_false(weft_cast_ray(w, xy(0, -5), xy(0, -5), NULL, NULL));
    assert_false(weft_cast_shape(w, NULL, xy(0, 5), NULL, NULL));
    assert_false(weft_nearest(w, xy(0, 0), NAN, NULL, NULL));
    assert_int_equal(weft_overlap_circle(w, xy(0, 5), -1, NULL, NULL, 0), 0);
    assert_int_equal(weft_overlap_circle(w, xy(0, 5), NAN, NULL, NULL, 0), 0);
    assert_int_equal(weft_overlap_box(w, xy(0, 5), 5, NAN, NULL, NULL, 0), 0);
    assert_int_equal(weft_overlap_circle(w, xy(0, 5), INFINITY, NULL, NULL, 9), 1);
    close_world(w);
}

TEST(a_query_between_steps_sees_a_write_through_a_pointer_that_was_lent_before_the_last_query) {
    weft_World *w = open_world(0);
    weft_Entity rock = add_ball(w, 0, 0, 5);
    run(w, 2);
    weft_Position *position = weft_Position_mut(w, rock);
    for (int x = 100; x < 400; x += 100) {
        position->x = (float)x;
        assert_int_equal(weft_overlap_point(w, (weft_Vec2){(float)x, 0}, NULL, NULL, 0), 1);
    }
    run(w, 2);
    placed_Iter it = placed_iter(w);
    assert_int_equal(weft_overlap_point(w, (weft_Vec2){900, 0}, NULL, NULL, 0), 0);
    while (placed_next(&it)) it.position->x = 900;
    assert_int_equal(weft_overlap_point(w, (weft_Vec2){900, 0}, NULL, NULL, 0), 1);
    close_world(w);
}

TEST(the_first_system_of_a_step_sees_what_was_spawned_before_it_whatever_its_order) {
    weft_World *w = open_world(0);
    weft_Entity eye = add_ball(w, 0, 0, 5);
    Eye_add(w, eye);
    for (uint32_t count = 1; count < 4; count++) {
        run(w, 1);
        assert_int_equal(Eye_get(w, eye)->early_crowd, count);
        add_wall(w, 30, 0, 4, 4);
    }
    close_world(w);
}

int test_queries(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_gives_the_first_hit_with_point_normal_and_distance),
        cmocka_unit_test(a_filter_picks_layers_and_sensors_and_ignores_one_entity),
        cmocka_unit_test(a_cast_shape_stops_where_it_first_touches),
        cmocka_unit_test(a_cast_agrees_with_overlaps_along_its_way),
        cmocka_unit_test(overlaps_and_nearest_agree_with_brute_force),
        cmocka_unit_test(between_steps_a_query_sees_the_components_as_they_are),
        cmocka_unit_test(a_system_sees_colliders_as_the_step_began_and_then_as_physics_left_them),
        cmocka_unit_test(a_query_with_numbers_that_make_no_sense_finds_nothing),
        cmocka_unit_test(
            a_query_between_steps_sees_a_write_through_a_pointer_that_was_lent_before_the_last_query),
        cmocka_unit_test(
            the_first_system_of_a_step_sees_what_was_spawned_before_it_whatever_its_order),
    };
    return cmocka_run_group_tests_name("queries", tests, NULL, NULL);
}
