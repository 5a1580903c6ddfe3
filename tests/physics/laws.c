/* Motion and response, against formulas. */
#include "harness.h"

TEST(free_fall_follows_the_formula_and_gravity_scale) {
    weft_World *w = open_world(980);
    weft_Entity ball = add_ball(w, 0, 0, 5), feather = add_ball(w, 100, 0, 5);
    weft_Entity bare = moving(w, weft_spawn(w), 30, 0);
    weft_Body_mut(w, feather)->gravity_scale = 0.5f;
    run(w, 60);
    assert_near(SPEED(ball).y, 980, 0.01);
    assert_near(AT(ball).y, 490, 2.5);
    assert_near(AT(feather).y, 245, 1.25);
    assert_near(AT(bare).x, 30, 0.001);
    assert_near(AT(bare).y, AT(ball).y, 0);
    close_world(w);
}

TEST(physics_moves_only_bodies_and_nothing_while_paused) {
    weft_World *w = open_world(100);
    weft_Entity wall = add_wall(w, 0, 0, 10, 10),
                fixed = moving(w, add_box(w, 50, 0, 10, 10), 9, 9);
    weft_Entity lift = kinematic(w, moving(w, add_box(w, 100, 0, 10, 10), 0, -60));
    weft_Velocity_set(w, wall, (weft_Velocity){9, 9});
    weft_Body_mut(w, fixed)->type = weft_BodyType_static;
    weft_Spin_mut(w, lift)->rate = 2;
    run(w, 60);
    weft_Physics_mut(w)->paused = true;
    run(w, 60);
    assert_near(AT(wall).y, 0, 0);
    assert_near(AT(fixed).y, 0, 0);
    assert_near(AT(lift).y, -60, 0.001);
    assert_near(ANGLE(lift), 2, 0.001);
    close_world(w);
}

TEST(a_bounce_reaches_the_square_of_restitution_times_the_drop) {
    for (int tenths = 3; tenths <= 10; tenths++) {
        for (int shape = 0; shape < 2; shape++) {
            float restitution = (float)tenths / 10, top = 0;
            weft_World *w = open_world(980);
            add_floor(w);
            weft_Entity body = shape ? add_box(w, 0, -310, 20, 20) : add_ball(w, 0, -310, 10);
            made_of(w, body, 0.6f, restitution);
            while (SPEED(body).y >= 0 && weft_step_count(w) < 100) run(w, 1);
            for (; SPEED(body).y < 0; run(w, 1)) top = fminf(top, AT(body).y + 10);
            assert_near(-top, 300 * restitution * restitution, 1.5);
            assert_near(ANGLE(body), 0, 1e-3);
            close_world(w);
        }
    }
}

TEST(a_bouncing_ball_comes_to_rest) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity ball = made_of(w, add_ball(w, 0, -200, 10), 0.6f, 0.8f);
    run(w, 600);
    assert_true(ASLEEP(ball));
    assert_near(AT(ball).y, -10, 0.05);
    close_world(w);
}

TEST(a_head_on_hit_gives_the_textbook_velocities) {
    const float speeds[] = {3, 50, 400}, restitutions[] = {0, 0.5f, 1};
    for (int i = 0; i < 9; i++) {
        float speed = speeds[i / 3], e = restitutions[i % 3];
        weft_World *w = open_world(0);
        weft_Entity light =
            made_of(w, moving(w, add_ball(w, -22 - speed / 2, 0, 10), speed, 0), 0, e);
        weft_Entity heavy = add_ball(w, 0, 0, 10);
        weft_Body_mut(w, heavy)->mass = 3;
        run(w, 120);
        assert_near(SPEED(light).x, speed * (1 - 3 * e) / 4, speed * 1e-3);
        assert_near(SPEED(heavy).x, speed * (1 + e) / 4, speed * 1e-3);
        close_world(w);
    }
}

TEST(a_hit_passes_along_a_row_of_balls_to_the_last) {
    weft_World *w = open_world(0);
    weft_Entity balls[5];
    for (int i = 0; i < 5; i++) balls[i] = made_of(w, add_ball(w, (float)(-20 * i), 0, 10), 0, 1);
    made_of(w, moving(w, add_ball(w, -150, 0, 10), 200, 0), 0, 1);
    run(w, 60);
    for (int i = 0; i < 5; i++) assert_near(SPEED(balls[i]).x, i ? 0 : 200, 0.01);
    close_world(w);
}

