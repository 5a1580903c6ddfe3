/* The "storage" section of a JSON save: what decides the future without being the game's data. A
 * file without it still loads, and one whose entities were edited uses as much as still fits. */
#include <stdlib.h>

#include "json_file.h"

/* How far an entity's index may exceed the file's size in bytes. It bounds the records' memory. */
enum { SPARE_INDICES = 65536 };

static const char *const KIND_KEYS[] = {NULL,         "components", "watches",
                                        "singletons", "buffers",    "events"};

/* Without its closing quote. */
static void put_store_name(weftp_Writer *writer, const char *before, const weft_Schema *schema,
                           const bool *bare, uint32_t id) {
    weftp_print(writer, "%s\"%s%s", before, bare[id] ? "" : schema->stores[id].module,
                bare[id] ? "" : ".");
    weftp_put_text(writer, schema->stores[id].name);
}

/* Says which module each name in the file belongs to, and which watches existed. */
static void write_names(weftp_Writer *writer, const weft_Schema *schema, const bool *bare) {
    for (weft_StoreKind kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++) {
        const char *separator = "";
        weftp_print(writer, "    \"%s\": {", KIND_KEYS[kind]);
        for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
            const weft_Store *store = &schema->stores[id];
            if (store->kind != kind || store->unsaved) continue;
            put_store_name(writer, separator, schema, bare, id);
            weftp_print(writer, "\": \"%s\"", store->module);
            separator = ", ";
        }
        weftp_put_text(writer, "},\n");
    }
}

/* JSON shows no types, so a hash of each says later whether it has changed. */
void weftp_write_json_layouts(weftp_Writer *writer, const weft_Schema *schema, const bool *bare,
                              bool of_settings) {
    const char *separator = "";
    weftp_put_text(writer, "    \"layouts\": {");
    for (weft_StoreKind kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++) {
        size_t count = 0;
        for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
            const weft_Store *store = &schema->stores[id];
            if (store->kind != kind || kind == WEFT_SHADOW ||
                (of_settings ? !store->settings : store->unsaved))
                continue;
            if (!count) weftp_print(writer, "%s\"%s\": {", separator, KIND_KEYS[kind]);
            put_store_name(writer, count++ ? ", " : "", schema, bare, id);
            weftp_print(writer, "\": %lu", (unsigned long)(uint32_t)weftp_layout_hash(store->type));
            separator = ", ";
        }
        if (count) weftp_put_text(writer, "}");
    }
    weftp_put_text(writer, "}");
}

bool weftp_is_retyped(const json_t *storage, const weft_Store *store, const char *name) {
    const json_t *layouts =
        json_object_get(json_object_get(storage, "layouts"), KIND_KEYS[store->kind]);
    const json_t *hash = json_object_get(layouts, name);
    return json_is_integer(hash) &&
           json_integer_value(hash) != (uint32_t)weftp_layout_hash(store->type);
}

static void write_prefabs(weftp_Writer *writer, const weft_World *world, const bool *bare) {
    const weft_Schema *schema = world->schema;
    weftp_put_text(writer, "    \"prefabs\": {");
    for (uint32_t origin = 1; origin <= schema->origins.count; origin++) {
        const weft_PrefabNode *node = weftp_origin_node(world, origin);
        weftp_put_text(writer, origin > 1 ? ",\n      \"" : "\n      \"");
        weftp_put_origin(writer, schema, origin);
        weftp_put_text(writer, "\": [");
        for (uint32_t part = 0, count = 0; part < node->part_count; part++) {
            if (weftp_store(world, node->parts[part].component)->unsaved) continue;
            put_store_name(writer, count++ ? ", " : "", schema, bare, node->parts[part].component);
            weftp_put_text(writer, "\"");
        }
        weftp_put_text(writer, "]");
    }
    weftp_put_text(writer, schema->origins.count ? "\n    },\n" : "},\n");
}

static void put_member(weftp_Writer *writer, uint32_t entity_index, size_t number) {
    if (number) weftp_put_text(writer, ", ");
    weftp_json_u64(writer, entity_index);
}

static void write_keys(weftp_Writer *writer, const weft_World *world, const bool *bare) {
    weft_IdList indexes = world->schema->indexes;
    weftp_put_text(writer, "    \"keys\": {");
    for (uint32_t i = 0; i < indexes.count; i++) {
        const weft_Store *index = weftp_store(world, indexes.ids[i]);
        put_store_name(writer, i ? ",\n      " : "\n      ", world->schema, bare,
                       index->indexed->component);
        weftp_put_text(writer, weftp_index_suffix(index));
        weftp_put_text(writer, "\": [");
        weftp_each_in_key_order(world, indexes.ids[i], writer, put_member);
        weftp_put_text(writer, "]");
    }
    weftp_put_text(writer, indexes.count ? "\n    },\n" : "},\n");
}

