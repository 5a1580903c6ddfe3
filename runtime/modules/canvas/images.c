/* Images and glyphs, loaded into the atlas when first needed. */
#include <stdlib.h>

#include <weft/assets.h>

#include "painter.h"

enum { PLACEHOLDER_SIDE = 16 };

/* A texture's key is its id, and a file's has the top bit set. */
static const uint64_t PLACEHOLDER_KEY = (uint64_t)1 << 32;

static uint64_t silhouette_key(weftp_Region image) {
    return (uint64_t)1 << 62 | (uint64_t)image.page << 32 | (uint64_t)image.x << 16 | image.y;
}

/* Its pixels come from malloc, and are NULL when memory runs out. */
static weftp_Bitmap make_silhouette(const weftp_Atlas *atlas, weftp_Region image) {
    const weftp_Bitmap *page = &atlas->pages[image.page].bitmap;
    uint32_t *pixels = malloc((size_t)image.width * image.height * sizeof *pixels);
    for (size_t y = 0; pixels && y < image.height; y++) {
        const uint32_t *row = page->pixels + (image.y + y) * (size_t)page->stride + image.x;
        for (size_t x = 0; x < image.width; x++)
            pixels[y * image.width + x] = (row[x] >> 24) * 0x01010101u;
    }
    return (weftp_Bitmap){pixels, image.width, image.height, image.width};
}

const weftp_Image *weftp_load_silhouette(weft_Canvas *canvas, weftp_Region image) {
    const weftp_Image *known =
        weftp_table_find(&canvas->images, silhouette_key(image), sizeof *known);
    if (known) return known;
    weftp_Bitmap bitmap = make_silhouette(&canvas->atlas, image);
    weftp_Image white = {0};
    bool placed =
        bitmap.pixels && weftp_atlas_add(&canvas->atlas, &bitmap,
                                         canvas->atlas.pages[image.page].kind, &white.region);
    free(bitmap.pixels);
    return placed ? weftp_table_put(&canvas->images, silhouette_key(image), &white, sizeof white)
                  : NULL;
}

static void renew_silhouette(weft_Canvas *canvas, weftp_Region image) {
    const weftp_Image *white =
        weftp_table_find(&canvas->images, silhouette_key(image), sizeof *white);
    if (!white) return;
    weftp_Bitmap bitmap = make_silhouette(&canvas->atlas, image);
    if (bitmap.pixels) weftp_atlas_overwrite(&canvas->atlas, &bitmap, white->region);
    free(bitmap.pixels);
}

bool weftp_first_complaint(weft_Canvas *canvas, uint64_t key) {
    return !weftp_table_find(&canvas->warned, key, 1) &&
           weftp_table_put(&canvas->warned, key, "", 1);
}

const weftp_Image *weftp_placeholder_image(weft_Canvas *canvas) {
    const weftp_Image *known = weftp_table_find(&canvas->images, PLACEHOLDER_KEY, sizeof *known);
    if (known) return known;
    uint32_t pixels[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE];
    for (int y = 0; y < PLACEHOLDER_SIDE; y++)
        for (int x = 0; x < PLACEHOLDER_SIDE; x++)
            pixels[y * PLACEHOLDER_SIDE + x] = (x ^ y) & 4 ? 0xff000000u : 0xffff00ffu;
    weftp_Bitmap bitmap = {pixels, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE};
    weftp_Image image = {.missing = true};
    if (!weftp_atlas_add(&canvas->atlas, &bitmap, WEFTP_PAGE_SHARP, &image.region)) return NULL;
    return weftp_table_put(&canvas->images, PLACEHOLDER_KEY, &image, sizeof image);
}

static bool place_image(weft_Canvas *canvas, const weftp_ImageRequest *request,
                        const weftp_Bitmap *bitmap) {
    const weftp_Image *old = weftp_table_find(&canvas->images, request->key, sizeof *old);
    if (old && !old->missing && old->region.width == bitmap->width &&
        old->region.height == bitmap->height) {
        weftp_atlas_overwrite(&canvas->atlas, bitmap, old->region);
        renew_silhouette(canvas, old->region);
        return true;
    }
    weftp_Image image = {.smooth = request->smooth, .color_key = request->color_key};
    return weftp_atlas_add(&canvas->atlas, bitmap,
                           request->smooth ? WEFTP_PAGE_SMOOTH : WEFTP_PAGE_SHARP, &image.region) &&
           weftp_table_put(&canvas->images, request->key, &image, sizeof image);
}

