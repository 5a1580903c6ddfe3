/* Blending runs of pixels. The SSE2 and plain versions give the same bits. */
#ifndef WEFTP_CANVAS_BLEND_H
#define WEFTP_CANVAS_BLEND_H

#include "frame.h"

#if defined(__SSE2__) || defined(_M_X64)
#define WEFTP_BLEND_SSE2
#include <emmintrin.h>
#endif

#define WEFTP_WHITE 0xffffffffu

/* Scales the two bytes that a mask of 0x00ff00ff leaves. */
static inline uint32_t scale_pair(uint32_t pair, uint32_t factor) {
    uint32_t product = pair * factor;
    return (product + (product >> 8 & 0x00ff00ffu) + 0x00800080u) >> 8 & 0x00ff00ffu;
}

static inline uint32_t add_pair_saturating(uint32_t a, uint32_t b) {
    uint32_t sum = a + b;
    return (sum | (sum >> 8 & 0x00010001u) * 255) & 0x00ff00ffu;
}

static inline uint32_t modulate(uint32_t a, uint32_t b) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= weftp_scale_byte(a >> shift & 255, b >> shift & 255) << shift;
    return result;
}

/* light + under * (1 - alpha) */
static inline uint32_t compose(uint32_t light, uint32_t alpha, uint32_t under) {
    uint32_t rb = scale_pair(under & 0x00ff00ffu, 255 - alpha);
    uint32_t ag = scale_pair(under >> 8 & 0x00ff00ffu, 255 - alpha);
    return add_pair_saturating(rb, light & 0x00ff00ffu) |
           add_pair_saturating(ag, light >> 8 & 0x00ff00ffu) << 8;
}

#ifdef WEFTP_BLEND_SSE2
static inline __m128i scale_lanes(__m128i a, __m128i b) {
    __m128i product = _mm_mullo_epi16(a, b);
    product = _mm_add_epi16(product, _mm_srli_epi16(product, 8));
    return _mm_srli_epi16(_mm_add_epi16(product, _mm_set1_epi16(128)), 8);
}

/* Multiplies four pixels: blue and red by the lanes of `even`, green and alpha by `odd`. */
static inline __m128i scale_four(__m128i pixels, __m128i even, __m128i odd) {
    __m128i rb = scale_lanes(_mm_and_si128(pixels, _mm_set1_epi16(255)), even);
    __m128i ag = scale_lanes(_mm_srli_epi16(pixels, 8), odd);
    return _mm_or_si128(rb, _mm_slli_epi16(ag, 8));
}
#endif

static inline void blend_over(uint32_t *to, const uint32_t *from, int count, uint32_t tint) {
    int i = 0;
#ifdef WEFTP_BLEND_SSE2
    __m128i tint_even = _mm_set1_epi32((int)(tint & 0x00ff00ffu));
    __m128i tint_odd = _mm_set1_epi32((int)(tint >> 8 & 0x00ff00ffu));
    for (; i + 4 <= count; i += 4) {
        __m128i source = _mm_loadu_si128((const __m128i *)(from + i));
        if (tint != WEFTP_WHITE) source = scale_four(source, tint_even, tint_odd);
        __m128i rest = _mm_xor_si128(_mm_srli_epi32(source, 24), _mm_set1_epi32(255));
        rest = _mm_or_si128(rest, _mm_slli_epi32(rest, 16));
        __m128i under = scale_four(_mm_loadu_si128((const __m128i *)(to + i)), rest, rest);
        _mm_storeu_si128((__m128i *)(to + i), _mm_adds_epu8(source, under));
    }
#endif
    for (; i < count; i++) {
        uint32_t source = tint == WEFTP_WHITE ? from[i] : modulate(from[i], tint);
        if (source) to[i] = compose(source, source >> 24, to[i]);
    }
}

static inline void blend_multiply(uint32_t *to, const uint32_t *from, int count, uint32_t tint) {
    for (int i = 0; i < count; i++) {
        uint32_t source = modulate(from[i], tint);
        to[i] = compose(modulate(source, to[i]), source >> 24, to[i]);
    }
}

#endif
