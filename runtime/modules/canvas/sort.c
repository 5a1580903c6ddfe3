/* Puts quads in drawing order with a radix sort, which keeps equal keys as they came. */
#include "painter.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* The halves of an entry's number, in the order in which they are sorted. */
typedef enum Half { LOW, HIGH, HALVES } Half;

static WEFT_INLINE uint32_t digit_of(const weftp_SortEntry *entry, Half half, uint32_t shift) {
    return (half == HIGH ? entry->key : entry->low_key) >> shift & (DIGITS - 1);
}

static WEFT_INLINE void sort_by_digit(const weftp_SortEntry *from, weftp_SortEntry *to,
                                      size_t count, Half half, uint32_t shift) {
    uint32_t starts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) starts[digit_of(&from[i], half, shift)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++) to[starts[digit_of(&from[i], half, shift)]++] = from[i];
}

/* The bits in which entries differ; none when they are in order already. */
static void find_bits_to_sort(const weftp_SortEntry *entries, size_t count, uint64_t bits[HALVES]) {
    uint64_t high = 0, low = 0;
    bool ordered = true;
    for (size_t i = 1; i < count; i++) {
        weftp_SortEntry before = entries[i - 1], entry = entries[i];
        high |= entry.key ^ before.key;
        low |= entry.low_key ^ before.low_key;
        ordered &=
            entry.key == before.key ? entry.low_key >= before.low_key : entry.key > before.key;
    }
    bits[LOW] = ordered ? 0 : low;
    bits[HIGH] = ordered ? 0 : high;
}

void weftp_flush_entries(weft_Canvas *canvas, weftp_SortEntries *entries) {
    size_t count = entries->count;
    entries->count = 0;
    if (!count || !WEFTP_RESERVE(NULL, canvas->spare_entries, count) ||
        !WEFTP_RESERVE(NULL, canvas->order, canvas->order.count + count))
        return;

    weftp_SortEntry *sorted = entries->items, *spare = canvas->spare_entries.items;
    uint64_t bits[HALVES];
    find_bits_to_sort(sorted, count, bits);
    while (bits[LOW] || bits[HIGH]) {
        Half half = bits[LOW] ? LOW : HIGH;
        uint32_t shift = weftp_lowest_bit(bits[half]);
        if (half == LOW)
            sort_by_digit(sorted, spare, count, LOW, shift);
        else
            sort_by_digit(sorted, spare, count, HIGH, shift);
        weftp_SortEntry *unsorted = sorted;
        sorted = spare;
        spare = unsorted;
        bits[half] &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    uint32_t *order = canvas->order.items + canvas->order.count;
    for (size_t i = 0; i < count; i++) order[i] = sorted[i].quad;
    canvas->order.count += count;
}
