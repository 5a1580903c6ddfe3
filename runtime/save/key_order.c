/* The order in which entities took their keys. Tickets mean nothing outside one index, so a save
 * lists the entities instead, and a load enters them in that order. */
#include "loading.h"

const char *weftp_index_suffix(const weft_Store *index) {
    return index->name + strcspn(index->name, "/");
}

weftp_Members weftp_group_led_by(const weft_World *world, uint32_t id, uint32_t slot) {
    const weft_Key *indexed = weftp_store(world, id)->indexed;
    size_t size = weftp_store(world, indexed->component)->type->size;
    unsigned char bytes[WEFTP_LONGEST_KEY];
    weftp_Members none = {NULL, NULL};
    weftp_Key key;
    if (!weftp_key_of(indexed, weftp_value_at(world, slot, indexed->component, size), bytes, &key))
        return none;
    weftp_Members members = weftp_members(world, id, key);
    bool leads = members.first != members.end &&
                 weft_same(members.first->entity, weftp_entity_at(world, slot));
    return leads ? members : none;
}

void weftp_each_in_key_order(const weft_World *world, uint32_t id, weftp_Writer *writer,
                             weftp_MemberAction *action) {
    size_t number = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);) {
        weftp_Members members = weftp_group_led_by(world, id, cursor.slot);
        for (const weftp_Member *member = members.first; member != members.end; member++)
            if (!weft_is_null(member->entity)) action(writer, member->entity.index, number++);
    }
}

static void put_index(weftp_Writer *writer, uint32_t entity_index, size_t number) {
    (void)number;
    weftp_put_u32(writer, entity_index);
}

void weftp_pack_key_order(weftp_Writer *writer, const weft_World *world, uint32_t id) {
    weftp_each_in_key_order(world, id, writer, put_index);
    weftp_put_u32(writer, WEFTP_NONE);
}

uint32_t weftp_find_index(const weft_World *world, uint32_t component, const char *suffix) {
    weft_IdList indexes = weftp_store(world, component)->indexes;
    for (uint32_t i = 0; i < indexes.count; i++)
        if (strcmp(weftp_index_suffix(weftp_store(world, indexes.ids[i])), suffix) == 0)
            return indexes.ids[i];
    return WEFT_NOTHING;
}

bool weftp_load_member(weftp_Loader *loader, uint32_t id, uint64_t entity_index) {
    weftp_Heap heap = weftp_world_heap(loader->world);
    if (!id || entity_index >= loader->world->record_count) return true;
    return WEFTP_PUSH(&heap, loader->members, ((weftp_SavedMember){id, (uint32_t)entity_index})) ||
           weftp_load_out_of_memory(loader);
}

/* One that names the dead stays outside, so that the migrator can still mend it. */
static bool enter(weft_World *world, uint32_t id, uint32_t slot) {
    uint32_t component = weftp_store(world, id)->indexed->component;
    const void *value =
        weftp_optional_at(world, slot, component, weftp_store(world, component)->type->size);
    if (!value || weftp_names_the_dead(world, component, value)) return true;
    if (!weftp_prepare_keys(world, slot, component, value)) return false;
    weftp_enter_index(world, slot, id);
    return true;
}

/* Whatever was entered while values were still being written is thrown away. */
bool weftp_build_indexes(weftp_Loader *loader) {
    weft_World *world = loader->world;
    weft_IdList indexes = world->schema->indexes;
    bool done = true;
    for (const uint32_t *id = indexes.ids; id && id < indexes.ids + indexes.count; id++) {
        world->arrays[*id].count = 0;
        for (uint32_t page = 0; page < world->page_count; page++)
            if (weftp_column(world, *id, page) != &weftp_no_column)
                memset(weftp_column(world, *id, page)->bits, 0, sizeof weftp_no_column.bits);
    }
    for (size_t i = 0; done && i < loader->members.count; i++) {
        weftp_Record record = world->records[loader->members.items[i].entity_index];
        if (record.generation % 2) done = enter(world, loader->members.items[i].id, record.slot);
    }
    for (const uint32_t *id = indexes.ids; id && id < indexes.ids + indexes.count; id++) {
        const uint32_t terms[] = {weftp_store(world, *id)->indexed->component, *id};
        for (weftp_Cursor cursor = weftp_cursor(world);
             done && weftp_cursor_next(&cursor, terms, 1, 1);)
            done = enter(world, *id, cursor.slot);
    }
    return done || weftp_load_out_of_memory(loader);
}

void weftp_release_orphans(weft_World *world) {
    for (uint32_t i = 0; i < world->schema->indexes.count; i++) {
        const weft_Key *indexed = weftp_store(world, world->schema->indexes.ids[i])->indexed;
        const uint32_t id = indexed->component, terms[] = {id, world->schema->indexes.ids[i]};
        size_t size = weftp_store(world, id)->type->size;
        for (weftp_Cursor cursor = weftp_cursor(world);
             indexed->is_relation && weftp_cursor_next(&cursor, terms, 1, 1);) {
            if (!weftp_names_the_dead(world, id, weftp_value_at(world, cursor.slot, id, size)))
                continue;
            if (indexed->destroys)
                weft_destroy(world, weftp_entity_at(world, cursor.slot));
            else
                weftp_remove_at(world, cursor.slot, id);
        }
    }
}
