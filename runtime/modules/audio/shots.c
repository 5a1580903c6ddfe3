/* Sounds that play once. */
#include "mixer.h"

/* A sound at its limit takes its own oldest voice; else a free one; else the oldest of all. */
static int choose_voice(const weftp_Mixer *mixer, weft_Sound sound, int limit) {
    int idle = -1, oldest = 0, oldest_alike = -1, alike = 0;
    for (int i = 0; i < WEFTP_SHOTS; i++) {
        if (!mixer->voices[i].playing) {
            idle = i;
            continue;
        }
        uint64_t began = mixer->shots[i].began;
        if (began < mixer->shots[oldest].began) oldest = i;
        if (mixer->shots[i].cue.sound != sound) continue;
        if (!alike++ || began < mixer->shots[oldest_alike].began) oldest_alike = i;
    }
    if (alike && alike >= limit) return oldest_alike;
    return idle >= 0 ? idle : oldest;
}

static void start_shot(weftp_Mixer *mixer, weftp_Cue cue, float volume) {
    weftp_Clip clip = weftp_clip_of(mixer, cue.sound);
    if (!clip.frames) return;
    int voice = choose_voice(mixer, cue.sound, weft_sound_entry(mixer->world, cue.sound)->voices);
    mixer->voices[voice] = weftp_start_voice(clip, weftp_scale_gain(cue.gain, volume),
                                             cue.pitch * weftp_roll_pitch(mixer, cue.sound));
    mixer->shots[voice] = (weftp_Shot){cue, ++mixer->shots_begun};
}

void weftp_start_shots(weftp_Mixer *mixer, float volume) {
    mixer->speakers->lock(mixer->device);
    for (size_t i = 0; i < mixer->cues->count; i++)
        start_shot(mixer, mixer->cues->items[i], volume);
    for (int i = 0; i < WEFTP_SHOTS; i++)
        mixer->voices[i].goal = weftp_scale_gain(mixer->shots[i].cue.gain, volume);
    mixer->speakers->unlock(mixer->device);
    mixer->cues->count = 0;
}
