/* Joints, against formulas and beside the other features. */
#include <stdio.h>

#include "harness.h"

#define JOIN(Type, ...) join_##Type(w, (weft_##Type){__VA_ARGS__})
#define DEFINE_JOIN(Type)                                                                          \
    static weft_Entity join_##Type(weft_World *w, weft_##Type value) {                             \
        weft_Entity joint = weft_spawn(w);                                                         \
        assert_non_null(weft_##Type##_set(w, joint, value));                                       \
        return joint;                                                                              \
    }
DEFINE_JOIN(HingeJoint)
DEFINE_JOIN(DistanceJoint)
DEFINE_JOIN(SliderJoint)
DEFINE_JOIN(WheelJoint)
DEFINE_JOIN(WeldJoint)
DEFINE_JOIN(TargetJoint)
#define LOAD(joint) (*weft_JointLoad_get(w, joint))

static weft_Entity weighing(weft_World *w, weft_Entity body, float mass) {
    weft_Body_mut(w, body)->mass = mass;
    return body;
}

typedef double Gauge(const weft_World *w, weft_Entity entity);
static double x_of(const weft_World *w, weft_Entity entity) { return AT(entity).x; }
static double angle_of(const weft_World *w, weft_Entity entity) { return ANGLE(entity); }

/* In seconds, over four swings through a middle value. */
static double period_of(weft_World *w, weft_Entity entity, Gauge *gauge, double middle) {
    double first = 0, before = gauge(w, entity) - middle;
    weft_Physics_mut(w)->never_sleep = true;
    for (int step = 0, crossings = 0; step < 3000; step++) {
        run(w, 1);
        double now = gauge(w, entity) - middle, time = (step + before / (before - now)) * STEP;
        if (before > 0 && now <= 0 && crossings++ == 0) first = time;
        if (crossings == 5) return (time - first) / 4;
        before = now;
    }
    return NAN;
}

TEST(a_pendulum_on_a_rod_a_rope_or_a_hinge_has_its_period) {
    for (int kind = 0; kind < 3; kind++) {
        weft_World *w = open_world(980);
        weft_Entity bob = turned(w, add_ball(w, 200 * sinf(0.1f), 200 * cosf(0.1f), 30), -0.1f);
        if (kind < 2) JOIN(DistanceJoint, .a = bob, .length = 200, .rope = kind);
        if (kind == 2) JOIN(HingeJoint, .a = bob, .anchor_a = {0, -200});
        double length = kind == 2 ? 200 + 450.0 / 200 : 200; /* a hinge turns the bob too */
        double period = 2 * WEFT_PI * sqrt(length / 980) * (1 + 0.1 * 0.1 / 16);
        assert_near(period_of(w, bob, x_of, 0), period, period * 0.002);
        close_world(w);
    }
}

TEST(a_pendulum_keeps_most_of_its_swing_and_never_gains_any) {
    weft_World *w = open_world(980);
    weft_Entity bob = add_ball(w, 200, 0, 5);
    JOIN(HingeJoint, .a = bob, .anchor_a = {-200, 0});
    float highest = INFINITY;
    for (int step = 0; step < 220; step++) {
        run(w, 1);
        assert_near(hypotf(AT(bob).x, AT(bob).y), 200, 0.1);
        if (step > 150) highest = fminf(highest, AT(bob).y);
    }
    assert_between(highest, 0, 15);
    close_world(w);
}

