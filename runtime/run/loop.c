/* The main loop: fixed steps, and frames between them. */
#include <weft/assets.h>

#include "run.h"
#include "system.h"
#include "weft_input.h"
#include "weft_render.h"

/* Asking about signals is a system call, which costs more than a small world's step. */
enum { STEPS_BETWEEN_SIGNAL_CHECKS = 16 };

static void write_screen_size(weft_App *app) {
    weft_Screen *screen = weft_Screen_mut(app->world);
    if (screen) screen->size = app->screen;
}

bool weft_new_world(weft_App *app, uint64_t seed, bool fresh) {
    weft_World *world = app->desc.create(
        &(weft_WorldDesc){.seed = seed, .threads = app->options.threads, .user = app->desc.user});
    if (!world) return weft_error(&app->error, "out of memory for a world");
    if (app->world) weft_world_destroy(app->world);
    app->world = world;
    if (!app->controls) app->controls = weft_controls_create(world);
    if (!app->controls) return weft_error(&app->error, "out of memory for the controls");
    if (app->options.assets && !weft_set_asset_folder(world, app->options.assets))
        return weft_error(&app->error, "the folder of --assets is too long");
    write_screen_size(app);
    if (fresh && app->desc.start) app->desc.start(app, world);
    app->world_is_new = true;
    return true;
}

static bool keeps_running(weft_App *app) {
    const char *failure = weft_failure(app->world);
    if (failure && !app->failed) app->failed = !weft_error(&app->error, "%s", failure);
    return !app->failed && !app->quitting &&
           !(app->options.has_steps && app->steps_run >= app->options.steps);
}

static void call_hook(weft_App *app, void (*hook)(weft_App *, weft_World *)) {
    if (hook) hook(app, app->world);
    if (!app->restarting || !keeps_running(app)) return;
    app->restarting = false;
    app->failed = !weft_new_world(app, app->restart_seed, true);
}

static void sample_input(weft_App *app) {
    weft_World *world = app->world;
    write_screen_size(app);
    weft_controls_sample(app->controls, world);
    weft_Input *input = weft_Input_mut(world);
    if (input)
        input->world_pointer =
            weft_screen_to_world(world, weft_camera_at(world, input->pointer), input->pointer);
}

/* The hook comes first, so it sees the last step's input once, and whatever it loads gets fresh
 * input. */
static void step(weft_App *app) {
    call_hook(app, app->desc.between_steps);
    if (!keeps_running(app)) return;
    if (app->world_is_new && !app->options.headless) app->platform->listen(app->desktop);
    app->world_is_new = false;
    sample_input(app);
    weft_step(app->world, (float)app->pacer.step_seconds);
    app->steps_run++;
}

static void run_unthrottled(weft_App *app) {
    while (keeps_running(app)) {
        step(app);
        if (app->steps_run % STEPS_BETWEEN_SIGNAL_CHECKS == 0)
            app->quitting |= weft_stop_was_asked(app->stop_signals);
    }
}

static void run_frame(weft_App *app, double start, double seconds) {
    bool shown = !app->options.headless;
    if (shown) {
        app->platform->poll(app->desktop);
        call_hook(app, app->desc.each_frame);
        /* Draw systems expect the startup systems to have run. */
        if (app->world_is_new && weft_step_count(app->world) == 0) app->pacer.single_steps = 1;
    }
    uint64_t steps_before = app->steps_run;
    weft_pacer_add(&app->pacer, seconds);
    while (keeps_running(app) && weft_pacer_take(&app->pacer)) step(app);
    if (!shown || app->failed) return;

    double stepped = weft_clock();
    app->platform->present(app->desktop, weft_pacer_alpha(&app->pacer), (float)seconds);
    app->stats.steps = (size_t)(app->steps_run - steps_before);
    app->stats.seconds = seconds;
    app->stats.step_seconds = stepped - start;
}

static void run_in_real_time(weft_App *app) {
    double last = weft_clock(), deadline = last;
    while (keeps_running(app)) {
        double start = weft_clock();
        run_frame(app, start, start - last);
        last = start;
        app->quitting |= weft_stop_was_asked(app->stop_signals);

        /* Vsync may be absent, and does not block while the window is minimised. */
        double now = weft_clock();
        deadline += app->frame_seconds;
        if (deadline < now) deadline = now;
        weft_sleep_seconds(deadline - now);
    }
}

void weft_run_loop(weft_App *app) {
    app->stop_signals = weft_catch_stop_signals();
    if (app->options.headless && (app->options.has_steps || app->replay))
        run_unthrottled(app);
    else
        run_in_real_time(app);
    weft_release_stop_signals(app->stop_signals);
}
