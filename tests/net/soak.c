/* Seeded matches over bad links. `test-net-soak FIRST COUNT` plays those seeds. */
#include "matches.h"

/* The players stop long before the end, so that all that they did has landed. */
enum { LAST_PLAY = 330, GUESTS = 6 };
static const double SETTLING = 7; /* seconds, after the last outage */

static uint64_t first_seed = 1, seed_count = 40, seed, steps, returns, confirmations;

typedef struct Plan {
    double joins, dies; /* times; the second may be infinite */
    bool has_begun;
    int seat;
} Plan;

static double up_to(double most) { return most * weft_random_float(&net.dice); }

static Plan plan_guest(int index) {
    Peer *peer = prepare(index, chance(&net, 0.2) ? 0 : up_to(0.3));
    Conditions *way = &net.endpoints[index].conditions;
    way->jitter = chance(&net, 0.3) ? 0 : up_to(0.08);
    way->loss = chance(&net, 0.4) ? 0.2 : up_to(0.1);
    way->repeats = up_to(0.1);
    peer->drift = up_to(0.01) - 0.005;
    peer->desc.net.watch = index > 3;
    Plan plan = {chance(&net, 0.4) ? 0 : up_to(2.5), chance(&net, 0.2) ? 1 + up_to(7) : INFINITY,
                 .seat = -1};
    if (chance(&net, 0.3)) {
        way->outage_from = plan.joins + 1.5 + up_to(2);
        way->outage_until = way->outage_from + (chance(&net, 0.7) ? 5 : 8.5);
    }
    return plan;
}

static void follow_plan(Peer *peer, Plan *plan) {
    if (!plan->has_begun && net.now >= plan->joins) plan->has_begun = begin(peer) != NULL;
    if (!peer->session) return;
    const weft_NetStatus *status = status_of(peer);
    /* A host that has said nothing before a long outage is rightly taken for absent. */
    const Conditions *way = &net.endpoints[peer - peers].conditions;
    if (status->state == WEFT_NET_OFFLINE && way->outage_until > way->outage_from + 8 &&
        !status->received_packets) {
        kill_peer(peer);
        return;
    }
    if (status->desyncs || status->state == WEFT_NET_ALONE || status->state == WEFT_NET_OFFLINE)
        fail_msg("seed %llu, peer %d:\n%s", (unsigned long long)seed, (int)(peer - peers),
                 peer->log);
    plan->seat = status->player;
    peer->is_stalled = chance(&net, peer->is_stalled ? 0.6 : 0.02);
    if (net.now >= plan->dies) kill_peer(peer);
}

static void check_peer(const Peer *peer, const Plan *plan) {
    assert_int_equal(weft_step_count(peer->world), steps);
    assert_int_equal(weft_world_hash(peer->world), weft_world_hash(peers->world));
    assert_valid(peer->world);
    returns += strstr(peer->log, "Trying to return") != NULL;
    confirmations += peer->confirmations;
    if (plan->seat < 0) return;
    assert_int_equal(tally_of(peers)->presses[plan->seat], peer->presses);
    assert_int_equal(tally_of(peers)->bought[plan->seat], peer->bought);
}

static void play_match(void) {
    Plan plans[GUESTS] = {{.dies = INFINITY}};
    net.dice = (weft_Random){weft_mix(seed)};
    prepare(0, 0)->desc.net.watch = chance(&net, 0.2);
    int count = 2 + (int)weft_random_below(&net.dice, GUESTS - 1);
    double calm = 4;
    for (int i = 1; i < count; i++) {
        plans[i] = plan_guest(i);
        calm = fmax(calm, net.endpoints[i].conditions.outage_until);
    }
    steps = (uint64_t)((calm + SETTLING) / FRAME);
    for (int i = 0; i < count; i++)
        peers[i].desc.last_step = steps, peers[i].plays_until = LAST_PLAY;
    for (bool plays = true; plays;) {
        assert_between(net.now, 0, 60);
        plays = false;
        for (int i = 0; i < count; i++) {
            follow_plan(&peers[i], &plans[i]);
            plays |= peers[i].session != NULL;
        }
        run_frame();
    }
    for (int i = 0; i < count; i++)
        if (!net.endpoints[i].is_dead) check_peer(&peers[i], &plans[i]);
    end_match();
}

TEST(every_peer_has_one_hash_at_every_confirmed_step_and_each_press_and_command_lands_once) {
    for (seed = first_seed; seed < first_seed + seed_count; seed++) play_match();
    printf("%llu matches, %llu confirmed steps, %llu returns\n", (unsigned long long)seed_count,
           (unsigned long long)confirmations, (unsigned long long)returns);
}

TEST(a_link_that_is_lost_in_the_middle_of_a_join_is_tried_again) {
    seed = 324;
    play_match();
    seed = 2079; /* all the other seats are taken */
    play_match();
}

static int name_seed(void **state) {
    if (peers->world) printf("in seed %llu\n", (unsigned long long)seed);
    return destroy_world(state);
}

int main(int argc, char **argv) {
    if (argc == 3)
        first_seed = strtoull(argv[1], NULL, 10), seed_count = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(
            every_peer_has_one_hash_at_every_confirmed_step_and_each_press_and_command_lands_once,
            name_seed),
        cmocka_unit_test_teardown(a_link_that_is_lost_in_the_middle_of_a_join_is_tried_again,
                                  name_seed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