static void write_pages(weftp_Writer *writer, const weft_World *world) {
    weftp_put_text(writer, "    \"pages\": [");
    for (uint32_t page = 0; page < world->page_count; page++) {
        weftp_put_text(writer, page ? ",\n      " : "\n      ");
        if (!world->pages[page].births) {
            weftp_put_text(writer, "null");
            continue;
        }
        weftp_print(writer, "{\"signature\": \"%llu\", \"rows\": [",
                    (unsigned long long)world->pages[page].signature);
        const uint64_t *alive = weftp_column(world, WEFT_ALIVE, page)->bits;
        for (uint32_t row = 0, runs = 0, run; (run = weftp_next_run(alive, &row)) != 0; row += run)
            weftp_print(writer, "%s[%u, %u]", runs++ ? ", " : "", (unsigned)row, (unsigned)run);
        weftp_put_text(writer, "]}");
    }
    weftp_put_text(writer, "\n    ],\n    \"open\": [");
    for (uint32_t head = 0, count = 0; head < world->page_count; head++) {
        if (!weftp_heads_open_list(world, head)) continue;
        for (uint32_t page = head; page != WEFTP_NONE; page = world->pages[page].next_open)
            weftp_print(writer, "%s%u", count++ ? ", " : "", (unsigned)page);
    }
    weftp_put_text(writer, "],\n");
}

static void write_dead(weftp_Writer *writer, const weft_World *world) {
    size_t count = 0;
    weftp_put_text(writer, "    \"free\": [");
    for (uint32_t index = world->first_free; index != WEFTP_NONE;
         index = world->records[index].slot) {
        weft_Entity dead = {index, world->records[index].generation};
        weftp_print(writer, "%s\"%s\"", count++ ? ", " : "", weftp_handle_text(dead).text);
    }
    weftp_put_text(writer, "],\n    \"indices\": ");
    weftp_json_u64(writer, world->record_count);
    weftp_put_text(writer, ",\n");
}

static void write_seen(weftp_Writer *writer, const weft_World *world) {
    size_t count = 0;
    weftp_put_text(writer, "    \"seen\": {");
    for (uint32_t index = 0; index < world->schema->system_count; index++) {
        const weft_System *system = &world->schema->systems[index];
        if (!world->events_seen[index] || system->local ||
            weftp_store(world, system->handles)->unsaved)
            continue;
        weftp_print(writer, "%s\"%s.%s\": ", count++ ? ", " : "", system->module, system->name);
        weftp_json_u64(writer, world->events_seen[index]);
    }
    weftp_put_text(writer, "},\n");
}

void weftp_write_json_storage(weftp_Writer *writer, const weft_World *world, const bool *bare,
                              uint32_t format) {
    weftp_put_text(writer, ",\n  \"storage\": {\n");
    write_names(writer, world->schema, bare);
    if (format >= 2) {
        weftp_write_json_layouts(writer, world->schema, bare, false);
        weftp_put_text(writer, ",\n");
        write_prefabs(writer, world, bare);
        write_keys(writer, world, bare);
    }
    write_pages(writer, world);
    write_dead(writer, world);
    write_seen(writer, world);
    weftp_put_text(writer, "    \"review\": ");
    weftp_json_u64(writer, weftp_review_wait(world));
    weftp_put_text(writer, "\n  }");
}

static bool malformed(weftp_Loader *loader, const char *key) {
    const weftp_Path storage = {NULL, "storage", 0};
    return weftp_load_fail(loader, &(weftp_Path){&storage, key, 0},
                           "this is malformed; without \"storage\" the file still loads");
}

/* Fills ids with today's id for each name of that kind. */
static bool read_names(weftp_Loader *loader, const json_t *storage, weft_StoreKind kind,
                       json_t *ids) {
    json_t *names = json_object_get(storage, KIND_KEYS[kind]), *module = NULL;
    weftp_SavedStore *saved =
        weftp_allocate_zeroed(loader->world, json_object_size(names), sizeof *saved);
    if (!saved) return weftp_load_out_of_memory(loader);
    const char *key = NULL;
    size_t count = 0;
    json_object_foreach (names, key, module) {
        const char *dot = strrchr(key, '.'), *text = json_string_value(module);
        saved[count++] = (weftp_SavedStore){
            .module = text ? text : "", .name = dot ? dot + 1 : key, .kind = kind};
    }
    bool done = weftp_match_stores(loader, saved, count);
    count = 0;
    json_object_foreach (names, key, module) {
        json_int_t id = saved[count].id == WEFT_FAMILY ? WEFT_NOTHING : saved[count].id;
        count++;
        if (id && weftp_is_retyped(storage, weftp_store(loader->world, (uint32_t)id), key))
            id += WEFTP_RETYPED;
        if (done && json_object_set_new(ids, key, json_integer(id)) != 0)
            done = weftp_load_out_of_memory(loader);
    }
    weftp_free(loader->world, saved);
    return done;
}

