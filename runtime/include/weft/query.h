/* The path and the names that internal/query.h had in release 0.1. New code needs neither. */
#ifndef WEFT_QUERY_H
#define WEFT_QUERY_H

#include <weft/internal/query.h>
#include <weft/storage.h>

#define weft_Cursor weftp_Cursor
#define weft_count_matches weftp_count_matches
#define weft_cursor weftp_cursor
#define weft_cursor_next weftp_cursor_next
#define weft_cursor_optional weftp_cursor_optional
#define weft_cursor_seek weftp_cursor_seek
#define weft_cursor_value weftp_cursor_value
#define weft_match_page weftp_match_page
#define weft_row_entity weftp_row_entity
#define weft_seek_page weftp_seek_page
#define weft_without_newborn weftp_without_newborn

/* The values of a page's column; NULL when the page has none. */
static inline void *weft_page_values(const weft_World *world, uint32_t id, size_t page) {
    weftp_Column *column = weftp_column(world, id, page);
    return column == &weftp_no_column ? NULL : weftp_cell(column, 0, 0);
}

/* Only a hint, and one that made large worlds slower, so it does nothing. */
static inline void weft_prefetch_column(const weft_World *world, uint32_t id, size_t page) {
    (void)world, (void)id, (void)page;
}

#endif
