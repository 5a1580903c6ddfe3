/* What the mixer makes of a world, sample by sample. */
#include "audio/services.h"
#include "band.h"
#include "fake_speakers.h"
#include "worlds.h"

static weft_World *world;
static weftp_Mixer *mixer;
static const weftp_AudioServices *audio;

static int set_up(void **state) {
    (void)state;
    world = band_world_create(NULL);
    audio = weftp_audio_of(world);
    mixer = audio->open_mixer(world, &FAKE_SPEAKERS);
    return !mixer;
}

static int tear_down(void **state) {
    (void)state;
    audio->close_mixer(mixer);
    weft_world_destroy(world);
    return 0;
}

static void frame(void) {
    weft_step(world, 1.0f / 60);
    audio->update(mixer, &(weftp_Ears){.count = 1});
}

static void play(weft_Sound sound, float decibels) {
    weft_PlaySound_emit(weft_outbox(world), (weft_PlaySound){.sound = sound, .decibels = decibels});
    frame();
}

static void play_music(weft_Track track) {
    weft_Audio_mut(world)->music = track;
    frame();
}

static weft_Entity spawn_loop(weft_Sound sound, float x) {
    weft_Entity entity = weft_spawn(world);
    weft_LoopingSound_set(world, entity, (weft_LoopingSound){.sound = sound});
    weft_Position_set(world, entity, (weft_Position){x, 0});
    return entity;
}

/* From now on, what is heard of the sound tells how far it has got. */
static void make_it_count(weft_Sound sound) {
    device.counts = true;
    assert_true(audio->load_sound(mixer, sound, NULL, NULL));
}

static double seconds_in(int hundredths) { return listen_for(hundredths).x * 2.0 / CLIP_FRAMES; }

static const float HALF = -6.0206f;

TEST(a_sound_at_its_limit_takes_its_own_oldest_voice) {
    play(sound_drone, 0);
    play(sound_ping, 0);
    play(sound_ping, HALF);
    assert_heard(2.5, 2.5);
    play(sound_ping, 2 * HALF);
    assert_heard(1.75, 1.75);
}

TEST(with_no_free_voice_the_oldest_of_all_is_taken) {
    play(sound_drone, HALF);
    for (int i = 1; i < 32; i++) play(sound_drone, 0);
    play(sound_ping, 2 * HALF);
    assert_heard(31.25, 31.25);
    for (int i = 0; i < 32; i++)
        weft_LoopingSound_add(world, weft_spawn(world))->sound = sound_drone;
    frame();
    assert_true(listen_for(2).x == INT16_MAX);
}

TEST(pitch_is_speed_and_zero_or_nonsense_is_harmless) {
    const float pitches[][2] = {{0, 1},  {0.5f, 0.5f},   {3, 3},          {NAN, 1},
                                {-2, 1}, {INFINITY, 16}, {1e-9f, 0.0625f}};
    for (size_t i = 0; i < sizeof pitches / sizeof *pitches; i++) {
        make_it_count(sound_ping);
        weft_play_pitched(weft_outbox(world), sound_ping, pitches[i][0]);
        frame();
        assert_near(seconds_in(5), 0.05 * pitches[i][1], 0.001);
    }
}

TEST(a_random_pitch_spans_its_range_and_leaves_the_world_alone) {
    weft_World *silent = band_world_create(NULL);
    double lowest = 9, highest = 0;
    for (int i = 0; i < 60; i++) {
        make_it_count(sound_step);
        play(sound_step, 0);
        double pitch = seconds_in(10) * 10;
        lowest = fmin(lowest, pitch);
        highest = fmax(highest, pitch);
        weft_play(weft_outbox(silent), sound_step);
        weft_step(silent, 1.0f / 60);
    }
    assert_between(lowest, 1.499, 1.6);
    assert_between(highest, 2.4, 2.5);
    assert_same_worlds(world, silent);
    weft_world_destroy(silent);
}

TEST(a_chord_plays_but_a_flood_of_pitches_keeps_to_its_voices) {
    for (int i = 0; i < 500; i++)
        weft_play_pitched(weft_outbox(world), sound_ping, 1 + (float)i / 500);
    for (int i = 0; i < 6; i++)
        weft_play_pitched(weft_outbox(world), sound_drone, (float)(1 + i % 3));
    frame();
    assert_heard(5, 5);
}

