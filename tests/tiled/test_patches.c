/* Saves, and the memory of a level, under a map that has been edited since. The patch lowers the
 * floor by a row, moves a wall, adds a layer and two guards, and grows the first tileset. */
#include "early.h"
#include "late.h"
#include "solid.h"

static Log warnings;
static weft_World *old;
static weft_Entity level;

static weft_World *create_worlds(const weft_WorldDesc *desc) {
    weft_WorldDesc own = *desc;
    own.user = &warnings, own.logger = append_to_log;
    warnings = (Log){""};
    weft_world_destroy(old);
    old = present(early_world_create(&own));
    level = weft_spawn_map(old, early_map_level, weft_vec2(0, 0));
    return late_world_create(&own);
}

WORLD_FIXTURE(create_worlds)

static weft_Entity object(const weft_World *w, uint32_t id) {
    return weft_map_object(w, level, id);
}

static uint32_t prop(const weft_World *w, uint32_t number) {
    return weft_tile_id(w, level, "props", number);
}

/* It opens one chest, takes the other, digs under where the floor will be, and builds on top. */
static void play(void) {
    early_Loot_mut(old, object(old, 2))->coins = 1;
    weft_MapTile_mut(old, object(old, 2))->tile = prop(old, 4) | WEFT_TILE_FLIP_X;
    weft_destroy(old, object(old, 3));
    assert_true(weft_set_tile(old, level, "ground", 6, 3, 0));
    assert_true(weft_set_tile(old, level, "ground", 7, 1, prop(old, 5) | WEFT_TILE_FLIP_Y));
    weft_step(old, 1.0f / 60);
}

static void assert_todays_colliders(void) {
    for (int x = 0; x < 8; x++)
        assert_true(!is_solid(world, (float)x * 8 + 4, 28) &&
                    is_solid(world, (float)x * 8 + 4, 36));
    assert_true(!is_solid(world, 102, 8) && is_solid(world, 122, 8));
}

static void assert_patched(void) {
    assert_todays_colliders();
    assert_int_not_equal(prop(world, 5), 8);
    assert_int_equal(weft_tile_at(world, level, "ground", 7, 1), prop(world, 5) | WEFT_TILE_FLIP_Y);
    assert_true(is_solid(world, 60, 12));
    const Loot *loot = present(Loot_get(world, object(world, 2)));
    assert_true(loot->coins == 1 && loot->cursed);
    assert_int_equal(weft_prefab_of(world, object(world, 2)), Chest_prefab);
    assert_int_equal(weft_MapTile_get(world, object(world, 2))->tile,
                     prop(world, 4) | WEFT_TILE_FLIP_X);
    assert_true(weft_is_null(object(world, 3)));
    assert_same_entity(Watch_get(world, object(world, 4))->watches, object(world, 2));
    assert_true(weft_is_null(Watch_get(world, object(world, 7))->watches));
    assert_int_equal(weft_map_objects_count(world), 4);
    assert_string_equal(warnings.text, "");
}

TEST(a_save_gets_todays_map_with_the_games_changes_and_then_stays_as_it_is) {
    play();
    for (int format = 0; format < 2; format++) {
        assert_transfers(old, FORMATS[format], world);
        assert_patched();
        weft_destroy(world, object(world, 7));
        copy_world(world, (uint32_t)format, world);
        assert_true(weft_is_null(object(world, 7)));
    }
}

TEST(a_level_that_was_left_before_the_patch_gets_it_on_the_return) {
    play();
    assert_true(weft_leave_map(old, level));
    assert_transfers(old, WEFT_JSON, world);
    level = weft_enter_map(world, map_level, weft_vec2(0, 0));
    assert_patched();
    assert_false(weft_forget_map(world, map_level));
}

TEST(a_tile_that_is_gone_gives_way_to_the_maps_own_with_a_warning) {
    level = weft_spawn_map(world, map_level, weft_vec2(0, 0));
    assert_true(
        weft_set_tile(world, level, "ground", 0, 3, weft_tile_id(world, level, "ground", 40)));
    assert_true(weft_set_tile(world, level, "sky", 0, 3, 1));
    assert_transfers(world, WEFT_BINARY, old);
    assert_int_equal(weft_tile_at(old, level, "ground", 0, 3), 1);
    assert_contains(warnings.text, "early.tmx' no longer has some saved tiles");
    assert_contains(warnings.text, "no longer has a layer");
    assert_true(weft_alive(old, object(old, 7)) &&
                !weft_properties_of_object(old, object(old, 7)).found);
}

TEST(an_object_that_outlasts_its_level_keeps_its_look) {
    weft_Entity chest = object(old, 3);
    weft_set_parent(old, chest, weft_null_entity());
    weft_destroy(old, level);
    assert_transfers(old, WEFT_BINARY, world);
    level = weft_spawn_map(world, map_level, weft_vec2(0, 0));
    assert_int_equal(weft_MapTile_get(world, chest)->tile, prop(world, 2));
}

