/* The mixer's life, its files, and where sounds are heard from. */
#include "mixer.h"

#include <stdlib.h>

#include <weft/assets.h>

static size_t voice_count(const weftp_Mixer *mixer) {
    return WEFTP_FIRST_TRACK_VOICE + mixer->track_count;
}

static void mix(void *context, int16_t *samples, size_t frames) {
    weftp_Mixer *mixer = context;
    weftp_mix_voices(mixer->voices, voice_count(mixer), samples, frames);
}

static void drop_clip(weftp_Mixer *mixer, weftp_Clip clip) {
    if (!clip.handle) return;
    mixer->speakers->lock(mixer->device);
    for (size_t i = 0; i < voice_count(mixer); i++)
        if (mixer->voices[i].clip.handle == clip.handle) mixer->voices[i] = (weftp_Voice){0};
    mixer->speakers->unlock(mixer->device);
    mixer->speakers->free_clip(clip);
}

static void drop_track(weftp_Mixer *mixer, size_t index) {
    weftp_Track *track = &mixer->tracks[index];
    drop_clip(mixer, track->clip);
    if (track->stream) mixer->speakers->free_stream(track->stream);
    if (track == mixer->streaming) mixer->streaming = NULL;
    mixer->speakers->lock(mixer->device);
    mixer->voices[WEFTP_FIRST_TRACK_VOICE + index].playing = false;
    mixer->speakers->unlock(mixer->device);
}

static bool load(const weftp_Mixer *mixer, const char *noun, const char *file, const char *path,
                 bool streams, weftp_Track *loaded, weft_Error *error) {
    char own_path[WEFT_MAX_PATH];
    weft_Error cause = {"its path is too long"};
    if (path || weft_asset_path(mixer->world, file, own_path, sizeof own_path)) {
        const char *from = path ? path : own_path;
        if (streams) loaded->stream = mixer->speakers->load_stream(from, &cause);
        if (streams ? loaded->stream != NULL
                    : mixer->speakers->load_clip(from, &loaded->clip, &cause))
            return true;
    }
    return weft_error(error, "cannot load %s '%s': %s", noun, path ? path : file, cause.message);
}

static bool load_sound(weftp_Mixer *mixer, uint32_t sound, const char *path, weft_Error *error) {
    const weft_SoundAsset *asset = weft_sound_entry(mixer->world, sound);
    weftp_Track fresh = {0};
    if (!asset) return weft_error(error, "the schema has no such sound");
    if (!load(mixer, "sound", asset->file, path, false, &fresh, error)) return false;
    weftp_Clip *kept = &mixer->sounds[weft_names_index(weft_sound_names(mixer->world), sound)];
    drop_clip(mixer, *kept);
    *kept = fresh.clip;
    return true;
}

static bool load_track(weftp_Mixer *mixer, uint32_t track, const char *path, weft_Error *error) {
    const weft_MusicAsset *asset = weft_track_entry(mixer->world, track);
    weftp_Track fresh = {0};
    if (!asset) return weft_error(error, "the schema has no such music");
    if (!load(mixer, "music", asset->file, path, !(asset->fade > 0), &fresh, error)) return false;
    size_t index = (size_t)weft_names_index(weft_track_names(mixer->world), track);
    drop_track(mixer, index);
    mixer->tracks[index] = fresh;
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

static void free_mixer(weftp_Mixer *mixer) {
    free(mixer->sounds);
    free(mixer->tracks);
    free(mixer->voices);
    free(mixer);
}

static weftp_Mixer *open_mixer(weft_World *world, const weftp_Speakers *speakers) {
    const weft_Names *sounds = weft_sound_names(world), *tracks = weft_track_names(world);
    weftp_Mixer *mixer = sounds->count || tracks->count ? malloc(sizeof *mixer) : NULL;
    if (!mixer) return NULL;
    *mixer = (weftp_Mixer){
        .world = world,
        .speakers = speakers,
        .sounds = calloc(sounds->count + 1, sizeof(weftp_Clip)),
        .tracks = calloc(tracks->count + 1, sizeof(weftp_Track)),
        .sound_count = sounds->count,
        .track_count = tracks->count,
        .voices = calloc(WEFTP_FIRST_TRACK_VOICE + (size_t)tracks->count, sizeof(weftp_Voice)),
        .cues = weftp_listen(world)};
    weft_Error error = {"out of memory"};
    if (mixer->sounds && mixer->tracks && mixer->voices && mixer->cues)
        mixer->device = speakers->open(mix, mixer, &error);
    if (!mixer->device) {
        weft_warn(world, "no audio device (%s); the game will be silent", error.message);
        free_mixer(mixer);
        return NULL;
    }
    load_all(mixer, sounds, load_sound);
    load_all(mixer, tracks, load_track);
    return mixer;
}

static void close_mixer(weftp_Mixer *mixer) {
    for (size_t i = 0; i < mixer->sound_count; i++) drop_clip(mixer, mixer->sounds[i]);
    for (size_t i = 0; i < mixer->track_count; i++) drop_track(mixer, i);
    mixer->speakers->close(mixer->device);
    free_mixer(mixer);
}

/* Listeners face the way that the first camera does. */
static void find_ears(const weft_World *world, const weftp_Ears *spare, weftp_Ears *ears) {
    ears->count = 0;
    for (weft_listeners_Iter it = weft_listeners_iter(world); weft_listeners_next(&it);)
        weftp_add_ear(ears, it.position->x, it.position->y, spare->count ? spare->angles[0] : 0);
    if (!ears->count || spare->are_own) *ears = *spare;
}

static void update(weftp_Mixer *mixer, const weftp_Ears *spare_ears) {
    const weft_Audio *audio = weft_Audio_get(mixer->world);
    const weft_Volume *own = weft_Volume_get(mixer->world);
    float sounds = weftp_share(audio->volume * audio->sound_volume * own->master * own->sounds);
    find_ears(mixer->world, spare_ears, &mixer->cues->ears);
    weftp_start_shots(mixer, sounds);
    weftp_follow_loops(mixer, sounds);
    weftp_follow_music(mixer, audio->volume * audio->music_volume * own->master * own->music);
}

static void play_local(weftp_Mixer *mixer, uint32_t sound) {
    weftp_Cue cue;
    if (mixer && weftp_hear(mixer->world, NULL, &(weft_PlaySound){.sound = sound}, &cue))
        weftp_add_cue(mixer->world, mixer->cues, cue);
}

const weftp_AudioServices weftp_audio_services = {.open_mixer = open_mixer,
                                                  .close_mixer = close_mixer,
                                                  .update = update,
                                                  .load_sound = load_sound,
                                                  .load_track = load_track,
                                                  .play_local = play_local};
