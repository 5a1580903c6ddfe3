/* A world's threads, which its stages and its modules share. */
#include "core.h"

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
