#include "table.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static void *store(weftp_Table *table, uint64_t key, const void *value, size_t value_size) {
    size_t slot = weftp_table_slot(table, key);
    table->count += !table->keys[slot];
    table->keys[slot] = key;
    return memcpy(table->values + slot * value_size, value, value_size);
}

static bool grow(weftp_Table *table, size_t value_size) {
    size_t capacity = table->capacity ? table->capacity * 2 : 64;
    weftp_Table grown = {calloc(capacity, sizeof(uint64_t)), malloc(capacity * value_size),
                         capacity, 0};
    if (!grown.keys || !grown.values) {
        weftp_table_free(&grown);
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++)
        if (table->keys[i])
            store(&grown, table->keys[i], table->values + i * value_size, value_size);
    weftp_Table old = *table;
    *table = grown;
    weftp_table_free(&old);
    return true;
}

void *weftp_table_put(weftp_Table *table, uint64_t key, const void *value, size_t value_size) {
    if (table->count * 2 >= table->capacity && !grow(table, value_size)) return NULL;
    return store(table, key, value, value_size);
}

void weftp_table_free(weftp_Table *table) {
    free(table->keys);
    free(table->values);
    *table = (weftp_Table){0};
}
