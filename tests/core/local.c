#include "local.h"
#include "local/applaud.h"
#include "local/burn.h"
#include "local/rumble.h"
#include "local/sell.h"
#include "local/shop.h"
#include "local/tick.h"
#include "worlds.h"

#define PATH "local-test é.file"

static void append(char *text, uint32_t digit) { text[strlen(text)] = (char)('0' + digit); }

static void shop_system(shop_Row it) {
    if (it.menu->wanted) Buy_emit(it.outbox, (Buy){it.menu->wanted});
    it.menu->wanted = 0;
}

static void sell_system(sell_Row it) {
    append(it.stock->sold, (uint32_t)it.sender);
    append(it.stock->sold, it.event->item);
}

/* One for each digit of the fuse, the last first. */
static void burn_system(burn_Row it) {
    for (uint32_t fuse = it.stock->fuse; fuse; fuse /= 10)
        Blast_emit(it.outbox, (Blast){fuse % 10});
}

static void rumble_system(rumble_Row it) { append(it.heard->text, it.event->size); }
static void applaud_system(applaud_Row it) { append(it.heard->final, it.event->size); }
static void tick_system(tick_Row it) { it.heard->steps++; }

WORLD_FIXTURE(local_world_create)

static void step_with_fuse(uint32_t fuse) {
    Stock_mut(world)->fuse = fuse;
    weft_step(world, 1);
}

static void click(uint16_t item) {
    Menu_mut(world)->wanted = item;
    weft_run_phase(world, WEFT_PHASE_UI, NULL, 0);
}

static void write_file(const char *text) {
    FILE *file = present(fopen(PATH, "wb"));
    fputs(text, file);
    fclose(file);
}

TEST(local_data_is_not_hashed_or_saved_and_outlasts_every_kind_of_copy) {
    weft_World *other = local_world_create(&(weft_WorldDesc){.seed = 1});
    Menu_mut(world)->page = 3;
    Options_mut(world)->shake = 0;
    assert_true(scores_resize(world, 2));
    assert_same_worlds(world, other);
    for (uint32_t way = 0; way < 3; way++) {
        copy_world(world, way, other);
        assert_true(Menu_get(other)->page == 0 && scores_count(other) == 0);
        copy_world(other, way, world);
        assert_true(Menu_get(world)->page == 3 && Options_get(world)->shake == 0);
        assert_int_equal(scores_count(world), 2);
    }
    weft_world_destroy(other);
}

TEST(a_local_entity_is_nulled_by_a_load_and_by_a_restore_to_before_its_spawn) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_Entity old = weft_spawn(world), replaced = weft_spawn(world);
    weft_snapshot_take(snapshot, world);
    weft_destroy(world, replaced);
    assert_true(recent_resize(world, 2));
    recent_mut(world)[0] = weft_spawn(world);
    recent_mut(world)[1] = weft_spawn(world);
    Menu_mut(world)->chosen = old;
    weft_snapshot_restore(snapshot, world);
    assert_same_entity(Menu_get(world)->chosen, old);
    assert_true(weft_is_null(recent_get(world)[0]) && weft_is_null(recent_get(world)[1]));
    assert_false(weft_load_memory(world, "{", 1, NULL));
    assert_same_entity(Menu_get(world)->chosen, old);
    copy_world(world, 0, world);
    assert_true(weft_is_null(Menu_get(world)->chosen));
    weft_snapshot_destroy(snapshot);
}

TEST(a_command_arrives_once_in_the_next_step_with_its_sender) {
    uint64_t before = weft_world_hash(world);
    click(7);
    assert_true(weft_send_command(world, Buy_id(world), &(Buy){8}, 3));
    assert_false(weft_send_command(world, Blast_id(world), &(Blast){1}, 0));
    assert_int_equal(weft_world_hash(world), before);
    weft_step(world, 1);
    weft_step(world, 1);
    assert_string_equal(Stock_get(world)->sold, "0738");
}

TEST(a_load_drops_the_commands_that_were_meant_for_the_old_world) {
    click(7);
    copy_world(world, 0, world);
    weft_step(world, 1);
    assert_string_equal(Stock_get(world)->sold, "");
}

TEST(a_recording_holds_commands_and_no_local_data) {
    weft_Error error;
    weft_Recorder *recorder = present(weft_recorder_open(world, PATH, &error));
    for (int step = 1; step < 200; step++) {
        if (step % 50 == 0) click((uint16_t)(step / 50));
        if (step == 60) weft_send_command(world, Buy_id(world), &(Buy){9}, 2);
        Menu_mut(world)->page++;
        assert_true(recent_resize(world, (size_t)step));
        assert_true(weft_recorder_step(recorder, world, 1, &error));
    }
    assert_true(weft_recorder_close(recorder, &error));
    FILE *file = present(fopen(PATH, "rb"));
    fseek(file, 0, SEEK_END);
    assert_in_range(ftell(file), 1000, 6000); /* the world is stored only once */
    fclose(file);

    weft_World *viewer = local_world_create(NULL);
    weft_Replay *replay = present(weft_replay_open(viewer, PATH, &error));
    do
        weft_send_command(viewer, Buy_id(viewer), &(Buy){5},
                          0); /* the viewer's clicks are ignored */
    while (weft_replay_step(replay, viewer, &error) == WEFT_REPLAY_PLAYING);
    assert_string_equal(Stock_get(viewer)->sold, "01290203");
    assert_same_worlds(world, viewer);
    assert_int_equal(Menu_get(viewer)->page, 0);
    weft_replay_close(replay);
    weft_world_destroy(viewer);
    remove(PATH);
}

