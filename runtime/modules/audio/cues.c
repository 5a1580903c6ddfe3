#include "cues.h"

#include <math.h>

#include "local/local.h"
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

void weft_play_pitched(weft_Outbox *outbox, uint32_t sound, float pitch) {
    weft_PlaySound_emit(outbox, (weft_PlaySound){.sound = sound, .pitch = pitch});
}

static weftp_Gain gain_from(weft_Vec2 source, const weftp_Ears *ears, const weft_Audio *audio) {
    float distance = INFINITY, aside = 0;
    for (size_t i = 0; i < ears->count; i++) {
        weft_Vec2 way = weft_vec2_sub(source, ears->places[i]);
        if (!(weft_vec2_length(way) < distance)) continue;
        distance = weft_vec2_length(way);
        aside = ears->angles[i] == 0 ? way.x : weft_vec2_rotate(way, -ears->angles[i]).x;
    }
    float fade = distance <= audio->fade_start ? 1
                 : distance >= audio->fade_end
                     ? 0
                     : (audio->fade_end - distance) / (audio->fade_end - audio->fade_start);
    float pan = audio->pan_distance > 0 ? aside / audio->pan_distance : 0;
    return (weftp_Gain){fade * weftp_share(1 - pan), fade * weftp_share(1 + pan)};
}

bool weftp_hear(const weft_World *world, const weftp_Ears *ears, const weft_PlaySound *request,
                weftp_Cue *cue) {
    const weft_SoundAsset *asset = weft_sound_entry(world, request->sound);
    if (!asset) return false;
    weftp_Gain gain = {1, 1};
    if (request->positional) gain = gain_from(request->position, ears, weft_Audio_get(world));
    float volume = weftp_share(asset->volume * powf(10, request->decibels / 20));
    *cue = (weftp_Cue){request->sound, weftp_scale_gain(gain, volume),
                       asset->pitch * (request->pitch > 0 ? request->pitch : 1)};
    return cue->gain.left + cue->gain.right > 0;
}

/* A sound has no more cues than voices, so its many pitches cannot crowd out the others. */
void weftp_add_cue(const weft_World *world, weftp_Cues *cues, weftp_Cue cue) {
    int room = weft_sound_entry(world, cue.sound)->voices;
    for (weftp_Cue *known = cues->items; known < cues->items + cues->count; known++) {
        if (known->sound != cue.sound || (known->pitch != cue.pitch && --room > 0)) continue;
        known->gain.left = fmaxf(known->gain.left, cue.gain.left);
        known->gain.right = fmaxf(known->gain.right, cue.gain.right);
        return;
    }
    if (cues->count < WEFTP_MAX_CUES) cues->items[cues->count++] = cue;
}

/* A rollback may move what happened by a few steps, or a little aside, and it is the same sound. */
static bool has_been_played(const weftp_Cues *cues, weft_Sound sound, uint64_t step) {
    enum { SLACK = 6 };
    for (size_t i = 0; i < cues->played_count && i < WEFTP_SOUNDS_REMEMBERED; i++)
        if (cues->played[i].sound == sound && cues->played[i].step + SLACK >= step &&
            cues->played[i].step <= step + SLACK)
            return true;
    return false;
}

static void remember(weftp_Cues *cues, weft_Sound sound, uint64_t step) {
    for (size_t back = 1; back <= cues->played_count && back <= WEFTP_MAX_CUES; back++) {
        size_t i = (cues->played_count - back) % WEFTP_SOUNDS_REMEMBERED;
        if (cues->played[i].step != step) break;
        if (cues->played[i].sound == sound) return;
    }
    size_t next = cues->played_count++ % WEFTP_SOUNDS_REMEMBERED;
    cues->played[next].step = step;
    cues->played[next].sound = sound;
}

static void weft_queue_sounds_system(weft_queue_sounds_Row it) {
    weftp_Cues *cues = weft_find_scratch(it.world, &cues_key);
    uint64_t step = weft_step_count(it.world);
    weftp_Cue cue;
    if (!cues || (weftp_is_repeating(it.world) && has_been_played(cues, it.event->sound, step)) ||
        !weftp_hear(it.world, &cues->ears, it.event, &cue))
        return;
    weftp_add_cue(it.world, cues, cue);
    remember(cues, cue.sound, step);
}
