/* What a guest hears from its host, which is steps and worlds, and what it answers. */
#include <math.h>

#include "guest.h"
#include "save/whole.h"

enum { STAMP_RANGE = 1 << 16, MOST_DESYNCS_EXPLAINED = 20 };

static uint16_t stamp_of(double seconds) { return (uint16_t)fmod(seconds * 1000, STAMP_RANGE); }

static void note_echo(weftp_Session *session, const weftp_StepsHeading *heading) {
    weftp_GuestSide *guest = session->guest;
    if (!heading->echoes || (guest->has_stamp && heading->stamp == guest->last_stamp)) return;
    guest->has_stamp = true;
    guest->last_stamp = heading->stamp;
    double ago = (uint16_t)(stamp_of(session->now) - heading->stamp) / 1000.0;
    double trip = fmax(ago - heading->held_milliseconds / 1000.0, 0);
    double step = session->desc.step_seconds;
    weftp_add_pace_sample(&guest->pace, (double)heading->arrival / 16 - (session->now - ago) / step,
                          trip / step);
    session->status.ping = guest->pace.trip * step;
}

static bool take_steps(weftp_Session *session, const weftp_StepsHeading *heading,
                       weftp_Reader *reader, weft_Error *error) {
    weftp_GuestSide *guest = session->guest;
    uint64_t end = heading->first + heading->count;
    for (uint64_t step = heading->first; step < end; step++) {
        if (!weftp_take_step_input(reader, session->world,
                                   &weftp_decision(session, step - 1)->input, &guest->read, error))
            return false;
        uint32_t hash = weftp_take_u32(reader);
        if (reader->failed) return weft_error(error, "a step is cut short");
        if (step < session->decided) continue;
        weftp_Decision *decision = weftp_decision(session, session->decided++);
        weftp_StepInput spare = decision->input;
        *decision = (weftp_Decision){guest->read, .hash = hash};
        guest->read = spare;
    }
    if (session->decided - session->first_decided >= WEFTP_LOGGED_STEPS)
        session->first_decided = session->decided - WEFTP_LOGGED_STEPS + 1;
    guest->changes_taken = heading->changes_taken;
    session->status.players = weftp_count_seats(weftp_decision(session, end - 1)->input.seated);
    return true;
}

bool weftp_hear_steps(weftp_Session *session, weftp_Reader *reader, weft_Error *error) {
    weftp_GuestSide *guest = session->guest;
    weftp_StepsHeading heading;
    if (!weftp_take_steps_heading(reader, &heading))
        return weft_error(error, "the host's packet is malformed");
    if (!guest->follows) return true;
    if (heading.changes_received > guest->changes.end)
        return weft_error(error, "the host speaks of input that was never sent");
    if (heading.changes_received > guest->changes_received)
        guest->changes_received = heading.changes_received;
    uint64_t end = heading.first + heading.count;
    if (end >= session->decided || !heading.count) guest->host_runs = heading.running;
    if (!heading.waiting) session->status.state = WEFT_NET_PLAYING;
    if (heading.running) note_echo(session, &heading);
    guest->missed |= heading.first > session->decided;
    /* One that cannot keep up leaves them, and so in the end gets a new world. */
    bool has_room = end - session->first_moment < WEFTP_LOGGED_STEPS;
    if (heading.first > session->decided || end <= session->decided ||
        heading.first < session->first_decided || !has_room)
        return true;
    if (heading.changes_taken < guest->changes_taken)
        return weft_error(error, "the host's packet is malformed");
    return take_steps(session, &heading, reader, error);
}

void weftp_send_changes(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    weftp_ChangesHeading heading = {guest->missed, session->decided, stamp_of(session->now),
                                    guest->changes_received, 0};
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_CHANGES);
    weftp_put_changes_heading(&writer, &heading);
    size_t count_at = session->packet.size - 1;
    uint64_t number = heading.first, step = heading.steps;
    for (; number < guest->changes.end && number - heading.first < UINT8_MAX &&
           session->packet.size < WEFTP_DATAGRAM;
         number++) {
        weftp_Held before = weftp_held_before(&guest->changes, number);
        weftp_put_change(&writer, weftp_change(&guest->changes, number), step, &before);
        step = weftp_change(&guest->changes, number)->step;
    }
    if (!writer.failed) session->packet.data[count_at] = (char)(number - heading.first);
    weftp_send_packet(session, guest->link, &writer);
    guest->missed = false;
}

