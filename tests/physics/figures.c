/* Capsules, chains, concave polygons and conveyors. */
#include "concave.h"
#include "harness.h"
#include "manifold.h"
#include "time_of_impact.h"

static const weft_Vec2 CUP[] = {{-50, -40}, {-40, -40}, {-40, -10}, {40, -10},
                                {40, -40},  {50, -40},  {50, 0},    {-50, 0}};

TEST(a_capsule_rests_on_its_side_or_its_end_and_has_its_inertia) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity lying = turned(w, add_capsule(w, 0, -40, 10, 60), 1),
                upright = add_capsule(w, 200, -40, 10, 60);
    weft_Entity above = turned(w, add_capsule(w, 200, -100, 5, 30), 0),
                round = add_capsule(w, 400, -40, 10, 12);
    run_checked(w, 200);
    assert_near(AT(lying).y, -10, 0.1);
    assert_near(fabsf(sinf(ANGLE(lying))), 1, 1e-4);
    assert_near(AT(upright).y, -30, 0.1);
    assert_near(AT(above).y, -75, 0.2);
    assert_near(AT(round).y, -10, 0.1);
    assert_true(ASLEEP(lying));

    double moment = 0, area = 0; /* summed over a fine lattice */
    for (int i = -200; i < 200; i++)
        for (int j = -600; j < 600; j++) {
            double x = (i + 0.5) / 20, y = (j + 0.5) / 20;
            if (hypot(x, fmax(fabs(y) - 20, 0)) <= 10) moment += x * x + y * y, area++;
        }
    weft_apply_impulse_at(w, upright, (weft_Vec2){1, 0},
                          (weft_Vec2){AT(upright).x, AT(upright).y - 1000});
    assert_near(SPIN(upright), 1000 * area / moment, 0.01);
    close_world(w);
}

static void make_any_shape(weft_Random *random, Shape *shape, uint32_t kind) {
    Vec centre = {weft_random_range(random, -25, 25), weft_random_range(random, -25, 25)};
    Vec turn = rotation(weft_random_below(random, 3) ? weft_random_range(random, -4, 4) : 0);
    Vec half = {weft_random_range(random, 2, 8), weft_random_range(random, 9, 20)};
    if (kind == 0) make_capsule(shape, centre, turn, half);
    if (kind == 1) make_box(shape, centre, turn, half);
    if (kind == 2) make_circle(shape, centre, half.x);
    if (kind == 3) make_line(shape, centre, turn, half.y, 0);
}

/* By walking along the capsule's core. */
static float distance_from_capsule(const Shape *capsule, const Shape *other) {
    float least = INFINITY;
    for (int i = -400; i <= 400; i++) {
        Vec normal, point = advance(sub(capsule->centre, other->centre), capsule->corners[0],
                                    (float)i / 400);
        least = fminf(least, weftp_core_distance(other, point, &normal));
    }
    return least - capsule->radius - other->radius;
}

TEST(a_capsule_meets_every_shape_at_the_true_distance_when_it_is_placed_or_cast) {
    weft_Random random = {3};
    int near = 0, hits = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        Shape capsule, other;
        Manifold manifold;
        Impact impact;
        make_any_shape(&random, &capsule, 0);
        make_any_shape(&random, &other, i % 4);
        float distance = distance_from_capsule(&capsule, &other);
        bool swap = i / 4 % 2, touches = weftp_collide(swap ? &other : &capsule,
                                                       swap ? &capsule : &other, 2, &manifold);
        if (fabsf(distance - 2) > 0.1f) assert_int_equal(touches, distance < 2);
        if (touches && distance > -1)
            assert_near(least_separation(&manifold), distance, 0.1), near++;
        if (distance < 0.1f) continue;
        Vec start = capsule.centre,
            motion = {weft_random_range(&random, -60, 60), weft_random_range(&random, -60, 60)};
        CastResult result = swap ? weftp_cast(&other, neg(motion), &capsule, 0, &impact)
                                 : weftp_cast(&capsule, motion, &other, 0, &impact);
        float flown = result == CAST_HIT ? impact.fraction : 1;
        for (int part = 1; part <= 4; part++) {
            capsule.centre = advance(start, motion, flown * (float)part / 4);
            assert_true(distance_from_capsule(&capsule, &other) > -0.01f);
        }
        if (result == CAST_HIT)
            assert_near(distance_from_capsule(&capsule, &other), 0, 0.02), hits++;
    }
    assert_true(near > 100 && hits > 200);
}

