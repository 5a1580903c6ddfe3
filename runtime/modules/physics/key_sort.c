#include "key_sort.h"

#include <string.h>

#include "constants.h"

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static inline uint32_t digit_of(uint64_t key, int shift, uint32_t mask) {
    return (uint32_t)(key >> shift) & mask;
}

/* The halves of each key are pushed together meanwhile, which leaves fewer digits. */
static void radix_sort(Keys *keys, Keys *spare, int bits) {
    size_t count = keys->count;
    int widest = count < SORT_SHORT_KEYS ? SORT_SHORT_DIGIT_BITS : SORT_MAX_DIGIT_BITS;
    int passes = (2 * bits + widest - 1) / widest, width = (2 * bits + passes - 1) / passes;
    uint32_t mask = (1u << width) - 1, starts[1 << SORT_MAX_DIGIT_BITS];
    uint64_t *from = keys->items, *to = spare->items, low = ((uint64_t)1 << bits) - 1;
    for (size_t i = 0; i < count; i++) from[i] = from[i] >> 32 << bits | (from[i] & low);
    for (int shift = 0; shift < 2 * bits; shift += width) {
        memset(starts, 0, (mask + 1) * sizeof *starts);
        for (size_t i = 0; i < count; i++) starts[digit_of(from[i], shift, mask)]++;
        for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
            uint32_t here = starts[digit];
            starts[digit] = total;
            total += here;
        }
        for (size_t i = 0; i < count; i++) to[starts[digit_of(from[i], shift, mask)]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    to = keys->items;
    for (size_t i = 0; i < count; i++) to[i] = from[i] >> bits << 32 | (from[i] & low);
}

void weftp_sort_keys(weftp_Heap *heap, Keys *keys, Keys *spare, int bits) {
    size_t count = keys->count, kept = count != 0;
    if (count <= SORT_INSERTION_KEYS)
        insertion_sort(keys->items, count);
    else if (WEFTP_RESIZE(heap, *spare, count))
        radix_sort(keys, spare, bits);
    for (size_t i = 1; i < count; i++)
        if (keys->items[i] != keys->items[kept - 1]) keys->items[kept++] = keys->items[i];
    keys->count = kept;
}
