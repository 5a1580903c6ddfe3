/* Mothfall online, over a simulated link: what a guest's frames cost, what is sent, how long a join
 * takes, and how many matches a host's core can keep. */
#include <stdio.h>

#include <weft/assets.h>

#include "arena.h"
#include "net/session.h"
#include "simulated_net.h"

#define FRAME (1.0 / 60)
enum { ENEMIES = 2000, PLAYERS = 4, WARM_UP = 300, FRAMES = 1200 };
/* Of IPv4, UDP and ENet, on each packet. */
enum { HEADINGS = 20 + 8 + 10 };
static const double ONE_WAY = 0.075;

typedef struct Peer {
    weft_World *world;
    weft_Controls *controls;
    weftp_Session *session;
    weft_Random dice;
    bool plays;
    double seconds[FRAMES];
} Peer;

static Net net;
static int timed; /* frames, paused ones too */
static Peer peers[PLAYERS + 1];

/* A restless player: four changes of key a second, and a mouse that never stops. */
static weft_Vec2 play(void *context) {
    static const weft_Control keys[] = {weft_Control_w,     weft_Control_a,
                                        weft_Control_s,     weft_Control_d,
                                        weft_Control_space, weft_Control_mouse_left};
    Peer *peer = context;
    /* An offer pauses the game, which would make its steps cheap. */
    Mode mode = Game_get(peer->world)->mode;
    if (peer == &peers[1] && (mode == Mode_choosing || mode == Mode_over))
        Choose_emit(weft_outbox(peer->world),
                    (Choose){mode == Mode_over ? Choice_play : Choice_upgrade, 1});
    if (!peer->plays) return weft_vec2(0, 0);
    float turn = (float)weft_step_count(peer->world) / 30 + (float)(peer - peers);
    weft_controls_point(peer->controls,
                        weft_vec2_add(weft_vec2(640, 360), weft_vec2_polar(turn, 200)));
    if (!weft_random_below(&peer->dice, 8)) {
        uint32_t roll = weft_random_below(&peer->dice, 12);
        weft_controls_feed(peer->controls, 0, keys[roll / 2], (float)(roll % 2));
    }
    return weft_vec2(0, 0);
}

static void join(int index, uint32_t swarm, bool plays, bool watches) {
    Peer *peer = &peers[index];
    *peer = (Peer){arena_world_create(&(weft_WorldDesc){.seed = 1, .threads = 1}), .dice = {index},
                   .plays = plays};
    weft_set_asset_folder(peer->world, ASSETS);
    Game_mut(peer->world)->swarm = swarm;
    peer->controls = weft_controls_create(peer->world);
    net.endpoints[index].conditions.lag = ONE_WAY;
    peer->session = weftp_session_open(&(weftp_SessionDesc){.world = peer->world,
                                                            .transport = transport_of(&net, index),
                                                            .hosts = index == 0,
                                                            .net.watch = watches,
                                                            .step_seconds = FRAME,
                                                            .screen = {1280, 720},
                                                            .last_step = UINT64_MAX,
                                                            .controls = peer->controls,
                                                            .context = peer,
                                                            .before_input = play,
                                                            .random = counted_bytes},
                                       NULL);
    if (!peer->session) exit(1);
}

static const weft_NetStatus *status_of(int index) {
    return weftp_session_status(peers[index].session);
}

static void run_frame(int number) {
    net.now += FRAME;
    for (Peer *peer = peers; peer <= peers + PLAYERS; peer++) {
        double start = weft_clock();
        if (peer->session) weftp_session_advance(peer->session, FRAME);
        peer->seconds[number % FRAMES] = weft_clock() - start;
    }
}

/* A frame in which the game is paused is timed again. */
static void run_playing_frames(void) {
    for (int i = 0; i < FRAMES; i += !weft_Time_get(peers->world)->paused) run_frame(i), timed++;
}

static void end_match(void) {
    for (Peer *peer = peers; peer <= peers + PLAYERS; peer++) {
        if (peer->session && weftp_session_status(peer->session)->desyncs) exit(1);
        weftp_session_close(peer->session);
        weft_controls_destroy(peer->controls);
        weft_world_destroy(peer->world);
    }
    free_net(&net);
    memset(&net, 0, sizeof net);
    memset(peers, 0, sizeof peers);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double mean_of(const Peer *peer) {
    double sum = 0;
    for (int i = 0; i < FRAMES; i++) sum += peer->seconds[i];
    return sum / FRAMES;
}

static void print_frames(const char *who, Peer *peer) {
    qsort(peer->seconds, FRAMES, sizeof(double), ascending);
    printf("| %s frame, ms: mean, 99th percentile, worst | %.2f, %.2f, %.2f |\n", who,
           mean_of(peer) * 1e3, peer->seconds[FRAMES * 99 / 100] * 1e3,
           peer->seconds[FRAMES - 1] * 1e3);
}

static double rate(uint64_t bytes, uint64_t packets) {
    return (double)(bytes + HEADINGS * packets) / (timed * FRAME) / 1000;
}

/* The link's clock stands still while the two ends work, so their time is added to it. */
static void time_join(int index) {
    double start = net.now, work = 0;
    join(index, 0, true, false);
    while (!weft_Input_get(peers[index].world)->seated[index]) {
        run_frame(0);
        work += fmax(peers[0].seconds[0] - FRAME, 0) + fmax(peers[index].seconds[0] - FRAME, 0);
    }
    printf("| A join, until the player sees their hero: seconds, KB | %.2f, %.0f |\n",
           net.now - start + work, (double)status_of(index)->received_bytes / 1000);
}

static void time_swarm(void) {
    for (int i = 0; i < PLAYERS - 1; i++) join(i, ENEMIES, true, false);
    for (int i = 0; i < WARM_UP; i++) run_frame(i);
    time_join(PLAYERS - 1);
    for (int i = 0; i < WARM_UP; i++) run_frame(i);
    weft_NetStatus before = *status_of(1);
    run_playing_frames();
    const weft_NetStatus *after = status_of(1);
    printf("| Enemies; ping, ms; input delay and deepest rollback, steps | %zu; %.0f; %d, %d |\n",
           enemies_count(peers->world), after->ping * 1e3, after->input_delay,
           after->rollback_steps);
    print_frames("The host's", &peers[0]);
    print_frames("A guest's", &peers[1]);
    printf("| A guest's KB a second: sent, received | %.2f, %.2f |\n",
           rate(after->sent_bytes - before.sent_bytes, after->sent_packets - before.sent_packets),
           rate(after->received_bytes - before.received_bytes,
                after->received_packets - before.received_packets));
    end_match();
}

static void time_idle_host(const char *name, uint32_t swarm) {
    for (int i = 0; i <= PLAYERS; i++) join(i, swarm, false, i == 0);
    for (int i = 0; i < WARM_UP; i++) run_frame(i);
    run_playing_frames();
    printf("| Idle matches of four for a dedicated core: %s | %.0f |\n", name,
           FRAME / mean_of(peers));
    end_match();
}

int main(void) {
    puts("| Mothfall online | |\n|---|--:|");
    time_swarm();
    time_idle_host("the first wave", 0);
    time_idle_host("2,000 enemies", ENEMIES);
    return 0;
}
