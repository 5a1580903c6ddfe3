/* How a world is laid out, and the fast paths that generated accessors inline.
 *
 * A handle's index finds a record, which holds the entity's slot: a page and a row. For each
 * component that its entities use, a page has a column: presence bits, then the values. Adding and
 * removing flip a bit, and nothing moves until the step ends. */
#ifndef WEFTP_STORAGE_H
#define WEFTP_STORAGE_H

#include <string.h>

#include <weft/internal/base.h>
#include <weft/schema.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFTP_NONE UINT32_MAX

enum {
    WEFTP_PAGE_ROWS = 1024,
    WEFTP_PAGE_WORDS = WEFTP_PAGE_ROWS / 64,
    WEFTP_RECORD_BLOCK = 1024, /* records that share a stamp */
    WEFTP_COLUMN_HEADER = 192, /* values start this far into a column, on a cache line */
    WEFTP_MODULE_BUCKETS = 256,
    WEFTP_NURSERIES = 32,
    WEFTP_NURSERY_PARTS = 16
};

typedef struct weftp_Record {
    uint32_t generation; /* odd while alive, even while free, 0 once retired */
    uint32_t slot;       /* or, while free, the next free index */
} weftp_Record;

/* When a column or a buffer may last have changed, by the world's clock. See core/stamps.h. */
typedef struct weftp_Stamps {
    uint64_t lent;    /* a mutable pointer was handed out, which may be used until the loans end */
    uint64_t written; /* a write that is over */
} weftp_Stamps;

/* The hash of the same, as it was in some epoch. */
typedef struct weftp_Digest {
    uint64_t value, epoch;
} weftp_Digest;

typedef struct weftp_Column {
    uint64_t bits[WEFTP_PAGE_WORDS];
    struct weftp_Column *next; /* in the same page */
    struct weftp_Slab *slab;
    uint32_t id, size;
    bool quick_add, quick_remove; /* flipping a bit is all there is to do */
    weftp_Stamps stamps;
    weftp_Digest digest;
} weftp_Column;

/* What a column has in its header, for an array or a block of records. */
typedef struct weftp_Tracking {
    weftp_Stamps stamps;
    weftp_Digest digest;
} weftp_Tracking;

/* Stands in for every column that a page lacks, so that reading needs no null check. */
extern const weftp_Column weftp_no_column;

typedef struct weftp_Page {
    uint64_t signature;    /* of the entities that belong here */
    uint32_t *births;      /* by row, the low half of the edit that spawned it; NULL if closed */
    uint64_t opened;       /* for this edit; 0 if a load or a restore did it */
    uint64_t newest_birth; /* lets a loop skip the births, which are unset while this is 0 */
    uint64_t edited;       /* a stamp: a row or a column has come or gone */
    weftp_Column *columns;
    bool quick_destroy; /* no column has events, keys or relatives to see to */
    uint32_t live;
    uint32_t full_words; /* this many leading words have no free row */
    uint32_t next_open;  /* the next page of this signature that has room */
} weftp_Page;

struct weft_Outbox {
    weft_World *world;
    weftp_Array *queues;      /* by id */
    weftp_Array *root_queues; /* where the root schema's begin, which saves its events a lookup */
    uint32_t root;            /* its key */
    uint32_t stand_ins;       /* given to the row at hand */
    /* The room that is left in `edits`. Both are NULL until a running system needs some. */
    struct weftp_Edit *next_edit, *edit_limit;
    weftp_Array edits; /* bytes */
    void (*close_edits)(weft_World *world,
                        weft_Outbox *outbox); /* makes them, if next_edit is set */
    bool checks_stand_ins;
};

typedef struct weftp_HomeTable {
    struct weftp_Home *homes;
    uint32_t used, capacity;
} weftp_HomeTable;

/* Where a prefab's last single spawn went. Good until open_pages_version changes. */
typedef struct weftp_Nursery {
    uint64_t version;
    weft_Prefab prefab; /* 0 for the bare entity */
    uint32_t first_slot, part_count;
    uint16_t origin;
    uint64_t *counter; /* if a part is numbered: it is that part's value too */
    weftp_Page *page;
    weftp_Column *alive, *columns[WEFTP_NURSERY_PARTS];
    const void *values[WEFTP_NURSERY_PARTS];
} weftp_Nursery;

/* A weft_Module, small enough for a table of them to stay in the cache. */
typedef struct weftp_ModuleIds {
    uint32_t key, first_id;
} weftp_ModuleIds;

