/* Where an app's steps come from. The loop decides when one is due, and the source what happens in
 * it. */
#ifndef WEFTP_APP_STEPS_H
#define WEFTP_APP_STEPS_H

#include <weft/app.h>

typedef enum weftp_StepResult {
    WEFTP_STEP_RAN,
    WEFTP_STEP_SKIPPED, /* none can run now: the frame goes on without */
    WEFTP_STEP_ENDED,   /* none will run again: the app quits */
    WEFTP_STEP_FAILED
} weftp_StepResult;

typedef struct weftp_StepSource {
    void *state;
    weftp_StepResult (*step)(void *state, weft_App *app, weft_Error *error);
    /* May be NULL. False when what the source was writing is incomplete. */
    bool (*close)(void *state, weft_Error *error);
    bool dictated, recording; /* see tools.h */
} weftp_StepSource;

/* Closes the source that the app had, and gives how that went. */
bool weftp_replace_step_source(weft_App *app, weftp_StepSource source, weft_Error *error);

/* These make a source the app's. A live one takes the game's hook and the player's controls, and
 * records them unless `recording` is NULL. */
bool weftp_play_live(weft_App *app, const char *recording, weft_Error *error);
bool weftp_play_replay(weft_App *app, const char *recording, weft_Error *error);

#endif
