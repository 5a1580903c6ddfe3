/* Things that the game moves by writing their Position, beside kinematic ones. */
#include "harness.h"

typedef enum Means {
    BY_VELOCITY,
    BY_POSITION,
    BY_KINEMATIC_POSITION,
    BY_PARENT,
    BY_WRITTEN_PARENT,
    AS_PART,
    MEANS
} Means;

typedef struct Mover {
    Means means;
    weft_Entity root;
} Mover;

static Mover make_mover(weft_World *w, weft_Entity collider, Means means) {
    Mover mover = {means, collider};
    if (means >= BY_PARENT) {
        mover.root = weft_spawn(w);
        weft_Position_set(w, mover.root, AT(collider));
        weft_set_parent(w, collider, mover.root);
        weft_LocalTransform_add(w, collider);
    }
    if (means == AS_PART) {
        weft_Part_add(w, collider);
        weft_Body_add(w, mover.root)->type = weft_BodyType_static;
    }
    if (means == BY_VELOCITY || means == BY_KINEMATIC_POSITION || means == BY_PARENT)
        kinematic(w, mover.root);
    return mover;
}

static void drive(weft_World *w, Mover mover, float x, float y, int steps) {
    for (int step = 0; step < steps; step++) {
        if (mover.means == BY_VELOCITY || mover.means == BY_PARENT)
            moving(w, mover.root, x, y);
        else
            weft_Position_set(
                w, mover.root,
                (weft_Position){AT(mover.root).x + x * STEP, AT(mover.root).y + y * STEP});
        run_checked(w, 1);
    }
}

TEST(a_platform_wakes_carries_lifts_and_throws_a_crate_however_it_is_moved) {
    weft_Position ends[MEANS];
    for (Means means = 0; means < MEANS; means++) {
        weft_World *w = open_world(980);
        Mover lift = make_mover(w, add_wall(w, 0, 5, 200, 10), means);
        weft_Entity crate = add_box(w, 0, -10, 20, 20),
                    hero = as_character(w, add_box(w, 50, -10.05f, 20, 20));
        drive(w, lift, 0, 0, 60);
        assert_true(ASLEEP(crate));
        drive(w, lift, 60, -300, 60);
        assert_near(SPEED(crate).x, 60, 0.1);
        assert_near(AT(crate).y, -310, 0.2);
        assert_near(AT(hero).x, 110, 0.01);
        assert_near(weft_Character_get(w, hero)->ground_velocity.y, -300, 0.1);
        drive(w, lift, 0, 0, 10);
        assert_near(SPEED(crate).y, -300 + 980 * 10 * STEP, 1);
        ends[means] = AT(crate);
        assert_near(ends[means].x, ends[0].x, 0.1);
        assert_near(ends[means].y, ends[0].y, 0.1);
        close_world(w);
    }
}

TEST(a_rising_one_way_lift_catches_whatever_drops_on_it_however_it_is_moved) {
    for (int trial = 0; trial < 20 * MEANS; trial++) {
        weft_World *w = open_world(980);
        weft_Entity deck = add_wall(w, 0, 60 + 0.73f * (float)trial, 200, 8);
        weft_OneWay_add(w, deck);
        Mover lift = make_mover(w, deck, (Means)(trial % MEANS));
        weft_Entity hero = as_character(w, add_box(w, 0, 0, 16, 32)),
                    crate = add_box(w, 50, 0, 16, 32);
        drive(w, lift, 0, trial / MEANS % 2 ? -60 : -240, 50);
        assert_near(AT(hero).y, AT(deck).y - 20, 0.2);
        assert_near(AT(crate).y, AT(deck).y - 20, 0.3);
        close_world(w);
    }
}

TEST(a_written_rotation_carries_a_crate_as_a_spin_does) {
    weft_Position ends[2];
    for (int written = 0; written < 2; written++) {
        weft_World *w = open_world(980);
        weft_Entity table = turned(w, add_wall(w, 0, 5, 300, 10), 0),
                    crate = add_box(w, -100, -10, 20, 20);
        run(w, 10);
        if (!written) weft_Spin_mut(w, kinematic(w, table))->rate = 0.6f;
        for (int step = 0; step < 40; step++) {
            if (written) weft_Rotation_mut(w, table)->angle += 0.6f * STEP;
            run_checked(w, 1);
        }
        ends[written] = AT(crate);
        close_world(w);
    }
    assert_true(ends[0].y < -40);
    assert_near(ends[1].x, ends[0].x, 0.05);
    assert_near(ends[1].y, ends[0].y, 0.05);
}

