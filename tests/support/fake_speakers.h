/* Speakers with no thread and no files, which a test listens to when it likes. */
#ifndef FAKE_SPEAKERS_H
#define FAKE_SPEAKERS_H

#include <string.h>

#include "audio/speakers.h"
#include "testing.h"

/* A clip lasts a second, and holds LEVEL throughout, or with `counts` each frame's number / 2. */
enum { LEVEL = 800, CLIP_FRAMES = WEFTP_FRAMES_A_SECOND };

struct weftp_Stream {
    char unused;
};

static struct weftp_AudioDevice {
    weftp_Mix *mix;
    void *context;
    bool locked, counts;
    weftp_Stream *stream;
    int streams_begun;
} device;

static weftp_AudioDevice *open_device(weftp_Mix *mix, void *context, weft_Error *error) {
    (void)error;
    device = (weftp_AudioDevice){.mix = mix, .context = context};
    return &device;
}

static void close_device(weftp_AudioDevice *self) { assert_false(self->locked || self->stream); }

static void lock_device(weftp_AudioDevice *self) {
    assert_false(self->locked);
    self->locked = true;
}

static void unlock_device(weftp_AudioDevice *self) { self->locked = false; }

static bool load_clip(const char *path, weftp_Clip *clip, weft_Error *error) {
    (void)path, (void)error;
    int16_t *samples = present(malloc(sizeof *samples * 2 * CLIP_FRAMES));
    for (int i = 0; i < 2 * CLIP_FRAMES; i++) samples[i] = (int16_t)(device.counts ? i / 4 : LEVEL);
    *clip = (weftp_Clip){samples, CLIP_FRAMES, samples};
    return true;
}

static void free_clip(weftp_Clip clip) {
    assert_false(device.locked);
    free(clip.handle);
}

static weftp_Stream *load_stream(const char *path, weft_Error *error) {
    (void)path, (void)error;
    return malloc(sizeof(weftp_Stream));
}

static void free_stream(weftp_Stream *stream) {
    assert_false(device.locked);
    if (device.stream == stream) device.stream = NULL;
    free(stream);
}

static void play_stream(weftp_Stream *stream, bool loop) {
    (void)loop;
    assert_false(device.locked);
    device.stream = stream;
    device.streams_begun += stream != NULL;
}

static const weftp_Speakers FAKE_SPEAKERS = {open_device,   close_device, lock_device,
                                             unlock_device, load_clip,    free_clip,
                                             load_stream,   free_stream,  play_stream};

/* Plays that long, in hundredths of a second, and gives the last frame. A stream is LEVEL on the
 * left and silent on the right. */
static inline weft_Vec2 listen_for(int hundredths) {
    enum { FRAMES = WEFTP_FRAMES_A_SECOND / 100 };
    int16_t samples[2 * FRAMES] = {0};
    while (hundredths--) {
        for (int i = 0; i < 2 * FRAMES; i++) samples[i] = device.stream && i % 2 == 0 ? LEVEL : 0;
        device.mix(device.context, samples, FRAMES);
    }
    return (weft_Vec2){samples[2 * FRAMES - 2], samples[2 * FRAMES - 1]};
}

/* In shares of LEVEL, once any glide is over. */
#define assert_heard(left, right)                                                                  \
    do {                                                                                           \
        weft_Vec2 heard = listen_for(2);                                                           \
        assert_near(heard.x / LEVEL, left, 0.005);                                                 \
        assert_near(heard.y / LEVEL, right, 0.005);                                                \
    } while (0)

#endif
