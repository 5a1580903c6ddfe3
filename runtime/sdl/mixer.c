/* Plays the world's sounds and music with SDL_mixer. */
#include "desktop.h"

#include <SDL_mixer.h>
#include <stdlib.h>

#include "audio/cues.h"
#include "weft_render.h"

enum { SAMPLE_RATE = 44100, BUFFER_FRAMES = 1024, VOICES = 32 };

/* Music is decoded while it plays, from bytes that must outlive it. */
typedef struct Track {
    Mix_Music *music;
    void *bytes;
} Track;

struct weftp_Mixer {
    size_t sound_count, track_count;
    Mix_Chunk **sounds; /* in the catalog's order; NULL when broken */
    Track *tracks;
    weft_Track playing;
    struct {
        weft_Sound sound;
        uint64_t began;
    } voices[VOICES];
    uint64_t sounds_begun;
};

static bool load_sound(weftp_Mixer *mixer, const weft_World *world, uint32_t id, const char *path,
                       weft_Error *error) {
    const weft_SoundAsset *asset = weft_sound_entry(world, id);
    if (!asset) return weft_error(error, "the schema has no such sound");
    size_t size = 0;
    void *bytes = weftp_read_asset(world, asset->file, path, &size);
    Mix_Chunk *chunk = bytes ? Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1) : NULL;
    SDL_free(bytes);
    if (!chunk)
        return weft_error(error, "cannot load sound '%s': %s", path ? path : asset->file,
                          Mix_GetError());
    Mix_Chunk **slot = &mixer->sounds[weft_names_index(weft_sound_names(world), id)];
    Mix_FreeChunk(*slot);
    *slot = chunk;
    return true;
}

static void free_track(Track *track) {
    if (track->music) Mix_FreeMusic(track->music);
    SDL_free(track->bytes);
}

static bool load_track(weftp_Mixer *mixer, const weft_World *world, uint32_t id, const char *path,
                       weft_Error *error) {
    const weft_MusicAsset *asset = weft_track_entry(world, id);
    if (!asset) return weft_error(error, "the schema has no such music");
    size_t size = 0;
    Track track = {NULL, weftp_read_asset(world, asset->file, path, &size)};
    if (track.bytes) track.music = Mix_LoadMUS_RW(SDL_RWFromConstMem(track.bytes, (int)size), 1);
    if (!track.music) {
        SDL_free(track.bytes);
        return weft_error(error, "cannot load music '%s': %s", path ? path : asset->file,
                          Mix_GetError());
    }
    Track *slot = &mixer->tracks[weft_names_index(weft_track_names(world), id)];
    free_track(slot);
    *slot = track;
    if (mixer->playing == id) mixer->playing = 0;
    return true;
}

bool weftp_mixer_reload(weftp_Mixer *mixer, const weft_World *world, weft_AssetKind kind,
                        uint32_t id, const char *path, weft_Error *error) {
    return (kind == WEFT_ASSET_SOUND ? load_sound : load_track)(mixer, world, id, path, error);
}

static void load_all(weftp_Mixer *mixer, const weft_World *world, weft_AssetKind kind,
                     const weft_Names *names) {
    weft_Error error;
    for (uint32_t i = 0; names && i < names->count; i++)
        if (!weftp_mixer_reload(mixer, world, kind, names->items[i].id, NULL, &error))
            weft_warn(world, "%s; it will be silent", error.message);
}

