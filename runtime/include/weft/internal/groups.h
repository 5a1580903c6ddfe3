/* How an index is laid out.
 *
 * The entities that share a key are a group, and an index is a hash table of groups. Each entity
 * draws a ticket on joining, so a group's members are in the order of their tickets. The whole
 * index is one array of 32-bit words with no pointers, which a snapshot copies like any other. */
#ifndef WEFTP_GROUPS_H
#define WEFTP_GROUPS_H

#include <weft/internal/base.h>

enum { WEFTP_BLOCK_SIZES = 32 };

typedef struct weftp_Member {
    weft_Entity entity; /* null for a gap, where one has left */
    uint32_t ticket;
} weftp_Member;

typedef struct weftp_Members {
    const weftp_Member *first, *end;
} weftp_Members;

/* Places in the pool. The first and the last member are never gaps. */
typedef struct weftp_Block {
    uint32_t first, end, limit;
} weftp_Block;

typedef struct weftp_Group {
    uint64_t code;
    uint32_t count : 31;
    uint32_t in_use : 1; /* a group that has emptied may keep its place, for the next to come */
    union {
        weftp_Member only;
        weftp_Block block; /* with more than one */
    } members;
} weftp_Group;

/* The table follows it, and then the pool of members. */
typedef struct weftp_Index {
    uint32_t shift, mask; /* from a hash to a place in the table, and from there to the next */
    uint32_t places_in_use, member_count, next_ticket;
    uint32_t pool_size, largest_block;
    uint32_t free_blocks[WEFTP_BLOCK_SIZES + 1]; /* by the power of two: the first one's limit */
} weftp_Index;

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

static inline weftp_Members weftp_members_of(const weftp_Index *index, const weftp_Group *group) {
    weftp_Members members = {&group->members.only, &group->members.only + (group->count != 0)};
    if (group->count > 1) {
        members.first = weftp_member_pool(index) + group->members.block.first;
        members.end = weftp_member_pool(index) + group->members.block.end;
    }
    return members;
}

#endif
