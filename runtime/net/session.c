/* A session's life, and what both of its roles do. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "peer.h"

static const weftp_Role *role_of(const weftp_Session *session) {
    return session->desc.hosts ? &weftp_host_role : &weftp_guest_role;
}

static bool check_desc(const weftp_SessionDesc *desc, weft_Error *error) {
    weft_Bytes singletons = {0};
    bool fit = weftp_pack_singletons(desc->world, &singletons);
    weft_bytes_free(&singletons);
    if (!fit)
        return weft_error(error, "the game's input singletons must fit in %d bytes to go online",
                          WEFTP_SINGLETON_BYTES);
    if (desc->net.code && strlen(desc->net.code) > WEFTP_LONGEST_CODE)
        return weft_error(error, "a code may have at most %d bytes", WEFTP_LONGEST_CODE);
    if (desc->net.players < 0 || desc->net.players > WEFT_MAX_PLAYERS)
        return weft_error(error, "a host can wait for at most %d players", WEFT_MAX_PLAYERS);
    return true;
}

weftp_Session *weftp_session_open(const weftp_SessionDesc *desc, weft_Error *error) {
    weft_error(error, "out of memory for a match");
    weftp_Session *session = check_desc(desc, error) ? calloc(1, sizeof *session) : NULL;
    if (!session) {
        desc->transport.close(desc->transport.state);
        return NULL;
    }
    session->desc = *desc;
    session->world = desc->world;
    snprintf(session->code, sizeof session->code, "%s", desc->net.code ? desc->net.code : "");
    session->build = weftp_build_of(desc);
    session->status =
        (weft_NetStatus){.hosts = desc->hosts, .player = -1, .secret = desc->net.secret};
    session->decisions = calloc(WEFTP_LOGGED_STEPS, sizeof *session->decisions);
    if (session->decisions && role_of(session)->open(session)) return session;
    weftp_session_close(session);
    return NULL;
}

void weftp_session_close(weftp_Session *session) {
    if (!session) return;
    if (session->host || session->guest) role_of(session)->close(session);
    session->desc.transport.close(session->desc.transport.state);
    for (size_t i = 0; session->decisions && i < WEFTP_LOGGED_STEPS; i++)
        weftp_free_step_input(&session->decisions[i].input);
    weftp_free_moments(session);
    weftp_table_free(&session->complaints);
    weft_bytes_free(&session->commands);
    weft_bytes_free(&session->packet);
    weft_bytes_free(&session->spare);
    free(session->decisions);
    free(session);
}

/* Packets come before timeouts, so a peer whose own process has stalled blames nobody. */
void weftp_session_advance(weftp_Session *session, double seconds) {
    const weft_Transport *transport = &session->desc.transport;
    weft_LinkEvent event;
    session->now += seconds;
    for (int i = 0; i < WEFTP_EVENTS_IN_AN_ADVANCE && transport->receive(transport->state, &event);
         i++) {
        if (event.kind == WEFT_LINK_PACKET && !event.size) continue;
        if (event.kind == WEFT_LINK_PACKET) {
            session->status.received_packets++;
            session->status.received_bytes += event.size;
        }
        role_of(session)->receive(session, &event);
    }
    if (!weft_failure(session->world)) role_of(session)->advance(session, seconds);
    if (transport->flush) transport->flush(transport->state);
}

const weft_NetStatus *weftp_session_status(const weftp_Session *session) {
    return &session->status;
}

float weftp_session_alpha(const weftp_Session *session) {
    if (session->status.state == WEFT_NET_WAITING) return 1;
    return (float)fmin(fmax(session->clock - (double)weft_step_count(session->world), 0), 1);
}

bool weftp_session_finished(const weftp_Session *session) { return session->finished; }

void weftp_announce(weftp_Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started */
    vsnprintf(session->status.message, sizeof session->status.message, format, arguments);
    va_end(arguments);
    session->status.message_count++;
    if (session->desc.announced)
        session->desc.announced(session->desc.context, session->status.message);
}

weftp_Writer weftp_begin_packet(weftp_Session *session, weftp_PacketKind kind) {
    weftp_Writer writer = {.bytes = &session->packet};
    session->packet.size = 0;
    weftp_put_u8(&writer, kind);
    return writer;
}

void weftp_send_packet(weftp_Session *session, uint32_t link, const weftp_Writer *writer) {
    const weft_Transport *transport = &session->desc.transport;
    const weft_Bytes *packet = writer->bytes;
    if (!weftp_had_memory(session, !writer->failed)) return;
    assert(packet->size <= WEFT_LARGEST_PACKET);
    bool reliable = *packet->data != WEFTP_PACKET_CHANGES && *packet->data != WEFTP_PACKET_STEPS;
    transport->send(transport->state, link, packet->data, packet->size, reliable);
    session->status.sent_packets++;
    session->status.sent_bytes += packet->size;
}

void weftp_say_bye(weftp_Session *session, uint32_t link, const char *reason) {
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_BYE);
    weftp_put_text(&writer, reason);
    weftp_send_packet(session, link, &writer);
    session->desc.transport.disconnect(session->desc.transport.state, link);
}

static void sample(weftp_Session *session, weft_Vec2 shift, weftp_PlayerInput *input) {
    weftp_sample_player(session->desc.controls, session->world, shift, input);
    weftp_collect_commands(session->world, &session->commands);
    weftp_dequeue_commands(session->world, &session->commands, &input->commands);
}

void weftp_read_own_input(weftp_Session *session, weftp_PlayerInput *input) {
    const weftp_SessionDesc *desc = &session->desc;
    sample(session, desc->before_input ? desc->before_input(desc->context) : (weft_Vec2){0, 0},
           input);
}

void weftp_session_play_alone(weftp_Session *session, weft_Vec2 pointer_shift) {
    weftp_StepInput step = {0};
    weftp_PlayerInput unseated = {0};
    int seat = session->status.player;
    if (seat >= 0) step.seated = (uint8_t)(1 << seat);
    sample(session, pointer_shift, seat >= 0 ? &step.players[seat] : &unseated);
    weftp_had_memory(session, weftp_apply_step_input(session->world, &step, session->desc.screen));
    weftp_free_step_input(&step);
    weft_bytes_free(&unseated.commands);
}

bool weftp_had_memory(weftp_Session *session, bool had) {
    if (!had) weft_fail(session->world, "out of memory for the match");
    return had;
}

int weftp_count_seats(uint32_t seated) { return (int)weftp_count_bits(seated); }

/* A little early is on time, or frames of half the interval would often make it three. */
bool weftp_is_time_to_send(const weftp_Session *session, double *next) {
    if (session->now < *next - WEFTP_SEND_INTERVAL / 4) return false;
    *next = fmax(*next, session->now - WEFTP_SEND_INTERVAL / 2) + WEFTP_SEND_INTERVAL;
    return true;
}
