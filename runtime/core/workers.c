/* A world's worker threads. They start when first needed, and sleep between batches of tasks. */
#include "core.h"
#include "platform.h"

typedef struct Worker {
    weft_Thread thread;
    struct weft_Workers *all;
    int number; /* from 1; the world's own thread is worker 0 */
} Worker;

typedef struct weft_Workers {
    weft_Mutex mutex;
    weft_Signal work_arrived, work_done;
    weft_Task *task; /* NULL between batches */
    void *context;
    size_t next, count, unfinished;
    bool stopping;
    int started;
    Worker workers[WEFT_MAX_THREADS];
} weft_Workers;

/* Called and left with the mutex held. */
static void drain(weft_Workers *all, int worker) {
    while (all->next < all->count) {
        size_t index = all->next++;
        weft_mutex_unlock(&all->mutex);
        all->task(all->context, index, worker);
        weft_mutex_lock(&all->mutex);
        if (--all->unfinished == 0) weft_signal_all(&all->work_done);
    }
}

static WEFT_THREAD_FUNCTION work(void *argument) {
    const Worker *worker = argument;
    weft_Workers *all = worker->all;
    weft_mutex_lock(&all->mutex);
    for (drain(all, worker->number); !all->stopping; drain(all, worker->number))
        weft_signal_wait(&all->work_arrived, &all->mutex);
    weft_mutex_unlock(&all->mutex);
    return 0;
}

/* Threads that the system refuses are done without. */
bool weft_ensure_workers(const weft_World *world) {
    weft_Host *host = world->host;
    if (!host->workers && host->desc.threads > 1) {
        weft_Workers *all = host->workers = weft_allocate_zeroed(world, 1, sizeof *all);
        if (!all) return false;
        weft_mutex_create(&all->mutex);
        weft_signal_create(&all->work_arrived);
        weft_signal_create(&all->work_done);
        for (; all->started + 1 < host->desc.threads; all->started++) {
            Worker *worker = &all->workers[all->started];
            worker->all = all;
            worker->number = all->started + 1;
            if (!weft_thread_start(&worker->thread, work, worker)) break;
        }
    }
    return host->workers && host->workers->started;
}

void weft_stop_workers(weft_World *world) {
    weft_Workers *all = world->host->workers;
    if (!all) return;
    weft_mutex_lock(&all->mutex);
    all->stopping = true;
    weft_signal_all(&all->work_arrived);
    weft_mutex_unlock(&all->mutex);
    for (int i = 0; i < all->started; i++) weft_thread_join(all->workers[i].thread);
    weft_signal_destroy(&all->work_arrived);
    weft_signal_destroy(&all->work_done);
    weft_mutex_destroy(&all->mutex);
    weft_free(world, all);
    world->host->workers = NULL;
}

void weft_start_tasks(const weft_World *world, size_t count, weft_Task *task, void *context) {
    weft_Workers *all = world->host->workers;
    weft_mutex_lock(&all->mutex);
    all->task = task;
    all->context = context;
    all->next = 0;
    all->count = all->unfinished = count;
    weft_mutex_unlock(&all->mutex);
    if (count > 1) weft_signal_all(&all->work_arrived);
}

void weft_finish_tasks(const weft_World *world) {
    weft_Workers *all = world->host->workers;
    weft_mutex_lock(&all->mutex);
    drain(all, 0);
    while (all->unfinished) weft_signal_wait(&all->work_done, &all->mutex);
    all->task = NULL;
    weft_mutex_unlock(&all->mutex);
}

void weft_parallel_for(const weft_World *world, size_t count, weft_Task *task, void *context) {
    if (count > 1 && weft_ensure_workers(world) && !world->host->workers->task) {
        weft_start_tasks(world, count, task, context);
        weft_finish_tasks(world);
        return;
    }
    int worker = weft_current_worker(world);
    for (size_t index = 0; index < count; index++) task(context, index, worker);
}

int weft_thread_count(const weft_World *world) { return world->host->desc.threads; }

int weft_current_worker(const weft_World *world) {
    const weft_Workers *all = world->host->workers;
    for (int i = 0; all && i < all->started; i++)
        if (weft_thread_is_current(all->workers[i].thread)) return i + 1;
    return 0;
}

void weft_lock(const weft_World *world) {
    if (world->host->workers) weft_mutex_lock(&world->host->workers->mutex);
}

void weft_unlock(const weft_World *world) {
    if (world->host->workers) weft_mutex_unlock(&world->host->workers->mutex);
}

int weft_core_count(void) { return weft_platform_cores(); }
double weft_clock(void) { return weft_platform_seconds(); }
