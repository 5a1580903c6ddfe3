/* Compound bodies: colliders that are a Part of the body of another entity. */
#include "harness.h"

static weft_Entity weld_box(weft_World *w, weft_Entity body, float x, float y, float width,
                            float height) {
    return welded(w, add_wall(w, 0, 0, width, height), body, x, y);
}

static weft_Entity collider_at(const weft_World *w, float x, float y) {
    weft_Entity found = weft_null_entity();
    weft_overlap_point(w, (weft_Vec2){x, y}, NULL, &found, 1);
    return found;
}

TEST(a_body_rests_on_an_attached_collider_which_its_events_name) {
    weft_World *w = open_world(980);
    weft_Entity floor = add_floor(w), body = add_box(w, 0, -80, 20, 20);
    weft_Entity foot = weld_box(w, body, 0, 30, 40, 10);
    run_checked(w, 90);
    assert_near(AT(body).y, -35, 0.1);
    assert_int_equal(log_of(w)->begins, 1);
    assert_entity(log_of(w)->begin.b, foot);
    assert_true(weft_touching(w, floor, foot, NULL));
    assert_false(weft_touching(w, floor, body, NULL));
    close_world(w);
}

TEST(without_the_tag_a_childs_collider_does_not_hold_its_parent_up) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity body = add_box(w, 0, -80, 20, 20);
    weft_Part_remove(w, weld_box(w, body, 0, 30, 40, 10));
    run_checked(w, 90);
    assert_near(AT(body).y, -10, 0.1);
    close_world(w);
}

TEST(a_hit_on_an_attached_collider_turns_the_body_and_conserves_momentum) {
    weft_World *w = open_world(0);
    weft_Entity body = add_ball(w, 0, 0, 20), ball = moving(w, add_ball(w, 40, -30, 5), 0, 60);
    weft_Entity knob = add_ball(w, 0, 0, 5);
    weft_Body_remove(w, knob);
    made_of(w, welded(w, knob, body, 40, 0), 0, 1);
    for (int step = 0; step < 60 && !log_of(w)->begins; step++) run_checked(w, 1);
    /* Elastic, between two masses of 1. The knob has a seventeenth of the area. */
    double centre = 40.0 / 17, arm = 40 - centre;
    double inertia = 16.0 / 17 * (200 + centre * centre) + (12.5 + arm * arm) / 17;
    double impulse = 2 * 60 / (1 + 1 + arm * arm / inertia);
    assert_near(SPEED(body).y, impulse, 0.01);
    assert_near(SPEED(ball).y, 60 - impulse, 0.01);
    assert_near(SPIN(body), impulse * arm / inertia, 0.01);
    close_world(w);
}

TEST(a_body_carries_its_attached_colliders_as_it_moves_turns_and_is_teleported) {
    weft_World *w = open_world(0);
    weft_Entity body = kinematic(w, moving(w, add_box(w, 0, 0, 20, 20), 100, 0));
    weft_Entity arm = weld_box(w, body, 50, 0, 4, 4), hand = weld_box(w, arm, 30, 0, 4, 4);
    weft_Spin_mut(w, body)->rate = WEFT_PI / 2;
    run_checked(w, 60);
    assert_entity(collider_at(w, 100, 50), arm);
    assert_entity(collider_at(w, 100, 80), hand);
    assert_near(AT(hand).y, 80, 0.01);
    /* With no step between, the children's own Positions are still the old ones. */
    weft_Position_mut(w, body)->x = -300;
    assert_entity(collider_at(w, -300, 80), hand);
    assert_true(weft_is_null(collider_at(w, 100, 80)));
    assert_physics_valid(w);
    close_world(w);
}

/* A dumbbell: a bar of 60 by 4, with a box of 20 at one end and a disc of radius 10 at the other.
 */
