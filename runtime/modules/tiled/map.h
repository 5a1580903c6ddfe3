/* A map as the build compiled it; weftgen/assets/tiled/pack.py writes these structs. The file is
 * the header, each table in turn, then the texts. A text is an offset into those. */
#ifndef WEFTP_TILED_MAP_H
#define WEFTP_TILED_MAP_H

#include "weft_tiled.h"

enum { WEFTP_MAP_VERSION = 1, WEFTP_CHUNK_SIDE = 16 };

/* A cell is a tile's index plus 1, or 0, under Tiled's flags. The diagonal flip applies first. */
#define WEFTP_CELL_FLIP_X 0x80000000u
#define WEFTP_CELL_FLIP_Y 0x40000000u
#define WEFTP_CELL_FLIP_DIAGONAL 0x20000000u
#define WEFTP_CELL_TILE 0x0fffffffu

typedef struct weftp_MapHeader {
    char magic[8];
    uint32_t version;
    uint32_t images, tiles, frames, layers, words, targets, spawns, settings, text_bytes;
    weft_Rect bounds;
    weft_Vec2 cell_size, parallax_origin;
    weft_Color background;
    float reach; /* how far a tile may stick out of its cell */
} weftp_MapHeader;

typedef struct weftp_MapImage {
    uint32_t file;      /* a text */
    uint32_t color_key; /* 0xffRRGGBB, or 0 */
} weftp_MapImage;

typedef struct weftp_MapTileLook {
    uint32_t image;
    weft_Area source;
    weft_Vec2 size, offset;
    uint32_t first_frame, frame_count;
} weftp_MapTileLook;

typedef struct weftp_MapFrame {
    uint32_t tile;
    uint32_t end; /* milliseconds into the animation */
} weftp_MapFrame;

enum { WEFTP_DRAW_LEFTWARDS = 1, WEFTP_DRAW_UPWARDS = 2, WEFTP_REPEAT_X = 4, WEFTP_REPEAT_Y = 8 };

typedef struct weftp_MapLayer {
    uint32_t image; /* plus 1; 0 for a layer of tiles */
    uint32_t flags;
    int32_t draw_layer;
    weft_Color tint;
    weft_Vec2 offset, parallax;
    /* In chunks. `directory` indexes the words: for each chunk, where its cells start, or 0. */
    uint32_t columns, rows, directory;
} weftp_MapLayer;

/* A component, or one value inside it. */
typedef struct weftp_MapTarget {
    uint32_t module, component, path; /* texts; a path is like "points.2.x", or empty */
    uint32_t kind;                    /* a weft_FieldKind */
} weftp_MapTarget;

typedef struct weftp_MapSpawn {
    weft_Prefab prefab;
    weft_Vec2 position;
    uint32_t first_setting, setting_count;
} weftp_MapSpawn;

/* The bits of a number; a text; or, for an entity, a spawn's index plus 1. Those of a spawn that
 * are for one component come together. */
typedef struct weftp_MapSetting {
    uint32_t target, low, high;
} weftp_MapSetting;

static inline uint64_t weftp_setting_bits(const weftp_MapSetting *setting) {
    return (uint64_t)setting->high << 32 | setting->low;
}

/* A target, found in the world's tables. */
typedef struct weftp_MapPlace {
    uint32_t component, offset;
    const weft_Field *field; /* NULL when the component is only added */
    bool is_count;           /* of the list `field` */
    uint64_t flag;           /* the one bit of `field` that it is, or 0 */
    const weft_Type *chosen; /* the union whose `kind` it is, or NULL */
    bool in_case;            /* it lies in a case of some union */
} weftp_MapPlace;

/* paths.c. The second puts each union along a path in the case that the path goes through. */
bool weftp_find_map_place(const weft_Type *type, const char *path, weftp_MapPlace *place);
void weftp_select_map_cases(const weft_Type *type, const char *path, void *value);

/* Every index in it has been checked. */
typedef struct weftp_LoadedMap {
    bool tried;
    void *memory;
    const weftp_MapHeader *header;
    const weftp_MapImage *images;
    const weftp_MapTileLook *tiles;
    const weftp_MapFrame *frames;
    const weftp_MapLayer *layers;
    const uint32_t *words;
    const weftp_MapTarget *targets;
    const weftp_MapSpawn *spawns;
    const weftp_MapSetting *settings;
    const char *texts;
    weftp_MapPlace *places; /* by target */
} weftp_LoadedMap;

/* Reads it on first use, and keeps it as long as the world. NULL, with one warning, if it is
 * broken. */
const weftp_LoadedMap *weftp_load_map(weft_World *world, weft_Map id);

#endif
