/* The inside of a session: what a host and a guest share. */
#ifndef WEFTP_NET_PEER_H
#define WEFTP_NET_PEER_H

#include "base/table.h"
#include "session.h"
#include "wire.h"

/* The host's decision for a step. */
typedef struct weftp_Decision {
    weftp_StepInput input;
    uint32_t hash;                            /* of the world after it */
    uint64_t changes_taken[WEFT_MAX_PLAYERS]; /* by its end; only the host keeps these */
} weftp_Decision;

/* The world with some count of steps, and how it came to that. */
typedef struct weftp_Moment {
    weft_Snapshot *snapshot;
    uint64_t hash;
    weftp_StepInput input;
    weft_Bytes singletons; /* the game's `input` ones, packed */
    weft_Bytes recorded_input, recorded_commands;
} weftp_Moment;

struct weftp_Session {
    weftp_SessionDesc desc;
    weft_World *world;
    char code[WEFTP_LONGEST_CODE + 1];
    weftp_Build build;
    weft_NetStatus status;
    double now;
    double clock; /* in steps: the next one runs when this is one more than their count */
    bool finished;
    struct weftp_HostSide *host; /* it has one of these two */
    struct weftp_GuestSide *guest;

    /* By step, round and round, from first_decided up to `decided`. The entry before the first
     * holds what was held then. */
    weftp_Decision *decisions;
    uint64_t first_decided, decided;

    /* By count of steps, round and round, from first_moment to last_moment. */
    weftp_Moment moments[WEFTP_MOST_MOMENTS];
    uint64_t first_moment, last_moment;
    bool has_moments;
    WEFTP_ARRAY(weft_Snapshot *) spare_snapshots;
    weftp_Table complaints; /* the hooks' writes that have been named */
    uint64_t edits_undone;

    weft_Bytes commands; /* this player's, waiting for a step */
    weft_Bytes packet, spare;
};

static inline weftp_Decision *weftp_decision(const weftp_Session *session, uint64_t step) {
    return &session->decisions[step % WEFTP_LOGGED_STEPS];
}

static inline weftp_Moment *weftp_moment(weftp_Session *session, uint64_t steps) {
    assert(steps >= session->first_moment && steps <= session->last_moment);
    return &session->moments[steps % WEFTP_MOST_MOMENTS];
}

/* session.c */
void weftp_announce(weftp_Session *session, const char *format, ...) WEFT_PRINTF(2, 3);
weftp_Writer weftp_begin_packet(weftp_Session *session, weftp_PacketKind kind);
void weftp_send_packet(weftp_Session *session, uint32_t link, const weftp_Writer *writer);
/* Then ends the link. */
void weftp_say_bye(weftp_Session *session, uint32_t link, const char *reason);
/* Calls the hook, and reads this player's controls and commands. */
void weftp_read_own_input(weftp_Session *session, weftp_PlayerInput *input);
/* Fails the world unless it is true, and gives it. */
bool weftp_had_memory(weftp_Session *session, bool had);
int weftp_count_seats(uint32_t seated);
/* If so, it moves *next on. */
bool weftp_is_time_to_send(const weftp_Session *session, double *next);

/* build.c */
weftp_Build weftp_build_of(const weftp_SessionDesc *desc);
/* NULL when they can play together. */
const char *weftp_build_fault(const weftp_Build *host, const weftp_Build *guest);

/* moments.c. Those that give a bool have failed the world when it is false. */

/* Forgets all moments, and keeps the world as it is. */
bool weftp_begin_moments(weftp_Session *session);
bool weftp_run_step(weftp_Session *session, const weftp_StepInput *input);
/* Forgets the later moments. */
bool weftp_return_to(weftp_Session *session, uint64_t steps);
void weftp_forget_moments_before(weftp_Session *session, uint64_t steps);
/* Reports and records the step that led to a moment. */
void weftp_confirm_moment(weftp_Session *session, uint64_t steps);
/* Puts the world back as the last step left it. Unless it is NULL, `singletons` receives the game's
 * `input` ones if they had changed, and is otherwise emptied. */
void weftp_undo_edits(weftp_Session *session, weft_Bytes *singletons);
/* A world of its own, or NULL when memory runs out. */
weft_World *weftp_world_at(weftp_Session *session, uint64_t steps);
void weftp_free_moments(weftp_Session *session);

/* host.c and guest.c */
typedef struct weftp_Role {
    bool (*open)(weftp_Session *session); /* false when memory runs out */
    void (*receive)(weftp_Session *session, const weft_LinkEvent *event);
    void (*advance)(weftp_Session *session, double seconds);
    void (*close)(weftp_Session *session);
} weftp_Role;

extern const weftp_Role weftp_host_role, weftp_guest_role;

static inline bool weftp_is_no_secret(const weft_NetSecret *secret) {
    return memcmp(secret, &(weft_NetSecret){0}, sizeof *secret) == 0;
}

#endif
