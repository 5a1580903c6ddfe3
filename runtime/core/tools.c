/* What tools that work on any schema ask of a world. */
#include "core.h"

static void *find_value(const weft_World *world, weft_Entity entity, uint32_t id, weftp_Use use) {
    if (id >= world->schema->store_count) return NULL;
    const weft_Store *store = weftp_store(world, id);
    if (store->kind == WEFT_SINGLETON) return weftp_items(world, id, use);
    if (store->kind != WEFT_COMPONENT) return NULL;
    return weftp_find(world, entity, id, store->type->size, use);
}

const void *weft_get(const weft_World *world, weft_Entity entity, uint32_t id) {
    return find_value(world, entity, id, WEFTP_USE_READ);
}

void *weft_mut(weft_World *world, weft_Entity entity, uint32_t id) {
    if (id >= world->schema->store_count || weftp_store(world, id)->indexes.count) return NULL;
    world->loans++;
    /* A recording notices a written singleton by its value. */
    world->unsaved_writes +=
        weftp_store(world, id)->unsaved || weftp_store(world, id)->kind == WEFT_SINGLETON;
    return find_value(world, entity, id, WEFTP_USE_WRITE);
}

void *weftp_draft(weft_World *world, weft_Entity entity, uint32_t id) {
    const weft_Type *type = weftp_store(world, id)->type;
    const void *value = weft_get(world, entity, id);
    if (!weftp_reserve(world, &world->host->draft, (size_t)type->size + 1, 1)) return NULL;
    return memcpy(world->host->draft.items, value ? value : type->defaults, type->size);
}

weft_Entity weft_next_entity(const weft_World *world, weft_Entity current) {
    uint32_t index = weft_is_null(current) ? 0 : current.index + 1;
    while (index < world->record_count && world->records[index].generation % 2 == 0) index++;
    if (index >= world->record_count) return weft_null_entity();
    return (weft_Entity){index, world->records[index].generation};
}

const weft_PrefabTree *weft_prefab_trees(const weft_World *world) { return world->host->prefabs; }

void weft_set_prefab_trees(weft_World *world, const weft_PrefabTree *trees) {
    world->host->prefabs = trees;
    world->open_pages_version++; /* the nurseries point at the old values */
}

void weft_clear_failure(weft_World *world) { world->host->failed = false; }

void weft_profile(weft_World *world, bool enabled) { world->host->profiling = enabled; }
bool weft_profiling(const weft_World *world) { return world->host->profiling; }

double weft_system_seconds(const weft_World *world, uint32_t system) {
    return system < world->schema->system_count ? world->host->activities[system].total_seconds : 0;
}
