/* The inside of a canvas, shared by the files that draw on it. */
#ifndef WEFTP_CANVAS_PAINTER_H
#define WEFTP_CANVAS_PAINTER_H

#include <math.h>

#include "base/array.h"
#include "base/table.h"
#include "looks.h"
#include "passes.h"

/* The layer (16 bits), y (22) and the rank (58) make one number, whose top is `key` and whose end
 * is `low_key`. Equal ones keep the order of the calls. */
typedef struct weftp_SortEntry {
    uint64_t key;
    uint32_t low_key;
    uint32_t quad;
} weftp_SortEntry;

typedef WEFTP_ARRAY(weftp_SortEntry) weftp_SortEntries;

enum { WEFTP_KEY_Y_BITS = 22, WEFTP_KEY_RANK_BITS = 26, WEFTP_MAX_CLIPS = UINT16_MAX };

/* Takes a point to output pixels: point * scale + offset. */
typedef struct weftp_Mapping {
    float scale;
    weft_Vec2 offset;
    uint16_t clip;
} weftp_Mapping;

/* A camera that turns draws the world upright, into a clip that holds all that it could see. When
 * its pass ends, the quads of that clip, and of those within it, are turned about the middle of its
 * viewport. */
typedef struct weftp_Turn {
    weft_Vec2 pivot; /* in pixels */
    float cosine, sine;
} weftp_Turn;

/* A picture in the atlas. For a sheet, also how it is cut. */
typedef struct weftp_Image {
    weftp_Region region;
    bool smooth;
    bool missing; /* the region is the placeholder */
    uint16_t cell_width, cell_height, margin, spacing, columns;
    uint32_t cells;
    uint32_t color_key;
    const struct weft_FrameTableAsset *frames; /* an exported sheet's, in place of a grid */
} weftp_Image;

typedef struct weftp_Glyph {
    weftp_Region region;
    int16_t left, top, advance;
} weftp_Glyph;

struct weft_Canvas {
    weftp_Media media;
    weftp_Atlas atlas;
    weftp_Table images; /* weftp_Image: textures, tilesets and the placeholder */
    weftp_Table sheets; /* weftp_Image, derived from `images` */
    weftp_Table glyphs; /* weftp_Glyph: letters and discs; emptied when they fill too many pages */
    weftp_Table warned; /* the problems that have been reported */

    WEFTP_ARRAY(weftp_Quad) quads;
    WEFTP_ARRAY(weftp_PixelBox) clips;
    WEFTP_ARRAY(uint32_t) order;
    weftp_SortEntries camera_entries, screen_entries, spare_entries;

    const weft_World *world;
    float step_seconds;
    weft_View view;
    weftp_Mapping mappings[3]; /* by weft_Space */
    weft_Vec2 camera_center;
    weftp_Turn turn;
    weft_Color fade; /* over the cameras, under screen space */
    float y_sort_origin;
    weftp_Looks looks;    /* zero without weft/render */
    weft_Entity followed; /* as in the camera's pass */
    weft_Vec2 followed_shift;
    bool has_mirrors; /* false spares each entity the question */
    bool pixel_snap;
    bool skip_screen_space;           /* an earlier camera's pass has drawn it */
    bool clip_turns[WEFTP_MAX_CLIPS]; /* with the camera */
};

/* A style, resolved for one thing to draw. */
typedef struct weftp_Brush {
    weft_Canvas *canvas;
    weftp_SortEntries *entries;
    weftp_Mapping mapping;
    float left, top, right, bottom; /* of the clip */
    uint64_t key;
    uint32_t low_key;
    float opacity; /* of its entity's family */
    uint32_t color;
    uint8_t flags;
    bool additive;
} weftp_Brush;

/* The index of a clip: the rectangle, in the mapping's units, within the mapping's own. */
uint16_t weftp_add_clip(weft_Canvas *canvas, weftp_Mapping mapping, weft_Rect rect);

/* The index of a clip of those pixels. */
uint16_t weftp_push_clip(weft_Canvas *canvas, weftp_PixelBox box, bool turns);

