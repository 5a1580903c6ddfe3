/* A guest's side of a session. */
#ifndef WEFTP_NET_GUEST_H
#define WEFTP_NET_GUEST_H

#include "pace.h"
#include "peer.h"
#include "transfer.h"

typedef struct weftp_GuestSide {
    uint32_t link;                 /* 0 for none */
    bool follows;                  /* it has had a world by this link */
    double heard;                  /* by any link */
    double trying_since, gives_up; /* while it has none that works */
    double next_attempt;           /* infinite while one is under way */
    double next_send;
    bool is_cut_off; /* the silence has been announced */

    weftp_Download *download;
    weftp_WorldHeading coming;
    weftp_StepInput held_before_coming;

    weftp_Pace pace;
    bool host_runs, missed, has_stamp;
    bool steers; /* its clock has been set by the pace */
    uint16_t last_stamp;

    weftp_Changes changes;
    uint64_t changes_received; /* by the host */
    uint64_t changes_taken;    /* in the steps decided so far */
    uint64_t inputs_read;      /* the steps below this have had their turn of the controls */
    weftp_StepInput guess, read;
    weftp_PlayerInput own;

    bool desynced;
    weft_World *evidence; /* its own world at the step that differed */
    int deepest[2];       /* rollbacks, in this second and the last */
    double next_second;
} weftp_GuestSide;

/* follow.c: false, with the reason, for what no honest host sends. */
bool weftp_hear_steps(weftp_Session *session, weftp_Reader *reader, weft_Error *error);
bool weftp_hear_world(weftp_Session *session, weftp_Reader *reader, weft_Error *error);
bool weftp_hear_world_part(weftp_Session *session, weftp_Reader *reader, weft_Error *error);
void weftp_send_changes(weftp_Session *session);

/* predict.c: rolls back if it must, runs the steps that are due, and confirms what it can. */
void weftp_run_ahead(weftp_Session *session, double seconds);

#endif
