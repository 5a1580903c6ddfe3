#include "cues.h"

#include <math.h>

#include "weft_audio/queue_sounds.h"

static const char cues_key = 0;

weftp_Cues *weftp_listen(weft_World *world) {
    return weft_scratch(world, &cues_key, sizeof(weftp_Cues), NULL);
}

void weft_play(weft_Outbox *outbox, uint32_t sound) {
    weft_PlaySound_emit(outbox, (weft_PlaySound){.sound = sound});
}

void weft_play_at(weft_Outbox *outbox, uint32_t sound, weft_Vec2 position) {
    weft_PlaySound_emit(outbox,
                        (weft_PlaySound){.sound = sound, .positional = true, .position = position});
}

static float share(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static void place(weftp_Cue *cue, const weftp_Cues *cues, const weft_Audio *audio,
                  weft_Vec2 source) {
    float distance = INFINITY, aside = 0;
    for (size_t i = 0; i < cues->ears.count; i++) {
        float dx = source.x - cues->ears.places[i].x, dy = source.y - cues->ears.places[i].y;
        float length = sqrtf(dx * dx + dy * dy);
        if (length < distance) distance = length, aside = dx;
    }
    float fade = distance <= audio->fade_start ? 1
                 : distance >= audio->fade_end
                     ? 0
                     : (audio->fade_end - distance) / (audio->fade_end - audio->fade_start);
    float pan = audio->pan_distance > 0 ? aside / audio->pan_distance : 0;
    cue->left *= fade * share(1 - pan);
    cue->right *= fade * share(1 + pan);
}

static void weft_queue_sounds_system(weft_queue_sounds_Row it) {
    weftp_Cues *cues = weft_find_scratch(it.world, &cues_key);
    const weft_SoundAsset *asset = cues ? weft_sound_entry(it.world, it.event->sound) : NULL;
    if (!asset) return;
    float volume = share(asset->volume * powf(10, it.event->decibels / 20));
    weftp_Cue cue = {it.event->sound, volume, volume};
    if (it.event->positional) place(&cue, cues, it.audio, it.event->position);
    if (!(cue.left + cue.right > 0)) return;

    for (weftp_Cue *known = cues->items; known < cues->items + cues->count; known++) {
        if (known->sound != cue.sound) continue;
        known->left = fmaxf(known->left, cue.left);
        known->right = fmaxf(known->right, cue.right);
        return;
    }
    if (cues->count < WEFTP_MAX_CUES) cues->items[cues->count++] = cue;
}