TEST(a_long_jump_or_a_cleared_stepped_pose_is_a_teleport_that_throws_nothing) {
    for (int cleared = 0; cleared < 2; cleared++) {
        weft_World *w = open_world(0);
        weft_Entity wall = add_wall(w, 0, 0, 20, 200), ball = add_ball(w, 15, 0, 5);
        sensor(w, kinematic(w, add_wall(w, -200, 0, 4, 4)));
        run(w, 2);
        int begins = log_of(w)->begins;
        weft_Position_mut(w, wall)->x = cleared ? 2 : -400;
        if (cleared) weft_SteppedPose_mut(w, wall)->known = false;
        run_checked(w, 5);
        assert_near(SPEED(ball).x, 0, 0.01);
        assert_int_equal(log_of(w)->begins, begins);
        close_world(w);
    }
}

TEST(whatever_moves_fast_crosses_a_thin_sensor_once_however_either_is_moved) {
    for (int trial = 0; trial < 2 * 7 * MEANS; trial++) {
        weft_World *w = open_world(0);
        bool carries_sensor = trial % 2;
        weft_Entity thing = add_wall(w, -100.5f - floorf((float)trial / (2 * MEANS)) * 4, 0, 6, 6);
        weft_Entity gate = kinematic(w, add_wall(w, 0, 0, 2, 200));
        sensor(w, carries_sensor ? thing : gate);
        drive(w, make_mover(w, thing, (Means)(trial / 2 % MEANS)), 1800, 0, 10);
        assert_int_equal(log_of(w)->begins, 1);
        assert_int_equal(log_of(w)->ends, 1);
        close_world(w);
    }
}

TEST(so_does_a_body_or_a_character_that_dashes_or_whose_position_is_written) {
    for (int trial = 0; trial < 4 * 30; trial++) {
        weft_World *w = open_world(0);
        weft_Entity thing = add_box(w, -100.5f - floorf((float)trial / 4), 0, 16, 32);
        sensor(w, add_wall(w, 0, 0, 4, 200));
        if (trial % 2) as_character(w, thing);
        drive(w, (Mover){trial / 2 % 2 ? BY_POSITION : BY_VELOCITY, thing}, 1800, 0, 10);
        assert_int_equal(log_of(w)->begins, 1);
        assert_int_equal(log_of(w)->ends, 1);
        close_world(w);
    }
}

TEST(two_fast_things_cross_each_other_without_being_bullets) {
    weft_World *w = open_world(0);
    moving(w, add_ball(w, -50, 0, 3), 6000, 0);
    sensor(w, moving(w, add_ball(w, 0, -50, 3), 0, 6000));
    sensor(w, moving(w, add_ball(w, 40, -5, 3), 0, 6000)); /* long gone by then */
    run_checked(w, 3);
    assert_int_equal(log_of(w)->begins, 1);
    assert_near(hypotf(log_of(w)->begin.point.x, log_of(w)->begin.point.y), 3, 1);
    close_world(w);
}

TEST(a_written_anchor_pulls_on_its_joint_with_its_velocity) {
    weft_World *w = open_world(0);
    weft_Entity hand = add_wall(w, 0, 0, 2, 2), load = add_ball(w, -50, 0, 5);
    weft_DistanceJoint_set(w, weft_spawn(w),
                           (weft_DistanceJoint){.a = load, .b = hand, .length = 50});
    drive(w, (Mover){BY_POSITION, hand}, 120, 0, 30);
    assert_near(SPEED(load).x, 120, 0.1);
    assert_near(AT(load).x, 10, 0.05);
    close_world(w);
}

int test_platforms(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_wakes_carries_lifts_and_throws_a_crate_however_it_is_moved),
        cmocka_unit_test(a_rising_one_way_lift_catches_whatever_drops_on_it_however_it_is_moved),
        cmocka_unit_test(a_written_rotation_carries_a_crate_as_a_spin_does),
        cmocka_unit_test(a_long_jump_or_a_cleared_stepped_pose_is_a_teleport_that_throws_nothing),
        cmocka_unit_test(whatever_moves_fast_crosses_a_thin_sensor_once_however_either_is_moved),
        cmocka_unit_test(so_does_a_body_or_a_character_that_dashes_or_whose_position_is_written),
        cmocka_unit_test(two_fast_things_cross_each_other_without_being_bullets),
        cmocka_unit_test(a_written_anchor_pulls_on_its_joint_with_its_velocity),
    };
    return cmocka_run_group_tests_name("platforms", tests, NULL, NULL);
}
