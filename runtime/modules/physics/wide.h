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

/* A quad is four floats in a row, in each item of an array whose items are `stride` bytes. */
WIDE float *quad_at(const void *first, size_t stride, uint32_t item) {
    return (float *)((char *)first + stride * item);
}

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
WIDE Wide wide_abs(Wide x) { return _mm256_andnot_ps(splat(-0.0f), x); }
WIDE Wide wide_sqrt(Wide x) { return _mm256_sqrt_ps(x); }
WIDE Wide swap_halves(Wide x) { return _mm256_permute2f128_ps(x, x, 1); }
#define WIDE_SHUFFLE _mm256_shuffle_ps
WIDE Wide load_row(const void *first, size_t stride, const uint32_t *at) {
    return _mm256_loadu2_m128(quad_at(first, stride, at[4]), quad_at(first, stride, at[0]));
}
WIDE void store_row(void *first, size_t stride, const uint32_t *at, Wide row) {
    _mm256_storeu2_m128(quad_at(first, stride, at[4]), quad_at(first, stride, at[0]), row);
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
WIDE Wide wide_abs(Wide x) { return _mm_andnot_ps(splat(-0.0f), x); }
WIDE Wide wide_sqrt(Wide x) { return _mm_sqrt_ps(x); }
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
WIDE Wide wide_abs(Wide x) { return (Wide)((WideMask)x & INT32_MAX); }
WIDE Wide wide_sqrt(Wide x) { return (Wide){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])}; }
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
WIDE Wide wide_abs(Wide x) { return fabsf(x); }
WIDE Wide wide_sqrt(Wide x) { return sqrtf(x); }

#endif