TEST(each_kind_of_spring_has_its_frequency_whatever_the_mass) {
    for (int kind = 0; kind < 12; kind++) {
        weft_World *w = open_world(0);
        weft_Entity body = weighing(w, add_box(w, 10, 0, 20, 20), kind < 6 ? 1 : 50);
        bool turns = kind % 6 >= 4;
        if (turns)
            weft_place(w, turned(w, body, 0.2f), (weft_Vec2){60 * cosf(0.2f), 60 * sinf(0.2f)});
        if (kind % 6 == 0)
            JOIN(DistanceJoint, .a = body, .anchor_b = {-100, 0}, .length = 100, .frequency = 2);
        if (kind % 6 == 1) JOIN(SliderJoint, .a = body, .frequency = 2);
        if (kind % 6 == 2) JOIN(WheelJoint, .a = body, .axis = {1, 0}, .frequency = 2);
        if (kind % 6 == 3) JOIN(TargetJoint, .a = body, .frequency = 2);
        if (kind % 6 == 4) JOIN(HingeJoint, .a = body, .anchor_a = {-60, 0}, .frequency = 2);
        if (kind % 6 == 5) JOIN(WeldJoint, .a = body, .anchor_a = {-60, 0}, .frequency = 2);
        /* A pin gives a little too, the more the further it is from the centre. */
        assert_near(period_of(w, body, turns ? angle_of : x_of, 0), 0.5, turns ? 0.015 : 0.002);
        close_world(w);
    }
}

TEST(a_critically_damped_spring_does_not_overshoot) {
    weft_World *w = open_world(0);
    weft_Entity body = add_ball(w, 50, 0, 5);
    JOIN(SliderJoint, .a = body, .frequency = 1, .damping_ratio = 1);
    for (int step = 1; step <= 60; step++) {
        run(w, 1);
        double phase = 2 * WEFT_PI * step * STEP;
        assert_near(AT(body).x, 50 * (1 + phase) * exp(-phase), 0.7);
    }
    close_world(w);
}

/* An arm of mass 2, held level 50 px from its hinge, takes a torque of 98,000. */
TEST(a_motor_holds_an_arm_just_above_its_stall_torque_and_drops_it_just_below) {
    for (int strong = 0; strong < 2; strong++) {
        weft_World *w = open_world(980);
        weft_Entity arm = weighing(w, add_box(w, 50, 0, 100, 4), 2);
        float torque = strong ? 99000 : 97000;
        weft_Entity hinge = JOIN(HingeJoint, .a = arm, .anchor_a = {-50, 0}, .max_torque = torque);
        run_checked(w, 20);
        assert_near(LOAD(hinge).torque, strong ? -98000 : -97000, 100);
        if (strong) assert_near(LOAD(hinge).force.y, -1960, 2);
        double inertia = 2 * (10016.0 / 12 + 2500);
        assert_near(SPIN(arm), strong ? 0 : 1000 / inertia * 20 * STEP, 0.002);
        close_world(w);
    }
}

TEST(motors_reach_their_speed_as_fast_as_their_force_allows_and_push_back_on_the_other_body) {
    weft_World *w = open_world(0);
    weft_Entity rotor = add_ball(w, 0, 0, 10), stator = weighing(w, add_ball(w, 0, 0, 10), 3);
    weft_Entity piston = weighing(w, add_box(w, 0, 100, 10, 10), 2), hook = add_ball(w, 0, 300, 2);
    JOIN(HingeJoint, .a = rotor, .b = stator, .motor_speed = 8, .max_torque = 600);
    weft_Entity slider = JOIN(SliderJoint, .a = piston, .anchor_b = {0, 100}, .axis = {-3, 0},
                              .motor_speed = 50, .max_force = 200);
    JOIN(DistanceJoint, .a = hook, .anchor_b = {0, 200}, .motor_speed = -30, .max_force = 1e5f);
    run_checked(w, 15);
    assert_near(SPIN(rotor), 600.0 / 50 / 4, 1e-3);
    assert_near(SPEED(piston).x, -25, 1e-3);
    assert_near(LOAD(slider).force.x, -200, 0.1);
    run_checked(w, 45);
    assert_near(SPIN(rotor), 6, 1e-3);
    assert_near(SPIN(stator), -2, 1e-3);
    assert_near(SPEED(piston).x, -50, 1e-3);
    assert_near(LOAD(slider).travel, -AT(piston).x, 1e-3);
    assert_near(AT(hook).y, 270, 0.01);
    close_world(w);
}

