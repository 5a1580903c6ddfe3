/* Sends a frame to SDL: as geometry to a GPU, one call for each run of quads that share a page, a
 * clip and a blend mode; or as finished pixels where SDL would draw in software. */
#include "desktop.h"

#include <stdlib.h>

enum { BATCH_QUADS = 16384 };

typedef struct weftp_Vertices {
    SDL_Vertex vertices[BATCH_QUADS * 4];
    uint16_t indices[BATCH_QUADS * 6];
} weftp_Vertices;

static SDL_BlendMode premultiplied(bool multiply) {
    return SDL_ComposeCustomBlendMode(multiply ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                      SDL_BLENDOPERATION_ADD);
}

bool weftp_output_open(weftp_Output *output, SDL_Renderer *renderer) {
    SDL_RendererInfo info = {0};
    *output = (weftp_Output){.renderer = renderer};
    output->software = SDL_GetRendererInfo(renderer, &info) != 0 ||
                       info.flags & SDL_RENDERER_SOFTWARE ||
                       SDL_SetRenderDrawBlendMode(renderer, premultiplied(false)) != 0;
    int largest = SDL_min(info.max_texture_width, info.max_texture_height);
    output->largest_texture = largest > 0 ? largest : SDL_MAX_SINT32; /* 0 is no limit */
    output->vertices = malloc(sizeof *output->vertices);
    if (!output->vertices) return false;
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < BATCH_QUADS * 6; i++)
        output->vertices->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    return true;
}

void weftp_output_drop_textures(weftp_Output *output) {
    for (int i = 0; i < WEFTP_MAX_ATLAS_PAGES; i++) weftp_drop_page(&output->pages[i]);
    if (output->target) SDL_DestroyTexture(output->target);
    output->target = NULL;
}

void weftp_output_close(weftp_Output *output) {
    weftp_output_drop_textures(output);
    free(output->vertices);
}

/* `texel` is the size of one in texture coordinates. */
static void write_quad(SDL_Vertex *out, const weftp_Quad *quad, SDL_FPoint texel, bool smooth) {
    float u0 = 1, v0 = 1, u1 = 1, v1 = 1; /* the middle of the page's white corner */
    if (quad->page != WEFTP_SOLID_PAGE) {
        /* Rounding must not tip a sample into the next cell, nor a filter reach it. */
        float inset = !(quad->flags & WEFTP_QUAD_CELL) ? 0 : smooth ? 0.5f : 1.0f / 128;
        u0 = (float)quad->u0 + inset, u1 = (float)quad->u1 - inset;
        v0 = (float)quad->v0 + inset, v1 = (float)quad->v1 - inset;
    }
    u0 *= texel.x, u1 *= texel.x, v0 *= texel.y, v1 *= texel.y;
    uint32_t argb = quad->color;
    SDL_Color color = {(Uint8)(argb >> 16), (Uint8)(argb >> 8), (Uint8)argb, (Uint8)(argb >> 24)};
    out[0] = (SDL_Vertex){{quad->x[0], quad->y[0]}, color, {u0, v0}};
    out[1] = (SDL_Vertex){{quad->x[1], quad->y[1]}, color, {u1, v0}};
    out[2] = (SDL_Vertex){{quad->x[2], quad->y[2]}, color, {u1, v1}};
    out[3] = (SDL_Vertex){{quad->x[3], quad->y[3]}, color, {u0, v1}};
}

/* How many quads from `first` on can go in one call, and with which page. */
static size_t measure_batch(const weftp_Frame *frame, size_t first, uint8_t *page) {
    const weftp_Quad *leader = &frame->quads[frame->order[first]];
    size_t count = 0;
    *page = WEFTP_SOLID_PAGE;
    for (; first + count < frame->count && count < BATCH_QUADS; count++) {
        const weftp_Quad *quad = &frame->quads[frame->order[first + count]];
        if (quad->clip != leader->clip || (quad->flags ^ leader->flags) & WEFTP_QUAD_MULTIPLY)
            break;
        if (*page == WEFTP_SOLID_PAGE) *page = quad->page;
        if (quad->page != *page && quad->page != WEFTP_SOLID_PAGE) break;
    }
    return count;
}

/* Draws the first `count` quads of the output's vertices. */
static void draw_vertices(weftp_Output *output, SDL_Texture *texture, SDL_BlendMode blend,
                          size_t count) {
    const SDL_Vertex *vertices = output->vertices->vertices;
    if (texture) SDL_SetTextureBlendMode(texture, blend);
    int stride = sizeof *vertices;
    SDL_RenderGeometryRaw(output->renderer, texture, &vertices->position.x, stride,
                          &vertices->color, stride, &vertices->tex_coord.x, stride, (int)count * 4,
                          output->vertices->indices, (int)count * 6, sizeof(uint16_t));
    output->draw_calls++;
}

/* The point of a parallelogram that shows a texel, as a vertex of the piece that holds `box`. */
static SDL_Vertex vertex_at(const SDL_Vertex whole[4], float u, float v, weftp_PixelBox box) {
    SDL_FPoint first = whole[0].tex_coord, last = whole[2].tex_coord, origin = whole[0].position;
    float across = (u - first.x) / (last.x - first.x), down = (v - first.y) / (last.y - first.y);
    SDL_FPoint right = whole[1].position, below = whole[3].position;
    return (SDL_Vertex){{origin.x + across * (right.x - origin.x) + down * (below.x - origin.x),
                         origin.y + across * (right.y - origin.y) + down * (below.y - origin.y)},
                        whole[0].color,
                        {(u - (float)box.left) / (float)(box.right - box.left),
                         (v - (float)box.top) / (float)(box.bottom - box.top)}};
}

