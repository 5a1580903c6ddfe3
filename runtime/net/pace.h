/* A guest's idea of the host's time. The host says when each stamped packet arrived, by its own
 * count of steps, so the guest knows which step a packet sent now is in time for. Only recent
 * answers count, which follows a drifting clock and a changing link alike. */
#ifndef WEFTP_NET_PACE_H
#define WEFTP_NET_PACE_H

#include <stdbool.h>
#include <stddef.h>

enum { WEFTP_PACE_SAMPLES = 48 };

/* All in steps. */
typedef struct weftp_Pace {
    double offsets[WEFTP_PACE_SAMPLES], trips[WEFTP_PACE_SAMPLES];
    size_t count;
    double offset;    /* most packets have arrived by the guest's time plus this */
    double trip;      /* there and back, for the middle packet */
    double slow_trip; /* and for most */
} weftp_Pace;

void weftp_add_pace_sample(weftp_Pace *pace, double offset, double trip);
/* How many steps a player's input waits, so that rollbacks are shallower. */
double weftp_input_delay(const weftp_Pace *pace, double step_seconds);
/* The clock after `steps` of time, hurried or held back towards where it should be by then. */
double weftp_steer_clock(double clock, double goal, double steps, double step_seconds);

#endif
