/* Text. Glyphs are cached at the size they have on the output, so they stay sharp at any zoom. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "line_breaks.h"
#include "painter.h"

enum { LARGEST_EXACT_SIZE = 64, LARGEST_GLYPH = 256, LARGEST_CRISP_SIZE = 1024 };
enum { REPLACEMENT_CHARACTER = 0xfffd, TAB_SPACES = 4 };

/* A font at the size it is cached in. Lengths are in its pixels. */
typedef struct Face {
    weft_Canvas *canvas;
    uint32_t font;
    int size;
    float stretch; /* output pixels for each of its own */
    float wrap;
    weftp_FontMetrics metrics;
} Face;

typedef struct Line {
    const char *end, *next; /* next is NULL after the last line */
    float width;
} Line;

static WEFT_INLINE uint32_t next_codepoint(const char **cursor) {
    const unsigned char *at = (const unsigned char *)*cursor;
    uint32_t first = *at++;
    *cursor = (const char *)at;
    if (first < 0x80) return first;
    int more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0 ? 1 : 0;
    uint32_t least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80;
    uint32_t codepoint = first & 0x3fu >> more;
    for (; more && (*at & 0xc0) == 0x80; more--) codepoint = codepoint << 6 | (*at++ & 0x3fu);
    *cursor = (const char *)at;
    bool valid = !more && first < 0xf8 && codepoint >= least && codepoint <= 0x10ffff &&
                 (codepoint < 0xd800 || codepoint > 0xdfff);
    return valid ? codepoint : REPLACEMENT_CHARACTER;
}

/* Large sizes are few and stretched, so that a zoom does not draw new glyphs in every frame. A
 * bitmap font keeps its whole multiples, which stretching would blur. */
static bool choose_size(Face *face, float wanted, int own_size) {
    if (!(wanted >= 1 && wanted < 1e6f)) return false;
    int size = (int)(wanted + 0.5f);
    bool is_exact = size <= LARGEST_EXACT_SIZE ||
                    (own_size && size % own_size == 0 && size <= LARGEST_CRISP_SIZE);
    face->size = is_exact ? size : size > LARGEST_GLYPH ? LARGEST_GLYPH : (size + 15) / 16 * 16;
    face->stretch = is_exact ? 1 : wanted / (float)face->size;
    return true;
}

static void select_font(Face *face, uint32_t font) {
    weft_Canvas *canvas = face->canvas;
    const weftp_Media *media = &canvas->media;
    weft_Error error;
    face->font = 0;
    face->metrics = weftp_font_metrics(face->size);
    if (!font || !media->select_font) return;
    if (media->select_font(media->context, canvas->world, font, face->size, &face->metrics, &error))
        face->font = font;
    else if (weftp_first_complaint(canvas, font))
        weft_warn(canvas->world, "%s; using the built-in font", error.message);
}

static bool open_face(Face *face, weft_Canvas *canvas, const weft_Style *style, float scale) {
    *face = (Face){.canvas = canvas};
    if (!choose_size(face, (style->size != 0 ? style->size : 16) * scale, 0)) return false;
    select_font(face, style->font);
    int own_size = face->metrics.own_size, first_size = face->size;
    if (own_size &&
        !choose_size(face, (style->size != 0 ? style->size : (float)own_size) * scale, own_size))
        return false;
    if (face->size != first_size) select_font(face, style->font);
    face->wrap = style->wrap * scale / face->stretch;
    return true;
}

static bool is_invisible(uint32_t codepoint) {
    return codepoint < ' ' || codepoint == 0xfeff || codepoint == WEFTP_ZERO_WIDTH_SPACE;
}

/* What a font lacks comes from the built-in one. */
static const weftp_Glyph *draw_glyph(const Face *face, uint64_t key, uint32_t codepoint) {
    const weftp_Media *media = &face->canvas->media;
    weftp_GlyphImage image;
    bool drawn = (face->font && media->draw_glyph(media->context, codepoint, &image)) ||
                 weftp_font_glyph(face->size, codepoint, &image);
    return drawn ? weftp_cache_glyph(face->canvas, key, &image) : NULL;
}

static WEFT_INLINE weftp_Glyph find_glyph(const Face *face, uint32_t codepoint) {
    if (codepoint == '\t') return (weftp_Glyph){.advance = (int16_t)(face->size * TAB_SPACES / 3)};
    if (is_invisible(codepoint)) return (weftp_Glyph){0};
    uint64_t key = (uint64_t)face->font << 32 | (uint64_t)face->size << 21 | codepoint;
    const weftp_Glyph *glyph = weftp_table_find(&face->canvas->glyphs, key, sizeof *glyph);
    if (WEFT_RARELY(!glyph)) glyph = draw_glyph(face, key, codepoint);
    return glyph ? *glyph : (weftp_Glyph){0};
}

/* Where a line has come to. Fractions of a pixel add up, and each glyph is drawn at a whole one. */
typedef struct Pen {
    int64_t x;         /* in WEFTP_SUBPIXELS, past the whole advance of the last character */
    uint32_t previous; /* that character, or 0 */
} Pen;

static WEFT_INLINE int kerning(const Face *face, uint32_t left, uint32_t right) {
    const weftp_Media *media = &face->canvas->media;
    if (!face->font || is_invisible(left)) return 0;
    return media->kerning(media->context, left, is_invisible(right) ? 0 : right);
}

