#include "timeline.h"

#include <math.h>

static bool is_uneven(const weft_AnimationAsset *animation) {
    return animation->durations.count > 1;
}

uint32_t weftp_frame_in_slot(const weftp_Timeline *timeline, uint32_t slot) {
    weft_PlayDirection direction = timeline->animation->direction;
    uint32_t frame = slot < timeline->lap_slots ? slot : slot % timeline->lap_slots;
    if (frame >= timeline->frames) frame = timeline->lap_slots - frame;
    bool reversed =
        direction == weft_PlayDirection_reverse || direction == weft_PlayDirection_pingpong_reverse;
    return reversed ? timeline->frames - 1 - frame : frame;
}

/* The build has checked that an uneven animation has a duration for each frame. */
static float seconds_of(const weftp_Timeline *timeline, uint32_t slot) {
    return timeline->animation->durations.items[weftp_frame_in_slot(timeline, slot)];
}

static float seconds_before(const weftp_Timeline *timeline, uint32_t slot) {
    float seconds = 0;
    for (uint32_t i = 0; i < slot; i++) seconds += seconds_of(timeline, i);
    return seconds;
}

weftp_Timeline weftp_timeline(const weft_AnimationAsset *animation) {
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
    if (is_uneven(animation)) {
        uint32_t laps = timeline.slots / timeline.lap_slots;
        timeline.lap_seconds = seconds_before(&timeline, timeline.lap_slots);
        timeline.seconds = (float)laps * timeline.lap_seconds +
                           seconds_before(&timeline, timeline.slots % timeline.lap_slots);
        return timeline;
    }
    if (animation->durations.count) timeline.fps = 1 / animation->durations.items[0];
    timeline.seconds = timeline.fps > 0 ? (float)timeline.slots / timeline.fps : INFINITY;
    return timeline;
}

uint32_t weftp_slot_at(const weftp_Timeline *timeline, float time) {
    uint32_t last = timeline->slots - 1;
    if (!(time > 0)) return 0;
    if (!is_uneven(timeline->animation)) {
        float place = time * timeline->fps;
        return place < (float)timeline->slots ? (uint32_t)place : last;
    }
    if (time >= timeline->seconds) return last;
    float laps = floorf(time / timeline->lap_seconds), end = 0;
    time -= laps * timeline->lap_seconds;
    uint32_t slot = 0;
    for (; slot + 1 < timeline->lap_slots; slot++) {
        end += seconds_of(timeline, slot);
        if (time < end) break;
    }
    slot += (uint32_t)laps * timeline->lap_slots;
    return slot < last ? slot : last;
}

uint32_t weftp_slot_at_share(const weftp_Timeline *timeline, float share) {
    if (is_uneven(timeline->animation)) return weftp_slot_at(timeline, share * timeline->seconds);
    return (uint32_t)(share * 0.9999f * (float)timeline->slots);
}

void weftp_show_slot(const weftp_Timeline *timeline, uint32_t slot, weft_Sprite *sprite) {
    const weft_AnimationAsset *animation = timeline->animation;
    uint32_t frame = weftp_frame_in_slot(timeline, slot);
    sprite->sheet = animation->sheet;
    sprite->frame = animation->frames.count ? animation->frames.items[frame]
                                            : (uint16_t)(animation->first + frame);
}
