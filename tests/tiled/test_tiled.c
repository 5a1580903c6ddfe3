#include <weft/assets.h>

#include "map_calls.h"
#include "picture.h"

WORLD_FIXTURE(atlas_world_create)

static weft_Entity object(uint32_t id) {
    for (objects_Iter it = objects_iter(world); objects_next(&it);)
        if (it.map_object->id == id) return it.entity;
    return weft_null_entity();
}

static void assert_at(weft_Entity entity, float x, float y) {
    assert_near(weft_Position_get(world, entity)->x, x, 1e-4f);
    assert_near(weft_Position_get(world, entity)->y, y, 1e-4f);
}

static bool solid_at(float x, float y) {
    weft_Entity found;
    return weft_overlap_point(world, (weft_Vec2){x, y}, NULL, &found, 1) > 0;
}

TEST(every_encoding_flip_and_layout_matches_tmxrasterizer) {
    Studio studio;
    open_studio(&studio);
    const weft_Names *names = weft_map_names(world);
    for (const weft_Named *map = names->items; map < names->items + names->count; map++) {
        if (map->id == map_things || map->id == map_crew) continue;
        weft_Entity probe = weft_spawn_map(world, map->id, (weft_Vec2){0, 0});
        weft_Area bounds = weft_TileMap_get(world, probe)->bounds;
        weft_clear(world);
        weft_spawn_map(world, map->id, (weft_Vec2){-bounds.x, -bounds.y});
        char path[1024];
        snprintf(path, sizeof path, HERE "/maps/%.*s_expected.png", (int)strcspn(map->name, "_"),
                 map->name);
        /* tmxrasterizer widens its picture for a layer's offset. */
        weftp_Bitmap expected;
        assert_true(studio.media.load_image(path, &expected, NULL));
        free(expected.pixels);
        shoot(&studio, world, expected.width, expected.height);
        assert_picture(&studio, path);
        weft_clear(world);
    }
    close_studio(&studio);
}

TEST(an_object_spawns_its_prefab_with_its_properties) {
    weft_spawn_map(world, map_things, (weft_Vec2){1000, 0});
    weft_Entity first = object(1);
    const Stats *stats = Stats_get(world, first);
    assert_true(stats->hp == -5 && stats->team == Team_blue && stats->gold == UINT64_MAX);
    assert_true(weft_same(stats->friend_, object(2)) && weft_Sensor_has(world, first));
    assert_string_equal(weft_Name_get(world, first)->text, "Zoë");
    assert_at(first, 1107, 22);
    assert_near(weft_Rotation_get(world, first)->angle, WEFT_PI / 2, 1e-6f);
    assert_true(weft_BoxCollider_get(world, first)->height == 6);
    const weft_Sprite *sprite = weft_Sprite_get(world, first);
    assert_true(sprite->tint.r == 0x10 && sprite->tint.a == 0x80 && sprite->size.y == 4.5f);

    assert_int_equal(Stats_get(world, object(2))->hp, 7);
    assert_at(object(2), 1120, 12);
    assert_true(weft_MapPath_get(world, object(3))->points.items[1].y == 6);
}

TEST(properties_set_sized_enums_and_flags_and_nothing_beside_them) {
    weft_spawn_map(world, map_crew, (weft_Vec2){0, 0});
    const Worker *first = Worker_get(world, object(1));
    assert_true(first->rank == Rank_chief && first->age == 30 && first->pay == 7);
    assert_int_equal(first->skills, Skills_cooking | Skills_healing);
    assert_int_equal(Worker_get(world, object(2))->skills, Skills_mining | Skills_healing);
    assert_int_equal(Worker_get(world, object(2))->pay, WAGE);
    assert_int_equal(Worker_get(world, object(3))->skills, 0);
    assert_int_equal(Worker_get(world, object(4))->skills, 0);
}

static Job job_of(uint32_t id) { return Worker_get(world, object(id))->job; }

TEST(a_new_case_starts_from_its_defaults_and_the_prefabs_case_from_its_values) {
    weft_spawn_map(world, map_crew, (weft_Vec2){0, 0});
    assert_true(job_of(1).kind == Job_haul && job_of(1).haul.load == 9);
    assert_true(weft_same(job_of(1).haul.item, object(5)));
    assert_true(job_of(2).kind == Job_sleep && job_of(2).sleep == 8);
    assert_true(job_of(3).kind == Job_sleep && job_of(3).sleep == 2.5f);
    assert_int_equal(job_of(4).kind, Job_idle); /* over its tile's case */
    assert_true(job_of(5).kind == Job_haul && job_of(5).haul.load == 5);
    assert_true(weft_same(job_of(5).haul.item, object(1)));
}

