/* What an entity takes from its family when it is drawn. */
#ifndef WEFTP_RENDER_FAMILY_H
#define WEFTP_RENDER_FAMILY_H

#include "canvas/looks.h"
#include "weft_render.h"

/* Good for one frame. */
weftp_Looks weftp_lend_looks(const weft_World *world);

/* The rank that it would have with no relatives. It needs no lookups. */
uint64_t weftp_own_rank(const weft_World *world, weft_Entity entity);

/* Whether a FamilyLook, its own or an ancestor's, leaves nothing of it to see. */
bool weftp_is_hidden_by_family(const weft_World *world, weft_Entity entity);

/* Whether the hierarchy, or one of these components of an entity in it, may have changed. */
bool weftp_families_touched_since(const weft_World *world, const uint32_t *ids, size_t count,
                                  uint64_t epoch);

#endif
