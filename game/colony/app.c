/* The window's settings, and the size of a new colony. */
#include "colony_app.h"

#include "colony.h"

static void start(weft_App *app, weft_World *world) {
    const ColonySession *session = weft_app_user(app);
    if (session->colonists) Colony_mut(world)->founders = session->colonists;
}

weft_AppDesc colony_app(ColonySession *session) {
    return (weft_AppDesc){.title = "Hearthwood",
                          .width = SCREEN_WIDTH,
                          .height = SCREEN_HEIGHT,
                          .create = colony_world_create,
                          .user = session,
                          .start = start};
}
