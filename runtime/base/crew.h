/* A crew: some of a pool's threads, kept awake for a job of many short phases. Waking a thread
 * takes tens of microseconds, and passing a phase to a crew well under one. */
#ifndef WEFTP_CREW_H
#define WEFTP_CREW_H

#include "pool.h"

enum { WEFTP_MAX_CREW = 16 };

/* One member's part of a phase. */
typedef void weftp_Part(void *context, int member);

typedef struct weftp_Seat {
    uint32_t state;
    char own_cache_line[124];
} weftp_Seat;

typedef struct weftp_Crew {
    weftp_Pool *pool;
    int size; /* with the caller, who is member 0 */
    weftp_Part *part;
    void *context;
    weftp_Seat seats[WEFTP_MAX_CREW];
} weftp_Crew;

/* The pool must be idle, and stays busy until the crew is dismissed. A crew of one needs none. */
void weftp_crew_gather(weftp_Crew *crew, weftp_Pool *pool, int size);
/* Runs each member's part once, as a rule on that member's thread, and waits for them all. The
 * caller does the part of a member that is late. */
void weftp_crew_run(weftp_Crew *crew, weftp_Part *part, void *context);
void weftp_crew_dismiss(weftp_Crew *crew);

#endif
