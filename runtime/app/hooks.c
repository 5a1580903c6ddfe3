/* What a game's hooks may ask of the app. */
#include "run.h"

static const double FASTEST = 64;

weft_World *weft_app_world(const weft_App *app) { return app->world; }
void *weft_app_user(const weft_App *app) { return app->desc.user; }
bool weft_app_headless(const weft_App *app) { return app->options.headless; }
weft_Controls *weft_app_controls(const weft_App *app) { return app->controls; }
weft_FrameStats weft_app_stats(const weft_App *app) { return app->stats; }

void weft_app_quit(weft_App *app) { app->quitting = true; }

void weft_app_restart(weft_App *app, uint64_t seed) {
    app->restarting = true;
    app->restart_seed = seed;
}

/* Without a window nothing could end a pause. */
void weft_app_set_paused(weft_App *app, bool paused) {
    app->pacer.paused = paused && !app->options.headless;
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
    if (!app->options.headless) app->platform->set_fullscreen(app->desktop, fullscreen);
}

bool weft_app_fullscreen(const weft_App *app) { return app->fullscreen; }

bool weft_app_screenshot(weft_App *app, const char *path, weft_Error *error) {
    if (!app->platform) return weft_error(error, "a screenshot needs a build that links weft::app");
    return app->platform->screenshot(app->desktop, path, error);
}

bool weft_app_user_path(const weft_App *app, const char *name, char *path, size_t size) {
    return app->platform && app->platform->user_path(app->desktop, name, path, size);
}

bool weft_app_reload(weft_App *app, weft_AssetKind kind, uint32_t id, const char *path,
                     weft_Error *error) {
    if (!app->platform) return weft_error(error, "assets need a build that links weft::app");
    return app->platform->reload(app->desktop, kind, id, path, error);
}
