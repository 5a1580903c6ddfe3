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
    SDL_RendererInfo info;
    *output = (weftp_Output){.renderer = renderer};
    output->software = SDL_GetRendererInfo(renderer, &info) != 0 ||
                       info.flags & SDL_RENDERER_SOFTWARE ||
                       SDL_SetRenderDrawBlendMode(renderer, premultiplied(false)) != 0;
    output->vertices = malloc(sizeof *output->vertices);
    if (!output->vertices) return false;
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < BATCH_QUADS * 6; i++)
        output->vertices->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    return true;
}

void weftp_output_drop_textures(weftp_Output *output) {
    for (int i = 0; i < WEFTP_MAX_ATLAS_PAGES; i++)
        if (output->pages[i]) SDL_DestroyTexture(output->pages[i]);
    if (output->target) SDL_DestroyTexture(output->target);
    memset(output->pages, 0, sizeof output->pages);
    output->target = NULL;
}

void weftp_output_close(weftp_Output *output) {
    weftp_output_drop_textures(output);
    free(output->vertices);
}

static bool upload(weftp_Output *output, weftp_AtlasPage *page, SDL_Texture **texture) {
    const weftp_Bitmap *bitmap = &page->bitmap;
    if (!*texture) {
        *texture = SDL_CreateTexture(output->renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, bitmap->width, bitmap->height);
        if (!*texture) return false;
        SDL_SetTextureScaleMode(*texture, page->kind == WEFTP_PAGE_SHARP ? SDL_ScaleModeNearest
                                                                         : SDL_ScaleModeLinear);
        page->dirty = (weftp_PixelBox){0, 0, bitmap->width, page->shelf_y + page->shelf_height};
    }
    weftp_PixelBox box = page->dirty;
    page->dirty = (weftp_PixelBox){0};
    SDL_Rect rect = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    return rect.w == 0 ||
           SDL_UpdateTexture(*texture, &rect,
                             bitmap->pixels + (size_t)box.top * bitmap->stride + box.left,
                             bitmap->stride * 4) == 0;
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

static size_t draw_batch(weftp_Output *output, const weftp_Frame *frame, size_t first) {
    uint8_t index = 0;
    size_t count = measure_batch(frame, first, &index);
    const weftp_AtlasPage *page = index == WEFTP_SOLID_PAGE ? NULL : &frame->atlas->pages[index];
    SDL_Texture *texture = page ? output->pages[index] : NULL;
    SDL_FPoint texel = {0, 0};
    if (page) texel = (SDL_FPoint){1 / (float)page->bitmap.width, 1 / (float)page->bitmap.height};
    bool smooth = page && page->kind != WEFTP_PAGE_SHARP;
    SDL_Vertex *vertices = output->vertices->vertices;
    for (size_t i = 0; i < count; i++)
        write_quad(vertices + i * 4, &frame->quads[frame->order[first + i]], texel, smooth);

    const weftp_Quad *leader = &frame->quads[frame->order[first]];
    weftp_PixelBox clip = frame->clips[leader->clip];
    SDL_RenderSetClipRect(output->renderer, &(SDL_Rect){clip.left, clip.top, clip.right - clip.left,
                                                        clip.bottom - clip.top});
    SDL_BlendMode blend = premultiplied(leader->flags & WEFTP_QUAD_MULTIPLY);
    SDL_SetRenderDrawBlendMode(output->renderer, blend);
    if (texture) SDL_SetTextureBlendMode(texture, blend);
    int stride = sizeof *vertices;
    SDL_RenderGeometryRaw(output->renderer, texture, &vertices->position.x, stride,
                          &vertices->color, stride, &vertices->tex_coord.x, stride, (int)count * 4,
                          output->vertices->indices, (int)count * 6, sizeof(uint16_t));
    output->draw_calls++;
    return count;
}

static bool draw_geometry(weftp_Output *output, const weftp_Frame *frame) {
    for (int i = 0; i < frame->atlas->count; i++)
        if (!upload(output, &frame->atlas->pages[i], &output->pages[i])) return false;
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
    /* A page may be larger than the GPU takes. */
    if (!output->software) output->software = !draw_geometry(output, frame);
    if (output->software) draw_pixels(output, frame, width, height);
}
