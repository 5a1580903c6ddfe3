/* Reads a JSON save or scene. Every entity is created before any value is read, so that values can
 * refer to later ones. */
#include "json_file.h"

typedef struct Input {
    weftp_Loader *loader;
    weftp_JsonFile *file;
    const json_t *root;
    json_t *ids[WEFT_EVENT + 1];      /* by kind: today's id for each name met so far */
    json_t *origins;                  /* likewise */
    weft_Entity *entities;            /* in the file's order; null until created */
    WEFTP_ARRAY(weft_Entity) spawned; /* by a scene, prefabs' children too */
} Input;

#define ENTRY_KEYS "id prefab from parent children unseen"
#define FILE_KEYS "weft schema version seed step singletons entities buffers events storage"

static bool is_one_of(const char *key, const char *words) { return weftp_was_called(words, key); }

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

static weftp_OldValue old_value(Input *input, weft_StoreKind kind, const char *name,
                                const json_t *json) {
    const json_t *known = json_object_get(input->ids[kind], name);
    json_int_t number = json_integer_value(known);
    if (!known) {
        const weft_Schema *schema = input->loader->world->schema;
        number = weftp_find_store(schema, kind, name);
        if (schema->stores[number].unsaved && !input->loader->is_scene) number = WEFT_NOTHING;
        json_object_set_new(input->ids[kind], name, json_integer(number)); /* only a cache */
    }
    return (weftp_OldValue){(uint32_t)number, name, json, number >= WEFTP_RETYPED, 0};
}

static void consider_words(weftp_Hint *hint, const char *words) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        char word[16];
        length = strcspn(words, " ");
        snprintf(word, sizeof word, "%.*s", (int)length, words);
        weftp_consider(hint, word);
    }
}

static bool refuse_unknown(weftp_Loader *loader, weft_StoreKind kind, const char *name) {
    const weft_Schema *schema = loader->world->schema;
    weftp_Hint hint = {.word = name};
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++)
        if (schema->stores[id].kind == kind) weftp_consider(&hint, schema->stores[id].name);
    if (kind == WEFT_COMPONENT) consider_words(&hint, ENTRY_KEYS);
    weftp_convert_unknown(&(weftp_Conversion){.loader = loader}, &(weftp_Path){NULL, name, 0},
                          hint.text);
    return false;
}

/* As the component's own _set does. */
static bool set_in_scene(weftp_Loader *loader, const weftp_OldValue *old) {
    weft_World *world = loader->world;
    if (!old->id) return refuse_unknown(loader, WEFT_COMPONENT, old->name);
    void *draft = weftp_draft(world, loader->entity, old->id);
    if (!draft) return weftp_load_out_of_memory(loader);
    if (!weftp_migrate_at_once(loader, old, draft)) return false;
    if (weft_set(world, loader->entity, old->id, draft)) return true;
    if (!weftp_names_the_dead(world, old->id, draft)) return weftp_load_out_of_memory(loader);
    return weftp_load_fail(loader, &(weftp_Path){NULL, old->name, 0},
                           "its key names a dead entity");
}

/* A prefab that is gone leaves the entity with none. */
static void read_origin(Input *input, const json_t *from) {
    weft_World *world = input->loader->world;
    const char *name = json_string_value(from);
    if (!name) return;
    const json_t *known = json_object_get(input->origins, name);
    json_int_t origin = known ? json_integer_value(known) : weftp_find_origin(world->schema, name);
    if (!known) json_object_set_new(input->origins, name, json_integer(origin)); /* only a cache */
    uint32_t slot = world->records[input->loader->entity.index].slot;
    weftp_origins(weftp_column_at(world, WEFT_ALIVE, slot))[slot % WEFTP_PAGE_ROWS] =
        (uint16_t)origin;
}

/* A prefab's descendants come in the order in which they were spawned. */
static bool spawn(Input *input, const weft_Named *prefab, weft_Entity *entity) {
    weft_World *world = input->loader->world;
    weftp_Heap heap = weftp_world_heap(world);
    if (!WEFTP_RESERVE(&heap, input->spawned, input->spawned.count + WEFT_MAX_PREFAB_NODES))
        return false;
    *entity = prefab ? weft_spawn_prefab(world, prefab->id) : weft_spawn(world);
    for (weft_Entity each = *entity; !weft_is_null(each);
         each = weft_next_descendant(world, *entity, each))
        input->spawned.items[input->spawned.count++] = each;
    return !weft_is_null(*entity);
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
        return weftp_load_fail(
            loader, &prefab_path, "the schema has no prefab \"%.64s\"%s", name,
            weftp_hint_from_names(name, loader->world->schema->prefab_names).text);
    if (!spawn(input, named, entity)) return weftp_load_out_of_memory(loader);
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
        return weftp_load_fail(loader, path, "this is not the id of an entity%s",
                               weftp_hint_from_labels(loader, relative).text);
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

static bool read_family(Input *input, const json_t *entry) {
    weftp_Loader *loader = input->loader;
    const json_t *parent = json_object_get(entry, "parent"),
                 *children = json_object_get(entry, "children");
    const weftp_Path path = {NULL, "children", 0};
    if (parent && !attach(loader, parent, &(weftp_Path){NULL, "parent", 0}, false)) return false;
    if (children && !json_is_array(children))
        return weftp_load_fail(loader, &path, "this must be an array of ids");
    weftp_JsonList list = weftp_json_list(input->file, children);
    for (size_t i = 0; i < list.count; i++) {
        const json_t *child = weftp_json_item(&list, i);
        if (!child || !attach(loader, child, &(weftp_Path){&path, NULL, i}, true)) return false;
    }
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
        if (old && !weftp_migrate_component(loader, &(weftp_OldValue){id, name, old, false, 0}))
            return false;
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
        if (is_one_of(key, ENTRY_KEYS)) continue;
        weftp_OldValue old = old_value(input, WEFT_COMPONENT, key, value);
        if (!(loader->is_scene ? set_in_scene : weftp_migrate_component)(loader, &old))
            return false;
    }
    if (loader->second_pass) return true;
    read_origin(input, json_object_get(entry, "from"));
    weft_Entity saved;
    bool is_new = loader->is_scene || !weftp_saved_handle(entry, &saved);
    return read_family(input, entry) &&
           (is_new || read_shadows(input, json_object_get(entry, "unseen")));
}

