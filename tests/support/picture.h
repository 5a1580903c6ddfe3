/* Draws a world with the software renderer, for tests that link weft::app and weft::sdl. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdio.h>
#include <stdlib.h>

#include "app/picture.h"
#include "render/services.h"
#include "sdl/desktop.h"
#include "testing.h"

typedef struct Studio {
    weftp_Media media;
    weft_Canvas *canvas;
    weftp_FrameDesc desc;
    weftp_Frame frame;
    weftp_Bitmap picture;
} Studio;

static inline void open_studio(Studio *studio) {
    *studio = (Studio){.desc = {.alpha = 1, .step_seconds = 1.0f / 60}};
    assert_true(weftp_media_open(&studio->media));
    studio->canvas = weftp_canvas_create(&studio->media);
}

static inline void close_studio(Studio *studio) {
    weftp_canvas_destroy(studio->canvas);
    weftp_media_close(&studio->media);
    free(studio->picture.pixels);
}

static inline void shoot_layout(Studio *studio, const weft_World *world, weftp_Layout layout) {
    free(studio->picture.pixels);
    studio->picture = (weftp_Bitmap){calloc((size_t)layout.width * (size_t)layout.height, 4),
                                     layout.width, layout.height, layout.width};
    studio->desc.layout = layout;
    studio->frame = weftp_record_picture(studio->canvas, world, &studio->desc);
    weftp_rasterize(&studio->frame, &studio->picture);
}

static inline void shoot(Studio *studio, const weft_World *world, int width, int height) {
    weft_Vec2 screen = {(float)width, (float)height};
    shoot_layout(studio, world, weftp_lay_out(screen, WEFT_SCALING_FIT, width, height));
}

/* 0xRRGGBB */
static inline uint32_t pixel(const Studio *studio, int x, int y) {
    return studio->picture.pixels[y * studio->picture.stride + x] & 0xffffff;
}

static inline int count_differing(const weftp_Bitmap *a, const weftp_Bitmap *b, int tolerance) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int differing = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        bool same = true;
        for (int shift = 0; shift < 24; shift += 8)
            same &= abs((int)(a->pixels[i] >> shift & 255) - (int)(b->pixels[i] >> shift & 255)) <=
                    tolerance;
        differing += !same;
    }
    return differing;
}

/* A picture that differs is kept as actual.png, in the working directory. */
static inline void assert_picture(const Studio *studio, const char *path) {
    weftp_Bitmap expected = {0};
    weft_Error error = {""};
    if (!studio->media.load_image(path, &expected, &error)) fail_msg("%s", error.message);
    int differing = count_differing(&studio->picture, &expected, 0);
    free(expected.pixels);
    if (differing) weftp_write_png(&studio->picture, "actual.png", NULL);
    if (differing) fail_msg("%d pixels of actual.png differ from %s", differing, path);
}

/* A world's logger that keeps the last warning; its user data is a Warnings. */
typedef struct Warnings {
    int count;
    char last[512];
} Warnings;

static inline void keep_warning(void *user, const char *message) {
    Warnings *warnings = user;
    warnings->count++;
    snprintf(warnings->last, sizeof warnings->last, "%s", message);
}

#endif
