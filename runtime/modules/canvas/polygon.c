/* Polygons. A filled one is cut into horizontal bands at its corners, and each band into
 * trapezoids, which serves convex and concave alike. */
#include <stdlib.h>

#include "painter.h"

enum { POINTS_ON_STACK = 32 };

/* Where an edge enters and leaves a band. */
typedef struct Crossing {
    float top, bottom;
} Crossing;

typedef struct Work {
    weft_Vec2 *points; /* in pixels */
    float *levels;
    Crossing *crossings;
    size_t count;
} Work;

static int compare_levels(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static int compare_crossings(const void *a, const void *b) {
    const Crossing *first = a, *second = b;
    return compare_levels(&(float){first->top + first->bottom},
                          &(float){second->top + second->bottom});
}

static void fill_band(const weftp_Brush *brush, const Work *work, float top, float bottom) {
    size_t found = 0;
    for (size_t i = 0; i < work->count; i++) {
        weft_Vec2 a = work->points[i], b = work->points[(i + 1) % work->count];
        if (weftp_least(a.y, b.y) > top || weftp_most(a.y, b.y) < bottom) continue;
        float slope = (b.x - a.x) / (b.y - a.y);
        work->crossings[found++] =
            (Crossing){a.x + (top - a.y) * slope, a.x + (bottom - a.y) * slope};
    }
    qsort(work->crossings, found, sizeof(Crossing), compare_crossings);

    /* Edges that cross within the band: halve it until that no longer shows. */
    for (size_t i = 1; i < found && bottom - top > 1; i++) {
        Crossing left = work->crossings[i - 1], right = work->crossings[i];
        if (left.top - right.top < 0.5f && left.bottom - right.bottom < 0.5f) continue;
        fill_band(brush, work, top, (top + bottom) / 2);
        fill_band(brush, work, (top + bottom) / 2, bottom);
        return;
    }
    for (size_t i = 1; i < found; i += 2) {
        Crossing left = work->crossings[i - 1], right = work->crossings[i];
        weftp_paint(brush, (const float[]){left.top, right.top, right.bottom, left.bottom},
                    (const float[]){top, top, bottom, bottom}, NULL, 0);
    }
}

static void fill(const weftp_Brush *brush, const Work *work, const weft_Vec2 *points) {
    float left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < work->count; i++) {
        weft_Vec2 point = work->points[i] = weftp_to_pixels(brush, points[i]);
        if (!(fabsf(point.x) + fabsf(point.y) < 1e15f)) return;
        work->levels[i] = weftp_least(weftp_most(point.y, brush->top), brush->bottom);
        left = weftp_least(left, point.x);
        right = weftp_most(right, point.x);
    }
    if (right <= brush->left || left >= brush->right) return;
    qsort(work->levels, work->count, sizeof(float), compare_levels);
    for (size_t i = 1; i < work->count; i++)
        if (work->levels[i] > work->levels[i - 1])
            fill_band(brush, work, work->levels[i - 1], work->levels[i]);
}

static weft_Vec2 normal_of(weft_Vec2 from, weft_Vec2 to) {
    float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
    return length > 0 ? (weft_Vec2){-dy / length, dx / length} : (weft_Vec2){0, 0};
}

/* From a corner to where the outsides of its two strokes meet; cut short at a spike. */
static weft_Vec2 mitre(const weft_Vec2 *points, size_t count, size_t at, float half) {
    weft_Vec2 in = normal_of(points[(at + count - 1) % count], points[at]);
    weft_Vec2 out = normal_of(points[at], points[(at + 1) % count]);
    float reach = half / weftp_most(1 + in.x * out.x + in.y * out.y, 0.25f);
    return (weft_Vec2){(in.x + out.x) * reach, (in.y + out.y) * reach};
}

static void outline(const weftp_Brush *brush, const weft_Vec2 *points, size_t count,
                    float thickness) {
    float half = weftp_most(thickness * brush->mapping.scale, 1) / 2;
    weft_Vec2 from = weftp_to_pixels(brush, points[count - 1]);
    weft_Vec2 from_side = mitre(points, count, count - 1, half);
    for (size_t i = 0; i < count; i++) {
        weft_Vec2 to = weftp_to_pixels(brush, points[i]), side = mitre(points, count, i, half);
        const float x[] = {from.x - from_side.x, to.x - side.x, to.x + side.x,
                           from.x + from_side.x};
        const float y[] = {from.y - from_side.y, to.y - side.y, to.y + side.y,
                           from.y + from_side.y};
        weftp_paint(brush, x, y, NULL, 0);
        from = to;
        from_side = side;
    }
}

void weft_draw_polygon(weft_Canvas *canvas, const weft_Vec2 *points, size_t count, weft_Color color,
                       const weft_Style *style) {
    if (count < 3) return;
    float lowest = points[0].y;
    for (size_t i = 1; i < count; i++) lowest = weftp_most(lowest, points[i].y);
    weftp_Brush brush;
    style = weftp_style_or_default(style);
    if (!weftp_take_brush(&brush, canvas, style, color, lowest)) return;
    if (style->outline > 0) {
        outline(&brush, points, count, style->outline);
    } else if (count <= POINTS_ON_STACK) {
        weft_Vec2 pixels[POINTS_ON_STACK];
        float levels[POINTS_ON_STACK];
        Crossing crossings[POINTS_ON_STACK];
        fill(&brush, &(Work){pixels, levels, crossings, count}, points);
    } else {
        Work work = {calloc(count, sizeof(weft_Vec2)), calloc(count, sizeof(float)),
                     calloc(count, sizeof(Crossing)), count};
        if (work.points && work.levels && work.crossings) fill(&brush, &work, points);
        free(work.points);
        free(work.levels);
        free(work.crossings);
    }
}
