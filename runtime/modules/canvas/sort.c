/* Puts quads in drawing order with a radix sort, which keeps equal keys as they came. */
#include "painter.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const weftp_SortEntry *from, weftp_SortEntry *to, size_t count,
                          uint32_t shift) {
    uint32_t starts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) starts[from[i].key >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++) to[starts[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
}

/* The bits in which keys differ; none when they are in order already. */
static uint64_t bits_to_sort(const weftp_SortEntry *entries, size_t count) {
    uint64_t differing = 0;
    bool ordered = true;
    for (size_t i = 1; i < count; i++) {
        differing |= entries[i].key ^ entries[i - 1].key;
        ordered &= entries[i].key >= entries[i - 1].key;
    }
    return ordered ? 0 : differing;
}

void weftp_flush_entries(weft_Canvas *canvas, weftp_SortEntries *entries) {
    size_t count = entries->count;
    entries->count = 0;
    if (!count || !WEFTP_RESERVE(NULL, canvas->spare_entries, count) ||
        !WEFTP_RESERVE(NULL, canvas->order, canvas->order.count + count))
        return;

    weftp_SortEntry *sorted = entries->items, *spare = canvas->spare_entries.items;
    for (uint64_t bits = bits_to_sort(sorted, count); bits;) {
        uint32_t shift = weftp_lowest_bit(bits);
        sort_by_digit(sorted, spare, count, shift);
        weftp_SortEntry *unsorted = sorted;
        sorted = spare;
        spare = unsorted;
        bits &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    uint32_t *order = canvas->order.items + canvas->order.count;
    for (size_t i = 0; i < count; i++) order[i] = sorted[i].quad;
    canvas->order.count += count;
}
