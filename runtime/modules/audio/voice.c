#include "voice.h"

#include <math.h>

enum { BLOCK_FRAMES = 256, FRACTION_BITS = 32 };

static const float LOWEST_PITCH = 1.0f / 16, HIGHEST_PITCH = 16;
static const float ONE_FRAME = 4294967296.0f;

weftp_Voice weftp_start_voice(weftp_Clip clip, weftp_Gain gain, float pitch) {
    weftp_Voice voice = {
        .playing = clip.frames > 0, .clip = clip, .gain = gain, .goal = gain, .fade = 1};
    weftp_set_pitch(&voice, pitch);
    return voice;
}

void weftp_set_pitch(weftp_Voice *voice, float pitch) {
    voice->stride = (uint64_t)(fminf(fmaxf(pitch, LOWEST_PITCH), HIGHEST_PITCH) * ONE_FRAME);
}

void weftp_fade_in(weftp_Voice *voice, float seconds) {
    voice->fade_stride = 1 / fmaxf(seconds * WEFTP_FRAMES_A_SECOND, 1);
}

void weftp_fade_out(weftp_Voice *voice, float seconds) {
    voice->fade_stride = -1 / fmaxf(seconds * WEFTP_FRAMES_A_SECOND, 1);
}

static float glide(float value, float goal, float most) {
    return goal > value + most ? value + most : goal < value - most ? value - most : goal;
}

/* Close to a quarter of a sine, so two tracks that cross keep their power. */
static float fade_curve(float fade) { return fade * (1 + 0.56f * (1 - fade * fade)); }

/* Between the two nearest frames. Gives how many there were before its end. */
static size_t read_clip(weftp_Voice *voice, float *out, size_t frames) {
    const int16_t *samples = voice->clip.samples;
    uint64_t length = (uint64_t)voice->clip.frames << FRACTION_BITS, position = voice->position;
    size_t done = 0;
    for (; done < frames; done++, position += voice->stride) {
        if (position >= length && !voice->loops) break;
        if (position >= length) position %= length;
        size_t here = (size_t)(position >> FRACTION_BITS), next = here + 1;
        if (next == voice->clip.frames) next = voice->loops ? 0 : here;
        float share = (float)(uint32_t)position / ONE_FRAME;
        for (size_t side = 0; side < 2; side++) {
            int from = samples[2 * here + side], to = samples[2 * next + side];
            out[2 * done + side] = (float)from + (float)(to - from) * share;
        }
    }
    voice->position = position;
    return done;
}

static size_t read_stream(const int16_t *stream, float *out, size_t frames) {
    for (size_t i = 0; i < frames; i++) {
        out[2 * i] = stream[2 * i];
        out[2 * i + 1] = stream[2 * i + 1];
    }
    return frames;
}

static void add_voice(weftp_Voice *voice, const int16_t *stream, float *sum, size_t frames) {
    weftp_Gain before = weftp_scale_gain(voice->gain, fade_curve(voice->fade));
    weftp_Gain goal = voice->held ? (weftp_Gain){0, 0} : voice->goal;
    float most = (float)frames / (WEFTP_GLIDE_SECONDS * WEFTP_FRAMES_A_SECOND);
    voice->gain = (weftp_Gain){glide(voice->gain.left, goal.left, most),
                               glide(voice->gain.right, goal.right, most)};
    voice->fade = weftp_share(voice->fade + voice->fade_stride * (float)frames);
    voice->playing = voice->fade > 0 || voice->fade_stride >= 0;
    if (voice->held && before.left + before.right == 0) return;

    float source[2 * BLOCK_FRAMES];
    size_t count =
        voice->streams ? read_stream(stream, source, frames) : read_clip(voice, source, frames);
    if (count < frames) voice->playing = false;

    weftp_Gain after = weftp_scale_gain(voice->gain, fade_curve(voice->fade));
    weftp_Gain slope = {(after.left - before.left) / (float)frames,
                        (after.right - before.right) / (float)frames};
    for (size_t i = 0; i < count; i++) {
        sum[2 * i] += source[2 * i] * (before.left + slope.left * (float)(int)i);
        sum[2 * i + 1] += source[2 * i + 1] * (before.right + slope.right * (float)(int)i);
    }
}

void weftp_mix_voices(weftp_Voice *voices, size_t count, int16_t *samples, size_t frames) {
    for (size_t first = 0; first < frames; first += BLOCK_FRAMES) {
        size_t length = frames - first < BLOCK_FRAMES ? frames - first : BLOCK_FRAMES;
        int16_t *block = samples + 2 * first;
        float sum[2 * BLOCK_FRAMES] = {0};
        for (size_t i = 0; i < count; i++)
            if (voices[i].playing) add_voice(&voices[i], block, sum, length);
        for (size_t i = 0; i < 2 * length; i++)
            block[i] = (int16_t)(sum[i] > INT16_MAX   ? INT16_MAX
                                 : sum[i] < INT16_MIN ? INT16_MIN
                                                      : sum[i]);
    }
}
