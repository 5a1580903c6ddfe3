/* Music that fades in, and a sound of varying pitch from the side where the ball bounces. */
#include "sound.h"
#include "sound/set_up.h"
#include "sound/swing.h"

static void set_up_system(set_up_Row it) { Bell_spawn(it.world); }

static void swing_system(swing_Row it) {
    it.position->x += it.velocity->x * it.dt;
    if (it.velocity->x > 0 ? it.position->x < 776 : it.position->x > 24) return;
    it.velocity->x = -it.velocity->x;
    weft_play_at(it.outbox, sound_ping, (weft_Vec2){it.position->x, it.position->y});
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Sound", .create = sound_world_create};
    return weft_app_run(&app, argc, argv);
}
