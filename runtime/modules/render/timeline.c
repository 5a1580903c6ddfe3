/* Timelines whose frames differ in duration. The build has checked that each frame has one. */
#include "timeline.h"

static float seconds_of(const weftp_Timeline *timeline, uint32_t slot) {
    return timeline->animation->durations.items[weftp_frame_in_slot(timeline, slot)];
}

static float seconds_before(const weftp_Timeline *timeline, uint32_t slot) {
    float seconds = 0;
    for (uint32_t i = 0; i < slot; i++) seconds += seconds_of(timeline, i);
    return seconds;
}

float weftp_uneven_seconds(const weft_AnimationAsset *animation) {
    weftp_Timeline timeline = weftp_count_slots(animation);
    uint32_t laps = timeline.slots / timeline.lap_slots;
    return (float)laps * seconds_before(&timeline, timeline.lap_slots) +
           seconds_before(&timeline, timeline.slots % timeline.lap_slots);
}

uint32_t weftp_uneven_slot_at(const weft_AnimationAsset *animation, float time) {
    weftp_Timeline timeline = weftp_count_slots(animation);
    float lap_seconds = seconds_before(&timeline, timeline.lap_slots);
    float laps = floorf(time / lap_seconds), end = 0;
    uint32_t slot = 0, last = timeline.slots - 1;
    if (!(laps * (float)timeline.lap_slots < (float)timeline.slots)) return last;
    time -= laps * lap_seconds;
    for (; slot + 1 < timeline.lap_slots; slot++) {
        end += seconds_of(&timeline, slot);
        if (time < end) break;
    }
    slot += (uint32_t)laps * timeline.lap_slots;
    return slot < last ? slot : last;
}
