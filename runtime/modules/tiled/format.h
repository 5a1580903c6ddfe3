/* A map as the build compiled it; weftgen/assets/tiled/pack.py writes these structs. The file is
 * the header, each table in turn, then the texts. A text is an offset into those. */
#ifndef WEFTP_TILED_FORMAT_H
#define WEFTP_TILED_FORMAT_H

#include "weft_tiled.h"

enum { WEFTP_MAP_VERSION = 2, WEFTP_CHUNK_SIDE = 16 };

/* No cell is further from the origin than this. */
enum { WEFTP_FARTHEST_CELL = 1 << 22 };

/* Neighbours in some table. */
typedef struct weftp_MapSpan {
    uint32_t first, count;
} weftp_MapSpan;

typedef struct weftp_CellRect {
    int32_t x, y, width, height;
} weftp_CellRect;

typedef struct weftp_MapAbout {
    uint32_t name, class_name; /* texts */
    weftp_MapSpan properties;
} weftp_MapAbout;

typedef struct weftp_MapProperty {
    uint32_t name, text;
    uint32_t low, high; /* the bits of a double: NaN unless the text is a number or a bool */
} weftp_MapProperty;

enum { WEFTP_ISOMETRIC = 1, WEFTP_INFINITE = 2 };

typedef struct weftp_MapHeader {
    char magic[8];
    uint32_t edition_low, edition_high; /* a checksum of all the rest */
    uint32_t version, flags;
    uint32_t properties, images, tilesets, tiles, frames, pieces, points, layers, targets, spawns,
        settings, words, text_bytes;
    weftp_MapSpan objects; /* words: the spawns that are objects, in the order of their ids */
    weftp_MapSpan first_numbering; /* words: the tiles in the order that Weft 0.1 numbered them */
    weftp_CellRect extent;
    weft_Vec2 cell_size, parallax_origin;
    float origin_x; /* of the top corner of an isometric map's first cell */
    float reach;    /* how far a tile may stick out of its cell */
    weft_Color background;
    weftp_MapAbout about;
} weftp_MapHeader;

typedef struct weftp_MapImage {
    uint32_t file;      /* a text */
    uint32_t color_key; /* 0xffRRGGBB, or 0 */
} weftp_MapImage;

/* They come in the order of their ids. */
typedef struct weftp_MapTileset {
    uint32_t first_id;
    uint32_t image; /* from 1; 0 for a collection, which has none of the next five */
    uint32_t count, columns, margin, spacing;
    weft_Vec2 size, offset;
    uint32_t fills_cell;
    weftp_MapSpan described; /* words: by local id, a place in the tiles from 1, or 0 */
    weftp_MapAbout about;
} weftp_MapTileset;

enum { WEFTP_SOLID_BY_LAYER, WEFTP_ALWAYS_SOLID, WEFTP_NEVER_SOLID };

/* One that is more than a part of its tileset's image. */
typedef struct weftp_MapTile {
    uint32_t image; /* from 1 */
    weft_Area source;
    weftp_MapSpan frames, pieces;
    uint32_t solidity;
    weft_Prefab prefab;
    weftp_MapAbout about;
} weftp_MapTile;

typedef struct weftp_MapFrame {
    uint32_t local_id;
    uint32_t end; /* milliseconds into the animation */
} weftp_MapFrame;

enum { WEFTP_MOST_CORNERS = 16 };

/* A convex polygon, or with a radius a circle, from the top left corner of a tile's picture. */
typedef struct weftp_MapPiece {
    weftp_MapSpan points;
    float radius;
    uint32_t is_box;
} weftp_MapPiece;

enum {
    WEFTP_DRAW_LEFTWARDS = 1,
    WEFTP_DRAW_UPWARDS = 2,
    WEFTP_REPEAT_X = 4,
    WEFTP_REPEAT_Y = 8,
    WEFTP_LAYER_VISIBLE = 16,
    WEFTP_LAYER_HAS_CELLS = 32,
    WEFTP_LAYER_MAY_COLLIDE = 64,
    WEFTP_LAYER_SOLID = 128,
    WEFTP_LAYER_HAS_PHYSICS_LAYER = 256
};

typedef struct weftp_MapLayer {
    uint32_t image; /* from 1, or 0 */
    uint32_t flags, blend;
    uint32_t key; /* a checksum of its name, which no other layer has */
    int32_t draw_layer;
    weft_Color tint;
    weft_Vec2 offset, parallax;
    weftp_CellRect chunks;
    uint32_t directory; /* words: for each chunk, the word at which its cells start, or 0 */
    /* For its colliders. */
    weft_Prefab prefab;
    uint32_t physics_layer;
    weftp_MapSpan settings;
    weftp_MapAbout about;
} weftp_MapLayer;

/* A component, or one value inside it. */
typedef struct weftp_MapTarget {
    uint32_t module, component, path; /* texts; a path is like "points.2.x", or empty */
    uint32_t kind;                    /* a weft_FieldKind */
} weftp_MapTarget;

/* An object, one of an object's colliders, or the collider of a shape on a solid layer. */
typedef struct weftp_MapSpawn {
    weft_Prefab prefab;
    weft_Vec2 position;
    weftp_MapSpan settings;
    uint32_t object_id; /* or 0 */
    uint32_t parent;    /* an earlier spawn, from 1; 0 is the map */
    uint32_t layer, tile;
    weftp_MapAbout about;
} weftp_MapSpawn;

/* The bits of a number; a text; or, for an entity, a spawn's index plus 1. Those of a spawn that
 * are for one component come together. */
typedef struct weftp_MapSetting {
    uint32_t target, low, high;
} weftp_MapSetting;

static inline uint64_t weftp_setting_bits(const weftp_MapSetting *setting) {
    return (uint64_t)setting->high << 32 | setting->low;
}

#endif