bool weftp_read_image(weft_Canvas *canvas, const weftp_ImageRequest *request, weft_Error *error) {
    char own_path[WEFT_MAX_PATH];
    const char *path = request->path ? request->path : own_path;
    const char *shown = request->path ? request->path : request->file;
    if (!request->path && !weft_asset_path(canvas->world, request->file, own_path, sizeof own_path))
        return weft_error(error, "cannot load image '%s': its path is too long", shown);
    weftp_Bitmap bitmap = {0};
    weft_Error cause = {"this build has no decoder"};
    if (!canvas->media.load_image || !canvas->media.load_image(path, &bitmap, &cause))
        return weft_error(error, "cannot load image '%s': %s", shown, cause.message);

    if (request->color_key)
        for (size_t i = 0; i < (size_t)bitmap.stride * (size_t)bitmap.height; i++)
            if (bitmap.pixels[i] == request->color_key) bitmap.pixels[i] = 0;
    bool placed = place_image(canvas, request, &bitmap);
    free(bitmap.pixels);
    return placed || weft_error(error, "cannot load image '%s': out of memory", shown);
}

const weftp_Image *weftp_load_image(weft_Canvas *canvas, const weftp_ImageRequest *request) {
    const weftp_Image *known = weftp_table_find(&canvas->images, request->key, sizeof *known);
    if (known) return known;
    weft_Error error = {"a sprite names a texture that the schema does not have"};
    if (request->file && weftp_read_image(canvas, request, &error))
        return weftp_table_find(&canvas->images, request->key, sizeof *known);
    weft_warn(canvas->world, "%s; showing a placeholder", error.message);
    const weftp_Image *stand_in = weftp_placeholder_image(canvas);
    if (!stand_in) return NULL;
    weftp_Image copy = *stand_in;
    return weftp_table_put(&canvas->images, request->key, &copy, sizeof copy);
}

static weftp_ImageRequest file_request(const char *file, const char *path, uint32_t color_key) {
    uint64_t key = color_key;
    for (const char *at = file; *at; at++) key = weft_mix(key + (unsigned char)*at);
    return (weftp_ImageRequest){key | (uint64_t)1 << 63, file, path, false, color_key};
}

const weftp_Image *weftp_load_image_file(weft_Canvas *canvas, const char *file,
                                         uint32_t color_key) {
    weftp_ImageRequest request = file_request(file, NULL, color_key);
    return weftp_load_image(canvas, &request);
}

size_t weftp_canvas_reload_file(weft_Canvas *canvas, const char *file, const char *path,
                                weft_Error *error) {
    const weftp_Table *images = &canvas->images;
    size_t uses = 0;
    for (size_t i = 0; i < images->capacity; i++) {
        if (!images->keys[i]) continue;
        weftp_ImageRequest request =
            file_request(file, path, ((weftp_Image *)images->values)[i].color_key);
        if (request.key != images->keys[i]) continue;
        weftp_read_image(canvas, &request, error);
        uses++;
    }
    return uses;
}

const weftp_Glyph *weftp_cache_glyph(weft_Canvas *canvas, uint64_t key, weftp_GlyphImage *image) {
    weftp_Glyph glyph = {{0}, (int16_t)image->left, (int16_t)image->top, (int16_t)image->advance};
    bool placed = !image->bitmap.pixels ||
                  weftp_atlas_add(&canvas->atlas, &image->bitmap, WEFTP_PAGE_GLYPHS, &glyph.region);
    free(image->bitmap.pixels);
    return placed ? weftp_table_put(&canvas->glyphs, key, &glyph, sizeof glyph) : NULL;
}

void weftp_forget_glyphs(weft_Canvas *canvas) {
    weftp_table_free(&canvas->glyphs);
    weftp_atlas_recycle(&canvas->atlas, WEFTP_PAGE_GLYPHS);
}