/* turn.c. The first follows the aiming of a camera, and the second comes before its flush. */
void weftp_begin_turn(weft_Canvas *canvas, float angle);
void weftp_finish_turn(weft_Canvas *canvas);

/* Sorts the entries, appends their quads to the drawing order, and empties the list. */
void weftp_flush_entries(weft_Canvas *canvas, weftp_SortEntries *entries);

/* True the first time that it is asked about a key. */
bool weftp_first_complaint(weft_Canvas *canvas, uint64_t key);

typedef struct weftp_ImageRequest {
    uint64_t key;     /* a texture's is its id; the canvas's own have higher bits */
    const char *file; /* as in the schema */
    const char *path; /* instead of the file's own */
    bool smooth;
    uint32_t color_key; /* unless 0, an opaque colour to make transparent */
} weftp_ImageRequest;

/* These give the placeholder for what cannot be loaded, and NULL when memory runs out. The pointer
 * lasts until the next such call. */
const weftp_Image *weftp_load_image(weft_Canvas *canvas, const weftp_ImageRequest *request);
const weftp_Image *weftp_load_image_file(weft_Canvas *canvas, const char *file, uint32_t color_key);
const weftp_Image *weftp_placeholder_image(weft_Canvas *canvas);
/* White, and as opaque as that whole image of the atlas. NULL when memory runs out. */
const weftp_Image *weftp_load_silhouette(weft_Canvas *canvas, weftp_Region image);
/* Reads it whether or not it is loaded. On failure the old one stays. */
bool weftp_read_image(weft_Canvas *canvas, const weftp_ImageRequest *request, weft_Error *error);

/* Stores a glyph under a key and frees its bitmap. */
const weftp_Glyph *weftp_cache_glyph(weft_Canvas *canvas, uint64_t key, weftp_GlyphImage *image);

void weftp_paint_disc(const weftp_Brush *brush, weft_Vec2 center, float radius);

/* The nearest whole number, halves upwards, so that a shift by whole pixels changes nothing. */
static inline float weftp_snap(float value) {
    if (!(fabsf(value) < 4e6f)) return value;
    value += 0.5f;
    float whole = (float)(int32_t)value;
    return whole - (float)(whole > value);
}

static inline const weft_Style *weftp_style_or_default(const weft_Style *style) {
    static const weft_Style plain = {0};
    return style ? style : &plain;
}

static inline void weftp_dip_brush(weftp_Brush *brush, weft_Color color) {
    if (WEFT_RARELY(brush->opacity < 1))
        color.a = (uint8_t)((float)color.a * brush->opacity + 0.5f);
    brush->color = color.a == 255
                       ? 0xff000000u | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b
                       : weftp_premultiply(color.r, color.g, color.b, color.a);
    if (brush->additive) brush->color &= 0x00ffffffu;
}

static inline uint64_t weftp_sort_key(const weft_Canvas *canvas, const weft_Style *style,
                                      weft_Space space, float y, uint64_t rank) {
    const int32_t y_range = 1 << WEFTP_KEY_Y_BITS;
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
    return ((uint64_t)(layer - INT16_MIN) << WEFTP_KEY_Y_BITS | (uint64_t)row)
               << WEFTP_KEY_RANK_BITS |
           rank >> 32;
}