/* Walks the rows that the file says were filled, and after them new pages of the commons. */
typedef struct Rows {
    const weftp_JsonList *pages;
    size_t page, run;
    uint64_t slot, end;
} Rows;

static bool next_row(weftp_Loader *loader, Rows *rows, uint32_t *slot) {
    while (rows->slot == rows->end && rows->page < rows->pages->count) {
        const json_t *page = weftp_json_item(rows->pages, rows->page);
        if (!page) return false;
        const json_t *run = json_array_get(json_object_get(page, "rows"), rows->run++);
        uint64_t first = 0, length = 0;
        if (!run) {
            rows->page++;
            rows->run = 0;
            continue;
        }
        if (!weftp_json_to_u64(json_array_get(run, 0), &first) || first >= WEFTP_PAGE_ROWS ||
            !weftp_json_to_u64(json_array_get(run, 1), &length) || length > WEFTP_PAGE_ROWS - first)
            return malformed(loader, "pages");
        rows->slot = (uint64_t)rows->page * WEFTP_PAGE_ROWS + first;
        rows->end = rows->slot + length;
    }
    if (rows->slot == rows->end) {
        rows->slot = (uint64_t)loader->world->page_count * WEFTP_PAGE_ROWS;
        rows->end = rows->slot + WEFTP_PAGE_ROWS;
        if (!weftp_load_page(loader, loader->world->page_count, 0)) return false;
    }
    *slot = (uint32_t)rows->slot++;
    return true;
}

/* Indices that the file does not mention are retired, so no old handle can mean a new entity. */
static bool extend_records(weftp_Loader *loader, uint64_t count, size_t file_size) {
    weft_World *world = loader->world;
    if (count > file_size + SPARE_INDICES)
        return weftp_load_fail(loader, NULL, "the index %llu is too large for a file of this size",
                               (unsigned long long)count - 1);
    if (!weftp_reserve_records(world, (size_t)count)) return weftp_load_out_of_memory(loader);
    while (world->record_count < count)
        world->records[world->record_count++] = (weftp_Record){0, 0};
    return true;
}

static bool place_entities(weftp_JsonFile *file, const weftp_JsonList *pages, weft_Entity *placed) {
    weftp_Loader *loader = file->loader;
    weftp_JsonList entities = weftp_json_list(file, json_object_get(file->root, "entities"));
    Rows rows = {.pages = pages};
    const weftp_Path section = {NULL, "entities", 0};
    for (size_t i = 0; i < entities.count; i++) {
        const weftp_Path entry = {&section, NULL, i};
        const json_t *identity = weftp_json_identity(&entities, i);
        weft_Entity entity;
        uint32_t slot = 0;
        if (!identity) return false;
        if (!weftp_saved_handle(identity, &entity)) continue;
        if (!extend_records(loader, (uint64_t)entity.index + 1, file->size)) return false;
        if (entity.generation % 2 == 0)
            return weftp_load_fail(loader, &entry, "the number after ':' in a live id is odd");
        if (loader->world->records[entity.index].generation)
            return weftp_load_fail(loader, &entry, "an earlier entity has the id #%u",
                                   (unsigned)entity.index);
        if (!next_row(loader, &rows, &slot)) return false;
        if (!weftp_place_entity(loader->world, entity.index, slot))
            return malformed(loader, "pages");
        loader->world->records[entity.index] = (weftp_Record){entity.generation, slot};
        if (!json_object_get(identity, "prefab")) placed[i] = entity;
    }
    return true;
}

static bool read_free(weftp_JsonFile *file, const json_t *array) {
    weftp_Loader *loader = file->loader;
    weft_World *world = loader->world;
    weftp_JsonList list = weftp_json_list(file, array);
    for (size_t i = list.count; i-- > 0;) {
        const char *text = json_string_value(weftp_json_item(&list, i));
        weft_Entity dead;
        if (!text || !weftp_parse_handle(text, &dead) || dead.generation % 2 || !dead.generation)
            return malformed(loader, "free");
        if (!extend_records(loader, (uint64_t)dead.index + 1, file->size)) return false;
        if (world->records[dead.index].generation) continue; /* given to an entity by hand */
        world->records[dead.index] = (weftp_Record){dead.generation, world->first_free};
        world->first_free = dead.index;
    }
    return true;
}

