/* What passes between the host and a guest: its changes in, and steps and worlds out. */
#include <math.h>

#include "host.h"
#include "save/whole.h"

/* In seconds. A packet repeats the steps of the one before. After a sign of worse loss, it repeats
 * all that the guest has not acknowledged, for a while. */
static const double REPEATS_FOR = 5, STALLED_AFTER = 0.5;
/* Between two worlds for one guest, and for any two. */
static const double WORLD_INTERVAL = 1, SAVE_INTERVAL = 0.05;
enum { CATCH_UP_PACKETS = 4, COMPRESSED_IN_AN_ADVANCE = 384 << 10, MOST_UPLOADS = 4 };

static bool take_changes(weftp_Session *session, weftp_Seat *seat,
                         const weftp_ChangesHeading *heading, weftp_Reader *reader,
                         weft_Error *error) {
    weftp_Changes *changes = &seat->changes;
    weftp_Change *read = &session->host->read;
    /* An old packet may speak of changes that are no longer kept. */
    if (heading->first > changes->end || heading->first + WEFTP_MOST_CHANGES <= changes->end)
        return true;
    weftp_Held held = weftp_held_before(changes, heading->first);
    uint64_t step = heading->steps;
    for (uint64_t number = heading->first; number < heading->first + heading->count; number++) {
        if (!weftp_take_change(reader, session->world, step, &held, read, error)) return false;
        held = read->input.held;
        step = read->step;
        if (number < changes->end) continue;
        if (number + 1 - seat->changes_taken >= WEFTP_MOST_CHANGES) break;
        weftp_Change spare = *weftp_change(changes, number);
        *weftp_change(changes, changes->end++) = *read;
        *read = spare;
    }
    return true;
}

bool weftp_hear_changes(weftp_Session *session, weftp_Guest *guest, weftp_Reader *reader,
                        weft_Error *error) {
    weftp_ChangesHeading heading;
    if (!weftp_take_changes_heading(reader, &heading) || heading.steps > session->decided)
        return weft_error(error, "its packet is malformed");
    if (heading.count && guest->seat < 0) return weft_error(error, "a watcher has no input");
    if (heading.steps > guest->has_steps || heading.steps == session->decided)
        guest->progressed = session->now;
    if (heading.steps > guest->has_steps) guest->has_steps = heading.steps;
    if (heading.missed) guest->repeats_until = session->now + REPEATS_FOR;
    guest->echoes = session->status.state == WEFT_NET_PLAYING;
    guest->stamp = heading.stamp;
    guest->arrival_clock = session->clock;
    guest->arrival_time = session->now;
    return !heading.count ||
           take_changes(session, &session->host->seats[guest->seat], &heading, reader, error);
}

static weftp_StepsHeading heading_for(const weftp_Session *session, const weftp_Guest *guest,
                                      uint64_t first, uint64_t end) {
    double held = (session->now - guest->arrival_time) * 1000;
    weftp_StepsHeading heading = {.waiting = session->status.state == WEFT_NET_WAITING,
                                  .echoes = guest->echoes && held < UINT8_MAX,
                                  .stamp = guest->stamp,
                                  .arrival = (uint64_t)(guest->arrival_clock * 16),
                                  .held_milliseconds = (uint8_t)fmin(held, UINT8_MAX),
                                  .first = first,
                                  .count = (uint32_t)(end - first)};
    heading.running = !heading.waiting && session->decided < session->desc.last_step;
    if (guest->seat < 0) return heading;
    heading.changes_received = session->host->seats[guest->seat].changes.end;
    if (end > first)
        heading.changes_taken = weftp_decision(session, end - 1)->changes_taken[guest->seat];
    return heading;
}

/* Gives the end of those that fitted. */
static uint64_t send_from(weftp_Session *session, weftp_Guest *guest, uint64_t first,
                          uint64_t most) {
    weftp_Writer body = {.bytes = &session->spare};
    uint64_t end = first;
    session->spare.size = 0;
    for (; end < most && end - first < UINT8_MAX && session->spare.size < WEFTP_DATAGRAM; end++) {
        const weftp_Decision *decision = weftp_decision(session, end);
        weftp_put_step_input(&body, &decision->input, &weftp_decision(session, end - 1)->input);
        weftp_put_u32(&body, decision->hash);
    }
    weftp_StepsHeading heading = heading_for(session, guest, first, end);
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_STEPS);
    weftp_put_steps_heading(&writer, &heading);
    weftp_put(&writer, session->spare.data, session->spare.size);
    writer.failed |= body.failed;
    weftp_send_packet(session, guest->link, &writer);
    return end;
}

