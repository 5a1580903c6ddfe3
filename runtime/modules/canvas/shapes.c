/* Circles, boxes and lines. */
#include <stdlib.h>

#include "painter.h"

/* Up to this radius in pixels, a circle is one quad that shows a cached, smooth disc. */
enum { LARGEST_DISC = 256, MAX_SEGMENTS = 256 };

void weftp_paint_turned(const weftp_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                        const weftp_Region *source, uint8_t flags) {
    float reach = fabsf(box.x) + fabsf(box.y) + fabsf(box.width) + fabsf(box.height);
    if (!weftp_in_sight(brush, center, reach)) return;
    float sine = weft_sin(angle), cosine = weft_cos(angle), x[4], y[4];
    for (int i = 0; i < 4; i++) {
        float across = box.x + (i == 1 || i == 2 ? box.width : 0);
        float down = box.y + (i >= 2 ? box.height : 0);
        x[i] = center.x + across * cosine - down * sine;
        y[i] = center.y + across * sine + down * cosine;
    }
    weftp_paint(brush, x, y, source, flags);
}

/* Keys of discs are below those of letters. */
static const weftp_Glyph *disc_image(weft_Canvas *canvas, int radius) {
    const weftp_Glyph *known = weftp_table_find(&canvas->glyphs, (uint64_t)radius, sizeof *known);
    if (known) return known;
    int side = 2 * radius + 2;
    uint32_t *pixels = malloc((size_t)side * (size_t)side * sizeof *pixels);
    if (!pixels) return NULL;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float dx = (float)(x - radius) - 0.5f, dy = (float)(y - radius) - 0.5f;
            float cover = (float)radius + 0.5f - sqrtf(dx * dx + dy * dy);
            pixels[y * side + x] =
                (uint32_t)(weftp_least(weftp_most(cover, 0), 1) * 255 + 0.5f) * 0x01010101u;
        }
    }
    weftp_GlyphImage image = {.bitmap = {pixels, side, side, side}};
    return weftp_cache_glyph(canvas, (uint64_t)radius, &image);
}

static void paint_ring(const weftp_Brush *brush, weft_Vec2 center, float inner, float outer) {
    int segments = (int)weftp_least(8 + 4 * sqrtf(outer), MAX_SEGMENTS);
    weft_Vec2 last = {1, 0};
    for (int i = 1; i <= segments; i++) {
        float angle = 2 * WEFT_PI * (float)(i % segments) / (float)segments;
        weft_Vec2 next = {weft_cos(angle), weft_sin(angle)};
        const float x[] = {center.x + last.x * inner, center.x + last.x * outer,
                           center.x + next.x * outer, center.x + next.x * inner};
        const float y[] = {center.y + last.y * inner, center.y + last.y * outer,
                           center.y + next.y * outer, center.y + next.y * inner};
        weftp_paint(brush, x, y, NULL, 0);
        last = next;
    }
}

void weftp_paint_disc(const weftp_Brush *brush, weft_Vec2 center, float radius) {
    if (!(radius > 0) || !weftp_in_sight(brush, center, radius + 1)) return;
    if (radius > LARGEST_DISC) {
        paint_ring(brush, center, 0, radius);
        return;
    }
    int cached = radius < 1.5f ? 1 : (int)(radius + 0.5f);
    if (cached > 32) cached = (cached + 15) / 16 * 16;
    const weftp_Glyph *disc = disc_image(brush->canvas, cached);
    float half = radius * (float)(cached + 1) / (float)cached;
    if (disc)
        weftp_paint_upright(brush, center.x - half, center.y - half, center.x + half,
                            center.y + half, &disc->region, 0);
}

/* An outline is never thinner than a pixel, or it would flicker. */
static float stroke_width(const weftp_Brush *brush, float thickness) {
    return weftp_most(thickness * brush->mapping.scale, 1);
}

