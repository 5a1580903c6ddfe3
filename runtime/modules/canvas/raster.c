/* The software renderer: fills each quad row by row. A pixel belongs to a quad when its centre
 * does, with left and top edges included, so quads that share an edge neither overlap nor gap. */
#include "blend.h"

#include <math.h>

enum { RUN = 256, ONE = 1 << 16 };

/* Maps a pixel to a texel: u = u_origin + u_per_x * (x - x0) + u_per_y * (y - y0). */
typedef struct Sampler {
    const weftp_Quad *quad;
    const weftp_AtlasPage *page; /* NULL for a solid colour */
    float u_per_x, u_per_y, v_per_x, v_per_y;
    bool smooth;
} Sampler;

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* The first pixel whose centre is at or after the edge. */
static int first_pixel(float edge, int low, int high) {
    edge -= 0.5f;
    if (!(edge > (float)low)) return low;
    if (edge >= (float)high) return high;
    int whole = (int)edge;
    return whole + ((float)whole < edge);
}

/* Bounded, so that a run of steps cannot overflow. */
static int64_t fixed_point(float value) {
    return fabsf(value) < 1e9f ? (int64_t)(value * (float)ONE) : 0;
}

static uint32_t mix(uint32_t a, uint32_t b, uint32_t weight) {
    uint32_t rb = (a & 0x00ff00ffu) * (256 - weight) + (b & 0x00ff00ffu) * weight;
    uint32_t ag = (a >> 8 & 0x00ff00ffu) * (256 - weight) + (b >> 8 & 0x00ff00ffu) * weight;
    return (rb >> 8 & 0x00ff00ffu) | (ag & 0xff00ff00u);
}

static int64_t clamp_fixed(int64_t value, int last) {
    return value < 0 ? 0 : value > (int64_t)last * ONE ? (int64_t)last * ONE : value;
}

static void fetch(const Sampler *sampler, int x, int y, int count, uint32_t *out) {
    const weftp_Quad *quad = sampler->quad;
    size_t stride = (size_t)sampler->page->bitmap.stride;
    const uint32_t *source = sampler->page->bitmap.pixels + quad->v0 * stride + quad->u0;
    int last_u = quad->u1 - quad->u0 - 1, last_v = quad->v1 - quad->v0 - 1;
    float dx = (float)x + 0.5f - quad->x[0], dy = (float)y + 0.5f - quad->y[0];
    int64_t u = fixed_point(sampler->u_per_x * dx + sampler->u_per_y * dy);
    int64_t v = fixed_point(sampler->v_per_x * dx + sampler->v_per_y * dy);
    int64_t du = fixed_point(sampler->u_per_x), dv = fixed_point(sampler->v_per_x);

    if (sampler->smooth) {
        for (int i = 0; i < count; i++, u += du, v += dv) {
            int64_t su = clamp_fixed(u - ONE / 2, last_u), sv = clamp_fixed(v - ONE / 2, last_v);
            const uint32_t *texel = source + (size_t)(sv >> 16) * stride + (su >> 16);
            uint32_t across = (uint32_t)su >> 8 & 255, down = (uint32_t)sv >> 8 & 255;
            out[i] = mix(mix(texel[0], texel[1], across),
                         mix(texel[stride], texel[stride + 1], across), down);
        }
    } else if (dv == 0) {
        const uint32_t *row = source + (size_t)(clamp_fixed(v, last_v) >> 16) * stride;
        for (int i = 0; i < count; i++, u += du) out[i] = row[clamp_fixed(u, last_u) >> 16];
    } else {
        for (int i = 0; i < count; i++, u += du, v += dv)
            out[i] = source[(size_t)(clamp_fixed(v, last_v) >> 16) * stride +
                            (size_t)(clamp_fixed(u, last_u) >> 16)];
    }
}

static void fill_row(const Sampler *sampler, uint32_t *row, int y, int left, int right) {
    const weftp_Quad *quad = sampler->quad;
    bool multiply = quad->flags & WEFTP_QUAD_MULTIPLY;
    if (!sampler->page && !multiply && quad->color >> 24 == 255) {
        for (int x = left; x < right; x++) row[x] = quad->color;
        return;
    }
    uint32_t run[RUN];
    for (int x = left; x < right; x += RUN) {
        int count = right - x < RUN ? right - x : RUN;
        uint32_t tint = sampler->page ? quad->color : WEFTP_WHITE;
        if (sampler->page)
            fetch(sampler, x, y, count, run);
        else
            for (int i = 0; i < count; i++) run[i] = quad->color;
        if (multiply)
            blend_multiply(row + x, run, count, tint);
        else
            blend_over(row + x, run, count, tint);
    }
}

