/* A Tiled map: its tiles collide, and its objects spawn the hero and the coins. */
#include "level.h"
#include "level/collect.h"
#include "level/set_up.h"
#include "level/show_purse.h"
#include "level/walk.h"

static void set_up_system(set_up_Row it) {
    weft_Entity map = weft_spawn_map(it.world, map_hills, (weft_Vec2){0, 0});
    weft_Camera *camera = weft_Camera_add(it.world, weft_spawn(it.world));
    if (!camera || weft_is_null(map)) return;
    camera->bounds = weft_TileMap_get(it.world, map)->bounds;
    camera->lag = 0.15f;
    for (heroes_Iter hero = heroes_iter(it.world); heroes_next(&hero);)
        camera->target = hero.entity;
}

static void walk_system(walk_Row it) {
    it.velocity->x = it.walker->speed * weft_axis(it.input, 0, axis_walk);
    if (it.velocity->x != 0) it.sprite->flip_x = it.velocity->x < 0;
    if (it.character->grounded && weft_pressed(it.input, 0, action_jump)) it.velocity->y = -270;
}

static void collect_system(collect_Row it) {
    it.purse->coins += it.treasure->worth;
    weft_destroy_later(it.outbox, it.entity);
}

static void show_purse_system(show_purse_Row it) {
    weft_draw_textf(it.canvas, (weft_Vec2){22, 4}, (weft_Color){20, 30, 60, 255},
                    &(weft_Style){.size = 12}, "Coins: %d", it.purse->coins);
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Level",
                        .width = 320,
                        .height = 180,
                        .window_scale = 3,
                        .scaling = WEFT_SCALING_WHOLE,
                        .create = level_world_create};
    return weft_app_run(&app, argc, argv);
}