static weft_Entity add_level_chain(weft_World *w, float step) {
    weft_Vec2 points[200];
    for (int i = 0; i < 200; i++) points[i] = (weft_Vec2){step * (float)(i - 10), 0};
    return add_chain(w, points, 200);
}

static weft_Entity add_slider(weft_World *w, int shape, float side) {
    float y = -10 * side;
    weft_Entity body = shape == 0   ? add_box(w, 0, y, 20, 20)
                       : shape == 1 ? add_ball(w, 0, y, 10)
                                    : turned(w, add_capsule(w, 0, y, 10, 50), WEFT_PI / 2);
    return made_of(w, body, 0, 0);
}

TEST(nothing_catches_on_the_corners_of_a_level_chain_from_either_side_and_it_is_one_contact) {
    for (int kind = 0; kind < 24; kind++) {
        float side = kind % 2 ? -1 : 1, speed = kind / 2 % 2 ? 900 : 60;
        weft_World *w = open_world(980 * side);
        weft_Entity chain = add_level_chain(w, 13),
                    body = moving(w, add_slider(w, kind / 4 % 3, side), speed, 0);
        weft_Body_mut(w, body)->fixed_rotation = kind >= 12;
        for (int step = 1; step <= 120; step++) {
            run_checked(w, 1);
            assert_near(SPEED(body).x, speed, 0.3);
            assert_near(AT(body).x, speed * STEP * (float)step, 0.5);
            assert_near(AT(body).y, -10 * side, 0.1);
        }
        assert_int_equal(log_of(w)->begins, 1);
        assert_int_equal(log_of(w)->ends, 0);
        assert_true(weft_touching(w, chain, body, NULL));
        close_world(w);
    }
}

TEST(a_body_slides_through_a_valley_of_segments_and_up_the_other_side) {
    for (int shape = 0; shape < 3; shape++) {
        weft_World *w = open_world(980);
        weft_Vec2 points[101];
        for (int i = 0; i <= 100; i++)
            points[i] = (weft_Vec2){-400 * cosf((float)i * WEFT_PI / 100),
                                    400 * sinf((float)i * WEFT_PI / 100)};
        add_chain(w, points, 101);
        weft_Entity body = add_slider(w, shape, 1);
        weft_place(w, turned(w, body, ANGLE(body) + 1), (weft_Vec2){-389 * sinf(1), 389 * cosf(1)});
        float start = AT(body).y, highest = INFINITY;
        for (int step = 0; step < 150; step++) {
            run(w, 1);
            if (AT(body).x > 0) highest = fminf(highest, AT(body).y);
        }
        assert_between(highest, start - 1, start + 20);
        close_world(w);
    }
}

TEST(a_looped_chain_holds_a_gas_of_any_speed_and_no_ray_slips_out) {
    weft_World *w = open_world(0);
    weft_Random random = {8};
    weft_Vec2 points[12];
    for (int i = 0; i < 12; i++)
        points[i] = scale(rotation((float)i * WEFT_PI / 6), i % 2 ? 200 : 150);
    weft_ChainCollider_mut(w, made_of(w, add_chain(w, points, 12), 0, 1))->loop = true;
    for (int i = 0; i < 12; i++)
        assert_true(weft_cast_ray(w, vec(0, 0), scale(points[i], 3), NULL, NULL));
    for (int i = 0; i < 30; i++) {
        Vec velocity = scale(rotation((float)i), i < 3 ? 30000 : 500);
        moving(w, add_any(w, &random, 90, 12), velocity.x, velocity.y);
    }
    run_checked(w, 200);
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);)
        assert_true(hypotf(it.position->x, it.position->y) < 200);
    close_world(w);
}