TEST(an_object_takes_its_whole_key_at_once) {
    weft_spawn_map(world, map_crew, (weft_Vec2){0, 0});
    assert_int_equal(Cell_count(world, 0, 0), 0);
    assert_int_equal(Cell_count(world, 1, 2), 2);
    assert_true(weft_same(Cell_find(world, 1, 2), object(2)));
    for (uint32_t id = 1; id <= 5; id += 2) {
        assert_true(weft_same(Cell_find(world, 7, -3), object(id)));
        Cell_remove(world, object(id));
    }
    assert_int_equal(Cell_count(world, 7, -3), 0);
}

TEST(a_key_may_name_a_later_or_an_earlier_object_and_goes_with_it) {
    weft_spawn_map(world, map_crew, (weft_Vec2){0, 0});
    weft_Entity first = object(1), whole = object(3), last = object(5), other = object(2);
    assert_int_equal(PartOf_count(world, whole), 2);
    assert_true(weft_same(PartOf_find(world, whole), first));
    weft_destroy(world, whole);
    assert_true(!weft_alive(world, first) && !weft_alive(world, last) && weft_alive(world, other));
}

TEST(solid_tiles_merge_and_shapes_flip_with_their_tile) {
    weft_spawn_map(world, map_things, (weft_Vec2){0, 0});
    weft_step(world, 1.0f / 60);
    int floors = 0;
    for (walls_Iter it = walls_iter(world); walls_next(&it);) {
        if (it.position->y > 100) continue;
        floors++;
        assert_true(it.box_collider->width == 48 && it.box_collider->height == 16);
        assert_int_equal(it.box_collider->layer, layer_walls);
        assert_true(weft_Material_get(world, it.entity)->friction == 0.25f);
    }
    assert_int_equal(floors, 1);
    assert_true(solid_at(7, 14) && !solid_at(1, 10) && solid_at(41, 14) && !solid_at(47, 10));
    assert_true(solid_at(5, 105) && solid_at(25, 105) && solid_at(15, 125) && !solid_at(15, 110));
}

TEST(a_map_in_a_prefab_fills_once_and_takes_its_entities_with_it) {
    weft_Entity level = Level_spawn(world);
    weft_step(world, 1);
    size_t count = weft_entity_count(world);
    assert_true(count > 7 && weft_save(world, "level.save", NULL));
    assert_true(weft_load(world, "level.save", NULL));
    weft_step(world, 1);
    assert_int_equal(weft_entity_count(world), count);
    weft_destroy(world, level);
    assert_int_equal(weft_entity_count(world), 0);
}

TEST(an_animated_tile_cycles_and_only_visible_tiles_are_drawn) {
    Studio studio;
    open_studio(&studio);
    studio.desc.step_seconds = 0.101f;
    weft_spawn_map(world, map_things, (weft_Vec2){0, 0});
    uint32_t seen[3];
    for (int i = 0; i < 3; i++, weft_step(world, 1)) {
        shoot(&studio, world, 8, 8);
        seen[i] = pixel(&studio, 1, 1);
    }
    assert_true(seen[0] != seen[1] && seen[0] == seen[2]);
    weft_clear(world);
    weft_spawn_map(world, map_infinite_tmx, (weft_Vec2){-16, -16});
    shoot(&studio, world, 24, 16);
    assert_int_equal(studio.frame.count, 6);
    close_studio(&studio);
}

/* CMake made the folder that the damaged copies go to. */
static void spawn_damaged_copies(weft_Map map) {
    char path[WEFT_MAX_PATH], copy[WEFT_MAX_PATH];
    snprintf(copy, sizeof copy, "damaged/%s", weft_map_entry(world, map)->file);
    size_t size = 0;
    weft_asset_path(world, weft_map_entry(world, map)->file, path, sizeof path);
    uint8_t *bytes = SDL_LoadFile(path, &size);
    Studio studio;
    open_studio(&studio);
    weft_Random random = {9};
    for (int round = 0; round < 600; round++) {
        uint32_t at = weft_random_below(&random, (uint32_t)size);
        uint8_t change = (uint8_t)(1 << weft_random_below(&random, 8));
        bool cut = round % 20 == 0;
        bytes[at] ^= change;
        FILE *file = fopen(copy, "wb");
        fwrite(bytes, 1, cut ? at : size, file);
        fclose(file);
        bytes[at] ^= change;

        Warnings warnings = {0};
        weft_World *trial =
            atlas_world_create(&(weft_WorldDesc){.user = &warnings, .logger = keep_warning});
        weft_set_asset_folder(trial, "damaged");
        use_level(trial, weft_spawn_map(trial, map, (weft_Vec2){0, 0}));
        shoot(&studio, trial, 48, 32);
        if (cut) assert_true(warnings.count == 1 && pixel(&studio, 0, 0) == 0xff00ff);
        assert_valid(trial);
        weft_world_destroy(trial);
    }
    close_studio(&studio);
    SDL_free(bytes);
}

