/* What the app decides about events and sound, on a back end with no devices. */
#include "app/platform.h"
#include "fake_speakers.h"
#include "show.h"
#include "worlds.h"

struct weftp_Desktop {
    weftp_DeviceEvent events[8];
    size_t event_count, frames_shown;
    bool fullscreen, minimized, typing;
};

static weftp_Desktop desktop;
static weft_App *app;
static weft_World *world;
static weft_RawEvent last_raw;
static bool keeps_events;

static weftp_Desktop *open_desktop(const weftp_WindowDesc *window, weftp_Media *media,
                                   weft_Error *error) {
    (void)window, (void)media, (void)error;
    return memset(&desktop, 0, sizeof desktop);
}

static void poll_events(weftp_Desktop *self, weftp_EventSink sink) {
    for (size_t i = 0; i < self->event_count; i++) sink.deliver(sink.context, &self->events[i]);
    self->event_count = 0;
}

/* The screen of 100 by 100 is shown twice as large, between bars of 100 pixels. */
static weftp_WindowState measure(weftp_Desktop *self) {
    return (weftp_WindowState){400, 200, .minimized = self->minimized};
}

static size_t draw(weftp_Desktop *self, const weftp_Frame *frame, int width, int height) {
    (void)self, (void)frame, (void)width, (void)height;
    return 1;
}

static void close_desktop(weftp_Desktop *self) { (void)self; }
static void show_frame(weftp_Desktop *self) { self->frames_shown++; }
static void set_fullscreen(weftp_Desktop *self, bool on) { self->fullscreen = on; }

static void set_typing(weftp_Desktop *self, bool on, weftp_PixelBox caret) {
    (void)caret;
    self->typing = on;
}

static bool user_path(const char *game, const char *name, char *path, size_t size) {
    return snprintf(path, size, "%s-%s", game, name) > 0;
}

static bool raw_event(weft_App *from, const weft_RawEvent *event) {
    (void)from;
    last_raw = *event;
    return keeps_events;
}

static void frame(void) { assert_true(weft_app_advance(app, 1.0 / 64)); }

static int open_app(void **state) {
    static const weftp_Backend backend = {.open = open_desktop,
                                          .close = close_desktop,
                                          .poll = poll_events,
                                          .measure = measure,
                                          .draw = draw,
                                          .present = show_frame,
                                          .set_fullscreen = set_fullscreen,
                                          .user_path = user_path,
                                          .speakers = &FAKE_SPEAKERS,
                                          .set_typing = set_typing};
    static const weft_Platform platform = {&weftp_display_functions, &backend, NULL};
    static char *arguments[] = {"game", NULL};
    weft_AppDesc desc = {.width = 100,
                         .height = 100,
                         .create = show_world_create,
                         .step_rate = 64,
                         .raw_event = raw_event};
    (void)state;
    keeps_events = false;
    last_raw = (weft_RawEvent){.kind = WEFT_RAW_TEXT};
    app = weft_app_open_on(&platform, &desc, 1, arguments);
    world = weft_app_world(app);
    return !weft_app_advance(app, 0);
}

static int close_app(void **state) {
    (void)state;
    int status = weft_app_close(app);
    remove("show-settings.json");
    return status;
}

static void send(weft_RawEvent raw) {
    desktop.events[desktop.event_count++] = (weftp_DeviceEvent){WEFTP_DEVICE_RAW, .raw = raw};
    frame();
}

static bool fire_is_held(void) { return weft_held(weft_Input_get(world), 0, action_fire); }

TEST(a_kept_press_does_not_reach_the_actions_but_a_kept_release_does) {
    send((weft_RawEvent){WEFT_RAW_DOWN, .control = weft_Control_space});
    assert_true(fire_is_held());
    keeps_events = true;
    send((weft_RawEvent){WEFT_RAW_UP, .control = weft_Control_space});
    assert_false(fire_is_held());
    send((weft_RawEvent){WEFT_RAW_DOWN, .control = weft_Control_space});
    assert_false(fire_is_held());
}

TEST(alt_enter_switches_the_window_and_reaches_nobody) {
    send((weft_RawEvent){WEFT_RAW_DOWN, .control = weft_Control_enter, .alt = true});
    assert_true(desktop.fullscreen && weft_app_fullscreen(app));
    assert_false(fire_is_held());
    assert_int_equal(last_raw.kind, WEFT_RAW_TEXT);
}

TEST(the_pointer_goes_from_pixels_to_the_screen_and_through_the_camera) {
    weft_Entity camera = weft_spawn(world);
    weft_Camera_add(world, camera);
    weft_Position_set(world, camera, (weft_Position){1000, 0});
    send((weft_RawEvent){WEFT_RAW_MOVE, .pointer = {140, 60}});
    send((weft_RawEvent){WEFT_RAW_WHEEL, .wheel = 1});
    const weft_Input *input = weft_Input_get(world);
    assert_true(last_raw.pointer.x == 20 && last_raw.pointer.y == 30 && input->wheel == 1);
    assert_true(input->pointer.x == 20 && input->world_pointer.x == 970);
}

