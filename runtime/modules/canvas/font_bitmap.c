#include "font_bitmap.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/table.h"

#define MAGIC "WEFTFONT"
enum { MAGIC_SIZE = 8, FORMAT = 1, MOST_PAGES = 256, LAST_CODEPOINT = 0x10ffff };
enum { LARGEST_NUMBER = 8192, LARGEST_SCALED_SIDE = 4096 };

/* Which bytes of a page's pixels hold a glyph: one, counted from blue, or all. */
enum { ALL_CHANNELS = 4 };

typedef struct Glyph {
    int32_t x, y, width, height, left, top, advance, page, channel; /* `top` is from the line's */
} Glyph;

struct weftp_BitmapFont {
    int32_t size, line_height, base;
    bool has_outline; /* in a single channel, the lower half of the values is an outline */
    weftp_Table glyphs, pairs;
    uint32_t page_count;
    weftp_Bitmap pages[MOST_PAGES];
};

static uint64_t pair_key(uint32_t left, uint32_t right) {
    return (uint64_t)(left + 1) << 32 | right;
}

static int32_t take_within(weftp_Reader *reader, int32_t least, int32_t most) {
    int32_t number = (int32_t)weftp_take_u32(reader);
    if (number >= least && number <= most) return number;
    weftp_reject(reader);
    return least;
}

static int32_t take_length(weftp_Reader *reader) { return take_within(reader, 0, LARGEST_NUMBER); }

static int32_t take_offset(weftp_Reader *reader) {
    return take_within(reader, -LARGEST_NUMBER, LARGEST_NUMBER);
}

/* False when memory runs out. */
static bool read_tables(weftp_BitmapFont *font, weftp_Reader *reader, int32_t page_count) {
    for (uint32_t left = weftp_take_count(reader, sizeof(Glyph)); left && !reader->failed; left--) {
        uint32_t codepoint = (uint32_t)take_within(reader, 0, LAST_CODEPOINT);
        Glyph glyph;
        glyph.x = take_length(reader), glyph.y = take_length(reader);
        glyph.width = take_length(reader), glyph.height = take_length(reader);
        glyph.left = take_offset(reader), glyph.top = take_offset(reader);
        glyph.advance = take_offset(reader);
        glyph.page = take_within(reader, 0, page_count - 1);
        glyph.channel = take_within(reader, 0, ALL_CHANNELS);
        if (!weftp_table_put(&font->glyphs, codepoint + 1, &glyph, sizeof glyph)) return false;
    }
    for (uint32_t left = weftp_take_count(reader, 12); left && !reader->failed; left--) {
        uint32_t first = (uint32_t)take_within(reader, 0, LAST_CODEPOINT);
        uint32_t second = (uint32_t)take_within(reader, 0, LAST_CODEPOINT);
        int32_t amount = take_offset(reader);
        if (!weftp_table_put(&font->pairs, pair_key(first, second), &amount, sizeof amount))
            return false;
    }
    return true;
}

/* A page of opaque greys, as an 8-bit export is, holds how much of each pixel is covered. */
static void make_greys_clear(const weftp_Bitmap *page) {
    size_t count = (size_t)page->stride * (size_t)page->height;
    for (size_t i = 0; i < count; i++)
        if (page->pixels[i] != (0xff000000u | (page->pixels[i] & 255) * 0x010101u)) return;
    for (size_t i = 0; i < count; i++) page->pixels[i] = page->pixels[i] << 24 | 0xffffffu;
}

static bool read_font(weftp_BitmapFont *font, weftp_Reader *reader, weftp_PageDecoder *decode,
                      weft_Error *error) {
    weftp_take(reader, MAGIC_SIZE, 1);
    take_within(reader, FORMAT, FORMAT);
    font->size = take_within(reader, 1, LARGEST_NUMBER);
    font->line_height = take_length(reader);
    font->base = take_offset(reader);
    bool is_packed = take_within(reader, 0, 1);
    font->has_outline = take_within(reader, 0, 1);
    int32_t page_count = take_within(reader, 1, MOST_PAGES);
    if (!read_tables(font, reader, page_count)) return weft_error(error, "out of memory");
    while (!reader->failed && font->page_count < (uint32_t)page_count) {
        const char *type = weftp_take_name(reader);
        uint32_t size = weftp_take_count(reader, 1);
        const char *data = weftp_take(reader, size, 1);
        weftp_Bitmap *page = &font->pages[font->page_count];
        weft_Error cause;
        if (reader->failed) break;
        if (!decode(data, size, type, page, &cause))
            return weft_error(error, "page %u: %s", (unsigned)font->page_count, cause.message);
        font->page_count++;
        if (!is_packed) make_greys_clear(page);
    }
    return !reader->failed ||
           weft_error(error, "it is damaged, or is not from this build of the game");
}

bool weftp_is_bitmap_font(const void *data, size_t size) {
    return size >= MAGIC_SIZE && memcmp(data, MAGIC, MAGIC_SIZE) == 0;
}

weftp_BitmapFont *weftp_open_bitmap_font(const void *data, size_t size, weftp_PageDecoder *decode,
                                         weft_Error *error) {
    weftp_BitmapFont *font = calloc(1, sizeof *font);
    weftp_Reader reader = {data, (const char *)data + size, false};
    if (font ? read_font(font, &reader, decode, error) : weft_error(error, "out of memory"))
        return font;
    weftp_close_bitmap_font(font);
    return NULL;
}

