/* An app's match. While that decides the steps, the app's own source of them waits. */
#ifndef WEFTP_APP_ONLINE_H
#define WEFTP_APP_ONLINE_H

#include "network.h"

typedef struct weftp_Online {
    const weft_Network *network; /* NULL without weft::net */
    weftp_Match *match;          /* NULL offline */
    weft_NetStatus status;       /* it outlasts the match */
    bool by_flags;               /* --host or --join began it, so --steps is the world's count */
    bool quiet, leaving;
    double announced; /* by weft_clock() */
} weftp_Online;

/* Begins what the flags ask for. */
bool weftp_go_online_by_flags(weft_App *app, weft_Error *error);
/* A frame's share. False when the steps are the app's own to run. */
bool weftp_advance_match(weft_App *app, double seconds, float *alpha);
/* Whether a match decides the steps. */
bool weftp_is_in_match(const weft_App *app);
/* False unless the host has gone. Then it has written the next step's input. */
bool weftp_play_alone(weft_App *app);
void weftp_leave_if_asked(weft_App *app);
void weftp_end_match(weft_App *app);
/* What a game with no menus for it should show now, or NULL. */
const char *weftp_match_news(const weft_App *app);

#endif
