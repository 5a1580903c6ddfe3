/* An animation laid out in time. A slot is one showing of one frame; a lap is the slots after which
 * they repeat, which for a pingpong is there and back without showing the ends twice. */
#ifndef WEFTP_RENDER_TIMELINE_H
#define WEFTP_RENDER_TIMELINE_H

#include "weft_render.h"

typedef struct weftp_Timeline {
    const weft_AnimationAsset *animation;
    uint32_t frames, lap_slots;
    uint32_t slots; /* of one lap, if it never ends */
    float fps;      /* if all frames last equally long */
    float lap_seconds, seconds;
    bool ends;
} weftp_Timeline;

weftp_Timeline weftp_timeline(const weft_AnimationAsset *animation);
/* Any time gives a slot that exists. */
uint32_t weftp_slot_at(const weftp_Timeline *timeline, float time);
/* `share` is of the whole timeline, from 0 up to 1. */
uint32_t weftp_slot_at_share(const weftp_Timeline *timeline, float share);
/* Which of the animation's frames a slot shows, from 0. */
uint32_t weftp_frame_in_slot(const weftp_Timeline *timeline, uint32_t slot);
/* Sets the sprite's sheet and frame. */
void weftp_show_slot(const weftp_Timeline *timeline, uint32_t slot, weft_Sprite *sprite);

#endif
