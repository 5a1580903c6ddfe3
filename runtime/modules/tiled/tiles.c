/* Finding the tiles, layers and objects of a map. */
#include "level.h"

bool weftp_find_local_tile(const weftp_LoadedMap *map, const weftp_MapTileset *tileset,
                           uint32_t local_id, weftp_TileFacts *facts) {
    uint32_t place =
        local_id < tileset->described.count ? map->words[tileset->described.first + local_id] : 0;
    *facts = (weftp_TileFacts){tileset, place ? &map->tiles[place - 1] : NULL, tileset->image,
                               .size = tileset->size};
    if (place) {
        facts->image = facts->described->image;
        facts->source = facts->described->source;
        facts->size = weft_vec2(facts->source.width, facts->source.height);
    } else if (local_id < tileset->count) {
        uint32_t column = local_id % tileset->columns, row = local_id / tileset->columns;
        float margin = (float)tileset->margin, spacing = (float)tileset->spacing;
        facts->source = (weft_Area){margin + (float)column * (facts->size.x + spacing),
                                    margin + (float)row * (facts->size.y + spacing), facts->size.x,
                                    facts->size.y};
    } else {
        return false;
    }
    if (tileset->fills_cell) facts->size = map->header->cell_size;
    return true;
}

bool weftp_find_tile(const weftp_LoadedMap *map, uint32_t tile, weftp_TileFacts *facts) {
    uint32_t id = tile & WEFT_TILE_ID, below = 0, above = map->header->tilesets;
    while (below < above) {
        uint32_t middle = (below + above) / 2;
        if (map->tilesets[middle].first_id <= id)
            below = middle + 1;
        else
            above = middle;
    }
    if (!below) return false;
    const weftp_MapTileset *tileset = &map->tilesets[below - 1];
    return weftp_find_local_tile(map, tileset, id - tileset->first_id, facts);
}

/* A tileset whose image has grown since the map was saved may run into the next one's ids. */
uint32_t weftp_global_id(const weftp_LoadedMap *map, const weftp_MapTileset *tileset,
                         uint32_t local_id) {
    uint64_t id = (uint64_t)tileset->first_id + local_id;
    weftp_TileFacts facts;
    bool exists = id <= WEFT_TILE_ID && weftp_find_tile(map, (uint32_t)id, &facts);
    return exists && facts.tileset == tileset ? (uint32_t)id : 0;
}

const weftp_MapLayer *weftp_layer_named(const weftp_LoadedMap *map, const char *name) {
    for (uint32_t i = 0; name && i < map->header->layers; i++)
        if (strcmp(map->texts + map->layers[i].about.name, name) == 0) return &map->layers[i];
    return NULL;
}

const weftp_MapLayer *weftp_layer_with_key(const weftp_LoadedMap *map, uint32_t key) {
    for (uint32_t i = 0; i < map->header->layers; i++)
        if (map->layers[i].key == key) return &map->layers[i];
    return NULL;
}

const weftp_MapSpawn *weftp_object_with_id(const weftp_LoadedMap *map, uint32_t id) {
    weftp_MapSpan objects = map->header->objects;
    for (uint32_t below = 0, above = objects.count; below < above;) {
        uint32_t middle = (below + above) / 2;
        const weftp_MapSpawn *spawn = &map->spawns[map->words[objects.first + middle]];
        if (spawn->object_id == id) return spawn;
        if (spawn->object_id < id)
            below = middle + 1;
        else
            above = middle;
    }
    return NULL;
}

uint32_t weft_tile_id(const weft_World *world, weft_Entity map, const char *tileset,
                      uint32_t local_id) {
    weftp_Level level;
    if (!tileset || !weftp_find_level(world, map, &level)) return 0;
    for (uint32_t i = 0; i < level.map->header->tilesets; i++)
        if (strcmp(level.map->texts + level.map->tilesets[i].about.name, tileset) == 0)
            return weftp_global_id(level.map, &level.map->tilesets[i], local_id);
    return 0;
}

uint32_t weft_tile_of_class(const weft_World *world, weft_Entity map, const char *class_name) {
    weftp_Level level;
    if (!class_name || !weftp_find_level(world, map, &level)) return 0;
    const weftp_LoadedMap *loaded = level.map;
    for (const weftp_MapTileset *tileset = loaded->tilesets;
         tileset < loaded->tilesets + loaded->header->tilesets; tileset++) {
        for (uint32_t id = 0; id < tileset->described.count; id++) {
            uint32_t place = loaded->words[tileset->described.first + id];
            if (place &&
                strcmp(loaded->texts + loaded->tiles[place - 1].about.class_name, class_name) == 0)
                return weftp_global_id(loaded, tileset, id);
        }
    }
    return 0;
}
