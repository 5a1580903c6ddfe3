/* The invariants of a world between steps, each written down as a check. */
#include "loading.h"

static bool is_open(const weft_World *world, uint32_t page) {
    return page < world->page_count && world->pages[page].births;
}

static bool is_subset(const weftp_Column *part, const weftp_Column *whole) {
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
        if (part->bits[word] & ~whole->bits[word]) return false;
    return true;
}

/* Every index is alive, free or retired, and a living one's record and row name each other. */
static bool check_records(const weft_World *world, weft_Error *error) {
    uint32_t alive = 0, free_count = 0, retired = 0;
    for (uint32_t index = 0; index < world->record_count; index++) {
        weftp_Record record = world->records[index];
        if (record.generation == 0) {
            retired++;
        } else if (record.generation % 2 == 0) {
            free_count++;
        } else {
            weftp_Column *rows = is_open(world, record.slot / WEFTP_PAGE_ROWS)
                                     ? weftp_column_at(world, WEFT_ALIVE, record.slot)
                                     : NULL;
            if (!rows || !weftp_present(rows, record.slot) ||
                *(const uint32_t *)weftp_cell(rows, record.slot, sizeof index) != index)
                return weft_error(error, "entity #%u is not in the row of its record", index);
            if (weftp_origins(rows)[record.slot % WEFTP_PAGE_ROWS] > world->schema->origins.count)
                return weft_error(error, "entity #%u comes from no known prefab", index);
            alive++;
        }
    }
    if (alive != world->entity_count || retired != world->retired_count)
        return weft_error(error, "the counts of entities disagree with the records");

    for (uint32_t index = world->first_free; index != WEFTP_NONE; free_count--) {
        if (!free_count || index >= world->record_count || !world->records[index].generation ||
            world->records[index].generation % 2)
            return weft_error(error, "the free list holds #%u twice, or it is not free", index);
        index = world->records[index].slot;
    }
    return !free_count || weft_error(error, "the free list has lost %u indices", free_count);
}

static bool check_column(const weft_World *world, uint32_t page, const weftp_Column *column,
                         weft_Error *error) {
    const weft_Store *store = weftp_store(world, column->id);
    const char *fault = NULL;
    if (weftp_column(world, column->id, page) != column || column->size != store->type->size)
        fault = "is not the one in its table";
    else if (!is_subset(column, weftp_column(world, WEFT_ALIVE, page)))
        fault = "has a row with no entity";
    else if (weftp_slows_destroy(world, column->id) && world->pages[page].quick_destroy)
        fault = "would be passed over by a destroy";
    else if (store->kind == WEFT_INTERNAL && column->id >= WEFT_FIRST_SCHEMA_ID &&
             !store->indexed && weftp_any_bits(column))
        fault = "still has a system's marks";
    for (uint32_t i = 0; !fault && i < store->needs.count; i++)
        if (!is_subset(column, weftp_column(world, store->needs.ids[i], page)))
            fault = "has a row without what it requires";
    return !fault || weft_error(error, "page %u: the column of %s %s", page, store->name, fault);
}

static bool check_page(const weft_World *world, uint32_t index, weft_Error *error) {
    const weftp_Page *page = &world->pages[index];
    uint32_t listed = 0, in_tables = 0, live = 0;
    for (const weftp_Column *column = page->columns; column; column = column->next, listed++)
        if (!check_column(world, index, column, error)) return false;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        in_tables += weftp_column(world, id, index) != &weftp_no_column;
    if (listed != in_tables || (listed != 0) != is_open(world, index))
        return weft_error(error, "page %u does not list the columns that it has", index);

    const uint64_t *alive = weftp_column(world, WEFT_ALIVE, index)->bits;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        live += weftp_count_bits(alive[word]);
        if (word < page->full_words && alive[word] != UINT64_MAX)
            return weft_error(error, "page %u hides a free row from spawns", index);
    }
    return live == page->live || weft_error(error, "page %u miscounts its entities", index);
}

static bool check_pages(const weft_World *world, weft_Error *error) {
    uint32_t open = 0, live = 0;
    for (uint32_t page = 0; page < world->page_count; page++) {
        if (!check_page(world, page, error)) return false;
        if (!is_open(world, page) && page < world->first_closed_page)
            return weft_error(error, "page %u is closed, and would never be opened", page);
        open += is_open(world, page);
        live += world->pages[page].live;
    }
    if (open != world->pages_in_use || live != world->entity_count ||
        (world->page_count && !is_open(world, world->page_count - 1)))
        return weft_error(error, "the counts of pages and entities disagree with the pages");
    return true;
}

/* Each page is in its signature's home, and in that home's open list just when it has room. */
static bool check_homes(const weft_World *world, weft_Error *error) {
    uint32_t members = 0, with_room = 0;
    for (uint32_t page = 0; page < world->page_count; page++) {
        if (!is_open(world, page)) continue;
        if (!weftp_find_home(&world->homes, world->pages[page].signature))
            return weft_error(error, "page %u has no home", page);
        with_room += world->pages[page].live < WEFTP_PAGE_ROWS;
    }
    for (uint32_t i = 0; i < world->homes.capacity; i++) {
        const weftp_Home *home = &world->homes.homes[i];
        members += home->members;
        for (uint32_t page = home->used ? home->first_open : WEFTP_NONE; page != WEFTP_NONE;
             page = world->pages[page].next_open) {
            if (!with_room-- || !is_open(world, page) ||
                world->pages[page].signature != home->signature ||
                world->pages[page].live == WEFTP_PAGE_ROWS)
                return weft_error(error, "page %u is wrongly listed as having room", page);
        }
    }
    if (with_room) return weft_error(error, "%u pages have room, but are not listed", with_room);
    return members == world->pages_in_use || weft_error(error, "the homes miscount their pages");
}

