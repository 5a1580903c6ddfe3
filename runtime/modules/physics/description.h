/* What an entity's components say about its body and its collider, with no row or cache. */
#ifndef WEFTP_DESCRIPTION_H
#define WEFTP_DESCRIPTION_H

#include "body.h"

typedef struct Description {
    Body body; /* as if no collider were attached to it */
    Collider collider;
    ColliderDetail detail; /* without its figure, its body and its family */
    Vec turn;
    float inner_radius;
    const char *fault; /* what is wrong with the components, or NULL */

    /* What a figure is made from. */
    Vec centroid; /* in the frame of the points */
    union {
        Shape hull;
        Ring ring;
        Chain chain;
    } outline;
} Description;

/* False for a NaN too. */
static inline bool is_usable_pose(Vec position, float angle) {
    return within(position, MAX_COORDINATE) && fabsf(angle) <= MAX_COORDINATE;
}

/* From the first WATCHED_COMPONENTS of an entity, NULL where absent. */
void weftp_describe(const weft_World *world, const void *const *components,
                    Description *description);
/* NULL for a shape that needs none, and when memory runs out. */
Figure *weftp_make_figure(weftp_Heap *heap, const Description *description);

#endif
