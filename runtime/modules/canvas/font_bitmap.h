/* A bitmap font, as codegen/weftgen/assets/bitmap_font/pack.py has compiled it. */
#ifndef WEFTP_CANVAS_FONT_BITMAP_H
#define WEFTP_CANVAS_FONT_BITMAP_H

#include <weft/types.h>

#include "font.h"

typedef struct weftp_BitmapFont weftp_BitmapFont;

/* `type` is as in "PNG". The pixels come from malloc, and are not premultiplied. */
typedef bool weftp_PageDecoder(const void *data, size_t size, const char *type, weftp_Bitmap *page,
                               weft_Error *error);

bool weftp_is_bitmap_font(const void *data, size_t size);
/* NULL after a failure. It keeps nothing of the data. */
weftp_BitmapFont *weftp_open_bitmap_font(const void *data, size_t size, weftp_PageDecoder *decode,
                                         weft_Error *error);
void weftp_close_bitmap_font(weftp_BitmapFont *font);

/* As the functions of weftp_Media. At a whole multiple of its own size, each pixel is a square. */
weftp_FontMetrics weftp_bitmap_font_metrics(const weftp_BitmapFont *font, int size);
bool weftp_bitmap_font_glyph(const weftp_BitmapFont *font, int size, uint32_t codepoint,
                             weftp_GlyphImage *image);
int weftp_bitmap_font_kerning(const weftp_BitmapFont *font, int size, uint32_t left,
                              uint32_t right);

#endif
