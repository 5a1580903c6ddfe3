/* The systems that play animations. */
#include "animation.h"

#include <math.h>

#include "timeline.h"
#include "weft_render/animate_sprites.h"
#include "weft_render/pose_paused_sprites.h"

/* A step that passes more slots than this sends the events of the first so many. */
enum { MOST_SLOTS_PASSED = 65536 };

/* A time brought within a timeline. */
typedef struct Moment {
    float time, laps; /* that were taken off, if it loops */
    bool finished;
} Moment;

static WEFT_INLINE Moment moment_at(const weftp_Timeline *timeline, float time) {
    float length = timeline->seconds;
    if (time >= 0 && time < length) return (Moment){time, 0, false};
    float laps = timeline->ends ? 0 : floorf(time / length);
    if (!timeline->ends) time -= laps * length;
    return (Moment){time >= length ? length : time > 0 ? time : 0, laps, timeline->ends};
}

/* A first animation keeps its time, so that a crowd can start out of step. */
static float time_of(const weft_Animator *animator) {
    return animator->playing && animator->playing != animator->animation ? 0 : animator->time;
}

void weftp_pose_sprite(const weft_World *world, const weft_Animator *animator,
                       weft_Sprite *sprite) {
    const weft_AnimationAsset *animation = weft_animation_entry(world, animator->animation);
    if (!animation) return;
    weftp_Timeline timeline = weftp_timeline(animation);
    float time = moment_at(&timeline, time_of(animator)).time;
    weftp_show_slot(&timeline, weftp_slot_at(&timeline, time), sprite);
}

static void reach(weft_Outbox *outbox, weft_AnimationFrame event, const weftp_Timeline *timeline,
                  uint32_t slot) {
    event.frame = (uint16_t)weftp_frame_in_slot(timeline, slot);
    for (uint32_t i = 0; i < timeline->animation->events.count; i++)
        if (timeline->animation->events.items[i] == event.frame)
            weft_AnimationFrame_emit(outbox, event);
}

/* Animator.reached is the last slot, from 1. If the step begins in another, the game has put it
 * there, and that one is news too. */
static WEFT_NOINLINE void send_frame_events(weft_Outbox *outbox, weft_Entity entity,
                                            weft_Animator *animator,
                                            const weft_AnimationAsset *animation, float start,
                                            float end) {
    weftp_Timeline timeline = weftp_timeline(animation);
    weft_AnimationFrame event = {entity, animator->animation, 0};
    Moment from = moment_at(&timeline, start), to = moment_at(&timeline, end);
    uint32_t slot = weftp_slot_at(&timeline, from.time), last = weftp_slot_at(&timeline, to.time);
    bool replays = animator->finished && !from.finished && !to.finished;
    if (replays || animator->reached != slot + 1) reach(outbox, event, &timeline, slot);
    double passed = ((double)to.laps - from.laps) * timeline.slots + ((double)last - slot);
    for (uint32_t i = 0; i < MOST_SLOTS_PASSED && i < fabs(passed); i++) {
        slot = passed > 0 ? (slot + 1) % timeline.slots : (slot ? slot : timeline.slots) - 1;
        reach(outbox, event, &timeline, slot);
    }
    animator->reached = last + 1;
}

static void weft_animate_sprites_system(weft_animate_sprites_Row it) {
    weft_Animator *animator = it.animator;
    const weft_AnimationAsset *animation = weft_animation_entry(it.world, animator->animation);
    if (!animation) return;
    weftp_Timeline timeline = weftp_timeline(animation);
    float start = time_of(animator), end = start + it.dt * animator->speed;
    if (animator->playing != animator->animation) animator->reached = 0;
    animator->playing = animator->animation;

    Moment now = moment_at(&timeline, end);
    if (animation->events.count)
        send_frame_events(it.outbox, it.entity, animator, animation, start, end);
    if (now.finished && !animator->finished)
        weft_AnimationEnd_emit(it.outbox, (weft_AnimationEnd){it.entity, animator->animation});
    animator->time = now.time;
    animator->finished = now.finished;
    weftp_show_slot(&timeline, weftp_slot_at(&timeline, now.time), it.sprite);
}

/* It writes only what differs, so that a paused world stays unstamped. */
static void weft_pose_paused_sprites_system(weft_pose_paused_sprites_Row it) {
    const weft_Sprite *sprite = weft_Sprite_get(it.world, it.entity);
    weft_Sprite posed = *sprite;
    weftp_pose_sprite(it.world, it.animator, &posed);
    if (posed.sheet != sprite->sheet || posed.frame != sprite->frame)
        weft_Sprite_set(it.world, it.entity, posed);
}
