/* A hash table from non-zero 64-bit keys to values of one size. Adding moves the values. */
#ifndef WEFTP_TABLE_H
#define WEFTP_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct weftp_Table {
    uint64_t *keys;
    unsigned char *values;
    size_t capacity, count; /* the capacity is zero or a power of two */
} weftp_Table;

static inline size_t weftp_table_slot(const weftp_Table *table, uint64_t key) {
    size_t mask = table->capacity - 1, slot = (size_t)(key * 0x9e3779b97f4a7c15u >> 40) & mask;
    while (table->keys[slot] && table->keys[slot] != key) slot = (slot + 1) & mask;
    return slot;
}

static inline void *weftp_table_find(const weftp_Table *table, uint64_t key, size_t value_size) {
    if (!table->count) return NULL;
    size_t slot = weftp_table_slot(table, key);
    return table->keys[slot] ? table->values + slot * value_size : NULL;
}

/* Stores a copy of the value and returns it, or NULL when memory runs out. */
void *weftp_table_put(weftp_Table *table, uint64_t key, const void *value, size_t value_size);
void weftp_table_free(weftp_Table *table);

#endif