TEST(limits_hold_against_gravity_and_against_a_motor_of_any_strength) {
    for (int motor = -1; motor <= 1; motor++) {
        weft_World *w = open_world(980);
        float force = motor ? INFINITY : 0;
        weft_Entity door = add_box(w, 30, 0, 60, 4), lift = add_box(w, 200, 0, 10, 10);
        weft_Rotation_mut(w, door)->angle = 40 * WEFT_PI; /* whole turns count for nothing */
        weft_Entity hinge =
            JOIN(HingeJoint, .a = door, .anchor_a = {-30, 0}, .motor_speed = 5.0f * (float)motor,
                 .max_torque = force, .limited = true, .lower = -0.3f, .upper = 0.5f);
        JOIN(SliderJoint, .a = lift, .anchor_b = {200, 0}, .axis = {0, 1},
             .motor_speed = 300.0f * (float)motor, .max_force = force, .limited = true,
             .lower = -20, .upper = 40);
        for (int step = 0; step < 60; step++) {
            run_checked(w, 1);
            assert_between(LOAD(hinge).travel, -0.305, 0.505);
            assert_between(AT(lift).y, -20.05, 40.05);
        }
        assert_near(LOAD(hinge).travel, motor < 0 ? -0.3 : 0.5, 0.005);
        assert_near(AT(lift).y, motor < 0 ? -20 : 40, 0.05);
        close_world(w);
    }
}

TEST(a_rope_may_be_shorter_and_a_rod_may_not) {
    for (int kind = 0; kind < 3; kind++) {
        weft_World *w = open_world(980);
        weft_Entity bob = weighing(w, add_ball(w, 0, -100, 5), 3);
        weft_Entity joint = JOIN(DistanceJoint, .a = bob, .length = 100, .rope = kind > 0,
                                 .frequency = kind == 2 ? 3 : 0, .damping_ratio = 1);
        weft_Position_mut(w, bob)->x = kind ? 0.5f : 0;
        run_checked(w, 15);
        assert_near(AT(bob).y, kind ? -100 + 490.0 / 16 : -100, 1);
        weft_Body_mut(w, bob)->linear_damping = 3;
        run_checked(w, 300);
        double sag = kind == 2 ? 980 / pow(6 * WEFT_PI, 2) : 0;
        assert_near(AT(bob).y, kind ? 100 + sag : -100, 0.1);
        assert_near(LOAD(joint).force.y, -2940, 50); /* damping takes a little of its weight */
        assert_near(LOAD(joint).travel, 100 + sag, 0.1);
        close_world(w);
    }
}

TEST(a_slider_on_a_slope_accelerates_along_it_and_never_turns) {
    weft_World *w = open_world(1000);
    weft_Entity body = turned(w, add_box(w, 0, 0, 20, 20), 0.4f);
    weft_Vec2 anchor = {30 * cosf(0.4f), 30 * sinf(0.4f)};
    JOIN(SliderJoint, .a = body, .anchor_a = {30, 0}, .anchor_b = anchor, .axis = {4, 3},
         .angle = 0.4f);
    run_checked(w, 60);
    assert_near(SPEED(body).x, 480, 0.5);
    assert_near(SPEED(body).y, 360, 0.5);
    assert_near(AT(body).y, AT(body).x * 0.75, 0.1);
    assert_near(ANGLE(body), 0.4, 0.002);
    close_world(w);
}

TEST(joined_bodies_keep_their_momentum_and_their_angular_momentum) {
    for (int kind = 0; kind < 4; kind++) {
        weft_World *w = open_world(0);
        weft_Entity a = moving(w, add_ball(w, -20, 0, 10), 10, 90),
                    b = weighing(w, add_ball(w, 20, 0, 10), 2);
        weft_Vec2 right = {20, 0}, left = {-20, 0};
        if (kind == 0) JOIN(HingeJoint, .a = a, .b = b, .anchor_a = right, .anchor_b = left);
        if (kind == 1) JOIN(WeldJoint, .a = a, .b = b, .anchor_a = right, .anchor_b = left);
        if (kind == 2)
            JOIN(SliderJoint, .a = a, .b = b, .anchor_a = right, .anchor_b = left, .frequency = 1);
        if (kind == 3) JOIN(DistanceJoint, .a = a, .b = b, .length = 40);
        run_checked(w, 120);
        assert_near(SPEED(a).x + 2 * SPEED(b).x, 10, 0.01);
        assert_near(SPEED(a).y + 2 * SPEED(b).y, 90, 0.01);
        double momentum = 50 * SPIN(a) + AT(a).x * SPEED(a).y - AT(a).y * SPEED(a).x +
                          2 * (50 * SPIN(b) + AT(b).x * SPEED(b).y - AT(b).y * SPEED(b).x);
        assert_near(momentum, -1800, 50);
        if (kind == 1) assert_near(ANGLE(a), ANGLE(b), 1e-3);
        close_world(w);
    }
}

