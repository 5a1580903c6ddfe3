/* The main loop: fixed steps, and frames between them. */
#include <weft/assets.h>

#include "base/clock.h"
#include "base/program.h"
#include "run.h"
#include "weft_input.h"
#include "weft_render.h"

/* Asking about signals is a system call, which costs more than a small world's step. */
enum { STEPS_BETWEEN_SIGNAL_CHECKS = 16 };

static void write_screen_size(weft_App *app) {
    weft_Screen *screen = weft_Screen_mut(app->world);
    if (screen) screen->size = app->screen;
}

static weft_World *create_world(const weft_App *app, uint64_t seed, int threads) {
    return app->desc.create(
        &(weft_WorldDesc){.seed = seed, .threads = threads, .user = app->desc.user});
}

bool weftp_make_world(weft_App *app) {
    app->world = create_world(app, app->options.seed, app->options.threads);
    app->controls = app->world ? weft_controls_create(app->world) : NULL;
    if (!app->controls) return weft_error(&app->error, "out of memory for a world");
    if (app->options.assets && !weft_set_asset_folder(app->world, app->options.assets))
        return weft_error(&app->error, "the folder of --assets is too long");
    write_screen_size(app);
    return true;
}

/* The world takes on a new one's contents, so its address, caches and recorder stay good. */
static bool restart(weft_App *app) {
    weft_World *fresh = create_world(app, app->restart_seed, 1);
    weft_Snapshot *contents = weft_snapshot_create();
    bool ok = fresh && contents && weft_snapshot_take(contents, fresh) &&
              weft_snapshot_restore(contents, app->world);
    if (contents) weft_snapshot_destroy(contents);
    if (fresh) weft_world_destroy(fresh);
    if (!ok) return weft_error(&app->error, "out of memory for a restart");
    write_screen_size(app);
    if (app->desc.start) app->desc.start(app, app->world);
    return true;
}

static bool keeps_running(weft_App *app) {
    const char *failure = weft_failure(app->world);
    if (failure && app->pauses_on_failure)
        app->pacer.paused = true;
    else if (failure && !app->failed)
        app->failed = !weft_error(&app->error, "%s", failure);
    return !app->failed && !app->quitting &&
           !(app->options.has_steps && app->steps_run >= app->options.steps);
}

static void call_hook(weft_App *app, void (*hook)(weft_App *, weft_World *)) {
    if (hook) hook(app, app->world);
    if (!app->restarting || !keeps_running(app)) return;
    app->restarting = false;
    app->failed = !restart(app);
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

static void replay_step(weft_App *app) {
    weft_ReplayStatus status = weft_replay_step(app->replay, app->world, &app->error);
    app->failed = status == WEFT_REPLAY_FAILED;
    app->quitting |= status == WEFT_REPLAY_ENDED;
    app->steps_run += status == WEFT_REPLAY_PLAYING;
}

/* The hook comes first, so it sees the last step's input once, and whatever it loads gets fresh
 * input. A recording holds what the hook did, so a replay does not call it. */
static void step(weft_App *app) {
    if (app->replay) {
        replay_step(app);
        return;
    }
    call_hook(app, app->desc.between_steps);
    if (!keeps_running(app)) return;
    sample_input(app);
    float dt = (float)app->pacer.step_seconds;
    if (app->recorder)
        app->failed = !weft_recorder_step(app->recorder, app->world, dt, &app->error);
    else
        weft_step(app->world, dt);
    app->steps_run++;
}

static void run_unthrottled(weft_App *app) {
    while (keeps_running(app)) {
        step(app);
        if (app->steps_run % STEPS_BETWEEN_SIGNAL_CHECKS == 0)
            app->quitting |= weftp_stop_was_asked(app->stop_signals);
    }
}

static void run_frame(weft_App *app, double start, double seconds) {
    bool shown = !app->options.headless;
    if (shown) {
        app->platform->poll(app->desktop);
        call_hook(app, app->desc.each_frame);
        /* Draw systems expect the startup systems to have run. */
        if (weft_step_count(app->world) == 0) app->pacer.single_steps = 1;
    }
    uint64_t steps_before = app->steps_run;
    weftp_pacer_add(&app->pacer, seconds);
    while (keeps_running(app) && weftp_pacer_take(&app->pacer)) step(app);
    if (!shown || app->failed) return;

    double stepped = weft_clock();
    app->platform->present(app->desktop, weftp_pacer_alpha(&app->pacer), (float)seconds);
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
        app->quitting |= weftp_stop_was_asked(app->stop_signals);

        /* Vsync may be absent, and does not block while the window is minimised. */
        double now = weft_clock();
        deadline += app->frame_seconds;
        if (deadline < now) deadline = now;
        weftp_sleep_seconds(deadline - now);
    }
}

void weftp_run_loop(weft_App *app) {
    app->stop_signals = weftp_catch_stop_signals();
    if (app->options.headless && (app->options.has_steps || app->replay))
        run_unthrottled(app);
    else
        run_in_real_time(app);
    weftp_release_stop_signals(app->stop_signals);
}
