#include "crew.h"

#include <assert.h>

#include "atomic.h"
#include "thread.h"

/* A seat goes from idle to offered, to taken by whoever swaps first, and back to idle. */
enum { SEAT_IDLE, SEAT_OFFERED, SEAT_TAKEN, SEAT_DISMISSED };

/* After so many looks, the thread that is waited for may need this one's core. */
enum { PATIENT_LOOKS = 4096 };

static void wait_a_moment(uint32_t looks) {
    if (looks > PATIENT_LOOKS)
        weftp_thread_yield();
    else
        weftp_thread_pause();
}

static void take_if_offered(weftp_Crew *crew, int member) {
    uint32_t *state = &crew->seats[member].state;
    if (!weftp_atomic_replace(state, SEAT_OFFERED, SEAT_TAKEN)) return;
    crew->part(crew->context, member);
    weftp_atomic_store(state, SEAT_IDLE);
}

static void serve(void *context, size_t task, int worker) {
    (void)worker;
    weftp_Crew *crew = context;
    int member = (int)task + 1;
    for (uint32_t looks = 0;; looks++) {
        uint32_t state = weftp_atomic_load(&crew->seats[member].state);
        if (state == SEAT_DISMISSED) return;
        if (state == SEAT_OFFERED) {
            take_if_offered(crew, member);
            looks = 0;
        } else {
            wait_a_moment(looks);
        }
    }
}

void weftp_crew_gather(weftp_Crew *crew, weftp_Pool *pool, int size) {
    assert(size >= 1 && size <= WEFTP_MAX_CREW);
    crew->pool = pool;
    crew->size = size;
    for (int member = 1; member < size; member++) crew->seats[member].state = SEAT_IDLE;
    if (size > 1) weftp_pool_start(pool, (size_t)size - 1, serve, crew);
}

void weftp_crew_run(weftp_Crew *crew, weftp_Part *part, void *context) {
    crew->part = part;
    crew->context = context;
    for (int member = 1; member < crew->size; member++)
        weftp_atomic_store(&crew->seats[member].state, SEAT_OFFERED);
    part(context, 0);
    for (int member = 1; member < crew->size; member++) take_if_offered(crew, member);
    for (int member = 1; member < crew->size; member++)
        for (uint32_t looks = 0; weftp_atomic_load(&crew->seats[member].state) != SEAT_IDLE;)
            wait_a_moment(looks++);
}

void weftp_crew_dismiss(weftp_Crew *crew) {
    for (int member = 1; member < crew->size; member++)
        weftp_atomic_store(&crew->seats[member].state, SEAT_DISMISSED);
    if (crew->size > 1) weftp_pool_finish(crew->pool);
    crew->size = 1;
}
