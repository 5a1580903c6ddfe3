/* Reads a JSON save or scene. Every entity is created before any value is read, so that values can
 * refer to later ones. */
#include "loading.h"

typedef struct Input {
    weftp_Loader *loader;
    const json_t *root;
    json_t *ids[WEFT_EVENT + 1]; /* by kind: today's id for each name met so far */
    weftp_Array entities;        /* in the file's order */
} Input;

static bool is_one_of(const char *key, const char *words) { return weftp_was_called(words, key); }

json_t *weftp_parse_json(weftp_Loader *loader, const char *data, size_t size) {
    size_t mark = size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        weftp_load_fail(loader, NULL, "it is UTF-16: save it as UTF-8");
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(data + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (json_is_object(root)) return root;
    if (root || size == 0) {
        weftp_load_fail(loader, NULL, root ? "it must be a JSON object" : "it is empty");
    } else {
        bool too_large = json_error_code(&fault) == json_error_numeric_overflow;
        weftp_load_fail(loader, NULL, "%d:%d: %s%s", fault.line, fault.column, fault.text,
                        too_large ? "; put a large integer in quotes" : "");
    }
    json_decref(root);
    return NULL;
}

/* An id is a string, or an integer, which means the same as its digits. */
static const char *label_text(const json_t *id, char digits[24]) {
    if (!json_is_integer(id)) return json_string_value(id);
    snprintf(digits, 24, "%lld", (long long)json_integer_value(id));
    return digits;
}

const json_t *weftp_find_label(const weftp_Loader *loader, const json_t *id) {
    char digits[24];
    return json_object_get(loader->labels, label_text(id, digits));
}

bool weftp_add_label(weftp_Loader *loader, const char *label, weft_Entity entity) {
    if (json_object_get(loader->labels, label))
        return weftp_load_fail(loader, NULL, "another entity has the id \"%.64s\"", label);
    json_t *handle = json_string(weftp_handle_text(entity).text);
    return json_object_set_new(loader->labels, label, handle) == 0 ||
           weftp_load_out_of_memory(loader);
}

bool weftp_saved_handle(const json_t *entry, weft_Entity *entity) {
    const char *id = json_string_value(json_object_get(entry, "id"));
    return id && weftp_parse_handle(id, entity);
}

static uint32_t id_of(Input *input, weft_StoreKind kind, const char *name) {
    const json_t *known = json_object_get(input->ids[kind], name);
    if (known) return (uint32_t)json_integer_value(known);
    const weft_Schema *schema = input->loader->world->schema;
    uint32_t id = weftp_find_store(schema, kind, name);
    if (schema->stores[id].unsaved && !input->loader->is_scene) id = WEFT_NOTHING;
    json_object_set_new(input->ids[kind], name, json_integer(id));
    return id;
}

static bool create_entity(Input *input, const json_t *entry, weft_Entity *entity) {
    weftp_Loader *loader = input->loader;
    const json_t *id = json_object_get(entry, "id"), *prefab = json_object_get(entry, "prefab");
    const weftp_Path prefab_path = {NULL, "prefab", 0};
    if (!json_is_object(entry)) return weftp_load_fail(loader, NULL, "an entity must be an object");
    if (!loader->is_scene && weftp_saved_handle(entry, entity))
        return !prefab ||
               weftp_load_fail(loader, &prefab_path, "a new entity's id cannot start with #");

    const char *name = json_is_string(prefab) ? json_string_value(prefab) : "";
    const weft_Named *named = weftp_find_named(loader->world->schema->prefab_names, name);
    if (prefab && !named)
        return weftp_load_fail(loader, &prefab_path, "the schema has no prefab \"%.64s\"", name);
    *entity = named ? weft_spawn_prefab(loader->world, named->id) : weft_spawn(loader->world);
    if (weft_is_null(*entity)) return weftp_load_out_of_memory(loader);
    char digits[24];
    const char *label = label_text(id, digits);
    if (id && !label) return weftp_load_fail(loader, NULL, "an id must be a string or an integer");
    return !id || weftp_add_label(loader, label, *entity);
}

/* A save may name a relative that was deleted by hand. */
static bool attach(weftp_Loader *loader, const json_t *relative, const weftp_Path *path,
                   bool is_child) {
    weft_Entity other;
    if (!weftp_json_to_entity(loader, relative, &other))
        return weftp_load_fail(loader, path, "this is not the id of an entity");
    if (!weft_alive(loader->world, other)) {
        if (!weft_is_null(other))
            weftp_load_warn(loader, path, "names a missing entity, which was skipped");
        return true;
    }
    weft_Entity child = is_child ? other : loader->entity,
                parent = is_child ? loader->entity : other;
    weft_Entity earlier = weft_parent(loader->world, child);
    if (!weft_is_null(earlier) && !weft_same(earlier, parent))
        return weftp_load_fail(loader, path, "an entity can have only one parent");
    if (weft_set_parent(loader->world, child, parent)) return true;
    return weftp_load_fail(loader, path, "this makes a cycle of parents, or memory ran out");
}

static bool read_family(weftp_Loader *loader, const json_t *entry) {
    const json_t *parent = json_object_get(entry, "parent"),
                 *children = json_object_get(entry, "children");
    const weftp_Path path = {NULL, "children", 0};
    if (parent && !attach(loader, parent, &(weftp_Path){NULL, "parent", 0}, false)) return false;
    if (children && !json_is_array(children))
        return weftp_load_fail(loader, &path, "this must be an array of ids");
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!attach(loader, json_array_get(children, i), &(weftp_Path){&path, NULL, i}, true))
            return false;
    return true;
}

