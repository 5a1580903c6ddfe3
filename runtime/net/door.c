/* Who is let in, and who is sent away. Nothing that a link sends is trusted. */
#include <math.h>

#include "host.h"

static const double SECONDS_BETWEEN_REFUSALS_SHOWN = 0.05;

static weftp_Guest *find_guest(const weftp_HostSide *host, uint32_t link) {
    for (size_t i = 0; i < host->guests.count; i++)
        if (host->guests.items[i].link == link) return &host->guests.items[i];
    return NULL;
}

static size_t count_guests(const weftp_HostSide *host, bool strangers, bool watchers) {
    size_t count = 0;
    for (size_t i = 0; i < host->guests.count; i++) {
        const weftp_Guest *guest = &host->guests.items[i];
        count += guest->stage == WEFTP_STAGE_STRANGER ? strangers : guest->seat < 0 && watchers;
    }
    return count;
}

static void forget(weftp_Session *session, weftp_Guest *guest, weftp_SeatState seat_state) {
    weftp_HostSide *host = session->host;
    if (guest->seat >= 0) {
        host->seats[guest->seat].state = seat_state;
        host->seats[guest->seat].heard = session->now;
    }
    weftp_end_upload(guest->upload);
    size_t after = (size_t)(host->guests.items + --host->guests.count - guest);
    memmove(guest, guest + 1, after * sizeof *guest);
    session->status.watchers = (int)count_guests(host, false, true);
}

static void tell(weftp_Session *session, const weftp_Guest *guest, const char *deed,
                 const char *reason) {
    const char *colon = *reason ? ": " : "";
    if (guest->seat >= 0)
        weftp_announce(session, "Player %d %s%s%s", guest->seat + 1, deed, colon, reason);
    else if (guest->stage != WEFTP_STAGE_STRANGER)
        weftp_announce(session, "A watcher %s%s%s", deed, colon, reason);
}

void weftp_dismiss(weftp_Session *session, weftp_Guest *guest, const char *reason) {
    weftp_say_bye(session, guest->link, reason);
    forget(session, guest, WEFTP_SEAT_FREE);
}

static void refuse(weftp_Session *session, weftp_Guest *guest, const char *reason) {
    weftp_HostSide *host = session->host;
    if (guest->stage != WEFTP_STAGE_STRANGER) {
        tell(session, guest, "was sent away", reason);
    } else if (host->next_refusal < session->now + 1) {
        host->next_refusal =
            fmax(host->next_refusal, session->now) + SECONDS_BETWEEN_REFUSALS_SHOWN;
        weftp_announce(session, "Refused a guest: %s", reason);
    }
    weftp_dismiss(session, guest, reason);
}

/* Without a goodbye, so that it may try again. */
static void lose(weftp_Session *session, weftp_Guest *guest) {
    session->desc.transport.disconnect(session->desc.transport.state, guest->link);
    forget(session, guest, WEFTP_SEAT_KEPT);
}

static void meet(weftp_Session *session, uint32_t link) {
    weftp_HostSide *host = session->host;
    if (count_guests(host, true, false) == WEFTP_MOST_STRANGERS) {
        weftp_Guest *oldest = host->guests.items;
        while (oldest->stage != WEFTP_STAGE_STRANGER) oldest++;
        lose(session, oldest);
    }
    weftp_Guest guest = {link,
                         .seat = -1,
                         .since = session->now,
                         .heard = session->now,
                         .packets_left = WEFTP_GUEST_PACKETS,
                         .bytes_left = WEFTP_GUEST_BYTES};
    if (!WEFTP_PUSH(NULL, host->guests, guest)) weftp_say_bye(session, link, "out of memory");
}

/* Its time does not tell how much of a guess was right. */
static bool same_secret(const void *a, const void *b, size_t size) {
    unsigned difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= ((const uint8_t *)a)[i] ^ ((const uint8_t *)b)[i];
    return !difference;
}