weftp_Mixer *weftp_mixer_open(weft_World *world) {
    const weft_Names *sounds = weft_sound_names(world), *tracks = weft_track_names(world);
    size_t sound_count = sounds ? sounds->count : 0, track_count = tracks ? tracks->count : 0;
    if (sound_count + track_count == 0) return NULL;
    /* Panning needs two channels, whatever the device has. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        weft_warn(world, "no audio device (%s); the game will be silent", SDL_GetError());
        return NULL;
    }
    Mix_AllocateChannels(VOICES);
    weftp_Mixer *mixer = calloc(1, sizeof *mixer);
    Mix_Chunk **chunks = calloc(sound_count + 1, sizeof(Mix_Chunk *));
    Track *music = calloc(track_count + 1, sizeof *music);
    if (!mixer || !chunks || !music) {
        free(mixer), free(chunks), free(music);
        Mix_CloseAudio();
        return NULL;
    }
    *mixer = (weftp_Mixer){sound_count, track_count, chunks, music, .playing = 0};
    load_all(mixer, world, WEFT_ASSET_SOUND, sounds);
    load_all(mixer, world, WEFT_ASSET_MUSIC, tracks);
    weftp_listen(world);
    return mixer;
}

void weftp_mixer_close(weftp_Mixer *mixer) {
    if (!mixer) return;
    Mix_HaltMusic();
    for (size_t i = 0; i < mixer->sound_count; i++) Mix_FreeChunk(mixer->sounds[i]);
    for (size_t i = 0; i < mixer->track_count; i++) free_track(&mixer->tracks[i]);
    Mix_CloseAudio();
    Mix_Quit();
    free(mixer->sounds);
    free(mixer->tracks);
    free(mixer);
}

static int level(float volume, int full) {
    return volume >= 1 ? full : volume > 0 ? (int)(volume * (float)full + 0.5f) : 0;
}

/* A sound at its limit takes its own oldest voice; else a free one; else the oldest of all. */
static int choose_voice(const weftp_Mixer *mixer, weft_Sound sound, int limit) {
    int idle = -1, oldest = 0, oldest_alike = -1, alike = 0;
    for (int i = 0; i < VOICES; i++) {
        if (!Mix_Playing(i)) {
            idle = i;
            continue;
        }
        uint64_t began = mixer->voices[i].began;
        if (began < mixer->voices[oldest].began) oldest = i;
        if (mixer->voices[i].sound != sound) continue;
        if (!alike++ || began < mixer->voices[oldest_alike].began) oldest_alike = i;
    }
    return alike && alike >= limit ? oldest_alike : idle >= 0 ? idle : oldest;
}

static void start_sound(weftp_Mixer *mixer, const weft_World *world, weftp_Cue cue) {
    Mix_Chunk *chunk = mixer->sounds[weft_names_index(weft_sound_names(world), cue.sound)];
    if (!chunk) return;
    int voice = choose_voice(mixer, cue.sound, weft_sound_entry(world, cue.sound)->voices);
    mixer->voices[voice].sound = cue.sound;
    mixer->voices[voice].began = ++mixer->sounds_begun;
    /* Halting clears a channel's panning, so it comes before the new one is set. */
    Mix_HaltChannel(voice);
    Mix_SetPanning(voice, (Uint8)level(cue.left, 255), (Uint8)level(cue.right, 255));
    Mix_PlayChannel(voice, chunk, 0);
}

static void follow_music(weftp_Mixer *mixer, const weft_World *world, const weft_Audio *audio) {
    const weft_MusicAsset *asset = weft_track_entry(world, audio->music);
    bool changed = audio->music != mixer->playing;
    mixer->playing = audio->music;
    if (changed) Mix_HaltMusic();
    if (!asset) return;
    Mix_VolumeMusic(level(audio->volume * audio->music_volume * asset->volume, MIX_MAX_VOLUME));
    Mix_Music *music = mixer->tracks[weft_names_index(weft_track_names(world), audio->music)].music;
    if (changed && music) Mix_PlayMusic(music, asset->loop ? -1 : 1);
}

static void add_ear(weftp_Cues *cues, float x, float y) {
    if (cues->ear_count < WEFTP_MAX_EARS) cues->ears[cues->ear_count++] = (weft_Vec2){x, y};
}

static void place_ears(weftp_Cues *cues, const weft_World *world, weft_Vec2 screen) {
    cues->ear_count = 0;
    for (weft_listeners_Iter it = weft_listeners_iter(world); weft_listeners_next(&it);)
        add_ear(cues, it.position->x, it.position->y);
    if (cues->ear_count) return;
    for (weft_cameras_Iter it = weft_cameras_iter(world); weft_cameras_next(&it);) {
        const weft_Position *position = weft_Position_get(world, it.entity);
        if (it.camera->active) add_ear(cues, position->x, position->y);
    }
    if (!cues->ear_count) add_ear(cues, screen.x / 2, screen.y / 2);
}

void weftp_mixer_update(weftp_Mixer *mixer, weft_World *world, weft_Vec2 screen) {
    weftp_Cues *cues = mixer ? weftp_listen(world) : NULL;
    if (!cues) return;
    const weft_Audio *audio = weft_Audio_get(world);
    Mix_Volume(-1, level(audio->volume * audio->sound_volume, MIX_MAX_VOLUME));
    for (size_t i = 0; i < cues->count; i++) start_sound(mixer, world, cues->items[i]);
    cues->count = 0;
    follow_music(mixer, world, audio);
    place_ears(cues, world, screen);
}