TEST(a_damaged_map_is_a_warning_or_a_valid_map_and_never_a_crash) {
    spawn_damaged_copies(map_things);
    spawn_damaged_copies(map_crew);
}

/* As in a save that was edited by hand. */
static void spoil_one(weft_World *w, uint32_t id, weft_Random *random) {
    const weft_Store *store = &weft_schema(w)->stores[id];
    const uint32_t extremes[] = {0, 1, 7, INT32_MAX, 0x80000000u, UINT32_MAX, 1 << 22};
    uint32_t words[128], extreme = extremes[weft_random_below(random, 7)];
    uint32_t word = weft_random_below(random, store->type->size / 4);
    if (store->kind == WEFT_BUFFER)
        ((uint32_t *)weftp_items(w, id, WEFTP_USE_WRITE))[word] = extreme;
    for (weft_Entity e = {0}; !weft_is_null(e = weft_next_entity(w, e));) {
        if (!weft_get(w, e, id) || weft_random_below(random, 2)) continue;
        memcpy(words, weft_get(w, e, id), store->type->size);
        words[word] = extreme;
        weft_set(w, e, id, words);
    }
}

TEST(spoiled_bookkeeping_never_crashes_a_load_a_change_or_a_picture) {
    Studio studio;
    open_studio(&studio);
    weft_Random random = {4};
    int loaded = 0;
    for (int round = 0; round < 400; round++) {
        Warnings warnings = {0};
        weft_World *w =
            atlas_world_create(&(weft_WorldDesc){.user = &warnings, .logger = keep_warning});
        const uint32_t ids[] = {weft_MapState_id(w),          weft_TileBlock_id(w),
                                weft_TileChanges_id(w),       weft_MapCollider_id(w),
                                weft_map_tileset_notes_id(w), weft_map_objects_notes_id(w)};
        weft_Entity level = weft_spawn_map(w, map_things, (weft_Vec2){0, 0});
        assert_true(use_level(w, level) > 0 && weft_tile_blocks_count(w) > 0);
        spoil_one(w, ids[round % 6], &random);
        if (round / 6 % 2) /* as if the map had been edited */
            weft_map_tileset_notes_mut(w)->edition = weft_map_objects_notes_mut(w)->edition =
                weft_MapState_mut(w, level)->edition = 2;
        weft_Bytes bytes = {0};
        loaded += weft_save_memory(w, WEFT_BINARY, &bytes, NULL) &&
                  weft_load_memory(w, bytes.data, bytes.size, NULL);
        weft_bytes_free(&bytes);
        use_level(w, level);
        weft_step(w, 0.1f);
        shoot(&studio, w, 48, 32);
        weft_world_destroy(w);
    }
    assert_in_range(loaded, 300, 400);
    close_studio(&studio);
}

TEST(a_changed_tile_is_drawn_and_hidden_hides_a_whole_level) {
    Studio studio;
    open_studio(&studio);
    weft_Entity level = weft_spawn_map(world, map_slanted_tmx, (weft_Vec2){0, 0});
    uint32_t tiles[6][8], none[6][8] = {{0}};
    for (int i = 0; i < 48; i++)
        tiles[i / 8][i % 8] = weft_tile_at(world, level, "cells", i % 8, i / 8);
    weft_clear(world);
    level = weft_spawn_map(world, map_csv_as_csv_tmx, (weft_Vec2){0, 0});
    assert_true(weft_set_tiles(world, level, "cells", 0, 0, 8, 6, none[0]));
    shoot(&studio, world, 64, 48);
    size_t background = studio.frame.count;
    assert_in_range(background, 0, 1);
    weft_clear(world);

    /* Far from the tiles that the editor left. */
    level = weft_spawn_map(world, map_infinite_tmx, (weft_Vec2){8000, -8000});
    assert_true(weft_set_tiles(world, level, "far", -1000, 1000, 8, 6, tiles[0]));
    shoot(&studio, world, 64, 48);
    assert_picture(&studio, HERE "/maps/csv_expected.png");
    weft_clear(world);

    weft_Hidden_add(world, weft_spawn_map(world, map_objects_tmx, (weft_Vec2){0, 0}));
    shoot(&studio, world, 64, 48);
    assert_int_equal(studio.frame.count, background);
    close_studio(&studio);
}

