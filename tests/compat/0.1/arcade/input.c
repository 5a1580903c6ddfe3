#include "game.h"

#define NAMED(control)                                                                             \
    { control, #control }

static void controls_are_named_as_in_the_schema(const weft_Controls *controls) {
    static const struct {
        weft_Control control;
        const char *constant;
    } all[] = {NAMED(weft_Control_none),
               NAMED(weft_Control_a),
               NAMED(weft_Control_b),
               NAMED(weft_Control_c),
               NAMED(weft_Control_d),
               NAMED(weft_Control_e),
               NAMED(weft_Control_f),
               NAMED(weft_Control_g),
               NAMED(weft_Control_h),
               NAMED(weft_Control_i),
               NAMED(weft_Control_j),
               NAMED(weft_Control_k),
               NAMED(weft_Control_l),
               NAMED(weft_Control_m),
               NAMED(weft_Control_n),
               NAMED(weft_Control_o),
               NAMED(weft_Control_p),
               NAMED(weft_Control_q),
               NAMED(weft_Control_r),
               NAMED(weft_Control_s),
               NAMED(weft_Control_t),
               NAMED(weft_Control_u),
               NAMED(weft_Control_v),
               NAMED(weft_Control_w),
               NAMED(weft_Control_x),
               NAMED(weft_Control_y),
               NAMED(weft_Control_z),
               NAMED(weft_Control_key_1),
               NAMED(weft_Control_key_2),
               NAMED(weft_Control_key_3),
               NAMED(weft_Control_key_4),
               NAMED(weft_Control_key_5),
               NAMED(weft_Control_key_6),
               NAMED(weft_Control_key_7),
               NAMED(weft_Control_key_8),
               NAMED(weft_Control_key_9),
               NAMED(weft_Control_key_0),
               NAMED(weft_Control_enter),
               NAMED(weft_Control_escape),
               NAMED(weft_Control_backspace),
               NAMED(weft_Control_tab),
               NAMED(weft_Control_space),
               NAMED(weft_Control_minus),
               NAMED(weft_Control_equals),
               NAMED(weft_Control_left_bracket),
               NAMED(weft_Control_right_bracket),
               NAMED(weft_Control_backslash),
               NAMED(weft_Control_semicolon),
               NAMED(weft_Control_apostrophe),
               NAMED(weft_Control_grave),
               NAMED(weft_Control_comma),
               NAMED(weft_Control_period),
               NAMED(weft_Control_slash),
               NAMED(weft_Control_caps_lock),
               NAMED(weft_Control_f1),
               NAMED(weft_Control_f2),
               NAMED(weft_Control_f3),
               NAMED(weft_Control_f4),
               NAMED(weft_Control_f5),
               NAMED(weft_Control_f6),
               NAMED(weft_Control_f7),
               NAMED(weft_Control_f8),
               NAMED(weft_Control_f9),
               NAMED(weft_Control_f10),
               NAMED(weft_Control_f11),
               NAMED(weft_Control_f12),
               NAMED(weft_Control_print_screen),
               NAMED(weft_Control_scroll_lock),
               NAMED(weft_Control_pause),
               NAMED(weft_Control_insert),
               NAMED(weft_Control_home),
               NAMED(weft_Control_page_up),
               NAMED(weft_Control_delete),
               NAMED(weft_Control_end),
               NAMED(weft_Control_page_down),
               NAMED(weft_Control_right),
               NAMED(weft_Control_left),
               NAMED(weft_Control_down),
               NAMED(weft_Control_up),
               NAMED(weft_Control_num_lock),
               NAMED(weft_Control_keypad_divide),
               NAMED(weft_Control_keypad_multiply),
               NAMED(weft_Control_keypad_minus),
               NAMED(weft_Control_keypad_plus),
               NAMED(weft_Control_keypad_enter),
               NAMED(weft_Control_keypad_1),
               NAMED(weft_Control_keypad_2),
               NAMED(weft_Control_keypad_3),
               NAMED(weft_Control_keypad_4),
               NAMED(weft_Control_keypad_5),
               NAMED(weft_Control_keypad_6),
               NAMED(weft_Control_keypad_7),
               NAMED(weft_Control_keypad_8),
               NAMED(weft_Control_keypad_9),
               NAMED(weft_Control_keypad_0),
               NAMED(weft_Control_keypad_period),
               NAMED(weft_Control_iso_backslash),
               NAMED(weft_Control_menu),
               NAMED(weft_Control_left_ctrl),
               NAMED(weft_Control_left_shift),
               NAMED(weft_Control_left_alt),
               NAMED(weft_Control_left_super),
               NAMED(weft_Control_right_ctrl),
               NAMED(weft_Control_right_shift),
               NAMED(weft_Control_right_alt),
               NAMED(weft_Control_right_super),
               NAMED(weft_Control_mouse_left),
               NAMED(weft_Control_mouse_middle),
               NAMED(weft_Control_mouse_right),
               NAMED(weft_Control_mouse_back),
               NAMED(weft_Control_mouse_forward),
               NAMED(weft_Control_wheel_up),
               NAMED(weft_Control_wheel_down),
               NAMED(weft_Control_pad_a),
               NAMED(weft_Control_pad_b),
               NAMED(weft_Control_pad_x),
               NAMED(weft_Control_pad_y),
               NAMED(weft_Control_pad_back),
               NAMED(weft_Control_pad_guide),
               NAMED(weft_Control_pad_start),
               NAMED(weft_Control_left_stick_press),
               NAMED(weft_Control_right_stick_press),
               NAMED(weft_Control_left_shoulder),
               NAMED(weft_Control_right_shoulder),
               NAMED(weft_Control_pad_up),
               NAMED(weft_Control_pad_down),
               NAMED(weft_Control_pad_left),
               NAMED(weft_Control_pad_right),
               NAMED(weft_Control_left_trigger),
               NAMED(weft_Control_right_trigger),
               NAMED(weft_Control_left_stick_left),
               NAMED(weft_Control_left_stick_right),
               NAMED(weft_Control_left_stick_up),
               NAMED(weft_Control_left_stick_down),
               NAMED(weft_Control_right_stick_left),
               NAMED(weft_Control_right_stick_right),
               NAMED(weft_Control_right_stick_up),
               NAMED(weft_Control_right_stick_down)};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        CHECK(same_text(weft_control_name(controls, all[i].control),
                        all[i].constant + strlen("weft_Control_")));
    CHECK(!weft_control_name(controls, 60000));
}

static const weft_Input *sample(weft_Controls *controls, weft_World *world) {
    weft_controls_sample(controls, world);
    return weft_Input_get(world);
}

static void a_short_tap_is_not_lost(weft_Controls *controls, weft_World *world) {
    weft_Action jump = action_jump;
    weft_controls_feed(controls, 0, weft_Control_space, 1);
    weft_controls_feed(controls, 0, weft_Control_space, 0);
    const weft_Input *input = sample(controls, world);
    CHECK(weft_pressed(input, 0, jump) && weft_held(input, 0, jump));
    CHECK(!weft_released(input, 0, jump) && !weft_pressed(input, 1, jump));
    CHECK(weft_pressed(input, WEFT_ANY_PLAYER, jump) && input->any_pressed == weft_Control_space);
    const weft_ActionState *state = &input->actions.items[0];
    CHECK(input->actions.count == 1 && state->action == jump && state->player == 0);
    CHECK(state->strength == 1 && state->pressed && state->held && !state->released);
    input = sample(controls, world);
    CHECK(weft_released(input, 0, jump) && !weft_held(input, 0, jump));
}

static void keys_make_axes(weft_Controls *controls, weft_World *world) {
    const weft_AxisBinding *walk = weft_axis_entry(world, (weft_Axis)axis_walk);
    CHECK(walk->negative == action_left && walk->positive == action_right);
    weft_controls_feed(controls, 0, weft_Control_a, 1);
    const weft_AxisState *state = &sample(controls, world)->axes.items[0];
    CHECK(state->axis == axis_walk && state->value == -1 && state->player == 0);
    weft_controls_feed(controls, 0, weft_Control_s, 1);
    weft_controls_feed(controls, 0, weft_Control_keypad_6, 1);
    const weft_Input *input = sample(controls, world);
    weft_Vec2 way = weft_direction(input, 0, axis_walk, axis_climb);
    CHECK(within(way.x, -0.7071, 1e-3) && within(way.y, 0.7071, 1e-3));
    CHECK(weft_axis(input, WEFT_MAX_PLAYERS - 1, axis_walk) == 1);
}

static void a_pad_can_change_hands(weft_Controls *controls, weft_World *world) {
    weft_controls_connect(controls, 0, true);
    weft_controls_assign_pad(controls, 0, -1);
    weft_controls_assign_pad(controls, 1, 0);
    weft_controls_feed(controls, 0, weft_Control_left_stick_left, 0.625f);
    const weft_Input *input = sample(controls, world);
    CHECK(!input->has_pad[0] && input->has_pad[1]);
    CHECK(within(weft_strength(input, 1, action_left), 0.5, 1e-3));
}

static void the_mouse_points_and_scrolls(weft_Controls *controls, weft_World *world) {
    weft_controls_point(controls, (weft_Vec2){30, 40});
    weft_controls_scroll(controls, 2);
    const weft_Input *input = sample(controls, world);
    CHECK(input->pointer.y == 40 && input->wheel == 2);
    CHECK(sample(controls, world)->wheel == 0);
}

static void check_rebound(const weft_Controls *controls) {
    CHECK(weft_controls_binding(controls, 1, action_jump, 0) == weft_Control_mouse_left);
    CHECK(weft_controls_binding(controls, 1, action_jump, 1) == weft_Control_right_trigger);
    CHECK(weft_controls_binding(controls, 1, action_jump, 2) == 0);
    CHECK(weft_controls_binding(controls, 0, action_up, 0) == 0);
}

/* The fixture is the file that this writes. */
static void bindings_outlast_the_game(weft_Controls *controls, weft_World *world,
                                      const char *old_path) {
    const weft_ActionBinding *right = weft_action_entry(world, action_right);
    CHECK(right->controls.count == 2 && right->player2.items[0] == weft_Control_right);
    CHECK(right->player3.count == 1 && right->player4.count == 1 && right->dead_zone == 0.2f);

    uint32_t chosen[WEFT_MAX_BINDINGS + 1] = {weft_Control_mouse_left, weft_Control_right_trigger};
    weft_Error error;
    CHECK(weft_controls_bind(controls, 1, action_jump, chosen, 2));
    CHECK(weft_controls_bind(controls, 0, action_up, chosen, 0));
    CHECK(!weft_controls_bind(controls, 1, action_jump, chosen, WEFT_MAX_BINDINGS + 1));
    check_rebound(controls);
    CHECK(weft_controls_save(controls, "bindings.txt", &error));

    weft_controls_reset(controls);
    CHECK(weft_controls_binding(controls, 1, action_jump, 0) == weft_Control_pad_a);
    CHECK(weft_controls_load(controls, old_path, &error));
    check_rebound(controls);
    weft_controls_feed(controls, 0, weft_Control_mouse_left, 1);
    CHECK(weft_pressed(sample(controls, world), 1, action_jump));
}

void check_input(const char *bindings_path) {
    weft_World *world = arcade_world_create(NULL);
    weft_Controls *controls = weft_controls_create(world);
    controls_are_named_as_in_the_schema(controls);
    a_short_tap_is_not_lost(controls, world);
    keys_make_axes(controls, world);
    a_pad_can_change_hands(controls, world);
    the_mouse_points_and_scrolls(controls, world);
    bindings_outlast_the_game(controls, world, bindings_path);
    weft_controls_destroy(controls);
    weft_world_destroy(world);
}
