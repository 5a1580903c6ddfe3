/* What weft/audio lends the app: a mixer, which decides what the speakers play. */
#ifndef WEFTP_AUDIO_SERVICES_H
#define WEFTP_AUDIO_SERVICES_H

#include "core/core.h"
#include "cues.h"
#include "speakers.h"

typedef struct weftp_Mixer weftp_Mixer;

typedef struct weftp_AudioServices {
    /* NULL when the world has no sounds to play or the machine no way to play them. */
    weftp_Mixer *(*open_mixer)(weft_World *world, const weftp_Speakers *speakers);
    void (*close_mixer)(weftp_Mixer *mixer);
    /* Starts the sounds sent since the last call, and follows Audio and the LoopingSounds. Sounds
     * are heard from the world's Listeners, or from `spare_ears` if it has none. */
    void (*update)(weftp_Mixer *mixer, const weftp_Ears *spare_ears);
    /* From `path`, or from the asset's own file if that is NULL. */
    bool (*load_sound)(weftp_Mixer *mixer, uint32_t sound, const char *path, weft_Error *error);
    bool (*load_track)(weftp_Mixer *mixer, uint32_t track, const char *path, weft_Error *error);
    /* Plays a sound on this machine only, unpanned, at the next update. It changes nothing in the
     * world, and may be called from a `ui` system. A NULL mixer or no sound does nothing. */
    void (*play_local)(weftp_Mixer *mixer, uint32_t sound);
} weftp_AudioServices;

/* NULL in a world without the module. */
static inline const weftp_AudioServices *weftp_audio_of(const weft_World *world) {
    return weftp_services(world, weft_audio_Module);
}

#endif
