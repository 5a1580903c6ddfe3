/* Turns a world into a frame. This is what a platform needs of weft/render; it also works on a
 * world that does not import that module. */
#ifndef WEFTP_RENDER_RENDERER_H
#define WEFTP_RENDER_RENDERER_H

#include <weft/app.h>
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
    int (*kerning)(void *context, uint32_t left, uint32_t right);
} weftp_Media;

/* Where the screen lies in an output of some size. */
typedef struct weftp_Layout {
    weft_Vec2 screen; /* in screen units */
    float scale;      /* pixels for each */
    weftp_PixelBox box;
    int width, height; /* of the output */
} weftp_Layout;

weftp_Layout weftp_lay_out(weft_Vec2 screen, weft_Scaling scaling, int width, int height);

typedef struct weftp_FrameDesc {
    weftp_Layout layout;
    weft_Color background;
    float alpha, frame_seconds, step_seconds;
    void (*overlay)(weft_App *app, weft_Canvas *canvas);
    weft_App *app;
} weftp_FrameDesc;

weft_Canvas *weftp_canvas_create(const weftp_Media *media);
void weftp_canvas_destroy(weft_Canvas *canvas);

/* The frame lasts until the canvas is next used. What does not fit in memory is left out. */
weftp_Frame weftp_canvas_record(weft_Canvas *canvas, const weft_World *world,
                                const weftp_FrameDesc *desc);

/* Loads every texture now, so that none stalls a frame. */
void weftp_canvas_preload(weft_Canvas *canvas, const weft_World *world);
bool weftp_canvas_reload_texture(weft_Canvas *canvas, const weft_World *world, uint32_t texture,
                                 const char *path, weft_Error *error);
/* For an image outside the catalog. Gives how many of those loaded are from that file, and writes
 * the error only if one failed. */
size_t weftp_canvas_reload_file(weft_Canvas *canvas, const char *file, const char *path,
                                weft_Error *error);
/* For when a font has changed. */
void weftp_forget_glyphs(weft_Canvas *canvas);

#endif
