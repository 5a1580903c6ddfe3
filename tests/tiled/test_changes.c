/* Tiles that the game changes, and levels that it moves. */
#include "budget.h"
#include "levels.h"
#include "levels/probe.h"
#include "solid.h"
#include "threading.h"

WORLD_FIXTURE(levels_world_create)

#define STEP (1.0f / 60)

enum { COLUMNS = 21, ROWS = 20 };
enum { STONE = 1, PLAIN, LEDGE, RAMP, MOSS, LAVA };

static void probe_system(probe_Row it) {
    Probe *probe = it.probe;
    probe->tile = weft_tile_at(it.world, probe->level, "rock", probe->x, probe->y);
    weft_Properties of_tile = weft_properties_of_tile(it.world, probe->level, probe->tile);
    probe->hardness = (float)weft_property_number(of_tile, "hardness", 0);
}

typedef struct Model {
    uint32_t tiles[ROWS][COLUMNS];
} Model;

/* By the shapes in rock.tsx, at a point from the middle of an orthogonal cell. */
static bool covers(uint32_t tile, float x, float y) {
    if (tile & WEFT_TILE_FLIP_X) x = -x;
    if (tile & WEFT_TILE_FLIP_Y) y = -y;
    float across = tile & WEFT_TILE_FLIP_DIAGONAL ? y : x,
          down = tile & WEFT_TILE_FLIP_DIAGONAL ? x : y;
    uint32_t id = tile & WEFT_TILE_ID;
    return id == LEDGE ? down < 0 : id == RAMP ? across + down > 0 : id && id != MOSS;
}

static void assert_cell(const weft_World *w, weft_Entity level, int x, int y, uint32_t tile) {
    static const weft_Vec2 probes[] = {{-1.5f, 0.4f}, {0.4f, -1.9f}, {2, 0.5f}, {0.3f, 2}};
    assert_int_equal(weft_tile_at(w, level, "rock", x, y), tile);
    weft_Vec2 middle = weft_cell_to_position(w, level, "rock", x, y);
    for (const weft_Vec2 *probe = probes; probe < probes + 4; probe++) {
        weft_Vec2 point = weft_vec2_add(middle, *probe);
        weft_MapCell cell = weft_position_to_cell(w, level, "rock", point);
        assert_true(cell.x == x && cell.y == y);
        weft_Entity collider = collider_at(w, point.x, point.y);
        assert_int_equal(!weft_is_null(collider), covers(tile, probe->x, probe->y));
        weft_TileHit hit;
        if (weft_is_null(collider)) continue;
        assert_true(weft_tile_behind(w, collider, point, &hit));
        assert_true(hit.x == x && hit.y == y && hit.tile == tile && weft_same(hit.map, level));
        assert_string_equal(hit.layer, "rock");
        assert_int_equal(Burning_has(w, collider), (tile & WEFT_TILE_ID) == LAVA);
    }
}

/* `shift` puts the model's cells around the origin of an infinite map. */
static void assert_matches(const weft_World *w, weft_Entity level, const Model *model, int shift) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            assert_cell(w, level, x + shift, y + shift, model->tiles[y][x]);
    assert_valid(w);
}

static uint32_t any_tile(weft_Random *random, bool with_shapes) {
    uint32_t id = weft_random_below(random, 9), flips = weft_random_below(random, 8) << 29;
    return id > LAVA || (!with_shapes && (id == LEDGE || id == RAMP)) || !id ? 0 : id | flips;
}