TEST(a_compound_has_the_centre_and_inertia_of_its_parts_for_an_impulse_and_for_a_torque) {
    for (int density = 1; density <= 3; density += 2) {
        weft_World *w = open_world(0);
        weft_Entity body = add_box(w, 0, 0, 60, 4), box = weld_box(w, body, -40, 0, 20, 20);
        weft_Entity disc = add_ball(w, 0, 0, 10);
        weft_Body_remove(w, disc);
        weft_Material_add(w, welded(w, disc, box, 80, 0))->density = (float)density;
        sensor(w, weld_box(w, body, 0, 300, 100, 100)); /* which weighs nothing */
        weft_Body_mut(w, body)->mass = 5;
        double bar = 240, square = 400, round = WEFT_PI * 100 * density, all = bar + square + round;
        double centre = 40 * (round - square) / all;
        double about_origin =
            bar * (3600 + 16) / 12 + square * (800.0 / 12 + 1600) + round * (50 + 1600);
        double inertia = 5 * (about_origin / all - centre * centre);

        assert_true(weft_apply_impulse_at(w, disc, (weft_Vec2){0, 100}, (weft_Vec2){40, 0}));
        assert_near(SPEED(body).y, 20, 1e-4);
        assert_near(SPIN(body), 100 * (40 - centre) / inertia, 1e-4);
        weft_Spin_mut(w, moving(w, body, 0, 0))->rate = 0;
        weft_Force_set(w, body, (weft_Force){.torque = 6e5f});
        run_checked(w, 31);
        assert_near(SPIN(body), 1e4 / inertia, 1e-4);
        assert_near(AT(body).x + centre * cosf(ANGLE(body)), centre, 1e-3);
        assert_near(AT(body).y + centre * sinf(ANGLE(body)), 0, 1e-3);
        assert_entity(weft_body_of(w, disc), body);
        close_world(w);
    }
}

TEST(a_body_with_no_collider_of_its_own_tips_over_towards_its_heavy_part) {
    weft_World *w = open_world(980);
    add_floor(w);
    weft_Entity body = add_box(w, 0, -40, 1, 1);
    weft_BoxCollider_remove(w, body);
    weld_box(w, body, 0, 0, 6, 80);
    weld_box(w, body, 20, -30, 34, 20);
    run_checked(w, 300);
    assert_true(ANGLE(body) > 0.3f && ASLEEP(body));
    close_world(w);
}

TEST(a_deep_chain_of_children_makes_no_contacts_with_itself) {
    for (int parts = 0; parts < 2; parts++) {
        weft_World *w = open_world(0);
        weft_Entity root = moving(w, add_ball(w, 0, 0, 5), 60, 0), last = root;
        for (int i = 0; i < 3000; i++) {
            last = sensor(w, weld_box(w, last, 4, 0, 10, 10));
            if (!parts) weft_Part_remove(w, last);
        }
        run(w, 2);
        assert_int_equal(weft_active_contacts_count(w), 0);
        assert_near(AT(last).x, 12002, 0.01);
        close_world(w);
    }
}

TEST(the_colliders_of_one_body_never_meet) {
    weft_World *w = open_world(0);
    weft_Entity body = add_box(w, 0, 0, 20, 20);
    weld_box(w, body, 5, 0, 20, 20);
    weld_box(w, body, 8, 3, 20, 20);
    sensor(w, weld_box(w, body, 0, 0, 50, 50));
    run_checked(w, 10);
    assert_int_equal(weft_active_contacts_count(w), 0);
    assert_int_equal(log_of(w)->begins, 0);
    assert_true(AT(body).x == 0 && AT(body).y == 0);
    close_world(w);
}

enum { DISTURBANCES = 7 };

static void disturb(weft_World *w, int how, weft_Entity floor, weft_Entity foot,
                    weft_Entity cargo) {
    switch (how) {
    case 0: add_ball(w, -54, -5, 5); break;
    case 1: weft_Velocity_mut(w, cargo)->x = 5; break;
    case 2: weft_destroy(w, floor); break;
    case 3: weft_destroy(w, foot); break;
    case 4: weft_LocalTransform_mut(w, foot)->x += 1; break;
    case 5: weft_BoxCollider_mut(w, foot)->width += 1; break;
    default: weft_Part_remove(w, foot);
    }
}

/* The body's own collider touches nothing: only the foot joins it to the floor and the cargo. */
TEST(a_body_sleeps_and_wakes_through_an_attached_collider) {
    for (int how = 0; how < DISTURBANCES; how++) {
        weft_World *w = open_world(980);
        weft_Entity floor = add_floor(w), body = add_box(w, 0, -45, 60, 60);
        weft_Entity foot = weld_box(w, body, 0, 40, 100, 10), cargo = add_box(w, 40, -15, 10, 10);
        weft_Body_mut(w, body)->mass = 10;
        run_checked(w, 90);
        assert_true(ASLEEP(body) && ASLEEP(cargo));
        assert_int_equal(weft_resting_contacts_count(w), 2);
        disturb(w, how, floor, foot, cargo);
        run_checked(w, 1);
        assert_false(ASLEEP(body));
        assert_false(ASLEEP(cargo));
        close_world(w);
    }
}