static bool check_arrays(const weft_World *world, weft_Error *error) {
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        const weftp_Array *array = &world->arrays[id];
        if (array->count > array->capacity || (store->kind == WEFT_SINGLETON && array->count != 1))
            return weft_error(error, "%s has a wrong number of values", store->name);
        for (uint32_t h = 0; h < store->handlers.count; h++)
            if (world->events_seen[store->handlers.ids[h]] > array->count)
                return weft_error(error, "a handler has seen more of %s than was sent",
                                  store->name);
    }
    return true;
}

/* A row is among the members of its key, at its ticket, just when its key names no null entity. */
static const char *fault_in_row(const weft_World *world, uint32_t id, uint32_t slot) {
    const weft_Key *indexed = weftp_store(world, id)->indexed;
    const char *value = weftp_value_at(world, slot, indexed->component,
                                       weftp_store(world, indexed->component)->type->size);
    const uint32_t *ticket = weftp_optional_at(world, slot, id, sizeof *ticket);
    unsigned char bytes[WEFTP_LONGEST_KEY];
    weftp_Key key;
    if (!weftp_key_of(indexed, value, bytes, &key)) return ticket ? "is indexed under null" : NULL;
    if (weftp_names_the_dead(world, indexed->component, value)) return "names a dead entity";
    if (!ticket) return "is not in its index";
    if (indexed->is_relation &&
        !weft_has(world, *(const weft_Entity *)(value + indexed->parts[0].offset), WEFT_TARGET))
        return "names an entity whose death would pass unnoticed";
    weftp_Members found = weftp_members_between(world, id, key, *ticket, *ticket + 1);
    bool is_there = found.first != found.end && found.first + 1 == found.end &&
                    weft_same(found.first->entity, weftp_entity_at(world, slot));
    return is_there ? NULL : "is not among those with its key";
}

static bool check_index(const weft_World *world, uint32_t id, weft_Error *error) {
    const weftp_Index *index = weftp_index(world, id);
    uint32_t component = weftp_store(world, id)->indexed->component;
    const char *name = weftp_store(world, id)->name, *fault = NULL;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &component, 1, 0);)
        if ((fault = fault_in_row(world, id, cursor.slot)) != NULL)
            return weft_error(error, "entity #%u: %s %s", weftp_entity_at(world, cursor.slot).index,
                              name, fault);
    size_t groups = 0, members = 0;
    for (size_t place = 0; index && place <= index->mask; place++) {
        const weftp_Group *group = &weftp_groups(index)[place];
        size_t before = members;
        for (weftp_Members left = weftp_members_of(index, group); left.first != left.end;
             left.first++)
            members += !weft_is_null(left.first->entity);
        if (members - before != group->count) return weft_error(error, "%s miscounts a key", name);
        groups += group->in_use;
    }
    return (members == weftp_count_matches(world, &id, 1, 0) &&
            (!index || (members == index->member_count && groups == index->places_in_use))) ||
           weft_error(error, "the index of %s miscounts its entities", name);
}

static bool check_indexes(const weft_World *world, weft_Error *error) {
    for (uint32_t i = 0; i < world->schema->indexes.count; i++)
        if (!check_index(world, world->schema->indexes.ids[i], error)) return false;
    return true;
}

static bool links_agree(const weft_World *world, weft_Entity entity, const weftp_Family *family) {
    const weft_Entity links[] = {family->parent, family->first_child, family->last_child,
                                 family->previous, family->next};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++)
        if (!weft_same(links[i], weft_null_entity()) && !weftp_family(world, links[i]))
            return false;
    const weftp_Family *parent = weftp_family(world, family->parent);
    const weftp_Family *first = weftp_family(world, family->first_child);
    const weftp_Family *previous = weftp_family(world, family->previous);
    const weftp_Family *next = weftp_family(world, family->next);
    if (!first != weft_is_null(family->last_child)) return false;
    if (first && (!weft_same(first->parent, entity) || !weft_is_null(first->previous)))
        return false;
    if (!parent) return !previous && !next;
    if (next && !weft_same(next->parent, family->parent)) return false;
    return weft_same(previous ? previous->next : parent->first_child, entity) &&
           weft_same(next ? next->previous : parent->last_child, entity);
}

static size_t count_descendants(const weft_World *world, weft_Entity root) {
    size_t count = 0;
    for (weft_Entity entity = root;
         !weft_is_null(entity = weft_next_descendant(world, root, entity));)
        count++;
    return count;
}

/* Links that agree can still form a ring, which no root reaches. */
bool weftp_families_are_trees(const weft_World *world) {
    const uint32_t terms[] = {WEFT_FAMILY};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        if (!links_agree(world, entity, weftp_family(world, entity))) return false;
    }
    size_t reached = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        if (weft_is_null(weft_parent(world, entity)))
            reached += 1 + count_descendants(world, entity);
    }
    return reached == weftp_count_matches(world, terms, 1, 0);
}

bool weft_world_validate(const weft_World *world, weft_Error *error) {
    if (weft_stepping(world)) return weft_error(error, "cannot validate during a step");
    return check_pages(world, error) && check_records(world, error) && check_homes(world, error) &&
           check_arrays(world, error) && check_indexes(world, error) &&
           (weftp_families_are_trees(world) ||
            weft_error(error, "the links between parents and children are broken"));
}
