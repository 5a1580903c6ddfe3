/* A live value follows an edit of the schema only if the game has left it alone. */
#ifndef WEFTP_SAVE_FOLLOWING_H
#define WEFTP_SAVE_FOLLOWING_H

#include "loading.h"

/* Each field of `live` that is as in `before` becomes as in `after`. Gives how many changed; or,
 * when live is NULL, how many of the other two differ. */
size_t weftp_follow(const weft_Type *type, const void *before, const void *after, void *live);
/* The same for an entity's component, if it has that. True if it changed. */
bool weftp_follow_component(weft_World *world, weft_Entity entity, uint32_t id, const void *before,
                            const void *after);
/* For each entity whose prefab does not give it that component. Gives how many changed. */
size_t weftp_follow_defaults(weft_World *world, uint32_t id, const void *before, const void *after);
/* Whether it holds a link that stands for a node of a prefab, and not yet for an entity. */
bool weftp_has_links(const weft_Type *type, const void *value);
/* node may be NULL, and so may the result. */
const weft_PrefabPart *weftp_find_part(const weft_PrefabNode *node, uint32_t id);

static inline const void *weftp_initial_value(const weft_Store *store) {
    return store->initial ? store->initial : store->type->defaults;
}

#endif
