/* Exported sheets, and the timing and events of animations. */
#include <math.h>

#include <weft/save.h>

#include "picture.h"
#include "reel.h"
#include "reel/log_ends.h"
#include "reel/log_frames.h"

static const float EIGHTH = 0.125f;

static weft_World *world;
static Studio studio;
static Warnings warnings;

static void log_frames_system(log_frames_Row it) {
    size_t length = strlen(it.log->frames);
    if (length + 1 < sizeof it.log->frames) it.log->frames[length] = (char)('0' + it.event->frame);
    it.log->digest = weft_mix(it.log->digest + it.event->entity.index * 4 + it.event->frame);
    it.log->count++;
}

static void log_ends_system(log_ends_Row it) { it.log->ends++; }

static int set_up(void **state) {
    (void)state;
    warnings = (Warnings){0};
    world = reel_world_create(&(weft_WorldDesc){.user = &warnings, .logger = keep_warning});
    open_studio(&studio);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    close_studio(&studio);
    weft_world_destroy(world);
    return 0;
}

#define IN_A_STUDIO(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

/* A picture of 16 by 16 pixels as 4 rows of 4 letters, each for a square of one colour. */
static void assert_cells(const char *expected) {
    char found[] = ".... .... .... ....";
    shoot(&studio, world, 16, 16);
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            uint32_t colour = pixel(&studio, x, y);
            char letter = ".BG?R??W"[(colour >> 21 & 4) | (colour >> 14 & 2) | (colour >> 7 & 1)];
            char *cell = &found[y / 4 * 5 + x / 4];
            *cell = (char)((x % 4 == 0 && y % 4 == 0) || *cell == letter ? letter : '?');
        }
    }
    assert_string_equal(found, expected);
}

static weft_Entity show(weft_Sheet sheet, uint16_t frame) {
    weft_Entity entity = weft_spawn(world);
    weft_Sprite *sprite = weft_Sprite_add(world, entity);
    sprite->sheet = sheet;
    sprite->frame = frame;
    weft_Position_set(world, entity, (weft_Position){8, 8});
    return entity;
}

TEST(trimmed_and_rotated_frames_look_as_they_did_before_packing) {
    weft_Sprite *sprite = weft_Sprite_mut(world, show(sheet_packed, FRAME_PACKED_WHOLE));
    assert_cells(".... .... ..RG ..BW");
    sprite->frame = FRAME_PACKED_TURNED;
    assert_cells(".... .... ..GW ..RB");
    sprite->frame = FRAME_PACKED_TRIMMED;
    assert_cells(".... .... .RG. ....");
    sprite->frame = FRAME_PACKED_BOTH;
    assert_cells(".... .... ..W. ..B.");
    sprite->frame = FRAME_PACKED_EMPTY;
    assert_cells(".... .... .... ....");
    assert_int_equal(warnings.count, 0);
}

TEST(a_packed_frame_flips_turns_scales_crops_and_takes_another_pivot) {
    weft_Entity entity = show(sheet_packed, FRAME_PACKED_BOTH);
    weft_Sprite *sprite = weft_Sprite_mut(world, entity);
    weft_Mirrored_add(world, entity);
    assert_cells(".... .... .W.. .B..");
    sprite->flip_y = true;
    assert_cells(".B.. .W.. .... ....");
    sprite->flip_y = false;
    weft_Mirrored_remove(world, entity);
    weft_Rotation_add(world, entity)->angle = WEFT_PI / 2;
    assert_cells(".... .... BW.. ....");
    weft_Rotation_remove(world, entity);
    sprite->size = (weft_Vec2){24, 16};
    assert_cells(".... .... ..WW ..BB");
    sprite->size = (weft_Vec2){0, 0};
    sprite->pivot = (weft_Vec2){0, 0.75f};
    assert_cells("..W. ..B. .... ....");
    sprite->pivot = (weft_Vec2){0.5f, 0.5f};
    sprite->source = (weft_Area){0, 8, 8, 8};
    assert_cells(".... .B.. .... ....");
    sprite->source = (weft_Area){0, 0, 8, 8};
    assert_cells(".... .... .W.. ....");
    sprite->source = (weft_Area){NAN, 1e30f, 8, -8};
    assert_cells(".... .... .... ....");
}

