/* The path and the names that internal/query.h had in release 0.1. New code needs neither. */
#ifndef WEFT_QUERY_H
#define WEFT_QUERY_H

#include <weft/internal/query.h>
#include <weft/storage.h>

#define weft_Cursor weftp_Cursor
#define weft_count_matches weftp_count_matches
#define weft_cursor weftp_cursor
#define weft_cursor_next weftp_cursor_next
#define weft_match_page weftp_match_page
#define weft_row_entity weftp_row_entity
#define weft_seek_page weftp_seek_page
#define weft_without_newborn weftp_without_newborn

static inline bool weft_cursor_seek(weftp_Cursor *cursor, const uint32_t *terms, int required,
                                    int excluded) {
    return weftp_seek_row(cursor, terms, required, excluded, 0);
}

/* These three cannot tell whether the caller will write. */
static inline void *weft_cursor_value(const weftp_Cursor *cursor, uint32_t id, size_t size) {
    return weftp_lend_at(cursor->world, cursor->slot, id, size);
}

static inline void *weft_cursor_optional(const weftp_Cursor *cursor, uint32_t id, size_t size) {
    return weftp_lend_optional_at(cursor->world, cursor->slot, id, size);
}

/* The values of a page's column; NULL when the page has none. */
static inline void *weft_page_values(const weft_World *world, uint32_t id, size_t page) {
    weftp_Column *column = weftp_column(world, id, page);
    return column == &weftp_no_column ? NULL : weftp_lend(world, column, 0, 0);
}

/* Only a hint, and one that made large worlds slower, so it does nothing. */
static inline void weft_prefetch_column(const weft_World *world, uint32_t id, size_t page) {
    (void)world, (void)id, (void)page;
}

#endif
