/* What an app with a window is made of: a back end that knows devices and no policy, the display
 * that drives it, and perhaps a tool that looks on. */
#ifndef WEFTP_APP_PLATFORM_H
#define WEFTP_APP_PLATFORM_H

#include <weft/app.h>

#include "audio/speakers.h"
#include "canvas/passes.h"
#include "ui/frames.h"

typedef enum weftp_DeviceEventKind {
    WEFTP_DEVICE_QUIT,
    WEFTP_DEVICE_RESIZE,
    WEFTP_DEVICE_RAW,       /* the keyboard or the mouse */
    WEFTP_DEVICE_PAD_VALUE, /* one control of a pad */
    WEFTP_DEVICE_PAD_PLUG   /* a value of 1 is in, and 0 is out */
} weftp_DeviceEventKind;

typedef struct weftp_DeviceEvent {
    weftp_DeviceEventKind kind;
    weft_RawEvent raw; /* its pointer is in output pixels, and is set only for a move */
    int pad;
    uint32_t control;
    float value;
} weftp_DeviceEvent;

typedef struct weftp_EventSink {
    void (*deliver)(void *context, const weftp_DeviceEvent *event);
    void *context;
} weftp_EventSink;

/* On the desktop, in its units. */
typedef struct weftp_WindowPlace {
    int x, y, width, height;
    bool maximized;
} weftp_WindowPlace;

typedef struct weftp_WindowDesc {
    const char *title;
    int width, height;
    bool fullscreen, vsync;
    weftp_WindowPlace place; /* with no width, the window is centred, at the size above */
} weftp_WindowDesc;

typedef struct weftp_WindowState {
    int width, height; /* in pixels */
    int refresh_rate;  /* 0 when it is not known */
    bool vsync, minimized;
    weftp_WindowPlace place;
} weftp_WindowState;

typedef struct weftp_Desktop weftp_Desktop; /* a back end's own state */

typedef struct weftp_Backend {
    /* Fills in the decoders. Without `window` it opens no window and no device. */
    weftp_Desktop *(*open)(const weftp_WindowDesc *window, weftp_Media *media, weft_Error *error);
    void (*close)(weftp_Desktop *desktop);
    bool (*reload_font)(weftp_Media *media, const weft_World *world, uint32_t font,
                        const char *path, weft_Error *error);
    bool (*write_png)(const weftp_Bitmap *image, const char *path, weft_Error *error);
    /* In the player's own folder for that game. May be NULL. */
    bool (*user_path)(const char *game, const char *name, char *path, size_t size);

    /* The rest need the window. */
    void (*poll)(weftp_Desktop *desktop, weftp_EventSink sink);
    weftp_WindowState (*measure)(weftp_Desktop *desktop);
    /* Gives the number of draw calls. */
    size_t (*draw)(weftp_Desktop *desktop, const weftp_Frame *frame, int width, int height);
    void (*present)(weftp_Desktop *desktop);
    void (*set_fullscreen)(weftp_Desktop *desktop, bool fullscreen);
    const weftp_Speakers *speakers;
    /* Text input starts off. An input method shows its choices by the caret, which is in output
     * pixels, and has no height when it is not known. */
    void (*set_typing)(weftp_Desktop *desktop, bool on, weftp_PixelBox caret);
    const weftp_Keyboard *keyboard; /* may be NULL */
} weftp_Backend;

/* Something that draws over a window's game, such as the inspector. */
typedef struct weftp_Tool {
    /* NULL when memory runs out. */
    void *(*create)(weft_App *app, weft_Canvas *canvas, const weftp_Keyboard *keyboard);
    void (*destroy)(void *tool);
    /* Before the game's hook sees the event. True keeps it. */
    bool (*claim_event)(void *tool, const weft_RawEvent *event);
    /* An event that neither has kept. */
    void (*notice_event)(void *tool, const weft_RawEvent *event);
    /* Once a frame, between its steps and its drawing. `now` is in seconds. */
    void (*update)(void *tool, double now);
    /* After each of the frame's passes. */
    void (*draw)(void *tool);
    /* Whether it takes text now. The caret is in screen units. */
    bool (*is_typing)(void *tool, weft_Rect *caret);
} weftp_Tool;

typedef struct weftp_Display weftp_Display;

/* The loop reaches display.c only through this, so a server links nothing that draws. */
typedef struct weftp_DisplayFunctions {
    /* The app has its world by now. */
    weftp_Display *(*open)(weft_App *app, weft_Error *error);
    void (*close)(weftp_Display *display);
    /* Once the settings have been read. */
    void (*apply_settings)(weftp_Display *display);
    /* Before a frame's steps: reads the devices, and measures the window. */
    void (*poll)(weftp_Display *display);
    /* After a frame's steps: plays their sounds and shows the frame. */
    void (*present)(weftp_Display *display, float alpha, float seconds);
    bool (*screenshot)(weftp_Display *display, const char *path, weft_Error *error);
    void (*set_fullscreen)(weftp_Display *display, bool fullscreen);
    bool (*reload)(weftp_Display *display, weft_AssetKind kind, uint32_t id, const char *path,
                   weft_Error *error);
} weftp_DisplayFunctions;

extern const weftp_DisplayFunctions weftp_display_functions;

struct weft_Platform {
    const weftp_DisplayFunctions *display;
    const weftp_Backend *backend;
    const weftp_Tool *tool; /* may be NULL */
};

#endif
