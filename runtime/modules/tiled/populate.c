/* Spawns a map's objects and colliders. */
#include "core/core.h"
#include "level.h"
#include "weft_tiled/populate_maps.h"

static bool is_shape(const weftp_MapSpawn *spawn) { return !spawn->object_id && !spawn->parent; }

static bool finish_spawn(const weftp_Filling *filling, const weftp_MapSpawn *spawn,
                         weft_Entity entity) {
    weft_World *world = filling->world;
    const weftp_Level *level = &filling->level;
    if (!weftp_apply_settings(filling, entity, spawn->settings)) return false;
    if (is_shape(spawn)) {
        weft_MapCollider record = {.level = level->entity,
                                   .layer = level->map->layers[spawn->layer].key};
        return weft_MapCollider_set(world, entity, record) != NULL;
    }
    weft_MapObject *object = weft_MapObject_mut(world, entity);
    if (object) object->map = level->map->id, object->level = level->entity;
    weft_MapTile *tile = weft_MapTile_mut(world, entity);
    if (tile) tile->map = level->map->id, tile->edition = level->map->edition;
    return true;
}

static void find_living_objects(const weftp_Filling *filling, weft_Entity *spawned) {
    const weftp_LoadedMap *map = filling->level.map;
    for (weft_map_objects_Iter it = weft_map_objects_iter(filling->world);
         weft_map_objects_next(&it);) {
        if (!weft_same(it.map_object->level, filling->level.entity)) continue;
        const weftp_MapSpawn *spawn = weftp_object_with_id(map, it.map_object->id);
        if (spawn) spawned[spawn - map->spawns] = it.entity;
    }
}

static bool any_object(const void *context, uint32_t id) { return (void)context, (void)id, true; }

/* Objects may refer to later ones, so all exist before any is filled in. */
static bool spawn_all(weftp_Filling *filling, weftp_ObjectTest *is_wanted, const void *context,
                      weft_Entity *spawned, bool *is_new) {
    const weftp_LoadedMap *map = filling->level.map;
    if (is_wanted != any_object) find_living_objects(filling, spawned);
    for (uint32_t i = 0; i < map->header->spawns; i++) {
        const weftp_MapSpawn *spawn = &map->spawns[i];
        is_new[i] = spawn->parent ? is_new[spawn->parent - 1]
                                  : is_shape(spawn) || (weft_is_null(spawned[i]) && is_wanted &&
                                                        is_wanted(context, spawn->object_id));
        if (!is_new[i]) continue;
        /* A shape's first setting is of its collider. */
        uint32_t component = map->places[map->settings[spawn->settings.first].target].component;
        spawned[i] =
            weftp_spawn_child(filling, spawn->prefab,
                              spawn->parent ? spawned[spawn->parent - 1] : filling->level.entity,
                              spawn->position, is_shape(spawn) ? component : WEFT_NOTHING);
        if (weft_is_null(spawned[i])) return false;
    }
    for (uint32_t i = 0; i < map->header->spawns; i++)
        if (is_new[i] && !finish_spawn(filling, &map->spawns[i], spawned[i])) return false;
    return weftp_spawn_tile_colliders(filling);
}

bool weftp_fill_level(weftp_Filling *filling, weftp_ObjectTest *is_wanted, const void *context) {
    weft_World *world = filling->world;
    if (filling->level.bare) return true;
    size_t count = (size_t)filling->level.map->header->spawns + 1;
    weft_Entity *spawned = weftp_allocate_zeroed(world, count, sizeof *spawned);
    bool *is_new = weftp_allocate_zeroed(world, count, sizeof *is_new);
    filling->spawned = spawned;
    bool done = spawned && is_new && spawn_all(filling, is_wanted, context, spawned, is_new);
    filling->spawned = NULL;
    weftp_free(world, spawned);
    weftp_free(world, is_new);
    weft_follow_parents(world);
    return done;
}

static void forget_changes(weft_World *world, weft_Entity level) {
    for (weft_tile_blocks_Iter it = weft_tile_blocks_iter(world); weft_tile_blocks_next(&it);)
        if (weft_same(it.tile_block->level, level)) weft_destroy(world, it.entity);
}

/* One that was marked as populated, or was given another map, only draws. */
static void populate(weft_World *world, weft_Entity entity, const weftp_LoadedMap *map) {
    const weft_Position *corner = weft_Position_get(world, entity);
    weft_MapState state = {.map = map->id,
                           .edition = map->edition,
                           .corner = {corner->x, corner->y},
                           .bare = weft_TileMap_get(world, entity)->populated};
    weftp_Filling filling = {world, {entity, map, state.corner, .bare = state.bare}, NULL, NULL};
    if (weft_MapState_has(world, entity)) forget_changes(world, entity);
    weft_TileMap_mut(world, entity)->populated = true;
    if (!state.bare) weftp_note_bounds(world, &filling.level);
    if (!weft_MapState_set(world, entity, state) || !weftp_note_edition(world, map) ||
        !weftp_fill_level(&filling, any_object, NULL))
        weft_fail(world, "out of memory for the objects of a map");
}

bool weftp_open_level(weft_World *world, weft_Entity entity, weftp_Level *level) {
    const weft_TileMap *tile_map = weft_TileMap_get(world, entity);
    const weftp_LoadedMap *map = tile_map ? weftp_load_map(world, tile_map->map) : NULL;
    if (!map) return false;
    const weft_MapState *state = weft_MapState_get(world, entity);
    if (!tile_map->populated || !state || state->map != map->id) populate(world, entity, map);
    weftp_carry_level(world, entity);
    return weft_MapState_has(world, entity) && weftp_find_level(world, entity, level);
}

static void weft_populate_maps_system(weft_populate_maps_Row it) {
    weftp_Level level;
    weftp_open_level(it.world, it.entity, &level);
}

weft_Entity weft_spawn_map(weft_World *world, uint32_t map, weft_Vec2 corner) {
    weft_Entity entity = weft_spawn(world);
    weftp_Level level;
    if (!weft_TileMap_set(world, entity, (weft_TileMap){.map = map})) {
        weft_destroy(world, entity);
        return weft_null_entity();
    }
    weft_Position_set(world, entity, (weft_Position){corner.x, corner.y});
    weftp_open_level(world, entity, &level);
    return entity;
}
