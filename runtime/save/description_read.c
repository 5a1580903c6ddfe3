/* Reads the schema that a binary save carries, and compares its types with today's. */
#include <stdlib.h>

#include "loading.h"

enum { DEEPEST_TYPE = 40 };

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const weft_Named *)a)->id, second = ((const weft_Named *)b)->id;
    return (first > second) - (first < second);
}

const weft_Named *weftp_saved_name(const weft_Names *names, uint32_t id) {
    return bsearch(&(weft_Named){.id = id}, names->items, names->count, sizeof(weft_Named), by_id);
}

/* Reads a count, and allocates that many items. After a failure the count is 0. */
static void *take_array(weftp_Loader *loader, weftp_Reader *reader, size_t least_size, size_t size,
                        uint32_t *count) {
    *count = weftp_take_count(reader, least_size);
    void *items = weftp_allocate_zeroed(loader->world, *count, size);
    if (!items) *count = weftp_reject(reader) || weftp_load_out_of_memory(loader);
    return items;
}

static void read_names(weftp_Loader *loader, weftp_Reader *reader, weft_Names *names) {
    static const uint32_t flag = 0;
    names->buckets = weftp_take_u8(reader) ? &flag : NULL;
    weft_Named *items = take_array(loader, reader, 6, sizeof *items, &names->count);
    names->items = items;
    for (uint32_t i = 0; i < names->count; i++) {
        items[i].id = weftp_take_u32(reader);
        items[i].module = weftp_take_name(reader);
        items[i].name = weftp_take_name(reader);
    }
    if (items) qsort(items, names->count, sizeof *items, by_id);
}

static bool read_field(weftp_Reader *reader, const weftp_Description *description, uint32_t types,
                       weft_Field *field, weft_TypeForm *form) {
    static const uint8_t sizes[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 8, 0, 4, 0, 8};
    field->name = weftp_take_name(reader);
    uint32_t kind = weftp_take_u8(reader), shape = weftp_take_u8(reader);
    field->capacity = weftp_take_u32(reader);
    *form = shape & WEFTP_OF_UNION ? WEFT_UNION : shape & WEFTP_OF_BARE ? WEFT_BARE : WEFT_RECORD;
    if (*form == WEFT_UNION) field->of_case = weftp_take_u32(reader);
    shape &= ~(uint32_t)(*form == WEFT_UNION ? WEFTP_OF_UNION : WEFTP_OF_BARE);
    if (kind > WEFT_FLAGS || shape > WEFT_LIST || field->capacity == 0) return false;
    field->kind = (weft_FieldKind)kind;
    field->shape = (weft_FieldShape)shape;
    uint32_t detail = kind >= WEFT_STRING ? weftp_take_u32(reader) : 0;
    field->size = kind == WEFT_STRING ? detail : sizes[kind];
    if (kind == WEFT_STRUCT && detail >= types) return false;
    bool has_names = kind == WEFT_NAMED || kind == WEFT_FLAGS;
    if (has_names && detail >= description->names_count) return false;
    if (kind == WEFT_STRUCT) field->type = &description->types[detail];
    if (has_names) field->names = &description->names[detail];
    if (kind == WEFT_FLAGS && (field->names->buckets || field->names->count > 64)) return false;
    return shape != WEFT_SINGLE || field->capacity == 1;
}

/* A union starts with an enum, and each later field is of a later case. */
static bool fits_form(const weft_Type *type, uint32_t f) {
    const weft_Field *field = &type->fields[f];
    if (type->form != WEFT_UNION) return type->form != WEFT_BARE || type->field_count == 1;
    if (f == 0)
        return field->kind == WEFT_NAMED && field->shape == WEFT_SINGLE && !field->of_case &&
               !field->names->buckets;
    return field->of_case > field[-1].of_case && field->of_case <= type->fields[0].names->count;
}

/* A saved type has no size in memory, so `size` holds how deep it nests. */
static void read_type(weftp_Loader *loader, weftp_Reader *reader, weftp_Description *description,
                      uint32_t number) {
    weft_Type *type = &description->types[number];
    type->name = weftp_take_name(reader);
    weft_Field *fields = take_array(loader, reader, 7, sizeof *fields, &type->field_count);
    type->fields = fields;
    for (uint32_t f = 0; f < type->field_count && !reader->failed; f++) {
        weft_TypeForm form = WEFT_RECORD;
        bool sound = read_field(reader, description, number, &fields[f], &form);
        if (f == 0) type->form = form;
        if (!sound || form != type->form || !fits_form(type, f)) weftp_reject(reader);
        if (fields[f].type && fields[f].type->size >= type->size)
            type->size = fields[f].type->size + 1;
    }
    if (type->size > DEEPEST_TYPE) weftp_reject(reader);
}

