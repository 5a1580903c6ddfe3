/* Sounds on their way from the simulation to the mixer. */
#ifndef WEFTP_AUDIO_CUES_H
#define WEFTP_AUDIO_CUES_H

#include "weft_audio.h"

enum { WEFTP_MAX_CUES = 64, WEFTP_MAX_EARS = 16 };

/* A sound, and how loud it is on each side, from 0 to 1. */
typedef struct weftp_Cue {
    weft_Sound sound;
    float left, right;
} weftp_Cue;

/* Where positional sounds are heard from. */
typedef struct weftp_Ears {
    weft_Vec2 places[WEFTP_MAX_EARS];
    size_t count;
} weftp_Ears;

static inline void weftp_add_ear(weftp_Ears *ears, float x, float y) {
    if (ears->count < WEFTP_MAX_EARS) ears->places[ears->count++] = (weft_Vec2){x, y};
}

/* However often a sound is sent between two frames, only the loudest is kept: copies that start
 * together would only distort. */
typedef struct weftp_Cues {
    weftp_Cue items[WEFTP_MAX_CUES];
    size_t count;
    weftp_Ears ears;
} weftp_Cues;

/* Until this is called, the world's sounds are dropped. NULL when memory runs out. */
weftp_Cues *weftp_listen(weft_World *world);

#endif
