/* The time of impact of a shape that is cast: moved in a straight line, without turning.
 *
 * It is exact, not iterated, and is given as a fraction of the motion. */
#ifndef WEFTP_TIME_OF_IMPACT_H
#define WEFTP_TIME_OF_IMPACT_H

#include "shape.h"

typedef enum CastResult { CAST_MISS, CAST_HIT, CAST_OVERLAP } CastResult;

typedef struct Impact {
    float fraction;
    Vec normal; /* out of the target */
} Impact;

/* Moves a shape without turning it until it is `depth` inside the target. CAST_OVERLAP when it
 * starts deeper than that. A circle of radius 0 is a ray. */
CastResult weftp_cast(const Shape *mover, Vec motion, const Shape *target, float depth,
                      Impact *impact);
/* Where two shapes touch, given the normal out of the target. */
Vec weftp_meeting_point(const Shape *mover, const Shape *target, Vec normal);

#endif
