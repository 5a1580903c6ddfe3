/* The path and the names that internal/storage.h had in release 0.1. New code needs neither. */
#ifndef WEFT_STORAGE_H
#define WEFT_STORAGE_H

#include <weft/internal/storage.h>
#include <weft/module.h>

#define WEFT_COLUMN_HEADER WEFTP_COLUMN_HEADER
#define WEFT_MODULE_BUCKETS WEFTP_MODULE_BUCKETS
#define WEFT_NONE WEFTP_NONE
#define WEFT_NURSERIES WEFTP_NURSERIES
#define WEFT_NURSERY_PARTS WEFTP_NURSERY_PARTS
#define WEFT_PAGE_ROWS WEFTP_PAGE_ROWS
#define WEFT_PAGE_WORDS WEFTP_PAGE_WORDS
#define WEFT_USE_READ WEFTP_USE_READ
#define WEFT_USE_TEST WEFTP_USE_TEST
#define WEFT_USE_WRITE WEFTP_USE_WRITE
#define weft_Array weftp_Array
#define weft_Column weftp_Column
#define weft_Home weftp_Home
#define weft_HomeTable weftp_HomeTable
#define weft_Host weftp_Host
#define weft_Nursery weftp_Nursery
#define weft_Page weftp_Page
#define weft_Record weftp_Record
#define weft_Slab weftp_Slab
#define weft_Supply weftp_Supply
#define weft_Use weftp_Use
#define weft_bit weftp_bit
#define weft_catalog_entry weftp_catalog_entry
#define weft_cell weftp_cell
#define weft_check_use weftp_check_use
#define weft_column weftp_column
#define weft_column_at weftp_column_at
#define weft_entity_at weftp_entity_at
#define weft_find weftp_find
#define weft_find_id weftp_find_id
#define weft_find_mutable weftp_find_mutable
#define weft_id weftp_id
#define weft_item_count weftp_item_count
#define weft_items weftp_items
#define weft_locate weftp_locate
#define weft_lowest_bit weftp_lowest_bit
#define weft_no_column weftp_no_column
#define weft_present weftp_present
#define weft_remove_at weftp_remove_at
#define weft_remove_inline weftp_remove_inline
#define weft_resize_buffer weftp_resize_buffer
#define weft_verify_use weftp_verify_use
#define weft_word weftp_word

static inline void *weft_add_at(weft_World *world, uint32_t slot, uint32_t id) {
    return weft_add(world, weftp_entity_at(world, slot), id);
}

static inline void *weft_add_inline(weft_World *world, weft_Entity entity, uint32_t id,
                                    const void *defaults, size_t size) {
    return weftp_put_inline(world, entity, id, defaults, size, false);
}

#endif