WIDE Wide load(const float *from) {
    Wide value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE void store(float *to, Wide value) { memcpy(to, &value, sizeof value); }

WIDE Wide wide_clamp(Wide x, Wide low, Wide high) { return wide_min(wide_max(x, low), high); }

/* 1 / x, and 0 where x is not positive. */
WIDE Wide inverse_or_zero(Wide x) {
    return if_positive(x, splat(1), splat(0)) / if_positive(x, x, splat(1));
}

typedef struct WideVec {
    Wide x, y;
} WideVec;

WIDE WideVec wide_add(WideVec a, WideVec b) { return (WideVec){a.x + b.x, a.y + b.y}; }
WIDE WideVec wide_sub(WideVec a, WideVec b) { return (WideVec){a.x - b.x, a.y - b.y}; }
WIDE WideVec wide_scale(WideVec a, Wide s) { return (WideVec){a.x * s, a.y * s}; }
WIDE WideVec wide_perpendicular(WideVec a) { return (WideVec){-a.y, a.x}; }
WIDE Wide wide_dot(WideVec a, WideVec b) { return a.x * b.x + a.y * b.y; }
WIDE Wide wide_cross(WideVec a, WideVec b) { return a.x * b.y - a.y * b.x; }

WIDE WideVec wide_rotate(WideVec turn, WideVec a) {
    return (WideVec){turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y};
}

WIDE WideVec vec_if_positive(Wide test, WideVec yes, WideVec no) {
    return (WideVec){if_positive(test, yes.x, no.x), if_positive(test, yes.y, no.y)};
}

/* A quad for each lane. */
typedef struct WideQuad {
    Wide x, y, z, w;
} WideQuad;

#ifdef WIDE_SHUFFLE

#ifndef WIDE_AVX2
WIDE Wide load_row(const void *first, size_t stride, const uint32_t *at) {
    return load(quad_at(first, stride, *at));
}
WIDE void store_row(void *first, size_t stride, const uint32_t *at, Wide row) {
    store(quad_at(first, stride, *at), row);
}
#endif

/* Lane i gets the quad of item at[i]. */
WIDE WideQuad gather(const void *first, size_t stride, const uint32_t *at) {
    Wide r0 = load_row(first, stride, at), r1 = load_row(first, stride, at + 1);
    Wide r2 = load_row(first, stride, at + 2), r3 = load_row(first, stride, at + 3);
    Wide xy01 = WIDE_SHUFFLE(r0, r1, 0x44), xy23 = WIDE_SHUFFLE(r2, r3, 0x44);
    Wide zw01 = WIDE_SHUFFLE(r0, r1, 0xee), zw23 = WIDE_SHUFFLE(r2, r3, 0xee);
    return (WideQuad){WIDE_SHUFFLE(xy01, xy23, 0x88), WIDE_SHUFFLE(xy01, xy23, 0xdd),
                      WIDE_SHUFFLE(zw01, zw23, 0x88), WIDE_SHUFFLE(zw01, zw23, 0xdd)};
}

WIDE void scatter(void *first, size_t stride, const uint32_t *at, WideQuad quad) {
    Wide xxyy01 = WIDE_SHUFFLE(quad.x, quad.y, 0x44), xxyy23 = WIDE_SHUFFLE(quad.x, quad.y, 0xee);
    Wide zzww01 = WIDE_SHUFFLE(quad.z, quad.w, 0x44), zzww23 = WIDE_SHUFFLE(quad.z, quad.w, 0xee);
    store_row(first, stride, at, WIDE_SHUFFLE(xxyy01, zzww01, 0x88));
    store_row(first, stride, at + 1, WIDE_SHUFFLE(xxyy01, zzww01, 0xdd));
    store_row(first, stride, at + 2, WIDE_SHUFFLE(xxyy23, zzww23, 0x88));
    store_row(first, stride, at + 3, WIDE_SHUFFLE(xxyy23, zzww23, 0xdd));
}

/* Quicker, for quads whose fourth float nothing reads. */
WIDE void scatter_three(void *first, size_t stride, const uint32_t *at, Wide x, Wide y, Wide z) {
    Wide xxyy01 = WIDE_SHUFFLE(x, y, 0x44), xxyy23 = WIDE_SHUFFLE(x, y, 0xee);
    store_row(first, stride, at, WIDE_SHUFFLE(xxyy01, z, 0x08));
    store_row(first, stride, at + 1, WIDE_SHUFFLE(xxyy01, z, 0x5d));
    store_row(first, stride, at + 2, WIDE_SHUFFLE(xxyy23, z, 0xa8));
    store_row(first, stride, at + 3, WIDE_SHUFFLE(xxyy23, z, 0xfd));
}

/* In every lane. */
WIDE Wide highest_lane(Wide x) {
#ifdef WIDE_AVX2
    x = wide_max(x, swap_halves(x));
#endif
    x = wide_max(x, WIDE_SHUFFLE(x, x, 0x4e));
    return wide_max(x, WIDE_SHUFFLE(x, x, 0xb1));
}

#else

WIDE WideQuad gather(const void *first, size_t stride, const uint32_t *at) {
    WideQuad quad;
    memcpy(&quad, quad_at(first, stride, *at), sizeof quad);
    return quad;
}

WIDE void scatter(void *first, size_t stride, const uint32_t *at, WideQuad quad) {
    memcpy(quad_at(first, stride, *at), &quad, sizeof quad);
}

WIDE void scatter_three(void *first, size_t stride, const uint32_t *at, Wide x, Wide y, Wide z) {
    scatter(first, stride, at, (WideQuad){x, y, z, z});
}

WIDE Wide highest_lane(Wide x) { return x; }

#endif

WIDE float first_lane(Wide x) {
    float value;
    memcpy(&value, &x, sizeof value);
    return value;
}

typedef struct WideBounds {
    Wide left, top, right, bottom;
} WideBounds;

WIDE WideBounds gather_bounds(const Bounds *bounds, const uint32_t *at) {
    WideQuad quad = gather(bounds, sizeof *bounds, at);
    return (WideBounds){quad.x, quad.y, quad.z, quad.w};
}

#endif
