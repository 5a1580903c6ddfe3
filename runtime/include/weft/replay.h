/* Recording a run, and playing it again bit for bit.
 *
 * A recording holds the world as it began, then each step's dt and the singletons and events marked
 * `input: true`, with a hash now and then. It is flushed at every step, so one that a crash cut
 * short plays up to the cut. Pass the same world to every call. */
#ifndef WEFT_REPLAY_H
#define WEFT_REPLAY_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_Recorder weft_Recorder;

weft_Recorder *weft_recorder_open(const weft_World *world, const char *path, weft_Error *error);
/* Call this instead of weft_step; the step runs even when writing fails. If anything but input
 * has changed since the last one (a load, a menu, the inspector), the world is stored again.
 * At 4 GiB the recording ends, whole and playable, and this gives false. */
bool weft_recorder_step(weft_Recorder *recorder, weft_World *world, float dt, weft_Error *error);
/* Frees the recorder, which may be NULL. False when the recording is incomplete. */
bool weft_recorder_close(weft_Recorder *recorder, weft_Error *error);

typedef struct weft_Replay weft_Replay;

typedef enum weft_ReplayStatus {
    WEFT_REPLAY_PLAYING,
    WEFT_REPLAY_ENDED, /* no step was left to run */
    WEFT_REPLAY_FAILED /* the file is damaged, or the world has diverged; error says at which step
                        */
} weft_ReplayStatus;

/* Replaces the world's contents with the recording's start. */
weft_Replay *weft_replay_open(weft_World *world, const char *path, weft_Error *error);
/* Call this instead of weft_step. */
weft_ReplayStatus weft_replay_step(weft_Replay *replay, weft_World *world, weft_Error *error);
void weft_replay_close(weft_Replay *replay);

#ifdef __cplusplus
}
#endif

#endif
