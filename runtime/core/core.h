/* What the files of core share with each other and with the save layer. */
#ifndef WEFTP_CORE_H
#define WEFTP_CORE_H

#include <assert.h>

#include <weft/weft.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/pool.h"

enum {
    WEFTP_MAX_PAGES = 1 << 20, /* 2^30 entities */
    WEFTP_CROWD = 128          /* this many entities of one signature earn pages of their own */
};

/* The pages that belong to one signature. Signature 0 is the commons, which rare ones share. */
typedef struct weftp_Home {
    uint64_t signature;
    uint32_t members;    /* pages; in a census, entities */
    uint32_t first_open; /* the page that the next spawn goes to */
    bool used;
} weftp_Home;

/* Where one component's columns come from. */
typedef struct weftp_Supply {
    struct weftp_Slab *with_room;
    size_t in_use;
} weftp_Supply;

/* The links of the hierarchy, kept as a component so that they are saved like any other. */
typedef struct weftp_Family {
    weft_Entity parent, first_child, last_child, previous, next;
} weftp_Family;

typedef struct weftp_Timing {
    double stage_seconds; /* the work of the stage that starts here, when last measured */
    double total_seconds;
} weftp_Timing;

/* The part of a world that is not its state. */
typedef struct weftp_Host {
    weft_WorldDesc desc;
    const weft_PrefabTree *prefabs;
    struct weftp_Scratch *scratch;
    weftp_Pool *pool;     /* NULL until threads are first needed */
    weftp_Array shares;   /* of the stage that runs in parallel */
    weftp_Timing *timing; /* by system */
    double step_seconds;
    uint64_t timeline, parallel_stages;
    bool stepping, profiling, failed;
    weft_Error failure;
    const weft_System *running[WEFTP_MAX_THREADS]; /* by worker */
} weftp_Host;

static inline const weft_Store *weftp_store(const weft_World *world, uint32_t id) {
    return &world->schema->stores[id];
}

static inline bool weftp_in_columns(const weft_Store *store) { return store->kind <= WEFT_SHADOW; }

/* memory.c */
static inline weftp_Heap weftp_world_heap(const weft_World *world) {
    return (weftp_Heap){world->host->desc.allocator, world->host->desc.user, false};
}

void *weftp_allocate_zeroed(const weft_World *world, size_t count, size_t size);
void weftp_free(const weft_World *world, void *memory);
bool weftp_reserve(const weft_World *world, weftp_Array *array, size_t count, size_t size);
void weftp_release_scratch(weft_World *world);

/* world.c: a module's table of functions for the layers above, which call it through this so that
 * a game links only the modules that it imports. NULL in a world without the module. */
const void *weftp_services(const weft_World *world, uint32_t module);
/* Gives world the state of source, and source the old state of world. */
void weftp_swap_state(weft_World *world, weft_World *source);

/* homes.c */
weftp_Home *weftp_find_home(const weftp_HomeTable *table, uint64_t signature);
bool weftp_reserve_homes(const weft_World *world, weftp_HomeTable *table, uint32_t more);
/* Finds or adds. NULL when memory runs out. Adding moves the other homes. */
weftp_Home *weftp_get_home(const weft_World *world, weftp_HomeTable *table, uint64_t signature);

/* slabs.c */
weftp_Column *weftp_take_column(weft_World *world, uint32_t id);
void weftp_return_column(weft_World *world, weftp_Column *column);
void weftp_free_idle_slabs(weft_World *world, size_t count);

/* pages.c */
bool weftp_reserve_pages(weft_World *world, uint32_t count);
bool weftp_allocate_page(weft_World *world, uint32_t page);
void weftp_free_page(weft_World *world, uint32_t page);
/* Opens the lowest closed page, without listing it as open. WEFTP_NONE when memory runs out. */
uint32_t weftp_open_page(weft_World *world, weftp_Home *home);
void weftp_close_page(weft_World *world, weftp_Home *home, uint32_t page);
weftp_Column *weftp_allocate_column(weft_World *world, uint32_t id, uint32_t page);
void weftp_free_empty_columns(weft_World *world, uint32_t page);
void weftp_free_storage(weft_World *world);

static inline weftp_Column *weftp_ensure_column(weft_World *world, uint32_t id, uint32_t page) {
    weftp_Column *column = weftp_column(world, id, page);
    return column != &weftp_no_column ? column : weftp_allocate_column(world, id, page);
}

/* The lowest free slot of a page that has one. */
static inline uint32_t weftp_free_slot(weft_World *world, uint32_t page) {
    assert(world->pages[page].births && world->pages[page].live < WEFTP_PAGE_ROWS);
    return page * WEFTP_PAGE_ROWS +
           weftp_free_row(&world->pages[page], weftp_column(world, WEFT_ALIVE, page));
}

/* spawn.c */
bool weftp_reserve_records(weft_World *world, size_t count);

/* destroy.c: one entity, whatever its family. */
void weftp_destroy_one(weft_World *world, weft_Entity entity);

/* components.c */
void weftp_announce_removal(weft_World *world, weft_Entity entity, weftp_Column *column,
                            uint32_t slot);

/* hierarchy.c */
weftp_Family *weftp_family(const weft_World *world, weft_Entity entity);
bool weftp_destroy_family(weft_World *world, weft_Entity root); /* always true */

/* tidy.c, rehome.c */
void weftp_tidy(weft_World *world);
bool weftp_move(weft_World *world, uint32_t from, uint32_t to_page);
bool weftp_rehome(weft_World *world);

/* events.c */
weft_Outbox weftp_make_outbox(weft_World *world, weftp_Array *queues);
void weftp_merge_outbox(weft_World *world, weft_Outbox *outbox);
void weftp_drop_seen_events(weft_World *world);

/* watch.c */
void weftp_mark_changes(weft_World *world, const weft_System *system);
void weftp_forget_changes(weft_World *world, const weft_System *system);

/* schedule.c: sets the range of the call. False when the system is off or has no events. */
bool weftp_begin_system(weft_World *world, uint32_t index, weft_Call *call);

/* parallel.c: runs a stage on all threads. False, having run nothing, when memory runs out. */
bool weftp_run_stage_in_parallel(weft_World *world, uint32_t first, float dt);
void weftp_free_shares(weft_World *world);

#endif