static int seat_with_secret(const weftp_Session *session, const weft_NetSecret *secret) {
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) {
        const weftp_Seat *seat = &session->host->seats[i];
        if (i != session->status.player && seat->state != WEFTP_SEAT_FREE &&
            same_secret(&seat->secret, secret, sizeof *secret))
            return i;
    }
    return -1;
}

/* The guest chooses the secret, so that it has it however early its link is lost. */
static int new_seat(weftp_Session *session, const weft_NetSecret *secret) {
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) {
        weftp_Seat *seat = &session->host->seats[i];
        if (seat->state != WEFTP_SEAT_FREE) continue;
        seat->secret = *secret;
        return !weftp_is_no_secret(secret) || session->desc.random(&seat->secret, sizeof *secret)
                   ? i
                   : -1;
    }
    return -1;
}

static const char *fault_of(const weftp_Session *session, const weftp_Hello *hello) {
    if (hello->protocol != WEFTP_PROTOCOL) return "the host has another version of Weft";
    if (!same_secret(hello->code, session->code, sizeof hello->code)) return "the code is wrong";
    if (hello->watches &&
        count_guests(session->host, false, true) >= WEFTP_MOST_GUESTS - WEFT_MAX_PLAYERS)
        return "the game has all the watchers that it can take";
    return weftp_build_fault(&session->build, &hello->build);
}

/* A player that returns may be ahead of the news that its old link is lost. */
static void unseat(weftp_Session *session, int seat) {
    weftp_HostSide *host = session->host;
    for (size_t i = 0; i < host->guests.count; i++) {
        weftp_Guest *guest = &host->guests.items[i];
        if (guest->seat != seat) continue;
        /* The hello may be a late one from an attempt that the same guest has given up. */
        if (guest->stage == WEFTP_STAGE_LOADING)
            lose(session, guest);
        else
            weftp_dismiss(session, guest, "the seat was taken back with its secret");
    }
}

static void greet(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader) {
    weftp_HostSide *host = session->host;
    weftp_Hello hello;
    const char *fault =
        weftp_take_u8(reader) == WEFTP_PACKET_HELLO && weftp_take_hello(reader, &hello)
            ? fault_of(session, &hello)
            : "it is not a Weft game";
    int own = fault || hello.watches ? -1 : seat_with_secret(session, &hello.secret);
    int seat = fault || hello.watches || own >= 0 ? own : new_seat(session, &hello.secret);
    if (fault || (seat < 0 && !hello.watches)) {
        refuse(session, guest, fault ? fault : "the game is full");
        return;
    }
    uint32_t link = guest->link;
    if (own >= 0) unseat(session, own);
    guest = find_guest(host, link);
    guest->stage = WEFTP_STAGE_LOADING;
    guest->since = session->now;
    guest->seat = seat;
    guest->resumed = own >= 0 && hello.resumes;
    guest->needs_world = true;
    session->status.watchers = (int)count_guests(host, false, true);
    if (seat < 0) return;
    host->seats[seat].state = WEFTP_SEAT_PROMISED;
    if (!guest->resumed) host->seats[seat].changes.end = host->seats[seat].changes_taken = 0;
}

static void hear_changes(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader) {
    weft_Error fault;
    if (!guest->has_had_world || !weftp_left(reader))
        return; /* it is only showing that it is there */
    if (!weftp_hear_changes(session, guest, reader, &fault)) {
        refuse(session, guest, fault.message);
        return;
    }
    if (guest->seat >= 0) {
        session->host->seats[guest->seat].state = WEFTP_SEAT_TAKEN;
        session->host->seats[guest->seat].heard = session->now;
    }
    if (guest->stage == WEFTP_STAGE_LOADING) tell(session, guest, "has joined", "");
    guest->stage = WEFTP_STAGE_FOLLOWING;
}

static void hear_desync(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader) {
    uint64_t steps = weftp_take_varint(reader);
    if (guest->needs_world || !guest->has_had_world) return;
    guest->needs_world = true;
    guest->desync_steps = steps;
    session->status.desyncs++;
    char where[64];
    snprintf(where, sizeof where, "its world differs at step %llu", (unsigned long long)steps);
    tell(session, guest, "is out of sync", where);
}

