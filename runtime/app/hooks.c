/* What a game's hooks, and tools, may ask of the app. */
#include "state.h"
#include "tools.h"

static const double FASTEST = 64;

weft_World *weft_app_world(const weft_App *app) { return app->world; }
void *weft_app_user(const weft_App *app) { return app->desc.user; }
bool weft_app_headless(const weft_App *app) { return app->options.headless; }
weft_FrameStats weft_app_stats(const weft_App *app) { return app->stats; }

void weft_app_quit(weft_App *app) { app->quitting = true; }

void weft_app_restart(weft_App *app, uint64_t seed) {
    app->restarting = !weftp_app_is_dictated(app) || app->online.leaving;
    app->restart_seed = seed;
}

/* Without a window nothing could end a pause, and a match does not wait. */
void weft_app_set_paused(weft_App *app, bool paused) {
    app->pacer.paused = paused && !app->options.headless && !weftp_is_in_match(app);
}

bool weft_app_paused(const weft_App *app) { return app->pacer.paused; }

void weft_app_single_step(weft_App *app) {
    weft_app_set_paused(app, true);
    app->pacer.single_steps += app->pacer.paused;
}

void weft_app_set_time_scale(weft_App *app, double scale) {
    app->pacer.time_scale = scale > FASTEST ? FASTEST : scale > 0 ? scale : 0;
}

double weft_app_time_scale(const weft_App *app) { return app->pacer.time_scale; }

void weft_app_set_fullscreen(weft_App *app, bool fullscreen) {
    app->fullscreen = fullscreen;
    if (app->display && !app->options.headless)
        app->platform->display->set_fullscreen(app->display, fullscreen);
}

bool weft_app_fullscreen(const weft_App *app) { return app->fullscreen; }

void weft_app_set_text_input(weft_App *app, bool on) {
    app->mutes_text = !on;
    app->wants_composition = on;
}

bool weft_app_screenshot(weft_App *app, const char *path, weft_Error *error) {
    if (app->drawing) return weft_error(error, "a screenshot cannot be taken while drawing");
    if (!app->display) return weft_error(error, "a screenshot needs a build that links weft::app");
    return app->platform->display->screenshot(app->display, path, error);
}

bool weft_app_user_path(const weft_App *app, const char *name, char *path, size_t size) {
    return app->display && app->platform->backend->user_path &&
           app->platform->backend->user_path(weft_schema(app->world)->name, name, path, size);
}

bool weft_app_reload(weft_App *app, weft_AssetKind kind, uint32_t id, const char *path,
                     weft_Error *error) {
    if (app->drawing) return weft_error(error, "an asset cannot be read again while drawing");
    if (!app->display) return weft_error(error, "assets need a build that links weft::app");
    return app->platform->display->reload(app->display, kind, id, path, error);
}

bool weftp_app_is_dictated(const weft_App *app) {
    return app->source.dictated || weftp_is_in_match(app);
}
bool weftp_app_is_recording(const weft_App *app) { return app->source.recording; }
bool weftp_app_has_other_assets(const weft_App *app) { return app->options.assets != NULL; }
uint64_t weftp_app_steps_run(const weft_App *app) { return app->steps_run; }
double weftp_app_step_seconds(const weft_App *app) { return app->pacer.step_seconds; }
void weftp_app_pause_on_failure(weft_App *app, bool on) { app->pauses_on_failure = on; }
