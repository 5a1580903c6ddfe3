/* Text. Glyphs are cached at the size they have on the output, so they stay sharp at any zoom. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "painter.h"

enum { LARGEST_GLYPH = 256, REPLACEMENT_CHARACTER = 0xfffd, TAB_SPACES = 4 };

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

static uint32_t next_codepoint(const char **cursor) {
    const unsigned char *at = (const unsigned char *)*cursor;
    uint32_t first = *at++;
    int more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0 ? 1 : 0;
    uint32_t least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80;
    uint32_t codepoint = first & 0x3fu >> more;
    for (; more && (*at & 0xc0) == 0x80; more--) codepoint = codepoint << 6 | (*at++ & 0x3fu);
    *cursor = (const char *)at;
    if (first < 0x80) return first;
    bool valid = !more && first < 0xf8 && codepoint >= least && codepoint <= 0x10ffff &&
                 (codepoint < 0xd800 || codepoint > 0xdfff);
    return valid ? codepoint : REPLACEMENT_CHARACTER;
}

static bool open_face(Face *face, weft_Canvas *canvas, const weft_Style *style, float scale) {
    float wanted = (style->size != 0 ? style->size : 16) * scale;
    if (!(wanted >= 1 && wanted < 1e6f)) return false;
    /* Large sizes are few and stretched, so that a zoom does not draw new glyphs in every frame. */
    int size = (int)(wanted + 0.5f);
    if (size > 64) size = size > LARGEST_GLYPH ? LARGEST_GLYPH : (size + 15) / 16 * 16;
    float stretch = size > 64 ? wanted / (float)size : 1;
    *face =
        (Face){canvas, 0, size, stretch, style->wrap * scale / stretch, weftp_font_metrics(size)};

    const weftp_Media *media = &canvas->media;
    weft_Error error;
    if (!style->font || !media->select_font) return true;
    if (media->select_font(media->context, canvas->world, style->font, size, &face->metrics,
                           &error))
        face->font = style->font;
    else if (weftp_first_complaint(canvas, style->font))
        weft_warn(canvas->world, "%s; using the built-in font", error.message);
    return true;
}

/* What a font lacks comes from the built-in one. */
static weftp_Glyph find_glyph(const Face *face, uint32_t codepoint) {
    if (codepoint == '\t') return (weftp_Glyph){.advance = (int16_t)(face->size * TAB_SPACES / 3)};
    if (codepoint < ' ' || codepoint == 0xfeff) return (weftp_Glyph){0};
    weft_Canvas *canvas = face->canvas;
    uint64_t key = (uint64_t)face->font << 32 | (uint64_t)face->size << 21 | codepoint;
    const weftp_Glyph *glyph = weftp_table_find(&canvas->glyphs, key, sizeof *glyph);
    if (glyph) return *glyph;
    weftp_GlyphImage image;
    if ((face->font && canvas->media.draw_glyph(canvas->media.context, codepoint, &image)) ||
        weftp_font_glyph(face->size, codepoint, &image))
        glyph = weftp_cache_glyph(canvas, key, &image);
    return glyph ? *glyph : (weftp_Glyph){0};
}

static float kerning(const Face *face, uint32_t left, uint32_t right) {
    const weftp_Media *media = &face->canvas->media;
    return face->font && left ? (float)media->kerning(media->context, left, right) : 0;
}

/* A line that is too wide breaks at its last space, or else before the letter that does not fit. */
static Line measure_line(const Face *face, const char *start) {
    Line at_space = {0};
    float width = 0;
    const char *at = start;
    for (uint32_t previous = 0; *at && *at != '\n';) {
        const char *here = at;
        uint32_t codepoint = next_codepoint(&at);
        float wider =
            width + kerning(face, previous, codepoint) + (float)find_glyph(face, codepoint).advance;
        if (codepoint == ' ' && previous != ' ') at_space = (Line){here, at, width};
        if (codepoint == ' ') at_space.next = at;
        if (face->wrap > 0 && wider > face->wrap && codepoint != ' ' && here > start)
            return at_space.end && at_space.end > start ? at_space : (Line){here, here, width};
        width = wider;
        previous = codepoint;
    }
    return (Line){at, *at ? at + 1 : NULL, width};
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
                       const char *end, weft_Vec2 pen) {
    float stretch = face->stretch;
    for (uint32_t previous = 0; text < end && pen.x < brush->right + (float)face->size * stretch;) {
        uint32_t codepoint = next_codepoint(&text);
        weftp_Glyph glyph = find_glyph(face, codepoint);
        pen.x += kerning(face, previous, codepoint) * stretch;
        float left = pen.x + (float)glyph.left * stretch, top = pen.y + (float)glyph.top * stretch;
        if (glyph.region.width)
            weftp_paint_upright(brush, left, top, left + (float)glyph.region.width * stretch,
                                top + (float)glyph.region.height * stretch, &glyph.region, 0);
        pen.x += (float)glyph.advance * stretch;
        previous = codepoint;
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
