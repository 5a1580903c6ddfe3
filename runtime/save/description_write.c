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
    if (!weftp_bytes_reserve(&numbering->list, (numbering->count + 1) * sizeof pointer))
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

static void write_names(weftp_Writer *writer, const weft_Names *names) {
    weftp_put_u8(writer, names->buckets != NULL);
    weftp_put_u32(writer, names->count);
    for (uint32_t i = 0; i < names->count; i++) {
        weftp_put_u32(writer, names->items[i].id);
        weftp_put_name(writer, names->items[i].module);
        weftp_put_name(writer, names->items[i].name);
    }
}

static void write_type(weftp_Writer *writer, const weft_Type *type, const Numbering *types,
                       const Numbering *names) {
    weftp_put_name(writer, type->name);
    weftp_put_u32(writer, weftp_saved_field_count(type));
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        weftp_put_name(writer, field->name);
        weftp_put_u8(writer, field->kind);
        weftp_put_u8(writer, field->shape);
        weftp_put_u32(writer, field->capacity);
        if (field->type) weftp_put_u32(writer, number_of(types, field->type));
        if (field->names) weftp_put_u32(writer, number_of(names, field->names));
        if (field->kind == WEFT_STRING) weftp_put_u32(writer, field->size);
    }
}

void weftp_write_description(weftp_Writer *writer, const weft_Schema *schema) {
    const weft_Store *stores = schema->stores, *end = stores + schema->store_count;
    Numbering types = {0}, names = {0};
    uint32_t saved = 0;
    for (const weft_Store *store = stores; store < end && !writer->failed; store++) {
        if (!weftp_is_saved(store)) continue;
        writer->failed = !number_type(&types, &names, store->type);
        saved++;
    }
    if (!writer->failed) {
        weftp_put_u32(writer, (uint32_t)names.count);
        for (size_t i = 0; i < names.count; i++) write_names(writer, nth(&names, i));
        weftp_put_u32(writer, (uint32_t)types.count);
        for (size_t i = 0; i < types.count; i++) write_type(writer, nth(&types, i), &types, &names);
        weftp_put_u32(writer, saved);
        for (const weft_Store *store = stores; store < end; store++) {
            if (!weftp_is_saved(store)) continue;
            weftp_put_u8(writer, store->kind);
            weftp_put_name(writer, store->module);
            weftp_put_name(writer, store->name);
            weftp_put_u32(writer, number_of(&types, store->type));
        }
    }
    free_numbering(&types);
    free_numbering(&names);
}
