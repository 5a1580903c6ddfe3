/* Brings a world that has just been loaded up to date with its maps as they are now. Where those
 * are unchanged it does nothing, so the world goes on exactly as the saved one did. */
#include "core/core.h"
#include "level.h"

typedef struct Patching {
    weft_World *world;
    weftp_Renumbering renumbering;
    bool patched, lacks_a_map;
    const weftp_LoadedMap *warned_of; /* a tile that is gone */
} Patching;

static const char *name_of(const Patching *patching, const weftp_LoadedMap *map) {
    return weft_map_entry(patching->world, map->id)->file;
}

static uint32_t renumber(Patching *patching, uint64_t edition, const weftp_LoadedMap *map,
                         uint32_t tile) {
    uint32_t now = weftp_renumber_tile(patching->world, &patching->renumbering, edition, map, tile);
    if (tile & WEFT_TILE_ID && !now && patching->warned_of != map) {
        patching->warned_of = map;
        weft_warn(patching->world,
                  "map '%s' no longer has some saved tiles; it shows its own there",
                  name_of(patching, map));
    }
    return now;
}

static void patch_look(Patching *patching, weft_Entity entity, const weftp_LoadedMap *map) {
    weft_MapTile *look = weft_MapTile_mut(patching->world, entity);
    const weft_MapObject *object = weft_MapObject_get(patching->world, entity);
    const weftp_MapSpawn *spawn = object ? weftp_object_with_id(map, object->id) : NULL;
    uint32_t now = renumber(patching, look->edition, map, look->tile);
    look->tile = now || !look->tile || !spawn ? now : spawn->tile;
    look->edition = map->edition;
    patching->patched = true;
}

static void patch_changes(Patching *patching, weft_TileChanges *changes, uint64_t edition,
                          const weftp_LoadedMap *map) {
    uint32_t from = 0, kept = 0;
    for (uint64_t left = changes->cells; left; left &= left - 1) {
        uint32_t old = changes->tiles.items[from++], now = renumber(patching, edition, map, old);
        if (now || !old)
            changes->tiles.items[kept++] = now;
        else
            changes->cells &= ~weftp_bit(weftp_lowest_bit(left));
    }
    changes->tiles.count = kept;
}

/* The changes of a layer that is gone stay, in case it comes back. */
static void patch_blocks(Patching *patching, const weftp_Level *level, uint64_t edition) {
    weft_World *world = patching->world;
    bool lost_a_layer = false;
    for (weft_tile_blocks_Iter it = weft_tile_blocks_iter(world); weft_tile_blocks_next(&it);) {
        if (!weft_same(it.tile_block->level, level->entity)) continue;
        patch_changes(patching, weft_TileChanges_mut(world, it.entity), edition, level->map);
        lost_a_layer |= !weftp_layer_with_key(level->map, it.tile_block->layer);
    }
    if (lost_a_layer)
        weft_warn(world, "map '%s' no longer has a layer in which the game changed tiles",
                  name_of(patching, level->map));
}

static void patch_level(Patching *patching, weft_Entity entity, uint64_t edition) {
    weft_World *world = patching->world;
    weftp_Filling filling = {.world = world};
    weftp_KnownObjects known = weftp_objects_of_edition(world, edition);
    weftp_carry_level(world, entity);
    if (!weftp_find_level(world, entity, &filling.level)) return;
    patch_blocks(patching, &filling.level, edition);
    weftp_destroy_colliders(world, entity);
    if (!weft_alive(world, entity)) return;
    weft_MapState_mut(world, entity)->edition = filling.level.map->edition;
    if (!filling.level.bare) weftp_note_bounds(world, &filling.level);
    if (!weftp_fill_level(&filling, weftp_is_new_object, &known))
        weft_fail(world, "out of memory for the objects of a map");
    patching->patched = true;
}

static const weftp_LoadedMap *load(Patching *patching, weft_Map id) {
    const weftp_LoadedMap *map = weftp_load_map(patching->world, id);
    patching->lacks_a_map |= id && !map;
    return map;
}

static void note(weft_World *world, weft_Map id, const weftp_LoadedMap **last) {
    const weftp_LoadedMap *map = weftp_load_map(world, id);
    if (map && map != *last && !weftp_note_edition(world, map))
        weft_fail(world, "out of memory for the notes on a map");
    *last = map;
}

/* The old notes go, unless a map that could not be loaded may still need them. */
static void renew_notes(weft_World *world, bool keeps_the_old) {
    const weftp_LoadedMap *last = NULL;
    if (!keeps_the_old) {
        weft_map_tileset_notes_resize(world, 0);
        weft_map_objects_notes_resize(world, 0);
    }
    for (weft_tile_maps_Iter it = weft_tile_maps_iter(world); weft_tile_maps_next(&it);)
        note(world, it.tile_map->map, &last);
    for (weft_map_tiles_Iter it = weft_map_tiles_iter(world); weft_map_tiles_next(&it);)
        note(world, it.map_tile->map, &last);
}

void weftp_settle_maps(weft_World *world, uint32_t save_format) {
    Patching patching = {.world = world, .patched = save_format == 1};
    if (save_format == 1) weftp_adopt_first_release(world);
    for (weft_map_tiles_Iter it = weft_map_tiles_iter(world); weft_map_tiles_next(&it);) {
        const weftp_LoadedMap *map = load(&patching, it.map_tile->map);
        if (map && it.map_tile->edition && it.map_tile->edition != map->edition)
            patch_look(&patching, it.entity, map);
    }
    for (weft_tile_maps_Iter it = weft_tile_maps_iter(world); weft_tile_maps_next(&it);) {
        const weftp_LoadedMap *map = load(&patching, it.tile_map->map);
        const weft_MapState *state = weft_MapState_get(world, it.entity);
        if (map && state && state->map == map->id && state->edition != map->edition)
            patch_level(&patching, it.entity, state->edition);
    }
    if (patching.patched) renew_notes(world, patching.lacks_a_map);
    weftp_free(world, patching.renumbering.tilesets.items);
}
