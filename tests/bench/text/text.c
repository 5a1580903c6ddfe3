/* The time to lay out a page of wrapped text and list its quads, at first and once it is steady. */
#include <math.h>
#include <stdio.h>

#include "app/picture.h"
#include "sdl/desktop.h"
#include "signs.h"

enum { PARAGRAPHS = 20, FRAMES = 300 };

static const char TEXT[] = "Today, AVA and Yolanda took the quick way to the old ferry; it was "
                           "waving its flags, just as they hoped.";

static void draw(void *style, weft_Canvas *canvas) {
    for (int i = 0; weft_canvas_view(canvas)->ui && i < PARAGRAPHS; i++)
        weft_draw_text(canvas, (weft_Vec2){0, 25.0f * (float)i}, (weft_Color){255, 255, 255, 255},
                       style, TEXT);
}

static void measure(const char *name, weft_Canvas *canvas, const weft_World *world, uint32_t font) {
    weft_Style style = {.font = font, .size = 16, .wrap = 400};
    weftp_FrameDesc desc = {weftp_lay_out((weft_Vec2){800, 600}, WEFT_SCALING_FIT, 800, 600),
                            .overlay = draw, .context = &style};
    double first = 0, least = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = weft_clock();
        weftp_record_picture(canvas, world, &desc);
        double seconds = weft_clock() - start;
        if (!frame) first = seconds;
        least = fmin(least, seconds);
    }
    printf("| %s | %.1f | %.3f |\n", name, first * 1e3, least * 1e3);
}

int main(void) {
    weftp_Media media;
    weft_World *world = signs_world_create(NULL);
    if (!world || !weftp_media_open(&media)) return 1;
    weft_Canvas *canvas = weftp_canvas_create(&media);
    if (!canvas || !weftp_reload_font(&media, world, font_other, FONT, NULL)) return 1;
    printf("| %zu characters | ms, first frame | ms, steady |\n|---|--:|--:|\n",
           PARAGRAPHS * (sizeof TEXT - 1));
    measure("The built-in font", canvas, world, 0);
    measure("Roboto", canvas, world, font_other);
    weftp_canvas_destroy(canvas);
    weftp_media_close(&media);
    weft_world_destroy(world);
    return 0;
}