/* Box2D 3.2 leaves such a bridge's hinges 0.4 px apart on average. */
TEST(a_bridge_of_20_planks_hardly_gapes_under_ten_times_a_planks_mass_and_falls_asleep) {
    weft_World *w = open_world(500);
    weft_Entity planks[20], before = weft_null_entity();
    for (int i = 0; i < 20; before = planks[i++]) {
        planks[i] = add_box(w, (float)i * 32 + 16, 0, 32, 8);
        weft_Body_mut(w, planks[i])->linear_damping = 1;
        JOIN(HingeJoint, .a = planks[i], .b = before, .anchor_a = {-16, 0},
             .anchor_b = {i ? 16.0f : 0.0f, 0});
    }
    JOIN(HingeJoint, .a = before, .anchor_a = {16, 0}, .anchor_b = {640, 0});
    weft_Entity load = weighing(w, add_box(w, 336, -20, 30, 30), 10);
    weft_Body_mut(w, load)->linear_damping = 1;
    run(w, 900);
    for (int i = 1; i < 20; i++) {
        weft_Entity a = planks[i - 1], b = planks[i];
        double x = AT(b).x - AT(a).x - 16 * (cosf(ANGLE(a)) + cosf(ANGLE(b)));
        double y = AT(b).y - AT(a).y - 16 * (sinf(ANGLE(a)) + sinf(ANGLE(b)));
        assert_between(hypot(x, y), 0, 0.4);
    }
    assert_true(ASLEEP(load) && AT(load).y < 60);
    close_world(w);
}

TEST(a_light_chain_swings_a_very_heavy_ball_without_shaking_itself_apart) {
    for (int mass = 10; mass <= 1000; mass *= 10) {
        weft_World *w = open_world(980);
        weft_Entity link = weft_null_entity();
        for (int i = 0; i <= 20; i++) {
            weft_Entity next = add_ball(w, (float)i * 16 + 8, 0, 3);
            JOIN(HingeJoint, .a = next, .b = link, .anchor_a = {-8, 0},
                 .anchor_b = {i ? 8.0f : 0.0f, 0});
            link = next;
        }
        weighing(w, link, (float)mass);
        float fastest = 0, longest = 0;
        for (int step = 0; step < 600; step++) {
            run(w, 1);
            longest = fmaxf(longest, hypotf(AT(link).x, AT(link).y));
            for (bodies_Iter it = bodies_iter(w); bodies_next(&it);)
                fastest = fmaxf(fastest, hypotf(it.velocity->x, it.velocity->y));
        }
        assert_between(fastest, 800, 1500);
        if (mass == 10) assert_between(longest, 328, 360);
        close_world(w);
    }
}

TEST(a_target_drags_a_body_no_harder_than_its_max_force) {
    weft_World *w = open_world(0);
    weft_Entity body = weighing(w, add_box(w, 0, 0, 20, 20), 2);
    weft_Entity grip =
        JOIN(TargetJoint, .a = body, .max_force = 600, .frequency = 5, .damping_ratio = 1);
    run_checked(w, 60);
    assert_true(ASLEEP(body));
    weft_TargetJoint_mut(w, grip)->anchor_b = (weft_Vec2){3000, 4000};
    run_checked(w, 30);
    assert_near(SPEED(body).x, 90, 0.1);
    assert_near(SPEED(body).y, 120, 0.1);
    weft_TargetJoint_mut(w, grip)->max_force = 0;
    run_checked(w, 60);
    assert_near(AT(body).x, 3000, 0.1);
    close_world(w);
}

