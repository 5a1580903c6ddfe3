/* What a session does, one matter at a time. */
#include "audio/cues.h"
#include "matches.h"
#include "net/smoothing.h"
#include "render/services.h"

static Peer *const host = &peers[0], *const guest = &peers[1];

/* A host and one guest, 75 ms apart, in their seats. */
static void start_pair(void) {
    if (!host->world) prepare(0, 0);
    if (!guest->world) prepare(1, 0.075);
    begin(host), begin(guest);
    run_for(1.5);
    assert_int_equal(status_of(guest)->state, WEFT_NET_PLAYING);
}

static void keep_playing(void) {
    for (Peer *peer = peers; peer < peers + ENDPOINTS; peer++) peer->plays_until = UINT64_MAX;
}

static void calm_down(void) {
    for (Peer *peer = peers; peer < peers + ENDPOINTS; peer++) peer->plays_until = 0;
    run_for(2);
}

TEST(the_host_waits_for_its_players_and_all_see_them_join_in_the_first_step) {
    prepare(0, 0)->desc.net.players = 3;
    begin(host), begin(prepare(1, 0.02));
    run_for(20);
    assert_true(status_of(guest)->state == WEFT_NET_WAITING && !weft_step_count(host->world));
    begin(prepare(2, 0.02));
    while (!weft_step_count(host->world)) run_frame();
    assert_true(weft_step_count(host->world) == 1 && tally_of(host)->joins == 3);
    run_for(1);
    assert_int_equal(weft_local_player(peers[2].world), 2);
    leave(guest);
    run_for(0.2);
    assert_true(tally_of(&peers[2])->leaves == 1 && !Runner_count(peers[2].world, 1));
    assert_logged(host, "Player 2 has left");
}

TEST(a_players_own_input_is_never_mispredicted_on_a_steady_link) {
    start_pair();
    guest->plays_until = UINT64_MAX;
    for (int i = 0; i < 300; i++) {
        run_frame();
        if (i > 130) assert_int_equal(status_of(guest)->rollback_steps, 0);
    }
    assert_near(status_of(guest)->ping, 0.15, 0.03);
    assert_in_range(status_of(guest)->input_delay, 1, 3);
    host->plays_until = UINT64_MAX;
    run_for(2);
    assert_in_range(status_of(guest)->rollback_steps, 6, 14);
}

TEST(the_delay_follows_the_link_and_a_drifting_clock_never_jumps) {
    prepare(1, 0.005)->drift = 0.02;
    start_pair();
    int near_delay = status_of(guest)->input_delay;
    double before = (double)weft_step_count(guest->world) + weftp_session_alpha(guest->session);
    for (int i = 0; i < 3600; i++) {
        if (i == 1800) net.endpoints[1].conditions.lag = 0.15;
        run_frame();
        double now = (double)weft_step_count(guest->world) + weftp_session_alpha(guest->session);
        assert_between(now - before, 0.95, 1.08);
        before = now;
    }
    assert_true(near_delay <= 1 && status_of(guest)->input_delay >= 3);
    assert_between(before - (double)weft_step_count(host->world), 6, 14);
}

TEST(a_stalled_guest_holds_nobody_up_and_lets_go_of_its_keys) {
    start_pair();
    weft_controls_feed(guest->desc.controls, 0, weft_Control_a, 1);
    run_for(0.5);
    assert_true(weft_held(weft_Input_get(host->world), 1, action_left));
    uint64_t steps = weft_step_count(host->world);
    guest->is_stalled = true;
    run_for(5);
    assert_in_range(weft_step_count(host->world) - steps, 299, 301);
    assert_false(weft_held(weft_Input_get(host->world), 1, action_left));
    guest->is_stalled = false;
    run_for(1);
    assert_true(weft_held(weft_Input_get(host->world), 1, action_left));
    assert_true(weft_step_count(guest->world) > weft_step_count(host->world));
    assert_int_equal(tally_of(host)->leaves, 0);
}

