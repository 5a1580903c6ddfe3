/* Taking a snapshot. */
#include "snapshot.h"

#include <stdlib.h>

weft_Snapshot *weft_snapshot_create(void) { return calloc(1, sizeof(weft_Snapshot)); }

static void release(weft_Snapshot *snapshot, Copy *copy) {
    snapshot->bytes -= copy->capacity;
    free(copy->data);
    *copy = (Copy){0};
}

static void release_store(weft_Snapshot *snapshot, StoreCopy *store) {
    release(snapshot, &store->items);
    for (size_t page = 0; page < store->columns.count; page++)
        release(snapshot, &store->columns.items[page]);
    snapshot->bytes -= store->columns.count * sizeof(Copy);
    WEFTP_RELEASE(NULL, store->columns);
}

void weft_snapshot_destroy(weft_Snapshot *snapshot) {
    if (!snapshot) return;
    for (size_t id = 0; id < snapshot->stores.count; id++)
        release_store(snapshot, &snapshot->stores.items[id]);
    release(snapshot, &snapshot->pages);
    release(snapshot, &snapshot->homes);
    release(snapshot, &snapshot->events_seen);
    release(snapshot, &snapshot->records);
    assert(snapshot->bytes == 0);
    WEFTP_RELEASE(NULL, snapshot->stores);
    WEFTP_RELEASE(NULL, snapshot->jobs);
    weftp_release_token(snapshot->token);
    free(snapshot);
}

size_t weftp_snapshot_size(const weft_Snapshot *snapshot) {
    return sizeof *snapshot + snapshot->bytes + snapshot->stores.capacity * sizeof(StoreCopy);
}

/* Keeps what it holds. One that has had to grow once is given room to grow again. */
static bool reserve(weft_Snapshot *snapshot, Copy *copy, size_t size) {
    if (size <= copy->capacity) return true;
    size_t capacity = copy->capacity ? size + size / 8 : size;
    assert(capacity > 0);
    char *data = realloc(copy->data, capacity);
    if (!data) return false;
    snapshot->bytes += capacity - copy->capacity;
    copy->data = data;
    copy->capacity = capacity;
    return true;
}

static size_t array_size(const weft_World *world, uint32_t id) {
    return world->arrays[id].count * weftp_store(world, id)->type->size;
}

static bool plan_column(weft_Snapshot *snapshot, ColumnJob job, weftp_Column *column) {
    StoreCopy *store = &snapshot->stores.items[job.id];
    Transfer measure = {.direction = MEASURE};
    if (weftp_any_bits(column)) weftp_transfer_column(&measure, column);
    job.size = measure.used;
    if (!job.size && !column_copy(snapshot, job.id, job.page)->size) return true;
    for (; store->columns.count <= job.page; snapshot->bytes += sizeof(Copy))
        if (!WEFTP_PUSH(NULL, store->columns, (Copy){0})) return false;
    return reserve(snapshot, &store->columns.items[job.page], job.size) &&
           WEFTP_PUSH(NULL, snapshot->jobs, job);
}

/* Lists the columns to copy, and those whose copies must go. */
static bool plan_columns(weft_Snapshot *snapshot, const weft_World *world, uint32_t id,
                         uint64_t epoch) {
    size_t copied = snapshot->stores.items[id].columns.count;
    uint32_t page = 0;
    if (id < world->schema->store_count && weftp_has_had_columns(world, id)) {
        for (; page < world->page_count; page++) {
            weftp_Column *column = weftp_column(world, id, page);
            if (weftp_column_touched_since(&world->pages[page], column, epoch) &&
                !plan_column(snapshot, (ColumnJob){id, page, 0}, column))
                return false;
        }
    }
    for (; page < copied; page++)
        if (!plan_column(snapshot, (ColumnJob){id, page, 0}, (weftp_Column *)&weftp_no_column))
            return false;
    return true;
}

