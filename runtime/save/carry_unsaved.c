/* By kind and then by store: a component's values by handle, and the others' in an array. */
#include <stdlib.h>

#include "carry.h"
#include "whole.h"

static const struct {
    const char *name;
    weft_StoreKind kind;
} SECTIONS[] = {
    {"components", WEFT_COMPONENT}, {"singletons", WEFT_SINGLETON}, {"buffers", WEFT_BUFFER}};
enum { SECTION_COUNT = sizeof SECTIONS / sizeof *SECTIONS };

static bool is_carried(const weft_Store *store) {
    return store->local ? !store->settings : weftp_has_unsaved_data(store);
}

static void write_component(weftp_Writer *writer, const weft_World *world, uint32_t id) {
    const weft_Type *type = weftp_store(world, id)->type;
    size_t count = 0;
    weftp_put_text(writer, "{");
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);) {
        weftp_print(writer, "%s\"%s\": ", count++ ? ",\n" : "",
                    weftp_handle_text(weftp_entity_at(world, cursor.slot)).text);
        weftp_json_value(writer, type, weftp_value_at(world, cursor.slot, id, type->size), true);
    }
    weftp_put_text(writer, "}");
}

static void write_items(weftp_Writer *writer, const weft_World *world, uint32_t id) {
    const weft_Type *type = weftp_store(world, id)->type;
    weftp_put_text(writer, "[");
    for (size_t i = 0; i < world->arrays[id].count; i++) {
        if (i) weftp_put_text(writer, ",");
        weftp_json_value(writer, type, (const char *)world->arrays[id].items + i * type->size,
                         true);
    }
    weftp_put_text(writer, "]");
}

void weftp_write_unsaved(weftp_Writer *writer, const weft_World *world) {
    for (int s = 0; s < SECTION_COUNT; s++) {
        size_t count = 0;
        weftp_print(writer, "%s\"%s\": {", s ? "},\n" : "{", SECTIONS[s].name);
        for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < world->schema->store_count; id++) {
            const weft_Store *store = weftp_store(world, id);
            if (store->kind != SECTIONS[s].kind || !is_carried(store)) continue;
            weftp_put_store_key(writer, store, &count);
            (store->kind == WEFT_COMPONENT ? write_component : write_items)(writer, world, id);
        }
    }
    weftp_put_text(writer, "}}");
}

/* The saved fields stay as the load and the game's migrator have left them. */
static void copy_unsaved_fields(const weft_Type *type, const char *from, char *to) {
    if (type->form == WEFT_UNION && weftp_union_kind(type, from) != weftp_union_kind(type, to))
        return;
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->of_case && field->of_case - 1 != weftp_union_kind(type, to)) continue;
        if (field->unsaved) {
            memcpy(to + field->offset, from + field->offset, (size_t)field->size * field->capacity);
            if (field->shape == WEFT_LIST)
                memcpy(to + field->count_offset, from + field->count_offset, sizeof(uint32_t));
        } else if (field->kind == WEFT_STRUCT) {
            for (size_t i = 0, at = field->offset; i < weftp_length(field, to);
                 i++, at += field->size)
                copy_unsaved_fields(field->type, from + at, to + at);
        }
    }
}

typedef struct Reading {
    weft_World *world;
    uint32_t id;
    const weft_Store *store;
    void *spare; /* room for one value */
} Reading;

static void read_value(const Reading *reading, const json_t *json, void *value) {
    const weft_Type *type = reading->store->type;
    if (reading->store->unsaved) {
        weftp_convert_what_fits(reading->world, type, json, value);
        return;
    }
    weftp_convert_what_fits(reading->world, type, json, memcpy(reading->spare, value, type->size));
    copy_unsaved_fields(type, reading->spare, value);
}

static bool read_component(const Reading *reading, json_t *values) {
    weft_World *world = reading->world;
    const char *handle = NULL;
    json_t *value = NULL;
    json_object_foreach (values, handle, value) {
        weft_Entity entity;
        if (!weftp_parse_handle(handle, &entity) || !weft_alive(world, entity) ||
            !(reading->store->unsaved || weft_has(world, entity, reading->id)))
            continue;
        void *draft = weftp_draft(world, entity, reading->id);
        if (!draft) return false;
        read_value(reading, value, draft);
        if (!weft_set(world, entity, reading->id, draft)) return false;
    }
    return true;
}

static bool read_items(const Reading *reading, const json_t *values) {
    weft_World *world = reading->world;
    const weft_Store *store = reading->store;
    size_t count = json_array_size(values);
    if (store->kind == WEFT_BUFFER && store->unsaved &&
        !weftp_resize_buffer(world, reading->id, count))
        return false;
    char *items = weftp_items(world, reading->id, WEFTP_USE_WRITE);
    for (size_t i = 0; i < count && i < world->arrays[reading->id].count; i++)
        read_value(reading, json_array_get(values, i), items + i * store->type->size);
    return true;
}

bool weftp_read_unsaved(weft_World *world, const json_t *json) {
    bool done = true;
    for (int s = 0; s < SECTION_COUNT; s++) {
        const char *name = NULL;
        json_t *values = NULL, *stores = json_object_get(json, SECTIONS[s].name);
        json_object_foreach (stores, name, values) {
            uint32_t id = weftp_find_store(world->schema, SECTIONS[s].kind, name);
            const weft_Store *store = weftp_store(world, id);
            if (!id || !is_carried(store)) continue;
            Reading reading = {world, id, store, malloc((size_t)store->type->size + 1)};
            done &=
                reading.spare && (store->kind == WEFT_COMPONENT ? read_component(&reading, values)
                                                                : read_items(&reading, values));
            free(reading.spare);
        }
    }
    return done;
}
