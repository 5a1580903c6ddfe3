/* Copying the parts of a world to a snapshot and back. Each has one layout, in every direction. */
#include "snapshot.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Starting another copy takes about as long as copying this much. */
enum { BYTES_WORTH_A_RUN = 128 };

/* Comparing stops at the first stretch of this size that differs. */
enum { COMPARED_BYTES = 512 };

/* Writing past the cache saves reading the destination first. memcpy does that only for blocks far
 * larger than a column. */
static void copy_block(const Transfer *transfer, char *to, const char *from, size_t size) {
    size_t done = 0;
#ifdef __SSE2__
    for (; transfer->streams && (uintptr_t)to % 16 == 0 && done + 16 <= size; done += 16)
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
#endif
    (void)transfer;
    memcpy(to + done, from + done, size - done);
}

/* Streamed writes must land before another thread may read them. */
void weftp_end_transfers(void) {
#ifdef __SSE2__
    _mm_sfence();
#endif
}

static size_t equal_prefix(const char *a, const char *b, size_t size) {
    for (size_t done = 0; done < size; done += COMPARED_BYTES)
        if (memcmp(a + done, b + done,
                   size - done < COMPARED_BYTES ? size - done : COMPARED_BYTES) != 0)
            return done;
    return size;
}

void weftp_transfer(Transfer *transfer, void *in_world, size_t size) {
    size_t at = transfer->used, same = 0;
    transfer->used += size;
    if (!size || transfer->direction == MEASURE) return;
    char *copy = transfer->copy + at;
    if (transfer->direction == TAKE) {
        copy_block(transfer, copy, in_world, size);
        return;
    }
    if (transfer->direction != RESTORE && !transfer->differed)
        same = equal_prefix(in_world, copy, size);
    transfer->differed |= same < size;
    if (transfer->direction != COMPARE)
        copy_block(transfer, (char *)in_world + same, copy + same, size - same);
}

static void transfer_rows(Transfer *transfer, weftp_Column *column, uint32_t row, size_t count) {
    weftp_transfer(transfer, weftp_cell(column, row, column->size), count * column->size);
    if (column->id == WEFT_ALIVE)
        weftp_transfer(transfer, weftp_origins(column) + row, count * sizeof(uint16_t));
}

/* The values go up to the last row that is present, in one copy, unless that would be mostly gaps.
 * What lies in a gap may never have been written, so it is not compared. */
void weftp_transfer_column(Transfer *transfer, weftp_Column *column) {
    weftp_transfer(transfer, column->bits, sizeof column->bits);
    size_t words = WEFTP_PAGE_WORDS, present = 0, size = column->size;
    while (words && !column->bits[words - 1]) words--;
    if (!size || !words || (transfer->direction == COMPARE && transfer->differed)) return;
    for (size_t word = 0; word < words; word++)
        present += column->bits[word] == UINT64_MAX ? 64 : weftp_count_bits(column->bits[word]);
    size_t rows = words * 64;
    while (!weftp_present(column, (uint32_t)rows - 1)) rows--;

    bool has_gaps = present < rows,
         is_sparse = column->id != WEFT_ALIVE && present * (size + BYTES_WORTH_A_RUN) < rows * size;
    if (!is_sparse && !(has_gaps && transfer->direction == COMPARE)) {
        transfer->differed |= has_gaps;
        transfer_rows(transfer, column, 0, rows);
        return;
    }
    size_t start = transfer->used;
    bool streams = transfer->streams;
    transfer->streams = false;
    for (uint32_t row = 0, run; (run = weftp_next_run(column->bits, &row)) != 0; row += run) {
        if (!is_sparse) transfer->used = start + row * size;
        weftp_transfer(transfer, weftp_cell(column, row, size), run * size);
    }
    transfer->streams = streams;
}

void weftp_transfer_records(Transfer *transfer, const weft_World *world, uint32_t count,
                            uint64_t epoch) {
    for (size_t block = 0; block < weftp_record_blocks(count); block++) {
        weftp_Stamps *stamps = &world->record_tracking[block].stamps;
        if (!weftp_touched_since(*stamps, epoch)) continue;
        size_t first = block * WEFTP_RECORD_BLOCK;
        transfer->used = first * sizeof(weftp_Record);
        weftp_transfer(transfer, world->records + first,
                       weftp_records_in_block(count, block) * sizeof(weftp_Record));
        if (transfer->direction == RESTORE) stamps->written = world->clock;
    }
}

static bool differs(const Copy *copy, void *in_world, size_t size) {
    return copy->size != size || (size && memcmp(copy->data, in_world, size) != 0);
}

static bool column_differs(const Copy *copy, weftp_Column *column) {
    if (!copy->size) return weftp_any_bits(column);
    Transfer transfer = {.direction = COMPARE, .copy = copy->data};
    weftp_transfer_column(&transfer, column);
    return transfer.differed;
}

void weftp_verify_snapshot(const weft_Snapshot *snapshot, const weft_World *world) {
    assert(
        !differs(&snapshot->records, world->records, world->record_count * sizeof(weftp_Record)));
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        bool stale =
            !store->local && differs(&snapshot->stores.items[id].items, world->arrays[id].items,
                                     world->arrays[id].count * store->type->size);
        for (uint32_t page = 0; page < world->page_count; page++)
            stale |= column_differs(column_copy(snapshot, id, page), weftp_column(world, id, page));
        if (stale) weftp_stop_at_unstamped_write(store);
    }
}
