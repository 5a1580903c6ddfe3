#include <stdlib.h>

#include "carry.h"

/* A part that has links is null: they name no entity yet. */
static void write_node(weftp_Writer *writer, const weft_World *world, const weft_PrefabNode *node) {
    for (size_t count = 0; count < node->part_count;) {
        const weft_PrefabPart *part = &node->parts[count];
        const weft_Store *store = weftp_store(world, part->component);
        weftp_put_store_key(writer, store, &count);
        if (part->has_links)
            weftp_put_text(writer, "null");
        else
            weftp_json_value(writer, store->type, part->value, true);
    }
}

static void write_first_values(weftp_Writer *writer, const weft_World *world, weft_StoreKind kind) {
    size_t count = 0;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind != kind || store->settings) continue;
        weftp_put_store_key(writer, store, &count);
        weftp_json_value(writer, store->type, weftp_initial_value(store), true);
    }
}

void weftp_write_given(weftp_Writer *writer, const weft_World *world) {
    weftp_put_text(writer, "{\"defaults\": {");
    write_first_values(writer, world, WEFT_COMPONENT);
    weftp_put_text(writer, "},\n\"initial\": {");
    write_first_values(writer, world, WEFT_SINGLETON);
    weftp_put_text(writer, "},\n\"prefabs\": {");
    for (uint32_t origin = 1; origin <= world->schema->origins.count; origin++) {
        weftp_put_text(writer, origin > 1 ? ",\n\"" : "\"");
        weftp_put_origin(writer, world->schema, origin);
        weftp_put_text(writer, "\": {");
        write_node(writer, world, weftp_origin_node(world, origin));
        weftp_put_text(writer, "}");
    }
    weftp_put_text(writer, "}}");
}

/* A field that the old value lacks is as in `fresh`, which is what the load has given it. */
static void *read_old_value(weft_World *world, uint32_t id, const void *fresh, const json_t *json) {
    const weft_Type *type = weftp_store(world, id)->type;
    void *value = malloc((size_t)type->size + 1);
    if (value) memcpy(value, fresh, type->size);
    if (value && json) weftp_convert_what_fits(world, type, json, value);
    return value;
}

static bool follow_first_values(weft_World *world, json_t *values, weft_StoreKind kind) {
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach (values, name, json) {
        uint32_t id = weftp_find_store(world->schema, kind, name);
        const weft_Store *store = weftp_store(world, id);
        if (!id || store->settings) continue;
        const void *after = weftp_initial_value(store);
        void *before = read_old_value(world, id, after, json);
        if (!before) return false;
        if (kind == WEFT_COMPONENT)
            weftp_follow_defaults(world, id, before, after);
        else
            weftp_follow(store->type, before, after, weft_mut(world, weft_null_entity(), id));
        free(before);
    }
    return true;
}

static weft_Entity next_from(const weft_World *world, uint32_t origin, weft_Entity entity) {
    do entity = weft_next_entity(world, entity);
    while (!weft_is_null(entity) && weftp_origin_of(world, entity) != origin);
    return entity;
}

/* `old` is NULL for a part that the prefab has gained. */
static bool follow_part(weft_World *world, uint32_t origin, const weft_PrefabPart *part,
                        const json_t *old) {
    uint32_t id = part->component;
    const weft_Type *type = weftp_store(world, id)->type;
    if (part->has_links || json_is_null(old)) return true;
    void *before = read_old_value(world, id, type->defaults, old);
    bool done = before != NULL;
    bool differs = done && (!old || weftp_follow(type, before, part->value, NULL));
    for (weft_Entity entity = weft_null_entity();
         done && differs && !weft_is_null(entity = next_from(world, origin, entity));) {
        if (!old) done = weft_add(world, entity, id) != NULL;
        weftp_follow_component(world, entity, id, before, part->value);
    }
    free(before);
    return done;
}

/* Gives how many it removed. One that another requires stays. */
static size_t remove_lost_parts(weft_World *world, uint32_t origin, json_t *old_parts) {
    size_t count = 0;
    const char *name = NULL;
    json_t *old = NULL;
    json_object_foreach (old_parts, name, old) {
        uint32_t id = weftp_find_store(world->schema, WEFT_COMPONENT, name);
        if (!id || weftp_find_part(weftp_origin_node(world, origin), id)) continue;
        for (weft_Entity entity = weft_null_entity();
             !weft_is_null(entity = next_from(world, origin, entity));)
            count += weft_remove(world, entity, id);
    }
    return count;
}

static const json_t *find_old_part(const weft_World *world, json_t *old_parts, uint32_t id) {
    const char *name = NULL;
    json_t *old = NULL;
    json_object_foreach (old_parts, name, old)
        if (weftp_find_store(world->schema, WEFT_COMPONENT, name) == id) return old;
    return NULL;
}

static bool follow_prefabs(weft_World *world, json_t *nodes) {
    const char *name = NULL;
    json_t *old_parts = NULL;
    json_object_foreach (nodes, name, old_parts) {
        uint32_t origin = weftp_find_exact_origin(world->schema, name);
        const weft_PrefabNode *node = weftp_origin_node(world, origin);
        if (!node) continue;
        while (remove_lost_parts(world, origin, old_parts)) continue;
        for (uint32_t p = 0; p < node->part_count; p++) {
            const json_t *old = find_old_part(world, old_parts, node->parts[p].component);
            if (!follow_part(world, origin, &node->parts[p], old)) return false;
        }
    }
    return true;
}

bool weftp_follow_given(weft_World *world, const json_t *json) {
    return follow_first_values(world, json_object_get(json, "defaults"), WEFT_COMPONENT) &&
           follow_first_values(world, json_object_get(json, "initial"), WEFT_SINGLETON) &&
           follow_prefabs(world, json_object_get(json, "prefabs"));
}
