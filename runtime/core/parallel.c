/* One stage on many threads. Its systems are cut into shares, each with an outbox of its own, and
 * the outboxes are merged in the order that one thread would have filled them. */
#include "core.h"

/* More shares than threads, so that uneven pages even out. */
enum { SHARES_PER_THREAD = 16, FINER_FOR_GRAIN = 4 };

typedef struct Share {
    const weft_System *system;
    weft_Call call;
    weft_Outbox outbox;
    double seconds;
} Share;

static size_t shares_of(const weft_World *world, const weft_System *system) {
    size_t most = (size_t)world->host->desc.threads * SHARES_PER_THREAD;
    if (!system->splits || world->page_count == 0) return 1;
    if (system->grain) return most * FINER_FOR_GRAIN;
    return world->page_count < most ? world->page_count : most;
}

/* Every share of a stage that emits has queues, since which share gets which system varies. */
static bool reserve_shares(weft_World *world, uint32_t first, uint32_t end) {
    weftp_Array *array = &world->host->shares;
    size_t count = 0;
    bool emits = false;
    for (uint32_t index = first; index < end; index++) {
        count += shares_of(world, &world->schema->systems[index]);
        emits |= world->schema->systems[index].emits;
    }
    if (!weftp_reserve(world, array, count, sizeof(Share))) return false;
    Share *shares = array->items;
    for (; array->count < count; array->count++)
        shares[array->count].outbox = (weft_Outbox){.world = world};
    for (size_t i = 0; emits && i < count; i++) {
        if (shares[i].outbox.queues) continue;
        weftp_Array *queues =
            weftp_allocate_zeroed(world, world->schema->store_count, sizeof *queues);
        if (!queues) return false;
        weftp_free_outbox(world, &shares[i].outbox);
        shares[i].outbox = weftp_make_outbox(world, queues);
    }
    return true;
}

static size_t plan_shares(weft_World *world, uint32_t first, uint32_t end, float dt) {
    Share *shares = world->host->shares.items, *share = shares;
    for (uint32_t index = first; index < end; index++) {
        const weft_System *system = &world->schema->systems[index];
        weft_Call whole = {.world = world, .dt = dt};
        if (!weftp_begin_system(world, index, &whole)) continue;
        uint64_t count = shares_of(world, system), length = whole.end - whole.first;
        if (count > length) count = length ? length : 1;
        for (uint64_t i = 0; i < count; i++, share++) {
            share->system = system;
            share->call = whole;
            share->call.outbox = &share->outbox;
            share->call.first = whole.first + (size_t)(length * i / count);
            share->call.end = whole.first + (size_t)(length * (i + 1) / count);
        }
    }
    assert((size_t)(share - shares) <= world->host->shares.count);
    return (size_t)(share - shares);
}

static void run_share(Share *share, int worker) {
    weftp_Host *host = share->call.world->host;
    double start = weft_clock();
    host->running[worker] = share->system;
    if (share->system->planner)
        share->system->planner->run(share->system, &share->call, worker);
    else
        share->system->run(&share->call);
    host->running[worker] = NULL;
    share->seconds = weft_clock() - start;
}

static void run_unless_serial(void *shares, size_t index, int worker) {
    Share *share = (Share *)shares + index;
    if (!share->system->serial) run_share(share, worker);
}

/* Only the last system of a stage can have any. */
static void apply_edits(weft_World *world, Share *shares, size_t count) {
    bool checked = false;
    for (size_t i = 0; i < count; i++) {
        checked |= shares[i].outbox.checks_stand_ins;
        world->host->running[0] = shares[i].system;
        if (shares[i].outbox.next_edit) shares[i].outbox.close_edits(world, &shares[i].outbox);
    }
    if (checked) weftp_verify_no_stand_ins(world, shares[count - 1].system);
    world->host->running[0] = NULL;
}

bool weftp_run_stage_in_parallel(weft_World *world, uint32_t first, float dt, double *seconds) {
    uint32_t end = world->schema->systems[first].stage_end;
    if (!weftp_ensure_workers(world) || !reserve_shares(world, first, end)) return false;
    size_t count = plan_shares(world, first, end, dt);
    Share *shares = world->host->shares.items;

    weftp_pool_start(world->host->pool, count, run_unless_serial, shares);
    for (size_t i = 0; i < count; i++)
        if (shares[i].system->serial) run_share(&shares[i], 0);
    weftp_pool_finish(world->host->pool);

    /* Only the work beside the longest share was gained by using threads. */
    double total = 0, longest = 0;
    for (size_t i = 0; i < count; i++) {
        const weft_System *system = shares[i].system;
        if (system->emits) weftp_merge_outbox(world, &shares[i].outbox);
        if (i + 1 == count || shares[i + 1].system != system) weftp_end_system(world, system);
        total += shares[i].seconds;
        if (shares[i].seconds > longest) longest = shares[i].seconds;
    }
    apply_edits(world, shares, count);
    *seconds = 2 * (total - longest) + 1e-9;
    world->host->parallel_stages++;
    return true;
}

void weftp_free_shares(weft_World *world) {
    Share *shares = world->host->shares.items;
    for (size_t i = 0; i < world->host->shares.count; i++)
        weftp_free_outbox(world, &shares[i].outbox);
    weftp_free(world, shares);
}
