/* From a component's value to its place in the indexes, and what a target's death does. */
#include "keys.h"

#include "base/bytes.h"
#include "base/groups.h"
#include "values/visit.h"

weftp_Key weftp_long_key(const void *bytes, size_t size) {
    return (weftp_Key){weftp_checksum(bytes, size, 0), bytes};
}

static void note_index_edit(weft_World *world, uint32_t id) {
    world->key_edits++;
    world->array_tracking[id].stamps.written = world->clock;
}

static weft_Entity entity_in(const void *value, weft_KeyPart part) {
    return *(const weft_Entity *)((const char *)value + part.offset);
}

static bool pack_long_key(const weft_Key *indexed, const char *value, unsigned char *bytes) {
    for (uint32_t i = 0; i < indexed->part_count; bytes += indexed->parts[i++].size) {
        weft_KeyPart part = indexed->parts[i];
        if (part.kind == WEFT_ENTITY && weft_is_null(entity_in(value, part))) return false;
        if (part.kind == WEFT_STRING) {
            weftp_put_key_text(bytes, value + part.offset, part.size - 1);
            bytes[part.size - 1] = 0;
        } else {
            weftp_copy(bytes, value + part.offset, part.size);
        }
    }
    return true;
}

static WEFT_INLINE bool short_key_of(const weft_Key *indexed, const char *value, weftp_Key *key) {
    if (indexed->is_relation) {
        weft_Entity target = entity_in(value, indexed->parts[0]);
        *key = weftp_short_key(weftp_entity_code(target));
        return !weft_is_null(target);
    }
    *key = weftp_short_key(0);
    for (uint32_t i = 0, shift = 0; i < indexed->part_count; shift += 8 * indexed->parts[i++].size)
        key->code |= weftp_get_bits(value + indexed->parts[i].offset, indexed->parts[i].size)
                     << shift;
    return true;
}

static WEFT_INLINE bool key_of(const weft_Key *indexed, const char *value, unsigned char *bytes,
                               weftp_Key *key) {
    if (indexed->is_relation || indexed->is_short) return short_key_of(indexed, value, key);
    if (!pack_long_key(indexed, value, bytes)) return false;
    *key = weftp_long_key(bytes, indexed->size);
    return true;
}

bool weftp_key_of(const weft_Key *indexed, const void *value, unsigned char *bytes,
                  weftp_Key *key) {
    return key_of(indexed, value, bytes, key);
}

static const char *value_at(const weft_World *world, uint32_t slot, uint32_t component) {
    weftp_Column *column = weftp_column_at(world, component, slot);
    assert(weftp_present(column, slot));
    return weftp_cell(column, slot, column->size);
}

bool weftp_has_long_key(const weft_World *world, uint32_t id, const weftp_Group *group,
                        const void *bytes) {
    const weft_Key *indexed = weftp_store(world, id)->indexed;
    weft_Entity first = weftp_members_of(weftp_index(world, id), group).first->entity;
    const char *value = value_at(world, world->records[first.index].slot, indexed->component);
    unsigned char own[WEFTP_LONGEST_KEY];
    return pack_long_key(indexed, value, own) && memcmp(own, bytes, indexed->size) == 0;
}

bool weftp_names_the_dead(const weft_World *world, uint32_t component, const void *value) {
    weft_IdList indexes = weftp_store(world, component)->indexes;
    for (uint32_t i = 0; i < indexes.count; i++) {
        const weft_Key *indexed = weftp_store(world, indexes.ids[i])->indexed;
        if (!indexed->is_relation) continue;
        weft_Entity target = entity_in(value, indexed->parts[0]);
        if (!weft_is_null(target) && !weft_alive(world, target)) return true;
    }
    return false;
}

/* The tag only tells weft_destroy to look, so one that outlasts its reason does no harm. */
static bool mark_target(weft_World *world, weft_Entity target) {
    uint32_t slot = 0;
    if (!weftp_locate(world, target, &slot)) return weft_is_null(target);
    weftp_Column *column = weftp_ensure_column(world, WEFT_TARGET, slot / WEFTP_PAGE_ROWS);
    if (column && !weftp_present(column, slot)) weftp_set_present(world, column, slot);
    return column != NULL;
}

static uint32_t *ticket_in(weftp_Column *tickets, uint32_t slot) {
    return weftp_cell(tickets, slot, sizeof(uint32_t));
}

