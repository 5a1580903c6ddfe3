/* An index as a data structure: its table of groups, and their blocks of members.
 *
 * A block's size is a power of two. Its last place, at `limit`, holds no member: `ticket` there is
 * that power, and while the block is free `entity.index` is the limit of the next free one. */
#include "keys.h"

enum { SMALLEST_POWER = 2, SMALLEST_TABLE_POWER = 3, WORD = sizeof(uint32_t) };

/* An index is rebuilt when it is larger than this many bytes for each member, and a little more. */
enum { WASTEFUL_BYTES = 512, SPARE_MEMBERS = 128 };

static size_t words_for(size_t groups, size_t pool_size) {
    return (sizeof(weftp_Index) + groups * sizeof(weftp_Group) + pool_size * sizeof(weftp_Member)) /
           WORD;
}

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
        array->count = words_for((size_t)index->mask + 1, index->pool_size);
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
        if (!weft_is_null(member->entity)) weftp_member_pool(index)[block.end++] = *member;
    return block;
}

static void close_gaps(weftp_Index *index, weftp_Group *group) {
    uint32_t limit = group->members.block.limit;
    uint32_t start = limit + 1 - (1u << weftp_member_pool(index)[limit].ticket);
    group->members.block =
        pack_into(index, (weftp_Block){start, start, limit}, weftp_members_of(index, group));
}

static void renumber(weft_World *world, uint32_t id, weftp_Index *index) {
    index->next_ticket = 0;
    for (size_t place = 0; place <= index->mask; place++) {
        weftp_Members members = weftp_members_of(index, &weftp_groups(index)[place]);
        uint32_t ticket = 0;
        for (weftp_Member *member = (weftp_Member *)members.first; member != members.end; member++)
            if (member->ticket = ticket++, !weft_is_null(member->entity))
                *(uint32_t *)weftp_value_of(world, member->entity, id, WORD) = member->ticket;
        if (ticket > index->next_ticket) index->next_ticket = ticket;
    }
    world->key_edits++;
}

/* Into a new array, with no gaps or free blocks, and a table at most half full. */
static bool rebuild(weft_World *world, uint32_t id) {
    const weftp_Index *old = weftp_index(world, id), empty = {.mask = 0};
    size_t old_places = old ? (size_t)old->mask + 1 : 0, pool_size = 0;
    if (!old) old = &empty;
    for (size_t place = 0; place < old_places; place++)
        if (weftp_groups(old)[place].count > 1)
            pool_size += (size_t)1 << power_above(weftp_groups(old)[place].count, SMALLEST_POWER);
    uint32_t power = power_above((uint64_t)old->group_count * 2, SMALLEST_TABLE_POWER);
    weftp_Array array = {0};
    if (power > 31 || !weftp_reserve(world, &array, words_for((size_t)1 << power, pool_size), WORD))
        return false;
    array.count = words_for((size_t)1 << power, 0);
    weftp_Index *index = memset(array.items, 0, array.count * WORD);
    *index =
        (weftp_Index){64 - power,        (1u << power) - 1, old->group_count,
                      old->member_count, old->next_ticket,  .largest_block = 1u << SMALLEST_POWER};
    for (size_t from = 0; from < old_places; from++) {
        const weftp_Group *group = &weftp_groups(old)[from];
        if (!group->count) continue;
        size_t to = weftp_home_place(index, group->code);
        while (weftp_groups(index)[to].count) to = (to + 1) & index->mask;
        weftp_groups(index)[to] = *group;
        if (group->count > 1)
            weftp_groups(index)[to].members.block =
                pack_into(index, take_block(&array, power_above(group->count, SMALLEST_POWER)),
                          weftp_members_of(old, group));
    }
    weftp_free(world, world->arrays[id].items);
    world->arrays[id] = array;
    world->key_edits++;
    return true;
}

bool weftp_reserve_member(weft_World *world, uint32_t id) {
    weftp_Index *index = weftp_index(world, id);
    if (WEFT_RARELY(!index || index->group_count > index->mask / 8 * 5 + 4)) {
        if (!rebuild(world, id)) return false;
        index = weftp_index(world, id);
    }
    if (WEFT_RARELY(index->next_ticket == UINT32_MAX)) renumber(world, id, index);
    uint64_t pool_size = index->pool_size + (uint64_t)index->largest_block * 2;
    size_t words = words_for((size_t)index->mask + 1, (size_t)pool_size);
    if (words <= world->arrays[id].capacity) return true;
    /* Doubling would mostly double the table. */
    words += (size_t)index->pool_size * sizeof(weftp_Member) / WORD;
    void *grown = pool_size < INT32_MAX ? weft_reallocate(world, index, words * WORD) : NULL;
    if (grown) world->arrays[id] = (weftp_Array){grown, world->arrays[id].count, words};
    world->key_edits++;
    return grown != NULL;
}

