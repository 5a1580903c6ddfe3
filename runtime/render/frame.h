/* What a canvas hands to a back end: quads in drawing order, and the atlas they sample. */
#ifndef WEFT_RENDER_FRAME_H
#define WEFT_RENDER_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Pixels and colours are 0xAARRGGBB, premultiplied. Additive light is then a colour with no alpha,
 * so it shares a batch with normal blending. */
typedef struct weft_Bitmap {
    uint32_t *pixels;
    int width, height;
    int stride; /* in pixels */
} weft_Bitmap;

/* Whole pixels; right and bottom are exclusive. */
typedef struct weft_PixelBox {
    int left, top, right, bottom;
} weft_PixelBox;

typedef struct weft_Region {
    uint16_t x, y, width, height;
    uint8_t page;
} weft_Region;

enum {
    WEFT_MAX_ATLAS_PAGES = 255,
    WEFT_SOLID_PAGE = 255, /* no image: every page starts with white texels, so any will do */
    WEFT_MAX_IMAGE_SIDE = 8190
};

typedef enum weft_AtlasKind { WEFT_PAGE_SHARP, WEFT_PAGE_SMOOTH, WEFT_PAGE_GLYPHS } weft_AtlasKind;

typedef struct weft_AtlasPage {
    weft_Bitmap bitmap;
    weft_AtlasKind kind;
    weft_PixelBox dirty; /* changed since a back end last uploaded it */
    int shelf_x, shelf_y, shelf_height;
} weft_AtlasPage;

typedef struct weft_Atlas {
    weft_AtlasPage pages[WEFT_MAX_ATLAS_PAGES];
    int count;
} weft_Atlas;

enum {
    WEFT_QUAD_MULTIPLY = 1,
    WEFT_QUAD_CELL = 2 /* part of an image: filtering must not reach its neighbours */
};

/* Convex, in output pixels. With an image it is a parallelogram whose corners show the source's
 * top left, top right, bottom right and bottom left. */
typedef struct weft_Quad {
    float x[4], y[4];
    uint16_t u0, v0, u1, v1;
    uint32_t color;
    uint16_t clip;
    uint8_t page, flags;
} weft_Quad;

typedef struct weft_Frame {
    const weft_Quad *quads;
    const uint32_t *order; /* indices of quads, back to front */
    size_t count;
    const weft_PixelBox *clips;
    uint32_t clear; /* the colour under everything */
    weft_Atlas *atlas;
} weft_Frame;

/* Copies an image in. False when memory or pages run out. */
bool weft_atlas_add(weft_Atlas *atlas, const weft_Bitmap *image, weft_AtlasKind kind,
                    weft_Region *region);
void weft_atlas_overwrite(weft_Atlas *atlas, const weft_Bitmap *image, weft_Region region);
/* Makes the pages of one kind empty, keeping their memory. */
void weft_atlas_recycle(weft_Atlas *atlas, weft_AtlasKind kind);
void weft_atlas_free(weft_Atlas *atlas);

/* The software renderer. Its output is the same on every machine. */
void weft_rasterize(const weft_Frame *frame, const weft_Bitmap *target);

/* a * b / 255, rounded. */
static inline uint32_t weft_scale_byte(uint32_t a, uint32_t b) {
    uint32_t product = a * b;
    return (product + (product >> 8) + 128) >> 8;
}

static inline uint32_t weft_premultiply(uint32_t r, uint32_t g, uint32_t b, uint32_t a) {
    return a << 24 | weft_scale_byte(r, a) << 16 | weft_scale_byte(g, a) << 8 |
           weft_scale_byte(b, a);
}

#endif
