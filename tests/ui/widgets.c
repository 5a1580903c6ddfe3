/* Each widget by mouse, finger, keyboard and pad, and what reaches the game. */
#include "shop_test.h"

static struct {
    int clicks, size, picked;
    bool on, has_dialog, asks_back, went_back, locked;
    float level;
} form;

static void shop_menu(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "shop", WEFT_ALIGN_CENTER);
    if (weft_ui_button(ui, "Buy")) form.clicks++, Buy_emit(outbox, (Buy){1});
    weft_ui_next(ui, (weft_UiStyle){.disabled = true});
    if (weft_ui_button(ui, "Steal")) form.clicks += 100;
    weft_ui_toggle(ui, "Wrap it", &form.on);
    weft_ui_slider(ui, "Tip", &form.level, 0, 10, 3);
    weft_ui_choice(ui, "Size", &form.size, (const char *const[]){"S", "M", "L", NULL});
    weft_ui_begin_row(ui);
    weft_ui_button(ui, "Yes");
    weft_ui_button(ui, form.locked ? "Unlock" : "No");
    weft_ui_end(ui);
    if (form.asks_back) form.went_back |= weft_ui_back(ui);
    weft_ui_end(ui);
    if (!form.has_dialog) return;
    weft_ui_begin_menu(ui, "dialog", WEFT_ALIGN_BOTTOM);
    weft_ui_button(ui, "Sure");
    weft_ui_next(ui, (weft_UiStyle){.first = true});
    if (weft_ui_button(ui, "Cancel")) form.has_dialog = false;
    weft_ui_end(ui);
}

static void open_menu(void) {
    memset(&form, 0, sizeof form);
    show(shop_menu);
}

static weft_Vec2 along(const char *label, float share) {
    weft_Rect box = widget(label)->control;
    return (weft_Vec2){box.x + box.width * share, box.y + box.height / 2};
}

TEST(a_button_answers_to_every_device_and_none_of_them_reaches_the_game) {
    open_menu();
    click("Buy");
    tap(weft_Control_space);
    tap(weft_Control_pad_a);
    by_touch = true;
    click("Buy");
    click("Steal");
    assert_true(form.clicks == 4 && stock()->sold == 4);
    assert_true(stock()->jumps == 0 && stock()->shots == 0);
}

TEST(what_no_widget_wants_reaches_the_game) {
    open_menu();
    click_at((weft_Vec2){5, 5});
    tap(weft_Control_escape);
    assert_true(stock()->shots == 1 && stock()->pauses == 1);
    form.asks_back = true;
    frames(1);
    tap(weft_Control_escape);
    assert_true(form.went_back && stock()->pauses == 1);
    show(NULL);
    tap(weft_Control_space);
    assert_int_equal(stock()->jumps, 1);
}

TEST(a_control_held_as_a_menu_opens_is_released_under_it) {
    set_control(weft_Control_space, true);
    send_pad(0, weft_Control_left_stick_left, 1);
    open_menu();
    set_control(weft_Control_space, false);
    send_pad(0, weft_Control_left_stick_left, 0.9f);
    frames(2);
    assert_false(weft_held(weft_Input_get(world), 0, action_jump));
    assert_false(weft_held(weft_Input_get(world), 0, action_walk_left));
    assert_int_equal(form.clicks, 0);
}

TEST(a_click_needs_its_press_and_its_release_and_two_in_a_frame_both_count) {
    open_menu();
    move_to(along("Buy", 0.5f));
    set_control(weft_Control_mouse_left, true);
    move_to(along("Yes", 0.5f));
    set_control(weft_Control_mouse_left, false);
    frames(2);
    assert_int_equal(form.clicks, 0);
    set_control(weft_Control_enter, true);
    send((weft_RawEvent){WEFT_RAW_DOWN, weft_Control_enter, .repeat = true});
    set_control(weft_Control_enter, false);
    tap(weft_Control_enter);
    frames(3);
    assert_int_equal(form.clicks, 2);
}

TEST(the_focus_skips_what_is_disabled_crosses_rows_and_wraps) {
    static const struct {
        weft_Control control;
        const char *reaches;
    } moves[] = {{weft_Control_down, "Wrap it"}, {weft_Control_pad_up, "Buy"},
                 {weft_Control_w, "Yes"},        {weft_Control_right, "No"},
                 {weft_Control_right, "No"},     {weft_Control_up, "Size"},
                 {weft_Control_tab, "Yes"},      {weft_Control_left_stick_down, "Buy"}};
    open_menu();
    assert_string_equal(focused_label(), "Buy");
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        tap(moves[i].control);
        assert_string_equal(focused_label(), moves[i].reaches);
    }
    move_to(along("No", 0.5f));
    frames(1);
    form.locked = true;
    frames(1);
    assert_string_equal(focused_label(), "Unlock");
}

