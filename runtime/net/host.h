/* The host's side of a session. */
#ifndef WEFTP_NET_HOST_H
#define WEFTP_NET_HOST_H

#include "peer.h"
#include "transfer.h"

typedef enum weftp_SeatState {
    WEFTP_SEAT_FREE,
    WEFTP_SEAT_KEPT,     /* for its secret, after its link was lost */
    WEFTP_SEAT_PROMISED, /* its guest is still getting the world */
    WEFTP_SEAT_TAKEN
} weftp_SeatState;

typedef struct weftp_Seat {
    weftp_SeatState state;
    weft_NetSecret secret;
    double heard;
    weftp_Changes changes;
    uint64_t changes_taken;
} weftp_Seat;

typedef enum weftp_Stage {
    WEFTP_STAGE_STRANGER, /* it has yet to say hello */
    WEFTP_STAGE_LOADING,
    WEFTP_STAGE_FOLLOWING
} weftp_Stage;

/* What the host knows of one link. */
typedef struct weftp_Guest {
    uint32_t link;
    weftp_Stage stage;
    int seat; /* -1 for none */
    bool resumed;
    double since, heard; /* the first is of its stage */
    double packets_left, bytes_left;

    bool needs_world, has_had_world;
    uint64_t desync_steps; /* the world that it asks for; 0 for the latest */
    uint64_t desync_worlds;
    double world_sent;
    weftp_Upload *upload;

    uint64_t has_steps;    /* as it has said */
    uint64_t sent_ends[2]; /* of the last packet's steps, and of the one's before */
    double progressed, repeats_until;
    bool echoes;
    uint16_t stamp;
    double arrival_clock, arrival_time;
} weftp_Guest;

typedef struct weftp_HostSide {
    weftp_Seat seats[WEFT_MAX_PLAYERS];
    WEFTP_ARRAY(weftp_Guest) guests;
    weftp_PlayerInput own;
    weftp_Change read; /* from a packet, until it is known to be new */
    double next_send, next_world, reached_end;
    double next_refusal; /* a flood of them is not all announced */
} weftp_HostSide;

/* door.c: who is let in, and who is sent away. Guests move when one comes or goes. */
void weftp_host_receive(weftp_Session *session, const weft_LinkEvent *event);
/* Also gives each guest its allowance for that long. */
void weftp_drop_silent_guests(weftp_Session *session, double seconds);
void weftp_dismiss(weftp_Session *session, weftp_Guest *guest, const char *reason);

/* feed.c: what passes between the host and a guest that has been let in. */
bool weftp_hear_changes(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader,
                        weft_Error *error);
void weftp_send_steps(weftp_Session *session, weftp_Guest *guest);
void weftp_send_worlds(weftp_Session *session);

#endif
