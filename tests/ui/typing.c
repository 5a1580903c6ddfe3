/* The text field, and when the window takes text. */
#include "shop_test.h"

static char name[16], town[64];
static int submits, cancels;

static void form(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "form", WEFT_ALIGN_CENTER);
    weft_ui_button(ui, "Start");
    weft_ui_text_field(ui, "Name", name, sizeof name);
    submits += weft_ui_last(ui).submitted;
    cancels += weft_ui_last(ui).cancelled;
    weft_ui_text_field(ui, "Town", town, sizeof town);
    weft_ui_end(ui);
}

static void open_form(const char *text) {
    snprintf(name, sizeof name, "%s", text);
    town[0] = '\0';
    submits = cancels = 0;
    show(form);
}

static void type(weft_RawKind kind, const char *text) {
    send((weft_RawEvent){kind, .text = text});
    frames(1);
}

static void chord(weft_Control key, bool ctrl, bool shift) {
    send((weft_RawEvent){WEFT_RAW_DOWN, key, .ctrl = ctrl, .shift = shift});
    frames(1);
}

TEST(the_window_takes_text_only_while_a_field_is_typed_in) {
    open_form("");
    assert_false(desktop.typing);
    move_to(middle_of(widget("Name")->control));
    frames(1);
    assert_false(desktop.typing);
    click("Name");
    assert_true(desktop.typing);
    assert_true(weftp_rect_holds(widget("Name")->control,
                                 weft_vec2((float)desktop.caret.left, (float)desktop.caret.top)));
    tap(weft_Control_w);
    tap(weft_Control_p);
    assert_true(stock()->jumps == 0 && stock()->pauses == 0);
    tap(weft_Control_enter);
    assert_true(!desktop.typing && submits == 1);
    tap(weft_Control_enter);
    assert_true(desktop.typing);
    show(NULL);
    assert_false(desktop.typing);
}

static int texts_heard, compositions_heard;

static bool listen(weft_App *from, const weft_RawEvent *event) {
    (void)from;
    texts_heard += event->kind == WEFT_RAW_TEXT;
    compositions_heard += event->kind == WEFT_RAW_COMPOSE;
    return false;
}

TEST(a_raw_hook_has_text_until_it_says_otherwise_and_composition_once_it_asks) {
    app->desc.raw_event = listen;
    type(WEFT_RAW_TEXT, "a");
    type(WEFT_RAW_COMPOSE, "ni");
    assert_true(desktop.typing && texts_heard == 1 && compositions_heard == 0);
    weft_app_set_text_input(app, false);
    type(WEFT_RAW_TEXT, "a");
    assert_true(!desktop.typing && texts_heard == 1);
    weft_app_set_text_input(app, true);
    type(WEFT_RAW_COMPOSE, "ni");
    assert_true(desktop.typing && compositions_heard == 1);
    open_form("");
    tap(weft_Control_s);
    set_control(weft_Control_space, true);
    type(WEFT_RAW_TEXT, " ");
    type(WEFT_RAW_TEXT, "b");
    assert_string_equal(name, "b");
    assert_int_equal(texts_heard, 1);
}

TEST(a_composition_shows_at_the_caret_and_enters_the_text_only_when_it_is_final) {
    open_form("ab");
    tap(weft_Control_down);
    tap(weft_Control_left);
    type(WEFT_RAW_COMPOSE, "にほん");
    tap(weft_Control_backspace);
    tap(weft_Control_enter);
    assert_string_equal(weftp_ui_text(&shown_ui->shown, widget("Name")->detail), "aにほんb");
    assert_string_equal(name, "ab");
    type(WEFT_RAW_TEXT, "日本");
    assert_string_equal(name, "a日本b");
    type(WEFT_RAW_COMPOSE, "ご");
    type(WEFT_RAW_COMPOSE, "");
    tap(weft_Control_backspace);
    assert_string_equal(name, "a日b");
    assert_int_equal(submits, 0);
}

