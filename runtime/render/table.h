/* A hash table from non-zero 64-bit keys to values of one size. Adding moves the values. */
#ifndef WEFT_RENDER_TABLE_H
#define WEFT_RENDER_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct weft_Table {
    uint64_t *keys;
    unsigned char *values;
    size_t capacity, count; /* the capacity is zero or a power of two */
} weft_Table;

static inline size_t weft_table_slot(const weft_Table *table, uint64_t key) {
    size_t mask = table->capacity - 1, slot = (size_t)(key * 0x9e3779b97f4a7c15u >> 40) & mask;
    while (table->keys[slot] && table->keys[slot] != key) slot = (slot + 1) & mask;
    return slot;
}

static inline void *weft_table_find(const weft_Table *table, uint64_t key, size_t value_size) {
    if (!table->count) return NULL;
    size_t slot = weft_table_slot(table, key);
    return table->keys[slot] ? table->values + slot * value_size : NULL;
}

/* Stores a copy of the value and returns it, or NULL when memory runs out. */
void *weft_table_put(weft_Table *table, uint64_t key, const void *value, size_t value_size);
void weft_table_free(weft_Table *table);

#endif
