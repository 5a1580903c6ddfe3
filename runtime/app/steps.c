#include <weft/replay.h>

#include "render/services.h"
#include "save/recording.h"
#include "state.h"

bool weftp_replace_step_source(weft_App *app, weftp_StepSource source, weft_Error *error) {
    weftp_StepSource old = app->source;
    app->source = source;
    return !old.close || old.close(old.state, error);
}

static void sample_input(weft_App *app) {
    weftp_write_screen_size(app);
    if (app->input) app->input->sample(app->controls, app->world);
    weft_Input *input = weft_Input_mut(app->world);
    const weftp_RenderServices *render = weftp_render_of(app->world);
    if (input && render)
        input->world_pointer = input->world_pointers[0] =
            render->screen_to_world(app->world, WEFTP_EVERY_PLAYER, input->pointer);
}

/* The hook comes first, so it sees the last step's input once, and whatever it loads gets fresh
 * input. */
static weftp_StepResult live_step(void *recorder, weft_App *app, weft_Error *error) {
    weftp_call_hook(app, app->desc.between_steps);
    if (!weftp_keeps_running(app) || weftp_is_in_match(app)) return WEFTP_STEP_SKIPPED;
    weftp_play_monkey(app);
    if (!weftp_play_alone(app)) sample_input(app);
    weftp_RollbackCheck *check = app->rollback_check;
    float dt = (float)app->pacer.step_seconds;
    if (check && !weftp_note_step_input(check, error)) return WEFTP_STEP_FAILED;
    if (!recorder)
        weft_step(app->world, dt);
    else if (!weft_recorder_step(recorder, app->world, dt, error))
        return WEFTP_STEP_FAILED;
    if (!check || weft_failure(app->world)) return WEFTP_STEP_RAN;
    if (!weftp_check_rollback(check, dt, error)) return WEFTP_STEP_FAILED;
    if (recorder) weftp_excuse_world(recorder, app->world);
    return WEFTP_STEP_RAN;
}

static bool close_recorder(void *recorder, weft_Error *error) {
    return weft_recorder_close(recorder, error);
}

bool weftp_play_live(weft_App *app, const char *recording, weft_Error *error) {
    weft_Recorder *recorder = recording ? weft_recorder_open(app->world, recording, error) : NULL;
    if (recording && !recorder) return false;
    app->recorder = recorder;
    weftp_StepSource source = {recorder, live_step, close_recorder, .recording = recorder != NULL};
    return weftp_replace_step_source(app, source, error);
}

/* In a match the players' cameras lie on top of each other. */
static void watch_as_first_player(weft_World *world) {
    const weft_Input *input = weft_Input_get(world);
    weftp_set_local_player(world, input && input->online, 0);
}

/* A recording holds what the hook did, so a replay does not call it. */
static weftp_StepResult replay_step(void *replay, weft_App *app, weft_Error *error) {
    switch (weft_replay_step(replay, app->world, error)) {
    case WEFT_REPLAY_PLAYING: watch_as_first_player(app->world); return WEFTP_STEP_RAN;
    case WEFT_REPLAY_ENDED: return WEFTP_STEP_ENDED;
    default: return WEFTP_STEP_FAILED;
    }
}

static bool close_replay(void *replay, weft_Error *error) {
    (void)error;
    weft_replay_close(replay);
    return true;
}

bool weftp_play_replay(weft_App *app, const char *recording, weft_Error *error) {
    weft_Replay *replay = weft_replay_open(app->world, recording, error);
    weftp_StepSource source = {replay, replay_step, close_replay, .dictated = true};
    return replay && weftp_replace_step_source(app, source, error);
}
