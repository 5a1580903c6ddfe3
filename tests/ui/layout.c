/* Where widgets go, on any screen. */
#include "shop_test.h"

static int anchor, buttons;

static void resize(int width, int height) {
    desktop.width = app->desc.width = width;
    desktop.height = app->desc.height = height;
    frames(1);
}

static weft_Rect root_area(void) { return weftp_ui_area(shown_ui->shown.nodes.items); }

static void tall_menu(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "tall", anchor);
    weft_ui_label(ui, "A title that is long enough to wrap on a narrow screen");
    for (int i = 0; i < buttons; i++) weft_ui_buttonf(ui, "Button %d", i);
    weft_ui_end(ui);
}

TEST(an_anchor_holds_a_menu_to_its_edge_from_the_first_frame) {
    buttons = 1;
    for (anchor = 0; anchor <= WEFT_ALIGN_BOTTOM_RIGHT; anchor++) {
        show(NULL);
        show(tall_menu);
        weft_Rect area = root_area();
        int column = anchor % 3, row = anchor / 3;
        assert_near(area.x, 12 + (776 - area.width) * (float)column / 2, 0.5);
        assert_near(area.y, 12 + (576 - area.height) * (float)row / 2, 0.5);
    }
}

TEST(a_menu_too_large_for_the_screen_wraps_and_scrolls_to_its_focus) {
    anchor = WEFT_ALIGN_CENTER, buttons = 12;
    show(tall_menu);
    const weftp_UiNode *title = &shown_ui->shown.nodes.items[1];
    float one_line = title->size[WEFTP_DOWN];
    resize(240, 320);
    title = &shown_ui->shown.nodes.items[1];
    assert_true(title->size[WEFTP_DOWN] >= 3 * one_line);
    assert_true(root_area().width == 216 && root_area().height == 296);
    tap(weft_Control_up);
    assert_true(seen_part(widget("Button 11")).height == widget("Button 11")->size[WEFTP_DOWN]);
    tap(weft_Control_down);
    title = &shown_ui->shown.nodes.items[1];
    assert_true(seen_part(title).height == title->size[WEFTP_DOWN]);
}

static void shares(weft_Ui *ui) {
    weft_ui_next(ui, (weft_UiStyle){.width = 30, .height = 20, .bare = true});
    weft_ui_begin_panel(ui, "shares", WEFT_ALIGN_TOP_LEFT);
    weft_ui_begin_row(ui);
    weft_ui_next(ui, (weft_UiStyle){.width = 5});
    weft_ui_button(ui, "Fixed");
    weft_ui_next(ui, (weft_UiStyle){.grow = 1});
    weft_ui_button(ui, "One");
    weft_ui_next(ui, (weft_UiStyle){.grow = 3});
    weft_ui_button(ui, "Three");
    weft_ui_end(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1, .theme = theme_large});
    weft_ui_begin_column(ui);
    weft_ui_label(ui, "Large");
    weft_ui_end(ui);
    weft_ui_label(ui, "Foot");
    weft_ui_end(ui);
}

TEST(spare_room_is_shared_by_growth_and_a_theme_is_inherited) {
    show(shares);
    assert_true(widget("Fixed")->size[WEFTP_ACROSS] == 100);
    assert_true(widget("One")->size[WEFTP_ACROSS] == 122);
    assert_true(widget("Three")->size[WEFTP_ACROSS] == 366);
    assert_true(widget("Foot")->at[WEFTP_DOWN] + widget("Foot")->size[WEFTP_DOWN] == 412);
    assert_true(widget("Large")->em == 40 && widget("Foot")->em == 20);
}

static void credits(weft_Ui *ui) {
    weft_ui_begin_menu(ui, "credits", WEFT_ALIGN_CENTER);
    weft_ui_begin_list(ui, "names");
    for (int i = 0; i < 40; i++) weft_ui_labelf(ui, "Name %d", i);
    weft_ui_end(ui);
    weft_ui_button(ui, "Back");
    weft_ui_end(ui);
}

TEST(a_list_gives_way_to_its_menu_and_keys_scroll_one_of_plain_text) {
    show(credits);
    assert_true(seen_part(widget("Back")).height > 0 && seen_part(widget("Name 39")).height == 0);
    for (int presses = 0; strcmp(focused_label(), "Back") != 0; presses++) {
        assert_in_range(presses, 0, 40);
        tap(weft_Control_pad_down);
    }
    assert_true(seen_part(widget("Name 39")).height > 0);
}

static uint64_t seed;
static char text[12];

static void random_style(weft_Ui *ui, weft_Random *dice) {
    static const float lengths[] = {0, 0, 0, 0, 0, 0, 0.01f, 1, 3, 50, -1, NAN, INFINITY};
    float drawn[4];
    for (int i = 0; i < 4; i++) drawn[i] = lengths[weft_random_below(dice, 13)];
    uint32_t bits = weft_random_below(dice, 64);
    weft_ui_next(ui, (weft_UiStyle){.width = drawn[0],
                                    .height = drawn[1],
                                    .grow = drawn[2],
                                    .offset = {drawn[3], -drawn[3]},
                                    .disabled = bits < 4,
                                    .bare = bits % 5 == 0,
                                    .align = (int)bits % 12 - 1});
}

