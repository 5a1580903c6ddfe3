/* What SDL really plays, as its `disk` driver writes it, and what it says with no device. */
#include "audio/services.h"
#include "band.h"
#include "sdl/desktop.h"
#include "worlds.h"

enum { RATE = WEFTP_FRAMES_A_SECOND, TENTH = RATE / 10, AMPLITUDE = 8000 };

static weft_World *world;
static weftp_Mixer *mixer;
static const weftp_AudioServices *audio;
static Log warnings;
static int16_t *heard;
static size_t heard_frames;

static void open_on(const char *driver) {
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    SDL_setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    warnings = (Log){""};
    world = band_world_create(&(weft_WorldDesc){.logger = append_to_log, .user = &warnings});
    audio = weftp_audio_of(world);
    mixer = audio->open_mixer(world, &weftp_sdl_speakers);
}

static void close_and_read(void) {
    if (mixer) audio->close_mixer(mixer);
    weft_world_destroy(world);
    SDL_Quit();
    SDL_free(heard);
    heard = SDL_LoadFile("heard.raw", &heard_frames);
    heard_frames /= 4;
}

/* A second of a sine, in mono. */
static const char *write_tone(int hertz) {
    SDL_RWops *file = present(SDL_RWFromFile("tone.wav", "wb"));
    const uint32_t format[] = {16, 0x10001, RATE, 2 * RATE, 0x100002};
    SDL_RWwrite(file, "RIFF", 4, 1);
    SDL_WriteLE32(file, 36 + 2 * RATE);
    SDL_RWwrite(file, "WAVEfmt ", 8, 1);
    for (int i = 0; i < 5; i++) SDL_WriteLE32(file, format[i]);
    SDL_RWwrite(file, "data", 4, 1);
    SDL_WriteLE32(file, 2 * RATE);
    for (int i = 0; i < RATE; i++)
        SDL_WriteLE16(file, (uint16_t)(int16_t)(AMPLITUDE * sin(2.0 * WEFT_PI * hertz * i / RATE)));
    SDL_RWclose(file);
    return "tone.wav";
}

static size_t frames_written(void) {
    SDL_RWops *file = present(SDL_RWFromFile("heard.raw", "rb"));
    size_t frames = (size_t)SDL_RWsize(file) / 4;
    SDL_RWclose(file);
    return frames;
}

/* Runs a frame and lets the device play. Gives a place after which the frame has taken effect. */
static size_t play_for(size_t tenths) {
    weft_step(world, 1.0f / 60);
    audio->update(mixer, &(weftp_Ears){.count = 1});
    size_t start = frames_written() + TENTH;
    while (frames_written() < start + tenths * TENTH) SDL_Delay(5);
    return start;
}

/* Of a tone, on one side and over a tenth of a second, as a share of the file's. */
static double strength(size_t start, int side, int hertz) {
    double real = 0, imaginary = 0;
    assert_true(start + TENTH <= heard_frames);
    for (size_t i = 0; i < TENTH; i++) {
        double angle = 2.0 * WEFT_PI * hertz * (double)i / RATE;
        real += heard[2 * (start + i) + (size_t)side] * cos(angle);
        imaginary += heard[2 * (start + i) + (size_t)side] * sin(angle);
    }
    return 2 * hypot(real, imaginary) / TENTH / AMPLITUDE;
}

TEST(a_loop_is_heard_at_its_pitch_and_place_until_its_entity_dies) {
    open_on("disk");
    assert_true(audio->load_sound(mixer, sound_ping, write_tone(440), NULL));
    weft_Entity engine = weft_spawn(world);
    weft_LoopingSound_set(world, engine, (weft_LoopingSound){.sound = sound_ping, .pitch = 1.5f});
    weft_Position_set(world, engine, (weft_Position){250, 0});
    size_t alive = play_for(10);
    weft_destroy(world, engine);
    size_t dead = play_for(1);
    close_and_read();
    for (size_t at = alive; at < alive + 10 * (size_t)TENTH; at += TENTH) {
        assert_near(strength(at, 0, 660), 0.5, 0.01);
        assert_near(strength(at, 1, 660), 1, 0.01);
        assert_near(strength(at, 1, 440), 0, 0.01);
    }
    assert_near(strength(dead, 1, 660), 0, 0);
}

TEST(a_stream_and_a_clip_are_heard_together_while_they_cross) {
    open_on("disk");
    assert_true(audio->load_track(mixer, track_calm, write_tone(300), NULL));
    assert_true(audio->load_track(mixer, track_battle, write_tone(500), NULL));
    weft_Audio_mut(world)->music = track_calm;
    size_t calm = play_for(1);
    weft_Audio_mut(world)->music = track_battle;
    size_t battle = play_for(11) + 10 * (size_t)TENTH;
    close_and_read();
    int overlaps = 0;
    for (size_t at = calm; at <= battle; at += TENTH) {
        double old = strength(at, 0, 300), next = strength(at, 0, 500);
        assert_near(old * old + next * next, 1, 0.04);
        overlaps += old > 0.3 && next > 0.3;
    }
    assert_in_range(overlaps, 5, 7);
    assert_near(strength(calm, 0, 300), 1, 0.01);
    assert_near(strength(battle, 0, 300), 0, 0.001);
}

/* This one is last, since it keeps standard error. */
TEST(with_no_device_there_is_one_warning_and_nothing_from_alsa) {
    SDL_setenv("AUDIODEV", "no_such_card", 1);
    assert_non_null(freopen("errors.txt", "w", stderr));
    open_on("alsa");
    assert_null(mixer);
    close_and_read();
    fflush(stderr);
    char *printed = present(SDL_LoadFile("errors.txt", NULL));
    assert_string_equal(printed, "");
    SDL_free(printed);
    assert_contains(warnings.text, "no audio device");
    assert_string_equal(strchr(warnings.text, '\n'), "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_is_heard_at_its_pitch_and_place_until_its_entity_dies),
        cmocka_unit_test(a_stream_and_a_clip_are_heard_together_while_they_cross),
        cmocka_unit_test(with_no_device_there_is_one_warning_and_nothing_from_alsa),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
