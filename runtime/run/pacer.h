/* Turns the time that passes into fixed steps. It reads no clock itself. */
#ifndef WEFT_RUN_PACER_H
#define WEFT_RUN_PACER_H

#include <stdbool.h>

typedef struct weft_Pacer {
    double step_seconds;
    double time_scale;
    double owed; /* game time that has not been stepped yet */
    bool paused;
    int single_steps;
} weft_Pacer;

/* A longer frame counts as this long: after a stall, or when steps take longer than they last, the
 * game slows down instead of falling ever further behind. */
#define WEFT_LONGEST_FRAME 0.1

static inline void weft_pacer_add(weft_Pacer *pacer, double seconds) {
    if (pacer->paused || !(seconds > 0)) return;
    pacer->owed +=
        (seconds < WEFT_LONGEST_FRAME ? seconds : WEFT_LONGEST_FRAME) * pacer->time_scale;
}

/* Whether to run a step now. */
static inline bool weft_pacer_take(weft_Pacer *pacer) {
    if (pacer->single_steps > 0) {
        pacer->single_steps--;
        return true;
    }
    if (pacer->paused || pacer->owed < pacer->step_seconds) return false;
    pacer->owed -= pacer->step_seconds;
    return true;
}

/* How far to draw from the previous step to the latest. A paused game shows what is there. */
static inline float weft_pacer_alpha(const weft_Pacer *pacer) {
    if (pacer->paused || pacer->owed >= pacer->step_seconds) return 1;
    return (float)(pacer->owed / pacer->step_seconds);
}

#endif