TEST(a_lost_seat_is_kept_for_its_secret_and_for_nobody_else) {
    begin(prepare(0, 0));
    for (int i = 1; i < 4; i++) begin(prepare(i, 0.01));
    run_for(1);
    weft_NetSecret secret = status_of(&peers[2])->secret;
    kill_peer(&peers[2]);
    run_for(9);
    assert_int_equal(tally_of(host)->leaves, 1);
    prepare(4, 0.01)->desc.net.secret = secret;
    peers[4].desc.net.secret.bytes[15] ^= 1;
    begin(&peers[4]);
    prepare(5, 0.05)->desc.net.secret = secret;
    begin(&peers[5]);
    run_for(1);
    assert_logged(&peers[4], "Cannot join: the game is full");
    assert_logged(host, "Refused a guest: the game is full");
    assert_int_equal(status_of(&peers[5])->player, 2);
    kill_peer(&peers[5]);
    run_for(39);
    begin(prepare(6, 0.01));
    run_for(1);
    assert_int_equal(status_of(&peers[6])->player, 2);
}

TEST(a_wrong_code_or_another_build_is_refused_with_the_reason_on_both_sides) {
    prepare(0, 0)->desc.net.code = "café";
    prepare(1, 0.01)->desc.net.code = "cafe";
    prepare(2, 0.01)->desc.net.code = prepare(3, 0.01)->desc.net.code = "café";
    peers[2].desc.version = "2.0";
    for (int i = 0; i < 4; i++) begin(&peers[i]);
    run_for(1);
    assert_logged(guest, "Cannot join: the code is wrong");
    assert_logged(host, "Refused a guest: the code is wrong");
    assert_logged(&peers[2], "another build: its version");
    assert_logged(host, "another build: its version");
    assert_true(status_of(guest)->state == WEFT_NET_OFFLINE && !weft_step_count(guest->world));
    assert_int_equal(status_of(&peers[3])->player, 1);
}

TEST(when_the_host_goes_each_peer_is_told_and_plays_on_in_its_seat) {
    begin(prepare(2, 0.075));
    start_pair();
    net.endpoints[2].conditions.outage_from = net.now;
    net.endpoints[2].conditions.outage_until = 100;
    leave(host);
    run_for(0.5);
    assert_logged(guest, "The match is over: the host has left");
    run_for(20);
    assert_logged(&peers[2], "The match is over: the host has gone");
    int seat = status_of(guest)->player;
    tap_fire(guest);
    weftp_session_play_alone(guest->session, weft_vec2(0, 0));
    weft_step(guest->world, (float)FRAME);
    assert_true(tally_of(guest)->presses[seat] == 1 && tally_of(guest)->leaves == 2);
    assert_int_equal(Runner_count(guest->world, (uint8_t)seat), 1);
}

TEST(a_desync_is_named_and_mended) {
    start_pair();
    has_planted_bug = true;
    tap_fire(host);
    run_for(0.1);
    for (int i = 0; i < 60 && !status_of(guest)->desyncs; i++) run_frame();
    has_planted_bug = false;
    uint64_t step = status_of(guest)->confirmed_steps + 1;
    run_for(2);
    char expected[128];
    snprintf(expected, sizeof expected,
             "desync at step %d: entity #%d: Health.hp: 98 against 99 on the host", (int)step,
             (int)Runner_find(host->world, 0).index);
    assert_logged(guest, expected);
    assert_logged(host, "Player 2 is out of sync");
    assert_int_equal(Health_get(guest->world, Runner_find(guest->world, 0))->hp, 99);
    assert_true(status_of(guest)->desyncs == 1 && status_of(guest)->confirmed_steps > step + 60);
}

static void meddle(Peer *peer) {
    Health_mut(peer->world, Runner_find(peer->world, 0))->hp = 5;
    Weather_mut(peer->world)->rain = peer == host ? 1 : 100;
}

TEST(a_hooks_write_is_undone_and_named_and_input_singletons_are_the_hosts) {
    start_pair();
    host->hook = guest->hook = meddle;
    uint64_t before = weft_step_count(host->world);
    run_for(1);
    assert_int_equal(tally_of(host)->rain, weft_step_count(host->world) - before);
    assert_true(Weather_get(guest->world)->rain == 1 && !status_of(guest)->desyncs);
    assert_int_equal(Health_get(host->world, Runner_find(host->world, 0))->hp, 100);
    assert_logged(guest, "Health.hp: 5 against 100");
    assert_null(strstr((char *)present(strstr(host->log, "undone")) + 1, "undone"));
    weft_clear(guest->world); /* as an each_frame hook might */
    run_for(1);
    assert_true(Runner_count(guest->world, 1) && !status_of(guest)->desyncs);
}

