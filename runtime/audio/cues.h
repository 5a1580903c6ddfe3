/* Sounds on their way from the simulation to a platform's mixer. */
#ifndef WEFT_AUDIO_CUES_H
#define WEFT_AUDIO_CUES_H

#include "weft_audio.h"

enum { WEFT_MAX_CUES = 64, WEFT_MAX_EARS = 16 };

/* A sound, and how loud it is on each side, from 0 to 1. */
typedef struct weft_Cue {
    weft_Sound sound;
    float left, right;
} weft_Cue;

/* However often a sound is sent between two frames, only the loudest is kept: copies that start
 * together would only distort. */
typedef struct weft_Cues {
    weft_Cue items[WEFT_MAX_CUES];
    size_t count;
    weft_Vec2 ears[WEFT_MAX_EARS]; /* where positional sounds are heard from */
    size_t ear_count;
} weft_Cues;

/* Until this is called, the world's sounds are dropped. NULL when memory runs out. */
weft_Cues *weft_listen(weft_World *world);

#endif