static void renumber(weft_World *world, uint32_t id, weftp_Index *index) {
    index->next_ticket = 0;
    note_index_edit(world, id);
    for (uint32_t page = 0; page < world->page_count; page++)
        world->pages[page].edited = world->clock;
    for (size_t place = 0; place <= index->mask; place++) {
        weftp_Members members = weftp_members_of(index, &weftp_groups(index)[place]);
        uint32_t ticket = 0;
        for (weftp_Member *member = (weftp_Member *)members.first; member != members.end; member++)
            if (member->ticket = ticket++, !weft_is_null(member->entity))
                *(uint32_t *)weftp_value_of(world, member->entity, id, sizeof ticket) = ticket - 1;
        if (ticket > index->next_ticket) index->next_ticket = ticket;
    }
}

static bool has_room(const weft_World *world, uint32_t id) {
    return weftp_index_has_room(&world->arrays[id]) &&
           weftp_index(world, id)->next_ticket < UINT32_MAX;
}

static bool make_room(weft_World *world, uint32_t id) {
    weftp_Heap heap = weftp_world_heap(world);
    weftp_Index *index = weftp_index(world, id);
    if (index && index->next_ticket == UINT32_MAX) renumber(world, id, index);
    note_index_edit(world, id);
    return weftp_grow_index(&heap, &world->arrays[id]);
}

/* No loop is under way, so tickets may change. */
void weftp_tidy_index(weft_World *world, uint32_t id) {
    weftp_Heap heap = weftp_world_heap(world);
    weftp_Index *index = weftp_index(world, id);
    if (index && index->next_ticket > INT32_MAX) renumber(world, id, index);
    if (weftp_trim_index(&heap, &world->arrays[id])) note_index_edit(world, id);
}

weftp_Members weftp_members_between(const weft_World *world, uint32_t id, weftp_Key key,
                                    uint32_t first_ticket, uint32_t end_ticket) {
    return weftp_narrow_members(weftp_members(world, id, key), first_ticket, end_ticket);
}

bool weftp_prepare_keys(weft_World *world, uint32_t slot, uint32_t component, const void *value) {
    weft_IdList indexes = weftp_store(world, component)->indexes;
    for (uint32_t i = 0; i < indexes.count; i++) {
        const weft_Key *indexed = weftp_store(world, indexes.ids[i])->indexed;
        if ((indexed->is_relation && !mark_target(world, entity_in(value, indexed->parts[0]))) ||
            !weftp_ensure_column(world, indexes.ids[i], slot / WEFTP_PAGE_ROWS) ||
            (!has_room(world, indexes.ids[i]) && !make_room(world, indexes.ids[i])))
            return false;
    }
    return true;
}

void weftp_enter_index(weft_World *world, uint32_t slot, uint32_t id) {
    const weft_Key *indexed = weftp_store(world, id)->indexed;
    weftp_Column *tickets = weftp_column_at(world, id, slot);
    unsigned char bytes[WEFTP_LONGEST_KEY];
    weftp_Key key;
    if (weftp_present(tickets, slot) ||
        !key_of(indexed, value_at(world, slot, indexed->component), bytes, &key))
        return;
    *ticket_in(tickets, slot) = weftp_join_group(&world->arrays[id], weftp_probe(world, id, key),
                                                 key.code, weftp_entity_at(world, slot));
    note_index_edit(world, id);
    weftp_set_present(world, tickets, slot);
}

void weftp_enter_keys(weft_World *world, uint32_t slot, uint32_t component) {
    weft_IdList indexes = weftp_store(world, component)->indexes;
    for (uint32_t i = 0; i < indexes.count; i++) weftp_enter_index(world, slot, indexes.ids[i]);
}

/* An empty group has no member to show its long key by. */
static WEFT_INLINE void leave(weft_World *world, uint32_t id, weftp_Key key, uint32_t ticket) {
    bool may_return = !key.bytes && !weftp_store(world, id)->indexed->is_relation;
    weftp_leave_group(world->arrays[id].items, weftp_probe(world, id, key), ticket, may_return);
    note_index_edit(world, id);
}

void weftp_leave_keys(weft_World *world, uint32_t slot, uint32_t component, const void *next) {
    weft_IdList indexes = weftp_store(world, component)->indexes;
    for (uint32_t i = 0; i < indexes.count; i++) {
        const weft_Key *indexed = weftp_store(world, indexes.ids[i])->indexed;
        weftp_Column *tickets = weftp_column_at(world, indexes.ids[i], slot);
        unsigned char bytes[2][WEFTP_LONGEST_KEY];
        weftp_Key key, next_key;
        if (!weftp_present(tickets, slot) ||
            !key_of(indexed, value_at(world, slot, component), bytes[0], &key))
            continue;
        if (next && key_of(indexed, next, bytes[1], &next_key) && next_key.code == key.code &&
            (!key.bytes || memcmp(bytes[0], bytes[1], indexed->size) == 0))
            continue;
        leave(world, indexes.ids[i], key, *ticket_in(tickets, slot));
        weftp_set_absent(world, tickets, slot);
    }
}

