/* The player's settings, as a JSON file of their own. */
#include "json_file.h"

bool weft_save_settings(const weft_World *world, const char *path, weft_Error *error) {
    weft_Bytes bytes = {0};
    weft_Error cause;
    bool done = weftp_write_json_settings(&(weftp_Writer){.bytes = &bytes}, world, &cause)
                    ? weftp_replace_file(path, &bytes, error)
                    : weftp_file_error(error, path, "%s", cause.message);
    weft_bytes_free(&bytes);
    return done;
}

static void make_null(void *context, weft_Entity *entity) {
    (void)context;
    *entity = weft_null_entity();
}

/* A singleton's fields that the file lacks keep their values. */
static bool read_values(weftp_Loader *loader, weftp_OldValue old, weftp_Array *values) {
    const weft_Store *store = weftp_store(loader->world, old.id);
    const json_t *list = store->kind == WEFT_BUFFER ? old.json : NULL;
    size_t count = list ? json_array_size(list) : 1, size = store->type->size;
    if (list && !json_is_array(list))
        return weftp_load_fail(loader, &(weftp_Path){NULL, old.name, 0}, "this must be an array");
    if (!weftp_reserve(loader->world, values, count, size)) return weftp_load_out_of_memory(loader);
    for (; values->count < count; values->count++) {
        char *value = (char *)values->items + values->count * size;
        memcpy(value, list ? store->type->defaults : loader->world->arrays[old.id].items, size);
        if (list) old.json = json_array_get(list, values->count);
        if (!weftp_migrate_at_once(loader, &old, value)) return false;
        weftp_each_entity(store->type, value, make_null, NULL);
    }
    return true;
}

static void read_store(weftp_Loader *loader, weftp_OldValue old) {
    weft_World *world = loader->world;
    weftp_Array values = {0}, *own = &world->arrays[old.id];
    size_t size = weftp_store(world, old.id)->type->size;
    if (read_values(loader, old, &values) &&
        (weftp_reserve(world, own, values.count, size) || weftp_load_out_of_memory(loader))) {
        if (values.count) memcpy(own->items, values.items, values.count * size);
        own->count = values.count;
        weftp_warn_out_of_bounds(loader, old.id);
    }
    weftp_free(world, values.items);
}

static void read_section(weftp_Loader *loader, const json_t *root, const char *section,
                         weft_StoreKind kind) {
    const char *name = NULL;
    json_t *json = NULL, *stores = json_object_get(root, section);
    if (stores && !json_is_object(stores))
        weftp_load_fail(loader, &(weftp_Path){NULL, section, 0}, "this must be an object");
    json_object_foreach (stores, name, json) {
        weftp_OldValue old = {weftp_find_store(loader->world->schema, kind, name), name,
                              .json = json};
        const weft_Store *store = weftp_store(loader->world, old.id);
        if (store->settings) {
            old.retyped = weftp_is_retyped(json_object_get(root, "storage"), store, name);
            read_store(loader, old);
        } else {
            old.id = WEFT_NOTHING;
            weftp_migrate_at_once(loader, &old, NULL);
        }
    }
}

bool weft_load_settings(weft_World *world, const char *path, weft_Error *error) {
    weft_Bytes bytes = {0};
    weftp_Loader loader = {world, path, error, weftp_hooks(world), .warned = json_object()};
    bool readable = weftp_read_file(path, &bytes, error);
    weftp_JsonFile file = {0};
    bool parsed = readable && weftp_open_json(&file, &loader, bytes.data, bytes.size, false);
    const json_t *root = parsed ? file.root : NULL;
    uint64_t version = 0;
    if (weftp_json_to_u64(json_object_get(root, "version"), &version))
        loader.saved_version = (uint32_t)version;
    read_section(&loader, root, "singletons", WEFT_SINGLETON);
    read_section(&loader, root, "buffers", WEFT_BUFFER);
    weftp_close_json(&file);
    json_decref(loader.warned);
    weftp_free(world, loader.spare.items);
    weft_bytes_free(&bytes);
    return readable && !loader.failed;
}