TEST(a_joint_breaks_above_its_force_or_torque_and_says_so_once) {
    for (int kind = 0; kind < 4; kind++) {
        weft_World *w = open_world(1000);
        weft_Entity beam = add_box(w, 40, 0, 80, 4), wall = add_wall(w, -10, 0, 10, 10);
        float share = kind % 2 ? 0.9f : 1.6f; /* a load that comes at once overshoots */
        weft_Entity weld = JOIN(WeldJoint, .a = beam, .b = wall, .anchor_a = {-40, 0},
                                .anchor_b = {10, 0}, .break_force = kind < 2 ? share * 1000 : 0,
                                .break_torque = kind < 2 ? 0 : share * 40000);
        run_checked(w, 30);
        assert_int_equal(log_of(w)->breaks, kind % 2);
        assert_int_equal(weft_alive(w, weld), kind % 2 == 0);
        assert_true(kind % 2 ? AT(beam).y > 50 : AT(beam).y < 0.5f);
        if (kind % 2) {
            assert_entity(log_of(w)->broken.joint, weld);
            assert_entity(log_of(w)->broken.b, wall);
            assert_near(log_of(w)->broken.force.y, -1000, 150);
        }
        close_world(w);
    }
}

TEST(a_joint_goes_with_the_first_step_after_its_body_even_if_that_index_is_used_again) {
    weft_World *w = open_world(980);
    weft_Entity post = add_wall(w, 0, 0, 4, 4), bob = add_ball(w, 0, 50, 5),
                held = add_ball(w, 30, 0, 5);
    weft_Entity rod = JOIN(DistanceJoint, .a = bob, .b = post, .length = 50);
    weft_WeldJoint_set(w, held, (weft_WeldJoint){.a = held, .b = post, .anchor_b = {30, 0}});
    run_checked(w, 60);
    assert_true(ASLEEP(bob) && ASLEEP(held));
    weft_destroy(w, post);
    assert_int_equal(add_wall(w, 0, 0, 4, 4).index, post.index);
    weft_Time_mut(w)->paused = true;
    run_checked(w, 1);
    assert_true(weft_alive(w, rod));
    weft_Time_mut(w)->paused = false;
    run_checked(w, 1);
    assert_false(weft_alive(w, rod) || weft_WeldJoint_has(w, held));
    assert_true(SPEED(bob).y > 16 && SPEED(held).y > 16);
    assert_int_equal(log_of(w)->warnings + log_of(w)->breaks, 0);
    close_world(w);
}

TEST(a_joint_at_fault_is_named_once_and_works_when_it_is_put_right) {
    const char *const warnings[] = {"must be an entity with a Body",
                                    "must be an entity with a Body",
                                    "neither",
                                    "the same body",
                                    "the same body",
                                    "not finite"};
    for (int kind = 0; kind < 6; kind++) {
        weft_World *w = open_world(0);
        weft_Entity body = moving(w, add_ball(w, 0, 0, 5), 60, 0), wall = add_wall(w, 0, 90, 4, 4);
        weft_HingeJoint good = {.a = body}, bad = good;
        if (kind == 0) bad.a = weft_null_entity();
        if (kind == 1) bad.b = weft_spawn(w);
        if (kind == 2) bad.a = wall;
        if (kind == 3) bad.b = body;
        if (kind == 4) bad.b = welded(w, wall, body, 0, 0);
        if (kind == 5) bad.anchor_b.x = NAN;
        weft_Entity joint = join_HingeJoint(w, bad);
        char name[32];
        snprintf(name, sizeof name, "entity %u ", (unsigned)joint.index);
        for (int step = 0; step < 5; step++, add_wall(w, 500, 0, 1, 1)) run_checked(w, 1);
        assert_int_equal(log_of(w)->warnings, 1);
        assert_true(strstr(log_of(w)->warning, warnings[kind]) && strstr(log_of(w)->warning, name));
        assert_near(AT(body).x, 5, 1e-3);
        weft_HingeJoint_set(w, joint, good);
        run_checked(w, 10);
        assert_near(AT(body).x, 0, 0.01);
        close_world(w);
    }
}

