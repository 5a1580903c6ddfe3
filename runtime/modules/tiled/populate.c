/* Spawns a map's objects and colliders. */
#include "map.h"

#include "weft_tiled/populate_maps.h"

static void write_number(void *to, uint32_t size, const weftp_MapSetting *setting) {
    uint64_t bits = (uint64_t)setting->high << 32 | setting->low;
    if (size == 1) memcpy(to, &(uint8_t){(uint8_t)bits}, 1);
    if (size == 2) memcpy(to, &(uint16_t){(uint16_t)bits}, 2);
    if (size == 4) memcpy(to, &setting->low, 4);
    if (size == 8) memcpy(to, &bits, 8);
}

static bool apply(weft_World *world, const weftp_LoadedMap *map, const weftp_MapSetting *setting,
                  weft_Entity entity, const weft_Entity *spawned) {
    const weftp_MapPlace *place = &map->places[setting->target];
    char *component = weft_add(world, entity, place->component);
    if (!component || !place->field) return component != NULL;
    char *to = component + place->offset;
    if (place->is_count) {
        write_number(to, sizeof(uint32_t), setting);
    } else if (place->field->kind == WEFT_STRING) {
        memset(to, 0, place->field->size);
        memcpy(to, map->texts + setting->low, strlen(map->texts + setting->low));
    } else if (place->field->kind == WEFT_ENTITY) {
        weft_Entity other = setting->low ? spawned[setting->low - 1] : weft_null_entity();
        memcpy(to, &other, sizeof other);
    } else {
        write_number(to, place->field->size, setting);
    }
    return true;
}

/* Objects may refer to later ones, so all exist before any is filled in. */
static bool spawn_children(weft_World *world, const weftp_LoadedMap *map, weft_Entity parent,
                           weft_Entity *spawned) {
    weft_Position corner = *weft_Position_get(world, parent);
    for (uint32_t i = 0; i < map->header->spawns; i++) {
        const weftp_MapSpawn *spawn = &map->spawns[i];
        spawned[i] = spawn->prefab ? weft_spawn_prefab(world, spawn->prefab) : weft_spawn(world);
        weft_Position place = {corner.x + spawn->position.x, corner.y + spawn->position.y};
        if (!weft_set_parent(world, spawned[i], parent) ||
            !weft_Position_set(world, spawned[i], place))
            return false;
    }
    for (uint32_t i = 0; i < map->header->spawns; i++) {
        const weftp_MapSetting *settings = map->settings + map->spawns[i].first_setting;
        for (uint32_t s = 0; s < map->spawns[i].setting_count; s++)
            if (!apply(world, map, &settings[s], spawned[i], spawned)) return false;
        weft_MapTile *tile = weft_MapTile_mut(world, spawned[i]);
        if (tile) tile->map = weft_TileMap_get(world, parent)->map;
    }
    return true;
}

static void populate(weft_World *world, weft_Entity entity) {
    weft_TileMap *tile_map = weft_TileMap_mut(world, entity);
    const weftp_LoadedMap *map = weftp_load_map(world, tile_map->map);
    tile_map->populated = tile_map->map != 0;
    if (!map) return;
    const weft_Position *corner = weft_Position_get(world, entity);
    weft_Rect bounds = map->header->bounds;
    tile_map->bounds =
        (weft_Area){corner->x + bounds.x, corner->y + bounds.y, bounds.width, bounds.height};

    weft_Entity *spawned =
        weft_reallocate(world, NULL, ((size_t)map->header->spawns + 1) * sizeof *spawned);
    if (!spawned || !spawn_children(world, map, entity, spawned))
        weft_fail(world, "out of memory for the objects of a map");
    weft_reallocate(world, spawned, 0);
    weft_follow_parents(world);
}

static void weft_populate_maps_system(weft_populate_maps_Row it) {
    if (!it.tile_map->populated) populate(it.world, it.entity);
}

weft_Entity weft_spawn_map(weft_World *world, uint32_t map, weft_Vec2 corner) {
    weft_Entity entity = weft_spawn(world);
    if (!weft_TileMap_set(world, entity, (weft_TileMap){.map = map})) {
        weft_destroy(world, entity);
        return weft_null_entity();
    }
    weft_Position_set(world, entity, (weft_Position){corner.x, corner.y});
    populate(world, entity);
    return entity;
}
