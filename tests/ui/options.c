/* The stock options screen, and what it keeps. */
#include "base/file.h"
#include "shop_test.h"

static int leaves;

static void options(weft_Ui *ui) { leaves += weft_ui_options(ui); }

static const weftp_UiNode *cell(const char *action, bool pad) { return widget(action) + 1 + pad; }
static const char *said(const char *action, bool pad) {
    return label_of(shown_ui, cell(action, pad));
}

static void rebind(const char *action, bool pad, weft_Control control) {
    click_at(middle_of(seen_part(cell(action, pad))));
    assert_string_equal(said(action, pad), pad ? "Press a button" : "Press a key");
    tap(control);
}

TEST(it_lists_what_may_be_changed_by_its_titles_and_the_keys_by_the_layout) {
    show(options);
    assert_true(shows("Volume") && shows("Music") && shows("Fire!") && !shows("Pause"));
    assert_string_equal(said("Jump", false), "Space, W");
    assert_string_equal(said("Walk left", false), "Q");
    assert_string_equal(said("Fire!", true), "-");
    leaves = 0;
    tap(weft_Control_pad_b);
    click("Back");
    assert_int_equal(leaves, 2);
}

TEST(volume_full_screen_and_bindings_outlast_the_program) {
    show(options);
    tap(weft_Control_left);
    click("Full screen");
    rebind("Jump", false, weft_Control_j);
    rebind("Fire!", true, weft_Control_right_trigger);
    assert_true(desktop.fullscreen && stock()->jumps == 0 && stock()->shots == 0);
    assert_int_equal(weft_rebindings_count(world), 2);
    scene = NULL;
    reopen_shop(NULL, NULL);
    assert_near(weft_Volume_get(world)->master, 0.95, 1e-6);
    assert_true(desktop.fullscreen && weft_app_fullscreen(app));
    tap(weft_Control_space);
    tap(weft_Control_j);
    tap(weft_Control_pad_a);
    tap(weft_Control_right_trigger);
    assert_true(stock()->jumps == 2 && stock()->shots == 1);

    show(options);
    click("Reset controls");
    send((weft_RawEvent){WEFT_RAW_DOWN, weft_Control_enter, .alt = true});
    frames(1);
    reopen_shop(NULL, NULL);
    assert_string_equal(said("Jump", false), "Space, W");
    assert_false(weft_app_fullscreen(app));
}

TEST(a_key_that_is_taken_changes_places_even_between_players) {
    show(options);
    rebind("Jump", false, weft_Control_mouse_left);
    assert_string_equal(said("Jump", false), "Mouse left");
    assert_string_equal(said("Fire!", false), "Space");
    assert_string_equal(said("Jump", true), "A");
    rebind("Fire!", false, weft_Control_left);
    click("Controls of player");
    assert_string_equal(said("Walk left", false), "Space");
}

static void prompt(weft_Ui *ui) {
    weft_ui_begin_panel(ui, "prompt", WEFT_ALIGN_TOP);
    weft_ui_label(ui, weft_ui_control_of(ui, 0, action_jump));
    weft_ui_label(ui, weft_ui_control_of(ui, 0, action_shoot));
    weft_ui_end(ui);
}

TEST(a_prompt_names_the_control_of_the_device_in_hand) {
    show(prompt);
    assert_true(shows("Space"));
    tap(weft_Control_pad_y);
    assert_true(shows("A") && shows("Mouse left"));
}

TEST(escape_another_device_or_time_ends_the_wait_and_changes_nothing) {
    show(options);
    leaves = 0;
    rebind("Jump", false, weft_Control_escape);
    rebind("Jump", false, weft_Control_pad_b);
    rebind("Jump", true, weft_Control_k);
    tap(weft_Control_enter);
    assert_string_equal(said("Jump", true), "Press a button");
    frames(7 * 60);
    assert_string_equal(said("Jump", true), "A");
    assert_true(leaves == 0 && weft_rebindings_count(world) == 0);
}

TEST(settings_for_an_action_that_is_gone_cost_no_others) {
    show(options);
    rebind("Jump", false, weft_Control_j);
    rebind("Fire!", false, weft_Control_f);
    assert_int_equal(weft_app_close(app), 0);
    weft_Bytes file = {0};
    assert_true(weftp_read_file("shop-settings.json", &file, NULL));
    assert_true(weftp_end_text(&(weftp_Writer){.bytes = &file}));
    *(char *)present(strstr(file.data, "shoot")) = 'S';
    assert_true(weftp_replace_file("shop-settings.json", &file, NULL));
    weft_bytes_free(&file);
    open_shop(NULL, NULL);
    assert_string_equal(said("Jump", false), "J");
    assert_string_equal(said("Fire!", false), "Mouse left");
    assert_int_equal(weftp_file_stamp("shop-settings.json.bad"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(it_lists_what_may_be_changed_by_its_titles_and_the_keys_by_the_layout),
        IN_A_WORLD(volume_full_screen_and_bindings_outlast_the_program),
        IN_A_WORLD(a_key_that_is_taken_changes_places_even_between_players),
        IN_A_WORLD(a_prompt_names_the_control_of_the_device_in_hand),
        IN_A_WORLD(escape_another_device_or_time_ends_the_wait_and_changes_nothing),
        IN_A_WORLD(settings_for_an_action_that_is_gone_cost_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