TEST(joined_bodies_collide_only_if_asked_to_and_their_sensors_still_work) {
    for (int collide = 0; collide < 2; collide++) {
        weft_World *w = open_world(0);
        weft_Entity a = moving(w, add_ball(w, -30, 0, 10), 120, 0), b = add_ball(w, 0, 0, 10);
        weft_Entity feeler = sensor(w, welded(w, add_wall(w, 0, 0, 30, 30), b, 0, 0));
        JOIN(DistanceJoint, .a = a, .b = b, .length = 500, .rope = true, .collide = collide);
        run_checked(w, 15);
        assert_near(SPEED(a).x, collide ? 60 : 120, 0.1);
        assert_true(weft_touching(w, a, feeler, NULL));
        close_world(w);
    }
}

TEST(a_chain_of_links_sleeps_and_wakes_as_one) {
    for (int how = 0; how < 7; how++) {
        weft_World *w = open_world(980);
        weft_Entity post = add_wall(w, 0, 0, 4, 4), links[3], joints[3];
        for (int i = 0; i < 3; i++) {
            links[i] = add_ball(w, 0, 30 * (float)(i + 1), 5);
            joints[i] =
                JOIN(HingeJoint, .a = links[i], .b = i ? links[i - 1] : post, .anchor_a = {0, -30});
        }
        run_checked(w, 60);
        assert_true(ASLEEP(links[0]) && ASLEEP(links[2]));
        assert_near(LOAD(joints[0]).force.y, -2940, 5);
        if (how == 0) weft_apply_impulse(w, links[2], (weft_Vec2){5, 0});
        if (how == 1) weft_Position_mut(w, post)->x += 100;
        if (how == 2) kinematic(w, moving(w, post, 5, 0));
        if (how == 3) weft_HingeJoint_mut(w, joints[1])->anchor_b.x = 1;
        if (how == 4) weft_destroy(w, joints[1]);
        if (how == 5) JOIN(DistanceJoint, .a = links[2], .length = 10);
        if (how == 6) weft_HingeJoint_mut(w, joints[1]), add_ball(w, 500, 0, 5);
        run_checked(w, 1);
        for (int i = 0; i < 3; i++) assert_int_equal(ASLEEP(links[i]), how == 6);
        close_world(w);
    }
}

TEST(a_stalled_motor_keeps_its_body_awake) {
    weft_World *w = open_world(0);
    weft_Entity door = add_box(w, 0, 0, 60, 4);
    JOIN(HingeJoint, .a = door, .motor_speed = 1, .max_torque = 1e4f, .limited = true);
    run_checked(w, 90);
    assert_false(ASLEEP(door));
    close_world(w);
}

TEST(a_joint_may_name_a_part_and_takes_its_frame) {
    weft_World *w = open_world(0);
    weft_Entity body = add_box(w, 0, 0, 20, 20),
                part = welded(w, add_wall(w, 0, 0, 4, 4), body, 30, 0);
    weft_LocalTransform_mut(w, part)->angle = WEFT_PI / 2;
    JOIN(WeldJoint, .a = part, .anchor_a = {10, 0}, .anchor_b = {100, 100});
    run_checked(w, 60);
    assert_near(ANGLE(part), 0, 1e-3);
    assert_near(AT(part).x, 90, 0.01);
    assert_near(AT(part).y, 100, 0.01);
    close_world(w);
}

/* One wheel is `b` and placed by Position; the other is `a` and placed by LocalTransform. */
TEST(a_car_is_one_prefab_that_drives_over_hills_from_where_it_is_spawned) {
    weft_World *w = open_world(980);
    weft_Vec2 hills[100];
    for (int i = 0; i < 100; i++) hills[i] = (weft_Vec2){(float)i * 30, 25 * sinf((float)i * 0.2f)};
    add_chain(w, hills, 100);
    weft_Entity car = weft_spawn_at(w, Car_prefab, (weft_Vec2){300, -20});
    weft_Entity rear = weft_first_child(w, car), front = weft_next_sibling(w, rear);
    assert_near(AT(rear).x, 272, 0);
    run_checked(w, 60);
    for (int step = 0; step < 300; step++) {
        run(w, 1);
        assert_between(SPEED(car).x, 200, 260);
        assert_near(hypotf(AT(front).x - AT(rear).x, AT(front).y - AT(rear).y), 56, 1);
    }
    assert_near(SPIN(front), 20, 1.5);
    assert_near(SPIN(rear), 20, 1.5);
    assert_int_equal(log_of(w)->warnings, 0);
    weft_destroy(w, car);
    run_checked(w, 1);
    assert_int_equal(weft_entity_count(w), 1);
    close_world(w);
}

