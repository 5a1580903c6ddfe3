/* The world hash. Stores are hashed by name and summed, so their order in the schema, and those
 * that hold nothing, make no difference. Each part that has stamps keeps its digest until it is
 * touched. */
#include <stdio.h>
#include <stdlib.h>

#include "base/atomic.h"
#include "value_digest.h"

void weftp_stop_at_unstamped_write(const weft_Store *store) {
    fprintf(stderr,
            "weft: '%s' was changed through a const pointer, or one that was kept from before the "
            "last step or restore: ask for the pointer again\n",
            store->name);
    abort();
}

/* A column, an array or a block of records. */
typedef struct Part {
    const weft_World *world;
    uint32_t id;
    size_t place; /* the page or the block */
    Form *form;   /* found when it is first needed */
} Part;

typedef uint64_t Digester(const Part *part);

/* Threads may hash one world at once. They then store the same numbers. */
static WEFT_INLINE uint64_t digest_of(const Part *part, Digester *digester, weftp_Digest *kept,
                                      weftp_Stamps stamps, uint64_t edited) {
    uint64_t epoch = weftp_atomic_load_64(&kept->epoch);
    if (edited >= epoch || weftp_touched_since(stamps, epoch)) {
        uint64_t value = digester(part);
        weftp_atomic_store_64(&kept->value, value);
        weftp_atomic_store_64(&kept->epoch, weftp_epoch(part->world));
        return value;
    }
    uint64_t value = weftp_atomic_load_64(&kept->value);
#ifndef NDEBUG
    if (value != digester(part)) weftp_stop_at_unstamped_write(weftp_store(part->world, part->id));
#endif
    return value;
}

static const Form *form_of(const Part *part) {
    if (!part->form->type)
        weftp_find_form(part->form, part->world, weftp_store(part->world, part->id)->type);
    return part->form;
}

/* 0 for one that is empty, as for one that does not exist. */
static uint64_t digest_column(const Part *part) {
    weftp_Column *column = weftp_column(part->world, part->id, part->place);
    if (!weftp_any_bits(column)) return 0;
    return weft_mix(weftp_digest_column(form_of(part), column) + part->place);
}

static uint64_t digest_items(const Part *part) {
    const weftp_Array *array = &part->world->arrays[part->id];
    return weftp_digest_items(form_of(part), array->items, array->count);
}

/* By name, since a new prefab renumbers the others, and only where a row's differs from the last.
 */
static uint64_t digest_origins(const Part *part) {
    enum { REMEMBERED = 64 };
    struct {
        uint32_t origin;
        uint64_t name;
    } names[REMEMBERED] = {{0, 0}};
    weftp_Column *alive = weftp_column(part->world, WEFT_ALIVE, part->place);
    uint64_t sum = 0;
    uint32_t last = 0;
    for (uint32_t row = 0, run; (run = weftp_next_run(alive->bits, &row)) != 0;) {
        for (uint32_t end = row + run; row < end; row++) {
            uint32_t origin = weftp_origins(alive)[row], known = origin % REMEMBERED;
            if (origin == last) continue;
            if (names[known].origin != origin) {
                names[known].origin = origin;
                names[known].name = origin ? weftp_origin_hash(part->world->schema, origin) : 0;
            }
            sum += weft_mix(names[known].name + part->place * WEFTP_PAGE_ROWS + row);
            last = origin;
        }
    }
    return sum;
}

/* A sum over the groups, whose places in the table mean nothing. */
static uint64_t digest_key_order(const Part *part) {
    const weftp_Index *index = weftp_index(part->world, part->id);
    uint64_t sum = 0;
    for (size_t place = 0; index && place <= index->mask; place++) {
        if (weftp_groups(index)[place].count < 2) continue;
        weftp_Members members = weftp_members_of(index, &weftp_groups(index)[place]);
        uint64_t before = 0;
        for (const weftp_Member *member = members.first; member != members.end; member++) {
            if (weft_is_null(member->entity)) continue;
            sum += weft_mix(before << 32 | member->entity.index);
            before = (uint64_t)member->entity.index + 1;
        }
    }
    return sum;
}

static uint64_t digest_records(const Part *part) {
    const weftp_Record *records = part->world->records + part->place * WEFTP_RECORD_BLOCK;
    size_t count = weftp_records_in_block(part->world->record_count, part->place);
    weftp_Record ordered[WEFTP_RECORD_BLOCK];
    if (!weftp_little_endian()) {
        weftp_copy_numbers(ordered, records, sizeof(uint32_t), 2 * count);
        records = ordered;
    }
    return weft_mix(weftp_checksum(records, count * sizeof *records, 0) + part->place);
}

static WEFT_INLINE uint64_t sum_columns(Part part, Digester *digester) {
    const weft_World *world = part.world;
    uint64_t sum = 0;
    if (!weftp_has_had_columns(world, part.id)) return 0;
    for (part.place = 0; part.place < world->page_count; part.place++) {
        weftp_Column *column = weftp_column(world, part.id, part.place);
        if (column != &weftp_no_column)
            sum += digest_of(&part, digester, &column->digest, column->stamps,
                             world->pages[part.place].edited);
    }
    return sum;
}

static uint64_t digest_array(Part part, Digester *digester) {
    weftp_Tracking *tracking = &part.world->array_tracking[part.id];
    return digest_of(&part, digester, &tracking->digest, tracking->stamps, 0);
}

uint64_t weftp_hash_store(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    Form form;
    form.type = NULL;
    Part part = {world, id, 0, &form};
    uint64_t columns = weftp_in_columns(store) ? sum_columns(part, digest_column) : 0;
    size_t count = weftp_saved_count(world, id);
    if (!columns && !count) return 0;

    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_name(writer, store->name);
    if (weftp_in_columns(store))
        weftp_put_u64(writer, columns);
    else if (store->kind == WEFT_BUFFER)
        weftp_put_u64(writer, digest_array(part, digest_items));
    else
        weftp_pack(writer, store->type, world->arrays[id].items, count);
    for (uint32_t h = 0; h < store->handlers.count; h++)
        weftp_put_u64(writer, world->events_seen[store->handlers.ids[h]]);
    for (uint32_t i = 0; i < store->indexes.count; i++)
        weftp_put_u64(
            writer, digest_array((Part){world, store->indexes.ids[i], 0, NULL}, digest_key_order));
    return weftp_end_hash(&hasher);
}

uint64_t weftp_hash_rows(const weft_World *world, uint64_t sum) {
    Part part = {world, WEFT_ALIVE, 0, NULL};
    if (world->schema->has_version) sum += sum_columns(part, digest_origins);
    uint64_t records = 0;
    for (; part.place < weftp_record_blocks(world->record_count); part.place++) {
        weftp_Tracking *tracking = &world->record_tracking[part.place];
        records += digest_of(&part, digest_records, &tracking->digest, tracking->stamps, 0);
    }
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_u64(writer, sum);
    weftp_put_u64(writer, records);
    weftp_put_u64(writer, world->seed);
    weftp_put_u64(writer, world->steps);
    weftp_put_u32(writer, world->first_free);
    return weftp_end_hash(&hasher);
}

uint64_t weft_world_hash(const weft_World *world) {
    uint64_t sum = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(world, id))) sum += weftp_hash_store(world, id);
    return weftp_hash_rows(world, sum);
}

/* Input is written between steps, so this leaves it out. */
uint64_t weftp_hash_without_input(const weft_World *world) {
    uint64_t sum = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(world, id)) && !weftp_store(world, id)->input)
            sum += weftp_hash_store(world, id);
    return weftp_hash_rows(world, sum);
}