struct weft_World {
    weftp_Record *records;
    weftp_Column ***columns; /* by id, then by page */
    weftp_Array *arrays;     /* by id: a singleton, a buffer, a queue of events or an index */
    weftp_Page *pages;
    uint64_t edits;          /* spawns, destroys, adds and removes so far */
    uint64_t loans;          /* mutable pointers handed out by accessors and iterators */
    uint64_t unsaved_writes; /* those of the two that concerned only unsaved data */
    uint64_t lineage, clock, loans_began, last_step_began, iterator_lent; /* see core/stamps.h */
    void *token;                    /* by which snapshots know this lineage; NULL until the first */
    weftp_Tracking *array_tracking; /* by id */
    weftp_Tracking *record_tracking; /* by block */
    uint64_t key_edits;              /* changes when an index does */
    uint64_t births_cleared;         /* at this edit */
    uint32_t record_count, record_capacity, first_free, entity_count, retired_count;
    uint32_t page_count, page_capacity, pages_in_use;
    uint32_t first_closed_page; /* a lower bound */
    weftp_HomeTable homes;
    struct weftp_Supply *supplies; /* by id */
    size_t idle_slabs;
    uint64_t open_pages_version; /* changes when a spawn might have to go to another page */
    uint64_t review_due;         /* the edit count at which strays are worth looking for again */
    uint32_t review_progress;    /* of the review that is under way; 0 if none is */
    uint64_t seed, steps;
    size_t *events_seen; /* by system */
    bool has_holes, avx2;
    weft_Outbox outbox;
    const weft_Schema *schema;
    struct weftp_Host *host; /* everything that a load leaves alone */
    weftp_ModuleIds modules[WEFTP_MODULE_BUCKETS];
    weftp_Nursery nurseries[WEFTP_NURSERIES];
};

uint32_t weftp_find_id(const weft_World *world, uint32_t module,
                       uint32_t local) WEFT_PURE WEFT_COLD;

/* The id of a module's local-th store, or WEFT_NOTHING in a world without that module. */
static inline uint32_t weftp_id(const weft_World *world, uint32_t module, uint32_t local) {
    const weftp_ModuleIds *bucket = &world->modules[module % WEFTP_MODULE_BUCKETS];
    if (WEFT_RARELY(bucket->key != module)) return weftp_find_id(world, module, local);
    return bucket->first_id + local;
}

/* Stops the program when the running system has not declared this use. */
typedef enum weftp_Use { WEFTP_USE_TEST, WEFTP_USE_READ, WEFTP_USE_WRITE } weftp_Use;
void weftp_verify_use(const weft_World *world, uint32_t id, weftp_Use use);

static inline void weftp_check_use(const weft_World *world, uint32_t id, weftp_Use use) {
#ifdef NDEBUG
    (void)world, (void)id, (void)use;
#else
    weftp_verify_use(world, id, use);
#endif
}

static inline uint32_t weftp_word(uint32_t slot) { return slot / 64 % WEFTP_PAGE_WORDS; }

static inline weftp_Column *weftp_column(const weft_World *world, uint32_t id, size_t page) {
    return world->columns[id][page];
}

static inline weftp_Column *weftp_column_at(const weft_World *world, uint32_t id, uint32_t slot) {
    return weftp_column(world, id, slot / WEFTP_PAGE_ROWS);
}

static inline bool weftp_present(const weftp_Column *column, uint32_t slot) {
    return (column->bits[weftp_word(slot)] >> (slot % 64) & 1) != 0;
}

static inline void weftp_set_present(const weft_World *world, weftp_Column *column, uint32_t slot) {
    column->bits[weftp_word(slot)] |= weftp_bit(slot);
    column->stamps.written = world->clock;
}

static inline void weftp_set_absent(const weft_World *world, weftp_Column *column, uint32_t slot) {
    column->bits[weftp_word(slot)] &= ~weftp_bit(slot);
    column->stamps.written = world->clock;
}

static inline void *weftp_cell(weftp_Column *column, uint32_t slot, size_t size) {
    return (char *)column + WEFTP_COLUMN_HEADER + slot % WEFTP_PAGE_ROWS * size;
}

static inline bool weftp_locate(const weft_World *world, weft_Entity entity, uint32_t *slot) {
    if (WEFT_RARELY(entity.index >= world->record_count || entity.generation % 2 == 0))
        return false;
    const weftp_Record *record = &world->records[entity.index];
    *slot = record->slot;
    return !WEFT_RARELY(record->generation != entity.generation);
}

/* For writing. */
static inline weftp_Record *weftp_edit_record(weft_World *world, uint32_t index) {
    world->record_tracking[index / WEFTP_RECORD_BLOCK].stamps.written = world->clock;
    return &world->records[index];
}

