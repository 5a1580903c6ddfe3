/* An index's table of groups, and their blocks of members.
 *
 * A block's size is a power of two. Its last place, at `limit`, holds no member: `ticket` there is
 * that power, and while the block is free `entity.index` is the limit of the next free one. */
#include "groups.h"

#include <assert.h>
#include <string.h>

enum { SMALLEST_POWER = 2, SMALLEST_TABLE_POWER = 3, WORD = sizeof(uint32_t) };

/* An index is rebuilt when it is larger than this many bytes for each member, and a little more. */
enum { WASTEFUL_BYTES = 512, SPARE_MEMBERS = 128 };

static bool is_gap(const weftp_Member *member) { return member->entity.generation == 0; }

static uint32_t power_above(uint64_t count, uint32_t least) {
    while (((uint64_t)1 << least) <= count) least++;
    return least;
}

/* The array has room for it. */
static weftp_Block take_block(weftp_Array *array, uint32_t power) {
    weftp_Index *index = array->items;
    weftp_Member *pool = weftp_member_pool(index);
    uint32_t size = 1u << power, limit = index->free_blocks[power];
    if (limit) {
        index->free_blocks[power] = pool[limit].entity.index;
    } else {
        index->pool_size += size;
        array->count = weftp_index_words((size_t)index->mask + 1, index->pool_size);
        assert(array->count <= array->capacity);
        limit = index->pool_size - 1;
        pool[limit] = (weftp_Member){{0, 0}, power};
        if (size > index->largest_block) index->largest_block = size;
    }
    return (weftp_Block){limit + 1 - size, limit + 1 - size, limit};
}

static void free_block(weftp_Index *index, uint32_t limit) {
    weftp_Member *last = &weftp_member_pool(index)[limit];
    last->entity.index = index->free_blocks[last->ticket];
    index->free_blocks[last->ticket] = limit;
}

/* Appends them without their gaps. They may lie further on in the same block. */
static weftp_Block pack_into(weftp_Index *index, weftp_Block block, weftp_Members members) {
    for (const weftp_Member *member = members.first; member != members.end; member++)
        if (!is_gap(member)) weftp_member_pool(index)[block.end++] = *member;
    return block;
}

static void close_gaps(weftp_Index *index, weftp_Group *group) {
    uint32_t limit = group->members.block.limit;
    uint32_t start = limit + 1 - (1u << weftp_member_pool(index)[limit].ticket);
    group->members.block =
        pack_into(index, (weftp_Block){start, start, limit}, weftp_members_of(index, group));
}

/* Into a new array, with no gaps, free blocks or empty groups, and a table at most half full. */
static bool rebuild(weftp_Heap *heap, weftp_Array *array) {
    const weftp_Index empty = {.mask = 0}, *old = array->count ? array->items : &empty;
    size_t old_places = array->count ? (size_t)old->mask + 1 : 0;
    uint64_t pool_size = 0;
    uint32_t groups = 0;
    for (const weftp_Group *group = weftp_groups(old); group < weftp_groups(old) + old_places;
         group++) {
        groups += group->count != 0;
        if (group->count > 1) pool_size += (uint64_t)1 << power_above(group->count, SMALLEST_POWER);
    }
    uint32_t power = power_above((uint64_t)groups * 2, SMALLEST_TABLE_POWER);
    weftp_Array fresh = {0};
    if (power > 31 ||
        !weftp_array_reserve(heap, &fresh, weftp_index_words((size_t)1 << power, pool_size), WORD))
        return false;
    fresh.count = weftp_index_words((size_t)1 << power, 0);
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): an index has a header */
    weftp_Index *index = memset(fresh.items, 0, fresh.count * WORD);
    *index = (weftp_Index){.shift = 64 - power,
                           .mask = (1u << power) - 1,
                           .places_in_use = groups,
                           .member_count = old->member_count,
                           .next_ticket = old->next_ticket,
                           .largest_block = 1u << SMALLEST_POWER};
    for (size_t from = 0; from < old_places; from++) {
        const weftp_Group *group = &weftp_groups(old)[from];
        if (!group->count) continue;
        size_t to = weftp_home_place(index, group->code);
        while (weftp_groups(index)[to].in_use) to = (to + 1) & index->mask;
        weftp_groups(index)[to] = *group;
        if (group->count > 1)
            weftp_groups(index)[to].members.block =
                pack_into(index, take_block(&fresh, power_above(group->count, SMALLEST_POWER)),
                          weftp_members_of(old, group));
    }
    weftp_heap_reallocate(heap, array->items, 0);
    *array = fresh;
    return true;
}