/* Whether every saved name still has its id. */
static bool same_names(const weft_Names *saved, const weft_Names *current) {
    if (!saved->buckets != !current->buckets) return false;
    for (uint32_t i = 0; i < saved->count; i++) {
        int index = weft_names_index(current, saved->items[i].id);
        if (index < 0 || strcmp(current->items[index].name, saved->items[i].name) != 0)
            return false;
    }
    return true;
}

/* Without `by_number`, as weftp_layout_hash sees them. */
static bool same_type(const weft_Type *saved, const weft_Type *current, bool by_number) {
    if (saved->field_count != weftp_saved_field_count(current) || saved->form != current->form)
        return false;
    for (uint32_t f = 0, next = 0; f < current->field_count; f++) {
        const weft_Field *now = &current->fields[f];
        if (now->unsaved) continue;
        const weft_Field *then = &saved->fields[next++];
        if (strcmp(then->name, now->name) != 0 || then->kind != now->kind ||
            then->shape != now->shape || then->capacity != now->capacity)
            return false;
        if (now->type && !same_type(then->type, now->type, by_number)) return false;
        if (now->kind == WEFT_STRING && then->size != now->size) return false;
        if (by_number &&
            (then->of_case != now->of_case || (now->names && !same_names(then->names, now->names))))
            return false;
    }
    return true;
}

static bool is_component(const weftp_Description *description, uint32_t number) {
    return number < description->store_count && description->stores[number].kind == WEFT_COMPONENT;
}

static void read_origins_and_indexes(weftp_Loader *loader, weftp_Reader *reader,
                                     weftp_Description *out) {
    out->version = weftp_take_u32(reader);
    out->origins = take_array(loader, reader, 5, sizeof *out->origins, &out->origin_count);
    if (out->origin_count > UINT16_MAX) weftp_reject(reader);
    for (uint32_t i = 0; i < out->origin_count && !reader->failed; i++) {
        weftp_SavedOrigin *origin = &out->origins[i];
        origin->name = weftp_take_name(reader);
        origin->part_count = weftp_take_count(reader, sizeof(uint32_t));
        origin->parts = *reader;
        for (uint32_t part = 0; part < origin->part_count; part++)
            if (!is_component(out, weftp_take_u32(reader))) weftp_reject(reader);
    }
    out->indexes = take_array(loader, reader, 5, sizeof *out->indexes, &out->index_count);
    for (uint32_t i = 0; i < out->index_count && !reader->failed; i++) {
        out->indexes[i].store = weftp_take_u32(reader);
        out->indexes[i].suffix = weftp_take_name(reader);
        if (!is_component(out, out->indexes[i].store)) weftp_reject(reader);
    }
}

bool weftp_read_description(weftp_Loader *loader, weftp_Reader *reader, weftp_Description *out) {
    out->names = take_array(loader, reader, 5, sizeof *out->names, &out->names_count);
    for (uint32_t i = 0; i < out->names_count && !reader->failed; i++)
        read_names(loader, reader, &out->names[i]);
    out->types = take_array(loader, reader, 5, sizeof *out->types, &out->type_count);
    for (uint32_t i = 0; i < out->type_count && !reader->failed; i++)
        read_type(loader, reader, out, i);
    out->stores = take_array(loader, reader, 7, sizeof *out->stores, &out->store_count);
    for (uint32_t i = 0; i < out->store_count && !reader->failed; i++) {
        uint32_t kind = weftp_take_u8(reader);
        out->stores[i].module = weftp_take_name(reader);
        out->stores[i].name = weftp_take_name(reader);
        uint32_t type = weftp_take_u32(reader);
        if (kind < WEFT_COMPONENT || kind > WEFT_EVENT || type >= out->type_count)
            return weftp_reject(reader);
        out->stores[i].kind = (weft_StoreKind)kind;
        out->stores[i].type = &out->types[type];
        if (kind != WEFT_BUFFER && out->types[type].form != WEFT_RECORD) weftp_reject(reader);
    }
    if (loader->format >= 2) read_origins_and_indexes(loader, reader, out);
    return !reader->failed;
}

bool weftp_match_description(weftp_Loader *loader, weftp_Description *description) {
    if (!weftp_match_stores(loader, description->stores, description->store_count)) return false;
    for (weftp_SavedStore *saved = description->stores;
         saved < description->stores + description->store_count; saved++) {
        const weft_Type *type = weftp_store(loader->world, saved->id)->type;
        saved->unchanged = saved->id && same_type(saved->type, type, true);
        saved->retyped = !saved->unchanged && !same_type(saved->type, type, false);
    }
    return true;
}

void weftp_free_description(const weft_World *world, weftp_Description *description) {
    for (uint32_t i = 0; i < description->names_count; i++)
        weftp_free(world, (void *)description->names[i].items);
    for (uint32_t i = 0; i < description->type_count; i++)
        weftp_free(world, (void *)description->types[i].fields);
    weftp_free(world, description->names);
    weftp_free(world, description->types);
    weftp_free(world, description->stores);
    weftp_free(world, description->origins);
    weftp_free(world, description->indexes);
    *description = (weftp_Description){0};
}
