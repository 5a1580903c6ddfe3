/* Which voice plays which sound, which music plays, and where sounds are heard from. */
#include <stdlib.h>

#include <weft/assets.h>

#include "services.h"

typedef struct Voice {
    weft_Sound sound;
    uint64_t began; /* by the count of sounds begun */
} Voice;

struct weftp_Mixer {
    weft_World *world;
    const weftp_Speakers *speakers;
    weftp_AudioDevice *device;
    weft_Track playing;
    Voice voices[WEFTP_VOICES];
    uint64_t sounds_begun;
};

typedef bool Loader(weftp_AudioDevice *device, size_t index, const char *path, weft_Error *error);

static bool load(const weftp_Mixer *mixer, Loader *loader, const char *noun, int index,
                 const char *file, const char *path, weft_Error *error) {
    char own_path[WEFT_MAX_PATH];
    weft_Error cause = {"its path is too long"};
    bool found = path || weft_asset_path(mixer->world, file, own_path, sizeof own_path);
    if (found && loader(mixer->device, (size_t)index, path ? path : own_path, &cause)) return true;
    return weft_error(error, "cannot load %s '%s': %s", noun, path ? path : file, cause.message);
}

static bool load_sound(weftp_Mixer *mixer, uint32_t sound, const char *path, weft_Error *error) {
    const weft_SoundAsset *asset = weft_sound_entry(mixer->world, sound);
    if (!asset) return weft_error(error, "the schema has no such sound");
    int index = weft_names_index(weft_sound_names(mixer->world), sound);
    return load(mixer, mixer->speakers->load_sound, "sound", index, asset->file, path, error);
}

static bool load_track(weftp_Mixer *mixer, uint32_t track, const char *path, weft_Error *error) {
    const weft_MusicAsset *asset = weft_track_entry(mixer->world, track);
    if (!asset) return weft_error(error, "the schema has no such music");
    int index = weft_names_index(weft_track_names(mixer->world), track);
    if (!load(mixer, mixer->speakers->load_track, "music", index, asset->file, path, error))
        return false;
    if (mixer->playing == track) mixer->playing = 0;
    return true;
}

static void load_all(weftp_Mixer *mixer, const weft_Names *names,
                     bool (*load_one)(weftp_Mixer *, uint32_t, const char *, weft_Error *)) {
    weft_Error error;
    for (uint32_t i = 0; i < names->count; i++)
        if (!load_one(mixer, names->items[i].id, NULL, &error))
            weft_warn(mixer->world, "%s; it will be silent", error.message);
}

static weftp_Mixer *open_mixer(weft_World *world, const weftp_Speakers *speakers) {
    const weft_Names *sounds = weft_sound_names(world), *tracks = weft_track_names(world);
    weftp_Mixer *mixer = sounds->count || tracks->count ? calloc(1, sizeof *mixer) : NULL;
    if (!mixer) return NULL;
    weft_Error error;
    mixer->world = world;
    mixer->speakers = speakers;
    mixer->device = speakers->open(sounds->count, tracks->count, &error);
    if (!mixer->device) {
        weft_warn(world, "no audio device (%s); the game will be silent", error.message);
        free(mixer);
        return NULL;
    }
    load_all(mixer, sounds, load_sound);
    load_all(mixer, tracks, load_track);
    weftp_listen(world);
    return mixer;
}

static void close_mixer(weftp_Mixer *mixer) {
    mixer->speakers->close(mixer->device);
    free(mixer);
}

/* A sound at its limit takes its own oldest voice; else a free one; else the oldest of all. */
static int choose_voice(const weftp_Mixer *mixer, weft_Sound sound, int limit) {
    int idle = -1, oldest = 0, oldest_alike = -1, alike = 0;
    for (int i = 0; i < WEFTP_VOICES; i++) {
        if (!mixer->speakers->is_playing(mixer->device, i)) {
            idle = i;
            continue;
        }
        uint64_t began = mixer->voices[i].began;
        if (began < mixer->voices[oldest].began) oldest = i;
        if (mixer->voices[i].sound != sound) continue;
        if (!alike++ || began < mixer->voices[oldest_alike].began) oldest_alike = i;
    }
    if (alike && alike >= limit) return oldest_alike;
    return idle >= 0 ? idle : oldest;
}

static void start_sound(weftp_Mixer *mixer, weftp_Cue cue) {
    size_t index = (size_t)weft_names_index(weft_sound_names(mixer->world), cue.sound);
    int voice = choose_voice(mixer, cue.sound, weft_sound_entry(mixer->world, cue.sound)->voices);
    if (mixer->speakers->play_sound(mixer->device, voice, index, cue.left, cue.right))
        mixer->voices[voice] = (Voice){cue.sound, ++mixer->sounds_begun};
}

static void follow_music(weftp_Mixer *mixer, const weft_Audio *audio) {
    const weftp_Speakers *speakers = mixer->speakers;
    const weft_MusicAsset *asset = weft_track_entry(mixer->world, audio->music);
    bool changed = audio->music != mixer->playing;
    mixer->playing = audio->music;
    if (changed) speakers->stop_track(mixer->device);
    if (!asset) return;
    const weft_Volume *own = weft_Volume_get(mixer->world);
    speakers->set_track_volume(mixer->device, audio->volume * audio->music_volume * asset->volume *
                                                  own->master * own->music);
    size_t index = (size_t)weft_names_index(weft_track_names(mixer->world), audio->music);
    if (changed) speakers->play_track(mixer->device, index, asset->loop);
}

static void update(weftp_Mixer *mixer, const weftp_Ears *spare_ears) {
    weftp_Cues *cues = weftp_listen(mixer->world);
    if (!cues) return;
    const weft_Audio *audio = weft_Audio_get(mixer->world);
    const weft_Volume *own = weft_Volume_get(mixer->world);
    mixer->speakers->set_sound_volume(mixer->device, audio->volume * audio->sound_volume *
                                                         own->master * own->sounds);
    for (size_t i = 0; i < cues->count; i++) start_sound(mixer, cues->items[i]);
    cues->count = 0;
    follow_music(mixer, audio);

    cues->ears.count = 0;
    for (weft_listeners_Iter it = weft_listeners_iter(mixer->world); weft_listeners_next(&it);)
        weftp_add_ear(&cues->ears, it.position->x, it.position->y);
    if (!cues->ears.count) cues->ears = *spare_ears;
}

const weftp_AudioServices weftp_audio_services = {.open_mixer = open_mixer,
                                                  .close_mixer = close_mixer,
                                                  .update = update,
                                                  .load_sound = load_sound,
                                                  .load_track = load_track};
