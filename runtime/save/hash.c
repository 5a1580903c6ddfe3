/* The world hash. Stores are hashed by name and summed, so their order in the schema, and those
 * that hold nothing, make no difference. */
#include "saving.h"

static uint64_t hash_store(const weft_World *world, uint32_t id) {
    const weft_Store *store = weft_store(world, id);
    weft_Hasher hasher;
    weft_Writer *writer = weft_begin_hash(&hasher);
    bool empty = world->arrays[id].count == 0;
    weft_put_name(writer, store->name);
    if (!empty) weft_pack(writer, store->type, world->arrays[id].items, world->arrays[id].count);
    for (uint32_t page = 0; weft_in_columns(store) && page < world->page_count; page++) {
        weft_Column *column = weft_column(world, id, page);
        if (column == &weft_no_column || !weft_any_bits(column)) continue;
        weft_put_u32(writer, page);
        weft_pack_column(writer, store->type, column);
        empty = false;
    }
    for (uint32_t h = 0; !empty && h < store->handlers.count; h++)
        weft_put_u64(writer, world->events_seen[store->handlers.ids[h]]);
    return empty ? 0 : weft_end_hash(&hasher);
}

uint64_t weft_world_hash(const weft_World *world) {
    uint64_t sum = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weft_is_saved(weft_store(world, id))) sum += hash_store(world, id);

    weft_Hasher hasher;
    weft_Writer *writer = weft_begin_hash(&hasher);
    weft_put_u64(writer, sum);
    weft_put_u64(writer, world->seed);
    weft_put_u64(writer, world->steps);
    weft_put_u32(writer, world->first_free);
    weft_put_numbers(writer, world->records, sizeof(uint32_t), (size_t)world->record_count * 2);
    return weft_end_hash(&hasher);
}
