/* Keeping the indexes exact. An index's id is that of an internal store, whose array is the index
 * and whose column holds each member's ticket. */
#ifndef WEFTP_CORE_KEYS_H
#define WEFTP_CORE_KEYS_H

#include "core.h"

static inline weftp_Index *weftp_index(const weft_World *world, uint32_t id) {
    return world->arrays[id].count ? world->arrays[id].items : NULL;
}

/* A component outside the signature must not bring the next review closer: if it is unsaved, that
 * would differ after a load. */
static inline void weftp_count_edit(weft_World *world, const weft_Store *store) {
    world->edits++;
    world->review_due += !store->key;
    world->unsaved_writes += store->unsaved;
}

void weftp_tidy_index(weft_World *world, uint32_t id);

/* A long key is built in `bytes`. False when it names the null entity. */
bool weftp_key_of(const weft_Key *indexed, const void *value, unsigned char *bytes, weftp_Key *key);
/* Whether an entity in the key of that component's value is dead. */
bool weftp_names_the_dead(const weft_World *world, uint32_t component, const void *value);
/* Makes sure that a row can take that value. False when memory runs out, or it names the dead. */
bool weftp_prepare_keys(weft_World *world, uint32_t slot, uint32_t component, const void *value);
/* Enters the row's value in one index, or in each, unless it is there. */
void weftp_enter_index(weft_World *world, uint32_t slot, uint32_t id);
void weftp_enter_keys(weft_World *world, uint32_t slot, uint32_t component);
/* Takes it out of each index under which `next`, which may be NULL, has another key. */
void weftp_leave_keys(weft_World *world, uint32_t slot, uint32_t component, const void *next);
bool weftp_is_target(const weft_World *world, weft_Entity entity);
/* `when_gone`, for each key that names an entity which has just died. */
void weftp_release_sources(weft_World *world, weft_Entity target);

#endif