/* Each watch that the save knew has seen the saved value, unless "unseen" says otherwise. */
static bool read_shadows(Input *input, const json_t *unseen) {
    weftp_Loader *loader = input->loader;
    weft_World *world = loader->world;
    uint32_t slot = 0;
    const char *name = NULL;
    json_t *number = NULL;
    if (!weftp_locate(world, loader->entity, &slot)) return true;
    json_object_foreach (input->ids[WEFT_SHADOW], name, number) {
        uint32_t id = (uint32_t)json_integer_value(number);
        const json_t *old = json_object_get(unseen, name);
        if (!id || json_is_null(old)) continue;
        weftp_Column *column = weftp_column_at(world, weftp_store(world, id)->needs.ids[0], slot);
        if (old && !weftp_migrate_component(loader, id, name, old)) return false;
        if (old || !weftp_present(column, slot)) continue;
        weftp_Column *shadow = weftp_ensure_column(world, id, slot / WEFTP_PAGE_ROWS);
        if (!shadow) return weftp_load_out_of_memory(loader);
        weftp_copy(weftp_cell(shadow, slot, shadow->size), weftp_cell(column, slot, column->size),
                   shadow->size);
        shadow->bits[weftp_word(slot)] |= weftp_bit(slot);
    }
    return true;
}

static bool read_entity(Input *input, const json_t *entry) {
    weftp_Loader *loader = input->loader;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)entry, key, value) {
        if (is_one_of(key, "id prefab parent children unseen")) continue;
        if (!weftp_migrate_component(loader, id_of(input, WEFT_COMPONENT, key), key, value))
            return false;
    }
    weft_Entity saved;
    bool is_new = loader->is_scene || !weftp_saved_handle(entry, &saved);
    return read_family(loader, entry) &&
           (is_new || read_shadows(input, json_object_get(entry, "unseen")));
}

static bool read_entities(Input *input) {
    weftp_Loader *loader = input->loader;
    const json_t *list = json_object_get(input->root, "entities");
    const weftp_Path section = {NULL, "entities", 0};
    weftp_Path entry = {&section, NULL, 0};
    size_t count = json_array_size(list);
    if (list && !json_is_array(list))
        return weftp_load_fail(loader, &section, "this must be an array");
    if (!weftp_reserve(loader->world, &input->entities, count, sizeof(weft_Entity)))
        return weftp_load_out_of_memory(loader);
    weft_Entity *entities = input->entities.items;
    bool done = true;
    loader->entry = &entry;
    for (; done && entry.index < count; entry.index++) {
        entities[input->entities.count++] = weft_null_entity();
        done = create_entity(input, json_array_get(list, entry.index), &entities[entry.index]);
    }
    for (entry.index = 0; done && entry.index < count; entry.index++) {
        loader->entity = entities[entry.index];
        done = read_entity(input, json_array_get(list, entry.index));
    }
    loader->entry = NULL;
    loader->entity = weft_null_entity();
    return done;
}