static void play_against_the_model(weft_Map map, int shift, uint64_t seed) {
    weft_Random random = {seed};
    weft_Entity level = weft_spawn_map(world, map, weft_vec2(100, -50));
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_destroy(world, weft_map_object(world, level, 1)); /* a crate, which must stay gone */
    Model model, kept;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            model.tiles[y][x] = weft_tile_at(world, level, "rock", x + shift, y + shift);
    assert_true(weft_snapshot_take(snapshot, world));
    kept = model;
    weft_Entity kept_level = level;
    for (int turn = 0; turn < 60; turn++) {
        int x = (int)weft_random_below(&random, COLUMNS), y = (int)weft_random_below(&random, ROWS);
        int width = 1 + (int)weft_random_below(&random, (uint32_t)(COLUMNS - x));
        int height = 1 + (int)weft_random_below(&random, (uint32_t)(ROWS - y));
        uint32_t tile = any_tile(&random, map != map_slope), tiles[ROWS * COLUMNS];
        switch (weft_random_below(&random, 12)) {
        case 0:
            for (int i = 0; i < width * height; i++) {
                if (weft_random_below(&random, 6) == 0) tile = any_tile(&random, map != map_slope);
                tiles[i] = model.tiles[y + i / width][x + i % width] = tile;
            }
            assert_true(
                weft_set_tiles(world, level, "rock", x + shift, y + shift, width, height, tiles));
            break;
        case 1:
            assert_true(weft_snapshot_take(snapshot, world));
            kept = model, kept_level = level;
            break;
        case 2:
            assert_true(weft_snapshot_restore(snapshot, world));
            model = kept, level = kept_level;
            break;
        case 3: copy_world(world, tile % 2, world); break;
        case 4:
            weft_place(world, level, weft_vec2((float)x * 7.25f, (float)y * -3));
            weft_step(world, STEP);
            break;
        case 5:
            assert_true(weft_leave_map(world, level));
            assert_int_equal(weft_entity_count(world), 0);
            level = weft_enter_map(world, map, weft_vec2((float)x, (float)y));
            break;
        default:
            model.tiles[y][x] = tile;
            assert_true(weft_set_tile(world, level, "rock", x + shift, y + shift, tile));
        }
        assert_matches(world, level, &model, shift);
    }
    weft_snapshot_destroy(snapshot);
    weft_destroy(world, level);
    assert_int_equal(weft_entity_count(world), 0);
}

TEST(tiles_and_colliders_follow_random_changes_saves_restores_moves_and_returns) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        play_against_the_model(map_mine, 0, seed);
        play_against_the_model(map_slope, 0, seed + 10);
        play_against_the_model(map_void, -11, seed + 20);
    }
}

static weft_Entity mine;
static void spawn_mine(void) { mine = weft_spawn_map(world, map_mine, weft_vec2(0, 0)); }

TEST(a_bad_cell_layer_or_tile_changes_nothing) {
    spawn_mine();
    uint64_t hash = weft_world_hash(world);
    assert_false(weft_set_tile(world, mine, "rock", COLUMNS, 0, STONE));
    assert_false(weft_set_tile(world, mine, "rock", 0, INT32_MIN, STONE));
    assert_false(weft_set_tile(world, mine, "rock", 0, 0, LAVA + 1));
    assert_false(weft_set_tile(world, mine, "sand", 0, 0, STONE));
    assert_false(weft_set_tile(world, mine, NULL, 0, 0, STONE));
    assert_false(weft_set_tile(world, weft_null_entity(), "rock", 0, 0, STONE));
    assert_false(weft_set_tiles(world, mine, "rock", 0, 0, 2, 1, (uint32_t[]){STONE, 99}));
    assert_false(weft_set_tiles(world, mine, "rock", 1, 0, INT32_MAX, 1, (uint32_t[]){STONE}));
    assert_int_equal(weft_tile_at(world, mine, "rock", INT32_MAX, INT32_MIN), 0);
    assert_int_equal(weft_world_hash(world), hash);
}

TEST(a_layer_with_a_namesake_goes_by_its_path) {
    spawn_mine();
    assert_true(weft_set_tile(world, mine, "back/rock", 1, 1, STONE));
    assert_int_equal(weft_tile_at(world, mine, "back/rock", 1, 1), STONE);
    assert_int_equal(weft_tile_at(world, mine, "rock", 1, 1), 0);
    assert_false(is_solid(world, 12, 12));
}

