/* The town across threads, copies, recordings and failures of memory. */
#include <jansson.h>

#include "budget.h"
#include "dump/dump.h"
#include "save/recording.h"
#include "threading.h"
#include "town.h"
#include "worlds.h"

#define PATH "town-test.replay"
enum { STEPS = 40, FEW = 6 };

static weft_Error error;
static Log warnings;

static weft_World *town(int threads, size_t settlers) {
    warnings = (Log){""};
    weft_World *world = town_world_create(&(weft_WorldDesc){
        .seed = 4, .threads = threads, .user = &warnings, .logger = append_to_log});
    assert_true(Settler_spawn_many(world, settlers, NULL));
    return world;
}

static void give_orders(weft_World *world) {
    uint64_t step = weft_step_count(world);
    Order order = {{.kind = Job_shout, .shout = "dig"}};
    if (step % 3 == 0) weft_send_command(world, Order_id(world), &order, (int)(step % 4));
}

static void live(weft_World *world, int steps) {
    for (int step = 0; step < steps; step++) {
        give_orders(world);
        insist_on_threads(world);
        weft_step(world, 0.02f);
    }
}

TEST(it_has_one_future_on_any_threads_and_across_every_kind_of_copy) {
    weft_World *plain = town(1, 1200), *others[] = {town(1, 1200), town(2, 1200), town(8, 1200)};
    for (uint32_t round = 0; round < 4; round++) {
        live(plain, 9);
        for (uint32_t i = 0; i < 3; i++) {
            live(others[i], 9);
            assert_same_worlds(plain, others[i]);
            copy_world(others[i], (round + i) % 3, others[i]);
        }
    }
    assert_true(Ledger_get(plain)->losses && Ledger_get(plain)->orders && !weft_failure(plain));
    assert_true(others[1]->host->parallel_stages > 0);
    weft_world_destroy(plain);
    for (int i = 0; i < 3; i++) weft_world_destroy(others[i]);
}

TEST(a_dump_loads_as_the_same_world) {
    weft_World *world = town(1, FEW), *copy = town(1, 0);
    weft_Bytes save = {0}, json = {0};
    live(world, STEPS);
    assert_true(weft_save_memory(world, WEFT_BINARY, &save, NULL));
    if (!weftp_dump_save(save.data, save.size, NULL, &json, &error) ||
        !weft_load_memory(copy, json.data, json.size, &error))
        fail_msg("%s", error.message);
    assert_same_worlds(world, copy);
    weft_bytes_free(&save), weft_bytes_free(&json);
    weft_world_destroy(world), weft_world_destroy(copy);
}

/* Gives the number of steps that the recorder took in. */
static int record(weft_World *world, uint64_t limit) {
    weft_Recorder *recorder = present(weft_recorder_open(world, PATH, &error));
    int recorded = 0;
    if (limit) weftp_limit_recording(recorder, limit);
    for (int step = 0; step < STEPS; step++) {
        give_orders(world);
        if (limit) Ledger_mut(world)->turns++; /* so the world is stored again */
        recorded += weft_recorder_step(recorder, world, 0.02f, &error);
    }
    assert_int_equal(weft_recorder_close(recorder, &error), recorded == STEPS);
    return recorded;
}

static weft_World *play(const char *path) {
    weft_World *world = town(1, 0);
    weft_Replay *replay = weft_replay_open(world, path, &error);
    while (replay && weft_replay_step(replay, world, &error) == WEFT_REPLAY_PLAYING) continue;
    if (!replay || weft_replay_step(replay, world, &error) != WEFT_REPLAY_ENDED)
        fail_msg("%s", error.message);
    weft_replay_close(replay);
    return world;
}

TEST(a_recording_that_reaches_its_limit_says_so_and_still_plays) {
    for (uint64_t limit = 20000; limit < 26000; limit += 499) {
        weft_World *world = town(1, FEW);
        int recorded = record(world, limit);
        assert_in_range(recorded, 2, STEPS - 1);
        assert_contains(error.message, "it has reached the limit");
        assert_int_equal(weft_step_count(world), STEPS);
        weft_World *viewer = play(PATH);
        assert_int_equal(weft_step_count(viewer), recorded);
        assert_string_equal(warnings.text, "");
        weft_world_destroy(world), weft_world_destroy(viewer);
    }
    remove(PATH);
}

