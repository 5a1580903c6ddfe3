/* Worker threads, which sleep between batches of tasks. The thread that owns a pool is worker 0. */
#ifndef WEFTP_POOL_H
#define WEFTP_POOL_H

#include "array.h"

enum { WEFTP_MAX_THREADS = 256 };

typedef struct weftp_Pool weftp_Pool;

int weftp_core_count(void);

/* `threads` counts the owner. Those that the system refuses are done without. */
weftp_Pool *weftp_pool_create(const weftp_Heap *heap, int threads);

/* A batch: the workers begin at once, and the owner joins in when it calls the second. */
void weftp_pool_start(weftp_Pool *pool, size_t count, weft_Task *task, void *context);
void weftp_pool_finish(weftp_Pool *pool);
bool weftp_pool_is_busy(const weftp_Pool *pool);

/* The rest also take NULL, which is a pool of the owner alone. */
void weftp_pool_destroy(const weftp_Heap *heap, weftp_Pool *pool);
bool weftp_pool_has_workers(const weftp_Pool *pool);
int weftp_pool_current_worker(const weftp_Pool *pool);
void weftp_pool_lock(weftp_Pool *pool);
void weftp_pool_unlock(weftp_Pool *pool);

#endif
