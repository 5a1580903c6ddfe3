/* Reads compiled maps, trusting nothing in them. */
#include "map.h"

#include <errno.h>
#include <stdlib.h>

#include <weft/assets.h>

#include "base/file.h"

enum { LARGEST_FILE = 1 << 30 };

static const char maps_key = 0;

static bool damaged(weft_Error *error) {
    return weft_error(error, "it is damaged, or is not from this build of the game");
}

static bool read_file(weft_World *world, const char *path, weftp_LoadedMap *map, size_t *size,
                      weft_Error *error) {
    FILE *file = weftp_open_file(path, "rb");
    if (!file) return weft_error(error, "%s", strerror(errno));
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    bool ok = length >= (long)sizeof(weftp_MapHeader) && length <= LARGEST_FILE &&
              fseek(file, 0, SEEK_SET) == 0;
    *size = (size_t)length;
    if (ok) map->memory = weft_reallocate(world, NULL, *size);
    if (ok && !map->memory) weft_fail(world, "out of memory for a map");
    ok = map->memory && fread(map->memory, 1, *size, file) == *size;
    fclose(file);
    return ok || damaged(error);
}

typedef struct Cursor {
    const char *start;
    uint64_t used, size;
} Cursor;

static const void *take(Cursor *cursor, uint32_t count, size_t size) {
    const void *table = cursor->used <= cursor->size ? cursor->start + cursor->used : NULL;
    cursor->used += (uint64_t)count * size;
    return table;
}

static bool find_tables(weftp_LoadedMap *map, size_t size) {
    if (!map->memory) return false;
    Cursor cursor = {map->memory, sizeof(weftp_MapHeader), size};
    const weftp_MapHeader *header = map->header = map->memory;
    map->images = take(&cursor, header->images, sizeof *map->images);
    map->tiles = take(&cursor, header->tiles, sizeof *map->tiles);
    map->frames = take(&cursor, header->frames, sizeof *map->frames);
    map->layers = take(&cursor, header->layers, sizeof *map->layers);
    map->words = take(&cursor, header->words, sizeof *map->words);
    map->targets = take(&cursor, header->targets, sizeof *map->targets);
    map->spawns = take(&cursor, header->spawns, sizeof *map->spawns);
    map->settings = take(&cursor, header->settings, sizeof *map->settings);
    map->texts = take(&cursor, header->text_bytes, 1);
    return memcmp(header->magic, "WEFTMAP", 8) == 0 && header->version == WEFTP_MAP_VERSION &&
           cursor.used == size && header->text_bytes > 0 && !cursor.start[size - 1];
}

static bool fits(uint32_t first, uint64_t count, uint32_t limit) { return first + count <= limit; }

static bool check_layer(const weftp_LoadedMap *map, const weftp_MapLayer *layer) {
    uint64_t chunks = (uint64_t)layer->columns * layer->rows;
    if (layer->image > map->header->images || layer->columns > 1 << 20 || layer->rows > 1 << 20 ||
        !fits(layer->directory, chunks, map->header->words))
        return false;
    for (uint64_t i = 0; i < chunks; i++) {
        uint32_t start = map->words[layer->directory + i];
        if (start &&
            !fits(start, (uint64_t)WEFTP_CHUNK_SIDE * WEFTP_CHUNK_SIDE, map->header->words))
            return false;
    }
    return true;
}

static bool check_looks(const weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    bool ok = header->cell_size.x >= 1 && header->cell_size.y >= 1;
    for (uint32_t i = 0; i < header->images; i++) ok &= map->images[i].file < header->text_bytes;
    for (const weftp_MapTileLook *tile = map->tiles; tile < map->tiles + header->tiles; tile++)
        ok &= tile->image < header->images &&
              fits(tile->first_frame, tile->frame_count, header->frames);
    for (uint32_t i = 0; i < header->frames; i++)
        ok &= map->frames[i].tile < header->tiles && map->frames[i].end > 0;
    for (uint32_t i = 0; ok && i < header->layers; i++) ok = check_layer(map, &map->layers[i]);
    return ok;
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

static bool check_objects(weft_World *world, weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    const weft_Schema *schema = weft_schema(world);
    map->places = weft_reallocate(world, NULL, ((size_t)header->targets + 1) * sizeof *map->places);
    if (!map->places) weft_fail(world, "out of memory for a map");
    bool ok = map->places != NULL;
    for (uint32_t i = 0; ok && i < header->targets; i++)
        ok = find_place(schema, map, &map->targets[i], &map->places[i]);
    for (uint32_t i = 0; ok && i < header->settings; i++)
        ok = check_setting(map, &map->settings[i]);
    for (const weftp_MapSpawn *spawn = map->spawns; spawn < map->spawns + header->spawns; spawn++)
        ok &= fits(spawn->first_setting, spawn->setting_count, header->settings) &&
              (!spawn->prefab || weft_names_index(schema->prefab_names, spawn->prefab) >= 0);
    return ok;
}

static void free_map(weft_World *world, weftp_LoadedMap *map) {
    weft_reallocate(world, map->memory, 0);
    weft_reallocate(world, map->places, 0);
    *map = (weftp_LoadedMap){.tried = true};
}

static void free_maps(weft_World *world, void *maps) {
    for (uint32_t i = 0; i < weft_map_names(world)->count; i++)
        free_map(world, (weftp_LoadedMap *)maps + i);
}

const weftp_LoadedMap *weftp_load_map(weft_World *world, weft_Map id) {
    const weft_Names *names = weft_map_names(world);
    int index = weft_names_index(names, id);
    if (index < 0) return NULL;
    weftp_LoadedMap *maps = weft_scratch(world, &maps_key, names->count * sizeof *maps, free_maps);
    if (!maps) {
        weft_fail(world, "out of memory for a map");
        return NULL;
    }
    weftp_LoadedMap *map = &maps[index];
    if (map->tried) return map->memory ? map : NULL;
    map->tried = true;

    const char *file = weft_map_entry(world, id)->file;
    char path[WEFT_MAX_PATH];
    size_t size = 0;
    weft_Error error = {"its path is too long"};
    if (weft_asset_path(world, file, path, sizeof path) &&
        read_file(world, path, map, &size, &error) &&
        ((find_tables(map, size) && check_looks(map) && check_objects(world, map)) ||
         damaged(&error)))
        return map;
    weft_warn(world, "cannot load map '%s': %s; showing a placeholder", file, error.message);
    free_map(world, map);
    return NULL;
}
