/* Saves in the player's folder, which a menu may ask for while a frame is drawn. */
#ifndef WEFTP_APP_SLOTS_H
#define WEFTP_APP_SLOTS_H

#include <weft/app.h>

enum { WEFTP_LONGEST_SLOT = 127 };

typedef struct weftp_Slots {
    char to_save[WEFTP_LONGEST_SLOT + 1], to_load[WEFTP_LONGEST_SLOT + 1]; /* "" for none */
    weft_Error error;
} weftp_Slots;

/* Saves, and then loads, what has been asked for. */
void weftp_serve_slots(weft_App *app);

#endif
