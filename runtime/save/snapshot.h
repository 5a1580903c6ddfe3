/* A snapshot has a copy of each part of a world: each column, each block of records and each array.
 * It notes the lineage and the epoch in which it was taken, so that the next take, or a restore,
 * can skip the parts that have not been stamped since. Both reserve all their memory before they
 * change anything. */
#ifndef WEFTP_SAVE_SNAPSHOT_H
#define WEFTP_SAVE_SNAPSHOT_H

#include "base/token.h"
#include "saving.h"

/* Some bytes, in memory that is kept for the next take. */
typedef struct Copy {
    char *data;
    size_t size, capacity;
} Copy;

typedef struct StoreCopy {
    Copy items;
    size_t count;              /* of those */
    WEFTP_ARRAY(Copy) columns; /* by page: its bits, then its values. An empty one has no bytes */
} StoreCopy;

typedef struct ColumnJob {
    uint32_t id, page;
    size_t size;
} ColumnJob;

/* The world's own numbers. */
typedef struct Counters {
    uint64_t seed, steps, review_wait;
    uint32_t record_count, first_free, entity_count, retired_count;
    uint32_t page_count, pages_in_use, first_closed_page, homes_used, homes_capacity;
    bool has_holes;
} Counters;

struct weft_Snapshot {
    const weft_Schema *schema; /* NULL until the first take */
    weftp_Token *token;
    uint64_t epoch;
    Counters counters;
    Copy pages, homes, events_seen, records;
    WEFTP_ARRAY(StoreCopy) stores;
    WEFTP_ARRAY(ColumnJob) jobs; /* of the take under way */
    size_t bytes;                /* in all its copies' capacities */
};

/* Stamps from this epoch on mark what may differ between the two. */
static inline uint64_t shared_epoch(const weft_Snapshot *snapshot, const weftp_Token *of_world) {
    return snapshot->token == of_world ? snapshot->epoch : 0;
}

static inline const Copy *column_copy(const weft_Snapshot *snapshot, uint32_t id, uint32_t page) {
    static const Copy none;
    const StoreCopy *store = &snapshot->stores.items[id];
    return page < store->columns.count ? &store->columns.items[page] : &none;
}

/* Local data is no part of a snapshot. */
static inline bool is_copied(const weft_World *world, uint32_t id, uint64_t epoch) {
    return !weftp_store(world, id)->local && weftp_array_touched_since(world, id, epoch);
}

typedef enum Direction {
    MEASURE,
    TAKE,
    RESTORE,
    RESTORE_CHANGES, /* notes whether anything differed */
    COMPARE          /* only that */
} Direction;

typedef struct Transfer {
    Direction direction;
    bool streams; /* there is so much to copy that it would not stay in the cache anyway */
    bool differed;
    char *copy;
    size_t used;
} Transfer;

enum { STREAMED_BYTES = 16 << 20 };

/* transfer.c: between the world and the transfer's next bytes. */
void weftp_transfer(Transfer *transfer, void *in_world, size_t size);
void weftp_transfer_column(Transfer *transfer, weftp_Column *column);
/* Those of the first `count` that may have changed since the epoch. A restore stamps them. */
void weftp_transfer_records(Transfer *transfer, const weft_World *world, uint32_t count,
                            uint64_t epoch);
void weftp_end_transfers(void);

/* In a build with checks, after a take or a restore: stops if a part that was skipped differs. */
void weftp_verify_snapshot(const weft_Snapshot *snapshot, const weft_World *world);

#endif