TEST(a_recording_of_another_simulation_plays_unchecked_and_says_so_once) {
    weft_World *world = town(1, FEW);
    assert_int_equal(record(world, 0), STEPS);
    FILE *file = present(fopen(PATH, "r+b"));
    fseek(file, WEFTP_MAGIC_SIZE + 4, SEEK_SET);
    fputc(99, file);
    fclose(file);
    weft_World *viewer = play(PATH);
    assert_same_worlds(world, viewer);
    assert_contains(warnings.text, "under version 99 of Weft's simulation");
    assert_ptr_equal(strchr(warnings.text, '\n'), strrchr(warnings.text, '\n'));
    weft_world_destroy(world), weft_world_destroy(viewer);
    remove(PATH);
}

TEST(the_frozen_files_of_format_2_open_whole) {
    weft_World *binary = town(1, 0), *json = town(1, 0),
               *played = play(FIXTURES "/format-2.replay");
    if (!weft_load(binary, FIXTURES "/format-2.save", &error) ||
        !weft_load(json, FIXTURES "/format-2.json", &error))
        fail_msg("%s", error.message);
    assert_same_worlds(binary, json);
    assert_same_worlds(binary, played);
    weft_world_destroy(binary), weft_world_destroy(json), weft_world_destroy(played);
}

static long calls_until_failure;

/* Only one call fails, which is the harder case: all that follows it seems to work. */
static void *failing_malloc(size_t size) { return calls_until_failure-- ? malloc(size) : NULL; }

static void *failing_allocator(void *user, void *memory, size_t size) {
    (void)user;
    if (!size) return free(memory), NULL;
    return calls_until_failure-- ? realloc(memory, size) : NULL;
}

TEST(a_load_that_memory_fails_is_whole_or_changes_nothing) {
    weft_World *saved = town(1, 2);
    live(saved, 12);
    Sign_set(saved, weft_spawn(saved), (Sign){"\xc3\xa9\"\n\\ long", weft_null_entity()});
    json_set_alloc_funcs(failing_malloc, free);
    for (int f = 0; f < 2; f++) {
        weft_Bytes bytes = {0};
        long failures = 0;
        calls_until_failure = -1;
        assert_true(weft_save_memory(saved, FORMATS[f], &bytes, NULL));
        for (long call = 0; calls_until_failure < 0; call++) {
            weft_World *world =
                town_world_create(&(weft_WorldDesc){.allocator = failing_allocator});
            uint64_t empty = weft_world_hash(world);
            calls_until_failure = call;
            bool done = weft_load_memory(world, bytes.data, bytes.size, &error);
            assert_int_equal(weft_world_hash(world), done ? weft_world_hash(saved) : empty);
            if (!done) assert_contains(error.message, "memory");
            failures += !done;
            weft_world_destroy(world);
        }
        assert_true(failures > 20);
        weft_bytes_free(&bytes);
    }
    json_set_alloc_funcs(malloc, free);
    weft_world_destroy(saved);
}

TEST(a_scene_that_memory_fails_changes_nothing) {
    const char *scene =
        "{\"entities\": [{\"id\": 1, \"prefab\": \"Settler\", \"Cell\": {\"x\": 2}},"
        "{\"prefab\": \"Sack\", \"OwnedBy\": {\"owner\": 1}, \"parent\": 1}],"
        "\"singletons\": {\"Ledger\": {\"turns\": 9}}}";
    uint64_t results[400], whole = 0;
    size_t successes = 0;
    long call = 0;
    json_set_alloc_funcs(failing_malloc, free);
    for (calls_until_failure = -1; calls_until_failure < 0 && successes < 400; call++) {
        weft_World *world = town_world_create(&(weft_WorldDesc){.allocator = failing_allocator});
        weft_destroy(world, Sack_spawn(world));
        uint64_t before = weft_world_hash(world);
        calls_until_failure = call;
        if (weft_add_scene_text(world, scene, NULL, 0, NULL))
            results[successes++] = whole = weft_world_hash(world);
        else
            assert_int_equal(weft_world_hash(world), before);
        long left = calls_until_failure;
        calls_until_failure = -1;
        assert_valid(world);
        weft_world_destroy(world);
        calls_until_failure = left;
    }
    json_set_alloc_funcs(malloc, free);
    assert_true(call > (long)successes + 50);
    for (size_t i = 0; i < successes; i++) assert_int_equal(results[i], whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_one_future_on_any_threads_and_across_every_kind_of_copy),
        cmocka_unit_test(a_dump_loads_as_the_same_world),
        cmocka_unit_test(a_recording_that_reaches_its_limit_says_so_and_still_plays),
        cmocka_unit_test(a_recording_of_another_simulation_plays_unchecked_and_says_so_once),
        cmocka_unit_test(the_frozen_files_of_format_2_open_whole),
        cmocka_unit_test(a_load_that_memory_fails_is_whole_or_changes_nothing),
        cmocka_unit_test(a_scene_that_memory_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
