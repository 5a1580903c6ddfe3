/* A map as the build compiled it; codegen/weftgen/tiled/pack.py writes these structs. The file is
 * the header, each table in turn, then the texts. A text is an offset into those. */
#ifndef WEFT_TILED_MAP_H
#define WEFT_TILED_MAP_H

#include "weft_tiled.h"

enum { WEFT_MAP_VERSION = 1, WEFT_CHUNK_SIDE = 16 };

/* A cell is a tile's index plus 1, or 0, under Tiled's flags. The diagonal flip applies first. */
#define WEFT_CELL_FLIP_X 0x80000000u
#define WEFT_CELL_FLIP_Y 0x40000000u
#define WEFT_CELL_FLIP_DIAGONAL 0x20000000u
#define WEFT_CELL_TILE 0x0fffffffu

typedef struct weft_MapHeader {
    char magic[8];
    uint32_t version;
    uint32_t images, tiles, frames, layers, words, targets, spawns, settings, text_bytes;
    weft_Rect bounds;
    weft_Vec2 cell_size, parallax_origin;
    weft_Color background;
    float reach; /* how far a tile may stick out of its cell */
} weft_MapHeader;

typedef struct weft_MapImage {
    uint32_t file;      /* a text */
    uint32_t color_key; /* 0xffRRGGBB, or 0 */
} weft_MapImage;

typedef struct weft_MapTileLook {
    uint32_t image;
    weft_Area source;
    weft_Vec2 size, offset;
    uint32_t first_frame, frame_count;
} weft_MapTileLook;

typedef struct weft_MapFrame {
    uint32_t tile;
    uint32_t end; /* milliseconds into the animation */
} weft_MapFrame;

enum { WEFT_DRAW_LEFTWARDS = 1, WEFT_DRAW_UPWARDS = 2, WEFT_REPEAT_X = 4, WEFT_REPEAT_Y = 8 };

typedef struct weft_MapLayer {
    uint32_t image; /* plus 1; 0 for a layer of tiles */
    uint32_t flags;
    int32_t draw_layer;
    weft_Color tint;
    weft_Vec2 offset, parallax;
    /* In chunks. `directory` indexes the words: for each chunk, where its cells start, or 0. */
    uint32_t columns, rows, directory;
} weft_MapLayer;

/* A component, or one value inside it. */
typedef struct weft_MapTarget {
    uint32_t module, component, path; /* texts; a path is like "points.2.x", or empty */
    uint32_t kind;                    /* a weft_FieldKind */
} weft_MapTarget;

typedef struct weft_MapSpawn {
    weft_Prefab prefab;
    weft_Vec2 position;
    uint32_t first_setting, setting_count;
} weft_MapSpawn;

/* The bits of a number; a text; or, for an entity, a spawn's index plus 1. */
typedef struct weft_MapSetting {
    uint32_t target, low, high;
} weft_MapSetting;

/* A target, found in the world's tables. */
typedef struct weft_MapPlace {
    uint32_t component, offset;
    const weft_Field *field; /* NULL when the component is only added */
    bool is_count;           /* of the list `field` */
} weft_MapPlace;

/* Every index in it has been checked. */
typedef struct weft_LoadedMap {
    bool tried;
    void *memory;
    const weft_MapHeader *header;
    const weft_MapImage *images;
    const weft_MapTileLook *tiles;
    const weft_MapFrame *frames;
    const weft_MapLayer *layers;
    const uint32_t *words;
    const weft_MapTarget *targets;
    const weft_MapSpawn *spawns;
    const weft_MapSetting *settings;
    const char *texts;
    weft_MapPlace *places; /* by target */
} weft_LoadedMap;

/* Reads it on first use, and keeps it as long as the world. NULL, with one warning, if it is
 * broken. */
const weft_LoadedMap *weft_load_map(weft_World *world, weft_Map id);

#endif
