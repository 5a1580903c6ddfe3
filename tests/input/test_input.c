#include <stdio.h>

#include "app/pacer.h"
#include "moves.h"
#include "testing.h"

static weft_World *world;
static weft_Controls *controls;

static int set_up(void **state) {
    (void)state;
    world = moves_world_create(NULL);
    controls = weft_controls_create(world);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    weft_controls_destroy(controls);
    weft_world_destroy(world);
    return 0;
}

#define WITH_CONTROLS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static const weft_Input *sample(void) {
    weft_controls_sample(controls, world);
    return weft_Input_get(world);
}

static void key(weft_Control control, bool down) { weft_controls_feed(controls, 0, control, down); }

static void assert_jump(bool pressed, bool held, bool released) {
    const weft_Input *input = sample();
    assert_int_equal(weft_pressed(input, 0, action_jump), pressed);
    assert_int_equal(weft_held(input, 0, action_jump), held);
    assert_int_equal(weft_released(input, 0, action_jump), released);
}

TEST(a_key_that_goes_down_and_up_between_two_steps_is_pressed_in_one) {
    key(weft_Control_space, true);
    key(weft_Control_space, false);
    assert_jump(true, true, false);
    assert_jump(false, false, true);
    assert_jump(false, false, false);
}

TEST(an_action_is_held_until_the_last_of_its_controls_is_released) {
    key(weft_Control_space, true);
    assert_jump(true, true, false);
    key(weft_Control_w, true);
    key(weft_Control_space, false);
    assert_jump(false, true, false);
    key(weft_Control_w, false);
    assert_jump(false, false, true);
}

TEST(no_press_is_lost_or_doubled_whether_a_frame_has_several_steps_or_none) {
    weftp_Pacer pacer = {.step_seconds = 1.0 / 60, .time_scale = 1};
    weft_Random random = {1};
    int sent = 0, pressed = 0, released = 0, steps = 0;
    double elapsed = 0;
    bool down = false;
    for (int frame = 0; frame < 5020; frame++) {
        for (uint32_t events = frame < 5000 ? weft_random_below(&random, 4) : down; events;
             events--) {
            key(weft_Control_space, down = !down);
            sent += down;
        }
        double seconds = weft_random_below(&random, 3) ? 0.09 : 0.002;
        elapsed += seconds;
        for (weftp_pacer_add(&pacer, seconds); weftp_pacer_take(&pacer); steps++) {
            const weft_Input *input = sample();
            pressed += weft_pressed(input, 0, action_jump);
            released += weft_released(input, 0, action_jump);
        }
        assert_true(weftp_pacer_alpha(&pacer) >= 0 && weftp_pacer_alpha(&pacer) <= 1);
    }
    assert_int_equal(pressed, sent);
    assert_int_equal(released, sent);
    assert_in_range(steps, (int)(elapsed * 60) - 1, (int)(elapsed * 60) + 1);
}

static int steps_in(weftp_Pacer *pacer, double seconds) {
    int steps = 0;
    for (weftp_pacer_add(pacer, seconds); weftp_pacer_take(pacer);) steps++;
    return steps;
}

TEST(the_pacer_clamps_a_stall_pauses_steps_singly_and_scales_time) {
    weftp_Pacer pacer = {.step_seconds = 1.0 / 64, .time_scale = 1};
    assert_int_equal(steps_in(&pacer, 3600), 6);
    pacer = (weftp_Pacer){.step_seconds = 1.0 / 64, .time_scale = 0.5, .paused = true};
    assert_int_equal(steps_in(&pacer, 1), 0);
    pacer.single_steps = 1;
    assert_int_equal(steps_in(&pacer, 1), 1);
    pacer.paused = false;
    assert_int_equal(steps_in(&pacer, 5.0 / 64), 2);
    assert_true(weftp_pacer_alpha(&pacer) == 0.5f);
}

TEST(each_player_has_their_own_keys_and_pad) {
    key(weft_Control_enter, true);
    weft_controls_feed(controls, 2, weft_Control_pad_a, 1);
    const weft_Input *input = sample();
    for (int player = 0; player < 4; player++)
        assert_int_equal(weft_pressed(input, player, action_jump), player == 1 || player == 2);
    assert_true(weft_pressed(input, WEFT_ANY_PLAYER, action_jump));
    weft_controls_assign_pad(controls, 2, -1);
    weft_controls_assign_pad(controls, 0, 2);
    assert_true(weft_held(sample(), 0, action_jump) && !weft_held(input, 2, action_jump));
}

