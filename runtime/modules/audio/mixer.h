/* The mixer, which decides what each voice plays. A shot is a sound that plays once. */
#ifndef WEFTP_AUDIO_MIXER_H
#define WEFTP_AUDIO_MIXER_H

#include "services.h"

enum {
    WEFTP_SHOTS = 32,
    WEFTP_LOOPS = 32,
    WEFTP_LOOP_VOICES = 2 * WEFTP_LOOPS, /* those that have been replaced need time to fade */
    WEFTP_FIRST_TRACK_VOICE = WEFTP_SHOTS + WEFTP_LOOP_VOICES
};

typedef struct weftp_Shot {
    weftp_Cue cue;
    uint64_t began; /* by the count of shots begun */
} weftp_Shot;

typedef struct weftp_SoundLoop {
    weft_Entity entity; /* null once it has been let go */
    weft_Sound sound;
    float chance; /* its pitch's random factor */
} weftp_SoundLoop;

/* It has a clip or a stream, or neither if its file is faulty. */
typedef struct weftp_Track {
    weftp_Clip clip;
    weftp_Stream *stream;
} weftp_Track;

struct weftp_Mixer {
    weft_World *world;
    const weftp_Speakers *speakers;
    weftp_AudioDevice *device;
    weftp_Cues *cues;
    weftp_Clip *sounds;  /* in the order of their catalog */
    weftp_Track *tracks; /* likewise */
    size_t sound_count, track_count;

    /* The shots', the loops', then one for each track. Lock the device to touch them. */
    weftp_Voice *voices;
    weftp_Shot shots[WEFTP_SHOTS];
    weftp_SoundLoop loops[WEFTP_LOOP_VOICES];
    uint64_t shots_begun;
    weft_Track playing;
    weftp_Track *streaming; /* or NULL */
    weft_Random random;     /* this machine's own, never the world's */
};

static inline weftp_Clip weftp_clip_of(const weftp_Mixer *mixer, weft_Sound sound) {
    return mixer->sounds[weft_names_index(weft_sound_names(mixer->world), sound)];
}

static inline float weftp_roll_pitch(weftp_Mixer *mixer, weft_Sound sound) {
    float range = weft_sound_entry(mixer->world, sound)->pitch_range;
    return 1 + weft_random_range(&mixer->random, -range, range);
}

/* Each of these does its part of a frame, at that volume. */
void weftp_start_shots(weftp_Mixer *mixer, float volume);
void weftp_follow_loops(weftp_Mixer *mixer, float volume);
void weftp_follow_music(weftp_Mixer *mixer, float volume);

#endif
