/* Live tuning: watches the sources that a build has listed, and applies what is saved. */
#ifndef WEFT_INSPECT_TUNER_H
#define WEFT_INSPECT_TUNER_H

#include <weft/weft.h>

typedef struct weft_Tuner weft_Tuner;
struct json_t;

/* NULL when the manifest, or the schema that it names, is not there. */
weft_Tuner *weft_tuner_open(weft_App *app, const char *manifest);
void weft_tuner_close(weft_Tuner *tuner);
/* Between steps. `now` is in seconds. canvas, which may be NULL, holds the images of maps. */
void weft_tuner_update(weft_Tuner *tuner, weft_Canvas *canvas, double now);

/* The error of a saved file that has not been put right, or NULL. */
const char *weft_tuner_fault(const weft_Tuner *tuner);
/* What took effect a moment ago, or NULL. */
const char *weft_tuner_news(const weft_Tuner *tuner);
void weft_tuner_dismiss(weft_Tuner *tuner);

/* prefabs.c */

typedef struct weft_Tuned {
    size_t values, entities; /* how many changed */
} weft_Tuned;

/* Gives the world's prefabs the values that `weft tune` printed, all or none. */
bool weft_tune_prefabs(weft_World *world, const struct json_t *prefabs, weft_Tuned *tuned,
                       weft_Error *error);

#endif
