#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bytes.h"

uint64_t weft_checksum(const void *data, size_t size, uint64_t seed) {
    for (const char *at = data; size;) {
        size_t part = size < WEFT_CHECKSUM_BLOCK ? size : WEFT_CHECKSUM_BLOCK;
        seed = XXH3_64bits_withSeed(at, part, seed);
        at += part;
        size -= part;
    }
    return seed;
}
