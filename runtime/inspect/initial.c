/* Singletons follow the schema's `initial`. */
#include <stdlib.h>

#include "tuning.h"

static const void *built_value(const weft_Store *store) {
    return store->initial ? store->initial : store->type->defaults;
}

/* `values` lists only the singletons that `initial` names. */
static void read_value(weftp_Loader *loader, const weft_Store *store, const json_t *values,
                       void *value) {
    const json_t *json = weftp_by_name(values, store->module, store->name);
    memcpy(value, values ? store->type->defaults : built_value(store), store->type->size);
    if (json)
        weftp_convert(&(weftp_Conversion){.loader = loader}, store->type, json, value,
                      &(weftp_Path){NULL, store->name, 0});
}

/* A restart brings back the values of the build, which therefore follow too. */
static size_t follow_singleton(weft_World *world, uint32_t id, const void *before,
                               const void *after) {
    const weft_Store *store = weftp_store(world, id);
    if (!weftp_follow(store->type, before, after, NULL) &&
        !weftp_follow(store->type, built_value(store), after, NULL))
        return 0;
    void *live = weft_mut(world, weft_null_entity(), id);
    size_t count = weftp_follow(store->type, before, after, live);
    return count + weftp_follow(store->type, built_value(store), after, live);
}

bool weftp_tune_initial(weft_World *world, const json_t *before, const json_t *after,
                        weftp_Tuned *tuned, weft_Error *error) {
    weftp_Loader loader = {world, "initial", error, .is_scene = true};
    for (uint32_t id = 0; id < weft_schema(world)->store_count && !loader.failed; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind != WEFT_SINGLETON || !store->type->size) continue;
        char *pair = calloc(2, store->type->size);
        if (!pair) return weftp_load_out_of_memory(&loader);
        read_value(&loader, store, before, pair);
        read_value(&loader, store, after, pair + store->type->size);
        if (!loader.failed)
            tuned->singleton_values += follow_singleton(world, id, pair, pair + store->type->size);
        free(pair);
    }
    return !loader.failed;
}
