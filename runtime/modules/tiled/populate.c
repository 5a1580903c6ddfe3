/* Spawns a map's objects and colliders. */
#include "map.h"

#include "core/core.h"
#include "values/visit.h"
#include "weft_tiled/populate_maps.h"

static void write_setting(const weftp_LoadedMap *map, const weftp_MapSetting *setting, char *value,
                          const weft_Entity *spawned) {
    const weftp_MapPlace *place = &map->places[setting->target];
    const weft_Field *field = place->field;
    char *to = value + place->offset;
    if (place->is_count) {
        weftp_set_bits(to, sizeof(uint32_t), setting->low);
    } else if (place->chosen) {
        if (weftp_get_bits(to, field->size) != setting->low)
            weftp_select_case(place->chosen, to - field->offset, setting->low);
    } else if (place->flag) {
        uint64_t others = weftp_get_bits(to, field->size) & ~place->flag;
        weftp_set_bits(to, field->size, setting->low ? others | place->flag : others);
    } else if (field->kind == WEFT_STRING) {
        memset(to, 0, field->size);
        memcpy(to, map->texts + setting->low, strlen(map->texts + setting->low));
    } else if (field->kind == WEFT_ENTITY) {
        weft_Entity other = setting->low ? spawned[setting->low - 1] : weft_null_entity();
        memcpy(to, &other, sizeof other);
    } else {
        weftp_set_bits(to, field->size, weftp_setting_bits(setting));
    }
}

/* Each component is made in a draft and then set, which keeps the lookups of a key exact. */
static bool apply_settings(weft_World *world, const weftp_LoadedMap *map, uint32_t spawn,
                           const weft_Entity *spawned) {
    const weftp_MapSetting *setting = map->settings + map->spawns[spawn].first_setting;
    const weftp_MapSetting *end = setting + map->spawns[spawn].setting_count;
    while (setting < end) {
        uint32_t id = map->places[setting->target].component;
        char *draft = weftp_draft(world, spawned[spawn], id);
        if (!draft) return false;
        for (; setting < end && map->places[setting->target].component == id; setting++) {
            const weftp_MapPlace *place = &map->places[setting->target];
            if (place->in_case)
                weftp_select_map_cases(weftp_store(world, id)->type,
                                       map->texts + map->targets[setting->target].path, draft);
            if (place->field) write_setting(map, setting, draft, spawned);
        }
        if (!weft_set(world, spawned[spawn], id, draft)) return false;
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
        if (!apply_settings(world, map, i, spawned)) return false;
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
