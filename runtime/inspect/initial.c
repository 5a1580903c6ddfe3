/* Singletons follow the schema's `initial`, and their defaults. */
#include <stdlib.h>

#include "tuning.h"

static const void *built_value(const weftp_Patches *patches, const weft_Store *store) {
    const void *const *initial = weftp_unpatched(patches, &store->initial);
    const void *const *defaults = weftp_unpatched(patches, &store->type->defaults);
    return *initial ? *initial : *defaults;
}

/* A load or a rewind may have brought back the values of the build, which therefore follow too. */
static void tune_singleton(weftp_Tuning *tuning, uint32_t id, const void *after) {
    weft_World *world = tuning->loader.world;
    const weft_Store *store = weftp_store(world, id);
    const void *before = weftp_initial_value(store), *built = built_value(tuning->patches, store);
    if (!weftp_follow(store->type, before, after, NULL) &&
        !weftp_follow(store->type, built, after, NULL))
        return;
    void *live = weft_mut(world, weft_null_entity(), id);
    tuning->tuned.singleton_values += weftp_follow(store->type, before, after, live);
    tuning->tuned.singleton_values += weftp_follow(store->type, built, after, live);
}

bool weftp_tune_initial(weftp_Tuning *tuning, const json_t *values) {
    const weft_World *world = tuning->loader.world;
    for (uint32_t id = 0; id < weft_schema(world)->store_count && !tuning->loader.failed; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind != WEFT_SINGLETON) continue;
        void *value = weftp_read_tuned(tuning, store->type,
                                       weftp_by_name(values, store->module, store->name));
        if (!value) break;
        tune_singleton(tuning, id, value);
        if (!weftp_patch_pointer(tuning->patches, &store->initial, value, store->type->size))
            weftp_load_out_of_memory(&tuning->loader);
        free(value);
    }
    return !tuning->loader.failed;
}
