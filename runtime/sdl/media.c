/* Reads images and fonts. */
#include "desktop.h"

#include <SDL_image.h>
#include <errno.h>
#include <stdlib.h>

#include <weft/assets.h>

#include "base/file.h"
#include "base/table.h"
#include "canvas/font_bitmap.h"
#include "faces.h"
#include "weft_render.h"

enum { LARGEST_FILE = 1 << 30 };

#ifdef WEFTP_WITH_FACES
static const weftp_FaceReader *const face_reader = &weftp_face_reader;
#else
static const weftp_FaceReader *const face_reader = NULL;
#endif

typedef struct FontFile {
    void *bytes; /* this or `bitmap`, or neither when it is broken */
    size_t size;
    weftp_BitmapFont *bitmap;
    weft_Error error;
} FontFile;

typedef struct Fonts {
    weftp_Table files;
    weftp_Faces *faces; /* NULL until the first outline font */
    /* The current font is this one, or else the current face. */
    const weftp_BitmapFont *bitmap;
    int size;
} Fonts;

void *weftp_read_asset(const char *path, size_t *size) {
    SDL_RWops *stream = SDL_RWFromFile(path, "rb");
    if (!stream) return NULL;
    Sint64 length = SDL_RWsize(stream);
    if (length > 0 && length <= LARGEST_FILE) return SDL_LoadFile_RW(stream, size, 1);
    SDL_RWclose(stream);
    SDL_SetError("it is empty, over 1 GB, or not a file");
    return NULL;
}

static void premultiply(const weftp_Bitmap *bitmap) {
    for (size_t i = 0; i < (size_t)bitmap->stride * (size_t)bitmap->height; i++) {
        uint32_t pixel = bitmap->pixels[i];
        bitmap->pixels[i] =
            weftp_premultiply(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, pixel >> 24);
    }
}

/* Takes over the surface. The pixels are not premultiplied yet. */
static bool to_bitmap(SDL_Surface *surface, weftp_Bitmap *bitmap) {
    SDL_Surface *argb = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(surface);
    if (!argb) return false;
    size_t width = (size_t)argb->w;
    uint32_t *pixels = calloc(width * (size_t)argb->h, sizeof *pixels);
    *bitmap = (weftp_Bitmap){pixels, argb->w, argb->h, argb->w};
    for (size_t y = 0; pixels && y < (size_t)argb->h; y++)
        memcpy(pixels + y * width, (const char *)argb->pixels + y * (size_t)argb->pitch,
               width * sizeof *pixels);
    SDL_FreeSurface(argb);
    return pixels != NULL;
}

/* For a grey PNG with a transparent shade, SDL_image gives bytes of grey and alpha, and calls them
 * RGB565. Otherwise as to_bitmap. */
static bool grey_to_bitmap(SDL_Surface *surface, weftp_Bitmap *bitmap) {
    uint32_t *pixels = malloc((size_t)surface->w * (size_t)surface->h * sizeof *pixels);
    *bitmap = (weftp_Bitmap){pixels, surface->w, surface->h, surface->w};
    for (int y = 0; bitmap->pixels && y < surface->h; y++) {
        const uint8_t *pair = (const uint8_t *)surface->pixels + (size_t)y * (size_t)surface->pitch;
        for (int x = 0; x < surface->w; x++, pair += 2)
            *pixels++ = (uint32_t)pair[1] << 24 | pair[0] * 0x010101u;
    }
    SDL_FreeSurface(surface);
    return bitmap->pixels != NULL;
}

/* Closes the stream, which may be NULL. A TGA is known only by `type`. */
static bool decode(SDL_RWops *stream, const char *type, weftp_Bitmap *image, weft_Error *error) {
    bool is_png = stream && IMG_isPNG(stream);
    SDL_Surface *surface = stream ? IMG_LoadTyped_RW(stream, 1, type) : NULL;
    if (!surface) return weft_error(error, "%s", IMG_GetError());
    int width = surface->w, height = surface->h;
    if (width < 1 || height < 1 || width > WEFTP_MAX_IMAGE_SIDE || height > WEFTP_MAX_IMAGE_SIDE) {
        SDL_FreeSurface(surface);
        return weft_error(error, "it is %d by %d pixels, and a side may have 1 to %d", width,
                          height, WEFTP_MAX_IMAGE_SIDE);
    }
    bool grey = surface->format->BytesPerPixel == 2 && is_png;
    return (grey ? grey_to_bitmap : to_bitmap)(surface, image) ||
           weft_error(error, "out of memory");
}

static bool load_image(const char *path, weftp_Bitmap *image, weft_Error *error) {
    const char *dot = strrchr(path, '.');
    if (!decode(SDL_RWFromFile(path, "rb"), dot ? dot + 1 : NULL, image, error)) return false;
    premultiply(image);
    return true;
}

static bool decode_page(const void *data, size_t size, const char *type, weftp_Bitmap *page,
                        weft_Error *error) {
    return decode(SDL_RWFromConstMem(data, (int)size), type, page, error);
}

