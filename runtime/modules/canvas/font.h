/* The built-in font: strokes that are drawn at whatever size is asked for. */
#ifndef WEFTP_CANVAS_FONT_H
#define WEFTP_CANVAS_FONT_H

#include "frame.h"

typedef struct weftp_Outline {
    const char *letter, *accent;
    int accent_lift; /* in grid units */
} weftp_Outline;

typedef struct weftp_FontMetrics {
    int ascent, line_height;
} weftp_FontMetrics;

/* `left` and `top` lead from the pen, on the baseline, to the bitmap's corner. The bitmap is white,
 * comes from malloc, and is empty for a space. */
typedef struct weftp_GlyphImage {
    weftp_Bitmap bitmap;
    int left, top, advance;
} weftp_GlyphImage;

weftp_Outline weftp_font_outline(uint32_t codepoint);
weftp_FontMetrics weftp_font_metrics(int size);
bool weftp_font_glyph(int size, uint32_t codepoint, weftp_GlyphImage *glyph);

#endif
