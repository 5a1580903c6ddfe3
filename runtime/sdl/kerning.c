#define SDL_MAIN_HANDLED
#include "kerning.h"

#include <stdlib.h>
#include <string.h>

#include "canvas/passes.h"

/* No font has this, so it shows as the missing glyph, which kerns with nothing. */
#define SEPARATOR "\xf4\x8f\xbf\xbf"
enum { LONGEST_UNIT = 12, MOST_KNOWN = 1 << 18 };

typedef struct Measuring {
    weftp_Table *known;
    TTF_Font *font;
    uint64_t face;
    int size;
} Measuring;

typedef struct Measure {
    int length;  /* of the characters and a separator, in WEFTP_SUBPIXELS */
    int kerning; /* the answer for them */
} Measure;

static size_t put_utf8(char *text, uint32_t codepoint) {
    static const uint8_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    if (!codepoint) return 0;
    text[0] = (char)(LEADS[more] | codepoint >> 6 * more);
    for (size_t i = 1; i <= more; i++) text[i] = (char)(0x80 | (codepoint >> 6 * (more - i) & 63));
    return more + 1;
}

/* A width is in whole pixels. But WEFTP_SUBPIXELS more copies of a text add as many pixels as one
 * is long in subpixels, exactly, and what sticks out at the ends stays the same. */
static int exact_length(TTF_Font *font, uint32_t left, uint32_t right) {
    char text[LONGEST_UNIT * (WEFTP_SUBPIXELS + 1) + 1];
    size_t size = put_utf8(text, left);
    size += put_utf8(text + size, right);
    memcpy(text + size, SEPARATOR, sizeof SEPARATOR);
    size += strlen(SEPARATOR);
    int once = 0, often = 0;
    TTF_SizeUTF8(font, text, &once, NULL);
    for (size_t copy = 1; copy <= WEFTP_SUBPIXELS; copy++) memcpy(text + copy * size, text, size);
    text[(WEFTP_SUBPIXELS + 1) * size] = '\0';
    TTF_SizeUTF8(font, text, &often, NULL);
    return often - once;
}

static bool is_ideograph(uint32_t codepoint) { return codepoint >= 0x3400 && codepoint <= 0x9fff; }

static Measure find_measure(const Measuring *measuring, uint32_t left, uint32_t right);

static Measure take_measure(const Measuring *measuring, uint32_t left, uint32_t right) {
    TTF_Font *font = measuring->font;
    int advance = 0;
    if (!left) return (Measure){exact_length(font, 0, 0), 0};
    if (!TTF_GlyphIsProvided32(font, left) ||
        TTF_GlyphMetrics32(font, left, NULL, NULL, NULL, NULL, &advance) != 0)
        return (Measure){0, 0};
    int separator = find_measure(measuring, 0, 0).length;
    if (!right) {
        int length = exact_length(font, left, 0);
        return (Measure){length, length - separator - advance * WEFTP_SUBPIXELS};
    }
    Measure alone = find_measure(measuring, left, 0);
    if (!TTF_GlyphIsProvided32(font, right)) return alone;
    int length = exact_length(font, left, right);
    int kerning = length - alone.length - find_measure(measuring, right, 0).length + separator;
    /* So much is no kerning: the two have become other glyphs, which are not the ones drawn. */
    if (abs(kerning) > measuring->size * WEFTP_SUBPIXELS / 3) kerning = 0;
    return (Measure){length, alone.kerning + kerning};
}

static Measure find_measure(const Measuring *measuring, uint32_t left, uint32_t right) {
    uint64_t key = (measuring->face ^ ((uint64_t)left << 22 | (uint64_t)right << 1)) | 1;
    const Measure *known = weftp_table_find(measuring->known, key, sizeof *known);
    if (known) return *known;
    Measure measure = take_measure(measuring, left, right);
    if (measuring->known->count >= MOST_KNOWN) weftp_table_free(measuring->known);
    weftp_table_put(measuring->known, key, &measure, sizeof measure); /* only a cache */
    return measure;
}

int weftp_find_kerning(weftp_Table *known, TTF_Font *font, uint64_t face, int size, uint32_t left,
                       uint32_t right) {
    /* Ideographs do not kern, and there are too many pairs of them to ask about. */
    if (is_ideograph(left) && is_ideograph(right)) right = 0;
    return find_measure(&(Measuring){known, font, face, size}, left, right).kerning;
}
