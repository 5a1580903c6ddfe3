/* Packs images into a few large pages, so that sprites of different textures share a draw call
 * and keep their order. */
#include "frame.h"

#include <stdlib.h>
#include <string.h>

/* With a power-of-two stride, the rows of a sprite would evict each other from the cache. */
enum { IMAGE_PAGE_SIDE = 2000, GLYPH_PAGE_SIDE = 1024, WHITE_SIDE = 2, STRIDE_PADDING = 16 };

static int larger(int a, int b) { return a > b ? a : b; }
static int smaller(int a, int b) { return a < b ? a : b; }

static void mark_dirty(weftp_AtlasPage *page, weftp_PixelBox box) {
    weftp_PixelBox *dirty = &page->dirty;
    if (dirty->right == 0) *dirty = box;
    *dirty = (weftp_PixelBox){smaller(dirty->left, box.left), smaller(dirty->top, box.top),
                              larger(dirty->right, box.right), larger(dirty->bottom, box.bottom)};
}

static void empty_page(weftp_AtlasPage *page) {
    page->shelf_x = page->shelf_height = WHITE_SIDE;
    page->shelf_y = 0;
}

static weftp_AtlasPage *add_page(weftp_Atlas *atlas, weftp_AtlasKind kind, int width, int height) {
    if (atlas->count == WEFTP_MAX_ATLAS_PAGES) return NULL;
    int side = kind == WEFTP_PAGE_GLYPHS ? GLYPH_PAGE_SIDE : IMAGE_PAGE_SIDE;
    bool oversize = width > side || height + WHITE_SIDE > side;
    weftp_Bitmap bitmap = {NULL, side, side, 0};
    if (oversize) bitmap = (weftp_Bitmap){NULL, width, height + WHITE_SIDE, 0};
    bitmap.stride = bitmap.width + STRIDE_PADDING;
    bitmap.pixels = calloc((size_t)bitmap.stride * (size_t)bitmap.height, sizeof(uint32_t));
    if (!bitmap.pixels) return NULL;

    weftp_AtlasPage *page = &atlas->pages[atlas->count++];
    *page = (weftp_AtlasPage){.bitmap = bitmap, .kind = kind};
    for (int y = 0; y < WHITE_SIDE; y++)
        memset(bitmap.pixels + (size_t)y * bitmap.stride, 0xff, WHITE_SIDE * sizeof(uint32_t));
    mark_dirty(page, (weftp_PixelBox){0, 0, WHITE_SIDE, WHITE_SIDE});
    empty_page(page);
    return page;
}

static bool reserve(weftp_AtlasPage *page, int width, int height, int *x, int *y) {
    bool new_shelf = page->shelf_x + width > page->bitmap.width;
    *x = new_shelf ? 0 : page->shelf_x;
    *y = new_shelf ? page->shelf_y + page->shelf_height : page->shelf_y;
    if (width > page->bitmap.width || *y + height > page->bitmap.height) return false;
    page->shelf_height = new_shelf ? height : larger(page->shelf_height, height);
    page->shelf_x = *x + width;
    page->shelf_y = *y;
    return true;
}

/* The image's edge is repeated once around it, where a filter may sample. */
void weftp_atlas_overwrite(weftp_Atlas *atlas, const weftp_Bitmap *image, weftp_Region region) {
    weftp_AtlasPage *page = &atlas->pages[region.page];
    for (int y = -1; y <= image->height; y++) {
        int source_y = smaller(larger(y, 0), image->height - 1);
        const uint32_t *from = image->pixels + (size_t)source_y * image->stride;
        uint32_t *to =
            page->bitmap.pixels + (size_t)(region.y + y) * page->bitmap.stride + region.x;
        memcpy(to, from, (size_t)image->width * sizeof *to);
        to[-1] = from[0];
        to[image->width] = from[image->width - 1];
    }
    mark_dirty(page, (weftp_PixelBox){region.x - 1, region.y - 1, region.x + region.width + 1,
                                      region.y + region.height + 1});
}

bool weftp_atlas_add(weftp_Atlas *atlas, const weftp_Bitmap *image, weftp_AtlasKind kind,
                     weftp_Region *region) {
    int width = image->width + 2, height = image->height + 2, x = 0, y = 0, index = 0;
    for (; index < atlas->count; index++) {
        weftp_AtlasPage *page = &atlas->pages[index];
        if (page->kind == kind && reserve(page, width, height, &x, &y)) break;
    }
    if (index == atlas->count) {
        weftp_AtlasPage *page = add_page(atlas, kind, width, height);
        if (!page || !reserve(page, width, height, &x, &y)) return false;
    }
    *region = (weftp_Region){(uint16_t)(x + 1), (uint16_t)(y + 1), (uint16_t)image->width,
                             (uint16_t)image->height, (uint8_t)index};
    weftp_atlas_overwrite(atlas, image, *region);
    return true;
}

void weftp_atlas_recycle(weftp_Atlas *atlas, weftp_AtlasKind kind) {
    for (int i = 0; i < atlas->count; i++)
        if (atlas->pages[i].kind == kind) empty_page(&atlas->pages[i]);
}

void weftp_atlas_free(weftp_Atlas *atlas) {
    for (int i = 0; i < atlas->count; i++) free(atlas->pages[i].bitmap.pixels);
    atlas->count = 0;
}
