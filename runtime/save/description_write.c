/* The schema that a binary save carries: its sets of names, its types, then its stores. Each refers
 * only to what came before. docs/save-formats.md has the layout. */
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
        weftp_put_u8(writer, field->shape);
        weftp_put_u32(writer, field->capacity);
        if (field->type) weftp_put_u32(writer, *number_of(types, field->type));
        if (field->names) weftp_put_u32(writer, *number_of(names, field->names));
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
    }
    free_numbering(&types);
    free_numbering(&names);
}
