/* Decodes sounds and music with SDL_mixer. It has no pitch and plays one piece of music at a time,
 * so it is given only the stream to play, and the engine mixes the rest in after it. */
#include "desktop.h"

#include <SDL_mixer.h>
#include <stdlib.h>

enum { BUFFER_FRAMES = 1024, FRAME_BYTES = 2 * sizeof(int16_t) };

struct weftp_AudioDevice {
    SDL_mutex *mutex;
    weftp_Mix *mix;
    void *context;
};

/* The bytes must outlive the music. */
struct weftp_Stream {
    Mix_Music *music;
    void *bytes;
};

static void lock(weftp_AudioDevice *device) { SDL_LockMutex(device->mutex); }
static void unlock(weftp_AudioDevice *device) { SDL_UnlockMutex(device->mutex); }

static void SDLCALL after_stream(void *context, Uint8 *bytes, int size) {
    weftp_AudioDevice *device = context;
    lock(device);
    device->mix(device->context, (int16_t *)(void *)bytes, (size_t)size / FRAME_BYTES);
    unlock(device);
}

/* Panning needs two channels, whatever the device has. */
static bool start_audio(weft_Error *error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
        Mix_OpenAudioDevice(WEFTP_FRAMES_A_SECOND, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0)
        return true;
    const char *cause = SDL_GetError(), *driver = "ALSA: ";
    if (SDL_strncmp(cause, driver, SDL_strlen(driver)) == 0) cause += SDL_strlen(driver);
    return weft_error(error, "%s", cause);
}

#if defined(__linux__) || defined(__FreeBSD__)
typedef void AlsaLogger(const char *file, int line, const char *function, int code,
                        const char *format, ...);

static void log_nothing(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* ALSA prints eight lines when it finds no card. SDL loads it at run time, so this does too. */
static bool start_audio_quietly(weft_Error *error) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    void *symbol = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    int (*set_logger)(AlsaLogger *) = NULL;
    memcpy((void *)&set_logger, (const void *)&symbol, sizeof symbol);
    if (set_logger) set_logger(log_nothing);
    bool started = start_audio(error);
    if (set_logger) set_logger(NULL);
    if (alsa) SDL_UnloadObject(alsa);
    return started;
}
#else
static bool start_audio_quietly(weft_Error *error) { return start_audio(error); }
#endif

static weftp_AudioDevice *open_device(weftp_Mix *mix, void *context, weft_Error *error) {
    weft_error(error, "out of memory");
    weftp_AudioDevice *device = malloc(sizeof *device);
    if (!device) return NULL;
    *device = (weftp_AudioDevice){SDL_CreateMutex(), mix, context};
    if (device->mutex && start_audio_quietly(error)) {
        Mix_VolumeMusic(MIX_MAX_VOLUME);
        Mix_SetPostMix(after_stream, device);
        return device;
    }
    if (device->mutex) SDL_DestroyMutex(device->mutex);
    free(device);
    return NULL;
}

static void close_device(weftp_AudioDevice *device) {
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_DestroyMutex(device->mutex);
    free(device);
}

static bool load_clip(const char *path, weftp_Clip *clip, weft_Error *error) {
    size_t size = 0;
    void *bytes = weftp_read_asset(path, &size);
    Mix_Chunk *chunk = bytes ? Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1) : NULL;
    SDL_free(bytes);
    if (!chunk) return weft_error(error, "%s", Mix_GetError());
    *clip = (weftp_Clip){(const int16_t *)(void *)chunk->abuf, chunk->alen / FRAME_BYTES, chunk};
    return true;
}

static void free_clip(weftp_Clip clip) { Mix_FreeChunk(clip.handle); }

static void free_stream(weftp_Stream *stream) {
    if (stream->music) Mix_FreeMusic(stream->music);
    SDL_free(stream->bytes);
    free(stream);
}

static weftp_Stream *load_stream(const char *path, weft_Error *error) {
    weft_error(error, "out of memory");
    weftp_Stream *stream = calloc(1, sizeof *stream);
    if (!stream) return NULL;
    size_t size = 0;
    stream->bytes = weftp_read_asset(path, &size);
    if (stream->bytes)
        stream->music = Mix_LoadMUS_RW(SDL_RWFromConstMem(stream->bytes, (int)size), 1);
    if (stream->music) return stream;
    weft_error(error, "%s", Mix_GetError());
    free_stream(stream);
    return NULL;
}

static void play_stream(weftp_Stream *stream, bool loop) {
    Mix_HaltMusic();
    if (stream) Mix_PlayMusic(stream->music, loop ? -1 : 1);
}

const weftp_Speakers weftp_sdl_speakers = {.open = open_device,
                                           .close = close_device,
                                           .lock = lock,
                                           .unlock = unlock,
                                           .load_clip = load_clip,
                                           .free_clip = free_clip,
                                           .load_stream = load_stream,
                                           .free_stream = free_stream,
                                           .play_stream = play_stream};
