/* What a tool may ask of the app, beyond what a game may. */
#ifndef WEFTP_APP_TOOLS_H
#define WEFTP_APP_TOOLS_H

#include <weft/app.h>

#include "pacer.h"

/* Whether the steps to come are decided elsewhere, so that the world may not be edited. */
bool weftp_app_is_dictated(const weft_App *app);
bool weftp_app_is_recording(const weft_App *app);
/* Whether --assets has replaced the files that the build put beside the program. */
bool weftp_app_has_other_assets(const weft_App *app);
/* Since launch. Unlike the world's count, it never goes back. */
uint64_t weftp_app_steps_run(const weft_App *app);
double weftp_app_step_seconds(const weft_App *app);
/* While this is on, a failure of the world pauses the app instead of ending it. */
void weftp_app_pause_on_failure(weft_App *app, bool on);

/* Whether `weft run` has started the app. If not, the rest do nothing. */
bool weftp_app_is_supervised(const weft_App *app);
/* Says whether the game has taken every saved edit of its schema and assets without a rebuild. */
void weftp_app_report_tuned(weft_App *app, bool up_to_date);
/* What `weft run` has to show now, as a fault or as news; or NULL. */
const char *weftp_app_notice(const weft_App *app, bool fault);
void weftp_app_dismiss_notice(weft_App *app);

#endif
