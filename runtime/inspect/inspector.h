/* The inspector and live tuning, as a platform drives them. See docs/inspector.md. */
#ifndef WEFT_INSPECT_INSPECTOR_H
#define WEFT_INSPECT_INSPECTOR_H

#include <weft/weft.h>

typedef struct weft_Inspector weft_Inspector;

/* It starts closed, and draws on this canvas. NULL when memory runs out. */
weft_Inspector *weft_inspector_create(weft_App *app, weft_Canvas *canvas);
void weft_inspector_destroy(weft_Inspector *inspector);

/* Offers an event to the inspector and to the game's hook. True when either kept it. */
bool weft_inspector_event(weft_Inspector *inspector, const weft_RawEvent *event);
/* Once a frame, between its steps and its drawing. `now` is in seconds. */
void weft_inspector_update(weft_Inspector *inspector, double now);
/* After each of the frame's passes. */
void weft_inspector_draw(weft_Inspector *inspector);

#endif
