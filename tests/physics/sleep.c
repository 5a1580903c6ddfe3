/* Falling asleep, and everything that must wake a body. */
#include "harness.h"

enum { PRODS = 14 };

static void prod(weft_World *w, int how, weft_Entity floor, weft_Entity base) {
    switch (how) {
    case 0: weft_Velocity_mut(w, base)->x = 1; break;
    case 1: weft_Spin_mut(w, base)->rate = 0.1f; break;
    case 2: weft_Position_mut(w, base)->x += 300; break;
    case 3: weft_Rotation_mut(w, base)->angle += 0.1f; break;
    case 4: weft_BoxCollider_mut(w, base)->height = 10; break;
    case 5: weft_apply_force(w, base, (weft_Vec2){5, 0}); break;
    case 6: weft_Sleep_mut(w, base)->asleep = false; break;
    case 7: weft_destroy(w, base); break;
    case 8: weft_Position_mut(w, floor)->y += 0.5f; break;
    case 9: made_of(w, floor, 0, 0); break;
    case 10: weft_Physics_mut(w)->gravity.y = -980; break;
    case 11: add_wall(w, 12, -10, 10, 10); break;
    case 12: kinematic(w, moving(w, floor, 5, 0)); break;
    default: add_ball(w, -15, -5, 5);
    }
}

TEST(any_disturbance_wakes_the_whole_stack_and_no_other) {
    for (int how = 0; how < PRODS; how++) {
        weft_World *w = open_world(980);
        weft_Entity floor = add_floor(w), base = add_box(w, 0, -10, 20, 20);
        add_box(w, 0, -30, 20, 20);
        weft_Entity top = add_box(w, 0, -50, 20, 20), apart = add_box(w, -500, -10, 20, 20);
        run_checked(w, 90);
        assert_true(ASLEEP(top) && ASLEEP(apart));
        prod(w, how, floor, base);
        run_checked(w, 1);
        assert_false(ASLEEP(top));
        assert_int_equal(ASLEEP(apart), how < 8 || how == 11 || how == 13);
        close_world(w);
    }
}

TEST(writing_the_same_values_wakes_nothing) {
    weft_World *w = open_world(980);
    weft_Entity lift = kinematic(w, add_floor(w)), box = add_box(w, 0, -10, 20, 20);
    run_checked(w, 90);
    weft_Position_set(w, box, AT(box));
    moving(w, box, 0, 0);
    made_of(w, lift, 0.6f, 0);
    run_checked(w, 1);
    assert_true(ASLEEP(box));
    close_world(w);
}

TEST(a_slow_drift_or_a_slow_fall_never_sleeps) {
    weft_World *w = open_world(0.01f);
    weft_Entity drifting = moving(w, add_ball(w, 0, 0, 5), 0.5f, 0),
                falling = add_ball(w, 99, 0, 5);
    weft_Entity alert = add_ball(w, 200, 0, 5);
    weft_Body_mut(w, drifting)->gravity_scale = weft_Body_mut(w, alert)->gravity_scale = 0;
    weft_Body_mut(w, alert)->never_sleep = true;
    run(w, 600);
    assert_near(AT(drifting).x, 5, 0.01);
    assert_near(AT(falling).y, 0.5, 0.01);
    assert_false(ASLEEP(alert));
    close_world(w);
}

TEST(a_body_that_was_static_for_a_while_does_not_sleep_in_the_air) {
    weft_World *w = open_world(980);
    weft_Entity floor = add_floor(w), box = add_box(w, 0, -10, 20, 20);
    run_checked(w, 90);
    weft_Body_mut(w, box)->type = weft_BodyType_static;
    weft_destroy(w, floor);
    run_checked(w, 2);
    weft_Body_mut(w, box)->type = weft_BodyType_dynamic;
    run_checked(w, 30);
    assert_between(AT(box).y, 100, 130);
    close_world(w);
}

TEST(a_pile_of_circles_falls_asleep) {
    weft_World *w = open_world(0);
    scene_pile(w, 200, 1);
    run(w, 900);
    for (bodies_Iter it = bodies_iter(w); bodies_next(&it);) assert_true(it.sleep->asleep);
    assert_int_equal(weft_active_contacts_count(w), 0);
    close_world(w);
}

int test_sleep(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_disturbance_wakes_the_whole_stack_and_no_other),
        cmocka_unit_test(writing_the_same_values_wakes_nothing),
        cmocka_unit_test(a_slow_drift_or_a_slow_fall_never_sleeps),
        cmocka_unit_test(a_body_that_was_static_for_a_while_does_not_sleep_in_the_air),
        cmocka_unit_test(a_pile_of_circles_falls_asleep),
    };
    return cmocka_run_group_tests_name("sleep", tests, NULL, NULL);
}