TEST(a_character_walks_the_length_of_a_hilly_chain_without_a_stop) {
    for (int capsule = 0; capsule < 2; capsule++) {
        weft_World *w = open_world(980);
        weft_Vec2 hills[80];
        for (int i = 0; i < 80; i++)
            hills[i] = (weft_Vec2){(float)i * 16 - 40, 20 * sinf((float)i * 0.3f)};
        add_chain(w, hills, 80);
        weft_Entity hero =
            as_character(w, capsule ? add_capsule(w, 0, -30, 8, 32) : add_box(w, 0, -30, 16, 32));
        run(w, 30);
        for (int step = 1; step <= 300; step++) {
            weft_Velocity_mut(w, hero)->x = 180;
            run(w, 1);
            assert_true(weft_Character_get(w, hero)->grounded);
            assert_near(AT(hero).x, 3 * step, 0.5);
        }
        assert_int_equal(log_of(w)->begins, 1);
        close_world(w);
    }
}

TEST(a_concave_polygon_holds_what_falls_into_it_and_queries_see_its_hollow) {
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        weft_World *w = open_world(980);
        add_floor(w);
        weft_Entity cup = add_polygon(w, 0, 0, CUP, 8), ball = add_ball(w, 0, -80, 5),
                    box = add_box(w, 20, -60, 10, 10);
        if (dynamic) weft_Body_add(w, cup);
        weft_Hit hit;
        assert_int_equal(weft_overlap_point(w, vec(0, -25), NULL, NULL, 0), 0);
        assert_int_equal(weft_overlap_box(w, vec(0, -20), 200, 30, NULL, NULL, 0), 1);
        assert_true(weft_cast_ray(w, vec(0, -25), vec(100, -25), NULL, &hit));
        assert_near(hit.point.x, 40, 1e-3);
        assert_false(weft_cast_ray(w, vec(-45, -25), vec(100, -25), NULL, &hit));
        assert_true(weft_nearest(w, vec(0, -25), 100, NULL, &hit));
        assert_near(hit.distance, 15, 1e-3);
        run_checked(w, 120);
        assert_near(AT(ball).y, -15, 0.2);
        assert_near(AT(box).y, -15, 0.2);
        assert_true(ASLEEP(ball) && weft_touching(w, cup, box, NULL));
        assert_int_equal(log_of(w)->begins - log_of(w)->ends, 2 + dynamic);
        assert_int_equal(log_of(w)->warnings, 0);
        close_world(w);
    }
}

TEST(the_pieces_of_any_simple_outline_are_convex_and_have_its_area) {
    weft_Random random = {5};
    int cut = 0;
    for (int trial = 0; trial < 20000; trial++) {
        Vec points[MAX_CORNERS];
        int count = 4 + trial % 13;
        bool star = trial % 2; /* or else on a lattice, with many corners in line */
        if (!star) count = 4 + trial % 5;
        for (int i = 0; i < count; i++) {
            float x = (float)weft_random_below(&random, 5),
                  y = (float)weft_random_below(&random, 5);
            points[i] = star ? scale(rotation(-2 * WEFT_PI * (float)i / (float)count), 1 + x + y)
                             : vec(x, y);
        }
        Ring ring;
        Shape pieces[MAX_CONVEX_PIECES];
        if (!weftp_make_ring(&ring, points, count)) {
            assert_false(star);
            continue;
        }
        double area = 0;
        int piece_count = weftp_cut_ring(&ring, pieces);
        for (int i = 0; i < piece_count; i++) area += weftp_shape_moments(&pieces[i]).area;
        assert_near(area, fabsf(weftp_outline_moments(points, count).area), 1e-3);
        cut += piece_count > 1;
    }
    assert_true(cut > 8000);
}

