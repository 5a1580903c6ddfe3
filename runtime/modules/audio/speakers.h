/* What the mixer needs of a platform: it decodes files, and plays them where it is told. */
#ifndef WEFTP_AUDIO_SPEAKERS_H
#define WEFTP_AUDIO_SPEAKERS_H

#include <weft/types.h>

enum { WEFTP_VOICES = 32 };

typedef struct weftp_AudioDevice weftp_AudioDevice;

/* Sounds and tracks are numbered from 0. Volumes go from 0 to 1, and are clamped to that. */
typedef struct weftp_Speakers {
    weftp_AudioDevice *(*open)(size_t sound_count, size_t track_count, weft_Error *error);
    void (*close)(weftp_AudioDevice *device);
    /* On failure the old one stays. A track that is replaced stops. */
    bool (*load_sound)(weftp_AudioDevice *device, size_t sound, const char *path,
                       weft_Error *error);
    bool (*load_track)(weftp_AudioDevice *device, size_t track, const char *path,
                       weft_Error *error);

    bool (*is_playing)(weftp_AudioDevice *device, int voice);
    /* Cuts off whatever the voice was playing. False, doing nothing, if the sound is not loaded. */
    bool (*play_sound)(weftp_AudioDevice *device, int voice, size_t sound, float left, float right);
    void (*set_sound_volume)(weftp_AudioDevice *device, float volume);

    void (*play_track)(weftp_AudioDevice *device, size_t track, bool loop);
    void (*stop_track)(weftp_AudioDevice *device);
    void (*set_track_volume)(weftp_AudioDevice *device, float volume);
} weftp_Speakers;

#endif
