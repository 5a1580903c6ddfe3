/* The lookups that generated code inlines: by key, in an index that is one of the world's arrays,
 * and of a catalog's entries. */
#ifndef WEFTP_KEYS_H
#define WEFTP_KEYS_H

#include <weft/internal/groups.h>
#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WEFTP_LONGEST_KEY = 1024 };

/* A short key is its own code: its parts side by side, the first lowest. A long one's code is a
 * hash of its bytes, which are its parts without padding. */
typedef struct weftp_Key {
    uint64_t code;
    const void *bytes; /* NULL for a short key */
} weftp_Key;

static inline weftp_Key weftp_short_key(uint64_t code) {
    weftp_Key key = {code, NULL};
    return key;
}

/* weft_set, for a component that requires nothing and whose key is short. */
const void *weftp_set_short_key(weft_World *world, weft_Entity entity, uint32_t id,
                                uint32_t index_id, const void *value, uint64_t code);

weftp_Key weftp_long_key(const void *bytes, size_t size) WEFT_PURE;
bool weftp_has_long_key(const weft_World *world, uint32_t id, const weftp_Group *group,
                        const void *bytes) WEFT_PURE;

static inline uint64_t weftp_entity_code(weft_Entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/* A text that is too long fills the last byte, and so equals no field. NULL is "". */
static inline void weftp_put_key_text(unsigned char *to, const char *text, size_t size) {
    memset(to, 0, size);
    for (size_t i = 0; text && i < size && text[i]; i++) to[i] = (unsigned char)text[i];
}

/* The key's group, or else the free place where it would go. The index must exist. */
static inline weftp_Group *weftp_probe(const weft_World *world, uint32_t id, weftp_Key key) {
    const weftp_Index *index = (const weftp_Index *)world->arrays[id].items;
    for (size_t place = weftp_home_place(index, key.code);; place = (place + 1) & index->mask) {
        weftp_Group *group = &weftp_groups(index)[place];
        if (!group->in_use || (group->code == key.code &&
                               (!key.bytes || weftp_has_long_key(world, id, group, key.bytes))))
            return group;
    }
}

static inline weftp_Members weftp_members(const weft_World *world, uint32_t id, weftp_Key key) {
    static const weftp_Member nobody = {{0, 0}, 0};
    weftp_Members none = {&nobody, &nobody};
    if (WEFT_RARELY(!world->arrays[id].count)) return none;
    return weftp_members_of((const weftp_Index *)world->arrays[id].items,
                            weftp_probe(world, id, key));
}

static inline weft_Entity weftp_first_with_key(const weft_World *world, uint32_t id,
                                               weftp_Key key) {
    weftp_Members members = weftp_members(world, id, key);
    return members.first != members.end ? members.first->entity : weft_null_entity();
}

static inline size_t weftp_count_with_key(const weft_World *world, uint32_t id, weftp_Key key) {
    return world->arrays[id].count ? weftp_probe(world, id, key)->count : 0;
}

/* Goes through the members whose tickets lie in a range, and finds them again after any change. */
typedef struct weftp_KeyCursor {
    const weft_World *world;
    weftp_Members left;
    uint64_t code, key_edits;
    uint32_t component, id, first_ticket, end_ticket;
} weftp_KeyCursor;

weftp_Members weftp_members_between(const weft_World *world, uint32_t id, weftp_Key key,
                                    uint32_t first_ticket, uint32_t end_ticket) WEFT_PURE;

static inline weftp_KeyCursor weftp_key_cursor(const weft_World *world, uint32_t component,
                                               uint32_t id, weftp_Key key) {
    weftp_KeyCursor cursor = {
        world, weftp_members(world, id, key), key.code, world->key_edits, component, id, 0, 0};
    if (world->arrays[id].count)
        cursor.end_ticket = ((const weftp_Index *)world->arrays[id].items)->next_ticket;
    return cursor;
}

static WEFT_INLINE bool weftp_key_cursor_next(weftp_KeyCursor *cursor, const void *long_key,
                                              weft_Entity *entity) {
    if (WEFT_RARELY(cursor->key_edits != cursor->world->key_edits)) {
        weftp_Key key = {cursor->code, long_key};
        cursor->left = weftp_members_between(cursor->world, cursor->id, key, cursor->first_ticket,
                                             cursor->end_ticket);
        cursor->key_edits = cursor->world->key_edits;
    }
    while (cursor->left.first != cursor->left.end) {
        const weftp_Member *member = cursor->left.first++;
        if (WEFT_RARELY(weft_is_null(member->entity))) continue;
        cursor->first_ticket = member->ticket + 1;
        *entity = member->entity;
        return true;
    }
    return false;
}

/* The generator shifts the ids so that a catalog of ordinary size has no collision. */
static inline const void *weftp_catalog_entry(const weft_World *world, uint32_t id,
                                              uint32_t entry) {
    const weft_Store *catalog = &world->schema->stores[id];
    uint32_t place = entry >> catalog->slot_shift & catalog->slot_mask;
    while (WEFT_RARELY(catalog->slots[place].id != entry) && catalog->slots[place].id)
        place = (place + 1) & catalog->slot_mask;
    return catalog->slots[place].entry;
}

#ifdef __cplusplus
}
#endif

#endif