TEST(a_stick_has_a_round_dead_zone_and_a_diagonal_is_no_faster) {
    weft_controls_feed(controls, 0, weft_Control_left_stick_left, 0.18f);
    assert_true(weft_axis(sample(), 0, axis_across) == 0);
    weft_controls_feed(controls, 0, weft_Control_left_stick_up, 0.18f);
    assert_true(weft_axis(sample(), 0, axis_across) < 0);
    weft_controls_feed(controls, 0, weft_Control_left_stick_up, 0);
    weft_controls_feed(controls, 0, weft_Control_left_stick_left, 0.6f);
    assert_near(weft_axis(sample(), 0, axis_across), -0.5f, 1e-6f);
    weft_controls_connect(controls, 0, false);
    key(weft_Control_d, true);
    key(weft_Control_s, true);
    assert_near(weft_direction(sample(), 0, axis_across, axis_along).x, 0.70711f, 1e-4f);
}

TEST(each_notch_of_the_wheel_is_a_press) {
    weft_controls_scroll(controls, 2);
    assert_true(sample()->wheel == 2 && weft_pressed(weft_Input_get(world), 0, action_zoom));
    assert_true(weft_pressed(sample(), 0, action_zoom) && !weft_pressed(sample(), 0, action_zoom));
}

TEST(rebinding_to_a_key_that_is_down_does_not_fire_the_action) {
    key(weft_Control_k, true);
    uint32_t chosen = sample()->any_pressed, unknown = 9999;
    assert_true(weft_controls_bind(controls, 0, action_jump, &chosen, 1));
    assert_false(weft_controls_bind(controls, 0, action_jump, &unknown, 1));
    assert_jump(false, true, false);
    key(weft_Control_k, false);
    key(weft_Control_space, true);
    assert_jump(false, false, true);
    key(weft_Control_k, true);
    assert_jump(true, true, false);
}

static bool load_text(const char *text, weft_Error *error) {
    FILE *file = fopen("bindings.txt", "wb");
    fputs(text, file);
    fclose(file);
    return weft_controls_load(controls, "bindings.txt", error);
}

TEST(bindings_survive_a_file_and_a_faulty_one_changes_nothing) {
    weft_Error error;
    assert_true(load_text("\xef\xbb\xbf"
                          "2 jump\tq pad_y # mine\r\n\r\n1 gone x",
                          &error));
    assert_true(weft_controls_save(controls, "bindings.txt", &error));
    weft_controls_reset(controls);
    assert_int_equal(weft_controls_binding(controls, 1, action_jump, 0), weft_Control_pad_a);
    assert_true(weft_controls_load(controls, "bindings.txt", &error));
    assert_false(load_text("2 jump z\n1 left spcae\n", &error));
    assert_string_equal(error.message, "bindings.txt:2: unknown control 'spcae'");
    assert_string_equal(
        weft_control_name(controls, weft_controls_binding(controls, 1, action_jump, 0)), "q");
    assert_int_equal(weft_controls_binding(controls, 1, action_jump, 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CONTROLS(a_key_that_goes_down_and_up_between_two_steps_is_pressed_in_one),
        WITH_CONTROLS(an_action_is_held_until_the_last_of_its_controls_is_released),
        WITH_CONTROLS(no_press_is_lost_or_doubled_whether_a_frame_has_several_steps_or_none),
        WITH_CONTROLS(the_pacer_clamps_a_stall_pauses_steps_singly_and_scales_time),
        WITH_CONTROLS(each_player_has_their_own_keys_and_pad),
        WITH_CONTROLS(a_stick_has_a_round_dead_zone_and_a_diagonal_is_no_faster),
        WITH_CONTROLS(each_notch_of_the_wheel_is_a_press),
        WITH_CONTROLS(rebinding_to_a_key_that_is_down_does_not_fire_the_action),
        WITH_CONTROLS(bindings_survive_a_file_and_a_faulty_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