static WEFT_NOINLINE void make_room(weftp_Array *array, weftp_Group *group) {
    weftp_Index *index = array->items;
    uint32_t limit = group->count > 1 ? group->members.block.limit : 0;
    uint32_t power = limit ? weftp_member_pool(index)[limit].ticket : SMALLEST_POWER - 1;
    if (limit && group->count <= 1u << (power - 1)) {
        close_gaps(index, group);
        return;
    }
    group->members.block =
        pack_into(index, take_block(array, power + 1), weftp_members_of(index, group));
    if (limit) free_block(index, limit);
}

uint32_t weftp_join_group(weft_World *world, uint32_t id, weftp_Key key, weft_Entity entity) {
    weftp_Index *index = world->arrays[id].items;
    weftp_Group *group = weftp_probe(world, id, key);
    weftp_Member member = {entity, index->next_ticket++};
    if (!group->count) {
        group->code = key.code;
        group->members.only = member;
        index->group_count++;
    } else {
        if (group->count == 1 || group->members.block.end == group->members.block.limit)
            make_room(&world->arrays[id], group);
        weftp_member_pool(index)[group->members.block.end++] = member;
    }
    group->count++;
    index->member_count++;
    world->key_edits++;
    return member.ticket;
}

/* The first whose ticket is not below this one. */
static const weftp_Member *find_ticket(weftp_Members members, uint32_t ticket) {
    if (members.first == members.end || members.first->ticket >= ticket) return members.first;
    for (size_t left = (size_t)(members.end - members.first); left > 1; left -= left / 2)
        members.first += members.first[left / 2].ticket < ticket ? left / 2 : 0;
    return members.first + 1;
}

/* Later groups of the same run move back, so that no probe ends too soon. */
static void remove_group(weftp_Index *index, weftp_Group *group) {
    weftp_Group *groups = weftp_groups(index);
    size_t hole = (size_t)(group - groups), mask = index->mask;
    for (size_t next = (hole + 1) & mask; groups[next].count; next = (next + 1) & mask) {
        if (((next - weftp_home_place(index, groups[next].code)) & mask) < ((next - hole) & mask))
            continue;
        groups[hole] = groups[next];
        hole = next;
    }
    groups[hole].count = 0;
    index->group_count--;
}

void weftp_leave_group(weft_World *world, uint32_t id, weftp_Key key, uint32_t ticket) {
    weftp_Index *index = world->arrays[id].items;
    weftp_Group *group = weftp_probe(world, id, key);
    assert(group->count > 0);
    index->member_count--;
    world->key_edits++;
    if (group->count == 1) {
        remove_group(index, group);
        return;
    }
    weftp_Member *pool = weftp_member_pool(index);
    weftp_Block *block = &group->members.block;
    weftp_Member *member = (weftp_Member *)find_ticket(weftp_members_of(index, group), ticket);
    assert(member < pool + block->end && member->ticket == ticket);
    member->entity.generation = 0;
    while (weft_is_null(pool[block->first].entity)) block->first++;
    while (weft_is_null(pool[block->end - 1].entity)) block->end--;
    if (--group->count == 1) {
        free_block(index, block->limit);
        group->members.only = pool[block->first];
    } else if (block->end - block->first > group->count * 2) {
        close_gaps(index, group);
    }
}

weftp_Members weftp_members_between(const weft_World *world, uint32_t id, weftp_Key key,
                                    uint32_t first_ticket, uint32_t end_ticket) {
    weftp_Members members = weftp_members(world, id, key);
    members.first = find_ticket(members, first_ticket);
    if (members.first != members.end && members.end[-1].ticket >= end_ticket)
        members.end = find_ticket(members, end_ticket);
    return members;
}

/* No loop is under way, so tickets may change. */
void weftp_tidy_index(weft_World *world, uint32_t id) {
    weftp_Index *index = weftp_index(world, id);
    if (!index) return;
    if (index->next_ticket > INT32_MAX) renumber(world, id, index);
    if (world->arrays[id].count * WORD / WASTEFUL_BYTES > index->member_count + SPARE_MEMBERS)
        rebuild(world, id);
}
