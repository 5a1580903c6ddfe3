/* Turns the time that passes into fixed steps. It reads no clock itself. */
#ifndef WEFTP_APP_PACER_H
#define WEFTP_APP_PACER_H

#include <stdbool.h>

typedef struct weftp_Pacer {
    double step_seconds;
    double time_scale;
    double owed; /* game time that has not been stepped yet */
    bool paused;
    int single_steps;
} weftp_Pacer;

/* A longer frame counts as this long: after a stall, or when steps take longer than they last, the
 * game slows down instead of falling ever further behind. */
#define WEFTP_LONGEST_FRAME 0.1

static inline void weftp_pacer_add(weftp_Pacer *pacer, double seconds) {
    if (pacer->paused || !(seconds > 0)) return;
    pacer->owed +=
        (seconds < WEFTP_LONGEST_FRAME ? seconds : WEFTP_LONGEST_FRAME) * pacer->time_scale;
}

/* Whether to run a step now. */
static inline bool weftp_pacer_take(weftp_Pacer *pacer) {
    if (pacer->single_steps > 0) {
        pacer->single_steps--;
        return true;
    }
    if (pacer->paused || pacer->owed < pacer->step_seconds) return false;
    pacer->owed -= pacer->step_seconds;
    return true;
}

/* How far to draw from the previous step to the latest. A paused game shows what is there. */
static inline float weftp_pacer_alpha(const weftp_Pacer *pacer) {
    if (pacer->paused || pacer->owed >= pacer->step_seconds) return 1;
    return (float)(pacer->owed / pacer->step_seconds);
}

#endif
