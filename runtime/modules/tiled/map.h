/* A compiled map in memory. It never changes, and every index in it has been checked. */
#ifndef WEFTP_TILED_MAP_H
#define WEFTP_TILED_MAP_H

#include "base/array.h"
#include "base/sort.h"
#include "format.h"

/* A target, found in the world's tables. */
typedef struct weftp_MapPlace {
    uint32_t component, offset;
    const weft_Field *field; /* NULL when the component is only added */
    bool is_count;           /* of the list `field` */
    uint64_t flag;           /* the one bit of `field` that it is, or 0 */
    const weft_Type *chosen; /* the union whose `kind` it is, or NULL */
    bool in_case;            /* it lies in a case of some union */
} weftp_MapPlace;

/* One collider for a rectangle of cells that all have the same piece. */
typedef struct weftp_Planned {
    weftp_CellRect cells;
    uint32_t layer, tile, piece;
    uint32_t kind; /* as in weftp_CellShape */
    bool stacks;
} weftp_Planned;

typedef WEFTP_ARRAY(weftp_Planned) weftp_Plan;

typedef struct weftp_LoadedMap {
    weft_Map id;
    uint64_t edition; /* never 0 */
    void *memory;
    const weftp_MapHeader *header;
    const weftp_MapProperty *properties;
    const weftp_MapImage *images;
    const weftp_MapTileset *tilesets;
    const weftp_MapTile *tiles;
    const weftp_MapFrame *frames;
    const weftp_MapPiece *pieces;
    const weft_Vec2 *points;
    const weftp_MapLayer *layers;
    const weftp_MapTarget *targets;
    const weftp_MapSpawn *spawns;
    const weftp_MapSetting *settings;
    const uint32_t *words;
    const char *texts;
    weftp_MapPlace *places; /* by target */
    weftp_Plan colliders;   /* of its tile layers, before the game changes any */
    /* For each block that each of those reaches: weftp_block_code, and the collider as the tie. */
    WEFTP_ARRAY(weftp_Ranked) colliders_by_block;
} weftp_LoadedMap;

/* load.c. Reads it on first use, on any thread, and keeps it as long as the world. NULL, with one
 * warning, if it is broken. */
const weftp_LoadedMap *weftp_load_map(const weft_World *world, weft_Map id);
void weftp_prepare_maps(weft_World *world);
/* For live tuning, between steps. */
void weftp_reload_maps(weft_World *world);

/* check.c: finds the tables in map->memory, and then the places, which must have room. */
bool weftp_find_map_tables(weftp_LoadedMap *map, size_t size);
bool weftp_check_map(const weft_World *world, weftp_LoadedMap *map);

/* paths.c. The second puts each union along a path in the case that the path goes through. */
bool weftp_find_map_place(const weft_Type *type, const char *path, weftp_MapPlace *place);
void weftp_select_map_cases(const weft_Type *type, const char *path, void *value);

/* What a tile's id stands for. */
typedef struct weftp_TileFacts {
    const weftp_MapTileset *tileset;
    const weftp_MapTile *described; /* or NULL */
    uint32_t image;                 /* from 1 */
    weft_Area source;
    weft_Vec2 size; /* as it is drawn in a cell */
} weftp_TileFacts;

/* tiles.c. The first three give false, or 0, for no such tile. */
bool weftp_find_tile(const weftp_LoadedMap *map, uint32_t tile, weftp_TileFacts *facts);
bool weftp_find_local_tile(const weftp_LoadedMap *map, const weftp_MapTileset *tileset,
                           uint32_t local_id, weftp_TileFacts *facts);
uint32_t weftp_global_id(const weftp_LoadedMap *map, const weftp_MapTileset *tileset,
                         uint32_t local_id);
/* These give NULL for none. */
const weftp_MapLayer *weftp_layer_named(const weftp_LoadedMap *map, const char *name);
const weftp_MapLayer *weftp_layer_with_key(const weftp_LoadedMap *map, uint32_t key);
const weftp_MapSpawn *weftp_object_with_id(const weftp_LoadedMap *map, uint32_t id);

