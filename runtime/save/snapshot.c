/* Snapshots: the world's arrays, copied one after another. Both directions reserve all their
 * memory before they change anything. */
#include <stdlib.h>

#include "saving.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A snapshot this large would not stay in the cache anyway. */
enum { STREAMED_BYTES = 16 << 20 };

/* Starting another copy takes about as long as copying this much. */
enum { BYTES_WORTH_A_RUN = 128 };

typedef struct ColumnCopy {
    uint32_t id, page;
    uint64_t bits[WEFTP_PAGE_WORDS];
} ColumnCopy;

struct weft_Snapshot {
    weft_World world; /* its pointers mean nothing; schema is NULL until the first take */
    size_t column_count;
    weft_Bytes columns; /* ColumnCopy */
    weft_Bytes data;    /* counts, pages, homes, records, arrays, then the columns' values */
};

weft_Snapshot *weft_snapshot_create(void) { return calloc(1, sizeof(weft_Snapshot)); }

void weft_snapshot_destroy(weft_Snapshot *snapshot) {
    if (!snapshot) return;
    weft_bytes_free(&snapshot->columns);
    weft_bytes_free(&snapshot->data);
    free(snapshot);
}

size_t weftp_snapshot_size(const weft_Snapshot *snapshot) {
    return sizeof *snapshot + snapshot->columns.capacity + snapshot->data.capacity;
}

/* Local data is no part of it. */
static size_t array_size(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    return store->local ? 0 : world->arrays[id].count * store->type->size;
}

/* Blocks start on cache lines of the buffer, which keeps the copies fast. */
static size_t padded(size_t size) { return (size + 63) / 64 * 64; }

static char *first_block(const weft_Snapshot *snapshot) {
    return snapshot->data.data + (64 - (uintptr_t)snapshot->data.data % 64) % 64;
}

typedef enum Direction { MEASURE, TAKE, RESTORE } Direction;

typedef struct Tape {
    Direction direction;
    char *start;
    size_t used;
    bool streams;
} Tape;

/* Writing past the cache saves reading the destination first. memcpy does that only for blocks far
 * larger than a column. */
static void copy_block(const Tape *tape, char *to, const char *from, size_t size) {
    size_t done = 0;
#ifdef __SSE2__
    for (; tape->streams && (uintptr_t)to % 16 == 0 && done + 16 <= size; done += 16)
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
#endif
    (void)tape;
    memcpy(to + done, from + done, size - done);
}

/* Streamed writes must land before another thread may read them. */
static void end_tape(void) {
#ifdef __SSE2__
    _mm_sfence();
#endif
}

static void transfer(Tape *tape, void *in_world, size_t size) {
    if (size && tape->direction == TAKE) copy_block(tape, tape->start + tape->used, in_world, size);
    if (size && tape->direction == RESTORE)
        copy_block(tape, in_world, tape->start + tape->used, size);
    tape->used += padded(size);
}

/* Run by run, without padding between them. */
static void transfer_runs(Tape *tape, weftp_Column *column) {
    size_t size = column->size;
    for (uint32_t row = 0, run; (run = weftp_next_run(column->bits, &row)) != 0; row += run) {
        void *values = weftp_cell(column, row, size);
        if (tape->direction == TAKE) memcpy(tape->start + tape->used, values, run * size);
        if (tape->direction == RESTORE) memcpy(values, tape->start + tape->used, run * size);
        tape->used += run * size;
    }
    tape->used = padded(tape->used);
}

/* Up to its last row that is present, in one copy, unless that would be mostly gaps. */
static void transfer_column(Tape *tape, weftp_Column *column) {
    uint32_t words = WEFTP_PAGE_WORDS, present = 0;
    while (words && !column->bits[words - 1]) words--;
    size_t rows = (size_t)words * 64, size = column->size;
    if (!size) return;
    for (uint32_t word = 0; word < words; word++)
        present += column->bits[word] == UINT64_MAX ? 64 : weftp_count_bits(column->bits[word]);
    if (present * (size + BYTES_WORTH_A_RUN) < rows * size)
        transfer_runs(tape, column);
    else
        transfer(tape, weftp_cell(column, 0, 0), rows * size);
    if (column->id == WEFT_ALIVE) transfer(tape, weftp_origins(column), rows * sizeof(uint16_t));
}

/* What is laid out the same way in every direction. The world's counts are already right. */
static void transfer_state(Tape *tape, const weft_World *world) {
    transfer(tape, world->homes.homes, world->homes.capacity * sizeof(weftp_Home));
    transfer(tape, world->events_seen, world->schema->system_count * sizeof(size_t));
    transfer(tape, world->records, world->record_count * sizeof(weftp_Record));
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        transfer(tape, world->arrays[id].items, array_size(world, id));
}

static size_t transfer_world(Tape *tape, const weft_World *world, ColumnCopy *copies) {
    size_t count = 0;
    transfer(tape, world->arrays, world->schema->store_count * sizeof(weftp_Array));
    transfer(tape, world->pages, world->page_count * sizeof(weftp_Page));
    transfer_state(tape, world);
    for (uint32_t page = 0; page < world->page_count; page++) {
        for (weftp_Column *column = world->pages[page].columns; column; column = column->next) {
            if (copies) {
                copies[count] = (ColumnCopy){.id = column->id, .page = page};
                memcpy(copies[count].bits, column->bits, sizeof column->bits);
            }
            transfer_column(tape, column);
            count++;
        }
    }
    return count;
}

