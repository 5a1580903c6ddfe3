/* The part of runtime/base that generated code inlines. */
#ifndef WEFTP_BASE_H
#define WEFTP_BASE_H

#include <weft/base.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* A growable array whose items' size is known only at run time. */
typedef struct weftp_Array {
    void *items;
    size_t count, capacity;
} weftp_Array;

/* Start it as zero. */
typedef struct weftp_Once {
    long state;
} weftp_Once;

/* The first call runs the action, and no call returns before that has finished. */
void weftp_once(weftp_Once *once, void (*action)(void));

/* bits must not be 0. */
static inline uint32_t weftp_lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long bit;
    _BitScanForward64(&bit, bits);
    return bit;
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

static inline uint64_t weftp_bit(uint32_t place) { return (uint64_t)1 << (place % 64); }

#endif
