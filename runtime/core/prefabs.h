/* Prefabs of several entities, and where an entity came from. */
#ifndef WEFTP_CORE_PREFABS_H
#define WEFTP_CORE_PREFABS_H

#include "core.h"

/* undo.c: takes back every spawn since the mark, given in order, as if none had happened. */
typedef struct weftp_Mark {
    uint64_t edits, review_due, counter;
    uint32_t record_count;
} weftp_Mark;

weftp_Mark weftp_mark(const weft_World *world);
void weftp_undo_spawns(weft_World *world, weftp_Mark mark, const weft_Entity *spawned,
                       size_t count);

/* prefabs.c. A node is NULL for origin 0. */
uint32_t weftp_origin_of(const weft_World *world, weft_Entity entity);
const weft_PrefabTree *weftp_origin_tree(const weft_World *world, uint32_t origin);
const weft_PrefabNode *weftp_origin_node(const weft_World *world, uint32_t origin);
/* Into rows that are reserved. False, with all of them taken back, when memory runs out. */
bool weftp_spawn_families(weft_World *world, weftp_Home *home, const weft_PrefabTree *tree,
                          size_t count, weft_Entity *out, weftp_Mark mark);

#endif
