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
    int own_size; /* of a bitmap font: that at which its pixels are the output's; else 0 */
} weftp_FontMetrics;

/* Kerning is measured in these parts of a pixel. */
enum { WEFTP_SUBPIXELS = 64 };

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
