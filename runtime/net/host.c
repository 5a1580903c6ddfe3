/* The host decides each step when its time has come, from whatever has arrived. */
#include "host.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. After a longer stall the game slows down instead of racing. */
static const double LONGEST_ADVANCE = 0.25;
/* A guest that reports a desync gets the world of that very step, if it is this recent. */
static const double REMEMBERED = 1.5;
enum { MOMENT_BYTES = 256 << 20 };

static bool open_host(weftp_Session *session) {
    session->host = calloc(1, sizeof *session->host);
    if (!session->host) return false;
    session->status.state = WEFT_NET_WAITING;
    if (session->desc.net.watch) return true;
    session->status.player = 0;
    session->host->seats[0].state = WEFTP_SEAT_TAKEN;
    return true;
}

static void close_host(weftp_Session *session) {
    weftp_HostSide *host = session->host;
    while (host->guests.count) weftp_dismiss(session, host->guests.items, "the host has left");
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) weftp_free_changes(&host->seats[i].changes);
    weft_bytes_free(&host->own.commands);
    weft_bytes_free(&host->read.input.commands);
    free(host->guests.items);
    free(host);
}

static uint8_t taken_seats(const weftp_HostSide *host) {
    uint8_t seated = 0;
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++)
        seated |= (uint8_t)((host->seats[i].state == WEFTP_SEAT_TAKEN) << i);
    return seated;
}

static void decide_guest(const weftp_Session *session, weftp_Seat *seat, weftp_PlayerInput *input) {
    input->held = weftp_held_before(&seat->changes, seat->changes_taken);
    seat->changes_taken =
        weftp_take_changes(&seat->changes, seat->changes_taken, session->decided, input);
    if (session->now - seat->heard < WEFTP_LETS_GO_AFTER) return;
    input->held.count = 0;
    memset(input->held.actions, 0, sizeof input->held.actions);
}

static bool decide(weftp_Session *session, weftp_Decision *decision) {
    weftp_HostSide *host = session->host;
    weftp_StepInput *input = &decision->input;
    bool had_memory = true;
    weftp_read_own_input(session, &host->own);
    weftp_clear_happenings(input);
    weftp_undo_edits(session, &input->singletons);
    input->seated = taken_seats(host);
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) {
        if (i == session->status.player)
            had_memory = weftp_copy_player_input(&input->players[i], &host->own);
        else if (input->seated >> i & 1)
            decide_guest(session, &host->seats[i], &input->players[i]);
        else
            input->players[i].held = (weftp_Held){.count = 0};
        decision->changes_taken[i] = host->seats[i].changes_taken;
    }
    return weftp_had_memory(session, had_memory);
}

static void forget_old_moments(weftp_Session *session) {
    size_t size = weftp_snapshot_size(weftp_moment(session, session->last_moment)->snapshot);
    double most = fmin(REMEMBERED / session->desc.step_seconds, MOMENT_BYTES / (double)(size + 1));
    uint64_t kept = session->host->guests.count ? (uint64_t)fmin(most, WEFTP_MOST_MOMENTS - 2) : 0;
    if (session->last_moment > kept)
        weftp_forget_moments_before(session, session->last_moment - kept);
}

static bool run_step(weftp_Session *session) {
    weftp_Decision *decision = weftp_decision(session, session->decided);
    if (!decide(session, decision) || !weftp_run_step(session, &decision->input)) return false;
    session->status.confirmed_steps = ++session->decided;
    decision->hash = (uint32_t)weftp_moment(session, session->decided)->hash;
    weftp_confirm_moment(session, session->decided);
    forget_old_moments(session);
    return true;
}

static void run_due_steps(weftp_Session *session, double seconds) {
    const weftp_SessionDesc *desc = &session->desc;
    session->status.players = weftp_count_seats(taken_seats(session->host));
    if (session->status.state == WEFT_NET_WAITING) {
        if (session->status.players < desc->net.players) return;
        session->status.state = WEFT_NET_PLAYING;
        session->clock++;
    } else {
        session->clock += fmin(seconds, LONGEST_ADVANCE) / desc->step_seconds;
    }
    while (session->decided < desc->last_step && session->clock >= (double)session->decided + 1)
        if (!run_step(session)) return;
}

/* Each guest leaves by itself once it has confirmed the last step. */
static void await_farewells(weftp_Session *session) {
    weftp_HostSide *host = session->host;
    if (session->decided < session->desc.last_step) {
        host->reached_end = session->now;
    } else if (!host->guests.count || session->now > host->reached_end + WEFTP_FAREWELL_TIMEOUT) {
        weftp_undo_edits(session, NULL);
        session->finished = true;
    }
}

static bool begin_match(weftp_Session *session) {
    session->first_decided = session->decided = weft_step_count(session->world);
    session->status.confirmed_steps = session->decided;
    session->clock = (double)session->decided;
    return weftp_had_memory(session,
                            weftp_set_local_player(session->world, true, session->status.player)) &&
           weftp_begin_moments(session);
}

static void advance_host(weftp_Session *session, double seconds) {
    weftp_HostSide *host = session->host;
    if (!session->has_moments && !begin_match(session)) return;
    weftp_drop_silent_guests(session, seconds);
    run_due_steps(session, seconds);
    if (weft_failure(session->world)) return;
    weftp_send_worlds(session);
    if (weftp_is_time_to_send(session, &host->next_send))
        for (size_t i = 0; i < host->guests.count; i++)
            weftp_send_steps(session, &host->guests.items[i]);
    await_farewells(session);
}

const weftp_Role weftp_host_role = {open_host, weftp_host_receive, advance_host, close_host};
