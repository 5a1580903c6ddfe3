/* The two ways that generated code loops over entities.
 *
 * An ordinary system cannot change which entities exist, so it matches a whole page at once and
 * runs dense loops. Iterators and exclusive systems can, so they use a cursor, which looks at the
 * bits again after every edit.
 *
 * Both take terms: the ids that must be present (at least one), then those that must be absent.
 * This header serves generated code. Games should not rely on it. */
#ifndef WEFT_QUERY_H
#define WEFT_QUERY_H

#include <weft/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first page from this one on that has every required column, or else end. */
static WEFT_INLINE size_t weft_seek_page(const weft_World *world, size_t page, size_t end,
                                         const uint32_t *terms, int required) {
    for (; page < end; page++) {
        int term = 0;
        while (term < required && weft_column(world, terms[term], page) != &weft_no_column) term++;
        if (term == required) break;
    }
    return page;
}

/* Fills matches with one bit per row. */
static WEFT_INLINE void weft_match_page(const weft_World *world, size_t page, const uint32_t *terms,
                                        int required, int excluded,
                                        uint64_t *WEFT_RESTRICT matches) {
    for (int word = 0; word < WEFT_PAGE_WORDS; word++) matches[word] = UINT64_MAX;
    for (int term = 0; term < required + excluded; term++) {
        const uint64_t *bits = weft_column(world, terms[term], page)->bits;
        uint64_t flip = term < required ? 0 : UINT64_MAX;
        for (int word = 0; word < WEFT_PAGE_WORDS; word++) matches[word] &= bits[word] ^ flip;
    }
}

/* The values of a page's column; NULL when the page has none. */
static inline void *weft_page_values(const weft_World *world, uint32_t id, size_t page) {
    weft_Column *column = weft_column(world, id, page);
    return column == &weft_no_column ? NULL : weft_cell(column, 0, 0);
}

/* In a large world, fetches the start of a column while the one before is being worked on. */
static inline void weft_prefetch_column(const weft_World *world, uint32_t id, size_t page) {
    if (page >= world->page_count || world->page_count < 32) return;
    const weft_Column *next = weft_column(world, id, page);
    size_t end = next == &weft_no_column ? 0 : 1024;
    for (size_t offset = 0; offset < end; offset += 64) WEFT_PREFETCH((const char *)next + offset);
}

static inline weft_Entity weft_row_entity(const weft_Record *records, const uint32_t *indices,
                                          size_t row) {
    weft_Entity entity = {indices[row], records[indices[row]].generation};
    return entity;
}

size_t weft_count_matches(const weft_World *world, const uint32_t *terms, int required,
                          int excluded);

typedef struct weft_Cursor {
    const weft_World *world;
    uint64_t began;   /* entities born after this edit are skipped */
    uint64_t edits;   /* when `pending` was worked out */
    uint64_t pending; /* matches still to come in the word of `slot` */
    uint32_t slot;    /* the current one; UINT32_MAX before the first */
} weft_Cursor;

static inline weft_Cursor weft_cursor(const weft_World *world) {
    weft_Cursor cursor = {world, world->edits, world->edits, 0, UINT32_MAX};
    return cursor;
}

/* Of bits, in the word that holds slot, those born no later than the edit `began`. */
uint64_t weft_without_newborn(const weft_Page *page, uint32_t slot, uint64_t bits,
                              uint64_t began) WEFT_PURE;

static WEFT_INLINE bool weft_cursor_seek(weft_Cursor *cursor, const uint32_t *terms, int required,
                                         int excluded) {
    const weft_World *world = cursor->world;
    uint32_t slot = cursor->slot + 1;
    while (slot / WEFT_PAGE_ROWS < world->page_count) {
        uint64_t bits = UINT64_MAX << (slot % 64);
        bool page_matches = true;
        for (int term = 0; term < required; term++) {
            const weft_Column *column = weft_column_at(world, terms[term], slot);
            page_matches = page_matches && column != &weft_no_column;
            bits &= column->bits[weft_word(slot)];
        }
        for (int term = required; term < required + excluded; term++)
            bits &= ~weft_column_at(world, terms[term], slot)->bits[weft_word(slot)];
        const weft_Page *page = &world->pages[slot / WEFT_PAGE_ROWS];
        if (bits && WEFT_RARELY(page->newest_birth > cursor->began))
            bits = weft_without_newborn(page, slot, bits, cursor->began);
        if (bits) {
            cursor->slot = slot;
            cursor->pending = bits;
            cursor->edits = world->edits;
            return true;
        }
        slot = (slot | (page_matches ? 63 : WEFT_PAGE_ROWS - 1)) + 1;
    }
    cursor->slot = UINT32_MAX - 1; /* past every page, so a finished loop stays finished */
    cursor->pending = 0;
    return false;
}

static WEFT_INLINE bool weft_cursor_next(weft_Cursor *cursor, const uint32_t *terms, int required,
                                         int excluded) {
    if (WEFT_RARELY(!cursor->pending || cursor->edits != cursor->world->edits) &&
        !weft_cursor_seek(cursor, terms, required, excluded))
        return false;
    cursor->slot = cursor->slot / 64 * 64 + weft_lowest_bit(cursor->pending);
    cursor->pending &= cursor->pending - 1;
    return true;
}

static inline void *weft_cursor_value(const weft_Cursor *cursor, uint32_t id, size_t size) {
    return weft_cell(weft_column_at(cursor->world, id, cursor->slot), cursor->slot, size);
}

static inline void *weft_cursor_optional(const weft_Cursor *cursor, uint32_t id, size_t size) {
    weft_Column *column = weft_column_at(cursor->world, id, cursor->slot);
    return weft_present(column, cursor->slot) ? weft_cell(column, cursor->slot, size) : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