/* One that has no use for steps yet still hears that the host is there. */
void weftp_send_steps(weftp_Session *session, weftp_Guest *guest) {
    if (guest->stage == WEFTP_STAGE_STRANGER) return;
    bool too_far_behind = session->decided - guest->has_steps > WEFTP_LOGGED_STEPS / 2;
    guest->needs_world |= too_far_behind && !guest->upload;
    if (guest->stage == WEFTP_STAGE_LOADING || too_far_behind) {
        send_from(session, guest, 0, 0);
        return;
    }
    if (session->now > guest->progressed + STALLED_AFTER)
        guest->repeats_until = session->now + REPEATS_FOR;
    bool repeats_all =
        session->now < guest->repeats_until || guest->sent_ends[1] < guest->has_steps;
    uint64_t end = repeats_all ? guest->has_steps : guest->sent_ends[1];
    int packets = session->now > guest->heard + STALLED_AFTER ? 1 : CATCH_UP_PACKETS;
    do end = send_from(session, guest, end, session->decided);
    while (--packets && end < session->decided);
    guest->sent_ends[1] = guest->sent_ends[0];
    guest->sent_ends[0] = end;
}

/* For a desync, the world of that step shows the guest what went wrong first. At the end of a match
 * that would only let it go wrong again, step by step. */
static uint64_t choose_moment(const weftp_Session *session, const weftp_Guest *guest) {
    uint64_t wanted = guest->desync_steps;
    bool is_kept = wanted >= session->first_moment && wanted <= session->last_moment;
    bool ends = session->decided >= session->desc.last_step && guest->desync_worlds;
    return wanted && is_kept && !ends ? wanted : session->last_moment;
}

static bool begin_world(weftp_Session *session, weftp_Guest *guest, weft_Error *error) {
    weftp_WorldHeading heading = {choose_moment(session, guest), .seat = guest->seat,
                                  .resumed = guest->resumed || guest->has_had_world};
    weft_World *world = weftp_world_at(session, heading.steps);
    weft_Bytes bytes = {0};
    weft_error(error, "the host is out of memory");
    bool written = world && weftp_write_whole_world(world, &bytes, error);
    weft_world_destroy(world);
    if (bytes.size > WEFTP_LARGEST_WORLD)
        written = weft_error(error, "the world is larger than %d MiB", WEFTP_LARGEST_WORLD >> 20);
    heading.size = bytes.size;
    guest->upload = written ? weftp_begin_upload(&bytes) : NULL;
    weft_bytes_free(&bytes);
    if (!guest->upload) return false;

    const weftp_Decision *before = weftp_decision(session, heading.steps - 1);
    if (guest->seat >= 0) {
        const weftp_Seat *seat = &session->host->seats[guest->seat];
        heading.secret = seat->secret;
        heading.changes_taken = heading.steps == session->decided
                                    ? seat->changes_taken
                                    : before->changes_taken[guest->seat];
    }
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_WORLD);
    weftp_put_world_heading(&writer, &heading);
    weftp_put_step_input(&writer, &before->input, &(weftp_StepInput){0});
    weftp_send_packet(session, guest->link, &writer);
    if (heading.steps > guest->has_steps) guest->has_steps = heading.steps;
    guest->desync_worlds += guest->desync_steps != 0;
    guest->needs_world = false;
    guest->has_had_world = true;
    guest->desync_steps = 0;
    guest->world_sent = guest->progressed = session->now;
    return true;
}

static void continue_world(weftp_Session *session, weftp_Guest *guest, long *budget) {
    while (guest->upload && *budget > 0) {
        weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_WORLD_PART);
        bool more = weftp_continue_upload(guest->upload, &writer, WEFT_LARGEST_PACKET - 1, budget);
        if (session->packet.size > 1 || writer.failed)
            weftp_send_packet(session, guest->link, &writer);
        if (more) continue;
        weftp_end_upload(guest->upload);
        guest->upload = NULL;
    }
}

/* Saves are rationed and compression is spread out, so that guests cannot slow the game. */
void weftp_send_worlds(weftp_Session *session) {
    weftp_HostSide *host = session->host;
    weftp_Guest *next = NULL;
    int uploads = 0;
    for (size_t i = 0; i < host->guests.count; i++) {
        weftp_Guest *guest = &host->guests.items[i];
        uploads += guest->upload != NULL;
        bool is_due = !guest->has_had_world || !guest->desync_worlds ||
                      session->now >= guest->world_sent + WORLD_INTERVAL;
        if (guest->needs_world && !guest->upload && is_due &&
            (!next || guest->world_sent < next->world_sent))
            next = guest;
    }
    weft_Error error;
    if (next && uploads < MOST_UPLOADS && session->now >= host->next_world) {
        host->next_world = session->now + SAVE_INTERVAL;
        if (!begin_world(session, next, &error)) {
            weftp_announce(session, "Cannot send the world: %s", error.message);
            weftp_dismiss(session, next, error.message);
        }
    }
    long budget = COMPRESSED_IN_AN_ADVANCE;
    for (size_t i = 0; i < host->guests.count; i++)
        continue_world(session, &host->guests.items[i], &budget);
}
