/* The inside of a canvas, shared by the files that draw on it. */
#ifndef WEFT_RENDER_PAINTER_H
#define WEFT_RENDER_PAINTER_H

#include <math.h>

#include "renderer.h"
#include "table.h"

typedef struct weft_List {
    void *items;
    size_t count, capacity;
} weft_List;

/* The key is the layer (16 bits), y (22) and the entity's index (26). Equal keys keep the order of
 * the calls. */
typedef struct weft_SortEntry {
    uint64_t key;
    uint32_t quad;
} weft_SortEntry;

enum { WEFT_KEY_Y_BITS = 22, WEFT_KEY_ENTITY_BITS = 26 };

/* Takes a point to output pixels: point * scale + offset. */
typedef struct weft_Mapping {
    float scale;
    weft_Vec2 offset;
    uint16_t clip;
} weft_Mapping;

/* A picture in the atlas. For a sheet, also how it is cut. */
typedef struct weft_Image {
    weft_Region region;
    bool smooth;
    bool missing; /* the region is the placeholder */
    uint16_t cell_width, cell_height, margin, spacing, columns;
    uint32_t cells;
    uint32_t color_key;
} weft_Image;

typedef struct weft_Glyph {
    weft_Region region;
    int16_t left, top, advance;
} weft_Glyph;

struct weft_Canvas {
    weft_Media media;
    weft_Atlas atlas;
    weft_Table images; /* weft_Image: textures, tilesets and the placeholder */
    weft_Table sheets; /* weft_Image, derived from `images` */
    weft_Table glyphs; /* weft_Glyph: letters and discs; emptied when they fill too many pages */
    weft_Table warned; /* the problems that have been reported */

    weft_List quads, clips, order;
    weft_List camera_entries, screen_entries, spare_entries;

    const weft_World *world;
    float step_seconds;
    weft_View view;
    weft_Mapping mappings[3]; /* by weft_Space */
    weft_Vec2 camera_center;
    float y_sort_origin;
    bool pixel_snap;
    bool skip_screen_space; /* an earlier camera's pass has drawn it */
};

/* A style, resolved for one thing to draw. */
typedef struct weft_Brush {
    weft_Canvas *canvas;
    weft_List *entries;
    weft_Mapping mapping;
    float left, top, right, bottom; /* of the clip */
    uint64_t key;
    uint32_t color;
    uint8_t flags;
    bool additive;
} weft_Brush;

/* Makes room for `count` items in all. */
bool weft_list_reserve(weft_List *list, size_t count, size_t size);

/* The index of a clip: the rectangle, in the mapping's units, within the mapping's own. */
uint16_t weft_add_clip(weft_Canvas *canvas, weft_Mapping mapping, weft_Rect rect);

/* Sorts the entries, appends their quads to the drawing order, and empties the list. */
void weft_flush_entries(weft_Canvas *canvas, weft_List *entries);

/* True the first time that it is asked about a key. */
bool weft_first_complaint(weft_Canvas *canvas, uint64_t key);

/* These give the placeholder for what cannot be loaded, and NULL when memory runs out. The pointer
 * lasts until the next such call. */
const weft_Image *weft_load_texture(weft_Canvas *canvas, uint32_t texture);
const weft_Image *weft_load_sheet(weft_Canvas *canvas, uint32_t sheet);
/* An image outside the catalog. `color_key`, unless 0, is an opaque colour to make transparent. */
const weft_Image *weft_load_image_file(weft_Canvas *canvas, const char *file, uint32_t color_key);

/* Stores a glyph under a key and frees its bitmap. */
const weft_Glyph *weft_cache_glyph(weft_Canvas *canvas, uint64_t key, weft_GlyphImage *image);

void weft_paint_disc(const weft_Brush *brush, weft_Vec2 center, float radius);

/* The nearest whole number, halves upwards, so that a shift by whole pixels changes nothing. */
static inline float weft_snap(float value) {
    if (!(fabsf(value) < 4e6f)) return value;
    value += 0.5f;
    float whole = (float)(int32_t)value;
    return whole - (float)(whole > value);
}

static inline const weft_Style *weft_style_or_default(const weft_Style *style) {
    static const weft_Style plain = {0};
    return style ? style : &plain;
}

static inline void weft_dip_brush(weft_Brush *brush, weft_Color color) {
    brush->color = color.a == 255
                       ? 0xff000000u | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b
                       : weft_premultiply(color.r, color.g, color.b, color.a);
    if (brush->additive) brush->color &= 0x00ffffffu;
}

static inline uint64_t weft_sort_key(const weft_Canvas *canvas, const weft_Style *style,
                                     weft_Space space, float y) {
    const int32_t y_range = 1 << WEFT_KEY_Y_BITS;
    const uint32_t last_entity = (1u << WEFT_KEY_ENTITY_BITS) - 1;
    int layer = style->layer < INT16_MIN   ? INT16_MIN
                : style->layer > INT16_MAX ? INT16_MAX
                                           : style->layer;
    int64_t row = 0;
    if (style->y_sort) {
        /* Rounded before the camera's place is taken off, so moving it never swaps two sprites. */
        float origin = space == WEFT_SPACE_WORLD ? canvas->y_sort_origin : 0;
        if (fabsf(y) < 1e15f) row = (int64_t)(y * 16) - (int64_t)(origin * 16) + y_range / 2;
        row = row < 1 ? 1 : row >= y_range ? y_range - 1 : row;
    }
    uint32_t entity = style->entity.generation ? style->entity.index & last_entity : last_entity;
    return ((uint64_t)(layer - INT16_MIN) << WEFT_KEY_Y_BITS | (uint64_t)row)
               << WEFT_KEY_ENTITY_BITS |
           entity;
}

