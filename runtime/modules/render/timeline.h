/* An animation laid out in time. A slot is one showing of one frame; a lap is the slots after which
 * they repeat, which for a pingpong is there and back without showing the ends twice. */
#ifndef WEFTP_RENDER_TIMELINE_H
#define WEFTP_RENDER_TIMELINE_H

#include <math.h>

#include "weft_render.h"

typedef struct weftp_Timeline {
    const weft_AnimationAsset *animation;
    uint32_t frames, lap_slots;
    uint32_t slots; /* of one lap, if it never ends */
    float fps;      /* if all frames last equally long */
    float seconds;
    bool ends;
} weftp_Timeline;

static inline bool weftp_is_uneven(const weft_AnimationAsset *animation) {
    return animation->durations.count > 1;
}

/* timeline.c: the parts for frames of different durations. The rest is inline, since a step spends
 * it on every animator. */
float weftp_uneven_seconds(const weft_AnimationAsset *animation);
uint32_t weftp_uneven_slot_at(const weft_AnimationAsset *animation, float time);

/* All but its `seconds`. */
static WEFT_INLINE weftp_Timeline weftp_count_slots(const weft_AnimationAsset *animation) {
    uint32_t frames = animation->frames.count ? animation->frames.count : animation->count;
    weftp_Timeline timeline = {.animation = animation,
                               .frames = frames,
                               .lap_slots = frames,
                               .slots = animation->repeat ? frames * animation->repeat : frames,
                               .fps = animation->fps,
                               .ends = animation->repeat || !animation->loop};
    if (animation->direction >= weft_PlayDirection_pingpong && frames > 1) {
        uint32_t passes = animation->repeat ? animation->repeat : 2;
        timeline.lap_slots = 2 * frames - 2;
        timeline.slots = timeline.ends ? 1 + (frames - 1) * passes : timeline.lap_slots;
    }
    return timeline;
}

static WEFT_INLINE weftp_Timeline weftp_timeline(const weft_AnimationAsset *animation) {
    weftp_Timeline timeline = weftp_count_slots(animation);
    if (animation->durations.count) timeline.fps = 1 / animation->durations.items[0];
    timeline.seconds = timeline.fps > 0 ? (float)timeline.slots / timeline.fps : INFINITY;
    if (weftp_is_uneven(animation)) timeline.seconds = weftp_uneven_seconds(animation);
    return timeline;
}

/* Any time gives a slot that exists. */
static WEFT_INLINE uint32_t weftp_slot_at(const weftp_Timeline *timeline, float time) {
    if (!(time > 0)) return 0;
    if (weftp_is_uneven(timeline->animation))
        return weftp_uneven_slot_at(timeline->animation, time);
    float place = time * timeline->fps;
    return place < (float)timeline->slots ? (uint32_t)place : timeline->slots - 1;
}

/* `share` is of the whole timeline, from 0 up to 1. */
static inline uint32_t weftp_slot_at_share(const weftp_Timeline *timeline, float share) {
    if (weftp_is_uneven(timeline->animation))
        return weftp_slot_at(timeline, share * timeline->seconds);
    return (uint32_t)(share * 0.9999f * (float)timeline->slots);
}

/* Which of the animation's frames a slot shows, from 0. */
static WEFT_INLINE uint32_t weftp_frame_in_slot(const weftp_Timeline *timeline, uint32_t slot) {
    weft_PlayDirection direction = timeline->animation->direction;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the build allows no empty animation */
    uint32_t frame = slot < timeline->lap_slots ? slot : slot % timeline->lap_slots;
    if (frame >= timeline->frames) frame = timeline->lap_slots - frame;
    bool reversed =
        direction == weft_PlayDirection_reverse || direction == weft_PlayDirection_pingpong_reverse;
    return reversed ? timeline->frames - 1 - frame : frame;
}

/* Sets the sprite's sheet and frame. */
static WEFT_INLINE void weftp_show_slot(const weftp_Timeline *timeline, uint32_t slot,
                                        weft_Sprite *sprite) {
    const weft_AnimationAsset *animation = timeline->animation;
    uint32_t frame = weftp_frame_in_slot(timeline, slot);
    sprite->sheet = animation->sheet;
    sprite->frame = animation->frames.count ? animation->frames.items[frame]
                                            : (uint16_t)(animation->first + frame);
}

#endif
