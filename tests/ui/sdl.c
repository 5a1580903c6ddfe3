/* Widgets through the SDL back end: its text input, touches and wheel, and skins from real files.
 */
#include "app/display.h"
#include "form.h"
#include "form/ask.h"
#include "sdl/desktop.h"
#include "widgets.h"

/* D-Bus, which SDL loads, keeps a little memory for each time that it starts. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libdbus"; }
/* NOLINTEND(bugprone-reserved-identifier) */

static weft_App *app;
static weft_World *world;
static weft_RawEvent heard;

static void ask_system(ask_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    weft_ui_next(ui, (weft_UiStyle){.width = 20, .height = 10});
    weft_ui_begin_menu(ui, "ask", WEFT_ALIGN_TOP_LEFT);
    weft_ui_text_field(ui, "Name", it.form->name, sizeof it.form->name);
    weft_ui_end(ui);
}

static void frame(void) { assert_true(weft_app_advance(app, 1.0001 / 60)); }

static int create_world(void **state) {
    static char *arguments[] = {"form", NULL};
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("XDG_DATA_HOME", ".", 1);
    app = weft_app_open(&(weft_AppDesc){.width = 320, .height = 180, .create = form_world_create},
                        1, arguments);
    world = weft_app_world(app);
    return !weft_app_advance(app, 0);
}

static int destroy_world(void **state) {
    (void)state;
    return weft_app_close(app);
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    frame();
}

TEST(text_input_is_off_until_a_field_has_the_focus) {
    assert_false(SDL_IsTextInputActive());
    Form_mut(world)->open = true;
    frame();
    assert_true(SDL_IsTextInputActive());
    push((SDL_Event){.edit = {SDL_TEXTEDITING, .text = "ni hao"}});
    const weft_Ui *ui = app->display->menus->ui;
    assert_string_equal(weftp_ui_text(&ui->shown, find_after(ui, NULL, "Name")->detail), "ni hao");
    push((SDL_Event){.text = {SDL_TEXTINPUT, .text = "你好"}});
    SDL_SetClipboardText("!");
    push((SDL_Event){
        .key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {SDL_SCANCODE_V, .mod = KMOD_LCTRL}}});
    assert_string_equal(Form_get(world)->name, "你好!");
    Form_mut(world)->open = false;
    frame();
    assert_false(SDL_IsTextInputActive());
}

static bool listen(weft_App *from, const weft_RawEvent *event) {
    (void)from;
    heard = *event;
    return false;
}

TEST(the_wheel_counts_the_way_that_it_turns_and_a_touch_is_told_from_a_click) {
    app->desc.raw_event = listen;
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 2}});
    assert_true(weft_Input_get(world)->wheel == 2 && !heard.flipped);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -2, .direction = SDL_MOUSEWHEEL_FLIPPED}});
    assert_true(weft_Input_get(world)->wheel == 2 && heard.flipped);
    push((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID,
                                .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    assert_true(heard.touch && heard.control == weft_Control_mouse_left);
}

/* The edges are 6 units wide. Between them, the picture's middle two pixels stretch. */
TEST(a_skin_keeps_its_corners_and_stretches_its_middle) {
    weftp_Bitmap picture;
    Form_mut(world)->open = true;
    assert_true(weft_app_screenshot(app, "skin.png", NULL));
    assert_true(app->display->media.load_image("skin.png", &picture, NULL));
    static const struct {
        int x, y;
        uint32_t color;
    } spots[] = {{0, 0, 0xff0000},  {97, 2, 0xff0000},  {102, 2, 0x00ff00},  {199, 0, 0x00ff00},
                 {0, 99, 0x0000ff}, {97, 60, 0x0000ff}, {199, 99, 0xffffff}, {200, 100, 0}};
    for (size_t i = 0; i < sizeof spots / sizeof *spots; i++)
        assert_int_equal(picture.pixels[spots[i].y * picture.stride + spots[i].x] & 0xffffff,
                         spots[i].color);
    free(picture.pixels);
    remove("skin.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(text_input_is_off_until_a_field_has_the_focus),
        IN_A_WORLD(the_wheel_counts_the_way_that_it_turns_and_a_touch_is_told_from_a_click),
        IN_A_WORLD(a_skin_keeps_its_corners_and_stretches_its_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
