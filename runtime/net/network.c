/* Ties a session to an app: its transport, its hook and controls, and its frames. */
#include "app/network.h"

#include <stdlib.h>

#include "base/entropy.h"
#include "session.h"
#include "smoothing.h"
#include "transports.h"

struct weftp_Match {
    weftp_MatchDesc desc;
    weftp_Session *session;
    weftp_Smoother smoother;
    int port;
};

static weft_Vec2 before_input(void *context) {
    const weftp_MatchDesc *desc = &((weftp_Match *)context)->desc;
    return desc->before_input(desc->app);
}

static void announced(void *context, const char *message) {
    const weftp_MatchDesc *desc = &((weftp_Match *)context)->desc;
    desc->announce(desc->app, message);
}

static void around_rollback(void *context, bool before) {
    weftp_Match *match = context;
    (before ? weftp_mark_places : weftp_measure_corrections)(&match->smoother, match->desc.world);
}

static void close_match(weftp_Match *match) {
    weftp_session_close(match->session);
    weftp_free_smoother(&match->smoother);
    free(match);
}

static weftp_Match *open_match(const weftp_MatchDesc *desc, weft_Error *error) {
    weftp_SessionDesc session = {.world = desc->world,
                                 .hosts = desc->hosts,
                                 .net = *desc->net,
                                 .version = weft_schema(desc->world)->release,
                                 .step_seconds = desc->step_seconds,
                                 .screen = desc->screen,
                                 .last_step = desc->last_step,
                                 .controls = desc->controls,
                                 .recorder = desc->recorder,
                                 .before_input = before_input,
                                 .around_rollback = desc->is_shown ? around_rollback : NULL,
                                 .announced = announced,
                                 .random = weftp_random_bytes};
    int port = 0;
    if (!weftp_open_transport(desc->world, desc->net, desc->hosts, &session.transport, &port,
                              error))
        return NULL;
    weftp_Match *match = session.context = calloc(1, sizeof *match);
    if (!match) {
        session.transport.close(session.transport.state);
        weft_error(error, "out of memory for a match");
        return NULL;
    }
    *match = (weftp_Match){*desc, weftp_session_open(&session, error), .port = port};
    if (match->session) return match;
    free(match);
    return NULL;
}

static weftp_MatchProgress advance(weftp_Match *match, double seconds) {
    weftp_fade_corrections(&match->smoother, seconds);
    weftp_session_advance(match->session, seconds);
    return (weftp_MatchProgress){weftp_session_alpha(match->session),
                                 weftp_session_finished(match->session)};
}

static weft_NetStatus status_of(const weftp_Match *match) {
    weft_NetStatus status = *weftp_session_status(match->session);
    status.port = match->port;
    return status;
}

static void play_alone(weftp_Match *match, weft_Vec2 pointer_shift) {
    weftp_session_play_alone(match->session, pointer_shift);
}

static void smooth(weftp_Match *match, bool on) {
    if (on)
        weftp_shift_places(&match->smoother, match->desc.world);
    else
        weftp_restore_places(&match->smoother, match->desc.world);
}

const weft_Network *weft_network(void) {
    static const weft_Network network = {open_match, close_match, advance,
                                         status_of,  play_alone,  smooth};
    return &network;
}
