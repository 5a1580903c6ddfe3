/* What the files of core share with each other and with the save layer. */
#ifndef WEFTP_CORE_H
#define WEFTP_CORE_H

#include <assert.h>

#include <weft/weft.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/pool.h"
#include "stamps.h"
#include "values/family.h"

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

/* What a world keeps for each system. */
typedef struct weftp_Activity {
    /* The work of the stage that starts here, when last measured: [1] when a system of it that has
     * `every` was due. */
    double stage_seconds[2];
    double total_seconds;
    const void *events; /* of the handler's run */
    size_t event_count;
    uint64_t watched;           /* the epoch in which it last looked for changes */
    weftp_Array plan, partials; /* the planner's */
    struct weftp_Inbox *inbox;  /* a local handler's */
} weftp_Activity;

/* Two layers above this one take part in a step. Only the tables of a schema that needs one name
 * it, so no other game links it. */
typedef struct weftp_Planner {
    bool (*begin)(weft_World *world, uint32_t system,
                  weft_Call *call); /* false: it is not to run */
    void (*run)(const weft_System *system, const weft_Call *share, int worker);
    void (*end)(weft_World *world, const weft_System *system);
} weftp_Planner;

typedef struct weftp_Local {
    void (*admit_commands)(weft_World *world);
    const uint8_t *(*senders)(weft_World *world, uint32_t event);
    void (*collect_events)(weft_World *world, uint32_t handler);
    bool (*deliver_events)(weft_World *world, uint32_t handler, weft_Call *call);
    void (*release)(weft_World *world);
} weftp_Local;

/* The part of a world that is not its state. */
typedef struct weftp_Host {
    weft_WorldDesc desc;
    const weft_PrefabTree *prefabs;
    struct weftp_Scratch *scratch;
    weftp_Pool *pool;                /* NULL until threads are first needed */
    weftp_Array shares;              /* of the stage that runs in parallel */
    weftp_Activity *activities;      /* by system */
    struct weftp_Commands *commands; /* by id; NULL until one is sent */
    weftp_Array *system_scratch;     /* by worker; NULL until a system needs some */
    weftp_Array spawned;             /* the entities behind a row's stand-ins */
    weftp_Array draft;               /* see weftp_draft */
    void *outgrown_queue;            /* the running handler is still reading it */
    const weft_World *owner;         /* of a world that a load is filling: the one that gets it */
    uint32_t first_dying;            /* see weftp_destroy_one */
    uint64_t local_steps;            /* local systems have had the steps below this */
    uint64_t confirmed_steps;
    double step_seconds;
    uint64_t timeline, parallel_stages;
    bool stepping, profiling, failed;
    bool by_hand; /* in weft_run_system */
    bool uneven;  /* a system has `every` or `grain`, so one step says little about the next */
    bool warned_of_dt;
    weft_Error failure;
    const weft_System *running[WEFTP_MAX_THREADS]; /* by worker */
} weftp_Host;

static inline const weft_Store *weftp_store(const weft_World *world, uint32_t id) {
    return &world->schema->stores[id];
}

static inline bool weftp_in_columns(const weft_Store *store) { return store->kind <= WEFT_SHADOW; }

static inline bool weftp_slows_destroy(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    return id == WEFT_FAMILY || id == WEFT_TARGET || store->removed_event || store->indexes.count;
}

/* See weft_Schema.numbered. NULL in a schema that has none. */
static inline uint64_t *weftp_counter(const weft_World *world) {
    return world->arrays[world->schema->counter].items;
}

static inline const weft_System *weftp_running(const weft_World *world) {
    return world->host->running[weftp_pool_current_worker(world->host->pool)];
}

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
/* The world that the game set up: another one, while a load is filling this one for it. */
const weft_World *weftp_owner(const weft_World *world);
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

/* pages.c. Components that no entity has had share WEFT_NOTHING's table, so they cost no memory. */
static inline bool weftp_has_had_columns(const weft_World *world, uint32_t id) {
    return world->columns[id] != world->columns[WEFT_NOTHING];
}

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
static inline size_t weftp_record_blocks(uint32_t record_count) {
    return ((size_t)record_count + WEFTP_RECORD_BLOCK - 1) / WEFTP_RECORD_BLOCK;
}

bool weftp_reserve_records(weft_World *world, size_t count);
void weftp_spawn_rows(weft_World *world, weftp_Home *home, const weft_PrefabTree *tree,
                      uint32_t node, size_t count, weft_Entity *out);

/* destroy.c: one entity, whatever its family. If keys name it, its index waits in the host's list
 * of the dying until weft_destroy has seen to those who have them. */
void weftp_destroy_one(weft_World *world, weft_Entity entity);
void weftp_clear_row(weft_World *world, uint32_t slot);

/* tools.c. A draft is a copy of an entity's value, or of the defaults, to change and give to
 * weft_set. It lasts until the next, and is NULL when memory runs out. */
void *weftp_draft(weft_World *world, weft_Entity entity, uint32_t id);

/* components.c */
void weftp_announce_removal(weft_World *world, weft_Entity entity, weftp_Column *column,
                            uint32_t slot);

/* hierarchy.c */
const weftp_Family *weftp_family(const weft_World *world, weft_Entity entity);
void weftp_destroy_family(weft_World *world, weft_Entity root);

/* events.c */
weft_Outbox weftp_make_outbox(weft_World *world, weftp_Array *queues);
void weftp_merge_outbox(weft_World *world, weft_Outbox *outbox);
void weftp_free_outbox(const weft_World *world, weft_Outbox *outbox);
void weftp_drop_seen_events(weft_World *world);

/* checks.c. The second stops the program. */
void weftp_verify_no_stand_ins(const weft_World *world, const weft_System *system);
void weftp_stop_at_stand_in(const weft_System *system, const char *place);

/* watch.c */
void weftp_mark_changes(weft_World *world, const weft_System *system);
void weftp_forget_changes(weft_World *world, const weft_System *system);

/* schedule.c: sets the range of the call. False when the system is off or has no events. */
bool weftp_begin_system(weft_World *world, uint32_t index, weft_Call *call);
/* What follows its last share, before its later edits. */
void weftp_end_system(weft_World *world, const weft_System *system);
bool weftp_run_by_hand(weft_World *world, uint32_t index, float dt);

static inline weftp_Activity *weftp_activity(const weft_World *world, const weft_System *system) {
    return &world->host->activities[system - world->schema->systems];
}

/* workers.c: starts them if need be. False when there are none. */
bool weftp_ensure_workers(const weft_World *world);
/* Whether any stage may be worth threads, and whether the one that starts at that system is. */
bool weftp_is_busy(const weft_World *world);
bool weftp_is_worth_threads(const weft_World *world, uint32_t first);
void weftp_note_stage(const weft_World *world, uint32_t first, double seconds);

/* parallel.c: runs a stage on all threads, and says how much work it was. False, having run
 * nothing, when memory runs out. */
bool weftp_run_stage_in_parallel(weft_World *world, uint32_t first, float dt, double *seconds);
void weftp_free_shares(weft_World *world);

#endif
