/* Hides a rollback's corrections. Each entity that one has moved is drawn where it was, and then
 * closer and closer to where it is. The positions are shifted only while a frame is drawn, so every
 * draw system and camera agrees, and no step sees it. */
#ifndef WEFTP_NET_SMOOTHING_H
#define WEFTP_NET_SMOOTHING_H

#include "base/array.h"
#include "weft_render.h"

typedef struct weftp_Mark {
    weft_Entity entity;
    weft_Prefab prefab;     /* a rollback may give its handle to something else */
    weft_Vec2 offset;       /* while a rollback runs, where it was drawn instead */
    weft_Position position; /* these two are the true ones, while it is shifted */
    weft_LastPose last;
} weftp_Mark;

/* It starts as zero. What does not fit in memory is not smoothed. */
typedef struct weftp_Smoother {
    WEFTP_ARRAY(weftp_Mark) marks;
    WEFTP_ARRAY(weft_Vec2) offsets; /* by entity index, and zero between calls */
} weftp_Smoother;

void weftp_mark_places(weftp_Smoother *smoother, const weft_World *world);
void weftp_measure_corrections(weftp_Smoother *smoother, const weft_World *world);
void weftp_fade_corrections(weftp_Smoother *smoother, double seconds);
/* The second must follow the first before anything else is done to the world. */
void weftp_shift_places(weftp_Smoother *smoother, weft_World *world);
void weftp_restore_places(const weftp_Smoother *smoother, weft_World *world);
void weftp_free_smoother(weftp_Smoother *smoother);

#endif
