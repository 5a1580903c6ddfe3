/* Checks a compiled map, trusting nothing in it. */
#include "map.h"

#include "weft_physics.h"

typedef struct Cursor {
    const char *start;
    uint64_t used, size;
} Cursor;

static const void *take(Cursor *cursor, uint32_t count, size_t size) {
    const void *table = cursor->used <= cursor->size ? cursor->start + cursor->used : NULL;
    cursor->used += (uint64_t)count * size;
    return table;
}

bool weftp_find_map_tables(weftp_LoadedMap *map, size_t size) {
    Cursor cursor = {map->memory, sizeof(weftp_MapHeader), size};
    const weftp_MapHeader *header = map->header = map->memory;
    map->edition = ((uint64_t)header->edition_high << 32 | header->edition_low) | 1;
    map->properties = take(&cursor, header->properties, sizeof *map->properties);
    map->images = take(&cursor, header->images, sizeof *map->images);
    map->tilesets = take(&cursor, header->tilesets, sizeof *map->tilesets);
    map->tiles = take(&cursor, header->tiles, sizeof *map->tiles);
    map->frames = take(&cursor, header->frames, sizeof *map->frames);
    map->pieces = take(&cursor, header->pieces, sizeof *map->pieces);
    map->points = take(&cursor, header->points, sizeof *map->points);
    map->layers = take(&cursor, header->layers, sizeof *map->layers);
    map->targets = take(&cursor, header->targets, sizeof *map->targets);
    map->spawns = take(&cursor, header->spawns, sizeof *map->spawns);
    map->settings = take(&cursor, header->settings, sizeof *map->settings);
    map->words = take(&cursor, header->words, sizeof *map->words);
    map->texts = take(&cursor, header->text_bytes, 1);
    return memcmp(header->magic, "WEFTMAP", 8) == 0 && header->version == WEFTP_MAP_VERSION &&
           cursor.used == size && header->text_bytes > 0 && !cursor.start[size - 1];
}

static bool fits(uint32_t first, uint64_t count, uint32_t limit) { return first + count <= limit; }
static bool spans(weftp_MapSpan span, uint32_t limit) {
    return fits(span.first, span.count, limit);
}

static bool is_within(weftp_CellRect rect, int32_t reach) {
    return rect.x >= -reach && rect.y >= -reach && rect.width >= 0 && rect.height >= 0 &&
           (int64_t)rect.x + rect.width <= reach && (int64_t)rect.y + rect.height <= reach;
}

static bool check_about(const weftp_MapHeader *header, weftp_MapAbout about) {
    return about.name < header->text_bytes && about.class_name < header->text_bytes &&
           spans(about.properties, header->properties);
}

static bool is_prefab(const weft_World *world, weft_Prefab prefab) {
    return !prefab || weft_names_index(weft_schema(world)->prefab_names, prefab) >= 0;
}

static bool check_tileset(const weftp_LoadedMap *map, const weftp_MapTileset *tileset) {
    const weftp_MapHeader *header = map->header;
    if (!spans(tileset->described, header->words)) return false;
    for (uint32_t i = 0; i < tileset->described.count; i++)
        if (map->words[tileset->described.first + i] > header->tiles) return false;
    return tileset->first_id > (tileset > map->tilesets ? tileset[-1].first_id : 0) &&
           tileset->image <= header->images && check_about(header, tileset->about) &&
           (!tileset->count || (tileset->image && tileset->columns));
}

static bool check_tiles(const weft_World *world, const weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    bool ok = true;
    for (uint32_t i = 0; i < header->images; i++) ok &= map->images[i].file < header->text_bytes;
    for (uint32_t i = 0; i < header->tilesets; i++) ok &= check_tileset(map, &map->tilesets[i]);
    for (const weftp_MapTile *tile = map->tiles; tile < map->tiles + header->tiles; tile++)
        ok &= tile->image - 1 < header->images && spans(tile->frames, header->frames) &&
              spans(tile->pieces, header->pieces) && is_prefab(world, tile->prefab) &&
              check_about(header, tile->about);
    for (uint32_t i = 0; i < header->frames; i++) ok &= map->frames[i].end > 0;
    for (uint32_t i = 0; i < header->pieces; i++)
        ok &= spans(map->pieces[i].points, header->points) &&
              map->pieces[i].points.count - 1 < WEFTP_MOST_CORNERS;
    return ok;
}

