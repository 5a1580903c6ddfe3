#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bytes.h"

static uint64_t xxh3(const void *data, size_t size, uint64_t seed) {
#ifdef WEFTP_XXH3_AVX2
    if (__builtin_cpu_supports("avx2")) return weftp_xxh3_avx2(data, size, seed);
#endif
    return XXH3_64bits_withSeed(data, size, seed);
}

uint64_t weftp_checksum(const void *data, size_t size, uint64_t seed) {
    for (const char *at = data; size;) {
        size_t part = size < WEFTP_CHECKSUM_BLOCK ? size : WEFTP_CHECKSUM_BLOCK;
        seed = xxh3(at, part, seed);
        at += part;
        size -= part;
    }
    return seed;
}
