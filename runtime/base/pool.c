#include "pool.h"

#include <assert.h>
#include <string.h>

#include "thread.h"

typedef struct Worker {
    weftp_Thread thread;
    weftp_Pool *pool;
    int number; /* from 1 */
} Worker;

struct weftp_Pool {
    weftp_Mutex mutex;
    weftp_Signal work_arrived, work_done;
    weft_Task *task; /* NULL between batches */
    void *context;
    size_t next, count, unfinished;
    bool stopping;
    int started;
    Worker workers[WEFTP_MAX_THREADS];
};

int weftp_core_count(void) { return weftp_online_cores(); }

/* Called and left with the mutex held. */
static void drain(weftp_Pool *pool, int worker) {
    while (pool->next < pool->count) {
        size_t index = pool->next++;
        weftp_mutex_unlock(&pool->mutex);
        pool->task(pool->context, index, worker);
        weftp_mutex_lock(&pool->mutex);
        if (--pool->unfinished == 0) weftp_signal_all(&pool->work_done);
    }
}

static WEFTP_THREAD_FUNCTION work(void *argument) {
    const Worker *worker = argument;
    weftp_Pool *pool = worker->pool;
    weftp_mutex_lock(&pool->mutex);
    for (drain(pool, worker->number); !pool->stopping; drain(pool, worker->number))
        weftp_signal_wait(&pool->work_arrived, &pool->mutex);
    weftp_mutex_unlock(&pool->mutex);
    return 0;
}

weftp_Pool *weftp_pool_create(const weftp_Heap *heap, int threads) {
    assert(threads <= WEFTP_MAX_THREADS);
    weftp_Pool *pool = weftp_heap_reallocate(heap, NULL, sizeof *pool);
    if (!pool) return NULL;
    memset(pool, 0, sizeof *pool);
    weftp_mutex_create(&pool->mutex);
    weftp_signal_create(&pool->work_arrived);
    weftp_signal_create(&pool->work_done);
    for (; pool->started + 1 < threads; pool->started++) {
        Worker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        worker->number = pool->started + 1;
        if (!weftp_thread_start(&worker->thread, work, worker)) break;
    }
    return pool;
}

void weftp_pool_destroy(const weftp_Heap *heap, weftp_Pool *pool) {
    if (!pool) return;
    weftp_mutex_lock(&pool->mutex);
    pool->stopping = true;
    weftp_signal_all(&pool->work_arrived);
    weftp_mutex_unlock(&pool->mutex);
    for (int i = 0; i < pool->started; i++) weftp_thread_join(pool->workers[i].thread);
    weftp_signal_destroy(&pool->work_arrived);
    weftp_signal_destroy(&pool->work_done);
    weftp_mutex_destroy(&pool->mutex);
    weftp_heap_reallocate(heap, pool, 0);
}

void weftp_pool_start(weftp_Pool *pool, size_t count, weft_Task *task, void *context) {
    weftp_mutex_lock(&pool->mutex);
    assert(!pool->task);
    pool->task = task;
    pool->context = context;
    pool->next = 0;
    pool->count = pool->unfinished = count;
    weftp_mutex_unlock(&pool->mutex);
    weftp_signal_all(&pool->work_arrived);
}

void weftp_pool_finish(weftp_Pool *pool) {
    weftp_mutex_lock(&pool->mutex);
    drain(pool, 0);
    while (pool->unfinished) weftp_signal_wait(&pool->work_done, &pool->mutex);
    pool->task = NULL;
    weftp_mutex_unlock(&pool->mutex);
}

bool weftp_pool_is_busy(const weftp_Pool *pool) { return pool->task != NULL; }
bool weftp_pool_has_workers(const weftp_Pool *pool) { return pool && pool->started; }

int weftp_pool_current_worker(const weftp_Pool *pool) {
    for (int i = 0; pool && i < pool->started; i++)
        if (weftp_thread_is_current(pool->workers[i].thread)) return pool->workers[i].number;
    return 0;
}

void weftp_pool_lock(weftp_Pool *pool) {
    if (pool) weftp_mutex_lock(&pool->mutex);
}

void weftp_pool_unlock(weftp_Pool *pool) {
    if (pool) weftp_mutex_unlock(&pool->mutex);
}
