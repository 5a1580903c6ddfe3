/* What happens outside the world: the window's settings, and the saved game. */
#include "arena_app.h"

#include <stdio.h>

#include <weft/assets.h>
#include <weft/save.h>

#include "game.h"

static void start(weft_App *app, weft_World *world) {
    const ArenaSession *session = weft_app_user(app);
    Game_mut(world)->swarm = session->swarm;
}

static bool save_path(const weft_App *app, char path[WEFT_MAX_PATH], weft_Error *error) {
    return weft_app_user_path(app, "round.sav", path, WEFT_MAX_PATH) ||
           weft_error(error, "There is no folder to save in");
}

static bool has_save(const weft_App *app) {
    char path[WEFT_MAX_PATH];
    FILE *file = save_path(app, path, NULL) ? fopen(path, "rb") : NULL;
    return file && fclose(file) == 0;
}

static void save_or_load(weft_App *app, weft_World *world, Request request) {
    char path[WEFT_MAX_PATH];
    weft_Error outcome = {"Saved"};
    uint32_t best = Game_get(world)->best;
    bool found = save_path(app, path, &outcome);
    if (found && request == Request_save) weft_save(world, path, &outcome);
    bool loaded = found && request == Request_load && weft_load(world, path, &outcome);
    Game *game = Game_mut(world);
    if (loaded) {
        set_mode(world, Mode_paused);
        if (best > game->best) game->best = best;
        return;
    }
    snprintf(game->notice, sizeof game->notice, "%s", outcome.message);
}

static void launch(weft_App *app) {
    if (weft_app_headless(app)) return;
    ArenaSession *session = weft_app_user(app);
    session->has_save = has_save(app);
    /* A lone pad goes to the second player, since the first has the mouse. */
    weft_controls_assign_pad(weft_app_controls(app), 0, 1);
    weft_controls_assign_pad(weft_app_controls(app), 1, 0);
}

/* A headless run leaves the player's files alone, so it is the same on every machine. */
static void between_steps(weft_App *app, weft_World *world) {
    ArenaSession *session = weft_app_user(app);
    Request request = Game_get(world)->request;
    if (request != Request_none) Game_mut(world)->request = Request_none;
    if (request == Request_quit) weft_app_quit(app);
    if (weft_app_headless(app)) return;
    if (request == Request_save || request == Request_load) save_or_load(app, world, request);
    if (request == Request_save) session->has_save = has_save(app);
    Storage_mut(world)->has_save = session->has_save;
}

weft_AppDesc arena_app(ArenaSession *session) {
    return (weft_AppDesc){.title = "Mothfall",
                          .width = 1280,
                          .height = 720,
                          .create = arena_world_create,
                          .user = session,
                          .launch = launch,
                          .start = start,
                          .between_steps = between_steps};
}