/* False when nothing drawn with it could show. `y` is what y_sort goes by. */
static WEFT_INLINE bool weft_take_brush(weft_Brush *brush, weft_Canvas *canvas,
                                        const weft_Style *style, weft_Color color, float y) {
    weft_Space space = style->space;
    if (canvas->view.ui || (unsigned)space > WEFT_SPACE_SCREEN) space = WEFT_SPACE_SCREEN;
    if (!color.a || (space == WEFT_SPACE_SCREEN && canvas->skip_screen_space)) return false;
    brush->canvas = canvas;
    brush->entries = space == WEFT_SPACE_SCREEN ? &canvas->screen_entries : &canvas->camera_entries;
    weft_Mapping mapping = canvas->mappings[space];
    if (WEFT_RARELY(style->parallax) && space == WEFT_SPACE_WORLD) {
        weft_Vec2 center = canvas->camera_center;
        mapping.offset.x += weft_snap(center.x * (1 - style->parallax->x) * mapping.scale);
        mapping.offset.y += weft_snap(center.y * (1 - style->parallax->y) * mapping.scale);
    }
    if (WEFT_RARELY(style->clip.width > 0))
        mapping.clip = weft_add_clip(canvas, mapping, style->clip);
    weft_PixelBox clip = ((const weft_PixelBox *)canvas->clips.items)[mapping.clip];
    brush->mapping = mapping;
    brush->left = (float)clip.left, brush->right = (float)clip.right;
    brush->top = (float)clip.top, brush->bottom = (float)clip.bottom;
    brush->key = weft_sort_key(canvas, style, space, y);
    brush->flags = style->blend == WEFT_BLEND_MULTIPLY ? WEFT_QUAD_MULTIPLY : 0;
    brush->additive = style->blend == WEFT_BLEND_ADD;
    weft_dip_brush(brush, color);
    return clip.right > clip.left && clip.bottom > clip.top;
}

static inline weft_Vec2 weft_to_pixels(const weft_Brush *brush, weft_Vec2 point) {
    return (weft_Vec2){point.x * brush->mapping.scale + brush->mapping.offset.x,
                       point.y * brush->mapping.scale + brush->mapping.offset.y};
}

/* Whether a disc, in pixels, may touch the clip. */
static inline bool weft_in_sight(const weft_Brush *brush, weft_Vec2 center, float radius) {
    return center.x + radius > brush->left && center.x - radius < brush->right &&
           center.y + radius > brush->top && center.y - radius < brush->bottom;
}

static inline float weft_least(float a, float b) { return a < b ? a : b; }
static inline float weft_most(float a, float b) { return a > b ? a : b; }

/* Adds a quad in pixels, unless it is out of sight. A NULL source is a solid colour. */
static WEFT_INLINE void weft_paint(const weft_Brush *brush, const float x[4], const float y[4],
                                   const weft_Region *source, uint8_t flags) {
    float left = weft_least(weft_least(x[0], x[1]), weft_least(x[2], x[3]));
    float right = weft_most(weft_most(x[0], x[1]), weft_most(x[2], x[3]));
    float top = weft_least(weft_least(y[0], y[1]), weft_least(y[2], y[3]));
    float bottom = weft_most(weft_most(y[0], y[1]), weft_most(y[2], y[3]));
    if (right <= brush->left || left >= brush->right || bottom <= brush->top ||
        top >= brush->bottom)
        return;
    /* One NaN or infinity spoils the sum. */
    if (!(fabsf(x[0] + x[1] + x[2] + x[3]) + fabsf(y[0] + y[1] + y[2] + y[3]) < 1e30f)) return;

    weft_List *quads = &brush->canvas->quads, *entries = brush->entries;
    if (WEFT_RARELY(quads->count == quads->capacity || entries->count == entries->capacity) &&
        !(weft_list_reserve(quads, quads->count + 1, sizeof(weft_Quad)) &&
          weft_list_reserve(entries, entries->count + 1, sizeof(weft_SortEntry))))
        return;
    ((weft_SortEntry *)entries->items)[entries->count++] =
        (weft_SortEntry){brush->key, (uint32_t)quads->count};
    weft_Region from = source ? *source : (weft_Region){.page = WEFT_SOLID_PAGE};
    ((weft_Quad *)quads->items)[quads->count++] = (weft_Quad){
        {x[0], x[1], x[2], x[3]},
        {y[0], y[1], y[2], y[3]},
        from.x,
        from.y,
        (uint16_t)(from.x + from.width),
        (uint16_t)(from.y + from.height),
        brush->color,
        brush->mapping.clip,
        from.page,
        (uint8_t)(brush->flags | flags),
    };
}

static WEFT_INLINE void weft_paint_upright(const weft_Brush *brush, float left, float top,
                                           float right, float bottom, const weft_Region *source,
                                           uint8_t flags) {
    weft_paint(brush, (const float[]){left, right, right, left},
               (const float[]){top, top, bottom, bottom}, source, flags);
}

/* The same box, but measured from a center and turned about it. */
void weft_paint_turned(const weft_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                       const weft_Region *source, uint8_t flags);

#endif
