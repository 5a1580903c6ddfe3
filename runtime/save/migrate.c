/* Takes a saved value through the rules, and offers it to the game's hook.
 *
 * The hook may edit anything, so it waits until the rules have loaded the whole world. Then the
 * file's values are read a second time. */
#include <stdlib.h>

#include "loading.h"

static const char hooks_key = 0;

static weftp_Hooks *own_hooks(weft_World *world) {
    return weft_scratch(world, &hooks_key, sizeof(weftp_Hooks), NULL);
}

bool weft_set_migrator(weft_World *world, weft_Migrator *migrator) {
    weftp_Hooks *hooks = own_hooks(world);
    if (hooks) hooks->migrator = migrator;
    return hooks != NULL;
}

bool weft_set_upgrader(weft_World *world, weft_Upgrader *upgrader) {
    weftp_Hooks *hooks = own_hooks(world);
    if (hooks) hooks->upgrader = upgrader;
    return hooks != NULL;
}

weftp_Hooks weftp_hooks(const weft_World *world) {
    const weftp_Hooks *hooks = weft_find_scratch(world, &hooks_key);
    return hooks ? *hooks : (weftp_Hooks){NULL, NULL};
}

bool weftp_share_migrator(const weft_World *from, weft_World *to) {
    return weft_set_migrator(to, weftp_hooks(from).migrator);
}

/* value may be NULL for a store that is gone. */
static weftp_Conversion follow_rules(weftp_Loader *loader, const weftp_OldValue *old, void *value,
                                     bool quiet) {
    const weft_Store *store = weftp_store(loader->world, old->id);
    const weftp_Path path = {NULL, old->id ? store->name : old->name, 0};
    weftp_Conversion conversion = {.loader = loader, .quiet = quiet};
    if (old->id)
        weftp_convert(&conversion, store->type, old->json, value, &path);
    else
        weftp_convert_unknown(&conversion, &path, "");
    conversion.differs |= old->retyped || conversion.failed;
    return conversion;
}

/* With a hook to come, faults wait for its word. */
static bool apply_rules(weftp_Loader *loader, const weftp_OldValue *old, void *value) {
    bool quiet = loader->hooks.migrator != NULL;
    weftp_Conversion conversion = follow_rules(loader, old, value, quiet);
    loader->needs_migrator |= quiet && conversion.differs;
    return quiet || !conversion.failed;
}

/* `spare` is any value of the type, for finding the messages without undoing the hook's work. */
static bool call_hook(weftp_Loader *loader, const weftp_OldValue *old, void *value, void *spare) {
    weft_World *world = loader->world;
    const char *name = old->id ? weftp_store(world, old->id)->name : old->name;
    weft_Migration migration = {world,     loader->entity,       name, old->id ? value : NULL,
                                old->json, loader->saved_version};
    bool was_stepping = world->host->stepping, had_failed = weft_failure(world) != NULL;
    world->host->stepping = true; /* which refuses a step, a load and a restore */
    bool dealt_with = loader->hooks.migrator(&migration);
    world->host->stepping = was_stepping;
    if (!had_failed && weft_failure(world))
        return weftp_load_fail(loader, &(weftp_Path){NULL, name, 0}, "%s", weft_failure(world));
    return dealt_with || !follow_rules(loader, old, spare, false).failed;
}

/* Room for `count` values of the store's type, the first with its defaults. */
static char *spare_values(weftp_Loader *loader, uint32_t id, size_t count) {
    const weft_Type *type = weftp_store(loader->world, id)->type;
    if (!weftp_reserve(loader->world, &loader->spare, count * type->size + 1, 1)) {
        weftp_load_out_of_memory(loader);
        return NULL;
    }
    return memcpy(loader->spare.items, type->defaults, type->size);
}

bool weftp_migrate_at_once(weftp_Loader *loader, const weftp_OldValue *old, void *value) {
    loader->needs_migrator = false;
    if (!apply_rules(loader, old, value)) return false;
    char *spare = loader->needs_migrator ? spare_values(loader, old->id, 1) : NULL;
    return !loader->needs_migrator || (spare && call_hook(loader, old, value, spare));
}

/* NULL when an earlier call of the hook has taken it away. */
static void *place_of(const weftp_Loader *loader, const weftp_OldValue *old) {
    const weft_Store *store = weftp_store(loader->world, old->id);
    const weftp_Array *array = &loader->world->arrays[old->id];
    if (store->kind == WEFT_COMPONENT)
        return (void *)weft_get(loader->world, loader->entity, old->id);
    return old->index < array->count ? (char *)array->items + old->index * store->type->size : NULL;
}

static bool write_back(weftp_Loader *loader, const weftp_OldValue *old, const void *value) {
    const weft_Store *store = weftp_store(loader->world, old->id);
    if (store->kind != WEFT_COMPONENT) {
        void *place = place_of(loader, old);
        if (place) memcpy(place, value, store->type->size);
        return true;
    }
    if (!weft_alive(loader->world, loader->entity) ||
        weft_set(loader->world, loader->entity, old->id, value))
        return true;
    if (!weftp_names_the_dead(loader->world, old->id, value))
        return weftp_load_out_of_memory(loader);
    return weftp_load_fail(loader, &(weftp_Path){NULL, store->name, 0},
                           "the migrator left a dead entity in its key");
}

