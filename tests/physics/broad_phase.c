/* The grid, against brute force. */
#include "harness.h"
#include "physics_world.h"

enum { BOXES = 500 };

static Bounds random_box(weft_Random *random, int style) {
    float range = style == 1 ? 30 : 600, size = weft_random_range(random, 5, 20);
    if (style >= 2) size = ldexpf(size, (int)weft_random_below(random, 9) - 5);
    if (style == 3 && weft_random_below(random, 100) == 0) size = 1e7f;
    Vec centre, reach = {size, size * weft_random_range(random, 0.05f, 1)};
    centre.x = weft_random_range(random, -range, range);
    centre.y = weft_random_range(random, -range, range);
    if (style == 4 && weft_random_below(random, 4) == 0) centre.x += 1e9f;
    if (style == 5) centre = vec(0, centre.y * 20);
    if (style == 6)
        return bounds_around(vec(32 * floorf(centre.x / 64), 32 * floorf(centre.y / 64)),
                             vec(16, 16));
    return bounds_around(centre, reach);
}

static void count_visit(void *context, uint32_t id) { ((int *)context)[id]++; }

TEST(the_grid_finds_exactly_the_pairs_and_boxes_that_brute_force_finds) {
    weft_World *w = open_world(0);
    weftp_Heap heap = weftp_world_heap(w);
    weft_Random random = {9};
    Grid grids[2] = {0};
    Pairs pairs = {.limit = SIZE_MAX};
    for (int trial = 0; trial < 84; trial++) {
        Bounds boxes[BOXES];
        uint32_t count = 1 + weft_random_below(&random, trial % 4 ? BOXES : 12);
        pairs.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = random_box(&random, trial % 7);
            assert_true(WEFTP_PUSH(&heap, grids[i % 5 == 0].pending, i));
        }
        for (int i = 0; i < 2; i++) {
            grids[i].use_avx2 = weft_use_avx2(w) && trial % 2;
            weftp_build_grid(&heap, &grids[i], boxes, (float)(trial % 3 * 25), NULL);
        }
        Pairing pairing = {.heap = &heap, .pairs = &pairs, .parts = 1 + (uint32_t)trial % 5};
        for (; pairing.part < pairing.parts; pairing.part++) {
            for (int i = 0; i < 2; i++) weftp_pairs_within(&pairing, &grids[i]);
            weftp_pairs_between(&pairing, &grids[0], &grids[1], 0);
        }
        bool(*found)[BOXES] = calloc(BOXES, sizeof *found);
        for (size_t i = 0; i < pairs.count; i++)
            found[pairs.items[i].a][pairs.items[i].b] = found[pairs.items[i].b][pairs.items[i].a] =
                true;
        Bounds area = grown(random_box(&random, trial % 7), 40);
        int visits[BOXES] = {0};
        for (int i = 0; i < 2; i++)
            weftp_search_grid(&grids[i],
                              &(Probe){.area = area, .visit = count_visit, .context = visits});
        for (uint32_t a = 0; a < count; a++) {
            assert_int_equal(visits[a], bounds_meet(boxes[a], area));
            for (uint32_t b = 0; b <= a; b++)
                if (found[a][b] != (a != b && bounds_meet(boxes[a], boxes[b])))
                    fail_msg("trial %d, boxes %u and %u", trial, a, b);
        }
        free(found);
    }
    for (int i = 0; i < 2; i++) weftp_release_grid(&heap, &grids[i]);
    WEFTP_RELEASE(&heap, pairs);
    close_world(w);
}

/* The work of finding pairs follows the boxes in a slot, and the memory follows the slots. */
TEST(one_huge_box_and_one_far_away_leave_the_grid_small_and_even) {
    enum { SMALL = 6400 };
    weft_World *w = open_world(0);
    weftp_Heap heap = weftp_world_heap(w);
    Bounds *boxes = calloc(SMALL + 2, sizeof *boxes);
    Grid grid = {0};

    for (int columns = 1; columns <= SMALL; columns *= 80) {
        for (int i = 0; i < SMALL; i++) {
            int column = i % columns, row = i / columns;
            boxes[i] = bounds_around(vec((float)column * 10, (float)row * 10), vec(5, 5));
        }
        boxes[SMALL] = bounds_around(vec(0, 0), vec(1e8f, 1e8f));
        boxes[SMALL + 1] = bounds_around(vec(1e9f, -1e9f), vec(5, 5));
        for (uint32_t i = 0; i < SMALL + 2; i++) assert_true(WEFTP_PUSH(&heap, grid.pending, i));
        weftp_build_grid(&heap, &grid, boxes, 0, NULL);
        assert_in_range(grid.starts.count, 1, 5 * SMALL);
        for (size_t slot = 0; slot + 1 < grid.starts.count; slot++)
            assert_in_range(grid.starts.items[slot + 1] - grid.starts.items[slot], 0, 10);
    }
    weftp_release_grid(&heap, &grid);
    free(boxes);
    close_world(w);
}

TEST(a_world_with_a_huge_floor_and_a_body_at_a_billion_works_as_usual) {
    weft_World *w = open_world(980);
    add_wall(w, 0, 500, 1e6f, 1000);
    weft_Entity far = add_ball(w, 1e9f, 1e9f, 5), last = far;
    for (int i = 0; i < 2000; i++) last = add_ball(w, (float)i * 12, -20, 5);
    run(w, 30);
    assert_near(AT(last).y, -5, 0.05);
    assert_near(SPEED(far).y, 490, 0.1);
    assert_int_equal(log_of(w)->begins, 2000);
    close_world(w);
}