TEST(a_chain_or_a_capsule_at_fault_is_named_and_ignored) {
    for (int kind = 0; kind < 3; kind++) {
        weft_World *w = open_world(0);
        if (kind == 0) add_chain(w, (weft_Vec2[]){{1, 1}, {1, 1}}, 2);
        if (kind == 1) add_chain(w, (weft_Vec2[]){{1, 1}, {NAN, 1}}, 2);
        if (kind == 2) add_capsule(w, 0, 0, 5, NAN);
        run_checked(w, 2);
        assert_int_equal(log_of(w)->warnings, 1);
        assert_non_null(strstr(log_of(w)->warning, kind < 2 ? "ChainCollider" : "CapsuleCollider"));
        assert_false(weft_nearest(w, vec(0, 0), INFINITY, NULL, NULL));
        close_world(w);
    }
}

TEST(a_query_may_be_a_capsule) {
    weft_World *w = open_world(0);
    add_floor(w);
    weft_Hit hit;
    weft_Shape capsule = {.position = {0, -100}, .radius = 5, .height = 40, .capsule = true};
    assert_true(weft_cast_shape(w, &capsule, vec(0, 200), NULL, &hit));
    assert_near(hit.distance, 80, 1e-3);
    assert_near(hit.point.y, 0, 1e-3);
    close_world(w);
}

TEST(a_conveyor_carries_crates_and_characters_and_wakes_what_sleeps_on_it) {
    for (int first = 0; first < 2; first++) {
        weft_World *w = open_world(980);
        weft_Entity crate = first ? add_box(w, 0, -10, 20, 20) : weft_null_entity(),
                    belt = add_floor(w);
        if (!first) crate = add_box(w, 0, -10, 20, 20);
        weft_Entity hero = as_character(w, add_box(w, -300, -10.05f, 20, 20)),
                    stuck = add_box(w, 490, -10, 20, 20);
        add_wall(w, 510, -20, 20, 40);
        run_checked(w, 60);
        assert_true(ASLEEP(crate));
        weft_Material_add(w, belt)->surface_speed = 60;
        run_checked(w, 120);
        assert_near(SPEED(crate).x, 60, 0.05);
        assert_near(AT(hero).x, -180, 0.1);
        assert_near(weft_Character_get(w, hero)->ground_velocity.x, 60, 1e-3);
        assert_false(ASLEEP(stuck));
        close_world(w);
    }
}

int test_figures(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capsule_rests_on_its_side_or_its_end_and_has_its_inertia),
        cmocka_unit_test(
            a_capsule_meets_every_shape_at_the_true_distance_when_it_is_placed_or_cast),
        cmocka_unit_test(
            nothing_catches_on_the_corners_of_a_level_chain_from_either_side_and_it_is_one_contact),
        cmocka_unit_test(a_body_slides_through_a_valley_of_segments_and_up_the_other_side),
        cmocka_unit_test(a_looped_chain_holds_a_gas_of_any_speed_and_no_ray_slips_out),
        cmocka_unit_test(a_character_walks_the_length_of_a_hilly_chain_without_a_stop),
        cmocka_unit_test(a_concave_polygon_holds_what_falls_into_it_and_queries_see_its_hollow),
        cmocka_unit_test(the_pieces_of_any_simple_outline_are_convex_and_have_its_area),
        cmocka_unit_test(a_chain_or_a_capsule_at_fault_is_named_and_ignored),
        cmocka_unit_test(a_query_may_be_a_capsule),
        cmocka_unit_test(a_conveyor_carries_crates_and_characters_and_wakes_what_sleeps_on_it),
    };
    return cmocka_run_group_tests_name("figures", tests, NULL, NULL);
}
