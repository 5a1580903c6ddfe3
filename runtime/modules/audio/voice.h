/* Voices, each of which plays one thing, and their sum. They are shared with the device's thread.
 */
#ifndef WEFTP_AUDIO_VOICE_H
#define WEFTP_AUDIO_VOICE_H

#include "speakers.h"

/* How loud something is on each side, from 0 to 1. */
typedef struct weftp_Gain {
    float left, right;
} weftp_Gain;

typedef struct weftp_Voice {
    bool playing;
    bool loops;
    bool streams; /* it plays the device's stream, and has no clip */
    bool held;    /* it falls silent, and then keeps its place */
    weftp_Clip clip;
    uint64_t position, stride; /* in frames, with 32 bits of fraction */
    weftp_Gain gain, goal;     /* the first glides to the second, so that a change does not click */
    float fade, fade_stride; /* from 0 to 1, and its change in a frame; it stops on falling to 0 */
} weftp_Voice;

/* A voice at the start of a clip, at full strength. */
weftp_Voice weftp_start_voice(weftp_Clip clip, weftp_Gain gain, float pitch);
void weftp_set_pitch(weftp_Voice *voice, float pitch);
/* The seconds are for the whole way. Fading out ends the voice. */
void weftp_fade_in(weftp_Voice *voice, float seconds);
void weftp_fade_out(weftp_Voice *voice, float seconds);

/* As a weftp_Mix. */
void weftp_mix_voices(weftp_Voice *voices, size_t count, int16_t *samples, size_t frames);

/* Long enough for a change not to click, and too short to hear as a fade. */
#define WEFTP_GLIDE_SECONDS 0.01f

static inline float weftp_share(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static inline weftp_Gain weftp_scale_gain(weftp_Gain gain, float factor) {
    return (weftp_Gain){gain.left * factor, gain.right * factor};
}

#endif