TEST(a_spawn_event_turns_and_throws_a_whole_assembly) {
    weft_World *w = open_world(0);
    weft_Spawn_emit(weft_outbox(w), (weft_Spawn){Car_prefab, {100, 0}, {0, 50}, WEFT_PI / 2});
    run(w, 1);
    weft_Entity rear = weft_first_child(w, weft_next_entity(w, weft_null_entity()));
    assert_near(AT(rear).x, 84, 1e-3);
    assert_near(AT(rear).y, -28, 1e-3);
    assert_near(SPEED(rear).y, 50, 0);
    close_world(w);
}

TEST(a_character_swings_on_a_rope) {
    weft_World *w = open_world(980);
    weft_Entity hero = as_character(w, add_box(w, 100, 0, 10, 20));
    JOIN(DistanceJoint, .a = hero, .length = 100, .rope = true);
    run_checked(w, 66);
    assert_near(hypotf(AT(hero).x, AT(hero).y), 100, 0.2);
    assert_true(AT(hero).x < -90);
    close_world(w);
}

int test_joints(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_on_a_rod_a_rope_or_a_hinge_has_its_period),
        cmocka_unit_test(a_pendulum_keeps_most_of_its_swing_and_never_gains_any),
        cmocka_unit_test(each_kind_of_spring_has_its_frequency_whatever_the_mass),
        cmocka_unit_test(a_critically_damped_spring_does_not_overshoot),
        cmocka_unit_test(a_motor_holds_an_arm_just_above_its_stall_torque_and_drops_it_just_below),
        cmocka_unit_test(
            motors_reach_their_speed_as_fast_as_their_force_allows_and_push_back_on_the_other_body),
        cmocka_unit_test(limits_hold_against_gravity_and_against_a_motor_of_any_strength),
        cmocka_unit_test(a_rope_may_be_shorter_and_a_rod_may_not),
        cmocka_unit_test(a_slider_on_a_slope_accelerates_along_it_and_never_turns),
        cmocka_unit_test(joined_bodies_keep_their_momentum_and_their_angular_momentum),
        cmocka_unit_test(
            a_bridge_of_20_planks_hardly_gapes_under_ten_times_a_planks_mass_and_falls_asleep),
        cmocka_unit_test(a_light_chain_swings_a_very_heavy_ball_without_shaking_itself_apart),
        cmocka_unit_test(a_target_drags_a_body_no_harder_than_its_max_force),
        cmocka_unit_test(a_joint_breaks_above_its_force_or_torque_and_says_so_once),
        cmocka_unit_test(
            a_joint_goes_with_the_first_step_after_its_body_even_if_that_index_is_used_again),
        cmocka_unit_test(a_joint_at_fault_is_named_once_and_works_when_it_is_put_right),
        cmocka_unit_test(joined_bodies_collide_only_if_asked_to_and_their_sensors_still_work),
        cmocka_unit_test(a_chain_of_links_sleeps_and_wakes_as_one),
        cmocka_unit_test(a_stalled_motor_keeps_its_body_awake),
        cmocka_unit_test(a_joint_may_name_a_part_and_takes_its_frame),
        cmocka_unit_test(a_car_is_one_prefab_that_drives_over_hills_from_where_it_is_spawned),
        cmocka_unit_test(a_spawn_event_turns_and_throws_a_whole_assembly),
        cmocka_unit_test(a_character_swings_on_a_rope),
    };
    return cmocka_run_group_tests_name("joints", tests, NULL, NULL);
}
