/* All that one build of a running game hands to the next, as one file: JSON with the app's state
 * and what save/carry.h lists, a NUL, and a binary save. */
#ifndef WEFTP_APP_HANDOVER_H
#define WEFTP_APP_HANDOVER_H

#include <weft/app.h>

typedef struct weftp_Handover weftp_Handover;

bool weftp_write_handover(const weft_App *app, const char *path, weft_Error *error);

/* NULL after a failure. */
weftp_Handover *weftp_read_handover(const char *path, weft_Error *error);
void weftp_free_handover(weftp_Handover *handover);
/* The `name` of the schema that it was written under. */
const char *weftp_handover_schema(const weftp_Handover *handover);
/* The first comes before the window opens, and the second after the game's `launch` hook. */
void weftp_take_over_window(weft_App *app, const weftp_Handover *handover);
bool weftp_take_over_world(weft_App *app, const weftp_Handover *handover, weft_Error *error);

#endif
