/* A game's main loop and command line.
 *
 *     int main(int argc, char **argv) {
 *         weft_AppDesc app = {.title = "Arena", .create = arena_world_create};
 *         return weft_app_run(&app, argc, argv);
 *     }
 *
 * The world steps at a fixed rate, and frames are drawn between steps at the display's. A program
 * that links weft::app gets a window, input and sound; the same source without it runs headless.
 * The functions that take a weft_App are for the desc's hooks, or for between frames. See
 * docs/app.md. */
#ifndef WEFT_APP_H
#define WEFT_APP_H

#include <weft/canvas.h>
#include <weft/net.h>
#include <weft/raw_event.h>
#include <weft/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_App weft_App;
struct weft_Controls;

/* A flag of the game's own. Set one of text, integer, real and on, to say where its value goes;
 * what is there already is the default. */
typedef struct weft_Flag {
    const char *name; /* without the dashes */
    const char *help;
    const char **text;
    int *integer;
    double *real;
    bool *on;                   /* a flag that takes no value */
    const char *const *choices; /* the texts allowed, ending with NULL */
    double min, max;            /* bind a number, unless both are 0 */
} weft_Flag;

/* How the screen fills a window of another size. */
typedef enum weft_Scaling {
    WEFT_SCALING_FIT,    /* as large as fits, with black bars */
    WEFT_SCALING_WHOLE,  /* by a whole number, for pixel art */
    WEFT_SCALING_EXPAND, /* as FIT, but the screen grows into the bars */
} weft_Scaling;

/* Zero means default; only `create` is needed. */
typedef struct weft_AppDesc {
    const char *title;
    int width, height; /* of the screen, in screen units; 800 by 600 */
    weft_World *(*create)(const weft_WorldDesc *desc);
    double step_rate; /* steps a second; 60 */
    uint64_t seed;    /* without --seed */
    void *user;       /* given to weft_user() and weft_app_user() */

    const weft_Flag *flags;
    size_t flag_count;

    weft_Color background; /* black; alpha does not count */
    weft_Scaling scaling;
    int window_scale;  /* the window opens this many times the screen's size; 1 */
    bool fullscreen;   /* Alt+Enter switches */
    double frame_rate; /* frames a second, without vsync; default: the display's, with it */

    /* Once, when the flags have been read. It may change the desc, or replace it. saved_schema
     * names the schema of the file of --load or --replay, or is "". */
    void (*configure)(struct weft_AppDesc *desc, const char *saved_schema);
    /* For each new world, before its first step. A world from --load is not new. */
    void (*start)(weft_App *app, weft_World *world);
    /* Before each step. It may save, load, restore, restart and quit. A replay skips it. */
    void (*between_steps)(weft_App *app, weft_World *world);
    /* Before each frame of a window, paused or not. It may do the same. */
    void (*each_frame)(weft_App *app, weft_World *world);
    /* After the draw systems of each camera, and after the ui systems. */
    void (*overlay)(weft_App *app, weft_Canvas *canvas);
    /* Returns true to keep the event from the game's actions. */
    bool (*raw_event)(weft_App *app, const weft_RawEvent *event);
    /* Once, when the app has its world and its window, and before `start`. It runs under --load and
     * --replay too, so it is the place for whatever is not the simulation. */
    void (*launch)(weft_App *app);

    const weft_Network *network; /* weft_app_run and weft_app_open fill it in from what is linked */
} weft_AppDesc;

/* What a window is made with. A game calls weft_app_run or weft_app_open, which choose it. */
typedef struct weft_Platform weft_Platform;
const weft_Platform *weft_sdl_platform(void);
int weft_app_run_on(const weft_Platform *platform, const weft_AppDesc *desc, int argc, char **argv);
weft_App *weft_app_open_on(const weft_Platform *platform, const weft_AppDesc *desc, int argc,
                           char **argv);

static inline const weft_Platform *weftp_linked_platform(void) {
#ifdef WEFT_WITH_APP
    return weft_sdl_platform();
#else
    return NULL;
#endif
}

static inline weft_AppDesc weftp_linked_desc(const weft_AppDesc *desc) {
    weft_AppDesc linked = *desc;
#ifdef WEFT_WITH_NET
    linked.network = weft_network();
#endif
    return linked;
}