TEST(a_slices_pivot_holds_from_its_key_frame_on) {
    weft_Entity entity = show(sheet_tagged, 1);
    weft_Position_set(world, entity, (weft_Position){5, 8});
    assert_cells(".... .G.. .... ....");
    weft_Position_set(world, entity, (weft_Position){8, 8});
    weft_Sprite_mut(world, entity)->frame = 3;
    assert_cells(".... .... .W.. ....");
}

TEST(a_particle_shows_a_rotated_frame_upright) {
    weft_Burst_emit(weft_outbox(world), (weft_Burst){effect_speck, {8, 8}, 0, 0});
    weft_step(world, EIGHTH);
    assert_cells(".... .GW. .RB. ....");
}

TEST(a_long_sheet_has_all_its_frames_and_a_placeholder_after_them) {
    weft_Entity entity = show(sheet_long, 64);
    weft_Position_set(world, entity, (weft_Position){2, 2});
    assert_cells("R... .... .... ....");
    weft_Sprite_mut(world, entity)->frame = 65;
    assert_cells("G... .... .... ....");
    weft_Sprite_mut(world, entity)->frame = 66;
    shoot(&studio, world, 8, 8);
    assert_non_null(strstr(warnings.last, "'long' has 66 frames"));
}

static weft_Entity play(weft_Animation animation) {
    weft_clear(world);
    *Log_mut(world) = Log_default();
    weft_Entity entity = weft_spawn(world);
    weft_Animator_add(world, entity)->animation = animation;
    return entity;
}

