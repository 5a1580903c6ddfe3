/* After a load or a restore, the world goes on exactly as the original does. */
#include "busy.h"
#include "testing.h"

static size_t bees = 700;

static weft_World *hive(void) {
    return busy_world_create(&(weft_WorldDesc){.seed = 5, .threads = 1, .user = &bees});
}

static void advance(weft_World *world) {
    Wind_mut(world)->push.x = (float)(weft_step_count(world) % 7);
    assert_valid(world);
    weft_step(world, 1.0f / 60);
}

static void assert_same_worlds(const weft_World *a, const weft_World *b) {
    weft_Difference difference;
    if (weft_worlds_differ(a, b, &difference)) fail_msg("%s", difference.message);
}

TEST(the_spawn_after_a_restore_returns_the_same_handle) {
    weft_World *world = hive();
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_destroy(world, Worker_spawn(world));
    assert_true(weft_snapshot_take(snapshot, world));
    weft_Entity reused = Worker_spawn(world), fresh = Worker_spawn(world);
    assert_true(weft_snapshot_restore(snapshot, world));
    assert_false(weft_alive(world, reused) || weft_alive(world, fresh));
    assert_true(weft_same(Worker_spawn(world), reused) && weft_same(Worker_spawn(world), fresh));
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
}

TEST(rolling_back_8_steps_in_each_of_1000_frames_matches_the_straight_run) {
    bees = 150;
    weft_World *straight = hive(), *rolled = hive();
    weft_Snapshot *ring[8];
    for (int i = 0; i < 8; i++) ring[i] = weft_snapshot_create();
    for (int frame = 0; frame < 1000; frame++) {
        int from = frame < 8 ? frame : frame - 8;
        if (from < frame) assert_true(weft_snapshot_restore(ring[from % 8], rolled));
        for (int step = from; step <= frame; step++) {
            assert_true(weft_snapshot_take(ring[step % 8], rolled));
            advance(rolled);
        }
        advance(straight);
    }
    assert_same_worlds(straight, rolled);
    assert_int_equal(weft_world_hash(straight), weft_world_hash(rolled));
    assert_true(Hive_get(rolled)->deaths > 1000);
    for (int i = 0; i < 8; i++) weft_snapshot_destroy(ring[i]);
    weft_world_destroy(straight), weft_world_destroy(rolled);
}

TEST(a_snapshot_too_large_for_the_cache_restores_whole) {
    weft_World *world = hive(), *copy = hive();
    weft_Snapshot *snapshot = weft_snapshot_create();
    bees = 250001;
    advance(world);
    assert_true(weft_snapshot_take(snapshot, world) && weft_snapshot_restore(snapshot, copy));
    assert_int_equal(weft_world_hash(world), weft_world_hash(copy));
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world), weft_world_destroy(copy);
}

TEST(retired_indices_make_no_room_for_a_batch_in_any_copy) {
    weft_World *original = hive();
    weft_Entity old[2000];
    assert_true(Worker_spawn_many(original, 2000, old));
    for (int i = 0; i < 1500; i++) {
        original->records[old[i].index].generation = old[i].generation = UINT32_MAX;
        weft_destroy(original, old[i]);
    }
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_Bytes bytes = {0};
    for (int way = 0; way < 4; way++) {
        weft_World *world = way < 3 ? hive() : original;
        if (way < 2)
            assert_true(weft_save_memory(original, (weft_Format)way, &bytes, NULL) &&
                        weft_load_memory(world, bytes.data, bytes.size, NULL));
        if (way == 2)
            assert_true(weft_snapshot_take(snapshot, original) &&
                        weft_snapshot_restore(snapshot, world));
        size_t before = weft_entity_count(world), records = world->record_count;
        assert_true(Worker_spawn_many(world, 5000, NULL));
        assert_int_equal(world->record_count - records, weft_entity_count(world) - before);
        assert_true(world->record_count <= world->record_capacity);
        weft_world_destroy(world);
    }
    weft_bytes_free(&bytes);
    weft_snapshot_destroy(snapshot);
}

/* Leaves holes, strays and open pages, as a game's code between steps may. */
static void meddle(weft_World *world, uint64_t seed) {
    weft_Random random = {seed};
    const uint32_t bee = Bee_id(world);
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &bee, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        uint32_t roll = weft_random_below(&random, 400);
        if (roll < 4) weft_destroy(world, entity);
        if (roll > 396) Worker_spawn(world);
        if (roll > 380) Pollen_add(world, entity);
    }
}

TEST(a_copy_made_at_any_step_in_any_way_keeps_pace) {
    bees = 2500;
    weft_World *original = hive(), *copy = hive();
    weft_Snapshot *snapshot = weft_snapshot_create();
    weft_Bytes bytes = {0};
    for (uint64_t step = 0; step < 130; step++) {
        meddle(original, step), meddle(copy, step);
        if (step % 11 == 0) {
            uint64_t way = step / 11 % 3;
            weft_clear(copy);
            assert_true(way == 2 ? weft_snapshot_take(snapshot, original) &&
                                       weft_snapshot_restore(snapshot, copy)
                                 : weft_save_memory(original, (weft_Format)way, &bytes, NULL) &&
                                       weft_load_memory(copy, bytes.data, bytes.size, NULL));
            meddle(original, ~step), meddle(copy, ~step);
        }
        advance(original), advance(copy);
        assert_same_worlds(original, copy);
    }
    weft_bytes_free(&bytes);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(original), weft_world_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spawn_after_a_restore_returns_the_same_handle),
        cmocka_unit_test(rolling_back_8_steps_in_each_of_1000_frames_matches_the_straight_run),
        cmocka_unit_test(a_snapshot_too_large_for_the_cache_restores_whole),
        cmocka_unit_test(retired_indices_make_no_room_for_a_batch_in_any_copy),
        cmocka_unit_test(a_copy_made_at_any_step_in_any_way_keeps_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
