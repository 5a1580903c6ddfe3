/* Animated pixel art, sorted by y. A slime melts at the far side, and goes when that animation
 * ends. */
#include "sprites.h"
#include "sprites/remove_puddle.h"
#include "sprites/spawn_slime.h"
#include "sprites/wander.h"

static void spawn_slime_system(spawn_slime_Row it) {
    weft_Entity slime = Slime_spawn(it.world);
    if (weft_is_null(slime)) return;
    weft_Random random = weft_random(it.world, slime, 0);
    bool leftwards = weft_random_below(&random, 2);
    float y = weft_random_range(&random, 24, 176), speed = weft_random_range(&random, 30, 70);
    weft_Position_set(it.world, slime, (weft_Position){leftwards ? 328 : -8, y});
    weft_Velocity_mut(it.world, slime)->x = leftwards ? -speed : speed;

    weft_Sprite *sprite = weft_Sprite_mut(it.world, slime);
    sprite->flip_x = leftwards;
    if (leftwards) sprite->tint = (weft_Color){255, 170, 255, 255};
}

static void wander_system(wander_Row it) {
    bool arrived = it.velocity->x > 0 ? it.position->x > 290 : it.position->x < 30;
    if (arrived)
        it.animator->animation = animation_melt;
    else
        it.position->x += it.velocity->x * it.dt;
}

static void remove_puddle_system(remove_puddle_Row it) { weft_destroy_later(it.outbox, it.entity); }

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Sprites",
                        .width = 320,
                        .height = 180,
                        .window_scale = 3,
                        .scaling = WEFT_SCALING_WHOLE,
                        .background = {44, 52, 70, 255},
                        .create = sprites_world_create};
    return weft_app_run(&app, argc, argv);
}
