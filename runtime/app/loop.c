/* One turn of the main loop: the fixed steps that are due, then a frame between the last two. */
#include "base/clock.h"
#include "base/program.h"
#include "state.h"
#include "supervisor.h"

/* Asking about signals is a system call, which costs more than a small world's step. */
enum { STEPS_IN_AN_UNTHROTTLED_FRAME = 16 };

/* A match says for itself when its last step is confirmed. */
static bool has_done_its_steps(const weft_App *app) {
    if (!app->options.has_steps) return false;
    if (!app->online.by_flags) return app->steps_run >= app->options.steps;
    return !weftp_is_in_match(app) && weft_step_count(app->world) >= app->options.steps;
}

bool weftp_keeps_running(weft_App *app) {
    if (!app->launched) return false;
    const char *failure = weft_failure(app->world);
    if (failure && app->pauses_on_failure) {
        app->pacer.paused = true;
    } else if (failure && !app->status) {
        weft_error(&app->error, "%s", failure);
        app->status = WEFTP_EXIT_FAILED;
    }
    return !app->status && !app->quitting && !has_done_its_steps(app);
}

void weftp_call_hook(weft_App *app, void (*hook)(weft_App *, weft_World *)) {
    if (hook) hook(app, app->world);
    weftp_leave_if_asked(app);
    app->restarting &= !weftp_is_in_match(app);
    if (!app->restarting || !weftp_keeps_running(app)) return;
    app->restarting = false;
    if (!weftp_restart_world(app)) app->status = WEFTP_EXIT_FAILED;
}

/* False when no step ran. */
static bool step(weft_App *app) {
    if (weftp_is_held(app)) return false;
    weftp_StepResult result = app->source.step(app->source.state, app, &app->error);
    if (result == WEFTP_STEP_RAN) app->steps_run++;
    if (result == WEFTP_STEP_ENDED) app->quitting = true;
    if (result == WEFTP_STEP_FAILED) app->status = WEFTP_EXIT_FAILED;
    return result == WEFTP_STEP_RAN;
}

static void run_frame(weft_App *app, double seconds) {
    bool shown = !app->options.headless;
    double start = weft_clock();
    if (shown) {
        app->platform->display->poll(app->display);
        weftp_call_hook(app, app->desc.each_frame);
        /* Draw systems expect the startup systems to have run. */
        if (weft_step_count(app->world) == 0) app->pacer.single_steps = 1;
    }
    uint64_t steps_before = app->steps_run;
    float alpha = 1;
    if (!shown) weftp_call_hook(app, NULL);
    if (!weftp_advance_match(app, seconds, &alpha)) {
        if (!weftp_is_held(app)) weftp_pacer_add(&app->pacer, seconds);
        while (weftp_keeps_running(app) && weftp_pacer_take(&app->pacer))
            if (!step(app)) break;
        alpha = weftp_pacer_alpha(&app->pacer);
    }
    if (!shown || app->status) return;

    double stepped = weft_clock();
    app->platform->display->present(app->display, alpha, (float)seconds);
    app->stats.steps = (size_t)(app->steps_run - steps_before);
    app->stats.seconds = seconds;
    app->stats.step_seconds = stepped - start;
}

static bool end_frame(weft_App *app) {
    weftp_keep_settings(app, false);
    weftp_heed_supervisor(app);
    if (weftp_stop_was_asked(app->stop_signals)) app->quitting = true;
    return weftp_keeps_running(app);
}

static bool is_unthrottled(const weft_App *app) {
    return app->options.headless && !app->online.match &&
           (app->options.has_steps || app->options.replay);
}

bool weft_app_advance(weft_App *app, double seconds) {
    if (!app || !weftp_keeps_running(app)) return false;
    run_frame(app, seconds > 0 ? seconds : 0);
    return end_frame(app);
}

bool weft_app_frame(weft_App *app) {
    if (!app || !weftp_keeps_running(app)) return false;
    if (is_unthrottled(app)) {
        for (int i = 0; i < STEPS_IN_AN_UNTHROTTLED_FRAME && weftp_keeps_running(app); i++)
            if (!step(app)) break;
        return end_frame(app);
    }
    double now = weft_clock();
    if (app->frame_began == 0) app->frame_began = app->next_due = now;
    double seconds = now - app->frame_began;
    app->frame_began = now;
    return weft_app_advance(app, seconds);
}

/* Vsync may be absent, and does not block while the window is minimised. */
void weft_app_wait(weft_App *app) {
    if (!app || is_unthrottled(app)) return;
    double now = weft_clock();
    app->next_due += app->frame_seconds;
    if (app->next_due < now) app->next_due = now;
    weftp_sleep_seconds(app->next_due - now);
}