TEST(a_local_sound_plays_at_the_players_volume_and_is_not_in_the_world) {
    uint64_t hash = weft_world_hash(world);
    weft_Volume_mut(world)->sounds = 0.5f;
    audio->play_local(mixer, sound_ping);
    audio->play_local(mixer, 0);
    audio->play_local(NULL, sound_ping);
    audio->update(mixer, &(weftp_Ears){.count = 0});
    assert_heard(0.5, 0.5);
    assert_int_equal(weft_world_hash(world), hash);
}

TEST(a_loop_follows_its_entity_and_stops_with_its_parent) {
    weft_Entity car = weft_spawn(world), engine = spawn_loop(sound_ping, 0);
    weft_LocalTransform_add(world, engine);
    weft_set_parent(world, engine, car);
    weft_Position_set(world, car, (weft_Position){-250, 0});
    frame();
    listen_for(250);
    assert_heard(1, 0.5);
    weft_Position_mut(world, car)->x = 1000;
    frame();
    assert_heard(0, 0.5);
    *weft_LoopingSound_mut(world, engine) =
        (weft_LoopingSound){sound_ping, HALF, .everywhere = true};
    frame();
    assert_heard(0.5, 0.5);
    weft_destroy(world, car);
    frame();
    assert_heard(0, 0);
}

TEST(a_loop_starts_moves_and_stops_without_a_click) {
    weft_Entity engine = spawn_loop(sound_ping, 0);
    int16_t last = 0, samples[2 * 1024];
    for (int round = 0; round < 3; round++) {
        if (round == 1) weft_Position_mut(world, engine)->x = 400;
        if (round == 2) weft_LoopingSound_remove(world, engine);
        frame();
        memset(samples, 0, sizeof samples);
        device.mix(device.context, samples, 1024);
        assert_true(samples[2046] != last);
        for (int i = 0; i < 2 * 1024; last = samples[i], i += 2) assert_near(samples[i], last, 4);
    }
    assert_int_equal(last, 0);
}

TEST(a_loop_wraps_changes_pitch_and_keeps_its_place_in_a_pause) {
    make_it_count(sound_ping);
    weft_Entity engine = spawn_loop(sound_ping, 0);
    frame();
    assert_near(seconds_in(120), 0.2, 0.001);
    weft_LoopingSound_mut(world, engine)->pitch = 2;
    frame();
    assert_near(seconds_in(10), 0.4, 0.001);
    weft_Time_mut(world)->paused = true;
    frame();
    assert_near(seconds_in(33), 0, 0);
    weft_LoopingSound_mut(world, engine)->ignores_pause = true;
    frame();
    assert_between(seconds_in(10), 0.6, 0.64);
}

TEST(a_loop_goes_on_through_a_load_or_a_restore_only_if_its_entity_does) {
    make_it_count(sound_ping);
    weft_World *empty = band_world_create(NULL);
    for (uint32_t way = 0; way < 3; way++) {
        spawn_loop(sound_ping, 0);
        frame();
        listen_for(30);
        weft_World *slot = band_world_create(NULL);
        copy_world(world, way, slot);
        copy_world(slot, way, world);
        frame();
        assert_near(seconds_in(10), 0.4, 0.001);
        copy_world(empty, way, world);
        frame();
        assert_heard(0, 0);
        copy_world(slot, way, world);
        frame();
        assert_near(seconds_in(10), 0.1, 0.001);
        weft_clear(world);
        weft_world_destroy(slot);
        frame();
    }
    weft_world_destroy(empty);
}

TEST(the_heir_of_an_index_starts_its_own_loop) {
    make_it_count(sound_ping);
    weft_Entity first = spawn_loop(sound_ping, 0);
    frame();
    listen_for(50);
    weft_destroy(world, first);
    assert_int_equal(spawn_loop(sound_ping, 0).index, first.index);
    frame();
    assert_near(seconds_in(10), 0.1, 0.001);
    make_it_count(sound_ping);
    frame();
    assert_near(seconds_in(20), 0.2, 0.001);
}

