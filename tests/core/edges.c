#include <math.h>

#include "edges.h"
#include "edges/spread.h"
#include "edges/take.h"
#include "save/saving.h"
#include "worlds.h"

enum { LAST_CELL = 1048575 };
static Chunk chunk;

/* The queue that it.event points into has to grow. */
static void take_system(take_Row it) {
    if (it.seen->last == 0)
        for (int i = 0; i < 3; i++) Chunk_emit(weft_outbox(it.world), chunk);
    it.seen->last += it.event->cells[LAST_CELL];
}

static void spread_system(spread_Row it) {
    Power *next = Power_mut(it.world, it.power->feeds);
    if (next) next->level = it.power->level;
}

WORLD_FIXTURE(edges_world_create)

TEST(an_event_larger_than_the_stack_is_sent_and_handled) {
    chunk.cells[LAST_CELL] = 7;
    Chunk_emit(weft_outbox(world), chunk);
    weft_step(world, 1);
    assert_near(Seen_get(world)->last, 7, 0);
    weft_step(world, 1);
    assert_near(Seen_get(world)->last, 28, 0);
}

TEST(a_senseless_dt_counts_as_zero_with_one_warning) {
    const float senseless[] = {NAN, INFINITY, 1e30f, -100};
    Log log = {""};
    weft_World *own = edges_world_create(&(weft_WorldDesc){.user = &log, .logger = append_to_log});
    weft_Entity spark = Spark_spawn(own);
    for (int i = 0; i < 4; i++) weft_step(own, senseless[i]);
    assert_near(weft_Lifetime_get(own, spark)->seconds, 0.5, 0);
    weft_step(own, 0.6f);
    assert_false(weft_alive(own, spark));
    assert_string_equal(log.text, "a step was given a dt of nan, and ran with 0\n");
    weft_world_destroy(own);
}

TEST(an_exclusive_watcher_sees_its_own_writes_to_other_rows) {
    weft_Entity lamp = weft_spawn(world), wire = weft_spawn(world);
    Power_add(world, lamp);
    Power_set(world, wire, (Power){0, lamp});
    Power_set(world, weft_spawn(world), (Power){5, wire});
    for (int step = 0; step < 2; step++) weft_step(world, 1);
    assert_int_equal(Power_get(world, lamp)->level, 5);
}

TEST(a_snapshot_of_a_sparse_component_holds_only_its_values) {
    enum { DOTS = 20000, PATHS = 100 };
    static weft_Entity dots[DOTS];
    weft_Snapshot *snapshot = weft_snapshot_create();
    Dot_spawn_many(world, DOTS, dots);
    weft_snapshot_take(snapshot, world);
    size_t without = weftp_snapshot_size(snapshot);
    for (int i = 0; i < DOTS; i += DOTS / PATHS) Path_add(world, dots[i])->points.count = 1;
    uint64_t hash = weft_world_hash(world);
    weft_snapshot_take(snapshot, world);
    assert_in_range(weftp_snapshot_size(snapshot) - without, 1, 2 * PATHS * sizeof(Path));
    weft_clear(world);
    weft_snapshot_restore(snapshot, world);
    assert_int_equal(weft_world_hash(world), hash);
    weft_snapshot_destroy(snapshot);
}

static long recording_size(void (*touch)(weft_Entity)) {
    weft_Entity dot = Dot_spawn(world);
    weft_Recorder *recorder = present(weft_recorder_open(world, "edges.replay", NULL));
    for (int step = 0; step < 300; step++) {
        touch(dot);
        assert_true(weft_recorder_step(recorder, world, 1, NULL));
    }
    assert_true(weft_recorder_close(recorder, NULL));
    FILE *file = present(fopen("edges.replay", "rb"));
    fseek(file, 0, SEEK_END);
    long size = ftell(file);
    fclose(file);
    remove("edges.replay");
    return size;
}

static void touch_nothing(weft_Entity dot) { (void)dot; }
static void touch_unsaved_field(weft_Entity dot) { Tint_mut(world, dot)->glow++; }
static void touch_saved_field(weft_Entity dot) { Tint_mut(world, dot)->hue++; }

static void touch_unsaved_component(weft_Entity dot) {
    if (!Hover_remove(world, dot)) Hover_add(world, dot)->glow++;
}

TEST(a_write_to_unsaved_data_does_not_store_the_world_again) {
    Dot_spawn_many(world, 2000, NULL);
    long plain = recording_size(touch_nothing);
    assert_in_range(recording_size(touch_unsaved_component), plain, plain + 500);
    assert_in_range(recording_size(touch_unsaved_field), plain, plain + 500);
    assert_true(recording_size(touch_saved_field) > 100 * plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(an_event_larger_than_the_stack_is_sent_and_handled),
        IN_A_WORLD(a_senseless_dt_counts_as_zero_with_one_warning),
        IN_A_WORLD(an_exclusive_watcher_sees_its_own_writes_to_other_rows),
        IN_A_WORLD(a_snapshot_of_a_sparse_component_holds_only_its_values),
        IN_A_WORLD(a_write_to_unsaved_data_does_not_store_the_world_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