static bool plan(weft_Snapshot *snapshot, const weft_World *world, uint64_t epoch) {
    snapshot->jobs.count = 0;
    while (snapshot->stores.count < world->schema->store_count)
        if (!WEFTP_PUSH(NULL, snapshot->stores, (StoreCopy){0})) return false;
    for (uint32_t id = 0; id < snapshot->stores.count; id++) {
        if (!plan_columns(snapshot, world, id, epoch)) return false;
        if (id < world->schema->store_count && is_copied(world, id, epoch) &&
            !reserve(snapshot, &snapshot->stores.items[id].items, array_size(world, id)))
            return false;
    }
    return reserve(snapshot, &snapshot->pages, world->page_count * sizeof(weftp_Page)) &&
           reserve(snapshot, &snapshot->homes, world->homes.capacity * sizeof(weftp_Home)) &&
           reserve(snapshot, &snapshot->events_seen,
                   world->schema->system_count * sizeof(size_t)) &&
           reserve(snapshot, &snapshot->records, world->record_count * sizeof(weftp_Record));
}

static void take(Copy *copy, const void *from, size_t size) {
    assert(size <= copy->capacity);
    if (size) memcpy(copy->data, from, size);
    copy->size = size;
}

/* Says whether there was enough to stream. */
static bool take_columns(weft_Snapshot *snapshot, const weft_World *world) {
    size_t total = 0;
    for (size_t i = 0; i < snapshot->jobs.count; i++) total += snapshot->jobs.items[i].size;
    for (size_t i = 0; i < snapshot->jobs.count; i++) {
        ColumnJob job = snapshot->jobs.items[i];
        Copy *copy = &snapshot->stores.items[job.id].columns.items[job.page];
        Transfer transfer = {TAKE, total > STREAMED_BYTES, .copy = copy->data};
        if (job.size)
            weftp_transfer_column(&transfer, weftp_column(world, job.id, job.page));
        else
            release(snapshot, copy);
        assert(transfer.used == job.size);
        copy->size = job.size;
    }
    return total > STREAMED_BYTES;
}

static Counters counters_of(const weft_World *world) {
    return (Counters){.seed = world->seed,
                      .steps = world->steps,
                      .review_wait = weftp_review_wait(world),
                      .record_count = world->record_count,
                      .first_free = world->first_free,
                      .entity_count = world->entity_count,
                      .retired_count = world->retired_count,
                      .page_count = world->page_count,
                      .pages_in_use = world->pages_in_use,
                      .first_closed_page = world->first_closed_page,
                      .homes_used = world->homes.used,
                      .homes_capacity = world->homes.capacity,
                      .has_holes = world->has_holes};
}

bool weft_snapshot_take(weft_Snapshot *snapshot, const weft_World *world) {
    weftp_Token *token = weft_stepping(world) ? NULL : weftp_hold_token((void **)&world->token);
    uint64_t epoch = shared_epoch(snapshot, token);
    if (!token || !plan(snapshot, world, epoch)) {
        weftp_release_token(token);
        return false;
    }
    bool streams = take_columns(snapshot, world);
    Transfer records = {TAKE, streams, .copy = snapshot->records.data};
    weftp_transfer_records(&records, world, world->record_count, epoch);
    weftp_end_transfers();
    snapshot->records.size = world->record_count * sizeof(weftp_Record);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        if (!is_copied(world, id, epoch)) continue;
        take(&snapshot->stores.items[id].items, world->arrays[id].items, array_size(world, id));
        snapshot->stores.items[id].count = world->arrays[id].count;
    }
    take(&snapshot->pages, world->pages, world->page_count * sizeof(weftp_Page));
    take(&snapshot->homes, world->homes.homes, world->homes.capacity * sizeof(weftp_Home));
    take(&snapshot->events_seen, world->events_seen, world->schema->system_count * sizeof(size_t));
    snapshot->counters = counters_of(world);
    snapshot->schema = world->schema;
    weftp_release_token(snapshot->token);
    snapshot->token = token;
    snapshot->epoch = weftp_epoch(world);
#ifndef NDEBUG
    weftp_verify_snapshot(snapshot, world);
#endif
    return true;
}
