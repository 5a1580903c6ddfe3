/* One source for two programs: with weft::app a game, and without it a server. */
#include <stdio.h>

#include "game.h"

typedef struct Settings {
    const char *mode, *scaling;
    int lives;
    double speed;
    bool cheat;
} Settings;

static Settings settings = {.mode = "bot", .scaling = "fit", .lives = 3, .speed = 1};

static void start(weft_App *app, weft_World *world) {
    CHECK(weft_app_world(app) == world && weft_step_count(world) == 0);
    CHECK(weft_app_user(app) == &settings && weft_user(world) == &settings);
    Player_spawn(world);
    hang_gallery(world);
    weft_Audio_mut(world)->music = track_theme;
}

/* Walks right for 20 steps, and jumps in every tenth. */
static void play_as_a_bot(weft_App *app, weft_World *world) {
    weft_Controls *controls = weft_app_controls(app);
    uint64_t step = weft_step_count(world);
    weft_controls_feed(controls, 0, weft_Control_d, step < 20);
    weft_controls_feed(controls, 0, weft_Control_space, step % 10 == 5);
    weft_controls_point(controls, (weft_Vec2){100, 56});
    if (step % 10 == 1 && step > 1) CHECK(weft_Input_get(world)->world_pointer.x == 1010);
}

static void restart_then_quit(weft_App *app, weft_World *world) {
    if (weft_step_count(world) < 2) return;
    printf("seed=%d threads=%d headless=%d lives=%d speed=%g cheat=%d\n", (int)weft_seed(world),
           weft_thread_count(world), weft_app_headless(app), settings.lives, settings.speed,
           settings.cheat);
    if (weft_seed(world) == 1000)
        weft_app_quit(app);
    else
        weft_app_restart(app, 1000);
}

static void fail(weft_App *app, weft_World *world) {
    weft_fail(world, "out of %s", ((Settings *)weft_app_user(app))->mode);
}

static void overlay(weft_App *app, weft_Canvas *canvas) {
    if (!weft_canvas_view(canvas)->ui) return;
    float lives = (float)((Settings *)weft_app_user(app))->lives;
    weft_draw_rect(canvas, (weft_Rect){7 * CELL, 2.5f * CELL, 4 * lives, 4},
                   (weft_Color){0, 255, 0, 255}, NULL);
}

static void use_the_desktop(weft_App *app) {
    const struct {
        weft_AssetKind kind;
        uint32_t id;
    } assets[] = {{WEFT_ASSET_TEXTURE, texture_flag},
                  {WEFT_ASSET_FONT, font_block},
                  {WEFT_ASSET_SOUND, sound_hop},
                  {WEFT_ASSET_MUSIC, track_theme}};
    weft_Error error;
    for (int i = 0; i < 4; i++) {
        CHECK(weft_app_reload(app, assets[i].kind, assets[i].id, NULL, &error));
        CHECK(!weft_app_reload(app, assets[i].kind, assets[i].id, "absent", &error));
    }
    CHECK(weft_app_screenshot(app, "paused.png", &error));

    char path[1024];
    CHECK(weft_app_user_path(app, "slot1.save", path, sizeof path));
    CHECK(weft_save(weft_app_world(app), path, &error));

    CHECK(weft_app_fullscreen(app));
    weft_app_set_fullscreen(app, false);
    CHECK(!weft_app_fullscreen(app));
}

static void pause_and_single_step(weft_App *app, weft_World *world) {
    static int frames_paused;
    static uint64_t paused_at;
    if (!weft_app_paused(app)) {
        paused_at = weft_step_count(world);
        weft_app_set_time_scale(app, 2);
        weft_app_set_paused(app, paused_at >= 5);
        return;
    }
    weft_FrameStats stats = weft_app_stats(app);
    CHECK(stats.quads > 10 && stats.draw_calls > 0 && stats.seconds > 0);
    CHECK(stats.step_seconds >= 0 && stats.draw_seconds > 0 && weft_app_time_scale(app) == 2);
    if (++frames_paused < 3) {
        CHECK(weft_step_count(world) == paused_at && stats.steps == 0);
    } else if (frames_paused == 3) {
        weft_app_single_step(app);
    } else {
        CHECK(weft_step_count(world) == paused_at + 1 && stats.steps == 1);
        use_the_desktop(app);
        puts("stepped once");
        weft_app_quit(app);
    }
}