static void prefetch_group(const weftp_Index *index, uint64_t code) {
    weftp_prefetch(&weftp_groups(index)[weftp_home_place(index, code)]);
}

/* Both groups are asked for before either is needed, so that their cache misses overlap. */
const void *weftp_set_short_key(weft_World *world, weft_Entity entity, uint32_t id,
                                uint32_t index_id, const void *value, uint64_t code) {
    uint32_t slot = 0;
    if (WEFT_RARELY(!has_room(world, index_id))) return weft_set(world, entity, id, value);
    weftp_Array *array = &world->arrays[index_id];
    prefetch_group(array->items, code);
    if (!weftp_locate(world, entity, &slot)) return NULL;
    weftp_Column *column = weftp_column_at(world, id, slot);
    weftp_Column *tickets = weftp_column_at(world, index_id, slot);
    if (WEFT_RARELY(column == &weftp_no_column || tickets == &weftp_no_column))
        return weft_set(world, entity, id, value);
    const weft_Key *indexed = weftp_store(world, index_id)->indexed;
    char *cell = weftp_cell(column, slot, column->size);
    weftp_Key old = weftp_short_key(0);
    bool is_member = weftp_present(tickets, slot) && short_key_of(indexed, cell, &old);
    uint32_t old_ticket = is_member ? *ticket_in(tickets, slot) : 0;
    if (is_member) prefetch_group(array->items, old.code);
    if (!is_member || old.code != code) {
        weftp_Group *group = weftp_probe(world, index_id, weftp_short_key(code));
        /* A target that has sources is alive, and marked. */
        if (!group->count && indexed->is_relation) return weft_set(world, entity, id, value);
        *ticket_in(tickets, slot) = weftp_join_group(array, group, code, entity);
        weftp_set_present(world, tickets, slot);
        note_index_edit(world, index_id);
        if (is_member) leave(world, index_id, old, old_ticket);
    }
    if (!is_member && !weftp_present(column, slot)) weftp_count_edit(world, weftp_store(world, id));
    weftp_set_present(world, column, slot);
    world->loans++;
    weftp_copy(cell, value, column->size);
    return cell;
}

static weft_Entity first_source(const weft_World *world, uint32_t id, weft_Entity target) {
    return weftp_first_with_key(world, id, weftp_short_key(weftp_entity_code(target)));
}

bool weftp_is_target(const weft_World *world, weft_Entity entity) {
    for (uint32_t i = 0; i < world->schema->indexes.count; i++) {
        uint32_t id = world->schema->indexes.ids[i];
        if (weftp_store(world, id)->indexed->is_relation &&
            !weft_is_null(first_source(world, id, entity)))
            return true;
    }
    return false;
}

/* For a component whose removal concerns only this index. */
static void release_all(weft_World *world, uint32_t id, uint32_t component, weftp_Group *group) {
    weftp_Members members = weftp_members_of(world->arrays[id].items, group);
    for (const weftp_Member *member = members.first; member != members.end; member++) {
        if (weft_is_null(member->entity)) continue;
        uint32_t slot = world->records[member->entity.index].slot;
        weftp_set_absent(world, weftp_column_at(world, id, slot), slot);
        weftp_set_absent(world, weftp_column_at(world, component, slot), slot);
    }
    world->edits += group->count;
    if (!weftp_store(world, component)->key) world->review_due += group->count;
    note_index_edit(world, id);
    weftp_disband_group(world->arrays[id].items, group);
}

void weftp_release_sources(weft_World *world, weft_Entity target) {
    for (uint32_t i = 0; i < world->schema->indexes.count; i++) {
        uint32_t id = world->schema->indexes.ids[i];
        const weft_Key *indexed = weftp_store(world, id)->indexed;
        const weft_Store *store = weftp_store(world, indexed->component);
        if (!indexed->is_relation || weft_is_null(first_source(world, id, target))) continue;
        if (!indexed->destroys && store->indexes.count == 1 && !store->removed_event &&
            !store->shadows.count)
            release_all(world, id, indexed->component,
                        weftp_probe(world, id, weftp_short_key(weftp_entity_code(target))));
        for (weft_Entity source; !weft_is_null(source = first_source(world, id, target));) {
            if (indexed->destroys)
                weftp_destroy_family(world, source);
            else
                weftp_remove_at(world, world->records[source.index].slot, indexed->component);
        }
    }
}
