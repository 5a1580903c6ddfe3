/* The world hash. Stores are hashed by name and summed, so their order in the schema, and those
 * that hold nothing, make no difference. */
#include "saving.h"

uint64_t weftp_hash_store(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    bool empty = weftp_saved_count(world, id) == 0;
    weftp_put_name(writer, store->name);
    if (!empty) weftp_pack(writer, store->type, world->arrays[id].items, world->arrays[id].count);
    for (uint32_t page = 0; weftp_in_columns(store) && page < world->page_count; page++) {
        weftp_Column *column = weftp_column(world, id, page);
        if (column == &weftp_no_column || !weftp_any_bits(column)) continue;
        weftp_put_u32(writer, page);
        weftp_pack_column(writer, store->type, column);
        empty = false;
    }
    for (uint32_t h = 0; !empty && h < store->handlers.count; h++)
        weftp_put_u64(writer, world->events_seen[store->handlers.ids[h]]);
    for (uint32_t i = 0; !empty && i < store->indexes.count; i++)
        weftp_pack_key_order(writer, world, store->indexes.ids[i]);
    return empty ? 0 : weftp_end_hash(&hasher);
}

/* By name, since a new prefab renumbers the others. */
static uint64_t hash_origins(const weft_World *world) {
    const uint32_t alive = WEFT_ALIVE;
    uint64_t sum = 0, name = 0;
    uint32_t named = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &alive, 1, 0);) {
        uint32_t origin = weftp_origins(
            weftp_column_at(world, alive, cursor.slot))[cursor.slot % WEFTP_PAGE_ROWS];
        if (origin && origin != named) name = weftp_origin_hash(world->schema, named = origin);
        if (origin) sum += weft_mix(name + cursor.slot);
    }
    return sum;
}

uint64_t weftp_hash_rows(const weft_World *world, uint64_t sum) {
    if (world->schema->has_version) sum += hash_origins(world);
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_u64(writer, sum);
    weftp_put_u64(writer, world->seed);
    weftp_put_u64(writer, world->steps);
    weftp_put_u32(writer, world->first_free);
    weftp_put_numbers(writer, world->records, sizeof(uint32_t), (size_t)world->record_count * 2);
    return weftp_end_hash(&hasher);
}

uint64_t weft_world_hash(const weft_World *world) {
    uint64_t sum = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(world, id))) sum += weftp_hash_store(world, id);
    return weftp_hash_rows(world, sum);
}
