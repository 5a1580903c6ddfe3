/* A running app. */
#ifndef WEFTP_APP_STATE_H
#define WEFTP_APP_STATE_H

#include "flags.h"
#include "input/services.h"
#include "online.h"
#include "pacer.h"
#include "platform.h"
#include "rollback_check.h"
#include "slots.h"
#include "steps.h"

enum { WEFTP_EXIT_FAILED = 1, WEFTP_EXIT_BAD_USAGE = 2 };

typedef struct weftp_Monkey {
    weft_Random dice;
    weft_Vec2 pointer, goal;
} weftp_Monkey;

struct weft_App {
    weft_AppDesc desc; /* with its defaults filled in */
    weftp_Options options;
    const weft_Platform *platform; /* NULL without weft::app */
    weftp_Display *display;        /* likewise */
    weft_World *world;
    weftp_StepSource source;
    weft_Recorder *recorder;             /* the source's, or NULL */
    weftp_RollbackCheck *rollback_check; /* NULL without its flag */
    weftp_Monkey monkey;
    weftp_Online online;
    const weftp_InputServices *input; /* NULL, like the controls, in a game that has no input */
    weft_Controls *controls;

    weftp_Pacer pacer;
    weft_Vec2 screen;
    double frame_seconds;         /* the shortest that a frame may take */
    double frame_began, next_due; /* by weft_clock(); 0 before the first frame */
    weft_FrameStats stats;
    uint64_t steps_run;
    unsigned stop_signals;
    bool launched; /* it has all that a frame needs */
    bool fullscreen, quitting, restarting;
    uint64_t restart_seed;
    uint64_t settings_hash; /* of what the file holds; 0 when none is kept */
    double settings_seen;
    bool mutes_text, wants_composition; /* of the raw_event hook */
    bool drawing;                       /* a frame's systems are running */
    weftp_Slots slots;

    struct weftp_Supervisor *supervisor; /* NULL unless `weft run` has started it */
    weftp_WindowPlace window_place;      /* when it was last not full screen */

    bool pauses_on_failure;
    int status;       /* for the exit */
    weft_Error error; /* why that is not 0 */
};

/* world.c */
bool weftp_make_world(weft_App *app);
bool weftp_restart_world(weft_App *app);
void weftp_write_screen_size(weft_App *app);

/* monkey.c: before a step's controls are read. */
void weftp_play_monkey(weft_App *app);

/* settings.c. The second writes them if they have changed. */
void weftp_open_settings(weft_App *app);
void weftp_keep_settings(weft_App *app, bool closing);

/* loop.c. False once the app has quit, failed, or done its steps. */
bool weftp_keeps_running(weft_App *app);
/* The hook may be NULL. Then restarts, if that was asked for. */
void weftp_call_hook(weft_App *app, void (*hook)(weft_App *, weft_World *));

/* display.c: lets weft_canvas_app find it. False when memory runs out. */
bool weftp_lend_app(weft_App *app);

#endif
