#include "whole.h"

#include "loading.h"

static bool has_unsaved_fields(const weft_Type *type) {
    for (uint32_t f = 0; type && f < type->field_count; f++)
        if (type->fields[f].unsaved || has_unsaved_fields(type->fields[f].type)) return true;
    return false;
}

bool weftp_has_unsaved_data(const weft_Store *store) {
    return store->kind != WEFT_INTERNAL && store->kind != WEFT_CATALOG && !store->local &&
           strcmp(store->module, "weft") != 0 &&
           (store->unsaved || has_unsaved_fields(store->type));
}

static void put_layout(weftp_Writer *writer, const weft_Type *type) {
    weftp_put_u32(writer, type->field_count);
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        weftp_put_name(writer, field->name);
        weftp_put_u32(writer, field->kind << 8 | field->shape);
        weftp_put_u32(writer, field->capacity);
        if (field->type) put_layout(writer, field->type);
    }
}

uint64_t weftp_unsaved_layout_hash(const weft_Schema *schema) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
        if (!weftp_has_unsaved_data(&schema->stores[id])) continue;
        weftp_put_name(writer, schema->stores[id].name);
        put_layout(writer, schema->stores[id].type);
    }
    return weftp_end_hash(&hasher);
}

static void write_column(weftp_Writer *writer, const weft_World *world, uint32_t id) {
    const weft_Type *type = weftp_store(world, id)->type;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);) {
        weftp_put_u32(writer, weftp_entity_at(world, cursor.slot).index);
        weftp_pack_whole(writer, type, weftp_value_at(world, cursor.slot, id, type->size));
    }
    weftp_put_u32(writer, WEFTP_NONE);
}

/* The byte before each item bounds the count that a reader will believe. */
static void write_items(weftp_Writer *writer, const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    size_t count = weftp_saved_count(world, id);
    weftp_put_u32(writer, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        weftp_put_u8(writer, 0);
        weftp_pack_whole(writer, store->type,
                         (char *)world->arrays[id].items + i * store->type->size);
    }
    for (uint32_t h = 0; h < store->handlers.count; h++)
        weftp_put_u32(writer, (uint32_t)world->events_seen[store->handlers.ids[h]]);
}

bool weftp_write_whole_world(const weft_World *world, weft_Bytes *bytes, weft_Error *error) {
    weftp_Writer writer = {.bytes = bytes};
    bytes->size = 0;
    weftp_put_u64(&writer, 0);
    if (!weftp_write_binary(&writer, world, error)) return false;
    uint64_t save_size = bytes->size - sizeof save_size;
    weftp_copy_numbers(bytes->data, &save_size, sizeof save_size, 1);
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!weftp_has_unsaved_data(store)) continue;
        (weftp_in_columns(store) ? write_column : write_items)(&writer, world, id);
        if (!weftp_check_writer(&writer, weft_null_entity(), store->name, error)) return false;
    }
    return true;
}

/* A saved component goes through a set, since it may have a key. */
static bool read_row(weftp_Loader *loader, weftp_Reader *reader, uint32_t id, uint32_t slot) {
    weft_World *world = loader->world;
    const weft_Store *store = weftp_store(world, id);
    bool is_set = !store->unsaved && store->kind == WEFT_COMPONENT;
    void *value = is_set ? weftp_draft(world, weft_null_entity(), id)
                         : weftp_load_component(loader, slot, id);
    if (!value) return false;
    weftp_unpack_whole(reader, store->type, value);
    return !reader->failed && (!is_set || weftp_put_at(world, slot, id, value, true));
}

static bool read_column(weftp_Loader *loader, weftp_Reader *reader, uint32_t id) {
    const weft_World *world = loader->world;
    for (uint32_t index; (index = weftp_take_u32(reader)) != WEFTP_NONE;)
        if (reader->failed || index >= world->record_count ||
            world->records[index].generation % 2 == 0 ||
            !read_row(loader, reader, id, world->records[index].slot))
            return false;
    return true;
}

static bool read_items(weftp_Loader *loader, weftp_Reader *reader, uint32_t id) {
    weft_World *world = loader->world;
    const weft_Store *store = weftp_store(world, id);
    weftp_Array *array = &world->arrays[id];
    size_t count = weftp_take_count(reader, 1), size = store->type->size;
    bool has_own_count = store->unsaved && store->kind != WEFT_SINGLETON;
    if (has_own_count ? !weftp_reserve(world, array, count, size)
                      : count != weftp_saved_count(world, id))
        return false;
    if (has_own_count) array->count = count;
    for (size_t i = 0; i < count; i++) {
        char *value = (char *)array->items + i * size;
        weftp_take_u8(reader);
        if (has_own_count && size) memcpy(value, store->type->defaults, size);
        weftp_unpack_whole(reader, store->type, value);
    }
    for (uint32_t h = 0; h < store->handlers.count; h++) {
        uint32_t seen = weftp_take_u32(reader);
        if (seen > count) return false;
        world->events_seen[store->handlers.ids[h]] = seen;
    }
    return !reader->failed;
}

bool weftp_read_unsaved_data(weftp_Loader *loader, weftp_Reader *reader) {
    weft_World *world = loader->world;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (weftp_has_unsaved_data(store) &&
            !(weftp_in_columns(store) ? read_column : read_items)(loader, reader, id))
            return weftp_load_fail(loader, NULL, "the unsaved data of %s is damaged", store->name);
    }
    return true;
}

bool weftp_read_whole_world(weft_World *world, const weft_Bytes *bytes, const char *source,
                            weft_Error *error) {
    weftp_Reader reader = {bytes->data, bytes->data + bytes->size, false};
    uint64_t size = weftp_take_u64(&reader);
    const char *save = size <= bytes->size ? weftp_take(&reader, (size_t)size, 1) : NULL;
    if (!save) return weftp_file_error(error, source, "it is cut short");
    weftp_Loader loader;
    bool done = weftp_begin_load(&loader, world, source, error) &&
                weftp_read_binary(&loader, save, (size_t)size, NULL) &&
                weftp_read_unsaved_data(&loader, &reader);
    return weftp_end_load(&loader, world, done);
}

weft_World *weftp_create_twin(const weft_World *world, const weft_Snapshot *snapshot) {
    weft_World *twin = weft_world_create(world->schema, &world->host->desc);
    if (!twin) return NULL;
    twin->host->owner = weftp_owner(world);
    twin->host->prefabs = world->host->prefabs;
    if (!snapshot || weft_snapshot_restore(snapshot, twin)) return twin;
    weft_world_destroy(twin);
    return NULL;
}
