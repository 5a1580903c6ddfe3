/* An atlas page on the GPU: one texture, or a grid of them if the GPU takes none so large. */
#include "desktop.h"

#include <stdlib.h>

/* Each piece repeats this much of its neighbours, where a filter may sample. */
enum { OVERLAP = 1 };

static int pieces_along(int length, int step) { return (length + step - 1) / step; }

weftp_PixelBox weftp_piece_box(const weftp_PageTextures *textures, int column, int row) {
    int step = textures->step;
    return (weftp_PixelBox){SDL_max(column * step - OVERLAP, 0), SDL_max(row * step - OVERLAP, 0),
                            SDL_min((column + 1) * step + OVERLAP, textures->width),
                            SDL_min((row + 1) * step + OVERLAP, textures->height)};
}

void weftp_drop_page(weftp_PageTextures *textures) {
    for (int i = 0; textures->pieces && i < textures->columns * textures->rows; i++)
        if (textures->pieces[i]) SDL_DestroyTexture(textures->pieces[i]);
    free((void *)textures->pieces);
    *textures = (weftp_PageTextures){0};
}

static bool create_pieces(const weftp_Output *output, const weftp_AtlasPage *page,
                          weftp_PageTextures *textures) {
    int width = page->bitmap.width, height = page->bitmap.height, side = SDL_max(width, height);
    int step = side <= output->largest_texture ? side : output->largest_texture - 2 * OVERLAP;
    int columns = pieces_along(width, step), rows = pieces_along(height, step);
    SDL_Texture **pieces = calloc((size_t)columns * (size_t)rows, sizeof(SDL_Texture *));
    *textures = (weftp_PageTextures){pieces, columns, rows, step, width, height};
    for (int i = 0; pieces && i < columns * rows; i++) {
        weftp_PixelBox box = weftp_piece_box(textures, i % columns, i / columns);
        pieces[i] =
            SDL_CreateTexture(output->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                              box.right - box.left, box.bottom - box.top);
        if (!pieces[i]) return false;
        SDL_SetTextureScaleMode(pieces[i], page->kind == WEFTP_PAGE_SHARP ? SDL_ScaleModeNearest
                                                                          : SDL_ScaleModeLinear);
    }
    return pieces != NULL;
}

static bool update_piece(SDL_Texture *piece, weftp_PixelBox box, const weftp_AtlasPage *page) {
    const weftp_Bitmap *bitmap = &page->bitmap;
    int left = SDL_max(box.left, page->dirty.left), top = SDL_max(box.top, page->dirty.top);
    SDL_Rect rect = {left - box.left, top - box.top, SDL_min(box.right, page->dirty.right) - left,
                     SDL_min(box.bottom, page->dirty.bottom) - top};
    return rect.w <= 0 || rect.h <= 0 ||
           SDL_UpdateTexture(piece, &rect, bitmap->pixels + (size_t)top * bitmap->stride + left,
                             bitmap->stride * 4) == 0;
}

bool weftp_upload_page(const weftp_Output *output, weftp_AtlasPage *page,
                       weftp_PageTextures *textures) {
    if (!textures->pieces) {
        if (!create_pieces(output, page, textures)) return false;
        page->dirty =
            (weftp_PixelBox){0, 0, page->bitmap.width, page->shelf_y + page->shelf_height};
    }
    for (int i = 0; i < textures->columns * textures->rows; i++) {
        weftp_PixelBox box =
            weftp_piece_box(textures, i % textures->columns, i / textures->columns);
        if (!update_piece(textures->pieces[i], box, page)) return false;
    }
    page->dirty = (weftp_PixelBox){0};
    return true;
}