TEST(a_late_joiner_gets_unsaved_data_and_a_watcher_never_rolls_back) {
    start_pair();
    keep_playing();
    run_for(3);
    prepare(2, 0.1)->desc.net.watch = true;
    begin(&peers[2])->plays_until = UINT64_MAX;
    run_for(5);
    assert_true(peers[2].confirmations > 200 && tally_of(&peers[2])->marks > 1000);
    assert_true(!status_of(&peers[2])->desyncs && !status_of(&peers[2])->rollback_steps);
    assert_true(weft_local_player(peers[2].world) == -1 && status_of(host)->watchers == 1);
    assert_int_equal(tally_of(host)->joins, 2);
}

TEST(local_handlers_and_sounds_get_a_throw_once_however_often_it_is_run) {
    start_pair();
    weftp_Cues *cues = weftp_listen(guest->world);
    weftp_add_ear(&cues->ears, 0, 0, 0);
    size_t sounds = 0;
    for (int frame = 0; frame < 400; frame++) {
        /* The host's swerving makes the guest run each throw again, and in another place. */
        weft_controls_feed(host->desc.controls, 0, weft_Control_a, (float)(frame / 2 % 2));
        if (frame % 40 == 0) tap_fire(frame % 80 ? guest : host);
        run_frame();
        sounds += cues->count;
        cues->count = 0;
    }
    assert_true(status_of(guest)->rollback_steps > 5);
    assert_int_equal(sounds, 10);
    assert_true(Heard_get(guest->world)->throws == 10 &&
                Heard_get(guest->world)->final_throws == 10);
}

TEST(each_player_has_their_own_camera_and_pointer) {
    start_pair();
    weft_controls_point(guest->desc.controls, weft_vec2(410.5f, 300));
    run_for(1);
    const weft_Input *input = weft_Input_get(host->world);
    assert_true(input->pointers[1].x == 410.5f && input->pointers[0].x == 0);
    assert_true(input->world_pointers[1].x == 110.5f && input->world_pointers[0].x == -400);
    for (Peer *peer = host; peer <= guest; peer++) {
        weft_Entity camera = weft_camera_at(peer->world, weft_vec2(1, 1));
        assert_int_equal(weft_Camera_get(peer->world, camera)->player, peer - peers);
    }
}

static weftp_Smoother smoother;

static void smooth(void *peer, bool before) {
    (before ? weftp_mark_places : weftp_measure_corrections)(&smoother, ((Peer *)peer)->world);
}

TEST(a_correction_is_drawn_as_a_glide_and_leaves_the_hash_alone) {
    prepare(1, 0.1)->desc.around_rollback = smooth;
    start_pair();
    weft_Entity runner = Runner_find(guest->world, 0);
    float drawn = 0, real = 0, longest_glide = 0, longest_jump = 0;
    weft_controls_feed(host->desc.controls, 0, weft_Control_d, 1);
    for (int frame = 0; frame < 90; frame++) {
        weftp_fade_corrections(&smoother, FRAME);
        run_frame();
        uint64_t hash = weft_world_hash(guest->world);
        longest_jump = fmaxf(longest_jump, weft_Position_get(guest->world, runner)->x - real);
        real = weft_Position_get(guest->world, runner)->x;
        weftp_shift_places(&smoother, guest->world);
        longest_glide = fmaxf(longest_glide, weft_Position_get(guest->world, runner)->x - drawn);
        drawn = weft_Position_get(guest->world, runner)->x;
        weftp_restore_places(&smoother, guest->world);
        assert_int_equal(weft_world_hash(guest->world), hash);
    }
    assert_true(longest_jump > 20 && longest_glide < longest_jump / 3 && drawn == real);
    assert_int_equal(status_of(guest)->desyncs, 0);
    weftp_free_smoother(&smoother);
}