static bool read_entities(Input *input) {
    weftp_Loader *loader = input->loader;
    const json_t *array = json_object_get(input->root, "entities");
    const weftp_Path section = {NULL, "entities", 0};
    weftp_Path entry = {&section, NULL, 0};
    if (array && !json_is_array(array))
        return weftp_load_fail(loader, &section, "this must be an array");
    weftp_JsonList list = weftp_json_list(input->file, array);
    bool done = true;
    loader->entry = &entry;
    for (; done && entry.index < list.count; entry.index++) {
        if (!weft_is_null(input->entities[entry.index])) continue;
        const json_t *identity = weftp_json_identity(&list, entry.index);
        done = identity && create_entity(input, identity, &input->entities[entry.index]);
    }
    for (entry.index = 0; done && entry.index < list.count; entry.index++) {
        loader->entity = input->entities[entry.index];
        const json_t *item = weftp_json_item(&list, entry.index);
        done = item && read_entity(input, item);
    }
    loader->entry = NULL;
    loader->entity = weft_null_entity();
    return done;
}

static bool read_items(Input *input, weftp_OldValue old) {
    weft_World *world = input->loader->world;
    weftp_JsonList list = weftp_json_list(input->file, old.json);
    /* Only to spare the room that doubling would waste: each item still makes its own. */
    if (old.id && !input->loader->second_pass)
        weftp_reserve(world, &world->arrays[old.id], list.count,
                      weftp_store(world, old.id)->type->size);
    for (; old.index < list.count; old.index++) {
        old.json = weftp_json_item(&list, old.index);
        if (!old.json || !weftp_migrate_item(input->loader, &old)) return false;
    }
    return true;
}

static bool read_section(Input *input, const char *section, weft_StoreKind kind) {
    json_t *stores = json_object_get(input->root, section), *value = NULL;
    const weftp_Path path = {NULL, section, 0};
    const char *key = NULL;
    if (stores && !json_is_object(stores))
        return weftp_load_fail(input->loader, &path, "this must be an object");
    json_object_foreach (stores, key, value) {
        weftp_OldValue old = old_value(input, kind, key, value);
        if (!old.id && input->loader->is_scene) return refuse_unknown(input->loader, kind, key);
        bool listed = kind != WEFT_SINGLETON;
        if (listed && !json_is_array(value))
            return weftp_load_fail(input->loader, &(weftp_Path){&path, key, 0},
                                   "this must be an array");
        if (!(listed ? read_items(input, old) : weftp_migrate_item(input->loader, &old)))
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
    input->loader->format = (uint32_t)version;
    version = 0;
    if (!read_number(input, "version", &version) || !weftp_load_version(input->loader, version))
        return false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)input->root, key, value) {
        if (is_one_of(key, FILE_KEYS)) continue;
        weftp_Hint hint = {.word = key};
        consider_words(&hint, FILE_KEYS);
        return weftp_load_fail(
            input->loader, &(weftp_Path){NULL, key, 0}, "unknown key%s",
            *hint.text ? hint.text : "; the game's data goes in \"entities\" and \"singletons\"");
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

static bool read_values(Input *input) {
    return read_entities(input) && read_section(input, "singletons", WEFT_SINGLETON) &&
           read_section(input, "buffers", WEFT_BUFFER) && read_section(input, "events", WEFT_EVENT);
}

static bool read_save(Input *input) {
    weftp_Loader *loader = input->loader;
    if (!read_number(input, "seed", &loader->world->seed) ||
        !read_number(input, "step", &loader->world->steps) ||
        !weftp_read_json_storage(input->file, input->entities, input->ids) || !read_values(input))
        return false;
    read_seen(input);
    /* The migrator must not be called for a file that is not JSON. */
    if (!weftp_check_json(input->file) || !weftp_complete_loaded(loader)) return false;
    loader->second_pass = true;
    return !loader->needs_migrator || read_values(input);
}

/* After a rehearsal the singletons cannot fail, so they come last and are never taken back. */
static bool read_scene(Input *input) {
    weftp_Mark mark = weftp_mark(input->loader->world);
    if (read_entities(input) && read_section(input, "singletons", WEFT_SINGLETON)) return true;
    weftp_undo_spawns(input->loader->world, mark, input->spawned.items, input->spawned.count);
    return false;
}

bool weftp_read_json(weftp_JsonFile *file) {
    weftp_Loader *loader = file->loader;
    size_t count = weftp_json_list(file, json_object_get(file->root, "entities")).count;
    Input input = {.loader = loader, .file = file, .root = file->root, .origins = json_object()};
    input.entities = weftp_allocate_zeroed(loader->world, count, sizeof *input.entities);
    bool done = input.entities || weftp_load_out_of_memory(loader);
    for (int kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++)
        if (!(input.ids[kind] = json_object())) done = weftp_load_out_of_memory(loader);
    done =
        done && read_heading(&input) && (loader->is_scene ? read_scene(&input) : read_save(&input));
    for (int kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++) json_decref(input.ids[kind]);
    json_decref(input.origins);
    weftp_free(loader->world, input.entities);
    weftp_free(loader->world, input.spawned.items);
    return weftp_check_json(file) && done;
}
