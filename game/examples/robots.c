/* A sheet in Aseprite's format, with an event at each footfall. A robot turns round with its torch,
 * and both fade into the dark on the right. */
#include "robots.h"
#include "robots/patrol.h"
#include "robots/raise_dust.h"
#include "robots/start.h"

static void start_system(start_Row it) {
    for (int row = 0; row < 4; row++) {
        weft_Vec2 at = {60 + 56 * (float)row, 42 + 38 * (float)row};
        weft_Entity robot = weft_spawn_at(it.world, Robot_prefab, at);
        weft_Velocity_set(it.world, robot, (weft_Velocity){row % 2 ? -24 : 24, 0});
    }
}

static void patrol_system(patrol_Row it) {
    if (it.position->x < 40) it.velocity->x = 24;
    if (it.position->x > 280) it.velocity->x = -24;
    it.position->x += it.velocity->x * it.dt;
    it.family_look->opacity = it.position->x < 160 ? 1 : (300 - it.position->x) / 140;
    if (it.velocity->x < 0)
        weft_Mirrored_add_later(it.outbox, it.entity);
    else
        weft_Mirrored_remove_later(it.outbox, it.entity);
}

static void raise_dust_system(raise_dust_Row it) {
    weft_Burst_emit(it.outbox,
                    (weft_Burst){.effect = effect_dust, .position = WEFT_XY(it.position)});
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Robots",
                        .width = 320,
                        .height = 180,
                        .window_scale = 3,
                        .scaling = WEFT_SCALING_WHOLE,
                        .background = {30, 32, 44, 255},
                        .create = robots_world_create};
    return weft_app_run(&app, argc, argv);
}
