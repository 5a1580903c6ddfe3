/* A radix sort, which passes over the bytes that all items share. */
#include "sort.h"

#include <stdbool.h>

enum { FEW = 24, DIGITS = 256, TIE_BYTES = 4, BYTES = TIE_BYTES + 8 };

static unsigned digit_of(weftp_Ranked item, int byte) {
    return (byte < TIE_BYTES ? item.tie >> 8 * byte : item.rank >> 8 * (byte - TIE_BYTES)) % DIGITS;
}

static bool precedes(weftp_Ranked a, weftp_Ranked b) {
    return a.rank != b.rank ? a.rank < b.rank : a.tie < b.tie;
}

static weftp_Ranked *insertion_sort(weftp_Ranked *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        weftp_Ranked item = items[i];
        size_t at = i;
        for (; at > 0 && precedes(item, items[at - 1]); at--) items[at] = items[at - 1];
        items[at] = item;
    }
    return items;
}

weftp_Ranked *weftp_sort_ranked(weftp_Ranked *items, weftp_Ranked *spare, size_t count) {
    if (count <= FEW) return insertion_sort(items, count);
    weftp_Ranked differing = {0, 0, 0};
    bool ties_in_order = true;
    for (size_t i = 1; i < count; i++) {
        differing.rank |= items[i].rank ^ items[0].rank;
        differing.tie |= items[i].tie ^ items[0].tie;
        ties_in_order &= items[i - 1].tie <= items[i].tie;
    }
    for (int byte = ties_in_order ? TIE_BYTES : 0; byte < BYTES; byte++) {
        if (!digit_of(differing, byte)) continue;
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) starts[digit_of(items[i], byte) + 1]++;
        for (int digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) spare[starts[digit_of(items[i], byte)]++] = items[i];
        weftp_Ranked *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

size_t weftp_first_of_rank(const weftp_Ranked *sorted, size_t count, uint64_t rank) {
    size_t below = 0, above = count;
    while (below < above) {
        size_t middle = below + (above - below) / 2;
        if (sorted[middle].rank < rank)
            below = middle + 1;
        else
            above = middle;
    }
    return below;
}