TEST(twenty_thousand_bodies_on_one_spot_are_refused_before_they_take_all_the_memory) {
    weft_World *w = open_world(0);
    for (int i = 0; i < 20000; i++) add_ball(w, 0, 0, 5);
    run(w, 1);
    assert_non_null(strstr(weft_failure(w), "on one spot"));
    discard_world(w);
}

TEST(a_step_reports_exactly_the_circles_that_overlap_as_they_move_and_change) {
    enum { COUNT = 150 };
    weft_World *w = open_world(0);
    weft_Random random = {3};
    weft_Entity all[COUNT] = {{0}};
    for (int step = 0; step < 80; step++) {
        for (int i = 0; i < COUNT; i++) {
            if (step && weft_random_below(&random, step < 20 ? 10 : 400)) continue;
            if (!step || weft_random_below(&random, 2)) {
                weft_destroy(w, all[i]);
                all[i] = sensor(w, add_ball(w, 0, 0, i % 20 ? 12 : 90));
                weft_Body_mut(w, all[i])->type = (weft_BodyType)(i % 3);
            }
            weft_Position_mut(w, all[i])->x = weft_random_range(&random, -200, 200);
            weft_Position_mut(w, all[i])->y = weft_random_range(&random, -200, 200);
        }
        run_checked(w, 1);
        int touching = 0;
        for (int a = 0; a < COUNT; a++) {
            for (int b = 0; b < a; b++) {
                float reach = weft_CircleCollider_get(w, all[a])->radius +
                              weft_CircleCollider_get(w, all[b])->radius;
                bool expected =
                    (a % 3 != weft_BodyType_static || b % 3 != weft_BodyType_static) &&
                    hypotf(AT(all[a]).x - AT(all[b]).x, AT(all[a]).y - AT(all[b]).y) < reach;
                assert_int_equal(weft_touching(w, all[a], all[b], NULL), expected);
                touching += expected;
            }
        }
        assert_int_equal(log_of(w)->begins - log_of(w)->ends, touching);
    }
    close_world(w);
}

static size_t pairs_found(weft_World *w) {
    const PhysicsWorld *physics = present(weftp_refresh_physics(w));
    return physics->shares->keys.count + physics->shares->pairs.count;
}

TEST(pairs_that_layers_exclude_are_never_even_found) {
    weft_World *w = open_world(0);
    for (int i = 0; i < 5000; i++)
        weft_CircleCollider_mut(w, add_ball(w, 0, 0, 4))->layer = layer_ghost;
    add_ball(w, 0, 0, 10);
    add_wall(w, 0, 0, 10, 10);
    run(w, 1);
    assert_in_range(pairs_found(w), 1, 2);
    close_world(w);
}

TEST(a_long_slanting_wall_or_chain_is_paired_only_with_what_is_near_it) {
    for (int chain = 0; chain < 2; chain++) {
        weft_World *w = open_world(0);
        weft_Vec2 points[200];
        for (int i = 0; i < 200; i++)
            points[i] = (weft_Vec2){(float)i * 20 - 1000, (float)i * 20 - 1000};
        if (chain) add_chain(w, points, 200);
        if (!chain) turned(w, add_wall(w, 0, 0, 20000, 4), WEFT_PI / 4);
        for (int i = 0; i < 10000; i++)
            add_ball(w, (float)(i % 100) * 20, floorf((float)i / 100) * 20, 4);
        run_checked(w, 1);
        assert_int_equal(log_of(w)->begins, 100);
        assert_in_range(pairs_found(w), 100, 1500);
        close_world(w);
    }
}

TEST(a_step_does_not_look_at_static_colliders_that_nobody_has_touched) {
    weft_World *w = open_world(0);
    weft_Entity last = weft_null_entity();
    for (int i = 0; i < 5000; i++) last = add_wall(w, (float)i * 20, 0, 10, 10);
    run(w, 3);
    PhysicsWorld *physics = present(weftp_refresh_physics(w));
    assert_int_equal(physics->mirror.lively.count, 0);
    weft_place(w, last, (weft_Vec2){0, 500});
    weftp_refresh_physics(w);
    assert_int_equal(physics->mirror.lively.count, 1);
    assert_int_equal(physics->broad_phase.tiers[0].count, 1);
    close_world(w);
}

int test_broad_phase(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_exactly_the_pairs_and_boxes_that_brute_force_finds),
        cmocka_unit_test(one_huge_box_and_one_far_away_leave_the_grid_small_and_even),
        cmocka_unit_test(a_world_with_a_huge_floor_and_a_body_at_a_billion_works_as_usual),
        cmocka_unit_test(
            twenty_thousand_bodies_on_one_spot_are_refused_before_they_take_all_the_memory),
        cmocka_unit_test(a_step_reports_exactly_the_circles_that_overlap_as_they_move_and_change),
        cmocka_unit_test(pairs_that_layers_exclude_are_never_even_found),
        cmocka_unit_test(a_long_slanting_wall_or_chain_is_paired_only_with_what_is_near_it),
        cmocka_unit_test(a_step_does_not_look_at_static_colliders_that_nobody_has_touched),
    };
    return cmocka_run_group_tests_name("broad_phase", tests, NULL, NULL);
}
