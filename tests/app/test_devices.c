/* Whole apps on SDL's dummy display, with virtual pads and sound written to a file. */
#include <stdlib.h>

#include "gadgets.h"
#include "sdl/desktop.h"
#include "testing.h"

/* What a script has seen; it is the app's user data. */
typedef struct Log {
    int frames;
    SDL_Joystick *pads[2];
    weft_Input inputs[16];
    uint64_t steps[16];
    weft_PlaySound sound;
    weft_Track music;
    char typed[8];
} Log;

static void play(weft_AppDesc desc, Log *log, const char *audio_driver) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", audio_driver, 1);
    SDL_setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    desc.create = gadgets_world_create;
    desc.width = desc.height = 64;
    desc.frame_rate = 200;
    desc.user = log;
    assert_int_equal(weft_app_run(&desc, 1, (char *[]){"test", NULL}), 0);
}

static SDL_Joystick *plug_in(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    return SDL_JoystickOpen(device);
}

/* One step a frame: what is done in frame n is in the Input that frame n + 2 finds. */
static int advance(weft_App *app, weft_World *world) {
    Log *log = weft_app_user(app);
    log->inputs[log->frames] = *weft_Input_get(world);
    log->steps[log->frames] = weft_step_count(world);
    weft_app_single_step(app);
    if (log->frames == 15) weft_app_quit(app);
    return log->frames++;
}

static void use_pads(weft_App *app, weft_World *world) {
    SDL_Joystick **pads = ((Log *)weft_app_user(app))->pads;
    switch (advance(app, world)) {
    case 0: pads[0] = plug_in(), pads[1] = plug_in(); break;
    case 3:
        SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_A, 1);
        SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTX, -32768);
        break;
    case 6: SDL_JoystickDetachVirtual(0); break;
    case 9: SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTX, 3000); break;
    case 12: pads[0] = plug_in(); break;
    default: break;
    }
}

TEST(pads_come_and_go_without_disturbing_the_other_player) {
    static Log log;
    play((weft_AppDesc){.each_frame = use_pads}, &log, "dummy");
    const weft_Input *seen = log.inputs;
    assert_true(!seen[1].has_pad[0] && seen[3].has_pad[0] && seen[3].has_pad[1]);
    assert_true(weft_pressed(&seen[5], 0, action_fire) && !weft_held(&seen[5], 1, action_fire));
    assert_true(weft_axis(&seen[5], 1, axis_across) == -1 &&
                weft_axis(&seen[5], 0, axis_across) == 0);
    assert_true(!seen[9].has_pad[0] && !weft_held(&seen[9], 0, action_fire));
    assert_true(seen[9].has_pad[1] && weft_axis(&seen[9], 1, axis_across) == -1);
    assert_true(weft_axis(&seen[12], 1, axis_across) == 0 && seen[15].has_pad[0]);
    for (int frame = 0; frame < 16; frame++) assert_int_equal(log.steps[frame], frame);
}

static void type_spaces(weft_App *app, weft_World *world) {
    int frame = advance(app, world);
    if (frame != 1 && frame != 6) return;
    SDL_Keysym space = {.scancode = SDL_SCANCODE_SPACE};
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = space}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym = space}});
}

static bool keep_first_space(weft_App *app, const weft_RawEvent *event) {
    Log *log = weft_app_user(app);
    if (event->kind != WEFT_RAW_DOWN || event->control != weft_Control_space) return false;
    log->typed[strlen(log->typed)] = ' ';
    return strlen(log->typed) == 1;
}

TEST(the_raw_hook_sees_keys_and_may_keep_them_from_the_game) {
    static Log log;
    play((weft_AppDesc){.each_frame = type_spaces, .raw_event = keep_first_space}, &log, "dummy");
    assert_string_equal(log.typed, "  ");
    for (int frame = 0; frame < 16; frame++)
        assert_int_equal(weft_pressed(&log.inputs[frame], 0, action_fire), frame == 8);
}

static Sint64 bytes_heard(void) {
    SDL_RWops *file = SDL_RWFromFile("heard.raw", "rb");
    Sint64 size = file ? SDL_RWsize(file) : 0;
    if (file) SDL_RWclose(file);
    return size;
}

static void make_noise(weft_App *app, weft_World *world) {
    Log *log = weft_app_user(app);
    if (weft_step_count(world) == 0) {
        weft_Listener_add(world, weft_spawn(world));
        weft_Audio_mut(world)->music = log->music;
        assert_false(weft_app_reload(app, WEFT_ASSET_SOUND, sound_ping, __FILE__, NULL));
    }
    if (weft_step_count(world) != 2) return;
    for (int i = 0; i < 100; i++) weft_PlaySound_emit(weft_outbox(world), log->sound);
}

static void listen_a_while(weft_App *app, weft_World *world) {
    Log *log = weft_app_user(app);
    if (weft_step_count(world) <= 3) log->steps[0] = (uint64_t)bytes_heard();
    if ((uint64_t)bytes_heard() > log->steps[0] + 24000) weft_app_quit(app);
}

/* The loudest sample on the left and on the right. */
static weft_Vec2 hear(weft_PlaySound sound, weft_Track music) {
    static Log log;
    log = (Log){.sound = sound, .music = music};
    play((weft_AppDesc){.between_steps = make_noise, .each_frame = listen_a_while}, &log, "disk");
    size_t size = 0;
    int16_t *samples = SDL_LoadFile("heard.raw", &size);
    int peaks[2] = {0, 0};
    for (size_t i = 0; i < size / 2; i++) peaks[i % 2] = SDL_max(peaks[i % 2], abs(samples[i]));
    SDL_free(samples);
    return (weft_Vec2){(float)peaks[0], (float)peaks[1]};
}

TEST(a_sound_is_panned_faded_and_played_once_however_often_it_is_sent) {
    weft_Vec2 plain = hear((weft_PlaySound){.sound = sound_ping}, 0);
    assert_true(plain.x == plain.y && plain.x > 8000 && plain.x < 10000);
    weft_Vec2 right = hear((weft_PlaySound){sound_ping, 0, true, {1000, 0}, 0}, 0);
    assert_true(right.x == 0);
    assert_near(right.y / plain.y, 0.5f, 0.02f);
    weft_Vec2 quiet_left = hear((weft_PlaySound){sound_ping, -6, true, {-250, 0}, 0}, 0);
    assert_near(quiet_left.x / plain.x, 0.5f, 0.02f);
    assert_near(quiet_left.y / plain.y, 0.25f, 0.02f);
}

TEST(music_plays_while_the_singleton_names_it) {
    assert_true(hear((weft_PlaySound){0}, 0).x == 0);
    assert_true(hear((weft_PlaySound){0}, track_tune).x > 8000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_come_and_go_without_disturbing_the_other_player),
        cmocka_unit_test(the_raw_hook_sees_keys_and_may_keep_them_from_the_game),
        cmocka_unit_test(a_sound_is_panned_faded_and_played_once_however_often_it_is_sent),
        cmocka_unit_test(music_plays_while_the_singleton_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