static bool check_layer(const weft_World *world, const weftp_LoadedMap *map,
                        const weftp_MapLayer *layer) {
    const weftp_MapHeader *header = map->header;
    if (!is_within(layer->chunks, WEFTP_FARTHEST_CELL / WEFTP_CHUNK_SIDE)) return false;
    uint64_t chunks = (uint64_t)layer->chunks.width * (uint64_t)layer->chunks.height;
    if (!fits(layer->directory, chunks, header->words)) return false;
    for (uint64_t i = 0; i < chunks; i++) {
        uint32_t start = map->words[layer->directory + i];
        if (start && !fits(start, (uint64_t)WEFTP_CHUNK_SIDE * WEFTP_CHUNK_SIDE, header->words))
            return false;
    }
    if (layer->flags & WEFTP_LAYER_MAY_COLLIDE &&
        (weft_BoxCollider_id(world) == WEFT_NOTHING ||
         (layer->physics_layer && !weft_layer_entry(world, layer->physics_layer))))
        return false;
    return layer->image <= header->images && is_prefab(world, layer->prefab) &&
           spans(layer->settings, header->settings) && check_about(header, layer->about);
}

static bool has_kind(const weftp_MapPlace *place, uint32_t kind) {
    if (!place->field || place->is_count) return true;
    return kind == (place->flag ? WEFT_BOOL : place->field->kind);
}

static bool find_place(const weft_Schema *schema, const weftp_LoadedMap *map,
                       const weftp_MapTarget *target, weftp_MapPlace *place) {
    uint32_t limit = map->header->text_bytes;
    if (target->module >= limit || target->component >= limit || target->path >= limit)
        return false;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
        const weft_Store *store = &schema->stores[id];
        if (store->kind != WEFT_COMPONENT ||
            strcmp(store->name, map->texts + target->component) != 0 ||
            strcmp(store->module, map->texts + target->module) != 0)
            continue;
        *place = (weftp_MapPlace){.component = id};
        return weftp_find_map_place(store->type, map->texts + target->path, place) &&
               has_kind(place, target->kind);
    }
    return false;
}

static bool check_setting(const weftp_LoadedMap *map, const weftp_MapSetting *setting) {
    if (setting->target >= map->header->targets) return false;
    const weftp_MapPlace *place = &map->places[setting->target];
    const weft_Field *field = place->field;
    if (!field) return true;
    if (place->is_count) return setting->low <= field->capacity;
    switch (place->flag ? WEFT_BOOL : field->kind) {
    case WEFT_BOOL: return setting->low <= 1;
    case WEFT_ENTITY: return setting->low <= map->header->spawns;
    case WEFT_NAMED: return !setting->low || weft_names_index(field->names, setting->low) >= 0;
    case WEFT_FLAGS:
        return field->names->count >= 64 || weftp_setting_bits(setting) >> field->names->count == 0;
    case WEFT_STRING:
        return setting->low < map->header->text_bytes &&
               strlen(map->texts + setting->low) < field->size;
    default: return true;
    }
}

static bool check_spawns(const weft_World *world, weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    bool ok = spans(header->objects, header->words);
    for (uint32_t i = 0; ok && i < header->targets; i++)
        ok = find_place(weft_schema(world), map, &map->targets[i], &map->places[i]);
    for (uint32_t i = 0; ok && i < header->settings; i++)
        ok = check_setting(map, &map->settings[i]);
    for (uint32_t i = 0; ok && i < header->spawns; i++) {
        const weftp_MapSpawn *spawn = &map->spawns[i];
        ok = spans(spawn->settings, header->settings) && spawn->settings.count &&
             is_prefab(world, spawn->prefab) && spawn->parent <= i &&
             spawn->layer < header->layers && check_about(header, spawn->about);
    }
    for (uint32_t i = 0; ok && i < header->objects.count; i++)
        ok = map->words[header->objects.first + i] < header->spawns;
    return ok;
}

bool weftp_check_map(const weft_World *world, weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    bool ok = header->cell_size.x >= 1 && header->cell_size.y >= 1 &&
              header->layers <= UINT16_MAX && is_within(header->extent, WEFTP_FARTHEST_CELL) &&
              spans(header->first_numbering, header->words) && check_about(header, header->about);
    for (uint32_t i = 0; i < header->properties; i++)
        ok &= map->properties[i].name < header->text_bytes &&
              map->properties[i].text < header->text_bytes;
    for (uint32_t i = 0; ok && i < header->layers; i++)
        ok = check_layer(world, map, &map->layers[i]);
    return ok && check_tiles(world, map) && check_spawns(world, map);
}
