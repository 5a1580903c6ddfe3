/* Live tuning: watches the sources that a build has listed, and applies what is saved. */
#ifndef WEFTP_INSPECT_TUNER_H
#define WEFTP_INSPECT_TUNER_H

#include <weft/app.h>
#include <weft/save.h>
#include <weft/weft.h>

typedef struct weftp_Tuner weftp_Tuner;

/* NULL when the manifest, which may be NULL, or the schema that it names, is not there. Under
 * `weft run` there is always one, to pass on its notices. Closing it undoes what it has written
 * over the schema's tables. */
weftp_Tuner *weftp_tuner_open(weft_App *app, const char *manifest);
void weftp_tuner_close(weftp_Tuner *tuner);
/* Between steps. `now` is in seconds. canvas, which may be NULL, holds the images of maps. */
void weftp_tuner_update(weftp_Tuner *tuner, weft_Canvas *canvas, double now);

/* The error of a saved file that has not been put right, or NULL. */
const char *weftp_tuner_fault(const weftp_Tuner *tuner);
/* What took effect a moment ago, or NULL. */
const char *weftp_tuner_news(const weftp_Tuner *tuner);
void weftp_tuner_dismiss(weftp_Tuner *tuner);

#endif
