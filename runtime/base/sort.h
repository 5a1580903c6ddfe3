/* Sorting items by a 64-bit key. */
#ifndef WEFTP_SORT_H
#define WEFTP_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct weftp_Ranked {
    uint64_t rank;
    uint32_t tie; /* decides among equal ranks */
    uint32_t payload;
} weftp_Ranked;

/* spare has room for as many. Gives whichever of the two then holds them in order. */
weftp_Ranked *weftp_sort_ranked(weftp_Ranked *items, weftp_Ranked *spare, size_t count);

/* Where the first item of that rank or a higher one stands in a sorted list, or else count. */
size_t weftp_first_of_rank(const weftp_Ranked *sorted, size_t count, uint64_t rank);

#endif
