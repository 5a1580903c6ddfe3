/* A pyramid, pelted with balls and wedges. It takes the flags of any game. */
#include "tumble.h"
#include "scenes.h"
#include "tumble/pelt.h"

static void pelt_system(pelt_Row it) {
    uint64_t step = weft_step_count(it.world);
    if (step == 0 && !scene_pyramid(it.world, 12).ok) weft_fail(it.world, "no pyramid");
    if (step % 10 != 5) return;
    /* Aims at whichever body has this index, since the pyramid's place is the scene's business. */
    const weft_Position *target =
        weft_Position_get(it.world, (weft_Entity){(uint32_t)(20 + step / 10 % 40), 1});
    if (!target) return;
    weft_Random random = weft_random(it.world, it.entity, 0);
    float angle = weft_random_range(&random, 0.8f, 2.3f);
    weft_Vec2 way = {weft_cos(angle), weft_sin(angle)};
    weft_Entity missile = step % 20 == 5 ? Wedge_spawn(it.world) : Ball_spawn(it.world);
    weft_Position_set(it.world, missile,
                      (weft_Position){target->x - way.x * 400, target->y - way.y * 400});
    weft_Velocity_set(it.world, missile, (weft_Velocity){way.x * 900, way.y * 900});
}

int main(int argc, char **argv) {
    return weft_app_run(&(weft_AppDesc){.create = tumble_world_create}, argc, argv);
}