TEST(a_mirrored_tile_object_is_its_own_reflection) {
    Studio studio;
    open_studio(&studio);
    weft_Entity level = weft_spawn_map(world, map_objects_tmx, (weft_Vec2){0, 0});
    weft_Entity tall = object(2); /* its tileset has an offset */
    weft_set_parent(world, tall, weft_null_entity());
    weft_destroy(world, level);
    weft_Position_set(world, tall, (weft_Position){16, 16});
    uint32_t row[32];
    shoot(&studio, world, 32, 32);
    for (int x = 0; x < 32; x++) row[x] = pixel(&studio, x, 16);
    assert_int_not_equal(row[22], row[9]);
    weft_set_mirrored(world, tall, true);
    shoot(&studio, world, 32, 32);
    for (int x = 0; x < 32; x++) assert_int_equal(pixel(&studio, 31 - x, 16), row[x]);
    close_studio(&studio);
}

/* The objects' indices come from the free list, in any order. */
TEST(tile_objects_are_drawn_alike_whichever_indices_were_free) {
    Studio studio;
    open_studio(&studio);
    for (int round = 0; round < 3; round++) {
        weft_Entity level = weft_spawn_map(world, map_listed_tmx, (weft_Vec2){0, 0});
        if (round == 2 && weft_leave_map(world, level))
            weft_enter_map(world, map_listed_tmx, (weft_Vec2){0, 0});
        shoot(&studio, world, 64, 48);
        assert_picture(&studio, HERE "/maps/listed_expected.png");
        weft_clear(world);
    }
    close_studio(&studio);
}

TEST(a_turned_camera_shows_every_tile_that_reaches_its_corners) {
    Studio studio;
    open_studio(&studio);
    weft_Entity level = weft_spawn_map(world, map_listed_tmx, (weft_Vec2){0, 0});
    weft_Area bounds = weft_TileMap_get(world, level)->bounds;
    weft_Entity eye = weft_spawn(world);
    weft_Camera_add(world, eye)->turns = true;
    weft_Position_set(world, eye, (weft_Position){bounds.width / 2, bounds.height / 2});
    shoot(&studio, world, 64, 8);
    weftp_Bitmap wide = studio.picture;
    studio.picture.pixels = NULL;
    weft_Rotation_set(world, eye, (weft_Rotation){WEFT_PI / 2});
    shoot(&studio, world, 8, 64);
    int lit = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 8; x++) {
            assert_int_equal(studio.picture.pixels[y * 8 + x], wide.pixels[x * 64 + 63 - y]);
            lit += pixel(&studio, x, y) != 0 && (y < 12 || y >= 52);
        }
    }
    assert_true(lit > 0);
    free(wide.pixels);
    close_studio(&studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(every_encoding_flip_and_layout_matches_tmxrasterizer),
        IN_A_WORLD(an_object_spawns_its_prefab_with_its_properties),
        IN_A_WORLD(properties_set_sized_enums_and_flags_and_nothing_beside_them),
        IN_A_WORLD(a_new_case_starts_from_its_defaults_and_the_prefabs_case_from_its_values),
        IN_A_WORLD(an_object_takes_its_whole_key_at_once),
        IN_A_WORLD(a_key_may_name_a_later_or_an_earlier_object_and_goes_with_it),
        IN_A_WORLD(solid_tiles_merge_and_shapes_flip_with_their_tile),
        IN_A_WORLD(a_map_in_a_prefab_fills_once_and_takes_its_entities_with_it),
        IN_A_WORLD(an_animated_tile_cycles_and_only_visible_tiles_are_drawn),
        IN_A_WORLD(a_damaged_map_is_a_warning_or_a_valid_map_and_never_a_crash),
        IN_A_WORLD(spoiled_bookkeeping_never_crashes_a_load_a_change_or_a_picture),
        IN_A_WORLD(a_changed_tile_is_drawn_and_hidden_hides_a_whole_level),
        IN_A_WORLD(a_mirrored_tile_object_is_its_own_reflection),
        IN_A_WORLD(tile_objects_are_drawn_alike_whichever_indices_were_free),
        IN_A_WORLD(a_turned_camera_shows_every_tile_that_reaches_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