TEST(tags_play_in_their_direction_for_their_durations_and_repeats) {
    const struct {
        weft_Animation animation;
        const char *frames; /* at each eighth of a second; `!` is the end */
    } cases[] = {{animation_tagged_forward, "1123331123331"},
                 {animation_tagged_reverse, "3332113332113"},
                 {animation_tagged_swing, "0112110112110"},
                 {animation_tagged_back_swing, "2110112110112"},
                 {animation_tagged_twice, "011011!111"},
                 {animation_tagged_thrice, "0112110112!22"},
                 {animation_tagged_still, "2222"},
                 {animation_there_and_back, "0112110!00"},
                 {animation_by_hand, "2201112201112"},
                 {animation_even, "0121012!22"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weft_Entity entity = play(cases[i].animation);
        char found[32] = "";
        for (size_t at = 0; at < strlen(cases[i].frames); at++) {
            Log_mut(world)->ends = 0;
            weft_step(world, at ? EIGHTH : 0);
            if (Log_get(world)->ends) found[at++] = '!';
            found[at] = (char)('0' + weft_Sprite_get(world, entity)->frame);
        }
        assert_string_equal(found, cases[i].frames);
    }
}

TEST(a_frames_event_comes_once_for_each_showing_however_the_time_is_cut) {
    const struct {
        weft_Animation animation;
        float speed;
        const char *events; /* in two seconds */
    } cases[] = {{animation_tagged_swing, 1, "011011011"},
                 {animation_by_hand, 1, "020202"},
                 {animation_by_hand, -1, "020202"},
                 {animation_even, 1, "0121012"},
                 {animation_blow, 1, "0"},
                 {animation_by_hand, 0, "0"}};
    weft_Random random = {1};
    for (size_t round = 0; round < 300; round++) {
        size_t i = round % (sizeof cases / sizeof *cases);
        weft_Animator_mut(world, play(cases[i].animation))->speed = cases[i].speed;
        for (uint32_t left = 128, ticks = 0; left; left -= ticks) {
            ticks = weft_random_below(&random, round % 5 ? 12 : 300);
            ticks = ticks < left ? ticks : left;
            weft_step(world, (float)ticks / 64);
        }
        assert_string_equal(Log_get(world)->frames, cases[i].events);
    }
}

TEST(an_event_comes_in_the_step_that_shows_its_frame_and_again_on_a_replay) {
    weft_Entity entity = play(animation_by_hand);
    for (int step = 1; step <= 3; step++) {
        weft_step(world, EIGHTH);
        assert_string_equal(Log_get(world)->frames, step < 3 ? "0" : "02");
    }
    weft_Animator_mut(world, entity)->animation = animation_blow;
    for (int replay = 0; replay < 2; replay++) {
        for (int step = 0; step < 5; step++) weft_step(world, EIGHTH / 2);
        weft_Animator_mut(world, entity)->time = 0;
    }
    assert_string_equal(Log_get(world)->frames, "0200");
}

TEST(an_animation_that_starts_late_or_paused_sends_nothing_for_what_it_has_not_played) {
    weft_Animator_mut(world, play(animation_by_hand))->time = 7.5f + 0.4f;
    weft_Time_mut(world)->paused = true;
    weft_step(world, 5);
    assert_string_equal(Log_get(world)->frames, "");
    weft_Time_mut(world)->paused = false;
    weft_step(world, EIGHTH);
    assert_string_equal(Log_get(world)->frames, "2");
}

TEST(absurd_times_and_speeds_show_a_frame_of_the_animation) {
    const float values[] = {0, -3, 1e30f, -1e30f, INFINITY, NAN};
    const weft_Animation animations[] = {animation_tagged_swing, animation_tagged_thrice,
                                         animation_even};
    for (int i = 0; i < 108; i++) {
        weft_Entity entity = play(animations[i / 36]);
        weft_Animator_mut(world, entity)->time = values[i % 6];
        weft_Animator_mut(world, entity)->speed = values[i / 6 % 6];
        shoot(&studio, world, 4, 4);
        weft_step(world, 1);
        assert_in_range(weft_Sprite_get(world, entity)->frame, 0, 2);
        assert_in_range(Log_get(world)->count, 0, 65537);
    }
}

TEST(events_are_the_same_after_a_load_and_a_restore_and_on_more_threads) {
    weft_World *other = reel_world_create(&(weft_WorldDesc){.threads = 4});
    for (int i = 0; i < 20000; i++)
        weft_Animator_set(world, weft_spawn(world),
                          (weft_Animator){i % 2 ? animation_by_hand : animation_tagged_swing,
                                          .speed = (float)(i % 7 - 2), .time = (float)i / 100});
    weft_Snapshot *snapshot = weft_snapshot_create();
    for (int round = 0; round < 3; round++) {
        weft_Bytes bytes = {0};
        assert_true(weft_save_memory(world, WEFT_BINARY, &bytes, NULL));
        assert_true(weft_load_memory(other, bytes.data, bytes.size, NULL));
        weft_bytes_free(&bytes);
        weft_snapshot_take(snapshot, world);
        weft_step(world, 0.3f);
        weft_snapshot_restore(snapshot, world);
        for (int step = 0; step < 20; step++) weft_step(world, 0.02f), weft_step(other, 0.02f);
        assert_true(Log_get(world)->count > 20000);
        assert_int_equal(weft_world_hash(world), weft_world_hash(other));
    }
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_STUDIO(trimmed_and_rotated_frames_look_as_they_did_before_packing),
        IN_A_STUDIO(a_packed_frame_flips_turns_scales_crops_and_takes_another_pivot),
        IN_A_STUDIO(a_slices_pivot_holds_from_its_key_frame_on),
        IN_A_STUDIO(a_particle_shows_a_rotated_frame_upright),
        IN_A_STUDIO(a_long_sheet_has_all_its_frames_and_a_placeholder_after_them),
        IN_A_STUDIO(tags_play_in_their_direction_for_their_durations_and_repeats),
        IN_A_STUDIO(a_frames_event_comes_once_for_each_showing_however_the_time_is_cut),
        IN_A_STUDIO(an_event_comes_in_the_step_that_shows_its_frame_and_again_on_a_replay),
        IN_A_STUDIO(
            an_animation_that_starts_late_or_paused_sends_nothing_for_what_it_has_not_played),
        IN_A_STUDIO(absurd_times_and_speeds_show_a_frame_of_the_animation),
        IN_A_STUDIO(events_are_the_same_after_a_load_and_a_restore_and_on_more_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
