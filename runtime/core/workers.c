/* A world's threads, and when to use them.
 *
 * Threads never change a result, so the clock may decide: only for a stage whose work, when last
 * measured, was worth waking the workers. */
#include "core.h"

static const double WORTH_THREADS = 150e-6; /* seconds */

/* The work of a system with `grain` often comes in bursts, so its peak is forgotten slowly. */
static const double BURST_DECAY = 0.97;

/* Before anything is measured, a world this large is taken to be worth threads. */
enum { PRESUMED_BUSY = 4096 };

typedef struct Load {
    double *seconds;
    bool heavy;
} Load;

static Load load_of(const weft_World *world, uint32_t first) {
    bool due = false, heavy = false;
    for (uint32_t index = first; index < world->schema->systems[first].stage_end; index++) {
        const weft_System *system = &world->schema->systems[index];
        bool runs = !system->every || world->steps % system->every == 0;
        due |= system->every && runs;
        heavy |= system->grain && runs;
    }
    return (Load){&world->host->activities[first].stage_seconds[due], heavy};
}

bool weftp_is_busy(const weft_World *world) {
    return world->host->uneven || world->host->step_seconds >= WORTH_THREADS ||
           world->entity_count >= PRESUMED_BUSY;
}

bool weftp_is_worth_threads(const weft_World *world, uint32_t first) {
    Load load = load_of(world, first);
    if (*load.seconds > 0) return *load.seconds >= WORTH_THREADS;
    return load.heavy || world->entity_count >= PRESUMED_BUSY;
}

void weftp_note_stage(const weft_World *world, uint32_t first, double seconds) {
    Load load = load_of(world, first);
    double fading = load.heavy ? *load.seconds * BURST_DECAY : 0;
    *load.seconds = seconds > fading ? seconds : fading;
}

bool weftp_ensure_workers(const weft_World *world) {
    weftp_Host *host = world->host;
    weftp_Heap heap = weftp_world_heap(world);
    if (!host->pool && host->desc.threads > 1)
        host->pool = weftp_pool_create(&heap, host->desc.threads);
    return weftp_pool_has_workers(host->pool);
}

void weft_parallel_for(const weft_World *world, size_t count, weft_Task *task, void *context) {
    if (count > 1 && weftp_ensure_workers(world) && !weftp_pool_is_busy(world->host->pool)) {
        weftp_pool_start(world->host->pool, count, task, context);
        weftp_pool_finish(world->host->pool);
        return;
    }
    int worker = weftp_pool_current_worker(world->host->pool);
    for (size_t index = 0; index < count; index++) task(context, index, worker);
}

int weft_thread_count(const weft_World *world) { return world->host->desc.threads; }