static float whole_pixels(int64_t x) {
    int64_t pixels = (x & -(int64_t)WEFTP_SUBPIXELS) / WEFTP_SUBPIXELS;
    return (float)pixels;
}

/* Gives where the glyph goes. */
static WEFT_INLINE float advance(const Face *face, Pen *pen, uint32_t codepoint,
                                 const weftp_Glyph *glyph) {
    int64_t x = pen->x + kerning(face, pen->previous, codepoint);
    *pen = (Pen){x + (int64_t)glyph->advance * WEFTP_SUBPIXELS, codepoint};
    return whole_pixels(x);
}

static float width_at(const Face *face, Pen pen) {
    return whole_pixels(pen.x + kerning(face, pen.previous, 0));
}

/* A line that is too wide breaks at the last place where it may, or else before the letter that
 * does not fit. */
static Line measure_line(const Face *face, const char *start) {
    Line at_break = {0};
    Pen pen = {0, 0};
    const char *at = start;
    while (*at && *at != '\n') {
        const char *here = at;
        uint32_t codepoint = next_codepoint(&at);
        weftp_Glyph glyph = find_glyph(face, codepoint);
        Pen before = pen;
        advance(face, &pen, codepoint, &glyph);
        if (!(face->wrap > 0)) continue;
        bool is_space = codepoint == ' ';
        if (before.previous != ' ' &&
            (is_space || weftp_may_break_between(before.previous, codepoint)))
            at_break = (Line){here, here, width_at(face, before)};
        if (is_space) at_break.next = at;
        bool is_near_the_end = whole_pixels(pen.x) + 1 > face->wrap;
        if (is_near_the_end && !is_space && here > start && width_at(face, pen) > face->wrap)
            return at_break.end && at_break.end > start
                       ? at_break
                       : (Line){here, here, width_at(face, before)};
    }
    return (Line){at, *at ? at + 1 : NULL, width_at(face, pen)};
}

static weft_Vec2 measure(const Face *face, const char *text) {
    weft_Vec2 size = {0, 0};
    while (text) {
        Line line = measure_line(face, text);
        size =
            (weft_Vec2){weftp_most(size.x, line.width), size.y + (float)face->metrics.line_height};
        text = line.next;
    }
    return (weft_Vec2){size.x * face->stretch, size.y * face->stretch};
}

weft_Vec2 weft_measure_text(weft_Canvas *canvas, const weft_Style *style, const char *text) {
    style = weftp_style_or_default(style);
    float scale = canvas->mappings[style->space ? WEFT_SPACE_SCREEN : WEFT_SPACE_WORLD].scale;
    Face face;
    if (!open_face(&face, canvas, style, scale)) return (weft_Vec2){0, 0};
    weft_Vec2 size = measure(&face, text);
    return (weft_Vec2){size.x / scale, size.y / scale};
}

static void paint_line(const weftp_Brush *brush, const Face *face, const char *text,
                       const char *end, weft_Vec2 origin) {
    float stretch = face->stretch, x = origin.x;
    for (Pen pen = {0, 0}; text < end && x < brush->right + (float)face->size * stretch;) {
        uint32_t codepoint = next_codepoint(&text);
        weftp_Glyph glyph = find_glyph(face, codepoint);
        x = origin.x + advance(face, &pen, codepoint, &glyph) * stretch;
        float left = x + (float)glyph.left * stretch, top = origin.y + (float)glyph.top * stretch;
        if (glyph.region.width)
            weftp_paint_upright(brush, left, top, left + (float)glyph.region.width * stretch,
                                top + (float)glyph.region.height * stretch, &glyph.region, 0);
    }
}

void weft_draw_text(weft_Canvas *canvas, weft_Vec2 at, weft_Color color, const weft_Style *style,
                    const char *text) {
    weftp_Brush brush;
    Face face;
    style = weftp_style_or_default(style);
    if (!text || !weftp_take_brush(&brush, canvas, style, color, at.y) ||
        !open_face(&face, canvas, style, brush.mapping.scale))
        return;
    int align = style->align >= 0 && style->align <= WEFT_ALIGN_BOTTOM_RIGHT ? style->align : 0;
    int column = align % 3, row = align / 3;
    float line_height = (float)face.metrics.line_height * face.stretch;
    at = weftp_to_pixels(&brush, at);
    if (!weftp_in_sight(&brush, at, 2 * line_height * (float)(strlen(text) + 1))) return;

    float top = weftp_snap(at.y - (row ? measure(&face, text).y * (float)row / 2 : 0));
    while (text && top < brush.bottom + line_height) {
        Line line = measure_line(&face, text);
        weft_Vec2 pen = {weftp_snap(at.x - line.width * face.stretch * (float)column / 2),
                         top + (float)face.metrics.ascent * face.stretch};
        if (top + 2 * line_height > brush.top) paint_line(&brush, &face, text, line.end, pen);
        top += line_height;
        text = line.next;
    }
}

void weft_draw_textf(weft_Canvas *canvas, weft_Vec2 at, weft_Color color, const weft_Style *style,
                     const char *format, ...) {
    char short_text[512], *long_text = NULL;
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started */
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof short_text) long_text = malloc((size_t)length + 1);
    va_start(arguments, format);
    if (long_text) vsnprintf(long_text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    if (length >= 0) weft_draw_text(canvas, at, color, style, long_text ? long_text : short_text);
    free(long_text);
}
