/* Restoring a snapshot. It stamps what it changes, so other snapshots and caches stay good. */
#include "snapshot.h"

static const weftp_Page *pages_of(const weft_Snapshot *snapshot) {
    return (const void *)snapshot->pages.data;
}

static size_t item_count(const weft_Snapshot *snapshot, uint32_t id) {
    return snapshot->stores.items[id].count;
}

static bool reserve_columns(const weft_Snapshot *snapshot, weft_World *world, uint32_t page) {
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (column_copy(snapshot, id, page)->size && !weftp_ensure_column(world, id, page))
            return false;
    return true;
}

/* Pages that it allocates have no entities and no home until the restore goes ahead. Only one that
 * has been edited can have lost a column. */
static bool reserve_pages(const weft_Snapshot *snapshot, weft_World *world, uint64_t epoch) {
    bool done = weftp_reserve_pages(world, snapshot->counters.page_count);
    uint32_t visited = 0;
    for (; done && visited < snapshot->counters.page_count; visited++) {
        weftp_Page *own = &world->pages[visited];
        if (!pages_of(snapshot)[visited].births || own->edited < epoch) continue;
        if (!own->births && (done = weftp_allocate_page(world, visited)))
            own->live = WEFTP_NONE; /* marks it as new */
        done = done && reserve_columns(snapshot, world, visited);
    }
    for (uint32_t page = 0; !done && page < visited; page++)
        if (world->pages[page].live == WEFTP_NONE) weftp_free_page(world, page);
    return done;
}

static bool reserve(const weft_Snapshot *snapshot, weft_World *world, uint64_t epoch) {
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (item_count(snapshot, id) > world->arrays[id].capacity && is_copied(world, id, epoch) &&
            !weftp_reserve(world, &world->arrays[id], item_count(snapshot, id),
                           weftp_store(world, id)->type->size))
            return false;
    if (snapshot->counters.homes_capacity > world->homes.capacity) {
        void *homes = weft_reallocate(world, world->homes.homes, snapshot->homes.size);
        if (!homes) return false;
        world->homes.homes = homes;
    }
    return weftp_reserve_records(world, snapshot->counters.record_count) &&
           reserve_pages(snapshot, world, epoch);
}

/* Leaving a column that turns out the same unstamped saves its caches from looking at it. */
static void restore_column(const Copy *copy, weftp_Column *column, Transfer transfer,
                           uint64_t clock) {
    if (copy->size) {
        transfer.copy = copy->data;
        weftp_transfer_column(&transfer, column);
        assert(transfer.used == copy->size);
    } else {
        transfer.differed = weftp_any_bits(column);
        memset(column->bits, 0, sizeof column->bits);
    }
    if (transfer.differed) column->stamps.written = clock;
}

/* Column by column, as they lie in memory. */
static void restore_columns(const weft_Snapshot *snapshot, weft_World *world, uint64_t epoch) {
    size_t total = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        for (uint32_t page = 0; weftp_has_had_columns(world, id) && page < world->page_count;
             page++) {
            weftp_Column *column = weftp_column(world, id, page);
            if (column == &weftp_no_column ||
                !weftp_column_touched_since(&world->pages[page], column, epoch))
                continue;
            const Copy *copy = column_copy(snapshot, id, page);
            total += copy->size;
            Transfer transfer = {world->pages[page].edited >= epoch ? RESTORE : RESTORE_CHANGES,
                                 .streams = total > STREAMED_BYTES ||
                                            (!epoch && snapshot->bytes > STREAMED_BYTES)};
            restore_column(copy, column, transfer, world->clock);
        }
    }
}

static void restore_pages(const weft_Snapshot *snapshot, weft_World *world, uint64_t epoch) {
    uint32_t count = snapshot->counters.page_count;
    for (uint32_t page = 0; page < count || page < world->page_count; page++) {
        weftp_Page *own = &world->pages[page];
        if (page >= count || !pages_of(snapshot)[page].births) {
            if (own->births) weftp_free_page(world, page);
            continue;
        }
        const weftp_Page *from = &pages_of(snapshot)[page];
        own->signature = from->signature;
        own->live = from->live;
        own->full_words = from->full_words;
        own->next_open = from->next_open;
        if (own->edited >= epoch) own->edited = world->clock;
    }
}

static void restore_array(const weft_Snapshot *snapshot, weft_World *world, uint32_t id) {
    const Copy *copy = &snapshot->stores.items[id].items;
    weftp_Array *array = &world->arrays[id];
    Transfer transfer = {RESTORE_CHANGES, .differed = array->count != item_count(snapshot, id),
                         .copy = copy->data};
    weftp_transfer(&transfer, array->items, copy->size);
    array->count = item_count(snapshot, id);
    if (transfer.differed) world->array_tracking[id].stamps.written = world->clock;
}

static void restore_counters(const Counters *from, weft_World *world) {
    world->record_count = from->record_count;
    world->first_free = from->first_free;
    world->entity_count = from->entity_count;
    world->retired_count = from->retired_count;
    world->page_count = from->page_count;
    world->pages_in_use = from->pages_in_use;
    world->first_closed_page = from->first_closed_page;
    world->homes.used = from->homes_used;
    world->homes.capacity = from->homes_capacity;
    world->seed = from->seed;
    world->steps = from->steps;
    world->has_holes = from->has_holes;
    world->edits++;
    world->key_edits++;
    weftp_set_review_wait(world, from->review_wait);
    world->open_pages_version++;
    world->host->timeline++;
}

static void restore_whole(const Copy *copy, void *to) {
    if (copy->size) memcpy(to, copy->data, copy->size);
}

bool weft_snapshot_restore(const weft_Snapshot *snapshot, weft_World *world) {
    uint64_t epoch = shared_epoch(snapshot, world->token);
    if (snapshot->schema != world->schema || weft_stepping(world) ||
        !reserve(snapshot, world, epoch))
        return false;
    restore_pages(snapshot, world, epoch);
    restore_counters(&snapshot->counters, world);
    restore_columns(snapshot, world, epoch);
    Transfer records = {RESTORE, snapshot->bytes > STREAMED_BYTES && !epoch,
                        .copy = snapshot->records.data};
    weftp_transfer_records(&records, world, world->record_count, epoch);
    weftp_end_transfers();
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (is_copied(world, id, epoch)) restore_array(snapshot, world, id);
    restore_whole(&snapshot->homes, world->homes.homes);
    restore_whole(&snapshot->events_seen, world->events_seen);
    weftp_end_loans(world);
    weftp_roll_back_local(world);
#ifndef NDEBUG
    weftp_verify_snapshot(snapshot, world);
#endif
    return true;
}
