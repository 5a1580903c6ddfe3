/* The schema that a binary save carries: its sets of names, its types, its stores, then its prefabs
 * and indexes. Each refers only to what came before. docs/save-formats.md has the layout. */
#include <stdlib.h>

#include "base/table.h"
#include "saving.h"

/* Distinct pointers, numbered in the order that they were added. */
typedef struct Numbering {
    WEFTP_ARRAY(const void *) list;
    weftp_Table numbers; /* uint32_t, by address */
} Numbering;

static const uint32_t *number_of(const Numbering *numbering, const void *pointer) {
    return weftp_table_find(&numbering->numbers, (uintptr_t)pointer, sizeof(uint32_t));
}

static bool add_number(Numbering *numbering, const void *pointer) {
    uint32_t number = (uint32_t)numbering->list.count;
    return WEFTP_PUSH(NULL, numbering->list, pointer) &&
           weftp_table_put(&numbering->numbers, (uintptr_t)pointer, &number, sizeof number);
}

static void free_numbering(Numbering *numbering) {
    WEFTP_RELEASE(NULL, numbering->list);
    weftp_table_free(&numbering->numbers);
}

static bool number_type(Numbering *types, Numbering *names, const weft_Type *type) {
    if (number_of(types, type)) return true;
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        if (field->type && !number_type(types, names, field->type)) return false;
        if (field->names && !number_of(names, field->names) && !add_number(names, field->names))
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
        weftp_put_u8(writer, field->shape | (type->form == WEFT_UNION  ? WEFTP_OF_UNION
                                             : type->form == WEFT_BARE ? WEFTP_OF_BARE
                                                                       : 0));
        weftp_put_u32(writer, field->capacity);
        if (type->form == WEFT_UNION) weftp_put_u32(writer, field->of_case);
        if (field->type) weftp_put_u32(writer, *number_of(types, field->type));
        if (field->names) weftp_put_u32(writer, *number_of(names, field->names));
        if (field->kind == WEFT_STRING) weftp_put_u32(writer, field->size);
    }
}

uint64_t weftp_layout_hash(const weft_Type *type) {
    uint64_t hash = type->form;
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        hash = weftp_checksum(field->name, strlen(field->name), hash);
        hash = weft_mix(hash + ((uint64_t)field->capacity << 16 | field->shape << 8 | field->kind));
        hash += field->type                  ? weftp_layout_hash(field->type)
                : field->kind == WEFT_STRING ? field->size
                                             : 0;
    }
    return hash;
}

uint32_t weftp_saved_number(const weft_Schema *schema, uint32_t id) {
    uint32_t number = 0;
    for (uint32_t earlier = 0; earlier < id; earlier++)
        number += weftp_is_saved(&schema->stores[earlier]);
    return number;
}

static void write_origin(weftp_Writer *writer, const weft_Schema *schema, uint32_t origin,
                         const uint32_t *numbers) {
    const weft_PrefabTree *tree = &schema->prefabs[schema->origins.ids[origin - 1]];
    const weft_PrefabNode *node = &tree->nodes[origin - tree->first_origin];
    uint32_t count = 0;
    weftp_put_origin(writer, schema, origin);
    weftp_put_u8(writer, 0);
    for (uint32_t i = 0; i < node->part_count; i++)
        count += weftp_is_saved(&schema->stores[node->parts[i].component]);
    weftp_put_u32(writer, count);
    for (uint32_t i = 0; i < node->part_count; i++)
        if (weftp_is_saved(&schema->stores[node->parts[i].component]))
            weftp_put_u32(writer, numbers[node->parts[i].component]);
}

static void write_origins_and_indexes(weftp_Writer *writer, const weft_Schema *schema) {
    uint32_t *numbers = calloc(schema->store_count, sizeof *numbers);
    writer->failed |= !numbers;
    if (!numbers) return;
    for (uint32_t id = 1; id < schema->store_count; id++)
        numbers[id] = numbers[id - 1] + weftp_is_saved(&schema->stores[id - 1]);
    weftp_put_u32(writer, schema->version);
    weftp_put_u32(writer, schema->origins.count);
    for (uint32_t origin = 1; origin <= schema->origins.count; origin++)
        write_origin(writer, schema, origin, numbers);
    weftp_put_u32(writer, schema->indexes.count);
    for (uint32_t i = 0; i < schema->indexes.count; i++) {
        const weft_Store *index = &schema->stores[schema->indexes.ids[i]];
        weftp_put_u32(writer, numbers[index->indexed->component]);
        weftp_put_name(writer, weftp_index_suffix(index));
    }
    free(numbers);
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
        weftp_put_u32(writer, (uint32_t)names.list.count);
        for (size_t i = 0; i < names.list.count; i++) write_names(writer, names.list.items[i]);
        weftp_put_u32(writer, (uint32_t)types.list.count);
        for (size_t i = 0; i < types.list.count; i++)
            write_type(writer, types.list.items[i], &types, &names);
        weftp_put_u32(writer, saved);
        for (const weft_Store *store = stores; store < end; store++) {
            if (!weftp_is_saved(store)) continue;
            weftp_put_u8(writer, store->kind);
            weftp_put_name(writer, store->module);
            weftp_put_name(writer, store->name);
            weftp_put_u32(writer, *number_of(&types, store->type));
        }
        write_origins_and_indexes(writer, schema);
    }
    free_numbering(&types);
    free_numbering(&names);
}