static bool read_section(Input *input, const char *section, weft_StoreKind kind) {
    json_t *stores = json_object_get(input->root, section), *value = NULL;
    const weftp_Path path = {NULL, section, 0};
    const char *key = NULL;
    if (stores && !json_is_object(stores))
        return weftp_load_fail(input->loader, &path, "this must be an object");
    json_object_foreach (stores, key, value) {
        uint32_t id = id_of(input, kind, key);
        bool listed = kind != WEFT_SINGLETON;
        if (listed && !json_is_array(value))
            return weftp_load_fail(input->loader, &(weftp_Path){&path, key, 0},
                                   "this must be an array");
        for (size_t i = 0; i < (listed ? json_array_size(value) : 1); i++)
            if (!weftp_migrate_item(input->loader, id, key,
                                    listed ? json_array_get(value, i) : value))
                return false;
    }
    return true;
}

static bool read_number(Input *input, const char *key, uint64_t *number) {
    const json_t *json = json_object_get(input->root, key);
    return !json || weftp_json_to_u64(json, number) ||
           weftp_load_fail(input->loader, &(weftp_Path){NULL, key, 0},
                           "this must be a whole number, 0 or more");
}

static bool read_heading(Input *input) {
    uint64_t version = WEFTP_SAVE_VERSION;
    if (!read_number(input, "weft", &version)) return false;
    if (version > WEFTP_SAVE_VERSION)
        return weftp_load_fail(input->loader, NULL, "its format, %llu, needs a newer Weft",
                               (unsigned long long)version);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)input->root, key, value) {
        if (!is_one_of(key, "weft schema seed step singletons entities buffers events storage"))
            return weftp_load_fail(
                input->loader, &(weftp_Path){NULL, key, 0},
                "unknown key; the game's data goes in \"entities\" and \"singletons\"");
    }
    if (json_object_get(input->root, "entities") || json_object_get(input->root, "singletons"))
        return true;
    return weftp_load_fail(input->loader, NULL, "it has neither \"entities\" nor \"singletons\"");
}

static void read_seen(Input *input) {
    weft_World *world = input->loader->world;
    json_t *seen = json_object_get(json_object_get(input->root, "storage"), "seen"), *value = NULL;
    const char *handler = NULL;
    json_object_foreach (seen, handler, value) {
        uint64_t count = 0;
        weft_IdList events = world->schema->handled_events;
        for (uint32_t i = 0; i < events.count && weftp_json_to_u64(value, &count); i++)
            weftp_load_seen(world, events.ids[i], handler, count);
    }
}

static bool read_save(Input *input, size_t file_size) {
    weft_World *world = input->loader->world;
    if (!read_number(input, "seed", &world->seed) || !read_number(input, "step", &world->steps) ||
        !weftp_read_json_storage(input->loader, input->root, file_size, input->ids) ||
        !read_entities(input) || !read_section(input, "singletons", WEFT_SINGLETON) ||
        !read_section(input, "buffers", WEFT_BUFFER) || !read_section(input, "events", WEFT_EVENT))
        return false;
    read_seen(input);
    return true;
}

/* Only memory can fail it by now, since it has been tried on an empty world. */
static bool read_scene(Input *input) {
    if (read_entities(input) && read_section(input, "singletons", WEFT_SINGLETON)) return true;
    for (size_t i = input->entities.count; i-- > 0;)
        weft_destroy(input->loader->world, ((weft_Entity *)input->entities.items)[i]);
    return false;
}

bool weftp_read_json(weftp_Loader *loader, const json_t *root, size_t file_size) {
    Input input = {.loader = loader, .root = root};
    bool done = true;
    for (int kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++)
        if (!(input.ids[kind] = json_object())) done = weftp_load_out_of_memory(loader);
    done = done && read_heading(&input) &&
           (loader->is_scene ? read_scene(&input) : read_save(&input, file_size));
    for (int kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++) json_decref(input.ids[kind]);
    weftp_free(loader->world, input.entities.items);
    return done;
}