TEST(a_minimised_window_steps_but_does_not_draw) {
    size_t shown = desktop.frames_shown;
    uint64_t steps = weft_step_count(world);
    desktop.minimized = true;
    frame();
    assert_int_equal(desktop.frames_shown, shown);
    assert_int_equal(weft_step_count(world), steps + 1);
}

static void assert_heard_from(float x, float y) {
    frame();
    weft_play_at(weft_outbox(world), sound_ping, (weft_Vec2){x + 250, y});
    frame();
    assert_heard(0.5, 1);
    listen_for(100);
}

TEST(sounds_are_heard_from_listeners_or_else_cameras_or_else_the_screen) {
    assert_heard_from(50, 50);
    weft_Entity camera = weft_spawn(world), listener = weft_spawn(world);
    weft_Camera_add(world, camera);
    weft_Position_set(world, camera, (weft_Position){300, 0});
    assert_heard_from(300, 0);
    weft_Listener_add(world, listener);
    weft_Position_set(world, listener, (weft_Position){200, 0});
    assert_heard_from(200, 0);
}

TEST(a_loop_is_panned_as_a_turned_camera_shows_it_and_ends_with_a_restart) {
    weft_Entity camera = weft_spawn(world), engine = weft_spawn(world);
    weft_Camera_add(world, camera)->turns = true;
    weft_Rotation_set(world, camera, (weft_Rotation){WEFT_PI / 2});
    weft_Position_set(world, engine, (weft_Position){0, 250});
    weft_LoopingSound_add(world, engine)->sound = sound_ping;
    frame();
    assert_heard(0.5, 1);
    weft_app_restart(app, 1);
    frame();
    assert_heard(0, 0);
}

TEST(music_begins_once_and_again_when_it_is_reloaded) {
    weft_Audio_mut(world)->music = track_tune;
    frame();
    frame();
    assert_int_equal(device.streams_begun, 1);
    assert_true(weft_app_reload(app, WEFT_ASSET_MUSIC, track_tune, NULL, NULL));
    frame();
    assert_int_equal(device.streams_begun, 2);
}

static void reopen(void) {
    assert_int_equal(weft_app_close(app), 0);
    assert_int_equal(open_app(NULL), 0);
}

TEST(the_players_volume_multiplies_the_games_and_outlasts_a_load_a_restart_and_the_run) {
    weft_World *slot = show_world_create(NULL);
    *weft_Volume_mut(world) = (weft_Volume){.master = 0.5f, .sounds = 0, .music = 0.5f};
    weft_Audio_mut(slot)->volume = 0.5f;
    weft_Audio_mut(slot)->music = track_tune;
    copy_world(slot, 0, world);
    weft_play(weft_outbox(world), sound_ping);
    frame();
    assert_heard(0.125, 0);
    weft_app_restart(app, 1);
    frame();
    assert_near(weft_Volume_get(weft_app_world(app))->master, 0.5, 0);
    reopen();
    assert_true(weft_Volume_get(world)->master == 0.5f && weft_Volume_get(world)->sounds == 0);
    weft_world_destroy(slot);
}

TEST(settings_that_cannot_be_read_are_kept_aside_and_the_game_starts) {
    FILE *file = present(fopen("show-settings.json", "wb"));
    fputs("{\"singletons\": {\"Volume\": {\"master\": 0.", file);
    fclose(file);
    reopen();
    assert_near(weft_Volume_get(world)->master, 1, 0);
    assert_int_equal(remove("show-settings.json.bad"), 0);
}

#define IN_AN_APP(test) cmocka_unit_test_setup_teardown(test, open_app, close_app)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_AN_APP(a_kept_press_does_not_reach_the_actions_but_a_kept_release_does),
        IN_AN_APP(alt_enter_switches_the_window_and_reaches_nobody),
        IN_AN_APP(the_pointer_goes_from_pixels_to_the_screen_and_through_the_camera),
        IN_AN_APP(a_minimised_window_steps_but_does_not_draw),
        IN_AN_APP(a_loop_is_panned_as_a_turned_camera_shows_it_and_ends_with_a_restart),
        IN_AN_APP(sounds_are_heard_from_listeners_or_else_cameras_or_else_the_screen),
        IN_AN_APP(music_begins_once_and_again_when_it_is_reloaded),
        IN_AN_APP(
            the_players_volume_multiplies_the_games_and_outlasts_a_load_a_restart_and_the_run),
        IN_AN_APP(settings_that_cannot_be_read_are_kept_aside_and_the_game_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