TEST(the_focus_is_heard_when_it_moves_and_the_world_knows_nothing_of_it) {
    open_menu();
    assert_heard(0, 0);
    tap(weft_Control_down);
    assert_heard(1, 1);
    assert_null(weft_pending_events(world, weft_PlaySound_id(world), NULL));
}

TEST(a_held_stick_repeats_until_its_pad_is_pulled_out) {
    open_menu();
    move_to(along("Tip", 0.5f));
    send_pad(1, weft_Control_left_stick_right, 1);
    frames(10);
    assert_true(form.level == 3);
    frames(17);
    assert_true(form.level == 6);
    weftp_route_event(app->display, &(weftp_DeviceEvent){WEFTP_DEVICE_PAD_PLUG, .pad = 1});
    frames(60);
    assert_true(form.level == 6);
}

TEST(a_slider_follows_a_drag_beyond_its_ends_in_steps) {
    open_menu();
    move_to(along("Tip", 0.55f));
    set_control(weft_Control_mouse_left, true);
    frames(1);
    assert_true(form.level == 6);
    move_to((weft_Vec2){799, 0});
    set_control(weft_Control_mouse_left, false);
    frames(1);
    assert_true(form.level == 10);
    click_at(along("Tip", -0.5f)); /* on its label */
    assert_true(form.level == 10);
    by_touch = true;
    click_at(along("Tip", 0.01f));
    tap(weft_Control_left);
    assert_true(form.level == 0);
}

TEST(a_toggle_flips_and_a_choice_goes_round_both_ways) {
    open_menu();
    click("Wrap it");
    assert_true(form.on);
    tap(weft_Control_pad_a);
    assert_false(form.on);
    click_at(along("Size", 0.1f));
    assert_int_equal(form.size, 2);
    click_at(along("Size", 0.9f));
    tap(weft_Control_right);
    assert_int_equal(form.size, 1);
    form.size = 77;
    tap(weft_Control_enter);
    assert_int_equal(form.size, 0);
}

TEST(a_menu_waits_under_a_later_one_and_keeps_its_focus_until_all_have_closed) {
    open_menu();
    tap(weft_Control_down);
    form.has_dialog = true;
    frames(1);
    click("Buy");
    assert_true(form.clicks == 0 && stock()->shots == 0);
    tap(weft_Control_enter);
    assert_string_equal(focused_label(), "Wrap it");
    show(NULL);
    show(shop_menu);
    assert_string_equal(focused_label(), "Buy");
}

static void toolbar(weft_Ui *ui) {
    weft_ui_begin_panel(ui, "tools", WEFT_ALIGN_TOP_LEFT);
    form.clicks += weft_ui_buttonf(ui, "Step %d", (int)weft_step_count(world));
    weft_ui_end(ui);
}

TEST(a_panel_leaves_the_keys_to_the_game_and_a_label_may_change_under_a_press) {
    form.clicks = 0;
    show(toolbar);
    tap(weft_Control_space);
    move_to(middle_of(weftp_ui_area(&shown_ui->shown.nodes.items[1])));
    set_control(weft_Control_mouse_left, true);
    frames(5);
    set_control(weft_Control_mouse_left, false);
    frames(1);
    assert_true(form.clicks == 1 && stock()->jumps == 1 && stock()->shots == 0);
}

enum { ROWS = 2000000 };

static void catalogue(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "catalogue", WEFT_ALIGN_CENTER);
    weft_ui_next(ui, (weft_UiStyle){.height = 10});
    weft_UiRange rows = weft_ui_begin_long_list(ui, "goods", form.locked ? 3 : ROWS);
    for (size_t i = rows.first; i < rows.end; i++)
        if (weft_ui_buttonf(ui, "Item %zu", i)) form.picked = (int)i;
    weft_ui_end(ui);
    weft_ui_end(ui);
}

static void drag(weft_Vec2 from, float down) {
    move_to(from);
    set_control(weft_Control_mouse_left, true);
    move_to((weft_Vec2){from.x, from.y + down});
    set_control(weft_Control_mouse_left, false);
    frames(1);
}

static bool is_in_sight(const char *label) {
    return shows(label) && seen_part(widget(label)).height > widget(label)->size[WEFTP_DOWN] - 1;
}

TEST(a_long_list_scrolls_by_key_wheel_finger_and_bar) {
    form.locked = false, form.picked = -1;
    show(catalogue);
    for (int i = 0; i < 30; i++) tap(weft_Control_down);
    assert_string_equal(focused_label(), "Item 30");
    assert_true(is_in_sight("Item 30") && !is_in_sight("Item 31"));
    const weft_Vec2 middle = {400, 300};
    move_to(middle);
    send((weft_RawEvent){WEFT_RAW_WHEEL, .wheel = 100});
    frames(1);
    assert_true(is_in_sight("Item 0"));
    send((weft_RawEvent){WEFT_RAW_WHEEL, .wheel = 1, .flipped = true});
    frames(1);
    assert_false(is_in_sight("Item 0"));
    by_touch = true;
    drag(middle, 90);
    assert_true(is_in_sight("Item 0") && form.picked == -1);
    by_touch = false;
    drag(middle_of(weftp_ui_scroll_bar(&shown_ui->shown.nodes.items[1])), 500);
    assert_true(is_in_sight("Item 1999999") && shown_ui->shown.nodes.count < 30);
    click("Item 1999998");
    assert_int_equal(form.picked, ROWS - 2);
    form.locked = true;
    frames(1);
    assert_true(is_in_sight("Item 0"));
}

