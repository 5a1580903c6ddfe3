/* A world's worker threads. They start when first needed, and sleep between batches of tasks. */
#include "core.h"
#include "platform.h"

typedef struct Worker {
    weftp_Thread thread;
    struct weftp_Workers *all;
    int number; /* from 1; the world's own thread is worker 0 */
} Worker;

typedef struct weftp_Workers {
    weftp_Mutex mutex;
    weftp_Signal work_arrived, work_done;
    weft_Task *task; /* NULL between batches */
    void *context;
    size_t next, count, unfinished;
    bool stopping;
    int started;
    Worker workers[WEFTP_MAX_THREADS];
} weftp_Workers;

/* Called and left with the mutex held. */
static void drain(weftp_Workers *all, int worker) {
    while (all->next < all->count) {
        size_t index = all->next++;
        weftp_mutex_unlock(&all->mutex);
        all->task(all->context, index, worker);
        weftp_mutex_lock(&all->mutex);
        if (--all->unfinished == 0) weftp_signal_all(&all->work_done);
    }
}

static WEFTP_THREAD_FUNCTION work(void *argument) {
    const Worker *worker = argument;
    weftp_Workers *all = worker->all;
    weftp_mutex_lock(&all->mutex);
    for (drain(all, worker->number); !all->stopping; drain(all, worker->number))
        weftp_signal_wait(&all->work_arrived, &all->mutex);
    weftp_mutex_unlock(&all->mutex);
    return 0;
}

/* Threads that the system refuses are done without. */
bool weftp_ensure_workers(const weft_World *world) {
    weftp_Host *host = world->host;
    if (!host->workers && host->desc.threads > 1) {
        weftp_Workers *all = host->workers = weftp_allocate_zeroed(world, 1, sizeof *all);
        if (!all) return false;
        weftp_mutex_create(&all->mutex);
        weftp_signal_create(&all->work_arrived);
        weftp_signal_create(&all->work_done);
        for (; all->started + 1 < host->desc.threads; all->started++) {
            Worker *worker = &all->workers[all->started];
            worker->all = all;
            worker->number = all->started + 1;
            if (!weftp_thread_start(&worker->thread, work, worker)) break;
        }
    }
    return host->workers && host->workers->started;
}

void weftp_stop_workers(weft_World *world) {
    weftp_Workers *all = world->host->workers;
    if (!all) return;
    weftp_mutex_lock(&all->mutex);
    all->stopping = true;
    weftp_signal_all(&all->work_arrived);
    weftp_mutex_unlock(&all->mutex);
    for (int i = 0; i < all->started; i++) weftp_thread_join(all->workers[i].thread);
    weftp_signal_destroy(&all->work_arrived);
    weftp_signal_destroy(&all->work_done);
    weftp_mutex_destroy(&all->mutex);
    weftp_free(world, all);
    world->host->workers = NULL;
}

void weftp_start_tasks(const weft_World *world, size_t count, weft_Task *task, void *context) {
    weftp_Workers *all = world->host->workers;
    weftp_mutex_lock(&all->mutex);
    all->task = task;
    all->context = context;
    all->next = 0;
    all->count = all->unfinished = count;
    weftp_mutex_unlock(&all->mutex);
    if (count > 1) weftp_signal_all(&all->work_arrived);
}

void weftp_finish_tasks(const weft_World *world) {
    weftp_Workers *all = world->host->workers;
    weftp_mutex_lock(&all->mutex);
    drain(all, 0);
    while (all->unfinished) weftp_signal_wait(&all->work_done, &all->mutex);
    all->task = NULL;
    weftp_mutex_unlock(&all->mutex);
}

void weft_parallel_for(const weft_World *world, size_t count, weft_Task *task, void *context) {
    if (count > 1 && weftp_ensure_workers(world) && !world->host->workers->task) {
        weftp_start_tasks(world, count, task, context);
        weftp_finish_tasks(world);
        return;
    }
    int worker = weftp_current_worker(world);
    for (size_t index = 0; index < count; index++) task(context, index, worker);
}

int weft_thread_count(const weft_World *world) { return world->host->desc.threads; }

int weftp_current_worker(const weft_World *world) {
    const weftp_Workers *all = world->host->workers;
    for (int i = 0; all && i < all->started; i++)
        if (weftp_thread_is_current(all->workers[i].thread)) return i + 1;
    return 0;
}

void weftp_lock(const weft_World *world) {
    if (world->host->workers) weftp_mutex_lock(&world->host->workers->mutex);
}

void weftp_unlock(const weft_World *world) {
    if (world->host->workers) weftp_mutex_unlock(&world->host->workers->mutex);
}

int weftp_core_count(void) { return weftp_platform_cores(); }
double weft_clock(void) { return weftp_platform_seconds(); }
