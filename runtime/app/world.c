/* The app's world: making it, and making it as new. */
#include <weft/assets.h>
#include <weft/save.h>

#include "state.h"
#include "weft_render.h"

void weftp_write_screen_size(weft_App *app) {
    weft_Screen *screen = weft_Screen_mut(app->world);
    if (screen) screen->size = app->screen;
}

static weft_World *create_world(const weft_App *app, uint64_t seed, int threads) {
    return app->desc.create(
        &(weft_WorldDesc){.seed = seed, .threads = threads, .user = app->desc.user});
}

bool weftp_make_world(weft_App *app) {
    app->world = create_world(app, app->options.seed, app->options.threads);
    app->input = app->world ? weftp_input_of(app->world) : NULL;
    if (app->input) app->controls = app->input->create(app->world);
    if (!app->world || (app->input && !app->controls))
        return weft_error(&app->error, "out of memory for a world");
    if (app->options.assets && !weft_set_asset_folder(app->world, app->options.assets))
        return weft_error(&app->error, "the folder of --assets is too long");
    weftp_write_screen_size(app);
    return true;
}

/* The world takes on a new one's contents, so its address, caches and recorder stay good. */
bool weftp_restart_world(weft_App *app) {
    weft_World *fresh = create_world(app, app->restart_seed, 1);
    weft_Snapshot *contents = weft_snapshot_create();
    bool restored = fresh && contents && weft_snapshot_take(contents, fresh) &&
                    weft_snapshot_restore(contents, app->world);
    weft_snapshot_destroy(contents);
    weft_world_destroy(fresh);
    if (!restored) return weft_error(&app->error, "out of memory for a restart");
    weft_forget_future(app->world);
    weftp_write_screen_size(app);
    if (app->desc.start) app->desc.start(app, app->world);
    return true;
}
