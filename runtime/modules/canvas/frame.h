/* What a canvas hands to a back end: quads in drawing order, and the atlas they sample. */
#ifndef WEFTP_CANVAS_FRAME_H
#define WEFTP_CANVAS_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Pixels and colours are 0xAARRGGBB, premultiplied. Additive light is then a colour with no alpha,
 * so it shares a batch with normal blending. */
typedef struct weftp_Bitmap {
    uint32_t *pixels;
    int width, height;
    int stride; /* in pixels */
} weftp_Bitmap;

/* Whole pixels; right and bottom are exclusive. */
typedef struct weftp_PixelBox {
    int left, top, right, bottom;
} weftp_PixelBox;

typedef struct weftp_Region {
    uint16_t x, y, width, height;
    uint8_t page;
} weftp_Region;

enum {
    WEFTP_MAX_ATLAS_PAGES = 255,
    WEFTP_SOLID_PAGE = 255, /* no image: every page starts with white texels, so any will do */
    WEFTP_MAX_IMAGE_SIDE = 8190
};

typedef enum weftp_AtlasKind {
    WEFTP_PAGE_SHARP,
    WEFTP_PAGE_SMOOTH,
    WEFTP_PAGE_GLYPHS
} weftp_AtlasKind;

typedef struct weftp_AtlasPage {
    weftp_Bitmap bitmap;
    weftp_AtlasKind kind;
    weftp_PixelBox dirty; /* changed since a back end last uploaded it */
    int shelf_x, shelf_y, shelf_height;
} weftp_AtlasPage;

typedef struct weftp_Atlas {
    weftp_AtlasPage pages[WEFTP_MAX_ATLAS_PAGES];
    int count;
} weftp_Atlas;

enum {
    WEFTP_QUAD_MULTIPLY = 1,
    WEFTP_QUAD_CELL = 2 /* part of an image: filtering must not reach its neighbours */
};

/* Convex, in output pixels. With an image it is a parallelogram whose corners show the source's
 * top left, top right, bottom right and bottom left. */
typedef struct weftp_Quad {
    float x[4], y[4];
    uint16_t u0, v0, u1, v1;
    uint32_t color;
    uint16_t clip;
    uint8_t page, flags;
} weftp_Quad;

typedef struct weftp_Frame {
    const weftp_Quad *quads;
    const uint32_t *order; /* indices of quads, back to front */
    size_t count;
    const weftp_PixelBox *clips;
    uint32_t clear; /* the colour under everything */
    weftp_Atlas *atlas;
} weftp_Frame;

/* Copies an image in. False when memory or pages run out. */
bool weftp_atlas_add(weftp_Atlas *atlas, const weftp_Bitmap *image, weftp_AtlasKind kind,
                     weftp_Region *region);
void weftp_atlas_overwrite(weftp_Atlas *atlas, const weftp_Bitmap *image, weftp_Region region);
/* Makes the pages of one kind empty, keeping their memory. */
void weftp_atlas_recycle(weftp_Atlas *atlas, weftp_AtlasKind kind);
void weftp_atlas_free(weftp_Atlas *atlas);

/* The software renderer. Its output is the same on every machine. */
void weftp_rasterize(const weftp_Frame *frame, const weftp_Bitmap *target);

/* a * b / 255, rounded. */
static inline uint32_t weftp_scale_byte(uint32_t a, uint32_t b) {
    uint32_t product = a * b;
    return (product + (product >> 8) + 128) >> 8;
}

static inline uint32_t weftp_premultiply(uint32_t r, uint32_t g, uint32_t b, uint32_t a) {
    return a << 24 | weftp_scale_byte(r, a) << 16 | weftp_scale_byte(g, a) << 8 |
           weftp_scale_byte(b, a);
}

#endif
