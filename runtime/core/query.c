/* The parts of a query that are not worth inlining. */
#include "core.h"

uint64_t weftp_without_newborn(const weftp_Page *page, uint32_t slot, uint64_t bits,
                               uint64_t began) {
    const uint64_t *births = page->births + (size_t)weftp_word(slot) * 64;
    for (uint64_t left = bits; left; left &= left - 1) {
        uint32_t bit = weftp_lowest_bit(left);
        if (births[bit] > began) bits &= ~weftp_bit(bit);
    }
    return bits;
}

weftp_Matches weftp_find_matches(const weft_World *world, uint32_t slot, uint64_t began,
                                 const uint32_t *terms, int required, int excluded) {
    while (slot / WEFTP_PAGE_ROWS < world->page_count) {
        uint64_t bits = UINT64_MAX << (slot % 64);
        bool page_matches = true;
        for (int term = 0; term < required; term++) {
            const weftp_Column *column = weftp_column_at(world, terms[term], slot);
            page_matches = page_matches && column != &weftp_no_column;
            bits &= column->bits[weftp_word(slot)];
        }
        for (int term = required; term < required + excluded; term++)
            bits &= ~weftp_column_at(world, terms[term], slot)->bits[weftp_word(slot)];
        const weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
        if (bits && WEFT_RARELY(page->newest_birth > began))
            bits = weftp_without_newborn(page, slot, bits, began);
        if (bits) return (weftp_Matches){bits, slot};
        slot = (slot | (page_matches ? 63 : WEFTP_PAGE_ROWS - 1)) + 1;
    }
    return (weftp_Matches){0, UINT32_MAX - 1}; /* past every page, so a loop stays finished */
}

size_t weftp_count_matches(const weft_World *world, const uint32_t *terms, int required,
                           int excluded) {
    size_t count = 0, end = world->page_count;
    for (size_t page = 0; (page = weftp_seek_page(world, page, end, terms, required)) < end;
         page++) {
        uint64_t matches[WEFTP_PAGE_WORDS];
        weftp_match_page(world, page, terms, required, excluded, matches);
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
            count += weftp_count_bits(matches[word]);
    }
    return count;
}
