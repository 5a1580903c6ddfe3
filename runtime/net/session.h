/* One peer's side of a match. It does no I/O and reads no clock: packets go through the transport
 * that it is given, and time comes with each advance.
 *
 * The host decides each step's input from what has arrived, and never waits. A guest runs ahead on
 * predictions, so that its own input reaches the host just in time, and rolls back when the
 * decisions turn out otherwise. A step is *confirmed* once it has run on the host's decision. */
#ifndef WEFTP_NET_SESSION_H
#define WEFTP_NET_SESSION_H

#include <weft/input.h>
#include <weft/net.h>
#include <weft/replay.h>

typedef struct weftp_Session weftp_Session;

/* The functions, the controls and the recorder may be NULL. */
typedef struct weftp_SessionDesc {
    weft_World *world;
    weft_Transport transport; /* the session closes it */
    bool hosts;
    weft_NetDesc net; /* its code, players, watch and secret count */
    const char *version;
    double step_seconds;
    weft_Vec2 screen;
    uint64_t last_step; /* it finishes when this many are confirmed; UINT64_MAX for never */
    weft_Controls *controls;
    weft_Recorder *recorder;

    void *context;
    /* Before the controls are read for a step. It gives what to add to their pointer. */
    weft_Vec2 (*before_input)(void *context);
    /* With true before a rollback, and with false when the world is back at its step. */
    void (*around_rollback)(void *context, bool before);
    /* Of the world with that many steps. */
    void (*confirmed)(void *context, uint64_t steps, uint64_t hash);
    void (*announced)(void *context, const char *message);
    /* Bytes that nobody can guess. A host needs it. */
    bool (*random)(void *bytes, size_t size);
} weftp_SessionDesc;

/* It leaves the world alone until the first advance. On failure it closes the transport. */
weftp_Session *weftp_session_open(const weftp_SessionDesc *desc, weft_Error *error);
/* Reads packets, runs the steps that are due, and sends. */
void weftp_session_advance(weftp_Session *session, double seconds);
/* Tells the others. The world goes on as it is. */
void weftp_session_close(weftp_Session *session);

const weft_NetStatus *weftp_session_status(const weftp_Session *session);
/* How far the time is from the previous step to the latest. */
float weftp_session_alpha(const weftp_Session *session);
/* Whether last_step is confirmed, and nobody waits for this peer. */
bool weftp_session_finished(const weftp_Session *session);
/* Once it is alone: readies the world for a step of the app's own, played from its seat. */
void weftp_session_play_alone(weftp_Session *session, weft_Vec2 pointer_shift);

#endif
