/* Tiles that change: a cave is generated into an empty map, and the arrows dig through it. The
 * changes are part of the world, so R rewinds them, and K and L save and load them. */
#include <weft/assets.h>

#include "cave.h"
#include "cave/dig.h"
#include "cave/generate.h"
#include "cave/show_gold.h"
#include "cave/walk.h"

enum { COLUMNS = 80, ROWS = 60, REWIND_STEPS = 300 };

/* Noise, smoothed by letting each cell go with most of its neighbours. */
static void grow_rock(weft_Random *random, bool rock[ROWS][COLUMNS]) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) rock[y][x] = weft_random_below(random, 100) < 54;
    for (int round = 0; round < 3; round++) {
        for (int y = 1; y < ROWS - 1; y++) {
            for (int x = 1; x < COLUMNS - 1; x++) {
                int around = 0;
                for (int i = 0; i < 9; i++) around += rock[y - 1 + i / 3][x - 1 + i % 3];
                rock[y][x] = around >= 5;
            }
        }
    }
}

static void generate_system(generate_Row it) {
    weft_Entity map = weft_spawn_map(it.world, map_blank, weft_vec2(0, 0));
    uint32_t earth = weft_tile_of_class(it.world, map, "earth");
    uint32_t bedrock = weft_tile_of_class(it.world, map, "bedrock");
    uint32_t gold = weft_tile_of_class(it.world, map, "gold");
    weft_Random random = weft_random(it.world, map, 0);
    bool rock[ROWS][COLUMNS];
    uint32_t tiles[ROWS][COLUMNS];
    grow_rock(&random, rock);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            bool is_edge = x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1;
            uint32_t ore = weft_random_below(&random, 25) ? earth : gold;
            tiles[y][x] = is_edge ? bedrock : rock[y][x] ? ore : 0;
        }
    }
    tiles[5][COLUMNS / 2] = 0;
    weft_set_tiles(it.world, map, "ground", 0, 0, COLUMNS, ROWS, tiles[0]);

    weft_Vec2 start = weft_cell_to_position(it.world, map, "ground", COLUMNS / 2, 5);
    weft_Entity miner = weft_spawn_at(it.world, Slime_prefab, start);
    weft_Camera *camera = weft_Camera_add(it.world, weft_spawn(it.world));
    if (!camera || weft_is_null(map)) return;
    camera->bounds = weft_TileMap_get(it.world, map)->bounds;
    camera->target = miner;
    camera->lag = 0.15f;
}

static void walk_system(walk_Row it) {
    it.velocity->x = 70 * weft_axis(it.input, 0, axis_across);
    if (it.character->grounded && weft_pressed(it.input, 0, action_jump)) it.velocity->y = -240;
}

static void dig_system(dig_Row it) {
    weft_Vec2 from = {it.position->x, it.position->y};
    weft_Vec2 aim = {weft_axis(it.input, 0, axis_across), weft_axis(it.input, 0, axis_deep)};
    weft_Hit hit;
    weft_TileHit ahead;
    bool digs = weft_cast_ray(it.world, from, weft_vec2_add_scaled(from, aim, 12), NULL, &hit) &&
                weft_tile_behind(it.world, hit.entity, hit.point, &ahead);
    it.miner->effort = digs ? it.miner->effort + it.dt : 0;
    if (!digs || it.miner->effort < 0.15f) return;
    weft_Properties tile = weft_properties_of_tile(it.world, ahead.map, ahead.tile);
    if (weft_property_bool(tile, "hard", false)) return;
    weft_set_tile(it.world, ahead.map, ahead.layer, ahead.x, ahead.y, 0);
    it.miner->gold += (int32_t)weft_property_number(tile, "worth", 0);
    it.miner->effort = 0;
    if (aim.x == 0) /* so that it does not stay perched on the edge of the hole */
        it.position->x =
            weft_cell_to_position(it.world, ahead.map, ahead.layer, ahead.x, ahead.y).x;
}

static void show_gold_system(show_gold_Row it) {
    weft_draw_textf(it.canvas, weft_vec2(4, 4), (weft_Color){255, 240, 200, 255},
                    &(weft_Style){.size = 9}, "Gold: %d    R rewinds, K saves, L loads",
                    it.miner->gold);
}

/* A ring of the last few seconds. */
static weft_Snapshot *past[REWIND_STEPS];
static size_t newest, remembered;

static void between_steps(weft_App *app, weft_World *world) {
    const weft_Input *input = weft_Input_get(world);
    bool saves = weft_pressed(input, 0, action_save), loads = weft_pressed(input, 0, action_load);
    bool rewinds = weft_held(input, 0, action_rewind);
    char path[WEFT_MAX_PATH];
    weft_Error error;
    if ((saves || loads) && weft_app_user_path(app, "cave.save", path, sizeof path) &&
        !(saves ? weft_save(world, path, &error) : weft_load(world, path, &error)))
        weft_warn(world, "%s", error.message);

    if (rewinds && remembered) {
        weft_snapshot_restore(past[newest], world);
        if (remembered > 1) newest = (newest + REWIND_STEPS - 1) % REWIND_STEPS, remembered--;
        return;
    }
    newest = (newest + 1) % REWIND_STEPS;
    if (!past[newest]) past[newest] = weft_snapshot_create();
    bool taken = past[newest] && weft_snapshot_take(past[newest], world);
    remembered = !taken ? 0 : remembered < REWIND_STEPS ? remembered + 1 : REWIND_STEPS;
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Cave",
                        .width = 320,
                        .height = 180,
                        .window_scale = 3,
                        .scaling = WEFT_SCALING_WHOLE,
                        .create = cave_world_create,
                        .between_steps = between_steps};
    int status = weft_app_run(&app, argc, argv);
    for (size_t i = 0; i < REWIND_STEPS; i++) weft_snapshot_destroy(past[i]);
    return status;
}
