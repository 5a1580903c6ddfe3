/* Functions of the module weft/audio, whose generated header includes this one.
 *
 * A sound is the event PlaySound, which these send: a system lists it in `emits`. Music and volumes
 * are fields of the singleton Audio, and a loop is the component LoopingSound. See docs/audio.md.
 *
 *     weft_play_at(it.outbox, sound_hit, (weft_Vec2){it.position->x, it.position->y});
 */
#ifndef WEFT_AUDIO_FUNCTIONS_H
#define WEFT_AUDIO_FUNCTIONS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

void weft_play(weft_Outbox *outbox, uint32_t sound);
/* Panned and faded by its place in the world. */
void weft_play_at(weft_Outbox *outbox, uint32_t sound, weft_Vec2 position);
/* 2 is an octave above the sound's own pitch, and twice as fast. */
void weft_play_pitched(weft_Outbox *outbox, uint32_t sound, float pitch);

#ifdef __cplusplus
}
#endif

#endif