typedef struct Totals {
    double x, y, energy;
} Totals;

static Totals totals_of(weft_World *w) {
    Totals totals = {0};
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) {
        const weft_BoxCollider *box = weft_BoxCollider_get(w, it.entity);
        double inertia = box ? (box->width * box->width + box->height * box->height) / 12 : 0;
        double x = it.velocity->x, y = it.velocity->y, mass = it.body->mass;
        totals.x += mass * x;
        totals.y += mass * y;
        totals.energy += mass * (x * x + y * y + inertia * it.spin->rate * it.spin->rate) / 2;
    }
    return totals;
}

TEST(glancing_elastic_hits_keep_momentum_and_energy) {
    weft_Random random = {1};
    for (int trial = 0; trial < 60; trial++) {
        weft_World *w = open_world(0);
        float aside = weft_random_range(&random, -14, 14);
        weft_Entity a = trial % 2 ? add_ball(w, -60, aside, 10) : add_box(w, -60, aside, 30, 16);
        weft_Entity b = trial % 3 ? add_ball(w, 0, 0, 8) : add_box(w, 0, 0, 16, 24);
        made_of(w, turned(w, moving(w, a, 150, 0), weft_random_range(&random, 0, 3)), 0, 1);
        weft_Body_mut(w, moving(w, b, -40, 0))->mass = weft_random_range(&random, 0.5f, 5);
        Totals before = totals_of(w);
        run(w, 60);
        Totals after = totals_of(w);
        assert_true(log_of(w)->begins > 0);
        assert_near(after.x, before.x, 0.01);
        assert_near(after.y, before.y, 0.01);
        assert_near(after.energy / before.energy, 1, 0.002);
        close_world(w);
    }
}

TEST(a_gas_keeps_its_energy_and_stays_in_its_box) {
    weft_World *w = open_world(0);
    Scene scene = scene_gas(w, 200, 1);
    double before = totals_of(w).energy;
    run(w, 1200);
    assert_near(totals_of(w).energy / before, 1, 0.01);
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) {
        assert_between(it.position->x, 0, scene.max.x - 20);
        assert_between(it.position->y, 0, scene.max.y - 20);
    }
    close_world(w);
}

TEST(the_balls_scene_has_ten_named_balls_that_keep_moving) {
    weft_World *w = open_world(0);
    assert_true(scene_balls(w, 7).ok);
    assert_int_equal(weft_entity_count(w), 14);
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) {
        assert_memory_equal(weft_Name_get(w, it.entity)->text, "Ball ", 5);
        assert_between(fmaxf(fabsf(it.velocity->x), fabsf(it.velocity->y)), 0, 100);
    }
    double before = totals_of(w).energy;
    run(w, 7200);
    assert_near(totals_of(w).energy / before, 1, 0.002);
    close_world(w);
}

TEST(a_box_starts_to_slide_at_the_angle_of_friction) {
    const float friction = sqrtf(0.8f * 0.2f), limit = weft_atan2(friction, 1);
    for (int steeper = 0; steeper < 2; steeper++) {
        float angle = limit + (steeper ? 0.01f : -0.01f), sine = weft_sin(angle),
              cosine = weft_cos(angle);
        weft_World *w = open_world(980);
        made_of(w, turned(w, add_wall(w, 0, 0, 2000, 20), angle), 0.8f, 0);
        weft_Entity box =
            made_of(w, turned(w, add_box(w, 20 * sine, -20 * cosine, 40, 20), angle), 0.2f, 0);
        run(w, 120);
        float speed = steeper ? 2 * 980 * (sine - friction * cosine) : 0;
        assert_near(SPEED(box).x / cosine, speed, 0.1 + 0.03 * speed);
        assert_near(AT(box).x / cosine - 20 * sine / cosine, speed, 0.5 + 0.06 * speed);
        close_world(w);
    }
}