void weftp_close_bitmap_font(weftp_BitmapFont *font) {
    if (!font) return;
    for (uint32_t i = 0; i < font->page_count; i++) free(font->pages[i].pixels);
    weftp_table_free(&font->glyphs);
    weftp_table_free(&font->pairs);
    free(font);
}

static int64_t floor_divide(int64_t value, int64_t by) { return value / by - (value % by < 0); }

/* To the nearest whole number, and within what a cached glyph holds. */
static int scaled(const weftp_BitmapFont *font, int size, int64_t length) {
    int64_t result = floor_divide(2 * length * size + font->size, 2 * (int64_t)font->size);
    return (int)(result < INT16_MIN ? INT16_MIN : result > INT16_MAX ? INT16_MAX : result);
}

weftp_FontMetrics weftp_bitmap_font_metrics(const weftp_BitmapFont *font, int size) {
    return (weftp_FontMetrics){scaled(font, size, font->base),
                               scaled(font, size, font->line_height), font->size};
}

/* Premultiplied. What lies beyond the page is clear. */
static uint32_t pixel_of(const weftp_BitmapFont *font, const Glyph *glyph, int x, int y) {
    const weftp_Bitmap *page = &font->pages[glyph->page];
    if (glyph->x + x >= page->width || glyph->y + y >= page->height) return 0;
    uint32_t pixel = page->pixels[(size_t)(glyph->y + y) * (size_t)page->stride + glyph->x + x];
    if (glyph->channel == ALL_CHANNELS)
        return weftp_premultiply(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, pixel >> 24);
    uint32_t value = pixel >> 8 * glyph->channel & 255;
    if (!font->has_outline) return value * 0x01010101u;
    return value < 128 ? 2 * value << 24 : 0xff000000u | (2 * value - 255) * 0x010101u;
}

/* A stretch of one axis, from the glyph's corner. In its unit a pixel of the font is `size` long,
 * and one of the output font->size. */
typedef struct Span {
    int64_t start, end;
} Span;

static int64_t overlap(Span span, int64_t pixel, int size) {
    int64_t start = pixel * size, end = start + size;
    return (end < span.end ? end : span.end) - (start > span.start ? start : span.start);
}

/* Each of the font's pixels counts by how much of the output's it covers. */
static uint32_t average(const weftp_BitmapFont *font, const Glyph *glyph, int size, Span across,
                        Span down) {
    int64_t sums[4] = {0}, area = (int64_t)font->size * font->size;
    for (int64_t y = down.start > 0 ? down.start / size : 0;
         y < glyph->height && y * size < down.end; y++)
        for (int64_t x = across.start > 0 ? across.start / size : 0;
             x < glyph->width && x * size < across.end; x++) {
            uint32_t pixel = pixel_of(font, glyph, (int)x, (int)y);
            int64_t weight = overlap(across, x, size) * overlap(down, y, size);
            for (int c = 0; c < 4; c++) sums[c] += weight * (pixel >> 8 * c & 255);
        }
    uint32_t result = 0;
    for (int c = 0; c < 4; c++) result |= (uint32_t)((sums[c] + area / 2) / area) << 8 * c;
    return result;
}

bool weftp_bitmap_font_glyph(const weftp_BitmapFont *font, int size, uint32_t codepoint,
                             weftp_GlyphImage *image) {
    const Glyph *glyph = weftp_table_find(&font->glyphs, codepoint + 1, sizeof *glyph);
    if (!glyph) return false;
    int64_t own = font->size;
    int64_t x = (int64_t)glyph->left * size, y = (int64_t)(glyph->top - font->base) * size;
    int64_t left = floor_divide(x, own), top = floor_divide(y, own);
    int64_t width = floor_divide(x + (int64_t)glyph->width * size + own - 1, own) - left;
    int64_t height = floor_divide(y + (int64_t)glyph->height * size + own - 1, own) - top;
    *image = (weftp_GlyphImage){
        .left = (int)left, .top = (int)top, .advance = scaled(font, size, glyph->advance)};
    if (!glyph->width || !glyph->height || width > LARGEST_SCALED_SIDE ||
        height > LARGEST_SCALED_SIDE)
        return true;
    uint32_t *pixels = malloc((size_t)(width * height) * sizeof *pixels);
    if (!pixels) return false;
    image->bitmap = (weftp_Bitmap){pixels, (int)width, (int)height, (int)width};
    for (int64_t row = top; row < top + height; row++)
        for (int64_t column = left; column < left + width; column++)
            *pixels++ = average(font, glyph, size, (Span){column * own - x, (column + 1) * own - x},
                                (Span){row * own - y, (row + 1) * own - y});
    return true;
}

int weftp_bitmap_font_kerning(const weftp_BitmapFont *font, int size, uint32_t left,
                              uint32_t right) {
    const Glyph *glyph = weftp_table_find(&font->glyphs, left + 1, sizeof *glyph);
    if (!glyph) return 0;
    const int32_t *amount =
        right ? weftp_table_find(&font->pairs, pair_key(left, right), sizeof *amount) : NULL;
    int64_t exact = (int64_t)(glyph->advance + (amount ? *amount : 0)) * size * WEFTP_SUBPIXELS;
    return (int)(exact / font->size -
                 (int64_t)scaled(font, size, glyph->advance) * WEFTP_SUBPIXELS);
}
