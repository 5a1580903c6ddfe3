/* A running app, and what it asks of a platform. */
#ifndef WEFTP_APP_RUN_H
#define WEFTP_APP_RUN_H

#include <weft/app.h>
#include <weft/input.h>
#include <weft/replay.h>
#include <weft/save.h>
#include <weft/weft.h>

#include "flags.h"
#include "pacer.h"

typedef struct weftp_Desktop weftp_Desktop; /* the platform's own state */

struct weft_Platform {
    /* The app has its world by now. When headless, this opens no window and no device. */
    weftp_Desktop *(*open)(weft_App *app, weft_Error *error);
    void (*close)(weftp_Desktop *desktop);
    /* Before a frame's steps: reads the devices, and sets app->screen and app->frame_seconds. */
    void (*poll)(weftp_Desktop *desktop);
    /* After a frame's steps: plays their sounds and shows the frame. */
    void (*present)(weftp_Desktop *desktop, float alpha, float seconds);
    bool (*screenshot)(weftp_Desktop *desktop, const char *path, weft_Error *error);
    void (*set_fullscreen)(weftp_Desktop *desktop, bool fullscreen);
    bool (*user_path)(weftp_Desktop *desktop, const char *name, char *path, size_t size);
    bool (*reload)(weftp_Desktop *desktop, weft_AssetKind kind, uint32_t id, const char *path,
                   weft_Error *error);
};

struct weft_App {
    weft_AppDesc desc; /* with its defaults filled in */
    weftp_Options options;
    const weft_Platform *platform; /* NULL without weft::app */
    weftp_Desktop *desktop;
    struct weftp_Inspector *inspector; /* NULL without a window, or when it is compiled out */
    weft_World *world;
    weft_Controls *controls;
    struct weft_Recorder *recorder;
    struct weft_Replay *replay;

    weftp_Pacer pacer;
    weft_Vec2 screen;
    double frame_seconds; /* the shortest that a frame may take */
    weft_FrameStats stats;
    uint64_t steps_run;
    unsigned stop_signals;
    bool fullscreen, quitting, restarting;
    uint64_t restart_seed;

    bool pauses_on_failure; /* the inspector is open, and will show it */
    bool failed;
    weft_Error error;
};

/* Creates the app's world, still empty, and its controls. */
bool weftp_make_world(weft_App *app);

/* Runs until the app quits, fails, or has done its steps. */
void weftp_run_loop(weft_App *app);

#endif