static void random_widgets(weft_Ui *ui, weft_Random *dice, int depth) {
    static float level;
    static bool on;
    static int index;
    for (uint32_t count = weft_random_below(dice, 6); count--;) {
        random_style(ui, dice);
        uint32_t kind = weft_random_below(dice, depth ? 12 : 7);
        switch (kind) {
        case 0: weft_ui_label(ui, "Some words\nin two lines"); break;
        case 1: weft_ui_button(ui, "Button"); break;
        case 2: weft_ui_toggle(ui, "Toggle", &on); break;
        case 3: weft_ui_slider(ui, "Slider", &level, -1, 1, 0); break;
        case 4: weft_ui_choice(ui, "", &index, (const char *const[]){"A", "B", NULL}); break;
        case 5: weft_ui_text_field(ui, "Field", text, sizeof text); break;
        case 6: weft_ui_binding(ui, "Jump", 0, action_jump); break;
        case 7: weft_ui_begin_row(ui); break;
        case 8: weft_ui_begin_column(ui); break;
        case 9: weft_ui_begin_list(ui, "list"); break;
        case 10: weft_ui_begin_long_list(ui, "long", weft_random_below(dice, 99)); break;
        default: weft_ui_begin_button(ui, "card");
        }
        if (kind >= 7) random_widgets(ui, dice, depth - 1), weft_ui_end(ui);
    }
    assert_true(level >= -1 && level <= 1);
}

static void random_screen(weft_Ui *ui) {
    weft_Random dice = {seed};
    for (uint32_t roots = weft_random_below(&dice, 4); roots--;) {
        random_style(ui, &dice);
        (roots % 2 ? weft_ui_begin_panel : weft_ui_begin_menu)(ui, "root",
                                                               (int)weft_random_below(&dice, 9));
        random_widgets(ui, &dice, 3);
        weft_ui_end(ui);
    }
}

static void random_event(weft_Random *dice) {
    static const weft_Control controls[] = {
        weft_Control_up,        weft_Control_down,   weft_Control_left,      weft_Control_right,
        weft_Control_enter,     weft_Control_escape, weft_Control_tab,       weft_Control_backspace,
        weft_Control_delete,    weft_Control_v,      weft_Control_pad_a,     weft_Control_pad_up,
        weft_Control_pad_right, weft_Control_pad_b,  weft_Control_mouse_left};
    uint32_t kind = weft_random_below(dice, 10), bits = weft_random_below(dice, 16);
    float x = weft_random_range(dice, 0, (float)desktop.width);
    by_touch = bits == 0;
    if (kind < 2) move_to((weft_Vec2){x, weft_random_range(dice, 0, (float)desktop.height)});
    if (kind == 2) set_control(weft_Control_mouse_left, bits % 2);
    if (kind == 3) send((weft_RawEvent){WEFT_RAW_WHEEL, .wheel = (float)bits - 8});
    if (kind == 4)
        send((weft_RawEvent){bits % 4 ? WEFT_RAW_TEXT : WEFT_RAW_COMPOSE, .text = "é語 "});
    if (kind < 5) return;
    weft_Control control = controls[weft_random_below(dice, sizeof controls / sizeof *controls)];
    if (control >= weft_Control_pad_a)
        set_control(control, bits % 2);
    else
        send((weft_RawEvent){WEFT_RAW_DOWN, control, .shift = bits & 1, .ctrl = bits & 2});
}

static void check_tree(const weftp_UiTree *tree) {
    for (const weftp_UiNode *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count;
         node++) {
        assert_ptr_equal(weftp_ui_find(tree, node->id), node);
        for (int axis = 0; axis < 2; axis++) {
            assert_between(node->size[axis], 0, 1e9);
            assert_between(node->at[axis], -1e9, 1e9);
        }
        if (node->parent != WEFTP_NO_NODE) continue;
        assert_between(node->at[0], 0, (float)desktop.width - node->size[0]);
        assert_between(node->at[1], 0, (float)desktop.height - node->size[1]);
    }
}

/* Every lead byte has all of its character. */
static void check_text(void) {
    for (const char *at = text; *at;) {
        size_t length = strncmp(at, "é", 2) == 0 ? 2 : strncmp(at, "語", 3) == 0 ? 3 : 1;
        assert_true(length > 1 || (unsigned char)*at < 0x80);
        at += length;
    }
}

TEST(random_screens_fit_and_outlast_random_input) {
    weft_Random dice = {5};
    scene = random_screen;
    for (seed = 1; seed <= 300; seed++) {
        snprintf(desktop.clipboard, sizeof desktop.clipboard, "語語é\tab\ncd");
        int width = 40 + (int)weft_random_below(&dice, 900);
        resize(width, 40 + (int)weft_random_below(&dice, 700));
        for (int i = 0; i < 25; i++) {
            for (uint32_t events = weft_random_below(&dice, 6); events--;) random_event(&dice);
            frames(1);
            check_text();
        }
        check_tree(&shown_ui->shown);
    }
    assert_int_equal(warnings, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(an_anchor_holds_a_menu_to_its_edge_from_the_first_frame),
        IN_A_WORLD(a_menu_too_large_for_the_screen_wraps_and_scrolls_to_its_focus),
        IN_A_WORLD(spare_room_is_shared_by_growth_and_a_theme_is_inherited),
        IN_A_WORLD(a_list_gives_way_to_its_menu_and_keys_scroll_one_of_plain_text),
        IN_A_WORLD(random_screens_fit_and_outlast_random_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
