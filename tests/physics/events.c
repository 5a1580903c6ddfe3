/* Contact events, sensors, layers and children. */
#include "harness.h"

#define assert_events(began, ended)                                                                \
    (assert_int_equal(log_of(w)->begins, began), assert_int_equal(log_of(w)->ends, ended))

TEST(a_hit_begins_and_ends_once_with_point_normal_and_impulse) {
    weft_World *w = open_world(0);
    weft_Entity ball = made_of(w, moving(w, add_ball(w, 30, -50, 10), 0, 100), 0, 1);
    weft_Entity floor = add_floor(w);
    weft_Body_mut(w, ball)->mass = 2;
    run(w, 60);
    assert_events(1, 1);
    weft_ContactBegin begin = log_of(w)->begin;
    assert_entity(begin.a, ball);
    assert_entity(begin.b, floor);
    assert_near(begin.point.x, 30, 0.01);
    assert_near(begin.point.y, 0, 1);
    assert_near(begin.normal.y, 1, 1e-6);
    assert_near(begin.impulse, 400, 0.1);
    assert_false(begin.sensor);
    assert_entity(log_of(w)->end.b, floor);
    assert_near(log_of(w)->end.normal.y, 1, 1e-6);
    close_world(w);
}

TEST(a_near_miss_sends_nothing) {
    weft_World *w = open_world(0);
    add_floor(w);
    moving(w, add_ball(w, 0, -10.3f, 10), 100, 0);
    run(w, 30);
    assert_events(0, 0);
    close_world(w);
}

TEST(losing_one_of_a_touching_pair_ends_the_contact_once) {
    for (int trial = 0; trial < 20; trial++) {
        weft_World *w = open_world(980);
        weft_Entity pair[] = {add_floor(w), add_box(w, 0, -10, 20, 20)}, lost = pair[trial % 2];
        run(w, trial / 2 % 2 ? 120 : 5);
        assert_int_equal(ASLEEP(pair[1]), trial / 2 % 2);
        assert_true(weft_touching(w, pair[0], pair[1], NULL));
        assert_events(1, 0);
        switch (trial / 4) {
        case 0: weft_destroy(w, lost); break;
        case 1: weft_BoxCollider_remove(w, lost); break;
        case 2: weft_Position_mut(w, lost)->x += 5000; break;
        case 3: weft_BoxCollider_mut(w, lost)->layer = layer_ghost; break;
        default: weft_clear(w);
        }
        run(w, 60);
        assert_events(1, 1);
        assert_entity(log_of(w)->end.a, pair[0]);
        assert_entity(log_of(w)->end.b, pair[1]);
        assert_false(weft_touching(w, pair[0], pair[1], NULL));
        close_world(w);
    }
}

TEST(a_twin_that_takes_over_an_index_and_a_place_has_its_own_contact) {
    weft_World *w = open_world(980);
    weft_Entity floor = add_floor(w), box = add_box(w, 0, -10, 20, 20);
    run(w, 120);
    weft_destroy(w, floor);
    weft_Entity twin = add_floor(w);
    assert_int_equal(twin.index, floor.index);
    run(w, 2);
    assert_events(2, 1);
    assert_entity(log_of(w)->end.a, floor);
    weft_Vec2 normal;
    assert_true(weft_touching(w, box, twin, &normal));
    assert_near(normal.y, 1, 1e-5);
    close_world(w);
}

TEST(a_sensor_reports_dynamic_and_kinematic_bodies_and_stops_neither) {
    for (int trial = 0; trial < 2; trial++) {
        weft_World *w = open_world(0);
        sensor(w, add_wall(w, 0, 0, 40, 40));
        add_wall(w, 0, 25, 40, 20); /* two statics never meet */
        weft_Entity ball = moving(w, add_ball(w, -60, 0, 5), 120, 0);
        if (trial) kinematic(w, ball);
        run(w, 30);
        assert_events(1, 0);
        assert_true(log_of(w)->begin.sensor);
        assert_near(log_of(w)->begin.point.x, -20, 2);
        assert_near(log_of(w)->begin.normal.x, -1, 1e-6);
        run(w, 30);
        assert_events(1, 1);
        assert_near(AT(ball).x, 60, 0.01);
        close_world(w);
    }
}

TEST(a_sensor_keeps_a_body_that_sleeps_in_it_and_finds_one_asleep) {
    weft_World *w = open_world(0);
    weft_Entity ball = add_ball(w, 0, 0, 5), first = sensor(w, add_wall(w, 0, 0, 40, 40));
    run(w, 120);
    assert_events(1, 0);
    sensor(w, add_wall(w, 5, 0, 40, 40));
    weft_destroy(w, first);
    run(w, 2);
    assert_events(2, 1);
    assert_true(ASLEEP(ball));
    close_world(w);
}

TEST(layers_collide_unless_a_rule_forbids_it) {
    const weft_Layer layers[] = {0, weft_layer_default, layer_player, layer_ghost, layer_coin};
    const char *matrix[] = {"xxx..", "xxx..", "xxxxx", "..x..", "..x.."};
    for (int a = 0; a < 5; a++) {
        for (int b = 0; b < 5; b++) {
            weft_World *w = open_world(0);
            weft_Entity still = add_box(w, 0, 0, 10, 10);
            weft_BoxCollider_mut(w, still)->layer = layers[a];
            weft_CircleCollider_mut(w, moving(w, add_ball(w, -20, 0, 5), 60, 0))->layer = layers[b];
            run(w, 30);
            assert_int_equal(log_of(w)->begins, matrix[a][b] == 'x');
            assert_int_equal(SPEED(still).x > 0, matrix[a][b] == 'x');
            close_world(w);
        }
    }
}

TEST(a_childs_collider_follows_its_parent_and_never_meets_it) {
    for (int solid = 0; solid < 2; solid++) {
        weft_World *w = open_world(0);
        weft_Entity knight = turned(w, moving(w, add_ball(w, 0, 0, 10), 0, 60), WEFT_PI / 2);
        weft_Entity sword = add_wall(w, 0, 0, 40, 4), target = add_ball(w, 0, 80, 5);
        weft_set_parent(w, solid ? sword : sensor(w, sword), knight);
        weft_LocalTransform_set(w, sword, (weft_LocalTransform){.x = 20});
        run(w, 30);
        assert_events(0, 0);
        run(w, 20);
        assert_int_equal(log_of(w)->begins, 1);
        assert_entity(log_of(w)->begin.a, sword);
        assert_entity(log_of(w)->begin.b, target);
        assert_near(AT(knight).y, 50, 0.01);
        assert_between(AT(target).y, solid ? 90 : 80, solid ? 120 : 80);
        close_world(w);
    }
}

int test_events(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_begins_and_ends_once_with_point_normal_and_impulse),
        cmocka_unit_test(a_near_miss_sends_nothing),
        cmocka_unit_test(losing_one_of_a_touching_pair_ends_the_contact_once),
        cmocka_unit_test(a_twin_that_takes_over_an_index_and_a_place_has_its_own_contact),
        cmocka_unit_test(a_sensor_reports_dynamic_and_kinematic_bodies_and_stops_neither),
        cmocka_unit_test(a_sensor_keeps_a_body_that_sleeps_in_it_and_finds_one_asleep),
        cmocka_unit_test(layers_collide_unless_a_rule_forbids_it),
        cmocka_unit_test(a_childs_collider_follows_its_parent_and_never_meets_it),
    };
    return cmocka_run_group_tests_name("events", tests, NULL, NULL);
}