/* Growing may move the buffer to another alignment, so the old contents are kept apart. */
static bool make_room(weft_Snapshot *snapshot, size_t size, size_t column_count) {
    if (!weftp_bytes_reserve(&snapshot->columns, column_count * sizeof(ColumnCopy) + 1))
        return false;
    if (size + 64 <= snapshot->data.capacity) return true;
    weft_Bytes data = {0};
    if (!weftp_bytes_reserve(&data, size + size / 8 + 64)) return false;
    weft_bytes_free(&snapshot->data);
    snapshot->data = data;
    return true;
}

bool weft_snapshot_take(weft_Snapshot *snapshot, const weft_World *world) {
    Tape measure = {MEASURE, NULL, 0, false};
    size_t column_count = transfer_world(&measure, world, NULL);
    if (weft_stepping(world) || !make_room(snapshot, measure.used, column_count)) return false;
    snapshot->world = *world;
    snapshot->column_count = column_count;
    snapshot->data.size = measure.used;
    Tape tape = {TAKE, first_block(snapshot), 0, measure.used > STREAMED_BYTES};
    transfer_world(&tape, world, (void *)snapshot->columns.data);
    assert(tape.used == measure.used);
    end_tape();
    return true;
}

/* Pages that it allocates have no entities and no home until the restore goes ahead. */
static bool reserve_pages(const weft_Snapshot *snapshot, weft_World *world,
                          const weftp_Page *pages) {
    const ColumnCopy *copies = (const void *)snapshot->columns.data;
    bool done = weftp_reserve_pages(world, snapshot->world.page_count);
    uint32_t visited = 0;
    for (; done && visited < snapshot->world.page_count; visited++) {
        if (!pages[visited].births || world->pages[visited].births) continue;
        done = weftp_allocate_page(world, visited);
        if (done) world->pages[visited].live = WEFTP_NONE; /* marks it as new */
    }
    for (size_t i = 0; done && i < snapshot->column_count; i++)
        done = weftp_ensure_column(world, copies[i].id, copies[i].page) != NULL;
    for (uint32_t page = 0; !done && page < visited; page++)
        if (world->pages[page].live == WEFTP_NONE) weftp_free_page(world, page);
    return done;
}

static void restore_pages(const weft_Snapshot *snapshot, weft_World *world,
                          const weftp_Page *pages) {
    uint32_t count = snapshot->world.page_count;
    for (uint32_t page = 0; page < count || page < world->page_count; page++) {
        weftp_Page *own = &world->pages[page];
        if (page >= count || !pages[page].births) {
            weftp_free_page(world, page);
            continue;
        }
        for (weftp_Column *column = own->columns; column; column = column->next)
            memset(column->bits, 0, sizeof column->bits);
        own->signature = pages[page].signature;
        own->live = pages[page].live;
        own->full_words = pages[page].full_words;
        own->next_open = pages[page].next_open;
    }
}

static void restore_counts(const weft_World *from, weft_World *world) {
    world->record_count = from->record_count;
    world->first_free = from->first_free;
    world->entity_count = from->entity_count;
    world->retired_count = from->retired_count;
    world->page_count = from->page_count;
    world->pages_in_use = from->pages_in_use;
    world->first_closed_page = from->first_closed_page;
    world->homes.used = from->homes.used;
    world->homes.capacity = from->homes.capacity;
    world->seed = from->seed;
    world->steps = from->steps;
    world->has_holes = from->has_holes;
    world->edits++;
    world->key_edits++;
    weftp_set_review_wait(world, weftp_review_wait(from));
    world->open_pages_version++;
    world->host->timeline++;
    weftp_end_loans(world);
}

bool weft_snapshot_restore(const weft_Snapshot *snapshot, weft_World *world) {
    const weft_World *from = &snapshot->world;
    if (from->schema != world->schema || weft_stepping(world)) return false;
    uint32_t store_count = world->schema->store_count;
    Tape tape = {RESTORE, first_block(snapshot), padded(store_count * sizeof(weftp_Array)),
                 snapshot->data.size > STREAMED_BYTES};
    const weftp_Array *arrays = (const void *)tape.start;
    const weftp_Page *pages = (const void *)(tape.start + tape.used);
    tape.used += padded(from->page_count * sizeof(weftp_Page));

    for (uint32_t id = 0; id < store_count; id++)
        if (!weftp_store(world, id)->local &&
            !weftp_reserve(world, &world->arrays[id], arrays[id].count,
                           weftp_store(world, id)->type->size))
            return false;
    if (from->homes.capacity > world->homes.capacity) {
        void *homes =
            weft_reallocate(world, world->homes.homes, from->homes.capacity * sizeof(weftp_Home));
        if (!homes) return false;
        world->homes.homes = homes;
    }
    if (!weftp_reserve_records(world, from->record_count) || !reserve_pages(snapshot, world, pages))
        return false;

    restore_pages(snapshot, world, pages);
    restore_counts(from, world);
    for (uint32_t id = 0; id < store_count; id++)
        if (!weftp_store(world, id)->local) world->arrays[id].count = arrays[id].count;
    transfer_state(&tape, world);
    const ColumnCopy *copies = (const void *)snapshot->columns.data;
    for (const ColumnCopy *copy = copies; copy < copies + snapshot->column_count; copy++) {
        weftp_Column *column = weftp_column(world, copy->id, copy->page);
        assert(column != &weftp_no_column);
        memcpy(column->bits, copy->bits, sizeof copy->bits);
        transfer_column(&tape, column);
    }
    assert(tape.used == snapshot->data.size);
    end_tape();
    weftp_roll_back_local(world);
    return true;
}
