#include <stdio.h>

#include "local/local.h"
#include "state.h"

static const double NEWS_SECONDS = 4;

const weft_NetStatus *weft_app_net(const weft_App *app) { return &app->online.status; }
void weft_app_leave(weft_App *app) { app->online.leaving = app->online.match != NULL; }

bool weftp_is_in_match(const weft_App *app) {
    weft_NetState state = app->online.status.state;
    return state == WEFT_NET_WAITING || state == WEFT_NET_PLAYING || state == WEFT_NET_RETURNING ||
           (state == WEFT_NET_JOINING && app->online.by_flags);
}

/* A refusal that ends the program is reported as its failure instead. */
static void announce(weft_App *app, const char *message) {
    weftp_Online *online = &app->online;
    snprintf(online->status.message, sizeof online->status.message, "%s", message);
    online->status.message_count++;
    online->announced = weft_clock();
    if (!online->by_flags || online->network->status(online->match).state != WEFT_NET_OFFLINE)
        fprintf(stderr, "%s: %s\n", app->options.program, message);
}

static void refresh_status(weftp_Online *online) {
    weft_NetStatus status = online->network->status(online->match);
    memcpy(status.message, online->status.message, sizeof status.message);
    status.message_count = online->status.message_count;
    online->status = status;
}

/* Every peer's Screen is the desc's, which lies in the middle of one that has been expanded. */
static weft_Vec2 pointer_shift(const weft_App *app) {
    return (weft_Vec2){((float)app->desc.width - app->screen.x) / 2,
                       ((float)app->desc.height - app->screen.y) / 2};
}

static weft_Vec2 before_input(weft_App *app) {
    app->steps_run++;
    if (app->desc.between_steps) app->desc.between_steps(app, app->world);
    weftp_play_monkey(app);
    return pointer_shift(app);
}

static bool may_begin(const weft_App *app, weft_Error *error) {
    if (!app->online.network)
        return weft_error(error, "playing online needs a build that links weft::net");
    if (app->online.match) return weft_error(error, "the game is in a match already");
    if (app->source.dictated) return weft_error(error, "a replay cannot go online");
    return !app->rollback_check || weft_error(error, "--check-rollback cannot go online");
}

static bool begin(weft_App *app, const weft_NetDesc *net, bool hosts, weft_Error *error) {
    weftp_Online *online = &app->online;
    if (!may_begin(app, error)) {
        if (net->transport) net->transport->close(net->transport->state);
        return false;
    }
    weftp_MatchDesc desc = {
        .app = app,
        .world = app->world,
        .net = net,
        .hosts = hosts,
        .is_shown = !app->options.headless,
        .step_seconds = app->pacer.step_seconds,
        .screen = {(float)app->desc.width, (float)app->desc.height},
        .last_step = online->by_flags && app->options.has_steps ? app->options.steps : UINT64_MAX,
        .controls = app->controls,
        .recorder = app->recorder,
        .before_input = before_input,
        .announce = announce};
    online->match = online->network->open(&desc, error);
    if (!online->match) return false;
    online->quiet = net->quiet;
    refresh_status(online);
    char message[64] = "Joining";
    if (hosts) snprintf(message, sizeof message, "Hosting on port %d", online->status.port);
    announce(app, hosts && net->transport ? "Hosting" : message);
    return true;
}

bool weft_app_host(weft_App *app, const weft_NetDesc *desc, weft_Error *error) {
    return begin(app, desc, true, error);
}

bool weft_app_join(weft_App *app, const weft_NetDesc *desc, weft_Error *error) {
    return begin(app, desc, false, error);
}

bool weftp_go_online_by_flags(weft_App *app, weft_Error *error) {
    const weftp_Options *options = &app->options;
    if (!options->host && !options->join) return true;
    const weft_NetDesc desc = {.address = options->host ? options->host : options->join,
                               .code = options->net_code,
                               .players = options->net_players,
                               .watch = options->net_watch,
                               .lag = options->net_lag / 1000,
                               .loss = options->net_loss / 100};
    app->online.by_flags = true;
    return begin(app, &desc, options->host != NULL, error);
}

void weftp_end_match(weft_App *app) {
    weftp_Online *online = &app->online;
    if (!online->match) return;
    online->network->close(online->match);
    online->match = NULL;
    online->leaving = online->by_flags = false;
    online->status.state = WEFT_NET_OFFLINE;
    online->status.hosts = false;
    online->status.player = online->status.players = 0;
    weftp_set_local_player(app->world, false, 0);
}

/* Offline, the controls are the first player's, so only that seat stays. */
void weftp_leave_if_asked(weft_App *app) {
    if (!app->online.leaving) return;
    const weft_Input *input = weft_Input_get(app->world);
    weftp_end_match(app);
    for (uint8_t player = 1; input && player < WEFT_MAX_PLAYERS; player++)
        if (input->seated[player])
            weft_send_command(app->world, weft_PlayerLeft_id(app->world),
                              &(weft_PlayerLeft){player}, player);
}

bool weftp_advance_match(weft_App *app, double seconds, float *alpha) {
    weftp_Online *online = &app->online;
    if (!online->match) return false;
    weftp_MatchProgress progress = online->network->advance(online->match, seconds);
    refresh_status(online);
    app->quitting |= progress.finished;
    if (online->status.state == WEFT_NET_OFFLINE) {
        if (online->by_flags) {
            weft_error(&app->error, "%s", online->status.message);
            app->status = WEFTP_EXIT_FAILED;
        }
        weftp_end_match(app);
    }
    if (!weftp_is_in_match(app)) return false;
    app->pacer = (weftp_Pacer){.step_seconds = app->pacer.step_seconds, .time_scale = 1};
    *alpha = progress.alpha;
    return true;
}

bool weftp_play_alone(weft_App *app) {
    if (app->online.status.state != WEFT_NET_ALONE) return false;
    app->online.network->play_alone(app->online.match, pointer_shift(app));
    return true;
}

const char *weftp_match_news(const weft_App *app) {
    const weftp_Online *online = &app->online;
    weft_NetState state = online->status.state;
    if (online->quiet || !online->status.message_count) return NULL;
    if (weft_clock() < online->announced + NEWS_SECONDS) return online->status.message;
    if (state == WEFT_NET_WAITING) return "Waiting for players";
    return state == WEFT_NET_JOINING || state == WEFT_NET_RETURNING ? online->status.message : NULL;
}
