/* The part of an app that is seen, heard and touched. */
#ifndef WEFTP_APP_DISPLAY_H
#define WEFTP_APP_DISPLAY_H

#include "audio/services.h"
#include "state.h"
#include "ui/services.h"

struct weftp_Display {
    weft_App *app;
    const weftp_Backend *backend;
    weftp_Desktop *desktop;
    weftp_Media media;
    weft_Canvas *canvas;
    weftp_Mixer *mixer;         /* NULL in a silent game */
    void *tool;                 /* the state of the platform's, or NULL */
    const weftp_UiServices *ui; /* NULL, like the menus, in a game without weft/ui */
    weftp_Menus *menus;
    bool typing; /* as the back end was last told, with this caret */
    weftp_PixelBox caret;
    weftp_Layout layout;
    weft_Vec2 pointer; /* in screen units */
    bool minimized;
};

/* display.c: sets the layout, and the app's screen and frame length. */
void weftp_measure_window(weftp_Display *display);

/* events.c. The first is a weftp_EventSink's function. The second turns text input on while
 * something wants it, and else off. */
void weftp_route_event(void *display, const weftp_DeviceEvent *event);
void weftp_update_typing(weftp_Display *display);

#endif