TEST(after_a_rollback_a_local_handler_gets_only_what_it_has_not_had) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_snapshot_take(snapshot, world);
    step_with_fuse(21), step_with_fuse(3);
    assert_string_equal(Heard_get(world)->text, "123");
    for (int again = 0; again < 2; again++) {
        weft_snapshot_restore(snapshot, world);
        step_with_fuse(4112), step_with_fuse(2), step_with_fuse(3);
        assert_string_equal(Heard_get(world)->text, "1231423");
        assert_int_equal(Heard_get(world)->steps, 3);
    }
    weft_snapshot_restore(snapshot, world);
    weft_forget_future(world);
    step_with_fuse(1);
    assert_string_equal(Heard_get(world)->text, "12314231");
    assert_int_equal(Heard_get(world)->steps, 4);
    weft_snapshot_destroy(snapshot);
}

TEST(a_confirmed_handler_never_hears_of_a_wrong_guess) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    step_with_fuse(1);
    assert_string_equal(Heard_get(world)->final, "1"); /* offline, every step is final */
    weft_confirm_steps(world, 1);
    weft_snapshot_take(snapshot, world);
    step_with_fuse(2), step_with_fuse(3);
    weft_snapshot_restore(snapshot, world);
    step_with_fuse(4), step_with_fuse(5);
    weft_confirm_steps(world, 2);
    step_with_fuse(6);
    assert_string_equal(Heard_get(world)->final, "14");
    weft_snapshot_destroy(snapshot);
}

TEST(after_a_load_local_systems_run_for_steps_that_they_have_seen) {
    weft_World *start = local_world_create(NULL);
    step_with_fuse(1);
    copy_world(start, 0, world);
    step_with_fuse(1);
    assert_string_equal(Heard_get(world)->text, "11");
    assert_int_equal(Heard_get(world)->steps, 2);
    weft_world_destroy(start);
}

TEST(settings_go_to_a_file_and_other_local_data_does_not) {
    weft_World *next = local_world_create(NULL);
    *Options_mut(world) = (Options){0.25f, "Zoë \"Z\""};
    Menu_mut(world)->page = 2;
    assert_true(scores_resize(world, 2));
    scores_mut(world)[1] = 900;
    assert_true(weft_save_settings(world, PATH, NULL) && weft_load_settings(next, PATH, NULL));
    assert_string_equal(Options_get(next)->name, "Zoë \"Z\"");
    assert_true(Options_get(next)->shake == 0.25f && Menu_get(next)->page == 0);
    assert_true(scores_count(next) == 2 && scores_get(next)[1] == 900);
    weft_world_destroy(next);
    remove(PATH);
}

TEST(settings_migrate_and_a_faulty_one_spares_the_rest) {
    weft_Error error;
    write_file("\xef\xbb\xbf{\"singletons\": {\"Options\": {\"nick\": \"Al\"}},\r\n"
               "\"buffers\": {\"scores\": [1, 70000]}}");
    assert_false(weft_load_settings(world, PATH, &error));
    assert_contains(error.message, PATH);
    assert_contains(error.message, "70000 does not fit in u16");
    assert_string_equal(Options_get(world)->name, "Al");
    assert_true(Options_get(world)->shake == 1 && scores_count(world) == 0);
    remove(PATH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(local_data_is_not_hashed_or_saved_and_outlasts_every_kind_of_copy),
        IN_A_WORLD(a_local_entity_is_nulled_by_a_load_and_by_a_restore_to_before_its_spawn),
        IN_A_WORLD(a_command_arrives_once_in_the_next_step_with_its_sender),
        IN_A_WORLD(a_load_drops_the_commands_that_were_meant_for_the_old_world),
        IN_A_WORLD(a_recording_holds_commands_and_no_local_data),
        IN_A_WORLD(after_a_rollback_a_local_handler_gets_only_what_it_has_not_had),
        IN_A_WORLD(a_confirmed_handler_never_hears_of_a_wrong_guess),
        IN_A_WORLD(after_a_load_local_systems_run_for_steps_that_they_have_seen),
        IN_A_WORLD(settings_go_to_a_file_and_other_local_data_does_not),
        IN_A_WORLD(settings_migrate_and_a_faulty_one_spares_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
