/* Matches of the test game over a simulated network. Each peer's confirmed hashes are compared with
 * the host's as they come. */
#ifndef MATCHES_H
#define MATCHES_H

#include <stdio.h>

#include "net/session.h"
#include "simulated_net.h"
#include "tag_game.h"
#include "testing.h"

#define FRAME (1.0 / 60)
enum { LONGEST_MATCH = 20000 };

typedef struct Peer {
    weftp_SessionDesc desc; /* a test may change it before `begin` */
    weft_World *world;
    weftp_Session *session;
    double drift;  /* its clock runs this much faster */
    double unseen; /* time that has passed since its last frame */
    bool is_stalled, is_misled;
    uint64_t plays_until; /* a step; it presses keys at random before it */
    void (*hook)(struct Peer *peer);
    weft_Random dice;
    uint32_t presses, orders;
    uint64_t bought, confirmations;
    char log[4096]; /* its warnings and announcements, a line each */
} Peer;

static Net net;
static Peer peers[ENDPOINTS];
static uint64_t hashes[LONGEST_MATCH];

static inline void note(void *peer, const char *message) {
    char *log = ((Peer *)peer)->log;
    size_t used = strlen(log);
    snprintf(log + used, sizeof peers->log - used, "%s\n", message);
}

static inline void tap_fire(Peer *peer) {
    weft_controls_feed(peer->desc.controls, 0, weft_Control_space, 1);
    weft_controls_feed(peer->desc.controls, 0, weft_Control_space, 0);
    peer->presses++;
}

static inline void order(Peer *peer) {
    Buy buy = Buy_default();
    buy.serial = (uint32_t)weft_random_u64(&peer->dice);
    peer->bought += buy.serial;
    Buy_emit(weft_outbox(peer->world), buy);
}

static inline void play_at_random(Peer *peer) {
    weft_Controls *controls = peer->desc.controls;
    uint32_t roll = weft_random_below(&peer->dice, 100);
    float amount = weft_random_float(&peer->dice);
    if (roll < 8) tap_fire(peer);
    if (roll >= 6 && roll < 12) order(peer);
    if (roll % 16 == 0) weft_controls_feed(controls, 0, weft_Control_a, roundf(amount));
    if (roll % 9 == 0) weft_controls_feed(controls, 1, weft_Control_left_stick_right, amount);
    if (roll % 7 == 0) weft_controls_point(controls, weft_vec2(800 * amount, (float)roll));
    if (roll == 50) Weather_mut(peer->world)->rain = (uint8_t)(9 * amount);
}

static inline weft_Vec2 before_input(void *context) {
    Peer *peer = context;
    if (weft_step_count(peer->world) < peer->plays_until) play_at_random(peer);
    if (peer->hook) peer->hook(peer);
    return weft_vec2(0, 0);
}

static inline void confirmed(void *context, uint64_t steps, uint64_t hash) {
    Peer *peer = context;
    if (peer->is_misled) return;
    assert_in_range(steps, 1, LONGEST_MATCH - 1);
    if (peer->desc.hosts) hashes[steps] = hash;
    assert_int_equal(hash, hashes[steps]);
    peer->confirmations++;
}

static inline Peer *prepare(int index, double lag) {
    Peer *peer = &peers[index];
    weft_World *world = tag_world_create(
        &(weft_WorldDesc){.seed = 7 + index, .threads = 1, .user = peer, .logger = note});
    *peer = (Peer){{.world = world,
                    .transport = transport_of(&net, index),
                    .hosts = index == 0,
                    .step_seconds = FRAME,
                    .screen = {800, 600},
                    .last_step = UINT64_MAX,
                    .controls = weft_controls_create(world),
                    .context = peer,
                    .before_input = before_input,
                    .confirmed = confirmed,
                    .announced = note,
                    .random = counted_bytes},
                   world,
                   .dice = {weft_random_u64(&net.dice)}};
    net.endpoints[index].conditions.lag = lag;
    return peer;
}

static inline Peer *begin(Peer *peer) {
    peer->session = present(weftp_session_open(&peer->desc, NULL));
    return peer;
}

static inline const weft_NetStatus *status_of(const Peer *peer) {
    return weftp_session_status(peer->session);
}

static inline const Tally *tally_of(const Peer *peer) { return Tally_get(peer->world); }

static inline void leave(Peer *peer) {
    weftp_session_close(peer->session);
    peer->session = NULL;
}

static inline void kill_peer(Peer *peer) {
    net.endpoints[peer - peers].is_dead = true;
    leave(peer);
}

/* One frame of each. Those that have finished leave. */
static inline void run_frame(void) {
    net.now += FRAME;
    for (Peer *peer = peers; peer < peers + ENDPOINTS; peer++) {
        if (!peer->session) continue;
        peer->unseen += FRAME * (1 + peer->drift);
        if (peer->is_stalled) continue;
        weftp_session_advance(peer->session, peer->unseen);
        peer->unseen = 0;
        assert_null(weft_failure(peer->world));
        if (weftp_session_finished(peer->session)) leave(peer);
    }
}

static inline void run_for(double seconds) {
    for (double end = net.now + seconds - FRAME / 2; net.now < end;) run_frame();
}

static inline void end_match(void) {
    for (Peer *peer = peers; peer < peers + ENDPOINTS; peer++) {
        leave(peer);
        weft_controls_destroy(peer->desc.controls);
        weft_world_destroy(peer->world);
    }
    free_net(&net);
    memset(peers, 0, sizeof peers);
    memset(&net, 0, sizeof net);
    has_planted_bug = false;
    stolen_health = 0;
}

static inline int create_world(void **state) { return !state; }

static inline int destroy_world(void **state) {
    end_match();
    return !state;
}

#define assert_logged(peer, text)                                                                  \
    do {                                                                                           \
        if (!strstr((peer)->log, text)) fail_msg("no '%s' in:\n%s", text, (peer)->log);            \
    } while (0)

#endif
