/* The schema that a binary save carries: its sets of names, its types, then its stores. Each refers
 * only to what came before. docs/save-formats.md has the layout. */
#include <stdlib.h>

#include "saving.h"

/* Distinct pointers, numbered in the order that they were added. */
typedef struct Numbering {
    weft_Bytes list;
    const void **buckets;
    uint32_t *numbers;
    size_t count, capacity;
} Numbering;

static const void *nth(const Numbering *numbering, size_t number) {
    return ((const void **)(void *)numbering->list.data)[number];
}

static size_t bucket_of(const Numbering *numbering, const void *pointer) {
    size_t bucket = (size_t)weft_mix((uintptr_t)pointer) % numbering->capacity;
    while (numbering->buckets[bucket] && numbering->buckets[bucket] != pointer)
        bucket = (bucket + 1) % numbering->capacity;
    return bucket;
}

static bool is_numbered(const Numbering *numbering, const void *pointer) {
    return numbering->capacity && numbering->buckets[bucket_of(numbering, pointer)];
}

static uint32_t number_of(const Numbering *numbering, const void *pointer) {
    return numbering->capacity ? numbering->numbers[bucket_of(numbering, pointer)] : 0;
}

static void free_numbering(Numbering *numbering) {
    free(numbering->buckets);
    free(numbering->numbers);
    weft_bytes_free(&numbering->list);
}

static bool add_number(Numbering *numbering, const void *pointer) {
    if (!weft_bytes_reserve(&numbering->list, (numbering->count + 1) * sizeof pointer))
        return false;
    size_t first = numbering->count++;
    ((const void **)(void *)numbering->list.data)[first] = pointer;
    if (numbering->count * 2 > numbering->capacity) {
        free(numbering->buckets);
        free(numbering->numbers);
        numbering->capacity = numbering->count * 4 + 64;
        numbering->buckets = calloc(numbering->capacity, sizeof pointer);
        numbering->numbers = calloc(numbering->capacity, sizeof(uint32_t));
        if (!numbering->buckets || !numbering->numbers) return false;
        first = 0;
    }
    for (size_t number = first; number < numbering->count; number++) {
        size_t bucket = bucket_of(numbering, nth(numbering, number));
        numbering->buckets[bucket] = nth(numbering, number);
        numbering->numbers[bucket] = (uint32_t)number;
    }
    return true;
}

static bool number_type(Numbering *types, Numbering *names, const weft_Type *type) {
    if (is_numbered(types, type)) return true;
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        if (field->type && !number_type(types, names, field->type)) return false;
        if (field->names && !is_numbered(names, field->names) && !add_number(names, field->names))
            return false;
    }
    return add_number(types, type);
}

static void write_names(weft_Writer *writer, const weft_Names *names) {
    weft_put_u8(writer, names->buckets != NULL);
    weft_put_u32(writer, names->count);
    for (uint32_t i = 0; i < names->count; i++) {
        weft_put_u32(writer, names->items[i].id);
        weft_put_name(writer, names->items[i].module);
        weft_put_name(writer, names->items[i].name);
    }
}

static void write_type(weft_Writer *writer, const weft_Type *type, const Numbering *types,
                       const Numbering *names) {
    weft_put_name(writer, type->name);
    weft_put_u32(writer, weft_saved_field_count(type));
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        weft_put_name(writer, field->name);
        weft_put_u8(writer, field->kind);
        weft_put_u8(writer, field->shape);
        weft_put_u32(writer, field->capacity);
        if (field->type) weft_put_u32(writer, number_of(types, field->type));
        if (field->names) weft_put_u32(writer, number_of(names, field->names));
        if (field->kind == WEFT_STRING) weft_put_u32(writer, field->size);
    }
}

void weft_write_description(weft_Writer *writer, const weft_Schema *schema) {
    const weft_Store *stores = schema->stores, *end = stores + schema->store_count;
    Numbering types = {0}, names = {0};
    uint32_t saved = 0;
    for (const weft_Store *store = stores; store < end && !writer->failed; store++) {
        if (!weft_is_saved(store)) continue;
        writer->failed = !number_type(&types, &names, store->type);
        saved++;
    }
    if (!writer->failed) {
        weft_put_u32(writer, (uint32_t)names.count);
        for (size_t i = 0; i < names.count; i++) write_names(writer, nth(&names, i));
        weft_put_u32(writer, (uint32_t)types.count);
        for (size_t i = 0; i < types.count; i++) write_type(writer, nth(&types, i), &types, &names);
        weft_put_u32(writer, saved);
        for (const weft_Store *store = stores; store < end; store++) {
            if (!weft_is_saved(store)) continue;
            weft_put_u8(writer, store->kind);
            weft_put_name(writer, store->module);
            weft_put_name(writer, store->name);
            weft_put_u32(writer, number_of(&types, store->type));
        }
    }
    free_numbering(&types);
    free_numbering(&names);
}