TEST(a_return_keeps_ties_within_the_level_and_to_those_outside_that_still_live) {
    weft_Entity hero = weft_spawn(world), king = weft_spawn(world);
    level = weft_spawn_map(world, map_level, weft_vec2(0, 0));
    weft_Entity dropped = Chest_spawn(world);
    weft_set_parent(world, dropped, object(world, 5));
    Watch_mut(world, object(world, 5))->watches = hero;
    Sworn_set(world, object(world, 4), (Sworn){hero});
    Sworn_set(world, object(world, 7), (Sworn){king});
    Sworn_set(world, object(world, 3), (Sworn){object(world, 5)});
    assert_true(weft_leave_map(world, level) && weft_entity_count(world) == 2);
    weft_destroy(world, king);
    weft_spawn(world); /* takes an index that the memory names */

    level = weft_enter_map(world, map_level, weft_vec2(0, 100));
    assert_same_entity(Watch_get(world, object(world, 5))->watches, hero);
    assert_same_entity(Sworn_find(world, hero), object(world, 4));
    assert_same_entity(Sworn_find(world, object(world, 5)), object(world, 3));
    assert_true(weft_is_null(object(world, 7)));
    assert_true(Loot_has(world, weft_first_child(world, object(world, 5))));
    assert_true(weft_Position_get(world, object(world, 5))->y == 108 && is_solid(world, 4, 136));
}

TEST(leaving_is_rolled_back_and_forgetting_starts_a_level_afresh) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    level = weft_enter_map(world, map_level, weft_vec2(0, 0));
    weft_destroy(world, object(world, 2));
    assert_true(weft_snapshot_take(snapshot, world) && weft_leave_map(world, level));
    uint64_t hash = weft_world_hash(world);
    assert_true(weft_snapshot_restore(snapshot, world) && !weft_forget_map(world, map_level));
    assert_true(weft_leave_map(world, level) && weft_world_hash(world) == hash);
    assert_true(!weft_leave_map(world, level) && weft_forget_map(world, map_level));
    level = weft_enter_map(world, map_level, weft_vec2(0, 0));
    assert_true(weft_alive(world, object(world, 2)) && weft_left_map_bytes_count(world) == 0);
    weft_snapshot_destroy(snapshot);
}

TEST(a_damaged_memory_is_a_warning_and_a_fresh_level) {
    level = weft_spawn_map(world, map_level, weft_vec2(0, 0));
    assert_true(weft_leave_map(world, level));
    weft_left_map_bytes_mut(world)[100] ^= 1;
    level = weft_enter_map(world, map_level, weft_vec2(0, 0));
    assert_contains(warnings.text, "cannot recall map");
    assert_todays_colliders();
}

/* Weft 0.1 spawned early.tmx, left 1 coin in chest 2, destroyed chest 3, and
 * gave the map a box of its own at (200, 0). */
static void load_first_release(weft_World *into, const char *path) {
    weft_Error error;
    if (!weft_load(into, path, &error)) fail_msg("%s", error.message);
    weft_tile_maps_Iter it = weft_tile_maps_iter(into);
    assert_true(weft_tile_maps_next(&it));
    level = it.entity;
    assert_true(weft_is_null(object(into, 3)) && is_solid(into, 200, 0));
    assert_string_equal(weft_properties_of_object(into, object(into, 2)).class_name, "Chest");
}

TEST(a_save_of_the_first_release_is_whole_under_the_same_map) {
    load_first_release(old, HERE "/fixtures/first_release.save");
    assert_int_equal(weft_entity_count(old), 6);
    assert_int_equal(old->record_count, 7);
    assert_true(weft_set_tile(old, level, "ground", 2, 3, 0));
    assert_true(is_solid(old, 12, 28) && !is_solid(old, 20, 28) && is_solid(old, 102, 8));
    assert_int_equal(early_Loot_get(old, object(old, 2))->coins, 1);
}

TEST(a_save_of_the_first_release_gets_todays_colliders_and_looks) {
    const char *const paths[] = {HERE "/fixtures/first_release.save",
                                 HERE "/fixtures/first_release.json"};
    for (int i = 0; i < 2; i++) {
        load_first_release(world, paths[i]);
        assert_todays_colliders();
        assert_int_equal(weft_MapTile_get(world, object(world, 2))->tile, prop(world, 1));
        assert_int_equal(weft_map_objects_count(world), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_save_gets_todays_map_with_the_games_changes_and_then_stays_as_it_is),
        IN_A_WORLD(a_level_that_was_left_before_the_patch_gets_it_on_the_return),
        IN_A_WORLD(a_tile_that_is_gone_gives_way_to_the_maps_own_with_a_warning),
        IN_A_WORLD(an_object_that_outlasts_its_level_keeps_its_look),
        IN_A_WORLD(a_return_keeps_ties_within_the_level_and_to_those_outside_that_still_live),
        IN_A_WORLD(leaving_is_rolled_back_and_forgetting_starts_a_level_afresh),
        IN_A_WORLD(a_damaged_memory_is_a_warning_and_a_fresh_level),
        IN_A_WORLD(a_save_of_the_first_release_is_whole_under_the_same_map),
        IN_A_WORLD(a_save_of_the_first_release_gets_todays_colliders_and_looks),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    weft_world_destroy(old);
    return failures;
}
