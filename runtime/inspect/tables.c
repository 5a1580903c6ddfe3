/* New defaults, catalog entries and times, written into the schema's own tables. */
#include <stdlib.h>

#include <weft/internal/ai.h>

#include "tuning.h"
#include "weft_audio.h"
#include "weft_render.h"

void *weftp_read_tuned(weftp_Tuning *tuning, const weft_Type *type, const json_t *json) {
    weftp_Loader *loader = &tuning->loader;
    void *value = malloc(type->size);
    if (!value) {
        weftp_load_out_of_memory(loader);
        return NULL;
    }
    weftp_convert(&(weftp_Conversion){.loader = loader}, type, json,
                  memcpy(value, type->defaults, type->size), &(weftp_Path){NULL, type->name, 0});
    if (!loader->failed) return value;
    free(value);
    return NULL;
}

static const weftp_Tunables *tunables_of(const weftp_Tuning *tuning) {
    return weft_schema(tuning->loader.world)->tunables;
}

/* True if that changed it. */
static bool overwrite(weftp_Tuning *tuning, const weft_Type *type, const void *place,
                      const json_t *json) {
    void *value = weftp_read_tuned(tuning, type, json);
    bool differs = value && weftp_follow(type, place, value, NULL);
    if (differs && !weftp_patch(tuning->patches, place, value, type->size))
        weftp_load_out_of_memory(&tuning->loader);
    free(value);
    return differs;
}

bool weftp_check_defaults(weftp_Tuning *tuning, const json_t *defaults) {
    const weftp_Tunables *tunables = tunables_of(tuning);
    for (uint32_t t = 0; !tunables->publish_defaults && t < tunables->type_count; t++) {
        const weft_Type *type = tunables->types[t].type;
        const json_t *values = json_object_get(defaults, tunables->types[t].name);
        void *value = weftp_read_tuned(tuning, type, json_array_get(values, 0));
        if (value && weftp_follow(type, type->defaults, value, NULL))
            weftp_load_fail(&tuning->loader, &(weftp_Path){NULL, type->name, 0},
                            "a default has changed, which needs a rebuild under NDEBUG");
        free(value);
    }
    return !tuning->loader.failed;
}

static void tune_type(weftp_Tuning *tuning, const weftp_TunableType *tunable, const void *value) {
    weft_World *world = tuning->loader.world;
    const weft_Type *type = tunable->type;
    size_t count = weftp_follow(type, type->defaults, value, NULL);
    if (!count) return;
    for (uint32_t id = 0; id < weft_schema(world)->store_count; id++)
        if (weftp_store(world, id)->kind == WEFT_COMPONENT && weftp_store(world, id)->type == type)
            tuning->tuned.entities += weftp_follow_defaults(world, id, type->defaults, value);
    tuning->tuned.defaults += count;
    if (!weftp_patch_defaults(tuning->patches, tunables_of(tuning), tunable, value))
        weftp_load_out_of_memory(&tuning->loader);
}

bool weftp_tune_defaults(weftp_Tuning *tuning, const json_t *defaults) {
    const weftp_Tunables *tunables = tunables_of(tuning);
    for (uint32_t t = 0; t < tunables->type_count && !tuning->loader.failed; t++) {
        const weft_Type *type = tunables->types[t].type;
        const json_t *values = json_object_get(defaults, tunables->types[t].name);
        void *value = weftp_read_tuned(tuning, type, json_array_get(values, 0));
        if (value) tune_type(tuning, &tunables->types[t], value);
        free(value);
        for (uint32_t f = 1; type->form == WEFT_UNION && f < type->field_count; f++)
            tuning->tuned.defaults +=
                overwrite(tuning, type, type->fields[f].case_defaults, json_array_get(values, f));
    }
    return !tuning->loader.failed;
}

uint32_t weftp_asset_catalog(const weft_World *world, weft_AssetKind kind) {
    switch (kind) {
    case WEFT_ASSET_TEXTURE: return weft_texture_id(world);
    case WEFT_ASSET_FONT: return weft_font_id(world);
    case WEFT_ASSET_SOUND: return weft_sound_id(world);
    case WEFT_ASSET_MUSIC: return weft_track_id(world);
    }
    return WEFT_NOTHING;
}

/* The entry may name another file now, or want its own read in another way. */
static void reload_asset(weftp_Tuning *tuning, uint32_t catalog, uint32_t entry) {
    const weft_World *world = tuning->loader.world;
    weft_Error error;
    for (weft_AssetKind kind = WEFT_ASSET_TEXTURE; kind <= WEFT_ASSET_MUSIC; kind++)
        if (weftp_asset_catalog(world, kind) == catalog &&
            !weft_app_reload(tuning->app, kind, entry, NULL, &error))
            weft_warn(world, "%s", error.message);
}

bool weftp_tune_catalogs(weftp_Tuning *tuning, const json_t *catalogs) {
    const weft_World *world = tuning->loader.world;
    for (uint32_t id = 0; id < weft_schema(world)->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind != WEFT_CATALOG) continue;
        const json_t *entries = weftp_by_name(catalogs, store->module, store->name);
        for (uint32_t i = 0; i < store->names->count && !tuning->loader.failed; i++) {
            const weft_Named *named = &store->names->items[i];
            if (!overwrite(tuning, store->type, weftp_catalog_entry(world, id, named->id),
                           weftp_by_name(entries, named->module, named->name)))
                continue;
            tuning->tuned.entries++;
            reload_asset(tuning, id, named->id);
        }
    }
    return !tuning->loader.failed;
}

static void tune_time(weftp_Tuning *tuning, const float *soonest, const float *latest,
                      const json_t *pair) {
    const float times[] = {(float)json_number_value(json_array_get(pair, 0)),
                           (float)json_number_value(json_array_get(pair, 1))};
    if (*soonest == times[0] && *latest == times[1]) return;
    tuning->tuned.times++;
    if (!weftp_patch(tuning->patches, soonest, &times[0], sizeof *times) ||
        !weftp_patch(tuning->patches, latest, &times[1], sizeof *times))
        weftp_load_out_of_memory(&tuning->loader);
}

bool weftp_tune_times(weftp_Tuning *tuning, const json_t *times) {
    const weftp_Tunables *tunables = tunables_of(tuning);
    for (uint32_t t = 0; t < tunables->times_count; t++) {
        const weftp_TunableTimes *table = &tunables->times[t];
        const json_t *pairs = json_object_get(times, table->name);
        const weftp_Node *nodes = *table->rows;
        const weftp_Transition *ways = *table->rows;
        for (uint32_t i = 0; i < table->count && i < json_array_size(pairs); i++) {
            if (table->is_tree)
                tune_time(tuning, &nodes[i].soonest, &nodes[i].latest, json_array_get(pairs, i));
            else
                tune_time(tuning, &ways[i].soonest, &ways[i].latest, json_array_get(pairs, i));
        }
    }
    return !tuning->loader.failed;
}
