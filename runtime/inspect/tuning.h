/* Giving a game the values that `weft tune` printed. */
#ifndef WEFTP_INSPECT_TUNING_H
#define WEFTP_INSPECT_TUNING_H

#include <stdio.h>

#include <weft/app.h>
#include <weft/tunables.h>

#include "save/following.h"

/* How many of each have changed. */
typedef struct weftp_Tuned {
    size_t values, entities, singleton_values, defaults, entries, times, maps, fonts;
} weftp_Tuned;

static inline const json_t *weftp_by_name(const json_t *object, const char *module,
                                          const char *name) {
    char key[512];
    snprintf(key, sizeof key, "%s.%s", module, name);
    return json_object_get(object, key);
}

/* prefabs.c: all or none. */
bool weftp_tune_prefabs(weft_World *world, const json_t *prefabs, weftp_Tuned *tuned,
                        weft_Error *error);

/* retune.c: moves the live entities from the world's prefabs to those. */
bool weftp_retune_entities(weft_World *world, const weft_PrefabTree *trees, weftp_Tuned *tuned,
                           weft_Error *error);

/* patches.c: what has been written over a schema's tables, which all its worlds share. It starts as
 * zero. */
typedef struct weftp_Patches {
    struct weftp_Patch *first;
    weftp_TunedDefaults *defaults;
    const weftp_Tunables *published_by; /* once there are any of those */
} weftp_Patches;

/* These three are false when memory runs out. The second points a pointer at a copy of the value,
 * and the third does that for a type's defaults. */
bool weftp_patch(weftp_Patches *patches, const void *place, const void *value, size_t size);
bool weftp_patch_pointer(weftp_Patches *patches, const void *const *place, const void *value,
                         size_t size);
bool weftp_patch_defaults(weftp_Patches *patches, const weftp_Tunables *tunables,
                          const weftp_TunableType *type, const void *value);
/* What the build put there. */
const void *weftp_unpatched(const weftp_Patches *patches, const void *place);
void weftp_undo_patches(weftp_Patches *patches);

/* One answer, as it is applied. Each function below is false after a failure. */
typedef struct weftp_Tuning {
    weft_App *app;
    weftp_Loader loader;
    weftp_Patches *patches;
    weftp_Tuned tuned;
} weftp_Tuning;

/* tables.c. The first gives memory from malloc, or NULL. The second changes nothing. */
void *weftp_read_tuned(weftp_Tuning *tuning, const weft_Type *type, const json_t *json);
bool weftp_check_defaults(weftp_Tuning *tuning, const json_t *defaults);
bool weftp_tune_defaults(weftp_Tuning *tuning, const json_t *defaults);
bool weftp_tune_catalogs(weftp_Tuning *tuning, const json_t *catalogs);
bool weftp_tune_times(weftp_Tuning *tuning, const json_t *times);
/* The catalog of that kind of asset, or WEFT_NOTHING. */
uint32_t weftp_asset_catalog(const weft_World *world, weft_AssetKind kind);

/* initial.c. It comes before the defaults change. */
bool weftp_tune_initial(weftp_Tuning *tuning, const json_t *values);

#endif
