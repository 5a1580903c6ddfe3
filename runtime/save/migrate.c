/* Finds today's store for a saved name, and takes a value through the rules and the game's hook. */
#include <stdlib.h>

#include "loading.h"

bool weftp_was_called(const char *was, const char *name) {
    size_t length = strlen(name);
    for (const char *at = was; at && length && (at = strstr(at, name)) != NULL; at++)
        if ((at == was || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
    return false;
}

typedef struct Wanted {
    const char *module; /* not NUL-terminated */
    size_t module_length;
    const char *name;
} Wanted;

static Wanted split_name(const char *text) {
    const char *dot = strrchr(text, '.');
    return dot ? (Wanted){text, (size_t)(dot - text), dot + 1} : (Wanted){"", 0, text};
}

enum { NO_MATCH, RENAMED_ELSEWHERE, NAMED_ELSEWHERE, RENAMED_HERE, NAMED_HERE };

static int closeness(Wanted wanted, const char *module, const char *name, const char *was) {
    bool named = strcmp(name, wanted.name) == 0;
    if (!named && !weftp_was_called(was, wanted.name)) return NO_MATCH;
    bool here = module && strlen(module) == wanted.module_length &&
                memcmp(module, wanted.module, wanted.module_length) == 0;
    return (here ? RENAMED_HERE : RENAMED_ELSEWHERE) + named;
}

/* Of equal matches the last wins, as a file's own names win over its imports'. */
static uint32_t best_store(const weft_Schema *schema, weft_StoreKind kind, Wanted wanted, int least,
                           const bool *taken) {
    uint32_t found = WEFT_NOTHING;
    for (uint32_t id = WEFT_FAMILY; id < schema->store_count; id++) {
        const weft_Store *store = &schema->stores[id];
        if (store->kind != kind || (taken && (taken[id] || store->unsaved))) continue;
        int match = closeness(wanted, store->module, store->name, store->was);
        if (match < (id == WEFT_FAMILY ? NAMED_HERE : least)) continue;
        least = match;
        found = id;
    }
    return found;
}

uint32_t weftp_find_store(const weft_Schema *schema, weft_StoreKind kind, const char *text) {
    Wanted wanted = split_name(text);
    int least = wanted.module_length ? RENAMED_HERE : RENAMED_ELSEWHERE;
    uint32_t id = best_store(schema, kind, wanted, least, NULL);
    return id == WEFT_FAMILY ? WEFT_NOTHING : id;
}

/* Those still in their module go first, so that one which moved cannot take their place. */
bool weftp_match_stores(weftp_Loader *loader, weftp_SavedStore *saved, size_t count) {
    const weft_Schema *schema = loader->world->schema;
    bool *taken = weftp_allocate_zeroed(loader->world, schema->store_count, sizeof *taken);
    if (!taken) return weftp_load_out_of_memory(loader);
    for (int least = NAMED_HERE; least > NO_MATCH; least--) {
        for (size_t i = 0, guess = WEFT_FAMILY; i < count; i++) {
            if (saved[i].id) continue;
            Wanted wanted = {saved[i].module, strlen(saved[i].module), saved[i].name};
            /* Usually the schema is unchanged, and the next saved store is the one. */
            while (guess < schema->store_count - 1 && !weftp_is_saved(&schema->stores[guess]))
                guess++;
            const weft_Store *next = &schema->stores[guess];
            bool guessed = weftp_is_saved(next) && !taken[guess] && next->kind == saved[i].kind &&
                           closeness(wanted, next->module, next->name, NULL) == NAMED_HERE;
            saved[i].id =
                guessed ? (uint32_t)guess : best_store(schema, saved[i].kind, wanted, least, taken);
            taken[saved[i].id] = true;
            if (saved[i].id && saved[i].id + 1 < schema->store_count) guess = saved[i].id + 1;
        }
    }
    weftp_free(loader->world, taken);
    return true;
}

const weft_Named *weftp_find_named(const weft_Names *names, const char *text) {
    Wanted wanted = split_name(text);
    const weft_Named *found = NULL;
    int least = RENAMED_ELSEWHERE;
    for (uint32_t i = 0; i < names->count && least < NAMED_HERE; i++) {
        const weft_Named *named = &names->items[i];
        int match = closeness(wanted, named->module, named->name, named->was);
        if (match < least) continue;
        least = match;
        found = named;
    }
    return found;
}

void weftp_load_seen(weft_World *world, uint32_t event, const char *handler, uint64_t seen) {
    weft_IdList handlers = weftp_store(world, event)->handlers;
    size_t *found = NULL, count = world->arrays[event].count;
    int least = RENAMED_ELSEWHERE;
    for (uint32_t h = 0; h < handlers.count; h++) {
        const weft_System *system = &world->schema->systems[handlers.ids[h]];
        int match = closeness(split_name(handler), system->module, system->name, system->was);
        if (match < least) continue;
        least = match;
        found = &world->events_seen[handlers.ids[h]];
    }
    if (found) *found = seen < count ? (size_t)seen : count;
}

static const char migrator_key = 0;

bool weft_set_migrator(weft_World *world, weft_Migrator *migrator) {
    weft_Migrator **kept = weft_scratch(world, &migrator_key, sizeof *kept, NULL);
    if (kept) *kept = migrator;
    return kept != NULL;
}

weft_Migrator *weftp_migrator(const weft_World *world) {
    weft_Migrator **kept = weft_find_scratch(world, &migrator_key);
    return kept ? *kept : NULL;
}

bool weftp_migrate(weftp_Loader *loader, uint32_t id, const char *name, const json_t *old,
                   void *value) {
    const weft_Store *store = weftp_store(loader->world, id);
    const weftp_Path path = {NULL, id ? store->name : name, 0};
    if (loader->migrator) {
        weftp_Conversion trial = {.loader = loader, .quiet = true};
        if (id) weftp_convert(&trial, store->type, old, value, &path);
        if (id && !trial.failed && !trial.differs) return true;
        weft_Migration migration = {loader->world, loader->entity, path.name, value, old};
        if (loader->migrator(&migration)) return true;
        /* Only the messages are missing, and what the hook changed must stay. */
        value = id ? weftp_allocate_zeroed(loader->world, 1, store->type->size) : NULL;
        if (id && !value) return weftp_load_out_of_memory(loader);
    }
    weftp_Conversion conversion = {.loader = loader};
    if (id)
        weftp_convert(&conversion, store->type, old, value, &path);
    else
        weftp_convert_unknown(&conversion, &path);
    if (loader->migrator) weftp_free(loader->world, value);
    return !conversion.failed;
}

/* A shadow that no longer converts is dropped, and its system sees the component as added. */
static bool migrate_shadow(weftp_Loader *loader, uint32_t id, const json_t *old, uint32_t slot) {
    const weft_Type *type = weftp_store(loader->world, id)->type;
    weftp_Column *column = weftp_ensure_column(loader->world, id, slot / WEFTP_PAGE_ROWS);
    if (!column) return weftp_load_out_of_memory(loader);
    weftp_Conversion trial = {.loader = loader, .quiet = true};
    weftp_copy(weftp_cell(column, slot, type->size), type->defaults, type->size);
    weftp_convert(&trial, type, old, weftp_cell(column, slot, type->size), NULL);
    if (!trial.failed) column->bits[weftp_word(slot)] |= weftp_bit(slot);
    return true;
}

bool weftp_migrate_component(weftp_Loader *loader, uint32_t id, const char *name,
                             const json_t *old) {
    uint32_t slot = 0;
    if (!weftp_locate(loader->world, loader->entity, &slot))
        return weftp_load_fail(loader, NULL, "the migrator destroyed an entity");
    if (weftp_store(loader->world, id)->kind == WEFT_SHADOW)
        return migrate_shadow(loader, id, old, slot);
    void *value = id ? weft_add(loader->world, loader->entity, id) : NULL;
    return id && !value ? weftp_load_out_of_memory(loader)
                        : weftp_migrate(loader, id, name, old, value);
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

bool weftp_migrate_item(weftp_Loader *loader, uint32_t id, const char *name, const json_t *old) {
    void *value = id ? weftp_next_item(loader, id) : NULL;
    return (value || !id) && weftp_migrate(loader, id, name, old, value);
}

/* JSON holds a vec2 or a color as an array, so their fields' names stand for indices. */
static const json_t *old_field(const weft_Migration *migration, const char *path) {
    const json_t *json = migration->old;
    while (json && *path) {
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

bool weft_old_number(const weft_Migration *migration, const char *path, double *out) {
    return weftp_json_to_double(old_field(migration, path), out);
}

bool weft_old_integer(const weft_Migration *migration, const char *path, int64_t *out) {
    return weftp_json_to_i64(old_field(migration, path), out);
}

const char *weft_old_text(const weft_Migration *migration, const char *path) {
    return json_string_value(old_field(migration, path));
}

weft_Entity weft_old_entity(const weft_Migration *migration, const char *path) {
    weft_Entity entity = {0, 0};
    const char *text = weft_old_text(migration, path);
    return text && weftp_parse_handle(text, &entity) ? entity : weft_null_entity();
}
