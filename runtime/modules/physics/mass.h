/* Adding up the parts of a compound. Its mass is shared among its solid colliders by weight. */
#ifndef WEFTP_MASS_H
#define WEFTP_MASS_H

#include "body.h"

/* Start it as zero. */
typedef struct MassSum {
    double weight, x, y, moment;
} MassSum;

/* `centre` is the collider's, in the body's frame. */
static inline void add_mass(MassSum *sum, int flags, const ColliderDetail *detail, Vec centre) {
    double weight = flags & IS_SENSOR ? 0 : detail->weight, x = centre.x, y = centre.y;
    sum->weight += weight;
    sum->x += weight * x;
    sum->y += weight * y;
    sum->moment += weight * (detail->unit_inertia + x * x + y * y);
}

/* A body that is not dynamic, or has nothing solid, stays as its own collider made it. */
static inline void spread_mass(Body *body, MassSum sum) {
    if (!(body->flags & IS_DYNAMIC) || !(sum.weight > 0)) return;
    double x = sum.x / sum.weight, y = sum.y / sum.weight;
    body->pivot = vec((float)x, (float)y);
    set_unit_inertia(body, (float)(sum.moment / sum.weight - x * x - y * y));
}

/* A place in a body's frame. */
typedef struct Frame {
    Vec position;
    float angle;
} Frame;

static inline Vec point_in(Frame frame, Vec point) {
    return add(frame.position, rotate(rotation(frame.angle), point));
}

static inline Frame child_frame(Frame parent, weft_LocalTransform local) {
    return (Frame){point_in(parent, vec(local.x, local.y)), parent.angle + local.angle};
}

static inline bool is_usable_frame(Frame frame) {
    return within(frame.position, MAX_SIZE) && fabsf(frame.angle) <= MAX_COORDINATE;
}

#endif