static bool aim_sampler(Sampler *sampler, const weftp_Quad *quad, const weftp_Atlas *atlas) {
    *sampler = (Sampler){.quad = quad};
    if (quad->page == WEFTP_SOLID_PAGE) return true;
    float across_x = quad->x[1] - quad->x[0], across_y = quad->y[1] - quad->y[0];
    float down_x = quad->x[3] - quad->x[0], down_y = quad->y[3] - quad->y[0];
    float area = across_x * down_y - across_y * down_x;
    if (area == 0) return false;
    float width = (float)(quad->u1 - quad->u0), height = (float)(quad->v1 - quad->v0);
    sampler->page = &atlas->pages[quad->page];
    sampler->smooth = sampler->page->kind != WEFTP_PAGE_SHARP;
    sampler->u_per_x = down_y * width / area;
    sampler->u_per_y = -down_x * width / area;
    sampler->v_per_x = -across_y * height / area;
    sampler->v_per_y = across_x * height / area;
    return true;
}

static void fill_quad(const weftp_Quad *quad, const weftp_Atlas *atlas, weftp_PixelBox clip,
                      const weftp_Bitmap *target) {
    Sampler sampler;
    if (!aim_sampler(&sampler, quad, atlas)) return;

    /* Each edge runs downwards, so two quads compute a shared one alike. */
    struct {
        float x, top, bottom, slope;
    } edges[4];
    int count = 0;
    float top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) & 3;
        if (quad->y[i] == quad->y[next]) continue;
        int a = quad->y[i] < quad->y[next] ? i : next, b = i + next - a;
        edges[count].x = quad->x[a];
        edges[count].top = quad->y[a];
        edges[count].bottom = quad->y[b];
        edges[count++].slope = (quad->x[b] - quad->x[a]) / (quad->y[b] - quad->y[a]);
        if (quad->y[a] < top) top = quad->y[a];
        if (quad->y[b] > bottom) bottom = quad->y[b];
    }

    int end = first_pixel(bottom, clip.top, clip.bottom);
    for (int y = first_pixel(top, clip.top, clip.bottom); y < end; y++) {
        float center = (float)y + 0.5f, left = INFINITY, right = -INFINITY;
        for (int i = 0; i < count; i++) {
            if (center < edges[i].top || center >= edges[i].bottom) continue;
            float x = edges[i].x + (center - edges[i].top) * edges[i].slope;
            if (x < left) left = x;
            if (x > right) right = x;
        }
        fill_row(&sampler, target->pixels + (size_t)y * target->stride, y,
                 first_pixel(left, clip.left, clip.right),
                 first_pixel(right, clip.left, clip.right));
    }
}

/* Whether each texel lands on one pixel, upright: most sprites, tiles and glyphs. */
static bool is_plain_copy(const weftp_Quad *quad) {
    return quad->page != WEFTP_SOLID_PAGE && !(quad->flags & WEFTP_QUAD_MULTIPLY) &&
           quad->y[0] == quad->y[1] && quad->x[0] == quad->x[3] &&
           quad->x[1] - quad->x[0] == (float)(quad->u1 - quad->u0) &&
           quad->y[3] - quad->y[0] == (float)(quad->v1 - quad->v0) &&
           quad->x[0] == (float)(int)quad->x[0] && quad->y[0] == (float)(int)quad->y[0];
}

static void copy_quad(const weftp_Quad *quad, const weftp_Bitmap *page, weftp_PixelBox clip,
                      const weftp_Bitmap *target) {
    int x = (int)quad->x[0], y = (int)quad->y[0];
    int left = clamp(x, clip.left, clip.right), top = clamp(y, clip.top, clip.bottom);
    int width = clamp((int)quad->x[2], clip.left, clip.right) - left;
    int height = clamp((int)quad->y[2], clip.top, clip.bottom) - top;
    if (width <= 0 || height <= 0) return;
    size_t from_stride = (size_t)page->stride, to_stride = (size_t)target->stride;
    const uint32_t *from =
        page->pixels + (size_t)(quad->v0 + top - y) * from_stride + (quad->u0 + left - x);
    uint32_t *to = target->pixels + (size_t)top * to_stride + left, tint = quad->color;
    for (int row = 0; row < height; row++)
        blend_over(to + row * to_stride, from + row * from_stride, width, tint);
}

void weftp_rasterize(const weftp_Frame *frame, const weftp_Bitmap *target) {
    uint32_t clear = frame->clear;
    for (int y = 0, width = target->width; y < target->height; y++) {
        uint32_t *row = target->pixels + (size_t)y * target->stride;
        for (int x = 0; x < width; x++) row[x] = clear;
    }
    for (size_t i = 0; i < frame->count; i++) {
        const weftp_Quad *quad = &frame->quads[frame->order[i]];
        if (is_plain_copy(quad))
            copy_quad(quad, &frame->atlas->pages[quad->page].bitmap, frame->clips[quad->clip],
                      target);
        else
            fill_quad(quad, frame->atlas, frame->clips[quad->clip], target);
    }
}
