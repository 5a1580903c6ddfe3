/* Sorting pair keys: two entity indices in 64 bits, the lower one in the upper half.
 *
 * The broad phase finds pairs in an order that depends on its caches. Sorting them by key is what
 * makes the order of contacts, and so every result, depend on the components alone. */
#ifndef WEFTP_KEY_SORT_H
#define WEFTP_KEY_SORT_H

#include "base/array.h"

typedef WEFTP_ARRAY(uint64_t) Keys;

static inline uint64_t pair_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

/* Sorts keys whose halves each fit in `bits` bits, and drops repeats. They stay unsorted if the
 * heap has no room for `spare`. */
void weftp_sort_keys(weftp_Heap *heap, Keys *keys, Keys *spare, int bits);

#endif