/* The WEFT_ALIVE column holds each row's index. */
static inline weft_Entity weftp_entity_at(const weft_World *world, uint32_t slot) {
    weftp_Column *alive = weftp_column_at(world, WEFT_ALIVE, slot);
    uint32_t index = *(const uint32_t *)weftp_cell(alive, slot, sizeof index);
    weft_Entity entity = {index, world->records[index].generation};
    return entity;
}

/* After the indices come the rows' origins: see weft_Schema.origins. */
static inline uint16_t *weftp_origins(weftp_Column *alive) {
    return (uint16_t *)((uint32_t *)weftp_cell(alive, 0, 0) + WEFTP_PAGE_ROWS);
}

/* The value that a living entity is known to have. */
static inline void *weftp_value_of(const weft_World *world, weft_Entity entity, uint32_t id,
                                   size_t size) {
    uint32_t slot = world->records[entity.index].slot;
    return weftp_cell(weftp_column_at(world, id, slot), slot, size);
}

static inline void *weftp_lend(const weft_World *world, weftp_Column *column, uint32_t slot,
                               size_t size) {
    column->stamps.lent = world->clock;
    return weftp_cell(column, slot, size);
}

/* A component's value, or NULL. A tag has size 0 and gives a pointer to nothing. */
static inline void *weftp_find(const weft_World *world, weft_Entity entity, uint32_t id,
                               size_t size, weftp_Use use) {
    uint32_t slot = 0;
    weftp_check_use(world, id, use);
    if (!weftp_locate(world, entity, &slot)) return NULL;
    weftp_Column *column = weftp_column_at(world, id, slot);
    if (!weftp_present(column, slot)) return NULL;
    return use == WEFTP_USE_WRITE ? weftp_lend(world, column, slot, size)
                                  : weftp_cell(column, slot, size);
}

static inline void *weftp_find_mutable(weft_World *world, weft_Entity entity, uint32_t id,
                                       size_t size) {
    world->loans++;
    return weftp_find(world, entity, id, size, WEFTP_USE_WRITE);
}

/* Most callers of an add or a set drop the pointer, and a loan would have each query of physics
 * compare its column until the next step. So this is declared pure, which lets the compiler leave
 * out a call whose result is not used. All that it writes is the stamp of the loan. */
void *weftp_lend_if_used(const weft_World *world, uint32_t slot, uint32_t id) WEFT_PURE;

/* The general paths, for when flipping a bit is not enough. */
bool weftp_put_at(weft_World *world, uint32_t slot, uint32_t id, const void *value, bool replaces);
bool weftp_remove_at(weft_World *world, uint32_t slot, uint32_t id);

/* An add, with the defaults, or a set, which also replaces a value that is there. */
static WEFT_INLINE void *weftp_put_inline(weft_World *world, weft_Entity entity, uint32_t id,
                                          const void *value, size_t size, bool replaces) {
    uint32_t slot = 0;
    weftp_check_use(world, id, WEFTP_USE_WRITE);
    if (!weftp_locate(world, entity, &slot)) return NULL;
    weftp_Column *column = weftp_column_at(world, id, slot);
    if (WEFT_RARELY(!column->quick_add)) {
        if (!weftp_put_at(world, slot, id, value, replaces)) return NULL;
    } else if (!weftp_present(column, slot)) {
        if (size) memcpy(weftp_cell(column, slot, size), value, size);
        weftp_set_present(world, column, slot);
        world->edits++;
    } else {
        if (size && replaces) memcpy(weftp_cell(column, slot, size), value, size);
        if (replaces) column->stamps.written = world->clock;
        world->loans++;
    }
    return size ? weftp_lend_if_used(world, slot, id) : column;
}

static inline bool weftp_remove_inline(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    weftp_check_use(world, id, WEFTP_USE_WRITE);
    if (!weftp_locate(world, entity, &slot)) return false;
    weftp_Column *column = weftp_column_at(world, id, slot);
    if (!weftp_present(column, slot)) return false;
    if (WEFT_RARELY(!column->quick_remove)) return weftp_remove_at(world, slot, id);
    weftp_set_absent(world, column, slot);
    world->edits++;
    return true;
}

/* A singleton's value or a buffer's items. */
static inline void *weftp_items(const weft_World *world, uint32_t id, weftp_Use use) {
    weftp_check_use(world, id, use);
    if (use == WEFTP_USE_WRITE) world->array_tracking[id].stamps.lent = world->clock;
    return world->arrays[id].items;
}

static inline size_t weftp_item_count(const weft_World *world, uint32_t id) {
    weftp_check_use(world, id, WEFTP_USE_READ);
    return world->arrays[id].count;
}

/* New items take their defaults. */
bool weftp_resize_buffer(weft_World *world, uint32_t id, size_t count);

#ifdef __cplusplus
}
#endif

#endif