bool weftp_hear_world(weftp_Session *session, weftp_Reader *reader, weft_Error *error) {
    weftp_GuestSide *guest = session->guest;
    weftp_WorldHeading *coming = &guest->coming;
    if (guest->download || !weftp_take_world_heading(reader, coming) ||
        (coming->seat < 0) != session->desc.net.watch ||
        coming->changes_taken > (coming->resumed ? guest->changes.end : 0))
        return weft_error(error, "the host's packet is malformed");
    if (!weftp_take_step_input(reader, session->world, &(weftp_StepInput){0},
                               &guest->held_before_coming, error))
        return false;
    guest->download = weftp_begin_download((size_t)coming->size);
    /* From here on the seat is this guest's, even if the link does not last. */
    session->status.secret = coming->secret;
    if (!coming->resumed) guest->changes.end = guest->changes_received = guest->changes_taken = 0;
    return guest->download || weft_error(error, "out of memory");
}

static void explain_desync(weftp_Session *session, const weft_World *own) {
    unsigned long long steps = weft_step_count(own);
    weft_Difference first;
    if (session->status.desyncs > MOST_DESYNCS_EXPLAINED) return;
    if (steps == weft_step_count(session->world) && weft_worlds_differ(own, session->world, &first))
        weft_warn(session->world, "desync at step %llu: %s on the host", steps, first.message);
    else
        weft_warn(session->world, "desync at step %llu, which the host no longer has to compare",
                  steps);
}

/* The decisions that it has already stay good for a world from among them. */
static bool start_from_world(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    const weftp_WorldHeading *coming = &guest->coming;
    uint64_t steps = coming->steps;
    if (!guest->follows) {
        guest->pace = (weftp_Pace){.count = 0};
        guest->steers = false;
        guest->inputs_read = steps;
        session->clock = (double)steps;
        session->status.state = WEFT_NET_WAITING;
        session->status.player = coming->seat;
    }
    if (!guest->follows || steps > session->decided || steps < session->first_decided) {
        session->first_decided = session->decided = steps;
        guest->changes_taken = coming->changes_taken;
        if (guest->changes_received < guest->changes_taken)
            guest->changes_received = guest->changes_taken;
        if (!weftp_copy_step_input(&weftp_decision(session, steps - 1)->input,
                                   &guest->held_before_coming))
            return false;
    }
    session->status.confirmed_steps = steps;
    guest->desynced = false;
    return weftp_set_local_player(session->world, true, coming->seat) &&
           weftp_begin_moments(session);
}

static bool take_world(weftp_Session *session, const weft_Bytes *bytes, weft_Error *error) {
    weftp_GuestSide *guest = session->guest;
    /* A load drops the commands that wait. Those from before the match are not for it. */
    if (session->has_moments) weftp_collect_commands(session->world, &session->commands);
    if (!weftp_read_whole_world(session->world, bytes, "the host's world", error)) return false;
    if (weft_step_count(session->world) != guest->coming.steps)
        return weft_error(error, "the host's world is of another step than it said");
    if (guest->evidence) explain_desync(session, guest->evidence);
    weft_world_destroy(guest->evidence);
    guest->evidence = NULL;
    if (!start_from_world(session)) return weft_error(error, "out of memory");
    if (!guest->follows && guest->coming.seat >= 0)
        weftp_announce(session, "Joined as player %d", guest->coming.seat + 1);
    else if (!guest->follows)
        weftp_announce(session, "Joined as a watcher");
    guest->follows = true;
    guest->next_send = session->now;
    return true;
}

bool weftp_hear_world_part(weftp_Session *session, weftp_Reader *reader, weft_Error *error) {
    weftp_GuestSide *guest = session->guest;
    if (!guest->download ||
        !weftp_continue_download(guest->download, reader->at, weftp_left(reader)))
        return weft_error(error, "the host's world is damaged");
    if (!weftp_downloaded(guest->download)) return true;
    bool taken = take_world(session, weftp_downloaded(guest->download), error);
    weftp_end_download(guest->download);
    guest->download = NULL;
    return taken;
}
