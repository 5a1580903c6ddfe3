/* Colliders in a mirrored frame. */
#include "harness.h"

static const weft_Vec2 HOOK[] = {{0, 0}, {30, 0}, {30, 20}, {24, 20}, {24, 6}, {0, 6}};

/* A body with one collider of every kind, none of them symmetrical. */
static weft_Entity add_contraption(weft_World *w) {
    weft_Entity body = add_ball(w, 0, -200, 8);
    weft_CircleCollider_mut(w, body)->offset = (weft_Vec2){6, 2};
    weft_Entity arm = welded(w, add_wall(w, 0, 0, 30, 6), body, 30, -10);
    weft_LocalTransform_mut(w, arm)->angle = 0.5f;
    weft_BoxCollider_mut(w, arm)->offset.x = 5;
    weft_Entity hook = welded(w, add_polygon(w, 0, 0, HOOK, 6), arm, 20, 10);
    weft_Entity wedge = welded(w, add_polygon(w, 0, 0, HOOK, 3), body, -50, 10);
    weft_Entity hit_box = welded(w, sensor(w, add_capsule(w, 0, 0, 4, 20)), body, 20, 40);
    weft_CapsuleCollider_mut(w, hit_box)->offset.x = 9;
    weft_Part_remove(w, hit_box);
    weft_Part_remove(w, welded(w, sensor(w, add_chain(w, HOOK, 6)), body, -40, -50));
    const weft_Entity parts[] = {hook, wedge, hit_box};
    for (int i = 0; i < 3; i++) weft_Body_remove(w, parts[i]);
    weft_Mirrored_add(w, wedge);
    weft_follow_parents(w);
    return body;
}

TEST(every_kind_of_collider_is_found_where_its_reflection_would_be) {
    weft_World *plain = open_world(0), *w = open_world(0);
    add_contraption(plain);
    weft_Entity body = add_contraption(w);
    run_checked(w, 60);
    assert_true(weft_set_mirrored(w, body, true));
    weft_World *copy = load_copy(w, WEFT_JSON, 2);
    weft_Random random = {1};
    const weft_Filter all = {.sensors = true};
    uint32_t seen = 0;
    for (int i = 0; i < 2000; i++) {
        weft_Vec2 at = {weft_random_range(&random, -90, 90),
                        weft_random_range(&random, -270, -140)};
        weft_Entity expected[6], found[6];
        size_t count = weft_overlap_circle(plain, at, 1, &all, expected, 6);
        at.x = -at.x;
        assert_int_equal(weft_overlap_circle(i % 2 ? w : copy, at, 1, &all, found, 6), count);
        for (size_t k = 0; k < count; k++) {
            assert_entity(found[k], expected[k]);
            seen |= 1u << found[k].index;
        }
    }
    assert_int_equal(seen, 63);
    close_world(plain), close_world(w), close_world(copy);
}

TEST(a_mirrored_compound_spins_the_other_way_and_rolls_back) {
    weft_World *plain = open_world(980), *w = open_world(980);
    weft_Entity model = add_contraption(plain), body = add_contraption(w);
    add_floor(w);
    weft_set_mirrored(w, body, true);
    weft_apply_impulse_at(plain, model, (weft_Vec2){10, -40}, (weft_Vec2){50, -190});
    weft_apply_impulse_at(w, body, (weft_Vec2){-10, -40}, (weft_Vec2){-50, -190});
    run(plain, 10), run_checked(w, 10);
    assert_true(fabsf(ANGLE(body)) > 0.05f);
    assert_near(ANGLE(body), -weft_Rotation_get(plain, model)->angle, 1e-4);
    assert_near(AT(body).x, -weft_Position_get(plain, model)->x, 1e-3);

    weft_Snapshot *before = weft_snapshot_create();
    weft_snapshot_take(before, w);
    weft_World *copy = load_copy(w, WEFT_BINARY, 2);
    weft_Mirrored_remove(w, body);
    run_checked(w, 20);
    weft_snapshot_restore(before, w);
    for (int round = 0; round < 8; round++) {
        run_checked(w, 25), run_checked(copy, 25);
        assert_same_worlds(w, copy, "after a restore and a load");
        weft_set_mirrored(w, body, round % 2), weft_set_mirrored(copy, body, round % 2);
    }
    weft_snapshot_destroy(before);
    close_world(plain), close_world(w), close_world(copy);
}

TEST(a_hit_box_that_is_mirrored_wakes_and_meets_what_is_on_the_other_side) {
    weft_World *w = open_world(0);
    weft_Entity body = add_box(w, 0, 0, 10, 10), victim = add_ball(w, -30, 0, 5);
    weft_Entity hit_box = welded(w, sensor(w, add_wall(w, 0, 0, 10, 10)), body, 30, 0);
    run_checked(w, 60);
    assert_true(ASLEEP(body) && log_of(w)->begins == 0);
    weft_Mirrored_add(w, body);
    run_checked(w, 1);
    assert_true(weft_touching(w, hit_box, victim, NULL));
    close_world(w);
}

TEST(a_mirrored_conveyor_runs_backwards_and_a_one_way_wall_faces_about) {
    weft_World *w = open_world(980);
    weft_Entity belt = add_floor(w), crate = add_box(w, 0, -10, 20, 20);
    weft_Material_add(w, belt)->surface_speed = 50;
    weft_Entity wall = add_wall(w, -60, -30, 10, 60);
    weft_OneWay_add(w, wall)->direction = (weft_Vec2){-1, 0};
    weft_Mirrored_add(w, belt), weft_Mirrored_add(w, wall);
    run_checked(w, 180);
    assert_near(AT(crate).x, -45, 1);
    close_world(w);
}

int test_mirrors(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_collider_is_found_where_its_reflection_would_be),
        cmocka_unit_test(a_mirrored_compound_spins_the_other_way_and_rolls_back),
        cmocka_unit_test(a_hit_box_that_is_mirrored_wakes_and_meets_what_is_on_the_other_side),
        cmocka_unit_test(a_mirrored_conveyor_runs_backwards_and_a_one_way_wall_faces_about),
    };
    return cmocka_run_group_tests_name("mirrors", tests, NULL, NULL);
}