TEST(default_friction_stops_a_box_and_rolls_a_ball) {
    weft_World *w = open_world(1000);
    add_floor(w);
    weft_Entity box = moving(w, add_box(w, -500, -10, 40, 20), 300, 0);
    weft_Entity ball = moving(w, add_ball(w, 0, -10, 10), 300, 0);
    weft_Entity upright = moving(w, add_ball(w, -900, -10, 10), 300, 0);
    weft_Body_mut(w, upright)->fixed_rotation = true;
    run(w, 60);
    assert_near(AT(box).x + 500, 300 * 300 / (2 * 0.6 * 1000), 1.5);
    assert_near(SPEED(ball).x, 200, 1);
    assert_near(weft_Spin_get(w, ball)->rate, 20, 0.1);
    assert_near(SPEED(upright).x, 0, 0.01);
    assert_near(ANGLE(upright), 0, 0);
    close_world(w);
}

TEST(damping_decays_exponentially) {
    weft_World *w = open_world(0);
    weft_Entity ball = moving(w, add_ball(w, 0, 0, 5), 100, 0);
    weft_Body_mut(w, ball)->linear_damping = 1;
    weft_Body_mut(w, ball)->angular_damping = 2;
    weft_Spin_mut(w, ball)->rate = 10;
    run(w, 60);
    assert_near(SPEED(ball).x, 100 * exp(-1), 0.2);
    assert_near(weft_Spin_get(w, ball)->rate, 10 * exp(-2), 0.02);
    close_world(w);
}

TEST(impulses_and_forces_act_by_mass_and_inertia) {
    weft_World *w = open_world(0);
    weft_Entity struck = add_ball(w, 0, 0, 10), pushed = add_ball(w, 0, 500, 10);
    weft_Body_mut(w, struck)->mass = weft_Body_mut(w, pushed)->mass = 2;
    assert_true(weft_apply_impulse(w, struck, (weft_Vec2){10, 0}));
    assert_true(weft_apply_impulse_at(w, struck, (weft_Vec2){0, 20}, (weft_Vec2){10, 0}));
    assert_near(SPEED(struck).x, 5, 1e-5);
    assert_near(SPEED(struck).y, 10, 1e-5);
    assert_near(weft_Spin_get(w, struck)->rate, 2, 1e-5);
    assert_true(weft_apply_force(w, pushed, (weft_Vec2){600, 0}));
    assert_true(weft_apply_force_at(w, pushed, (weft_Vec2){0, 1200}, (weft_Vec2){10, 500}));
    run(w, 5); /* a force lasts for one step */
    assert_near(SPEED(pushed).x, 5, 1e-4);
    assert_near(weft_Spin_get(w, pushed)->rate, 2, 1e-4);
    assert_false(weft_apply_impulse(w, add_floor(w), (weft_Vec2){1, 0}));
    assert_false(weft_apply_force(w, kinematic(w, pushed), (weft_Vec2){1, 0}));
    assert_false(weft_apply_force(w, weft_null_entity(), (weft_Vec2){1, 0}));
    close_world(w);
}

TEST(a_mass_that_is_not_positive_counts_as_one) {
    const float masses[] = {0, -3, NAN};
    for (int i = 0; i < 3; i++) {
        weft_World *w = open_world(0);
        weft_Entity ball = moving(w, add_ball(w, -30, 0, 10), 100, 0),
                    other = add_ball(w, 0, 0, 10);
        weft_Body_mut(w, ball)->mass = masses[i];
        run(w, 30);
        assert_near(SPEED(other).x, 50, 0.01);
        close_world(w);
    }
}

TEST(a_kinematic_body_pushes_and_carries_and_is_not_pushed_back) {
    weft_World *w = open_world(980);
    weft_Entity lift = kinematic(w, moving(w, add_box(w, 0, 10, 200, 20), 30, -30));
    weft_Entity crate = moving(w, add_box(w, 0, -10, 20, 20), 30, -30);
    run(w, 120);
    assert_near(AT(lift).y, -50, 0.001);
    assert_near(AT(crate).x, 60, 0.1);
    assert_near(AT(crate).y, -70, 0.1);
    close_world(w);
}

