/* A flight is a shape's way through a step: its pivot goes straight, and it turns evenly about it.
 *
 * No formula gives the time at which turning shapes meet. It is found by conservative advancement:
 * each stride is too short to close the gap that there is, plus a little. */
#ifndef WEFTP_FLIGHT_H
#define WEFTP_FLIGHT_H

#include "time_of_impact.h"

typedef struct Flight {
    Shape shape; /* as it is at the time `known` */
    Vec pivot;   /* then */
    float known; /* a fraction of the step */
    Motion motion;
} Flight;

/* Depths are counted from any overlap that two flights begin with. */
typedef struct Tolerance {
    float harmless; /* no deeper than this is no hit */
    float stop;     /* a hit is timed at this depth */
    float stride;   /* how much deeper than harmless they may get between two looks */
} Tolerance;

void weftp_shape_in_flight(const Flight *flight, float fraction, Shape *shape);
/* Around all that it covers. */
Bounds weftp_flight_bounds(const Flight *flight);
/* Whether they begin more than so deep in each other. */
bool weftp_starts_within(const Flight *mover, const Flight *target, float depth);
/* CAST_HIT or CAST_MISS. The normal points out of the target. */
CastResult weftp_cast_flights(const Flight *mover, const Flight *target, Tolerance tolerance,
                              Impact *impact);

#endif