/* False when nothing drawn with it could show. `y` is what y_sort goes by. */
static WEFT_INLINE bool weftp_take_brush(weftp_Brush *brush, weft_Canvas *canvas,
                                         const weft_Style *style, weft_Color color, float y) {
    weft_Space space = style->space;
    if (canvas->view.ui || (unsigned)space > WEFT_SPACE_SCREEN) space = WEFT_SPACE_SCREEN;
    if (!color.a || (space == WEFT_SPACE_SCREEN && canvas->skip_screen_space)) return false;
    weftp_Look look = weftp_look_of(&canvas->looks, canvas->world, style->entity);
    if (WEFT_RARELY(look.opacity == 0)) return false;
    brush->canvas = canvas;
    brush->entries = space == WEFT_SPACE_SCREEN ? &canvas->screen_entries : &canvas->camera_entries;
    weftp_Mapping mapping = canvas->mappings[space];
    if (WEFT_RARELY(style->parallax) && space == WEFT_SPACE_WORLD) {
        weft_Vec2 center = canvas->camera_center;
        mapping.offset.x += weftp_snap(center.x * (1 - style->parallax->x) * mapping.scale);
        mapping.offset.y += weftp_snap(center.y * (1 - style->parallax->y) * mapping.scale);
    }
    if (WEFT_RARELY(style->clip.width > 0))
        mapping.clip = weftp_add_clip(canvas, mapping, style->clip);
    weftp_PixelBox clip = canvas->clips.items[mapping.clip];
    brush->mapping = mapping;
    brush->left = (float)clip.left, brush->right = (float)clip.right;
    brush->top = (float)clip.top, brush->bottom = (float)clip.bottom;
    brush->key = weftp_sort_key(canvas, style, space, y, look.rank);
    brush->low_key = (uint32_t)look.rank;
    brush->opacity = look.opacity;
    brush->flags = style->blend == WEFT_BLEND_MULTIPLY ? WEFTP_QUAD_MULTIPLY : 0;
    brush->additive = style->blend == WEFT_BLEND_ADD;
    weftp_dip_brush(brush, color);
    return clip.right > clip.left && clip.bottom > clip.top;
}

static inline weft_Vec2 weftp_to_pixels(const weftp_Brush *brush, weft_Vec2 point) {
    return (weft_Vec2){point.x * brush->mapping.scale + brush->mapping.offset.x,
                       point.y * brush->mapping.scale + brush->mapping.offset.y};
}

/* Whether a disc, in pixels, may touch the clip. */
static inline bool weftp_in_sight(const weftp_Brush *brush, weft_Vec2 center, float radius) {
    return center.x + radius > brush->left && center.x - radius < brush->right &&
           center.y + radius > brush->top && center.y - radius < brush->bottom;
}

static inline float weftp_least(float a, float b) { return a < b ? a : b; }
static inline float weftp_most(float a, float b) { return a > b ? a : b; }

/* Adds a quad in pixels, unless it is out of sight. A NULL source is a solid colour. */
static WEFT_INLINE void weftp_paint(const weftp_Brush *brush, const float x[4], const float y[4],
                                    const weftp_Region *source, uint8_t flags) {
    float left = weftp_least(weftp_least(x[0], x[1]), weftp_least(x[2], x[3]));
    float right = weftp_most(weftp_most(x[0], x[1]), weftp_most(x[2], x[3]));
    float top = weftp_least(weftp_least(y[0], y[1]), weftp_least(y[2], y[3]));
    float bottom = weftp_most(weftp_most(y[0], y[1]), weftp_most(y[2], y[3]));
    if (right <= brush->left || left >= brush->right || bottom <= brush->top ||
        top >= brush->bottom)
        return;
    /* One NaN or infinity spoils the sum. */
    if (!(fabsf(x[0] + x[1] + x[2] + x[3]) + fabsf(y[0] + y[1] + y[2] + y[3]) < 1e30f)) return;

    weft_Canvas *canvas = brush->canvas;
    weftp_SortEntries *entries = brush->entries;
    if (WEFT_RARELY(!WEFTP_RESERVE(NULL, canvas->quads, canvas->quads.count + 1) ||
                    !WEFTP_RESERVE(NULL, *entries, entries->count + 1)))
        return;
    entries->items[entries->count++] =
        (weftp_SortEntry){brush->key, brush->low_key, (uint32_t)canvas->quads.count};
    weftp_Region from = source ? *source : (weftp_Region){.page = WEFTP_SOLID_PAGE};
    canvas->quads.items[canvas->quads.count++] = (weftp_Quad){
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

static WEFT_INLINE void weftp_paint_upright(const weftp_Brush *brush, float left, float top,
                                            float right, float bottom, const weftp_Region *source,
                                            uint8_t flags) {
    weftp_paint(brush, (const float[]){left, right, right, left},
                (const float[]){top, top, bottom, bottom}, source, flags);
}

/* The same box, but measured from a center and turned about it. */
void weftp_paint_turned(const weftp_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                        const weftp_Region *source, uint8_t flags);

#endif