TEST(a_pyramid_of_twenty_rows_stands_for_a_minute_and_falls_asleep) {
    for (int insomnia = 0; insomnia < 2; insomnia++) {
        weft_World *w = open_world(0);
        scene_pyramid(w, 20);
        weft_Physics_mut(w)->gravity.y = 980;
        weft_Physics_mut(w)->never_sleep = insomnia;
        run(w, insomnia ? 900 : 3600);
        float top = 0;
        for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) {
            assert_int_equal(it.sleep->asleep, !insomnia);
            assert_near(it.rotation->angle, 0, 0.005);
            assert_near(remainderf(it.position->x, 16), 0, 1);
            top = fminf(top, it.position->y);
        }
        assert_near(top, -19.5 * 32, 1.5);
        close_world(w);
    }
}

TEST(a_tall_pyramid_does_not_sway) {
    weft_World *w = open_world(0);
    scene_pyramid(w, 40);
    weft_Entity top = {0};
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);)
        if (it.position->y < -39 * 32) top = it.entity;
    for (int step = 0; step < 150; step++) {
        run(w, 1);
        assert_near(AT(top).x, 0, 0.6);
    }
    close_world(w);
}

TEST(a_tower_of_ten_boxes_dropped_one_on_another_stands) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity top = {0};
    for (int i = 0; i < 10; i++) top = add_box(w, (float)(i % 2), -12 - 22 * (float)i, 20, 20);
    run(w, 600);
    assert_true(ASLEEP(top));
    assert_near(AT(top).x, 1, 2);
    assert_near(AT(top).y, -190, 1);
    close_world(w);
}

TEST(a_light_box_bears_one_twenty_times_its_mass) {
    weft_World *w = open_world(980);
    add_floor(w);
    add_box(w, 0, -16, 32, 32);
    weft_Entity heavy = add_box(w, 0, -48, 32, 32);
    weft_Body_mut(w, heavy)->mass = 20;
    run(w, 300);
    assert_true(ASLEEP(heavy));
    assert_near(AT(heavy).y, -48, 0.5);
    close_world(w);
}

TEST(a_steady_force_does_not_add_up_during_a_pause) {
    weft_World *w = open_world(0);
    weft_Entity boat = add_ball(w, 0, 0, 5);
    for (int step = 0; step < 100; step++) {
        weft_Time_mut(w)->paused = step < 50;
        weft_Physics_mut(w)->paused = step >= 50 && step < 99;
        weft_apply_force(w, boat, (weft_Vec2){60, 0});
        run(w, 1);
    }
    assert_near(SPEED(boat).x, 1, 1e-4);
    close_world(w);
}

int test_laws(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_follows_the_formula_and_gravity_scale),
        cmocka_unit_test(physics_moves_only_bodies_and_nothing_while_paused),
        cmocka_unit_test(a_bounce_reaches_the_square_of_restitution_times_the_drop),
        cmocka_unit_test(a_bouncing_ball_comes_to_rest),
        cmocka_unit_test(a_head_on_hit_gives_the_textbook_velocities),
        cmocka_unit_test(a_hit_passes_along_a_row_of_balls_to_the_last),
        cmocka_unit_test(glancing_elastic_hits_keep_momentum_and_energy),
        cmocka_unit_test(a_gas_keeps_its_energy_and_stays_in_its_box),
        cmocka_unit_test(the_balls_scene_has_ten_named_balls_that_keep_moving),
        cmocka_unit_test(a_box_starts_to_slide_at_the_angle_of_friction),
        cmocka_unit_test(default_friction_stops_a_box_and_rolls_a_ball),
        cmocka_unit_test(damping_decays_exponentially),
        cmocka_unit_test(impulses_and_forces_act_by_mass_and_inertia),
        cmocka_unit_test(a_mass_that_is_not_positive_counts_as_one),
        cmocka_unit_test(a_kinematic_body_pushes_and_carries_and_is_not_pushed_back),
        cmocka_unit_test(a_pyramid_of_twenty_rows_stands_for_a_minute_and_falls_asleep),
        cmocka_unit_test(a_tall_pyramid_does_not_sway),
        cmocka_unit_test(a_tower_of_ten_boxes_dropped_one_on_another_stands),
        cmocka_unit_test(a_light_box_bears_one_twenty_times_its_mass),
        cmocka_unit_test(a_steady_force_does_not_add_up_during_a_pause),
    };
    return cmocka_run_group_tests_name("laws", tests, NULL, NULL);
}