TEST(a_full_field_takes_whole_characters_and_escape_brings_back_the_old_text) {
    open_form("José");
    tap(weft_Control_tab);
    type(WEFT_RAW_TEXT, "語語語語");
    assert_string_equal(name, "José語語語");
    tap(weft_Control_escape);
    assert_memory_equal(name, (char[sizeof name]){"José"}, sizeof name);
    assert_true(cancels == 1 && submits == 0 && stock()->pauses == 0);
}

TEST(words_are_selected_cut_and_pasted_by_the_letters_of_the_layout) {
    open_form("one two three");
    tap(weft_Control_down);
    chord(weft_Control_left, true, true);
    chord(weft_Control_x, true, false);
    tap(weft_Control_home);
    chord(weft_Control_v, true, false);
    assert_string_equal(name, "threeone two ");
    chord(weft_Control_delete, true, false);
    assert_string_equal(name, "three two ");
    chord(weft_Control_q, true, false);
    write_clipboard("a\tb\r\nc");
    chord(weft_Control_v, true, false);
    assert_string_equal(name, "a b");
}

TEST(a_click_puts_the_caret_and_a_drag_selects) {
    open_form("abcd");
    weft_Rect box = widget("Name")->control;
    click_at((weft_Vec2){box.x + 1, box.y + 5});
    type(WEFT_RAW_TEXT, "x");
    assert_string_equal(name, "xabcd");
    move_to((weft_Vec2){(float)desktop.caret.left, box.y + 5});
    set_control(weft_Control_mouse_left, true);
    move_to((weft_Vec2){799, 0});
    set_control(weft_Control_mouse_left, false);
    type(WEFT_RAW_TEXT, "y");
    assert_string_equal(name, "xy");
    click("Start");
    assert_true(submits == 1 && !desktop.typing);
}

TEST(two_fields_typed_in_within_one_frame_each_get_their_own_text) {
    open_form("");
    set_control(weft_Control_down, true);
    send((weft_RawEvent){WEFT_RAW_TEXT, .text = "Ada"});
    set_control(weft_Control_tab, true);
    type(WEFT_RAW_TEXT, "Bath");
    assert_string_equal(name, "Ada");
    assert_string_equal(town, "Bath");
}

TEST(the_caret_of_a_long_text_stays_in_the_box) {
    open_form("");
    tap(weft_Control_up);
    type(WEFT_RAW_TEXT, "Llanfairpwllgwyngyllgogerychwyrndrobwll");
    weft_Rect box = widget("Town")->control;
    assert_between(desktop.caret.left, box.x + box.width - 10, box.x + box.width);
    town[2] = '\0'; /* as the game may */
    type(WEFT_RAW_TEXT, "!");
    assert_string_equal(town, "Ll!");
}

TEST(a_pad_spells_a_name) {
    static const weft_Control presses[] = {
        weft_Control_pad_down,  weft_Control_pad_a,     weft_Control_pad_up,   weft_Control_pad_up,
        weft_Control_pad_right, weft_Control_pad_right, weft_Control_pad_left, weft_Control_pad_a};
    open_form("");
    for (size_t i = 0; i < sizeof presses / sizeof *presses; i++) tap(presses[i]);
    assert_string_equal(name, "BA");
    assert_true(submits == 1 && stock()->jumps == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(the_window_takes_text_only_while_a_field_is_typed_in),
        IN_A_WORLD(a_raw_hook_has_text_until_it_says_otherwise_and_composition_once_it_asks),
        IN_A_WORLD(a_composition_shows_at_the_caret_and_enters_the_text_only_when_it_is_final),
        IN_A_WORLD(a_full_field_takes_whole_characters_and_escape_brings_back_the_old_text),
        IN_A_WORLD(words_are_selected_cut_and_pasted_by_the_letters_of_the_layout),
        IN_A_WORLD(a_click_puts_the_caret_and_a_drag_selects),
        IN_A_WORLD(two_fields_typed_in_within_one_frame_each_get_their_own_text),
        IN_A_WORLD(the_caret_of_a_long_text_stays_in_the_box),
        IN_A_WORLD(a_pad_spells_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