static uint32_t component_called(const json_t *ids, const char *name, size_t length) {
    char text[256];
    snprintf(text, sizeof text, "%.*s", (int)(length < sizeof text ? length : 0), name);
    return (uint32_t)json_integer_value(json_object_get(ids, text));
}

static void mark_parts(const json_t *parts, const json_t *ids, bool *had, bool value) {
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *name = json_string_value(json_array_get(parts, i));
        if (name) had[component_called(ids, name, strlen(name))] = value;
    }
}

static bool read_prefabs(weftp_Loader *loader, json_t *prefabs, const json_t *ids) {
    bool *had =
        weftp_allocate_zeroed(loader->world, loader->world->schema->store_count, sizeof *had);
    if (!had) return weftp_load_out_of_memory(loader);
    const char *name = NULL;
    json_t *parts = NULL;
    json_object_foreach (prefabs, name, parts) {
        mark_parts(parts, ids, had, true);
        if (json_is_array(parts) ? !weftp_compare_origin(loader, name, had)
                                 : !malformed(loader, "prefabs"))
            break;
        mark_parts(parts, ids, had, false);
    }
    weftp_free(loader->world, had);
    return !loader->failed;
}

static bool read_keys(weftp_JsonFile *file, json_t *keys, const json_t *ids) {
    weftp_Loader *loader = file->loader;
    const char *name = NULL;
    json_t *members = NULL;
    json_object_foreach (keys, name, members) {
        size_t length = strcspn(name, "/");
        uint32_t id =
            weftp_find_index(loader->world, component_called(ids, name, length), name + length);
        weftp_JsonList list = weftp_json_list(file, members);
        for (size_t i = 0; i < list.count; i++) {
            uint64_t index = 0;
            if (!weftp_json_to_u64(weftp_json_item(&list, i), &index))
                return malformed(loader, "keys");
            if (!weftp_load_member(loader, id, index)) return false;
        }
    }
    return true;
}

bool weftp_read_json_storage(weftp_JsonFile *file, weft_Entity *placed, json_t **ids) {
    weftp_Loader *loader = file->loader;
    const json_t *storage = json_object_get(file->root, "storage");
    weftp_JsonList pages = weftp_json_list(file, json_object_get(storage, "pages"));
    weftp_JsonList open = weftp_json_list(file, json_object_get(storage, "open"));
    for (weft_StoreKind kind = WEFT_COMPONENT; kind <= WEFT_EVENT; kind++)
        if (!read_names(loader, storage, kind, ids[kind])) return false;
    if (pages.count > WEFTP_MAX_PAGES) return malformed(loader, "pages");
    for (uint32_t page = 0; page < pages.count; page++) {
        const json_t *entry = weftp_json_item(&pages, page);
        uint64_t signature = 0;
        if (json_is_null(entry)) continue;
        if (!weftp_json_to_u64(json_object_get(entry, "signature"), &signature))
            return malformed(loader, "pages");
        if (!weftp_load_page(loader, page, signature)) return false;
    }
    if (!place_entities(file, &pages, placed) ||
        !read_free(file, json_object_get(storage, "free")) ||
        !read_prefabs(loader, json_object_get(storage, "prefabs"), ids[WEFT_COMPONENT]) ||
        !read_keys(file, json_object_get(storage, "keys"), ids[WEFT_COMPONENT]))
        return false;

    uint64_t number = 0;
    if (weftp_json_to_u64(json_object_get(storage, "indices"), &number) &&
        !extend_records(loader, number < file->size + SPARE_INDICES ? number : 0, file->size))
        return false;
    for (uint32_t index = 0; index < loader->world->record_count; index++)
        loader->world->retired_count += loader->world->records[index].generation == 0;
    weftp_count_live_rows(loader->world);
    for (size_t i = open.count; i-- > 0;) {
        const json_t *page = weftp_json_item(&open, i);
        if (!page) return false;
        if (weftp_json_to_u64(page, &number) && number < WEFTP_MAX_PAGES)
            weftp_list_as_open(loader->world, (uint32_t)number);
    }
    weftp_list_remaining_pages(loader->world);
    if (weftp_json_to_u64(json_object_get(storage, "review"), &number))
        loader->review_wait = number;
    return true;
}
