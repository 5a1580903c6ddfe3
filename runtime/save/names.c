/* Finds what a saved name means today. */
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

/* Of equal matches the last wins, as a file's own names win over its imports'; but a standard
 * setting never hides a game's name. */
static uint32_t best_store(const weft_Schema *schema, weft_StoreKind kind, Wanted wanted, int least,
                           const bool *taken) {
    uint32_t found = WEFT_NOTHING;
    for (uint32_t id = WEFT_FAMILY; id < schema->store_count; id++) {
        const weft_Store *store = &schema->stores[id];
        if (store->kind != kind || (taken && (taken[id] || store->unsaved))) continue;
        int match = closeness(wanted, store->module, store->name, store->was);
        if (match < (id == WEFT_FAMILY ? NAMED_HERE : least)) continue;
        if (found && match == least && store->local && strcmp(store->module, "weft") == 0) continue;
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
