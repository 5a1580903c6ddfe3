/* The inspector and live tuning, as a platform drives them. See docs/inspector.md. */
#ifndef WEFTP_INSPECT_INSPECTOR_H
#define WEFTP_INSPECT_INSPECTOR_H

#include <weft/app.h>
#include <weft/save.h>
#include <weft/weft.h>

typedef struct weftp_Inspector weftp_Inspector;

/* It starts closed, and draws on this canvas. NULL when memory runs out. */
weftp_Inspector *weftp_inspector_create(weft_App *app, weft_Canvas *canvas);
void weftp_inspector_destroy(weftp_Inspector *inspector);

/* Offers an event to the inspector and to the game's hook. True when either kept it. */
bool weftp_inspector_event(weftp_Inspector *inspector, const weft_RawEvent *event);
/* Once a frame, between its steps and its drawing. `now` is in seconds. */
void weftp_inspector_update(weftp_Inspector *inspector, double now);
/* After each of the frame's passes. */
void weftp_inspector_draw(weftp_Inspector *inspector);

#endif
