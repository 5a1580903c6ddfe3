/* Turns a world into a frame: one pass of its draw systems for each camera, then its ui systems. */
#ifndef WEFTP_CANVAS_PASSES_H
#define WEFTP_CANVAS_PASSES_H

#include <weft/canvas.h>
#include <weft/weft.h>

#include "font.h"

/* Decoders, which the platform lends. A bitmap comes from malloc. Without them, every texture is
 * the placeholder and every font the built-in one. */
typedef struct weftp_Media {
    void *context;
    bool (*load_image)(const char *path, weftp_Bitmap *image, weft_Error *error);
    /* Makes a font the current one, at a size. */
    bool (*select_font)(void *context, const weft_World *world, uint32_t font, int size,
                        weftp_FontMetrics *metrics, weft_Error *error);
    /* False when the current font lacks the character. */
    bool (*draw_glyph)(void *context, uint32_t codepoint, weftp_GlyphImage *glyph);
    /* What to add to the whole advance of `left`, in WEFTP_SUBPIXELS. `right` is 0 for nothing. */
    int (*kerning)(void *context, uint32_t left, uint32_t right);
} weftp_Media;

/* Where the screen lies in an output of some size. */
typedef struct weftp_Layout {
    weft_Vec2 screen; /* in screen units */
    float scale;      /* pixels for each */
    weftp_PixelBox box;
    int width, height; /* of the output */
} weftp_Layout;

/* A camera's part of the screen, and what it shows. */
typedef struct weftp_Lens {
    weft_Rect viewport;
    weft_Vec2 center;
    float zoom;
    float angle; /* of the camera: the world appears turned the other way */
} weftp_Lens;

/* The size of the upright box around what it shows, in world units. */
static inline weft_Vec2 weftp_lens_extent(const weftp_Lens *lens) {
    weft_Vec2 size = {lens->viewport.width / lens->zoom, lens->viewport.height / lens->zoom};
    if (lens->angle == 0) return size;
    float cosine = fabsf(weft_cos(lens->angle)), sine = fabsf(weft_sin(lens->angle));
    return (weft_Vec2){size.x * cosine + size.y * sine, size.x * sine + size.y * cosine};
}

/* With no camera, the screen is the world. */
static inline weftp_Lens weftp_screen_lens(weft_Vec2 screen) {
    return (weftp_Lens){{0, 0, screen.x, screen.y}, {screen.x / 2, screen.y / 2}, 1, 0};
}

enum { WEFTP_MAX_CAMERAS = 64 };

typedef struct weftp_CameraPass {
    weft_Entity camera;
    weftp_Lens lens;
    weft_Vec2 shake; /* in screen units */
    weft_Color background;
    bool pixel_snap;
    /* The target of a camera that snaps. It and its children are drawn this much aside, which keeps
     * them on whole units together. */
    weft_Entity followed;
    weft_Vec2 followed_shift;
} weftp_CameraPass;

typedef struct weftp_FrameDesc {
    weftp_Layout layout;
    weft_Color background;
    float alpha, frame_seconds, step_seconds;
    void (*overlay)(void *context, weft_Canvas *canvas); /* at the end of each pass */
    void *context;
} weftp_FrameDesc;

weft_Canvas *weftp_canvas_create(const weftp_Media *media);
void weftp_canvas_destroy(weft_Canvas *canvas);

/* The cameras go back to front. The frame lasts until the canvas is next used. What does not fit in
 * memory is left out. */
weftp_Frame weftp_canvas_record(weft_Canvas *canvas, const weft_World *world,
                                const weftp_FrameDesc *desc, const weftp_CameraPass *cameras,
                                size_t camera_count);

/* Reads an image of weftp_load_image_file again. Gives how many of those loaded are from that file,
 * and writes the error only if one failed. */
size_t weftp_canvas_reload_file(weft_Canvas *canvas, const char *file, const char *path,
                                weft_Error *error);
/* For when a font has changed. */
void weftp_forget_glyphs(weft_Canvas *canvas);

#endif