void weft_draw_circle(weft_Canvas *canvas, weft_Vec2 center, float radius, weft_Color color,
                      const weft_Style *style) {
    weftp_Brush brush;
    style = weftp_style_or_default(style);
    if (!weftp_take_brush(&brush, canvas, style, color, center.y)) return;
    center = weftp_to_pixels(&brush, center);
    radius *= brush.mapping.scale;
    float inner = radius - stroke_width(&brush, style->outline);
    if (!(style->outline > 0 && inner > 0))
        weftp_paint_disc(&brush, center, radius);
    else if (weftp_in_sight(&brush, center, radius))
        paint_ring(&brush, center, inner, radius);
}

/* `box` is in pixels from the center. An outline lies inside it, as four strips. */
static void paint_box(const weftp_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                      float outline) {
    float edge = weftp_snap(stroke_width(brush, outline));
    if (!(outline > 0) || 2 * edge >= weftp_least(box.width, box.height)) {
        weftp_paint_turned(brush, center, box, angle, NULL, 0);
        return;
    }
    const weft_Rect strips[] = {
        {box.x, box.y, box.width, edge},
        {box.x, box.y + box.height - edge, box.width, edge},
        {box.x, box.y + edge, edge, box.height - 2 * edge},
        {box.x + box.width - edge, box.y + edge, edge, box.height - 2 * edge}};
    for (int i = 0; i < 4; i++) weftp_paint_turned(brush, center, strips[i], angle, NULL, 0);
}

void weft_draw_box(weft_Canvas *canvas, weft_Vec2 center, weft_Vec2 size, float angle,
                   weft_Color color, const weft_Style *style) {
    weftp_Brush brush;
    style = weftp_style_or_default(style);
    if (!(size.x > 0 && size.y > 0) || !weftp_take_brush(&brush, canvas, style, color, center.y))
        return;
    size = (weft_Vec2){size.x * brush.mapping.scale, size.y * brush.mapping.scale};
    paint_box(&brush, weftp_to_pixels(&brush, center),
              (weft_Rect){-size.x / 2, -size.y / 2, size.x, size.y}, angle, style->outline);
}

void weft_draw_rect(weft_Canvas *canvas, weft_Rect rect, weft_Color color,
                    const weft_Style *style) {
    weftp_Brush brush;
    style = weftp_style_or_default(style);
    if (!(rect.width > 0 && rect.height > 0) ||
        !weftp_take_brush(&brush, canvas, style, color, rect.y + rect.height))
        return;
    weft_Vec2 from = weftp_to_pixels(&brush, (weft_Vec2){rect.x, rect.y});
    weft_Vec2 to = weftp_to_pixels(&brush, (weft_Vec2){rect.x + rect.width, rect.y + rect.height});
    from = (weft_Vec2){weftp_snap(from.x), weftp_snap(from.y)};
    to = (weft_Vec2){weftp_snap(to.x), weftp_snap(to.y)};
    if (style->outline > 0)
        paint_box(&brush, from, (weft_Rect){0, 0, to.x - from.x, to.y - from.y}, 0, style->outline);
    else
        weftp_paint_upright(&brush, from.x, from.y, to.x, to.y, NULL, 0);
}

void weft_draw_line(weft_Canvas *canvas, weft_Vec2 from, weft_Vec2 to, float thickness,
                    weft_Color color, const weft_Style *style) {
    weftp_Brush brush;
    if (!(thickness > 0) ||
        !weftp_take_brush(&brush, canvas, weftp_style_or_default(style), color, from.y))
        return;
    from = weftp_to_pixels(&brush, from);
    to = weftp_to_pixels(&brush, to);
    float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
    if (length == 0) return;
    float half = stroke_width(&brush, thickness) / 2;
    weft_Vec2 side = {-dy / length * half, dx / length * half};
    const float x[] = {from.x - side.x, to.x - side.x, to.x + side.x, from.x + side.x};
    const float y[] = {from.y - side.y, to.y - side.y, to.y + side.y, from.y + side.y};
    weftp_paint(&brush, x, y, NULL, 0);
}
