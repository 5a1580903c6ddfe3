/* Scanning bit sets, and copying small values. */
#ifndef WEFTP_BITS_H
#define WEFTP_BITS_H

#include <string.h>

#include <weft/internal/base.h>

static inline uint32_t weftp_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

/* That word of a set which has every row below `end`. */
static inline uint64_t weftp_bits_below(uint32_t end, uint32_t word) {
    return end / 64 > word ? UINT64_MAX : end / 64 == word ? weftp_bit(end) - 1 : 0;
}

/* The first row from this one on whose bit is as wanted, or else end. */
static inline uint32_t weftp_find_bit(const uint64_t *bits, bool wanted, uint32_t row,
                                      uint32_t end) {
    for (; row < end; row = (row | 63) + 1) {
        uint64_t ahead = (wanted ? bits[row / 64] : ~bits[row / 64]) >> (row % 64);
        if (!ahead) continue;
        row += weftp_lowest_bit(ahead);
        return row < end ? row : end;
    }
    return end;
}

static inline void weftp_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
    (void)address;
}

/* memcpy, without the call for the sizes that most components have. */
static inline void weftp_copy(void *to, const void *from, size_t size) {
    switch (size) {
    case 0: break;
    case 4: memcpy(to, from, 4); break;
    case 8: memcpy(to, from, 8); break;
    case 12: memcpy(to, from, 12); break;
    case 16: memcpy(to, from, 16); break;
    default: memcpy(to, from, size);
    }
}

#endif
