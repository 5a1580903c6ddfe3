/* The parts of a query that are not worth inlining. */
#include "core.h"

/* A birth has only 32 bits, which the tidy keeps from coming round again. */
uint64_t weftp_without_newborn(const weftp_Page *page, uint32_t slot, uint64_t bits,
                               uint64_t began) {
    const uint32_t *births = page->births + (size_t)weftp_word(slot) * 64;
    for (uint64_t left = bits; left; left &= left - 1) {
        uint32_t bit = weftp_lowest_bit(left);
        if ((uint32_t)(births[bit] - began - 1) < page->newest_birth - began)
            bits &= ~weftp_bit(bit);
    }
    return bits;
}

size_t weftp_count_rows(const weft_World *world, const uint32_t *terms, int required, int excluded,
                        int alternatives) {
    size_t count = 0, end = world->page_count;
    for (size_t page = 0; (page = weftp_seek_page(world, page, end, terms, required)) < end;
         page++) {
        uint64_t matches[WEFTP_PAGE_WORDS];
        weftp_match_page(world, page, terms, required, excluded, matches);
        for (uint32_t word = 0; alternatives && word < WEFTP_PAGE_WORDS; word++)
            matches[word] &= weftp_match_any(world, (uint32_t)page * WEFTP_PAGE_ROWS + word * 64,
                                             terms + required + excluded, alternatives);
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
            count += weftp_count_bits(matches[word]);
    }
    return count;
}
