/* Sounds on their way from the simulation to the mixer. */
#ifndef WEFTP_AUDIO_CUES_H
#define WEFTP_AUDIO_CUES_H

#include "voice.h"
#include "weft_audio.h"

enum { WEFTP_MAX_CUES = 64, WEFTP_MAX_EARS = 16, WEFTP_SOUNDS_REMEMBERED = 1024 };

typedef struct weftp_Cue {
    weft_Sound sound;
    weftp_Gain gain;
    float pitch; /* before chance has its say */
} weftp_Cue;

/* Where positional sounds are heard from. */
typedef struct weftp_Ears {
    weft_Vec2 places[WEFTP_MAX_EARS];
    float angles[WEFTP_MAX_EARS]; /* of cameras that turn, so that left is left on the screen */
    size_t count;
    bool are_own; /* of one player among several, so that the world's Listeners do not count */
} weftp_Ears;

static inline void weftp_add_ear(weftp_Ears *ears, float x, float y, float angle) {
    if (ears->count == WEFTP_MAX_EARS) return;
    ears->places[ears->count] = (weft_Vec2){x, y};
    ears->angles[ears->count++] = angle;
}

typedef struct weftp_Cues {
    weftp_Cue items[WEFTP_MAX_CUES];
    size_t count;
    weftp_Ears ears;
    /* The latest sounds, round and round, for a rollback not to repeat. */
    struct {
        uint64_t step;
        weft_Sound sound;
    } played[WEFTP_SOUNDS_REMEMBERED];
    size_t played_count;
} weftp_Cues;

/* Until this is called, the world's sounds are dropped. NULL when memory runs out. */
weftp_Cues *weftp_listen(weft_World *world);

/* How the ears hear a request. False when they do not. */
bool weftp_hear(const weft_World *world, const weftp_Ears *ears, const weft_PlaySound *request,
                weftp_Cue *cue);
/* However often a sound is sent at one pitch between two frames, only the loudest is kept: copies
 * that start together would only distort. */
void weftp_add_cue(const weft_World *world, weftp_Cues *cues, weftp_Cue cue);

#endif
