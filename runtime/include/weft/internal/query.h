/* The two ways that generated code loops over entities.
 *
 * An ordinary system cannot change which entities exist, so it takes a walk, which matches a whole
 * page at once. Iterators and exclusive systems can, so they use a cursor, which looks at the bits
 * again after every edit.
 *
 * Both take terms: the ids that must be present (at least one), then those that must be absent,
 * then the alternatives, of which one must be present. */
#ifndef WEFTP_QUERY_H
#define WEFTP_QUERY_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first page from this one on that has every required column, or else end. */
static WEFT_INLINE size_t weftp_seek_page(const weft_World *world, size_t page, size_t end,
                                          const uint32_t *terms, int required) {
    for (; page < end; page++) {
        int term = 0;
        while (term < required && weftp_column(world, terms[term], page) != &weftp_no_column)
            term++;
        if (term == required) break;
    }
    return page;
}

/* Fills matches with one bit per row. */
static WEFT_INLINE void weftp_match_page(const weft_World *world, size_t page,
                                         const uint32_t *terms, int required, int excluded,
                                         uint64_t *WEFT_RESTRICT matches) {
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++) matches[word] = UINT64_MAX;
    for (int term = 0; term < required + excluded; term++) {
        const uint64_t *bits = weftp_column(world, terms[term], page)->bits;
        uint64_t flip = term < required ? 0 : UINT64_MAX;
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++) matches[word] &= bits[word] ^ flip;
    }
}

static inline weft_Entity weftp_row_entity(const weftp_Record *records, const uint32_t *indices,
                                           size_t row) {
    weft_Entity entity = {indices[row], records[indices[row]].generation};
    return entity;
}

size_t weftp_count_rows(const weft_World *world, const uint32_t *terms, int required, int excluded,
                        int alternatives);

static inline size_t weftp_count_matches(const weft_World *world, const uint32_t *terms,
                                         int required, int excluded) {
    return weftp_count_rows(world, terms, required, excluded, 0);
}

/* The rows of slot's word that have one of the alternatives: all of them, if there are none. */
static WEFT_INLINE uint64_t weftp_match_any(const weft_World *world, uint32_t slot,
                                            const uint32_t *terms, int alternatives) {
    uint64_t bits = alternatives ? 0 : UINT64_MAX;
    for (int term = 0; term < alternatives; term++)
        bits |= weftp_column_at(world, terms[term], slot)->bits[weftp_word(slot)];
    return bits;
}

/* A store, as weftp_id takes it. The module 0 stands for the stores that every world has. */
typedef struct weftp_Term {
    uint32_t module, local;
} weftp_Term;

/* What a system loops over. Its terms are the required components, then the excluded, the
 * alternatives, the optional and the singletons. */
typedef struct weftp_Loop {
    const weftp_Term *terms;
    size_t required, excluded, alternatives, optional, singletons;
    bool dense;             /* it has code for full and bare spans */
    const uint32_t *writes; /* the terms of the components that it writes */
    size_t write_count;
} weftp_Loop;

typedef enum weftp_SpanKind {
    WEFTP_SPAN_SCATTERED, /* `matches` says which rows */
    WEFTP_SPAN_FULL,      /* every row matches, and has every optional member */
    WEFTP_SPAN_BARE       /* every row matches, and has no optional member */
} weftp_SpanKind;

/* Some of a page's words of 64 rows, a bit for each. */
typedef uint32_t weftp_Words;

/* Goes through a share of the pages in order, one span at a time. A span is the next words of a
 * page that have matches and suit one kind of loop. The walk is compiled once, so that all a game
 * compiles for a system is the loops over a span. */
typedef struct weftp_Walk {
    weftp_SpanKind kind;
    size_t first, end;     /* the words of a full or a bare span */
    weftp_Words scattered; /* those of a scattered one, which skips empty words */
    uint64_t matches[WEFTP_PAGE_WORDS];
    const uint32_t *indices; /* of the page's entities */
    void **values;           /* by term, for the members; NULL where the page has none */
    weftp_Column ***tables;  /* by term, then by page; nothing moves them while a system runs */
    weftp_Column **alive;
    const weft_Call *share;
    const weftp_Loop *loop;
    bool (*next)(struct weftp_Walk *walk);
    size_t page, end_page;
    weftp_Words left;       /* with matches, after the span */
    weftp_Words full, bare; /* of those kinds */
    bool dense;
} weftp_Walk;

