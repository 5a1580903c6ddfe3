/* Reads each compiled map when it is first needed. */
#include <errno.h>

#include <weft/assets.h>

#include "base/atomic.h"
#include "base/file.h"
#include "core/core.h"
#include "level.h"
#include "save/saving.h"

enum { LARGEST_FILE = 1 << 30 };
enum { UNTRIED, LOADING, TRIED };

typedef struct Shelf {
    uint32_t progress;
    weftp_LoadedMap map; /* with no memory if it is broken */
} Shelf;

static const char shelves_key = 0;

static bool damaged(weft_Error *error) {
    return weft_error(error, "it is damaged, or is not from this build of the game");
}

static bool out_of_memory(weft_World *world, weft_Error *error) {
    weft_fail(world, "out of memory for a map");
    return weft_error(error, "out of memory");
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
    bool read = map->memory && fread(map->memory, 1, *size, file) == *size;
    fclose(file);
    return read || (ok && !map->memory ? out_of_memory(world, error) : damaged(error));
}

static bool read_map(weft_World *world, const char *path, weftp_LoadedMap *map, weft_Error *error) {
    weftp_Heap heap = weftp_world_heap(world);
    size_t size = 0;
    if (!read_file(world, path, map, &size, error)) return false;
    if (!weftp_find_map_tables(map, size)) return damaged(error);
    map->places =
        weftp_allocate_zeroed(world, (size_t)map->header->targets + 1, sizeof *map->places);
    if (!map->places) return out_of_memory(world, error);
    if (!weftp_check_map(world, map)) return damaged(error);
    if (weftp_plan_map(&heap, map)) return true;
    return heap.exhausted ? out_of_memory(world, error)
                          : weft_error(error, "its tiles need more than 2,000,000 colliders");
}

static void free_map(weft_World *world, weftp_LoadedMap *map) {
    weftp_free(world, map->memory);
    weftp_free(world, map->places);
    weftp_free(world, map->colliders.items);
    weftp_free(world, map->colliders_by_block.items);
    *map = (weftp_LoadedMap){0};
}

static void free_shelves(weft_World *world, void *shelves) {
    for (uint32_t i = 0; i < weft_map_names(world)->count; i++)
        free_map(world, &((Shelf *)shelves)[i].map);
}

static Shelf *find_shelves(weft_World *world) {
    size_t size = (weft_map_names(world)->count + 1) * sizeof(Shelf);
    Shelf *shelves = weft_scratch(world, &shelves_key, size, free_shelves);
    if (!shelves) weft_fail(world, "out of memory for a map");
    return shelves;
}

/* Parallel systems may only find scratch memory. */
void weftp_prepare_maps(weft_World *world) { find_shelves(world); }

void weftp_reload_maps(weft_World *world) {
    Shelf *shelves = find_shelves(world);
    if (!shelves) return;
    free_shelves(world, shelves);
    memset(shelves, 0, weft_map_names(world)->count * sizeof *shelves);
    weftp_settle_maps(world, WEFTP_SAVE_VERSION);
}

static void fill_shelf(weft_World *world, weft_Map id, Shelf *shelf) {
    const char *file = weft_map_entry(world, id)->file;
    char path[WEFT_MAX_PATH];
    weft_Error error = {"its path is too long"};
    shelf->map.id = id;
    if (weft_asset_path(world, file, path, sizeof path) &&
        read_map(world, path, &shelf->map, &error))
        return;
    weft_warn(world, "cannot load map '%s': %s; showing a placeholder", file, error.message);
    free_map(world, &shelf->map);
}

const weftp_LoadedMap *weftp_load_map(const weft_World *world, weft_Map id) {
    /* Loading fills a cache, and changes nothing in the world. */
    weft_World *owner = (weft_World *)weftp_owner(world);
    int index = weft_names_index(weft_map_names(world), id);
    Shelf *shelves = index >= 0 ? find_shelves(owner) : NULL;
    if (!shelves) return NULL;
    Shelf *shelf = &shelves[index];
    while (weftp_atomic_load(&shelf->progress) != TRIED) {
        if (!weftp_atomic_replace(&shelf->progress, UNTRIED, LOADING)) continue;
        fill_shelf(owner, id, shelf);
        weftp_atomic_store(&shelf->progress, TRIED);
    }
    return shelf->map.memory ? &shelf->map : NULL;
}