static void hear(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader) {
    switch (weftp_take_u8(reader)) {
    case WEFTP_PACKET_CHANGES: hear_changes(session, guest, reader); break;
    case WEFTP_PACKET_DESYNC: hear_desync(session, guest, reader); break;
    case WEFTP_PACKET_BYE:
        tell(session, guest, "has left", "");
        session->desc.transport.disconnect(session->desc.transport.state, guest->link);
        forget(session, guest, WEFTP_SEAT_FREE);
        break;
    default: refuse(session, guest, "it sent what only a host may");
    }
}

/* Input is sent again, so what is over the allowance can be dropped; a flood ends the link. */
static void take_packet(weftp_Session *session, weftp_Guest *guest, const weft_LinkEvent *event) {
    weftp_Reader reader = {event->data, (const char *)event->data + event->size, false};
    guest->packets_left--;
    guest->bytes_left -= (double)event->size;
    bool over = guest->packets_left < 0 || guest->bytes_left < 0;
    bool floods = guest->packets_left < -WEFTP_BURST_SECONDS * WEFTP_GUEST_PACKETS ||
                  guest->bytes_left < -WEFTP_BURST_SECONDS * WEFTP_GUEST_BYTES;
    guest->heard = session->now;
    if (floods || event->size > WEFT_LARGEST_PACKET)
        refuse(session, guest, "it sent too much");
    else if (guest->stage != WEFTP_STAGE_STRANGER && !(over && *reader.at == WEFTP_PACKET_CHANGES))
        hear(session, guest, &reader);
    else if (*reader.at != WEFTP_PACKET_CHANGES)
        greet(session, guest, &reader);
}

void weftp_host_receive(weftp_Session *session, const weft_LinkEvent *event) {
    weftp_Guest *guest = find_guest(session->host, event->link);
    if (!guest) {
        if (event->kind == WEFT_LINK_OPENED) meet(session, event->link);
    } else if (event->kind == WEFT_LINK_PACKET) {
        take_packet(session, guest, event);
    } else if (event->kind == WEFT_LINK_CLOSED) {
        tell(session, guest, "is lost", "");
        forget(session, guest, WEFTP_SEAT_KEPT);
    }
}

static bool is_overdue(const weftp_Session *session, const weftp_Guest *guest) {
    switch (guest->stage) {
    case WEFTP_STAGE_STRANGER: return session->now > guest->since + WEFTP_HELLO_TIMEOUT;
    case WEFTP_STAGE_LOADING:
        return session->now >
               fmin(guest->since + WEFTP_LOADING_TIMEOUT, guest->heard + WEFTP_SILENCE_TIMEOUT);
    default: return session->now > guest->heard + WEFTP_SILENCE_TIMEOUT;
    }
}

void weftp_drop_silent_guests(weftp_Session *session, double seconds) {
    weftp_HostSide *host = session->host;
    for (size_t i = host->guests.count; i-- > 0;) {
        weftp_Guest *guest = &host->guests.items[i];
        guest->packets_left = fmin(guest->packets_left + seconds * WEFTP_GUEST_PACKETS,
                                   WEFTP_BURST_SECONDS * WEFTP_GUEST_PACKETS);
        guest->bytes_left = fmin(guest->bytes_left + seconds * WEFTP_GUEST_BYTES,
                                 WEFTP_BURST_SECONDS * WEFTP_GUEST_BYTES);
        if (!is_overdue(session, guest)) continue;
        tell(session, guest, "is lost", "");
        lose(session, guest);
    }
    for (weftp_Seat *seat = host->seats; seat < host->seats + WEFT_MAX_PLAYERS; seat++)
        if (seat->state == WEFTP_SEAT_KEPT && session->now > seat->heard + WEFTP_SEAT_TIMEOUT)
            seat->state = WEFTP_SEAT_FREE;
}
