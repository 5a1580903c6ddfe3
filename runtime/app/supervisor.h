/* The app's side of `weft run`, its *supervisor*. The variable WEFT_RUN names a folder of this
 * program's own, whose name is its number among those that have run. They talk through files there:
 *
 *   inherited  in   a handover to start from, if there is one
 *   orders     in   JSON: whether to `hold` still or to `end`, perhaps `replaced`; and a `notice`
 * to show report     out  JSON: whether it is `playing` and `tuned`, and what it has `held` for
 *   handover   out  written for each hold, and now and then in case of a crash
 *
 * The other side is codegen/weftgen/run/game.py. */
#ifndef WEFTP_APP_SUPERVISOR_H
#define WEFTP_APP_SUPERVISOR_H

#include "handover.h"

/* Sets app->supervisor if there is one, and may point --record at another file. */
bool weftp_find_supervisor(weft_App *app, weft_Error *error);
/* Also reports the app's error, if it has failed. */
void weftp_leave_supervisor(weft_App *app);

/* NULL when the app starts afresh. */
const weftp_Handover *weftp_inheritance(const weft_App *app);
/* After each frame. */
void weftp_heed_supervisor(weft_App *app);
/* No step may run, since the next program is starting from the world as it is. */
bool weftp_is_held(const weft_App *app);

#endif