TEST(a_change_that_is_undone_or_that_collides_alike_leaves_the_colliders_alone) {
    spawn_mine();
    size_t entities = weft_entity_count(world);
    weft_Entity rock = collider_at(world, 20, 44);
    assert_int_equal(entities, 4); /* with the ledge and the lava */
    assert_true(weft_set_tile(world, mine, "rock", 0, 5, PLAIN | WEFT_TILE_FLIP_X));
    assert_int_equal(weft_entity_count(world), entities + 1);
    assert_true(weft_set_tile(world, mine, "rock", 0, 5, STONE));
    assert_int_equal(weft_entity_count(world), entities);
    assert_same_entity(collider_at(world, 20, 44), rock);
}

TEST(a_sleeper_falls_when_the_tile_under_it_goes_and_a_rollback_repeats_that) {
    spawn_mine();
    weft_Physics_mut(world)->gravity = weft_vec2(0, 980);
    weft_Entity ball =
        weft_spawn_at(world, Ball_prefab, weft_cell_to_position(world, mine, "rock", 1, 4));
    weft_Snapshot *snapshot = weft_snapshot_create();
    for (int i = 0; i < 90; i++) weft_step(world, STEP);
    assert_true(weft_Sleep_get(world, ball)->asleep && weft_snapshot_take(snapshot, world));
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        assert_true(weft_snapshot_restore(snapshot, world));
        assert_true(weft_set_tile(world, mine, "rock", 1, 5, 0));
        for (int i = 0; i < 60; i++) weft_step(world, STEP);
        assert_near(weft_Position_get(world, ball)->y, 6 * 8 - 3, 0.5f);
        hashes[run] = weft_world_hash(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
    weft_snapshot_destroy(snapshot);
}

TEST(a_prefabs_map_can_be_changed_before_its_first_step_and_while_paused) {
    mine = Mine_spawn(world);
    weft_Time_mut(world)->paused = true;
    assert_true(weft_set_tile(world, mine, "rock", 0, 5, 0));
    weft_step(world, STEP);
    assert_true(!is_solid(world, 20, 44) && is_solid(world, 28, 44));
}

TEST(a_map_that_was_told_to_spawn_nothing_gets_no_colliders_later) {
    mine = Mine_spawn(world);
    weft_TileMap_mut(world, mine)->populated = true;
    assert_true(weft_set_tile(world, mine, "rock", 0, 0, STONE));
    copy_world(world, 0, world);
    weft_step(world, STEP);
    assert_int_equal(weft_tile_at(world, mine, "rock", 0, 0), STONE);
    assert_int_equal(weft_map_colliders_count(world), 0);
}

TEST(two_levels_of_one_map_change_apart_and_a_reused_index_inherits_nothing) {
    spawn_mine();
    weft_Entity other = weft_spawn_map(world, map_mine, weft_vec2(1000, 0));
    assert_true(weft_set_tile(world, mine, "rock", 0, 5, 0));
    assert_true(weft_tile_at(world, other, "rock", 0, 5) == STONE && is_solid(world, 1020, 44));
    weft_clear(world);
    for (int i = 0; i < 8; i++) {
        spawn_mine();
        assert_int_equal(weft_tile_at(world, mine, "rock", 0, 5), STONE);
    }
}

TEST(an_infinite_maps_bounds_grow_with_its_tiles) {
    mine = weft_spawn_map(world, map_void, weft_vec2(0, 0));
    assert_true(weft_set_tile(world, mine, "rock", -100, 50, STONE));
    weft_Area bounds = weft_TileMap_get(world, mine)->bounds;
    assert_true(bounds.x == -800 && bounds.y == 0 && bounds.width == 864 && bounds.height == 408);
}

TEST(colliders_do_not_drift_from_a_map_that_moves_at_every_step) {
    spawn_mine();
    weft_Entity rock = collider_at(world, 20, 44);
    weft_Position start = *weft_Position_get(world, rock);
    for (int i = 0; i < 5000; i++) {
        weft_Position_mut(world, mine)->x += 0.3f;
        weft_step(world, STEP);
    }
    float moved = weft_Position_get(world, mine)->x;
    assert_near(weft_Position_get(world, rock)->x, start.x + moved, 1e-3f);
    assert_near(weft_TileMap_get(world, mine)->bounds.x, moved, 1e-3f);
}

TEST(a_level_with_a_joint_in_it_is_moved_once_also_as_part_of_another_family) {
    spawn_mine();
    weft_Entity rock = collider_at(world, 20, 44), ship = weft_spawn(world),
                last = weft_spawn(world);
    weft_Assembly_add(world, rock);
    weft_place(world, mine, weft_vec2(1000, 0));
    weft_step(world, STEP);
    assert_same_entity(collider_at(world, 1020, 44), rock);
    weft_set_parent(world, mine, ship), weft_set_parent(world, last, ship);
    weft_place(world, last, weft_vec2(0, 0));
    weft_place(world, ship, weft_vec2(0, 500));
    weft_step(world, STEP);
    assert_same_entity(collider_at(world, 1020, 544), rock);
    assert_true(weft_Position_get(world, last)->y == 500);
}

TEST(parallel_systems_read_tiles_of_a_map_that_came_with_a_snapshot) {
    enum { PROBES = 5000 };
    static weft_Entity probes[PROBES];
    spawn_mine();
    assert_true(weft_set_tile(world, mine, "rock", 3, 0, STONE));
    for (int i = 0; i < PROBES; i++)
        Probe_set(world, probes[i] = weft_spawn(world), (Probe){mine, .x = i % COLUMNS});
    weft_World *copy = present(levels_world_create(&(weft_WorldDesc){.threads = 4}));
    copy_world(world, 2, copy);
    insist_on_threads(copy);
    weft_step(copy, STEP);
    for (int i = 0; i < PROBES; i++)
        assert_true(Probe_get(copy, probes[i])->hardness == (i % COLUMNS == 3 ? 3 : 0));
    weft_world_destroy(copy);
}

static void ignore(void *user, const char *message) { (void)user, (void)message; }

TEST(running_out_of_memory_is_reported_and_leaves_a_valid_world) {
    bool done = false;
    for (size_t calls = 0; !done; calls++) {
        Budget budget = {0};
        weft_World *w = present(levels_world_create(&(weft_WorldDesc){
            .threads = 1, .user = &budget, .allocator = budget_allocate, .logger = ignore}));
        budget.limited = true, budget.calls_left = calls;
        weft_Entity level = weft_spawn_map(w, map_mine, weft_vec2(0, 0));
        done = weft_set_tile(w, level, "rock", 9, 9, 0) && weft_leave_map(w, level);
        level = done ? weft_enter_map(w, map_mine, weft_vec2(0, 0)) : level;
        done = done && weft_alive(w, level) && !weft_failure(w);
        budget.limited = false;
        if (done) assert_true(!is_solid(w, 92, 76) && is_solid(w, 100, 76));
        assert_valid(w);
        weft_world_destroy(w);
        assert_int_equal(budget.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(tiles_and_colliders_follow_random_changes_saves_restores_moves_and_returns),
        IN_A_WORLD(a_bad_cell_layer_or_tile_changes_nothing),
        IN_A_WORLD(a_layer_with_a_namesake_goes_by_its_path),
        IN_A_WORLD(a_change_that_is_undone_or_that_collides_alike_leaves_the_colliders_alone),
        IN_A_WORLD(a_sleeper_falls_when_the_tile_under_it_goes_and_a_rollback_repeats_that),
        IN_A_WORLD(a_prefabs_map_can_be_changed_before_its_first_step_and_while_paused),
        IN_A_WORLD(a_map_that_was_told_to_spawn_nothing_gets_no_colliders_later),
        IN_A_WORLD(two_levels_of_one_map_change_apart_and_a_reused_index_inherits_nothing),
        IN_A_WORLD(an_infinite_maps_bounds_grow_with_its_tiles),
        IN_A_WORLD(colliders_do_not_drift_from_a_map_that_moves_at_every_step),
        IN_A_WORLD(a_level_with_a_joint_in_it_is_moved_once_also_as_part_of_another_family),
        IN_A_WORLD(parallel_systems_read_tiles_of_a_map_that_came_with_a_snapshot),
        IN_A_WORLD(running_out_of_memory_is_reported_and_leaves_a_valid_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
