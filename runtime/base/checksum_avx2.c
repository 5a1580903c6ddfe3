/* XXH3 once more, compiled for AVX2. It gives the same numbers, about twice as fast. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bytes.h"

uint64_t weftp_xxh3_avx2(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
