#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bytes.h"

static uint64_t xxh3(const void *data, size_t size, uint64_t seed) {
#ifdef WEFT_XXH3_AVX2
    if (__builtin_cpu_supports("avx2")) return weft_xxh3_avx2(data, size, seed);
#endif
    return XXH3_64bits_withSeed(data, size, seed);
}

uint64_t weft_checksum(const void *data, size_t size, uint64_t seed) {
    for (const char *at = data; size;) {
        size_t part = size < WEFT_CHECKSUM_BLOCK ? size : WEFT_CHECKSUM_BLOCK;
        seed = xxh3(at, part, seed);
        at += part;
        size -= part;
    }
    return seed;
}
