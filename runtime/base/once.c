/* Doing something once, whichever threads ask for it. */
#include <weft/internal/base.h>

enum { NOT_BEGUN, UNDER_WAY, DONE };

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static long exchange(weftp_Once *once, long from, long to) {
    return InterlockedCompareExchange(&once->state, to, from);
}
static void give_way(void) { SwitchToThread(); }

#else

#include <sched.h>

static long exchange(weftp_Once *once, long from, long to) {
    return __sync_val_compare_and_swap(&once->state, from, to);
}
static void give_way(void) { sched_yield(); }

#endif

void weftp_once(weftp_Once *once, void (*action)(void)) {
    if (exchange(once, NOT_BEGUN, UNDER_WAY) == NOT_BEGUN) {
        action();
        exchange(once, UNDER_WAY, DONE);
    }
    while (exchange(once, DONE, DONE) != DONE) give_way();
}