/* Both give false when there is no span left. tables and values have room for each term. */
bool weftp_first_span(weftp_Walk *walk, const weft_Call *share, const weftp_Loop *loop,
                      weftp_Column ***tables, void **values);

static inline bool weftp_next_span(weftp_Walk *walk) {
    return (walk->left || walk->page + 1 < walk->end_page) && walk->next(walk);
}

static inline const uint64_t *weftp_span_bits(const weftp_Walk *walk, size_t term) {
    return walk->tables[term][walk->page]->bits;
}

typedef struct weftp_Cursor {
    const weft_World *world;
    uint64_t began;   /* entities born after this edit are skipped */
    uint64_t edits;   /* when `pending` was worked out */
    uint64_t pending; /* matches still to come in the word of `slot` */
    uint32_t slot;    /* the current one; UINT32_MAX before the first */
} weftp_Cursor;

static inline weftp_Cursor weftp_cursor(const weft_World *world) {
    weftp_Cursor cursor = {world, world->edits, world->edits, 0, UINT32_MAX};
    return cursor;
}

/* Of bits, in the word that holds slot, those born no later than the edit `began`. */
uint64_t weftp_without_newborn(const weftp_Page *page, uint32_t slot, uint64_t bits,
                               uint64_t began) WEFT_PURE;

/* Goes to the next word with matches. It is inline because a loop that edits seeks at every row,
 * and because a call that took an iterator's terms would keep the whole iterator out of registers.
 */
static WEFT_INLINE bool weftp_seek_row(weftp_Cursor *cursor, const uint32_t *terms, int required,
                                       int excluded, int alternatives) {
    const weft_World *world = cursor->world;
    uint32_t slot = cursor->slot + 1;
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
        bits &= weftp_match_any(world, slot, terms + required + excluded, alternatives);
        const weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
        if (bits && WEFT_RARELY(page->newest_birth > cursor->began))
            bits = weftp_without_newborn(page, slot, bits, cursor->began);
        if (bits) {
            cursor->slot = slot;
            cursor->pending = bits;
            cursor->edits = world->edits;
            return true;
        }
        slot = (slot | (page_matches ? 63 : WEFTP_PAGE_ROWS - 1)) + 1;
    }
    cursor->slot = UINT32_MAX - 1; /* past every page, so a finished loop stays finished */
    cursor->pending = 0;
    return false;
}

static WEFT_INLINE bool weftp_next_row_of(weftp_Cursor *cursor, const uint32_t *terms, int required,
                                          int excluded, int alternatives) {
    if (WEFT_RARELY(!cursor->pending || cursor->edits != cursor->world->edits) &&
        !weftp_seek_row(cursor, terms, required, excluded, alternatives))
        return false;
    cursor->slot = cursor->slot / 64 * 64 + weftp_lowest_bit(cursor->pending);
    cursor->pending &= cursor->pending - 1;
    return true;
}

static WEFT_INLINE bool weftp_cursor_next(weftp_Cursor *cursor, const uint32_t *terms, int required,
                                          int excluded) {
    return weftp_next_row_of(cursor, terms, required, excluded, 0);
}

static inline void *weftp_value_at(const weft_World *world, uint32_t slot, uint32_t id,
                                   size_t size) {
    return weftp_cell(weftp_column_at(world, id, slot), slot, size);
}

static inline void *weftp_optional_at(const weft_World *world, uint32_t slot, uint32_t id,
                                      size_t size) {
    weftp_Column *column = weftp_column_at(world, id, slot);
    return weftp_present(column, slot) ? weftp_cell(column, slot, size) : NULL;
}

/* The same two for writing. */
static inline void *weftp_lend_at(const weft_World *world, uint32_t slot, uint32_t id,
                                  size_t size) {
    return weftp_lend(world, weftp_column_at(world, id, slot), slot, size);
}

static inline void *weftp_lend_optional_at(const weft_World *world, uint32_t slot, uint32_t id,
                                           size_t size) {
    weftp_Column *column = weftp_column_at(world, id, slot);
    return weftp_present(column, slot) ? weftp_lend(world, column, slot, size) : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
