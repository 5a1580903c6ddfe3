/* LoopingSounds. Each frame compares the voices with the world as it is, so a destroy, a load, a
 * restore and a restart need no code of their own. */
#include <assert.h>
#include <math.h>

#include "mixer.h"

/* Of two that are about as loud, the one that is playing keeps its voice. */
static const float HOLDERS_ADVANTAGE = 1.25f;

typedef struct Wish {
    weft_Entity entity;
    weftp_Cue cue;
    float rank;
    int voice; /* that it has already, or -1 */
    bool held;
} Wish;

typedef struct Wishes {
    Wish items[WEFTP_LOOPS];
    int count;
} Wishes;

static int voice_of(const weftp_Mixer *mixer, weft_Entity entity, weft_Sound sound) {
    for (int i = 0; i < WEFTP_LOOP_VOICES; i++)
        if (weft_same(mixer->loops[i].entity, entity) && mixer->loops[i].sound == sound) return i;
    return -1;
}

/* Keeps the loudest, in all and of each sound. */
static void consider(Wishes *wishes, Wish wish, int limit) {
    Wish *weakest = NULL, *weakest_alike = NULL;
    int alike = 0;
    for (Wish *other = wishes->items; other < wishes->items + wishes->count; other++) {
        if (!weakest || other->rank < weakest->rank) weakest = other;
        if (other->cue.sound != wish.cue.sound) continue;
        if (!alike++ || other->rank < weakest_alike->rank) weakest_alike = other;
    }
    Wish *rival = alike && alike >= limit        ? weakest_alike
                  : wishes->count == WEFTP_LOOPS ? weakest
                                                 : NULL;
    if (!rival)
        wishes->items[wishes->count++] = wish;
    else if (wish.rank > rival->rank)
        *rival = wish;
}

static void gather(const weftp_Mixer *mixer, Wishes *wishes) {
    const weft_World *world = mixer->world;
    bool paused = weft_Time_get(world)->paused;
    for (weft_looping_sounds_Iter it = weft_looping_sounds_iter(world);
         weft_looping_sounds_next(&it);) {
        const weft_LoopingSound *loop = it.looping_sound;
        weft_PlaySound request = {.sound = loop->sound,
                                  .decibels = loop->decibels,
                                  .positional = it.position && !loop->everywhere,
                                  .pitch = loop->pitch};
        if (it.position) request.position = WEFT_XY(it.position);
        Wish wish = {.entity = it.entity, .held = paused && !loop->ignores_pause};
        if (!weftp_hear(world, &mixer->cues->ears, &request, &wish.cue) ||
            !weftp_clip_of(mixer, loop->sound).frames)
            continue;
        wish.voice = voice_of(mixer, it.entity, loop->sound);
        wish.rank = fmaxf(wish.cue.gain.left, wish.cue.gain.right);
        if (wish.voice >= 0) wish.rank *= HOLDERS_ADVANTAGE;
        if (wish.held) wish.rank = -1 / wish.rank; /* below all that can be heard */
        consider(wishes, wish, weft_sound_entry(world, loop->sound)->voices);
    }
}

/* An idle one, or else the faintest of those that have been let go. */
static int spare_voice(const weftp_Mixer *mixer, const weftp_Voice *voices) {
    int spare = -1;
    for (int i = 0; i < WEFTP_LOOP_VOICES; i++) {
        if (!weft_is_null(mixer->loops[i].entity)) continue;
        if (!voices[i].playing) return i;
        if (spare < 0 || voices[i].fade < voices[spare].fade) spare = i;
    }
    assert(spare >= 0);
    return spare;
}

static void grant(weftp_Mixer *mixer, weftp_Voice *voices, const Wish *wish, float volume) {
    weft_Sound sound = wish->cue.sound;
    int index = wish->voice >= 0 ? wish->voice : spare_voice(mixer, voices);
    weftp_Voice *voice = &voices[index];
    /* One whose sound was reloaded has been stopped. */
    if (wish->voice < 0 || !voice->playing) {
        mixer->loops[index] =
            (weftp_SoundLoop){wish->entity, sound, weftp_roll_pitch(mixer, sound)};
        *voice = weftp_start_voice(weftp_clip_of(mixer, sound), (weftp_Gain){0, 0}, 1);
        voice->loops = true;
    }
    voice->goal = weftp_scale_gain(wish->cue.gain, volume);
    voice->held = wish->held;
    weftp_set_pitch(voice, wish->cue.pitch * mixer->loops[index].chance);
}

void weftp_follow_loops(weftp_Mixer *mixer, float volume) {
    Wishes wishes = {.count = 0};
    gather(mixer, &wishes);
    bool kept[WEFTP_LOOP_VOICES] = {false};
    for (int i = 0; i < wishes.count; i++)
        if (wishes.items[i].voice >= 0) kept[wishes.items[i].voice] = true;

    weftp_Voice *voices = mixer->voices + WEFTP_SHOTS;
    mixer->speakers->lock(mixer->device);
    for (int i = 0; i < WEFTP_LOOP_VOICES; i++) {
        if (kept[i]) continue;
        mixer->loops[i].entity = weft_null_entity();
        weftp_fade_out(&voices[i], WEFTP_GLIDE_SECONDS);
    }
    for (int i = 0; i < wishes.count; i++) grant(mixer, voices, &wishes.items[i], volume);
    mixer->speakers->unlock(mixer->device);
}
