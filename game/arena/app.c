/* What happens outside the world: the window, and who gets which pad. */
#include "arena_app.h"

#include "game.h"

static void start(weft_App *app, weft_World *world) {
    const ArenaSession *session = weft_app_user(app);
    Game_mut(world)->swarm = session->swarm;
}

static void launch(weft_App *app) {
    if (weft_app_headless(app)) return;
    /* A lone pad goes to the second player, since the first has the mouse. */
    weft_controls_assign_pad(weft_app_controls(app), 0, 1);
    weft_controls_assign_pad(weft_app_controls(app), 1, 0);
}

weft_AppDesc arena_app(ArenaSession *session) {
    return (weft_AppDesc){.title = "Mothfall",
                          .width = 1280,
                          .height = 720,
                          .create = arena_world_create,
                          .user = session,
                          .launch = launch,
                          .start = start};
}