/* Encodes in memory first, since SDL_image does not notice a full disk. */
bool weftp_write_png(const weftp_Bitmap *image, const char *path, weft_Error *error) {
    size_t room = ((size_t)image->width * 5 + 64) * (size_t)image->height + 4096;
    void *bytes = room <= INT32_MAX ? malloc(room) : NULL;
    SDL_RWops *stream = bytes ? SDL_RWFromMem(bytes, (int)room) : NULL;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                           image->stride * 4, SDL_PIXELFORMAT_ARGB8888);
    bool ok = stream && surface && IMG_SavePNG_RW(surface, stream, 0) == 0;
    if (ok) {
        size_t size = (size_t)SDL_RWtell(stream);
        FILE *file = weftp_open_file(path, "wb");
        ok = file && fwrite(bytes, 1, size, file) == size;
        ok = file && fclose(file) == 0 && ok;
        if (!ok) weft_error(error, "cannot write %s: %s", path, strerror(errno));
    } else {
        weft_error(error, "cannot write %s: %s", path, bytes ? SDL_GetError() : "out of memory");
    }
    SDL_FreeSurface(surface);
    if (stream) SDL_RWclose(stream);
    free(bytes);
    return ok;
}

/* On failure, SDL has the error. */
static bool is_outline_font(Fonts *fonts, const FontFile *file) {
    if (!face_reader) {
        SDL_SetError("a packed game reads outline fonts only if its schema names one");
        return false;
    }
    if (!fonts->faces) fonts->faces = face_reader->create();
    return fonts->faces && face_reader->can_read(file->bytes, file->size);
}

static bool is_usable(const FontFile *file) { return file->bytes || file->bitmap; }

static void free_font(FontFile *file) {
    SDL_free(file->bytes);
    weftp_close_bitmap_font(file->bitmap);
}

static FontFile read_font(Fonts *fonts, const weft_World *world, uint32_t id, const char *path) {
    FontFile file = {.error = {"a text names a font that the schema does not have"}};
    const weft_FontAsset *asset = weft_font_entry(world, id);
    if (!asset) return file;
    char own_path[WEFT_MAX_PATH];
    if (path || weft_asset_path(world, asset->file, own_path, sizeof own_path))
        file.bytes = weftp_read_asset(path ? path : own_path, &file.size);
    else
        SDL_SetError("its path is too long");
    weft_Error cause = {""};
    if (file.bytes && weftp_is_bitmap_font(file.bytes, file.size)) {
        file.bitmap = weftp_open_bitmap_font(file.bytes, file.size, decode_page, &cause);
    } else {
        if (file.bytes && is_outline_font(fonts, &file)) return file;
        weft_error(&cause, "%s", SDL_GetError());
    }
    weft_error(&file.error, "cannot load font '%s': %s", path ? path : asset->file, cause.message);
    SDL_free(file.bytes);
    file.bytes = NULL;
    return file;
}

static bool select_font(void *context, const weft_World *world, uint32_t id, int size,
                        weftp_FontMetrics *metrics, weft_Error *error) {
    Fonts *fonts = context;
    const FontFile *file = weftp_table_find(&fonts->files, id, sizeof *file);
    if (!file) {
        FontFile fresh = read_font(fonts, world, id, NULL);
        file = weftp_table_put(&fonts->files, id, &fresh, sizeof fresh);
        if (!file) free_font(&fresh);
    }
    if (!file || !is_usable(file))
        return weft_error(error, "%s", file ? file->error.message : "out of memory for a font");
    fonts->bitmap = file->bitmap;
    fonts->size = size;
    if (file->bitmap) {
        *metrics = weftp_bitmap_font_metrics(file->bitmap, size);
        return true;
    }
    return face_reader->select(fonts->faces, id, file->bytes, file->size, size, metrics) ||
           weft_error(error, "cannot size a font: %s", SDL_GetError());
}

static bool draw_glyph(void *context, uint32_t codepoint, weftp_GlyphImage *glyph) {
    const Fonts *fonts = context;
    if (fonts->bitmap) return weftp_bitmap_font_glyph(fonts->bitmap, fonts->size, codepoint, glyph);
    SDL_Surface *surface = NULL;
    if (!face_reader->draw_glyph(fonts->faces, codepoint, glyph, &surface)) return false;
    if (surface && !to_bitmap(surface, &glyph->bitmap)) return false;
    premultiply(&glyph->bitmap);
    return true;
}

static int kerning(void *context, uint32_t left, uint32_t right) {
    Fonts *fonts = context;
    if (fonts->bitmap) return weftp_bitmap_font_kerning(fonts->bitmap, fonts->size, left, right);
    return face_reader->kerning(fonts->faces, left, right);
}

bool weftp_reload_font(weftp_Media *media, const weft_World *world, uint32_t font, const char *path,
                       weft_Error *error) {
    Fonts *fonts = media->context;
    FontFile fresh = read_font(fonts, world, font, path);
    if (!is_usable(&fresh)) return weft_error(error, "%s", fresh.error.message);
    if (fonts->faces) face_reader->forget(fonts->faces);
    FontFile *old = weftp_table_find(&fonts->files, font, sizeof *old);
    if (old) {
        free_font(old);
        *old = fresh;
    } else if (!weftp_table_put(&fonts->files, font, &fresh, sizeof fresh)) {
        free_font(&fresh);
        return weft_error(error, "out of memory for a font");
    }
    return true;
}

bool weftp_media_open(weftp_Media *media) {
    *media = (weftp_Media){calloc(1, sizeof(Fonts)), load_image, select_font, draw_glyph, kerning};
    return media->context != NULL;
}

void weftp_media_close(weftp_Media *media) {
    Fonts *fonts = media->context;
    if (!fonts) return;
    if (fonts->faces) face_reader->destroy(fonts->faces);
    for (size_t i = 0; i < fonts->files.capacity; i++)
        if (fonts->files.keys[i]) free_font((FontFile *)fonts->files.values + i);
    weftp_table_free(&fonts->files);
    IMG_Quit();
    free(fonts);
}
