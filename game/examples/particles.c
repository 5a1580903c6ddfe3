/* Particles from an emitter and from events. */
#include "particles.h"
#include "particles/launch.h"
#include "particles/set_up.h"

static void set_up_system(set_up_Row it) { Torch_spawn(it.world); }

static void launch_system(launch_Row it) {
    weft_Random random = weft_random(it.world, weft_null_entity(), 0);
    weft_Burst burst = {.effect = effect_firework};
    burst.position.x = weft_random_range(&random, 100, 700);
    burst.position.y = weft_random_range(&random, 100, 300);
    weft_Burst_emit(it.outbox, burst);
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Particles", .create = particles_world_create};
    return weft_app_run(&app, argc, argv);
}