/* The hook gets a copy of a value that has a key, or that may move while the hook runs. */
static bool offer(weftp_Loader *loader, const weftp_OldValue *old) {
    const weft_Store *store = weftp_store(loader->world, old->id);
    size_t size = store->type->size;
    char *spare = spare_values(loader, old->id, 3);
    if (!spare) return false;
    if (!follow_rules(loader, old, spare, true).differs) return true;
    char *place = place_of(loader, old), *copy = spare + size, *original = copy + size;
    bool stays = store->kind == WEFT_COMPONENT || store->kind == WEFT_SINGLETON;
    if (place && stays && !store->indexes.count) return call_hook(loader, old, place, spare);
    memcpy(copy, place ? place : spare, size);
    memcpy(original, copy, size);
    return call_hook(loader, old, copy, spare) &&
           (memcmp(copy, original, size) == 0 || write_back(loader, old, copy));
}

void *weftp_load_component(weftp_Loader *loader, uint32_t slot, uint32_t id) {
    weftp_Column *column = weftp_ensure_column(loader->world, id, slot / WEFTP_PAGE_ROWS);
    if (!column) {
        weftp_load_out_of_memory(loader);
        return NULL;
    }
    void *value = weftp_cell(column, slot, column->size);
    if (!weftp_present(column, slot))
        weftp_copy(value, weftp_store(loader->world, id)->type->defaults, column->size);
    column->bits[weftp_word(slot)] |= weftp_bit(slot);
    return value;
}

bool weftp_migrate_component(weftp_Loader *loader, const weftp_OldValue *old) {
    const weft_Store *store = weftp_store(loader->world, old->id);
    uint32_t slot = 0;
    if (!weftp_locate(loader->world, loader->entity, &slot)) return true; /* the hook's doing */
    if (loader->second_pass) return offer(loader, old);
    void *value = old->id ? weftp_load_component(loader, slot, old->id) : NULL;
    if (old->id && !value) return false;
    if (store->kind != WEFT_SHADOW) return apply_rules(loader, old, value);
    /* A shadow that no longer converts is dropped, and its system sees the component as added. */
    if (follow_rules(loader, old, value, true).failed)
        weftp_column_at(loader->world, old->id, slot)->bits[weftp_word(slot)] &= ~weftp_bit(slot);
    return true;
}

void *weftp_next_item(weftp_Loader *loader, uint32_t id) {
    const weft_Type *type = weftp_store(loader->world, id)->type;
    weftp_Array *array = &loader->world->arrays[id];
    if (weftp_store(loader->world, id)->kind == WEFT_SINGLETON) return array->items;
    if (!weftp_reserve(loader->world, array, array->count + 1, type->size)) {
        weftp_load_out_of_memory(loader);
        return NULL;
    }
    return memcpy((char *)array->items + array->count++ * type->size, type->defaults, type->size);
}

bool weftp_migrate_item(weftp_Loader *loader, const weftp_OldValue *old) {
    if (loader->second_pass) return offer(loader, old);
    void *value = old->id ? weftp_next_item(loader, old->id) : NULL;
    return (value || !old->id) && apply_rules(loader, old, value);
}

/* JSON holds a vec2 or a color as an array, so their fields' names stand for indices. */
static const json_t *old_part(const weft_Migration *migration, const char *path, const char *stop) {
    const json_t *json = migration->old;
    while (json && path < stop) {
        size_t length = strcspn(path, ".");
        const char *letters = "rgbaxy", *letter = length == 1 ? strchr(letters, *path) : NULL;
        char *end = NULL;
        size_t index = letter ? (size_t)(letter - letters) % 4 : strtoul(path, &end, 10);
        if (!json_is_array(json))
            json = weftp_json_member(json, path, length);
        else
            json = letter || end == path + length ? json_array_get(json, index) : NULL;
        path += length + (path[length] == '.');
    }
    return json;
}

static const json_t *old_field(const weft_Migration *migration, const char *path) {
    return old_part(migration, path, path + strlen(path));
}

bool weft_old_number(const weft_Migration *migration, const char *path, double *out) {
    return weftp_json_to_double(old_field(migration, path), out);
}

bool weft_old_integer(const weft_Migration *migration, const char *path, int64_t *out) {
    return weftp_json_to_i64(old_field(migration, path), out);
}

const char *weft_old_text(const weft_Migration *migration, const char *path) {
    const json_t *json = old_field(migration, path);
    size_t length = strlen(path), dot = length - strlen("kind");
    if (json || length < strlen("kind") || strcmp(path + dot, "kind") != 0 ||
        (dot && path[dot - 1] != '.'))
        return json_string_value(json);
    /* A union is its case's name, or an object with that one member. */
    json = old_part(migration, path, path + dot);
    return json_object_size(json) == 1 ? json_object_iter_key(json_object_iter((json_t *)json))
                                       : json_string_value(json);
}

weft_Entity weft_old_entity(const weft_Migration *migration, const char *path) {
    weft_Entity entity = {0, 0};
    const char *text = weft_old_text(migration, path);
    return text && weftp_parse_handle(text, &entity) ? entity : weft_null_entity();
}