TEST(a_screenshot_neither_takes_a_click_nor_doubles_it) {
    open_menu();
    set_control(weft_Control_enter, true);
    assert_true(weft_app_screenshot(app, "unused.png", NULL));
    assert_int_equal(form.clicks, 0);
    frames(3);
    assert_int_equal(form.clicks, 1);
}

TEST(menus_leave_the_hash_alone_and_their_commands_replay) {
    reopen_shop("--record", "shop.replay");
    open_menu();
    click("Wrap it");
    click("Buy");
    frames(5);
    uint64_t hash = weft_world_hash(world);
    reopen_shop("--replay", "shop.replay");
    click("Buy");
    click("Buy");
    weft_app_restart(app, 1);
    while (weft_app_advance(app, 1 / 60.0)) continue;
    assert_true(stock()->sold == 1 && weft_world_hash(world) == hash);
    remove("shop.replay");
}

static void slots(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "slots", WEFT_ALIGN_CENTER);
    if (weft_ui_button(ui, "Save")) weft_app_save_slot(weft_canvas_app(canvas), "José 1");
    if (weft_ui_button(ui, "Load")) weft_app_load_slot(weft_canvas_app(canvas), "José 1");
    weft_ui_end(ui);
    assert_false(weft_app_screenshot(app, "unused.png", NULL));
}

TEST(a_menu_saves_and_loads_a_slot_and_a_bad_name_is_refused) {
    show(slots);
    click("Load");
    assert_non_null(strstr(weft_app_slot_error(app), "José 1"));
    Stock_mut(world)->sold = 4;
    click("Save");
    assert_true(weft_app_has_slot(app, "José 1") && !*weft_app_slot_error(app));
    Stock_mut(world)->sold = 9;
    click("Load");
    assert_int_equal(stock()->sold, 4);
    assert_string_equal(focused_label(), "Load");
    weft_app_save_slot(app, "a/../b");
    assert_string_equal(weft_app_slot_error(app), "'a/../b' cannot be the name of a slot");
    remove("shop-José 1");
}

static void mistakes(weft_Ui *ui) {
    weft_ui_button(ui, "Outside");
    weft_ui_end(ui);
    weft_ui_begin_menu(ui, "outer", -5);
    weft_ui_begin_menu(ui, "inner", WEFT_ALIGN_TOP);
    weft_ui_button(ui, "Lost");
    weft_ui_end(ui);
    weft_ui_binding(ui, "Fly", 0, 12345);
    weft_ui_text_field(ui, "Endless", (char[]){'a', 'b'}, 2);
    weft_ui_button(ui, "Found");
}

TEST(each_mistake_warns_once_and_the_rest_shows) {
    show(mistakes);
    frames(3);
    assert_int_equal(warnings, 6);
    assert_true(shows("Found") && !shows("Lost") && !shows("Outside"));
    mistakes(NULL);
    assert_false(weft_ui_options(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_button_answers_to_every_device_and_none_of_them_reaches_the_game),
        IN_A_WORLD(what_no_widget_wants_reaches_the_game),
        IN_A_WORLD(a_control_held_as_a_menu_opens_is_released_under_it),
        IN_A_WORLD(a_click_needs_its_press_and_its_release_and_two_in_a_frame_both_count),
        IN_A_WORLD(the_focus_skips_what_is_disabled_crosses_rows_and_wraps),
        IN_A_WORLD(the_focus_is_heard_when_it_moves_and_the_world_knows_nothing_of_it),
        IN_A_WORLD(a_held_stick_repeats_until_its_pad_is_pulled_out),
        IN_A_WORLD(a_slider_follows_a_drag_beyond_its_ends_in_steps),
        IN_A_WORLD(a_toggle_flips_and_a_choice_goes_round_both_ways),
        IN_A_WORLD(a_menu_waits_under_a_later_one_and_keeps_its_focus_until_all_have_closed),
        IN_A_WORLD(a_panel_leaves_the_keys_to_the_game_and_a_label_may_change_under_a_press),
        IN_A_WORLD(a_long_list_scrolls_by_key_wheel_finger_and_bar),
        IN_A_WORLD(a_screenshot_neither_takes_a_click_nor_doubles_it),
        IN_A_WORLD(menus_leave_the_hash_alone_and_their_commands_replay),
        IN_A_WORLD(a_menu_saves_and_loads_a_slot_and_a_bad_name_is_refused),
        IN_A_WORLD(each_mistake_warns_once_and_the_rest_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