/* Returns the exit status: 0, 1 for a failure, 2 for a bad command line. */
static inline int weft_app_run(const weft_AppDesc *desc, int argc, char **argv) {
    weft_AppDesc linked = weftp_linked_desc(desc);
    return weft_app_run_on(weftp_linked_platform(), &linked, argc, argv);
}

/* For a program that owns its loop. weft_app_run is exactly this:
 *
 *     weft_App *app = weft_app_open(&desc, argc, argv);
 *     while (weft_app_frame(app)) weft_app_wait(app);
 *     return weft_app_close(app);
 *
 * Nothing needs checking in between: after --help or a failure the first frame is false, and the
 * close reports it. The app is NULL when memory runs out, which these accept too. The desc is
 * copied, but argv and what the desc points to must last until the close. */
static inline weft_App *weft_app_open(const weft_AppDesc *desc, int argc, char **argv) {
    weft_AppDesc linked = weftp_linked_desc(desc);
    return weft_app_open_on(weftp_linked_platform(), &linked, argc, argv);
}

/* Reads the devices, runs the steps that are due by the clock, and draws. It never sleeps, except
 * for vsync. False when the app has ended. */
bool weft_app_frame(weft_App *app);
/* The same, but you say how much time has passed since the last frame. */
bool weft_app_advance(weft_App *app, double seconds);
/* Sleeps until the next frame is due. */
void weft_app_wait(weft_App *app);
/* Writes what the flags asked for, frees the app, and returns the exit status. */
int weft_app_close(weft_App *app);

/* For a `ui` system, which may quit, restart, save and load through it. */
weft_App *weft_canvas_app(const weft_Canvas *canvas);

/* NULL only in an app that failed to open. */
weft_World *weft_app_world(const weft_App *app);
void *weft_app_user(const weft_App *app);
bool weft_app_headless(const weft_App *app);
/* The devices and bindings of <weft/input.h>. */
struct weft_Controls *weft_app_controls(const weft_App *app);

/* These two take effect when the hook returns, or before the next frame. A restart makes the world
 * as new; a replay ignores it. */
void weft_app_quit(weft_App *app);
void weft_app_restart(weft_App *app, uint64_t seed);

/* How fast a window's steps come. A step's dt never changes, so neither does the game. */
void weft_app_set_paused(weft_App *app, bool paused);
bool weft_app_paused(const weft_App *app);
void weft_app_single_step(weft_App *app);                  /* pauses, then runs one step */
void weft_app_set_time_scale(weft_App *app, double scale); /* from 0 to 64 */
double weft_app_time_scale(const weft_App *app);

void weft_app_set_fullscreen(weft_App *app, bool fullscreen);
bool weft_app_fullscreen(const weft_App *app);

/* Whether the raw_event hook gets typed text, as it does at first. While it does, dead keys and
 * input methods keep keys from the game. Turning it on also brings WEFT_RAW_COMPOSE events. */
void weft_app_set_text_input(weft_App *app, bool on);

/* Draws the world into a PNG file of the window's first size. It needs no display. */
bool weft_app_screenshot(weft_App *app, const char *path, weft_Error *error);

/* Writes the path of a file in the player's own folder for this game, which it creates. */
bool weft_app_user_path(const weft_App *app, const char *name, char *path, size_t size);

/* A slot is a save in that folder, by its file's name. In a hook these act at once, and in a `ui`
 * system when the frame has been drawn. */
void weft_app_save_slot(weft_App *app, const char *slot);
void weft_app_load_slot(weft_App *app, const char *slot);
bool weft_app_has_slot(const weft_App *app, const char *slot);
/* Why the last save or load of a slot failed, or "". */
const char *weft_app_slot_error(const weft_App *app);

typedef enum weft_AssetKind {
    WEFT_ASSET_TEXTURE,
    WEFT_ASSET_FONT,
    WEFT_ASSET_SOUND,
    WEFT_ASSET_MUSIC
} weft_AssetKind;

/* Reads an asset again, from `path`, or from its own file if that is NULL. On failure the old one
 * stays. */
bool weft_app_reload(weft_App *app, weft_AssetKind kind, uint32_t id, const char *path,
                     weft_Error *error);

typedef struct weft_FrameStats {
    size_t steps, quads, draw_calls;
    double seconds, step_seconds, draw_seconds;
} weft_FrameStats;

/* Of the last frame that was shown. */
weft_FrameStats weft_app_stats(const weft_App *app);

#ifdef __cplusplus
}
#endif

#endif
