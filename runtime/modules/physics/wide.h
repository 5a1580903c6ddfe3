/* Several floats at once, with the usual operators. Every width computes the same bits.
 *
 * Define WIDE_AVX2 first for 8 lanes, and mark the functions that use them WIDE_TARGET. */
#ifndef WEFTP_WIDE_H
#define WEFTP_WIDE_H

#include "vec.h"

#ifdef WIDE_AVX2
#define WIDE_TARGET WEFT_AVX2
#else
#define WIDE_TARGET
#endif
#define WIDE static WEFT_INLINE WIDE_TARGET

#if defined(WIDE_AVX2)

#include <immintrin.h>
enum { WIDTH = 8 };
typedef __m256 Wide;
WIDE Wide splat(float x) { return _mm256_set1_ps(x); }
WIDE Wide wide_min(Wide a, Wide b) { return _mm256_min_ps(a, b); }
WIDE Wide wide_max(Wide a, Wide b) { return _mm256_max_ps(a, b); }
WIDE Wide if_positive(Wide test, Wide yes, Wide no) {
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(test, splat(0), _CMP_GT_OQ));
}
WIDE unsigned lanes_at_most(Wide a, Wide b) {
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
#define WIDE_SHUFFLE _mm256_shuffle_ps
WIDE Wide load_row(const float *quads, const uint32_t *at) {
    return _mm256_loadu2_m128(quads + 4 * (size_t)at[4], quads + 4 * (size_t)at[0]);
}
WIDE void store_row(float *quads, const uint32_t *at, Wide row) {
    _mm256_storeu2_m128(quads + 4 * (size_t)at[4], quads + 4 * (size_t)at[0], row);
}

#elif defined(__GNUC__) && defined(__SSE2__)

#include <emmintrin.h>
enum { WIDTH = 4 };
typedef __m128 Wide;
WIDE Wide splat(float x) { return _mm_set1_ps(x); }
WIDE Wide wide_min(Wide a, Wide b) { return _mm_min_ps(a, b); }
WIDE Wide wide_max(Wide a, Wide b) { return _mm_max_ps(a, b); }
WIDE Wide if_positive(Wide test, Wide yes, Wide no) {
    Wide mask = _mm_cmpgt_ps(test, splat(0));
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
WIDE unsigned lanes_at_most(Wide a, Wide b) {
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
}
#define WIDE_SHUFFLE _mm_shuffle_ps

#elif defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)

/* The compiler's own vectors, which become NEON on Arm. */
enum { WIDTH = 4 };
typedef float Wide __attribute__((vector_size(16)));
typedef int32_t WideMask __attribute__((vector_size(16)));
WIDE Wide splat(float x) { return (Wide){x, x, x, x}; }
WIDE Wide choose(WideMask mask, Wide yes, Wide no) {
    return (Wide)((mask & (WideMask)yes) | (~mask & (WideMask)no));
}
WIDE Wide wide_min(Wide a, Wide b) { return choose(a < b, a, b); }
WIDE Wide wide_max(Wide a, Wide b) { return choose(a > b, a, b); }
WIDE Wide if_positive(Wide test, Wide yes, Wide no) { return choose(test > splat(0), yes, no); }
WIDE unsigned lanes_at_most(Wide a, Wide b) {
    WideMask bits = (a <= b) & (WideMask){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#define WIDE_SHUFFLE(a, b, lanes)                                                                  \
    __builtin_shufflevector(a, b, (lanes) % 4, (lanes) / 4 % 4, 4 + (lanes) / 16 % 4,              \
                            4 + (lanes) / 64)

#else

enum { WIDTH = 1 };
typedef float Wide;
WIDE Wide splat(float x) { return x; }
WIDE Wide wide_min(Wide a, Wide b) { return lesser(a, b); }
WIDE Wide wide_max(Wide a, Wide b) { return greater(a, b); }
WIDE Wide if_positive(Wide test, Wide yes, Wide no) { return test > 0 ? yes : no; }
WIDE unsigned lanes_at_most(Wide a, Wide b) { return a <= b; }

#endif

WIDE Wide load(const float *from) {
    Wide value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE void store(float *to, Wide value) { memcpy(to, &value, sizeof value); }

/* The linear and angular parts of several bodies' motion. In memory each body has four floats. */
typedef struct WideMotion {
    Wide x, y, angle, fourth;
} WideMotion;

#ifdef WIDE_SHUFFLE

#ifndef WIDE_AVX2
WIDE Wide load_row(const float *quads, const uint32_t *at) { return load(quads + 4 * (size_t)*at); }
WIDE void store_row(float *quads, const uint32_t *at, Wide row) {
    store(quads + 4 * (size_t)*at, row);
}
#endif

WIDE WideMotion gather(const float *quads, const uint32_t *at) {
    Wide r0 = load_row(quads, at), r1 = load_row(quads, at + 1);
    Wide r2 = load_row(quads, at + 2), r3 = load_row(quads, at + 3);
    Wide xy01 = WIDE_SHUFFLE(r0, r1, 0x44), xy23 = WIDE_SHUFFLE(r2, r3, 0x44);
    Wide rest01 = WIDE_SHUFFLE(r0, r1, 0xee), rest23 = WIDE_SHUFFLE(r2, r3, 0xee);
    return (WideMotion){WIDE_SHUFFLE(xy01, xy23, 0x88), WIDE_SHUFFLE(xy01, xy23, 0xdd),
                        WIDE_SHUFFLE(rest01, rest23, 0x88), WIDE_SHUFFLE(rest01, rest23, 0xdd)};
}

/* The fourth float, which nothing reads, repeats the third. */
WIDE void scatter(float *quads, const uint32_t *at, WideMotion motion) {
    Wide xxyy01 = WIDE_SHUFFLE(motion.x, motion.y, 0x44);
    Wide xxyy23 = WIDE_SHUFFLE(motion.x, motion.y, 0xee);
    store_row(quads, at, WIDE_SHUFFLE(xxyy01, motion.angle, 0x08));
    store_row(quads, at + 1, WIDE_SHUFFLE(xxyy01, motion.angle, 0x5d));
    store_row(quads, at + 2, WIDE_SHUFFLE(xxyy23, motion.angle, 0xa8));
    store_row(quads, at + 3, WIDE_SHUFFLE(xxyy23, motion.angle, 0xfd));
}

#else

WIDE WideMotion gather(const float *quads, const uint32_t *at) {
    const float *quad = quads + 4 * (size_t)*at;
    return (WideMotion){quad[0], quad[1], quad[2], quad[3]};
}

WIDE void scatter(float *quads, const uint32_t *at, WideMotion motion) {
    float *quad = quads + 4 * (size_t)*at;
    quad[0] = motion.x;
    quad[1] = motion.y;
    quad[2] = motion.angle;
}

#endif

typedef struct WideBounds {
    Wide left, top, right, bottom;
} WideBounds;

WIDE WideBounds gather_bounds(const Bounds *bounds, const uint32_t *at) {
    WideMotion quads = gather((const float *)bounds, at);
    return (WideBounds){quads.x, quads.y, quads.angle, quads.fourth};
}

#endif