/* grid.c. These are measured from the map's corner, and cells may be fractions. */
weft_Vec2 weftp_grid_point(const weftp_LoadedMap *map, float x, float y);
weft_Vec2 weftp_grid_place(const weftp_LoadedMap *map, weft_Vec2 point);
weft_Area weftp_grid_bounds(const weftp_LoadedMap *map, weftp_CellRect cells);
/* Rounds down, to within WEFTP_FARTHEST_CELL and one. */
int32_t weftp_whole_cell(float cells);

static inline bool weftp_is_isometric(const weftp_LoadedMap *map) {
    return map->header->flags & WEFTP_ISOMETRIC;
}

/* Where the game may put tiles. */
static inline weftp_CellRect weftp_map_room(const weftp_LoadedMap *map) {
    const int32_t far = WEFTP_FARTHEST_CELL;
    return map->header->flags & WEFTP_INFINITE ? (weftp_CellRect){-far, -far, 2 * far, 2 * far}
                                               : map->header->extent;
}

static inline int32_t weftp_floor_divide(int32_t value, int32_t by) {
    return value / by - (value % by < 0);
}

static inline bool weftp_rect_has(weftp_CellRect rect, int64_t x, int64_t y) {
    return x >= rect.x && y >= rect.y && x - rect.x < rect.width && y - rect.y < rect.height;
}

/* Its width or height is 0 if they do not meet. The first must be within reach of the origin. */
static inline weftp_CellRect weftp_rect_overlap(weftp_CellRect a, weftp_CellRect b) {
    int64_t left = a.x > b.x ? a.x : b.x, top = a.y > b.y ? a.y : b.y;
    int64_t right = (int64_t)b.x + b.width, bottom = (int64_t)b.y + b.height;
    if (right > a.x + a.width) right = a.x + a.width;
    if (bottom > a.y + a.height) bottom = a.y + a.height;
    if (right <= left || bottom <= top) return (weftp_CellRect){0, 0, 0, 0};
    return (weftp_CellRect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                            (int32_t)(bottom - top)};
}

/* The least that holds both, of which either may be empty. */
static inline weftp_CellRect weftp_rect_around(weftp_CellRect a, weftp_CellRect b) {
    if (!a.width || !b.width) return a.width ? a : b;
    int32_t left = a.x < b.x ? a.x : b.x, top = a.y < b.y ? a.y : b.y;
    int32_t right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int32_t bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (weftp_CellRect){left, top, right - left, bottom - top};
}

/* The cells of the layer's chunks. */
static inline weftp_CellRect weftp_filled_cells(const weftp_MapLayer *layer) {
    const int32_t side = WEFTP_CHUNK_SIDE;
    return (weftp_CellRect){layer->chunks.x * side, layer->chunks.y * side,
                            layer->chunks.width * side, layer->chunks.height * side};
}

/* Where the cells of the chunk around a cell start in the words, or 0. */
static inline uint32_t weftp_chunk_at(const weftp_LoadedMap *map, const weftp_MapLayer *layer,
                                      int32_t x, int32_t y) {
    weftp_CellRect filled = weftp_filled_cells(layer);
    if (!weftp_rect_has(filled, x, y)) return 0;
    size_t column = (uint32_t)(x - filled.x) / WEFTP_CHUNK_SIDE,
           row = (uint32_t)(y - filled.y) / WEFTP_CHUNK_SIDE;
    return map->words[layer->directory + row * (size_t)layer->chunks.width + column];
}

/* As the editor left it. */
static inline uint32_t weftp_authored_tile(const weftp_LoadedMap *map, const weftp_MapLayer *layer,
                                           int32_t x, int32_t y) {
    uint32_t start = weftp_chunk_at(map, layer, x, y), side = WEFTP_CHUNK_SIDE;
    return start ? map->words[start + (uint32_t)y % side * side + (uint32_t)x % side] : 0;
}

#endif