static bool escaped;

/* Taps may queue up, so the game goes on for a few steps after Escape. */
static void announce_then_wait(weft_App *app, weft_World *world) {
    static int steps_since_escape;
    if (weft_step_count(world) == 2) {
        puts("ready");
        fflush(stdout);
    }
    if (escaped && ++steps_since_escape == 10) weft_app_quit(app);
}

/* Prints what is typed, and keeps the first space from the game. */
static bool print_event(weft_App *app, const weft_RawEvent *event) {
    static weft_Vec2 moved_to;
    static int spaces;
    const char *name = weft_control_name(weft_app_controls(app), event->control);
    weft_RawKind kind = event->kind;
    if (kind == WEFT_RAW_MOVE) moved_to = event->pointer;
    if (kind == WEFT_RAW_WHEEL) printf("wheel %g at %g,%g\n", event->wheel, moved_to.x, moved_to.y);
    if (kind == WEFT_RAW_TEXT) printf("text '%s'\n", event->text);
    if (kind == WEFT_RAW_UP && event->control == weft_Control_escape) escaped = true;
    if (kind != WEFT_RAW_DOWN || event->repeat) return false;
    if (event->control == weft_Control_q) printf("down %s alt=%d\n", name, event->alt);
    if (event->control != weft_Control_space) return false;
    CHECK(!event->shift && !event->ctrl);
    return ++spaces == 1;
}

static void configure(weft_AppDesc *desc, const char *saved_schema) {
    if (*saved_schema) printf("continuing %s\n", saved_schema);
    weft_Scaling scaling = WEFT_SCALING_FIT;
    if (same_text(settings.scaling, "whole")) scaling = WEFT_SCALING_WHOLE;
    if (same_text(settings.scaling, "expand")) scaling = WEFT_SCALING_EXPAND;
    desc->scaling = scaling;

    if (same_text(settings.mode, "menu")) desc->between_steps = restart_then_quit;
    if (same_text(settings.mode, "luck")) desc->between_steps = fail;
    if (same_text(settings.mode, "pause")) {
        desc->each_frame = pause_and_single_step;
        desc->fullscreen = true;
    }
    if (same_text(settings.mode, "typing")) {
        desc->between_steps = announce_then_wait;
        desc->raw_event = print_event;
    }
}

int main(int argc, char **argv) {
    static const char *const modes[] = {"bot", "menu", "luck", "pause", "typing", NULL};
    const weft_Flag flags[] = {
        {"mode", "what to do", .text = &settings.mode, .choices = modes},
        {"lives", "to start with", .integer = &settings.lives, .min = 1, .max = 9},
        {"speed", "of the enemies", .real = &settings.speed},
        {"cheat", "never die", .on = &settings.cheat},
        {.name = "scaling", .help = "fit, whole or expand", .text = &settings.scaling}};
    weft_AppDesc app = {.title = "Arcade",
                        .width = WIDTH,
                        .height = HEIGHT,
                        .create = arcade_world_create,
                        .step_rate = 60,
                        .seed = 5,
                        .user = &settings,
                        .flags = flags,
                        .flag_count = sizeof flags / sizeof *flags,
                        .background = {20, 20, 30, 255},
                        .window_scale = 2,
                        .frame_rate = 120,
                        .configure = configure,
                        .start = start,
                        .between_steps = play_as_a_bot,
                        .overlay = overlay};
#ifdef WEFT_WITH_APP
    const weft_Platform *platform = weft_sdl_platform();
    if (argc == 2 && same_text(argv[1], "-h")) return weft_app_run_on(platform, &app, argc, argv);
#endif
    return weft_app_run(&app, argc, argv);
}