TEST(a_body_stays_awake_while_an_attached_collider_swings_faster_than_the_sleep_speed) {
    weft_World *w = open_world(0);
    weft_Entity bare = add_ball(w, 0, 500, 5), body = add_ball(w, 0, 0, 5);
    weld_box(w, body, 100, 0, 4, 4);
    weft_Spin_mut(w, bare)->rate = weft_Spin_mut(w, body)->rate = 0.1f;
    run_checked(w, 10);
    assert_true(weft_Sleep_get(w, bare)->still_seconds > 0);
    assert_true(weft_Sleep_get(w, body)->still_seconds == 0);
    close_world(w);
}

TEST(a_fast_body_stops_when_an_attached_collider_meets_a_wall_or_as_a_bullet_a_body) {
    for (int bullet = 0; bullet < 2; bullet++) {
        weft_World *w = open_world(0);
        weft_Entity target = add_wall(w, 200, 50, 2, 20), gate = add_wall(w, 100, 50, 2, 20);
        weft_Entity body = moving(w, add_box(w, 0, 0, 20, 20), 30000, 0);
        weft_Entity wing = weld_box(w, body, 0, 50, 10, 10);
        sensor(w, gate);
        if (bullet) kinematic(w, target);
        weft_Body_mut(w, body)->bullet = bullet;
        run_checked(w, 1);
        assert_near(AT(body).x, 194, 0.5);
        assert_true(weft_touching(w, gate, wing, NULL));
        close_world(w);
    }
}

TEST(a_collider_attached_to_a_kinematic_body_carries_crates_and_characters) {
    weft_World *w = open_world(980);
    weft_Entity cart = kinematic(w, moving(w, add_box(w, 0, 100, 10, 10), 30, 0));
    weft_Entity deck = weld_box(w, cart, 0, -95, 400, 10);
    weft_Entity crate = add_box(w, -50, -10, 20, 20), hero = add_box(w, 50, -10.05f, 20, 20);
    weft_Character_add(w, hero);
    run_checked(w, 60);
    assert_near(SPEED(crate).x, 30, 0.1);
    assert_near(AT(hero).x, 80, 1);
    assert_entity(weft_Character_get(w, hero)->ground, deck);
    close_world(w);
}

TEST(a_collider_whose_owner_loses_its_body_only_follows_it) {
    weft_World *w = open_world(980);
    weft_Entity body = add_box(w, 0, -100, 20, 20), shelf = weld_box(w, body, 100, 0, 60, 10);
    weft_Body_mut(w, body)->type = weft_BodyType_static;
    weft_Entity crate = add_box(w, 100, -115, 20, 20);
    run_checked(w, 60);
    assert_int_equal(weft_resting_contacts_count(w), 1);
    weft_Body_remove(w, body);
    run_checked(w, 60);
    assert_int_equal(weft_resting_contacts_count(w), 0); /* a follower counts as moving */
    assert_true(weft_touching(w, shelf, crate, NULL));
    close_world(w);
}

int test_attachments(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_rests_on_an_attached_collider_which_its_events_name),
        cmocka_unit_test(without_the_tag_a_childs_collider_does_not_hold_its_parent_up),
        cmocka_unit_test(a_hit_on_an_attached_collider_turns_the_body_and_conserves_momentum),
        cmocka_unit_test(a_body_carries_its_attached_colliders_as_it_moves_turns_and_is_teleported),
        cmocka_unit_test(
            a_compound_has_the_centre_and_inertia_of_its_parts_for_an_impulse_and_for_a_torque),
        cmocka_unit_test(a_body_with_no_collider_of_its_own_tips_over_towards_its_heavy_part),
        cmocka_unit_test(a_deep_chain_of_children_makes_no_contacts_with_itself),
        cmocka_unit_test(the_colliders_of_one_body_never_meet),
        cmocka_unit_test(a_body_sleeps_and_wakes_through_an_attached_collider),
        cmocka_unit_test(
            a_body_stays_awake_while_an_attached_collider_swings_faster_than_the_sleep_speed),
        cmocka_unit_test(
            a_fast_body_stops_when_an_attached_collider_meets_a_wall_or_as_a_bullet_a_body),
        cmocka_unit_test(a_collider_attached_to_a_kinematic_body_carries_crates_and_characters),
        cmocka_unit_test(a_collider_whose_owner_loses_its_body_only_follows_it),
    };
    return cmocka_run_group_tests_name("attachments", tests, NULL, NULL);
}
