#include "pace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double MOST_PACKETS = 0.85;
/* The delay hides this share of a round trip, up to that many seconds. */
static const double DELAY_SHARE = 0.25, LONGEST_DELAY = 0.07;
/* Time runs at most this much faster or slower, which no player notices, until it is off by more
 * than FAR seconds. That is after a join or an outage, when there is no smooth way. */
static const double GENTLE_RATE = 0.05, FAR = 0.4, CORRECTION_SECONDS = 1;

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double percentile(const double *samples, size_t count, double share) {
    double sorted[WEFTP_PACE_SAMPLES];
    if (count > WEFTP_PACE_SAMPLES) count = WEFTP_PACE_SAMPLES;
    qsort(memcpy(sorted, samples, count * sizeof *sorted), count, sizeof *sorted, ascending);
    return sorted[(size_t)(share * (double)(count - 1) + 0.5)];
}

void weftp_add_pace_sample(weftp_Pace *pace, double offset, double trip) {
    pace->offsets[pace->count % WEFTP_PACE_SAMPLES] = offset;
    pace->trips[pace->count++ % WEFTP_PACE_SAMPLES] = trip;
    pace->offset = percentile(pace->offsets, pace->count, MOST_PACKETS);
    pace->trip = percentile(pace->trips, pace->count, 0.5);
    pace->slow_trip = percentile(pace->trips, pace->count, MOST_PACKETS);
}

double weftp_input_delay(const weftp_Pace *pace, double step_seconds) {
    return fmin(pace->trip * DELAY_SHARE, LONGEST_DELAY / step_seconds);
}

double weftp_steer_clock(double clock, double goal, double steps, double step_seconds) {
    double behind = (goal - clock - steps) * step_seconds;
    if (behind > FAR) return goal;
    if (behind < -FAR) return clock + steps / 2;
    return clock + steps * (1 + fmax(fmin(behind / CORRECTION_SECONDS, GENTLE_RATE), -GENTLE_RATE));
}
