#include "clock.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

double weft_clock(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

void weftp_sleep_seconds(double seconds) {
    if (seconds > 0) Sleep((DWORD)(seconds * 1000));
}

#elif defined(WEFTP_IN_PAGE)

#include <emscripten.h>

/* These two are in browser.js. */
double weftp_page_hidden_seconds(void);
void weftp_page_wait(double seconds);

/* No time passes for a hidden page, so it has none to make up for when it is shown again. */
double weft_clock(void) { return emscripten_get_now() / 1000 - weftp_page_hidden_seconds(); }

void weftp_sleep_seconds(double seconds) { weftp_page_wait(seconds); }

#else

#include <time.h>

double weft_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void weftp_sleep_seconds(double seconds) {
    if (!(seconds > 0)) return;
    struct timespec span = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    nanosleep(&span, NULL);
}

#endif
