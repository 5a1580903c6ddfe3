#include "table.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static void *store(weft_Table *table, uint64_t key, const void *value, size_t value_size) {
    size_t slot = weft_table_slot(table, key);
    table->count += !table->keys[slot];
    table->keys[slot] = key;
    return memcpy(table->values + slot * value_size, value, value_size);
}

static bool grow(weft_Table *table, size_t value_size) {
    size_t capacity = table->capacity ? table->capacity * 2 : 64;
    weft_Table grown = {calloc(capacity, sizeof(uint64_t)), malloc(capacity * value_size), capacity,
                        0};
    if (!grown.keys || !grown.values) {
        weft_table_free(&grown);
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++)
        if (table->keys[i])
            store(&grown, table->keys[i], table->values + i * value_size, value_size);
    weft_Table old = *table;
    *table = grown;
    weft_table_free(&old);
    return true;
}

void *weft_table_put(weft_Table *table, uint64_t key, const void *value, size_t value_size) {
    if (table->count * 2 >= table->capacity && !grow(table, value_size)) return NULL;
    return store(table, key, value, value_size);
}

void weft_table_free(weft_Table *table) {
    free(table->keys);
    free(table->values);
    *table = (weft_Table){0};
}
