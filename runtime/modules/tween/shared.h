/* What the files of weft/tween share. */
#ifndef WEFTP_TWEEN_SHARED_H
#define WEFTP_TWEEN_SHARED_H

#include "place.h"
#include "weft_physics.h"
#include "weft_render.h"

/* An end counts as reached this share early. Seconds and dt are floats, whose rounding would
 * otherwise make 25 steps of 1/50 fall short of 0.5. */
#define WEFTP_END_TOLERANCE 2e-7

/* Makes the move that was just written a teleport, in a world with weft/render or weft/physics. */
static inline void weftp_mark_jump(weft_World *world, weft_Entity entity) {
    weft_LastPose *drawn = weft_LastPose_mut(world, entity);
    weft_SteppedPose *stepped = weft_SteppedPose_mut(world, entity);
    if (drawn) drawn->valid = false;
    if (stepped) stepped->known = false;
}

static inline weft_Entity weftp_tween_target(weft_Entity entity, const weft_Tween *tween) {
    return weft_is_null(tween->target) ? entity : tween->target;
}

/* complaints.c. A fault that a game repeats in every step is reported once. */
void weftp_complain(weft_World *world, const char *subject, weft_Entity entity, const char *cause);

/* tweens.c. False, with a warning, for a tween that cannot work on any entity. */
bool weftp_check_tween(weft_World *world, weft_Entity target, const weft_Tween *tween,
                       weftp_TweenPlace *place);
/* Likewise, when the target lacks the field. */
bool weftp_check_target(weft_World *world, weft_Entity target, const weft_Tween *tween,
                        const weftp_TweenPlace *place);
/* Keeps its TweenOf right. False when the target is dead, or memory runs out. */
bool weftp_enlist_tween(weft_World *world, weft_Entity entity, weft_Entity target);
/* Begins the target's tweens whose delay is over. */
void weftp_begin_due_tweens(weft_World *world, weft_Entity target);
/* Stops the tweens that overlap a place, or with none all of the target's. Gives how many. */
size_t weftp_stop_tweens_at(weft_World *world, weft_Entity target, const weftp_TweenPlace *place,
                            bool waiting_too);

#endif
