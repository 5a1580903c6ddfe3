/* How an index is laid out, and the lookups that generated code inlines.
 *
 * The entities that share a key are a group, and an index is a hash table of groups. Each entity
 * draws a ticket on joining, so a group's members are in the order of their tickets. The whole
 * index is one array of the world's, which a snapshot copies like any other. */
#ifndef WEFTP_KEYS_H
#define WEFTP_KEYS_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WEFTP_LONGEST_KEY = 1024, WEFTP_BLOCK_SIZES = 32 };

typedef struct weftp_Member {
    weft_Entity entity; /* null for a gap, where one has left */
    uint32_t ticket;
} weftp_Member;

/* Places in the pool. The first and the last member are never gaps. */
typedef struct weftp_Block {
    uint32_t first, end, limit;
} weftp_Block;

typedef struct weftp_Group {
    uint64_t code;
    uint32_t count; /* 0 for a free place in the table */
    union {
        weftp_Member only;
        weftp_Block block; /* with more than one */
    } members;
} weftp_Group;

/* The table follows it, and then the pool of members. */
typedef struct weftp_Index {
    uint32_t shift, mask; /* from a hash to a place in the table, and from there to the next */
    uint32_t group_count, member_count, next_ticket;
    uint32_t pool_size, largest_block;
    uint32_t free_blocks[WEFTP_BLOCK_SIZES + 1]; /* by the power of two: the first one's limit */
} weftp_Index;

/* A short key is its own code: its parts side by side, the first lowest. A long one's code is a
 * hash of its bytes, which are its parts without padding. */
typedef struct weftp_Key {
    uint64_t code;
    const void *bytes; /* NULL for a short key */
} weftp_Key;

typedef struct weftp_Members {
    const weftp_Member *first, *end;
} weftp_Members;

static inline weftp_Key weftp_short_key(uint64_t code) {
    weftp_Key key = {code, NULL};
    return key;
}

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

/* Neighbouring numbers spread evenly, and the rows of a grid fall independently. */
static inline size_t weftp_home_place(const weftp_Index *index, uint64_t code) {
    uint64_t high = (code >> 32) * 0xbf58476d1ce4e5b9u;
    return (size_t)((code + (high ^ high >> 29)) * 0x9e3779b97f4a7c15u >> index->shift);
}

static inline weftp_Group *weftp_groups(const weftp_Index *index) {
    return (weftp_Group *)(index + 1);
}

static inline weftp_Member *weftp_member_pool(const weftp_Index *index) {
    return (weftp_Member *)(weftp_groups(index) + index->mask + 1);
}

/* The key's group, or else the free place where it would go. The index must exist. */
static inline weftp_Group *weftp_probe(const weft_World *world, uint32_t id, weftp_Key key) {
    const weftp_Index *index = (const weftp_Index *)world->arrays[id].items;
    for (size_t place = weftp_home_place(index, key.code);; place = (place + 1) & index->mask) {
        weftp_Group *group = &weftp_groups(index)[place];
        if (!group->count || (group->code == key.code &&
                              (!key.bytes || weftp_has_long_key(world, id, group, key.bytes))))
            return group;
    }
}

static inline weftp_Members weftp_members_of(const weftp_Index *index, const weftp_Group *group) {
    weftp_Members members = {&group->members.only, &group->members.only + (group->count != 0)};
    if (group->count > 1) {
        members.first = weftp_member_pool(index) + group->members.block.first;
        members.end = weftp_member_pool(index) + group->members.block.end;
    }
    return members;
}

static inline weftp_Members weftp_members(const weft_World *world, uint32_t id, weftp_Key key) {
    weftp_Members none = {NULL, NULL};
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
    if (cursor.left.first)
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

#ifdef __cplusplus
}
#endif

#endif
