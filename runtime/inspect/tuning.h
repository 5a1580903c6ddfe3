/* Giving a world the values that `weft tune` printed. */
#ifndef WEFTP_INSPECT_TUNING_H
#define WEFTP_INSPECT_TUNING_H

#include <stdio.h>

#include "save/loading.h"

typedef struct weftp_Tuned {
    size_t values, entities, singleton_values; /* how many changed */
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

/* initial.c. `before` is the `after` of the last call, or NULL. */
bool weftp_tune_initial(weft_World *world, const json_t *before, const json_t *after,
                        weftp_Tuned *tuned, weft_Error *error);

/* follow.c. Each field of `live` that is as in `before` becomes as in `after`. Gives how many
 * changed; or, when live is NULL, how many of the other two differ. */
size_t weftp_follow(const weft_Type *type, const void *before, const void *after, void *live);
/* Whether it holds a link that stands for a node of a prefab, and not yet for an entity. */
bool weftp_has_links(const weft_Type *type, const void *value);

#endif
