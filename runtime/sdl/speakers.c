/* Decodes and plays sounds and music with SDL_mixer. */
#include "desktop.h"

#include <SDL_mixer.h>
#include <stdlib.h>

enum { SAMPLE_RATE = 44100, BUFFER_FRAMES = 1024, FULL_PAN = 255 };

/* Music is decoded while it plays, from bytes that must outlive it. */
typedef struct Track {
    Mix_Music *music;
    void *bytes;
} Track;

struct weftp_AudioDevice {
    size_t sound_count, track_count;
    Mix_Chunk **sounds; /* NULL until loaded */
    Track *tracks;
};

static void free_track(Track *track) {
    if (track->music) Mix_FreeMusic(track->music);
    SDL_free(track->bytes);
}

static void free_device(weftp_AudioDevice *device) {
    free(device->sounds);
    free(device->tracks);
    free(device);
}

static weftp_AudioDevice *open_device(size_t sound_count, size_t track_count, weft_Error *error) {
    weft_error(error, "out of memory");
    weftp_AudioDevice *device = malloc(sizeof *device);
    if (!device) return NULL;
    *device =
        (weftp_AudioDevice){sound_count, track_count, calloc(sound_count + 1, sizeof(Mix_Chunk *)),
                            calloc(track_count + 1, sizeof(Track))};
    if (device->sounds && device->tracks) {
        /* Panning needs two channels, whatever the device has. */
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
            Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0) {
            Mix_AllocateChannels(WEFTP_VOICES);
            return device;
        }
        weft_error(error, "%s", SDL_GetError());
    }
    free_device(device);
    return NULL;
}

static void close_device(weftp_AudioDevice *device) {
    Mix_HaltMusic();
    for (size_t i = 0; i < device->sound_count; i++) Mix_FreeChunk(device->sounds[i]);
    for (size_t i = 0; i < device->track_count; i++) free_track(&device->tracks[i]);
    Mix_CloseAudio();
    Mix_Quit();
    free_device(device);
}

static bool load_sound(weftp_AudioDevice *device, size_t sound, const char *path,
                       weft_Error *error) {
    size_t size = 0;
    void *bytes = weftp_read_asset(path, &size);
    Mix_Chunk *chunk = bytes ? Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1) : NULL;
    SDL_free(bytes);
    if (!chunk) return weft_error(error, "%s", Mix_GetError());
    Mix_FreeChunk(device->sounds[sound]);
    device->sounds[sound] = chunk;
    return true;
}

static bool load_track(weftp_AudioDevice *device, size_t track, const char *path,
                       weft_Error *error) {
    size_t size = 0;
    Track fresh = {NULL, weftp_read_asset(path, &size)};
    if (fresh.bytes) fresh.music = Mix_LoadMUS_RW(SDL_RWFromConstMem(fresh.bytes, (int)size), 1);
    if (!fresh.music) {
        SDL_free(fresh.bytes);
        return weft_error(error, "%s", Mix_GetError());
    }
    free_track(&device->tracks[track]);
    device->tracks[track] = fresh;
    return true;
}

static int level(float volume, int full) {
    return volume >= 1 ? full : volume > 0 ? (int)(volume * (float)full + 0.5f) : 0;
}

static bool is_playing(weftp_AudioDevice *device, int voice) {
    (void)device;
    return Mix_Playing(voice) != 0;
}

static bool play_sound(weftp_AudioDevice *device, int voice, size_t sound, float left,
                       float right) {
    if (!device->sounds[sound]) return false;
    /* Halting clears a channel's panning, so it comes before the new one is set. */
    Mix_HaltChannel(voice);
    Mix_SetPanning(voice, (Uint8)level(left, FULL_PAN), (Uint8)level(right, FULL_PAN));
    Mix_PlayChannel(voice, device->sounds[sound], 0);
    return true;
}

static void set_sound_volume(weftp_AudioDevice *device, float volume) {
    (void)device;
    Mix_Volume(-1, level(volume, MIX_MAX_VOLUME));
}

static void play_track(weftp_AudioDevice *device, size_t track, bool loop) {
    if (device->tracks[track].music) Mix_PlayMusic(device->tracks[track].music, loop ? -1 : 1);
}

static void stop_track(weftp_AudioDevice *device) {
    (void)device;
    Mix_HaltMusic();
}

static void set_track_volume(weftp_AudioDevice *device, float volume) {
    (void)device;
    Mix_VolumeMusic(level(volume, MIX_MAX_VOLUME));
}

const weftp_Speakers weftp_sdl_speakers = {.open = open_device,
                                           .close = close_device,
                                           .load_sound = load_sound,
                                           .load_track = load_track,
                                           .is_playing = is_playing,
                                           .play_sound = play_sound,
                                           .set_sound_volume = set_sound_volume,
                                           .play_track = play_track,
                                           .stop_track = stop_track,
                                           .set_track_volume = set_track_volume};