TEST(of_too_many_loops_the_loudest_play) {
    for (int i = 0; i < 200; i++) spawn_loop(sound_ping, i == 70 || i == 170 ? 0 : 1000);
    frame();
    assert_heard(2, 2);
    for (int round = 0; round < 5; round++) {
        weft_clear(world);
        for (int i = 0; i < 200; i++) spawn_loop(sound_drone, i % 5 ? -1000 : 0);
        frame();
    }
    assert_heard(32, 32);
}

TEST(tracks_without_a_fade_cut) {
    play_music(track_calm);
    assert_true(listen_for(1).x == LEVEL);
    play_music(track_plain);
    assert_true(listen_for(1).x * 2 == LEVEL && device.streams_begun == 2);
    play_music(0);
    assert_true(listen_for(1).x == 0 && !device.stream);
}

/* The right side has only the clip, and the left the stream as well. */
TEST(tracks_cross_at_constant_power_in_both_directions) {
    play_music(track_calm);
    for (int back = 0; back < 2; back++) {
        play_music(back ? track_calm : track_battle);
        for (int tenth = 1; tenth <= 10; tenth++) {
            weft_Vec2 heard = listen_for(10);
            double clip = heard.y / LEVEL, stream = (heard.x - heard.y) / LEVEL;
            assert_near(back ? stream : clip, sin(tenth * 0.1 * WEFT_PI / 2), 0.02);
            assert_near(clip * clip + stream * stream, 1, 0.03);
        }
        listen_for(1);
        frame();
        assert_int_equal(device.stream != NULL, back);
    }
}

TEST(a_change_of_mind_brings_a_fading_track_back_without_a_restart) {
    play_music(track_calm);
    play_music(track_battle);
    weft_Vec2 before = listen_for(30);
    play_music(track_calm);
    assert_near(listen_for(1).y, before.y, 12);
    listen_for(30);
    assert_heard(1, 0);
    assert_int_equal(device.streams_begun, 1);
}

TEST(a_third_track_and_silence_fade_too_and_volumes_reach_all) {
    play_music(track_battle);
    assert_near(listen_for(50).y / LEVEL, 0.71, 0.01);
    listen_for(200);
    play_music(track_jingle);
    weft_Volume_mut(world)->music = 0.5f;
    frame();
    assert_near(listen_for(10).y / LEVEL, 0.71, 0.01);
    listen_for(90);
    frame();
    assert_heard(0, 0);
    play_music(track_battle);
    listen_for(100);
    play_music(0);
    assert_near(listen_for(50).y / LEVEL, 0.355, 0.01);
    assert_true(audio->load_track(mixer, track_battle, NULL, NULL));
    assert_heard(0, 0);
}

#define AFRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(a_sound_at_its_limit_takes_its_own_oldest_voice),
        AFRESH(with_no_free_voice_the_oldest_of_all_is_taken),
        AFRESH(pitch_is_speed_and_zero_or_nonsense_is_harmless),
        AFRESH(a_random_pitch_spans_its_range_and_leaves_the_world_alone),
        AFRESH(a_chord_plays_but_a_flood_of_pitches_keeps_to_its_voices),
        AFRESH(a_local_sound_plays_at_the_players_volume_and_is_not_in_the_world),
        AFRESH(a_loop_follows_its_entity_and_stops_with_its_parent),
        AFRESH(a_loop_starts_moves_and_stops_without_a_click),
        AFRESH(a_loop_wraps_changes_pitch_and_keeps_its_place_in_a_pause),
        AFRESH(a_loop_goes_on_through_a_load_or_a_restore_only_if_its_entity_does),
        AFRESH(the_heir_of_an_index_starts_its_own_loop),
        AFRESH(of_too_many_loops_the_loudest_play),
        AFRESH(tracks_without_a_fade_cut),
        AFRESH(tracks_cross_at_constant_power_in_both_directions),
        AFRESH(a_change_of_mind_brings_a_fading_track_back_without_a_restart),
        AFRESH(a_third_track_and_silence_fade_too_and_volumes_reach_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
