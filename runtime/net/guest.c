/* A guest's link to its host: making it, losing it, and making it again. */
#include "guest.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. */
static const double BETWEEN_ATTEMPTS = 0.5, CUT_OFF_AFTER = 1.5;

static bool open_guest(weftp_Session *session) {
    session->guest = calloc(1, sizeof *session->guest);
    if (!session->guest) return false;
    session->guest->gives_up = WEFTP_CONNECT_TIMEOUT;
    session->status.state = WEFT_NET_JOINING;
    weft_NetSecret *secret = &session->status.secret;
    if (weftp_is_no_secret(secret) && !session->desc.random(secret, sizeof *secret))
        *secret = (weft_NetSecret){0};
    return true;
}

static bool has_ended(const weftp_Session *session) {
    return session->status.state == WEFT_NET_OFFLINE || session->status.state == WEFT_NET_ALONE;
}

static void drop_link(weftp_GuestSide *guest) {
    weftp_end_download(guest->download);
    weft_world_destroy(guest->evidence);
    guest->download = NULL;
    guest->evidence = NULL;
    guest->link = 0;
    guest->follows = false;
}

static void stop_following(weftp_Session *session, const char *farewell) {
    if (session->guest->link) weftp_say_bye(session, session->guest->link, farewell);
    drop_link(session->guest);
    if (session->has_moments) weft_confirm_steps(session->world, UINT64_MAX);
}

static void close_guest(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    stop_following(session, "");
    weftp_free_changes(&guest->changes);
    weftp_free_step_input(&guest->held_before_coming);
    weftp_free_step_input(&guest->guess);
    weftp_free_step_input(&guest->read);
    weft_bytes_free(&guest->own.commands);
    free(guest);
}

static void end(weftp_Session *session, const char *reason) {
    stop_following(session, "");
    session->status.state = session->has_moments ? WEFT_NET_ALONE : WEFT_NET_OFFLINE;
    session->status.players = session->has_moments && session->status.player >= 0;
    weftp_announce(session, session->has_moments ? "The match is over: %s" : "Cannot join: %s",
                   reason);
}

static void say_hello(weftp_Session *session) {
    weftp_Hello hello = {WEFTP_PROTOCOL, session->build, session->desc.net.watch,
                         session->has_moments, .secret = session->status.secret};
    memcpy(hello.code, session->code, sizeof hello.code);
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_HELLO);
    weftp_put_hello(&writer, &hello);
    weftp_send_packet(session, session->guest->link, &writer);
}

static void lose_link(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    if (guest->follows) guest->trying_since = session->now;
    /* A link that had opened shows that a host is there. */
    if (guest->link && session->now < guest->trying_since + WEFTP_LOADING_TIMEOUT)
        guest->gives_up = session->now + WEFTP_CONNECT_TIMEOUT;
    if (guest->follows) {
        session->status.state = WEFT_NET_RETURNING;
        weftp_announce(session, "The link is lost. Trying to return");
    }
    drop_link(guest);
    guest->next_attempt = session->now + BETWEEN_ATTEMPTS;
}

static bool hear(weftp_Session *session, weftp_Reader *reader, weft_Error *reason) {
    switch (weftp_take_u8(reader)) {
    case WEFTP_PACKET_STEPS: return weftp_hear_steps(session, reader, reason);
    case WEFTP_PACKET_WORLD: return weftp_hear_world(session, reader, reason);
    case WEFTP_PACKET_WORLD_PART: return weftp_hear_world_part(session, reader, reason);
    case WEFTP_PACKET_BYE:
        weftp_take_reason(reader, reason);
        /* The last steps may have come just before. */
        if (session->guest->follows) weftp_run_ahead(session, 0);
        return session->finished;
    default: return weft_error(reason, "the host is not a Weft game");
    }
}

static void receive(weftp_Session *session, const weft_LinkEvent *event) {
    weftp_GuestSide *guest = session->guest;
    weft_Error reason;
    if (has_ended(session) || session->finished) return;
    if (event->kind == WEFT_LINK_OPENED && !guest->link) {
        guest->link = event->link;
        guest->heard = session->now;
        guest->next_attempt = INFINITY;
        say_hello(session);
    } else if (event->kind == WEFT_LINK_CLOSED && (!guest->link || event->link == guest->link)) {
        lose_link(session);
    } else if (event->kind == WEFT_LINK_PACKET && guest->link && event->link == guest->link) {
        weftp_Reader reader = {event->data, (const char *)event->data + event->size, false};
        guest->heard = session->now;
        if (!hear(session, &reader, &reason)) end(session, reason.message);
    }
}

static void watch_link(weftp_Session *session) {
    const weft_Transport *transport = &session->desc.transport;
    weftp_GuestSide *guest = session->guest;
    bool is_cut_off = guest->follows && session->now > guest->heard + CUT_OFF_AFTER;
    if (is_cut_off && !guest->is_cut_off) weftp_announce(session, "The host is silent");
    guest->is_cut_off = is_cut_off;
    if (guest->link && session->now > guest->heard + WEFTP_SILENCE_TIMEOUT) {
        transport->disconnect(transport->state, guest->link);
        lose_link(session);
    }
    if (guest->link) return;
    if (session->now > guest->gives_up) {
        end(session, session->has_moments ? "the host has gone" : "no host answers");
    } else if (session->now >= guest->next_attempt) {
        guest->next_attempt = INFINITY;
        transport->connect(transport->state);
    }
}

/* Until it follows, it only shows that it is still there. */
static void advance_guest(weftp_Session *session, double seconds) {
    weftp_GuestSide *guest = session->guest;
    if (has_ended(session) || session->finished) return;
    watch_link(session);
    if (guest->follows) weftp_run_ahead(session, seconds);
    if (!guest->link || !weftp_is_time_to_send(session, &guest->next_send)) return;
    if (guest->follows) {
        weftp_send_changes(session);
    } else {
        weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_CHANGES);
        weftp_send_packet(session, guest->link, &writer);
    }
}

const weftp_Role weftp_guest_role = {open_guest, receive, advance_guest, close_guest};