bool weftp_grow_index(weftp_Heap *heap, weftp_Array *array) {
    if ((!array->count || weftp_table_is_full(array->items)) && !rebuild(heap, array)) return false;
    if (weftp_index_has_room(array)) return true;
    /* Only the pool doubles: most of the array may be the table. */
    const weftp_Index *index = array->items;
    uint64_t pool_size =
        (uint64_t)index->pool_size * 2 + (uint64_t)index->largest_block * WEFTP_BLOCK_GROWTH;
    size_t words = weftp_index_words((size_t)index->mask + 1, pool_size);
    bool fits = pool_size < UINT32_MAX && words < SIZE_MAX / WORD;
    void *grown = fits ? weftp_heap_reallocate(heap, array->items, words * WORD) : NULL;
    if (grown) *array = (weftp_Array){grown, array->count, words};
    return grown != NULL;
}

bool weftp_trim_index(weftp_Heap *heap, weftp_Array *array) {
    const weftp_Index *index = array->items;
    return array->count &&
           array->count * WORD / WASTEFUL_BYTES > index->member_count + SPARE_MEMBERS &&
           rebuild(heap, array);
}

/* Gives a group room at its end. A group that outgrows the smallest block skips a size. */
void weftp_widen_group(weftp_Array *array, weftp_Group *group) {
    weftp_Index *index = array->items;
    weftp_Member *pool = weftp_member_pool(index);
    if (group->count == 1) {
        weftp_Block block = take_block(array, SMALLEST_POWER);
        pool[block.end++] = group->members.only;
        group->members.block = block;
        return;
    }
    uint32_t limit = group->members.block.limit, power = pool[limit].ticket;
    if (group->count <= 1u << (power - 1)) {
        close_gaps(index, group);
        return;
    }
    weftp_Block wider = take_block(array, power + 1 + (power == SMALLEST_POWER));
    group->members.block = pack_into(index, wider, weftp_members_of(index, group));
    free_block(index, limit);
}

/* The first whose ticket is not below this one. */
static const weftp_Member *find_ticket(weftp_Members members, uint32_t ticket) {
    if (members.first == members.end || members.first->ticket >= ticket) return members.first;
    for (size_t left = (size_t)(members.end - members.first); left > 1; left -= left / 2)
        members.first += members.first[left / 2].ticket < ticket ? left / 2 : 0;
    return members.first + 1;
}

weftp_Members weftp_narrow_members(weftp_Members members, uint32_t first_ticket,
                                   uint32_t end_ticket) {
    members.first = find_ticket(members, first_ticket);
    if (members.first != members.end && members.end[-1].ticket >= end_ticket)
        members.end = find_ticket(members, end_ticket);
    return members;
}

/* Later groups of the same run move back, so that no probe ends too soon. */
void weftp_disband_group(weftp_Index *index, weftp_Group *group) {
    weftp_Group *groups = weftp_groups(index);
    size_t hole = (size_t)(group - groups), mask = index->mask;
    if (group->count > 1) free_block(index, group->members.block.limit);
    index->member_count -= group->count;
    index->places_in_use--;
    for (size_t next = (hole + 1) & mask; groups[next].in_use; next = (next + 1) & mask) {
        if (((next - weftp_home_place(index, groups[next].code)) & mask) < ((next - hole) & mask))
            continue;
        groups[hole] = groups[next];
        hole = next;
    }
    groups[hole] = (weftp_Group){.in_use = false};
}

void weftp_leave_group(weftp_Index *index, weftp_Group *group, uint32_t ticket, bool may_return) {
    assert(group->count > 0);
    /* Empty groups stay only in a table that is at most half full, so they never make it grow. */
    if (group->count == 1 && (!may_return || index->places_in_use > index->mask / 2)) {
        weftp_disband_group(index, group);
        return;
    }
    index->member_count--;
    if (--group->count == 0) return;
    weftp_Member *pool = weftp_member_pool(index);
    weftp_Block *block = &group->members.block;
    if (group->count == 1) {
        uint32_t other = pool[block->first].ticket == ticket ? block->end - 1 : block->first;
        free_block(index, block->limit);
        group->members.only = pool[other];
        return;
    }
    weftp_Member *member = (weftp_Member *)find_ticket(weftp_members_of(index, group), ticket);
    assert(member < pool + block->end && member->ticket == ticket);
    member->entity.generation = 0;
    while (is_gap(&pool[block->first])) block->first++;
    while (is_gap(&pool[block->end - 1])) block->end--;
    if (block->end - block->first > group->count * 2u) close_gaps(index, group);
}