TEST(a_command_that_a_host_would_refuse_is_not_sent_and_many_wait_their_turn) {
    start_pair();
    Buy bad[4] = {Buy_default(), Buy_default(), Buy_default(), Buy_default()};
    bad[0].count = 10;
    bad[1].price = NAN;
    bad[2].target.generation = 2;
    memset(bad[3].note, 'a', 1500);
    for (int i = 0; i < 4; i++) bad[i].serial = 1, Buy_emit(weft_outbox(guest->world), bad[i]);
    weft_PlayerLeft_emit(weft_outbox(guest->world), (weft_PlayerLeft){0});
    for (int i = 0; i < 500; i++) order(guest);
    run_for(2);
    assert_logged(guest, "'Buy' was not sent: Buy.count is above its max");
    assert_logged(guest, "Buy.price is not a finite number");
    assert_logged(guest, "Buy.target is no entity");
    assert_logged(guest, "larger than 1024 bytes");
    assert_true(tally_of(host)->bought[1] == guest->bought && !tally_of(host)->leaves);
}

TEST(a_guests_recording_replays_the_match_through_a_desync) {
    prepare(1, 0.1);
    guest->desc.recorder = weft_recorder_open(guest->world, "match.replay", NULL);
    net.endpoints[1].conditions.loss = 0.2;
    guest->desc.last_step = 600;
    start_pair();
    keep_playing();
    run_for(2);
    has_planted_bug = true;
    tap_fire(host);
    run_frame();
    has_planted_bug = false;
    while (guest->session) run_frame();
    assert_logged(guest, "desync at step");
    assert_true(weft_recorder_close(guest->desc.recorder, NULL));
    weft_World *world = tag_world_create(NULL);
    weft_Replay *replay = present(weft_replay_open(world, "match.replay", NULL));
    weft_Error error = {""};
    while (weft_replay_step(replay, world, &error) == WEFT_REPLAY_PLAYING) continue;
    assert_string_equal(error.message, "");
    assert_int_equal(weft_world_hash(world), hashes[600]);
    weft_replay_close(replay);
    weft_world_destroy(world);
    remove("match.replay");
}

TEST(a_guest_that_cannot_keep_up_gets_a_new_world) {
    start_pair();
    keep_playing();
    /* So few frames let it run fewer steps than the host does. */
    while (weft_step_count(host->world) < 12000) {
        guest->is_stalled = true;
        run_for(3 - FRAME);
        guest->is_stalled = false;
        run_frame();
    }
    calm_down();
    run_for(5);
    assert_true(guest->confirmations < 10000 && !status_of(guest)->desyncs);
    assert_true(weft_step_count(guest->world) > weft_step_count(host->world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(the_host_waits_for_its_players_and_all_see_them_join_in_the_first_step),
        IN_A_WORLD(a_players_own_input_is_never_mispredicted_on_a_steady_link),
        IN_A_WORLD(the_delay_follows_the_link_and_a_drifting_clock_never_jumps),
        IN_A_WORLD(a_stalled_guest_holds_nobody_up_and_lets_go_of_its_keys),
        IN_A_WORLD(a_lost_seat_is_kept_for_its_secret_and_for_nobody_else),
        IN_A_WORLD(a_wrong_code_or_another_build_is_refused_with_the_reason_on_both_sides),
        IN_A_WORLD(when_the_host_goes_each_peer_is_told_and_plays_on_in_its_seat),
        IN_A_WORLD(a_desync_is_named_and_mended),
        IN_A_WORLD(a_hooks_write_is_undone_and_named_and_input_singletons_are_the_hosts),
        IN_A_WORLD(a_late_joiner_gets_unsaved_data_and_a_watcher_never_rolls_back),
        IN_A_WORLD(local_handlers_and_sounds_get_a_throw_once_however_often_it_is_run),
        IN_A_WORLD(each_player_has_their_own_camera_and_pointer),
        IN_A_WORLD(a_correction_is_drawn_as_a_glide_and_leaves_the_hash_alone),
        IN_A_WORLD(a_command_that_a_host_would_refuse_is_not_sent_and_many_wait_their_turn),
        IN_A_WORLD(a_guests_recording_replays_the_match_through_a_desync),
        IN_A_WORLD(a_guest_that_cannot_keep_up_gets_a_new_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