/* A quad of a page that is in several pieces is cut where they meet. */
static void draw_in_pieces(weftp_Output *output, const weftp_Quad *quad, bool smooth,
                           SDL_BlendMode blend) {
    SDL_Vertex whole[4], *out = output->vertices->vertices;
    if (quad->page == WEFTP_SOLID_PAGE) {
        write_quad(out, quad, (SDL_FPoint){0, 0}, smooth);
        draw_vertices(output, NULL, blend, 1);
        return;
    }
    write_quad(whole, quad, (SDL_FPoint){1, 1}, smooth);
    /* A quad that shows one line of texels still needs a length to be cut along. */
    whole[2].tex_coord.x = SDL_max(whole[2].tex_coord.x, whole[0].tex_coord.x + 1.0f / 256);
    whole[2].tex_coord.y = SDL_max(whole[2].tex_coord.y, whole[0].tex_coord.y + 1.0f / 256);
    const weftp_PageTextures *textures = &output->pages[quad->page];
    SDL_FPoint first = whole[0].tex_coord, last = whole[2].tex_coord;
    int step = textures->step;
    for (int row = (int)first.y / step; row < textures->rows; row++) {
        float top = SDL_max(first.y, (float)(row * step));
        float bottom = SDL_min(last.y, (float)((row + 1) * step));
        for (int column = (int)first.x / step; column < textures->columns; column++) {
            float left = SDL_max(first.x, (float)(column * step));
            float right = SDL_min(last.x, (float)((column + 1) * step));
            if (left >= right || top >= bottom) break;
            weftp_PixelBox box = weftp_piece_box(textures, column, row);
            out[0] = vertex_at(whole, left, top, box);
            out[1] = vertex_at(whole, right, top, box);
            out[2] = vertex_at(whole, right, bottom, box);
            out[3] = vertex_at(whole, left, bottom, box);
            draw_vertices(output, textures->pieces[row * textures->columns + column], blend, 1);
        }
    }
}

static size_t draw_batch(weftp_Output *output, const weftp_Frame *frame, size_t first) {
    const weftp_Quad *leader = &frame->quads[frame->order[first]];
    weftp_PixelBox clip = frame->clips[leader->clip];
    SDL_RenderSetClipRect(output->renderer, &(SDL_Rect){clip.left, clip.top, clip.right - clip.left,
                                                        clip.bottom - clip.top});
    SDL_BlendMode blend = premultiplied(leader->flags & WEFTP_QUAD_MULTIPLY);
    SDL_SetRenderDrawBlendMode(output->renderer, blend);

    uint8_t index = 0;
    size_t count = measure_batch(frame, first, &index);
    const weftp_PageTextures *textures = index == WEFTP_SOLID_PAGE ? NULL : &output->pages[index];
    bool smooth = textures && frame->atlas->pages[index].kind != WEFTP_PAGE_SHARP;
    if (textures && textures->columns * textures->rows > 1) {
        for (size_t i = 0; i < count; i++)
            draw_in_pieces(output, &frame->quads[frame->order[first + i]], smooth, blend);
        return count;
    }
    SDL_FPoint texel = {0, 0};
    if (textures) texel = (SDL_FPoint){1 / (float)textures->width, 1 / (float)textures->height};
    SDL_Vertex *vertices = output->vertices->vertices;
    for (size_t i = 0; i < count; i++)
        write_quad(vertices + i * 4, &frame->quads[frame->order[first + i]], texel, smooth);
    draw_vertices(output, textures ? textures->pieces[0] : NULL, blend, count);
    return count;
}

static bool draw_geometry(weftp_Output *output, const weftp_Frame *frame) {
    for (int i = 0; i < frame->atlas->count; i++)
        if (!weftp_upload_page(output, &frame->atlas->pages[i], &output->pages[i])) return false;
    uint32_t clear = frame->clear;
    SDL_SetRenderDrawColor(output->renderer, (Uint8)(clear >> 16), (Uint8)(clear >> 8),
                           (Uint8)clear, 255);
    SDL_RenderClear(output->renderer);
    for (size_t first = 0; first < frame->count;) first += draw_batch(output, frame, first);
    SDL_RenderSetClipRect(output->renderer, NULL);
    return true;
}

static void draw_pixels(weftp_Output *output, const weftp_Frame *frame, int width, int height) {
    weftp_Bitmap bitmap = {0};
    if (output->target) SDL_QueryTexture(output->target, NULL, NULL, &bitmap.width, &bitmap.height);
    if (bitmap.width != width || bitmap.height != height) {
        weftp_output_drop_textures(output);
        output->target = SDL_CreateTexture(output->renderer, SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    void *pixels = NULL;
    int pitch = 0;
    if (!output->target || SDL_LockTexture(output->target, NULL, &pixels, &pitch) != 0) return;
    weftp_rasterize(frame, &(weftp_Bitmap){pixels, width, height, pitch / 4});
    SDL_UnlockTexture(output->target);
    SDL_RenderCopy(output->renderer, output->target, NULL, NULL);
    output->draw_calls = 1;
}

void weftp_output_draw(weftp_Output *output, const weftp_Frame *frame, int width, int height) {
    output->draw_calls = 0;
    /* The GPU may run out of memory. */
    if (!output->software) output->software = !draw_geometry(output, frame);
    if (output->software) draw_pixels(output, frame, width, height);
}
