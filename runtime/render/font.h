/* The built-in font: strokes that are drawn at whatever size is asked for. */
#ifndef WEFT_RENDER_FONT_H
#define WEFT_RENDER_FONT_H

#include "frame.h"

typedef struct weft_Outline {
    const char *letter, *accent;
    int accent_lift; /* in grid units */
} weft_Outline;

typedef struct weft_FontMetrics {
    int ascent, line_height;
} weft_FontMetrics;

/* `left` and `top` lead from the pen, on the baseline, to the bitmap's corner. The bitmap is white,
 * comes from malloc, and is empty for a space. */
typedef struct weft_GlyphImage {
    weft_Bitmap bitmap;
    int left, top, advance;
} weft_GlyphImage;

weft_Outline weft_font_outline(uint32_t codepoint);
weft_FontMetrics weft_font_metrics(int size);
bool weft_font_glyph(int size, uint32_t codepoint, weft_GlyphImage *glyph);

#endif
