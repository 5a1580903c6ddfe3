/* Changing an index, whose layout is in internal/groups.h. The caller finds the groups. */
#ifndef WEFTP_BASE_GROUPS_H
#define WEFTP_BASE_GROUPS_H

#include <weft/internal/groups.h>

#include "array.h"

/* A new block is at most this many times the largest so far. */
enum { WEFTP_BLOCK_GROWTH = 4, WEFTP_MEMBER_WORDS = sizeof(weftp_Member) / sizeof(uint32_t) };

static inline size_t weftp_index_words(size_t places, uint64_t pool_size) {
    uint64_t bytes = sizeof(weftp_Index) + (uint64_t)places * sizeof(weftp_Group) +
                     pool_size * sizeof(weftp_Member);
    return bytes / sizeof(uint32_t) < SIZE_MAX ? (size_t)(bytes / sizeof(uint32_t)) : SIZE_MAX;
}

static inline bool weftp_table_is_full(const weftp_Index *index) {
    return index->places_in_use > index->mask / 8 * 5 + 4;
}

/* Whether one more entity can join any group. */
static inline bool weftp_index_has_room(const weftp_Array *array) {
    const weftp_Index *index = array->items;
    return array->count && !weftp_table_is_full(index) &&
           array->capacity - array->count >=
               (uint64_t)index->largest_block * WEFTP_BLOCK_GROWTH * WEFTP_MEMBER_WORDS;
}

/* Makes that so, and may move every group. False when memory runs out. */
bool weftp_grow_index(weftp_Heap *heap, weftp_Array *array);
/* Rebuilds one that is far larger than its members need, if there is memory for that. Says
 * whether it did. */
bool weftp_trim_index(weftp_Heap *heap, weftp_Array *array);

void weftp_widen_group(weftp_Array *array, weftp_Group *group);

/* `group` may be the free place where that code belongs. Gives the entity's ticket. */
static inline uint32_t weftp_join_group(weftp_Array *array, weftp_Group *group, uint64_t code,
                                        weft_Entity entity) {
    weftp_Index *index = array->items;
    weftp_Member member = {entity, index->next_ticket++};
    index->member_count++;
    if (!group->count) {
        index->places_in_use += !group->in_use;
        *group = (weftp_Group){code, 1, true, {member}};
        return member.ticket;
    }
    if (group->count == 1 || group->members.block.end == group->members.block.limit)
        weftp_widen_group(array, group);
    weftp_member_pool(index)[group->members.block.end++] = member;
    group->count++;
    return member.ticket;
}

/* These two may move other groups. With `may_return`, an emptied group may keep its place. */
void weftp_leave_group(weftp_Index *index, weftp_Group *group, uint32_t ticket, bool may_return);
void weftp_disband_group(weftp_Index *index, weftp_Group *group);

/* Those whose tickets are at least the first and below the end. */
weftp_Members weftp_narrow_members(weftp_Members members, uint32_t first_ticket,
                                   uint32_t end_ticket);

#endif
