#include "busy.h"
#include "testing.h"
#include "threading.h"

TEST(one_two_and_eight_threads_give_the_same_world_at_every_step) {
    size_t bees = 5000;
    weft_World *worlds[3];
    const int threads[] = {1, 2, 8};
    for (int i = 0; i < 3; i++)
        worlds[i] =
            busy_world_create(&(weft_WorldDesc){.seed = 3, .threads = threads[i], .user = &bees});
    for (int step = 0; step < 70; step++) {
        for (int i = 0; i < 3; i++) {
            insist_on_threads(worlds[i]);
            weft_step(worlds[i], 1.0f / 60);
            weft_Difference difference;
            if (i && weft_worlds_differ(worlds[0], worlds[i], &difference))
                fail_msg("%s", difference.message);
        }
    }
    assert_true(Hive_get(worlds[0])->deaths > 0 && Hive_get(worlds[0])->stings > 0);
    assert_int_equal(worlds[0]->host->parallel_stages, 0);
    assert_in_range(worlds[2]->host->parallel_stages, 140, 1000);
    for (int i = 0; i < 3; i++) weft_world_destroy(worlds[i]);
}

typedef struct Tally {
    const weft_World *world;
    int runs[1000];
} Tally;

static void count_run(void *context, size_t index, int worker) {
    ((int *)context)[index] += 1 + 100 * (worker < 0 || worker >= 4);
}

static void count_ten_runs(void *context, size_t index, int worker) {
    Tally *tally = context;
    (void)worker;
    weft_parallel_for(tally->world, 10, count_run, tally->runs + index * 10);
    if (index % 9 == 0) weft_fail(tally->world, "from a worker");
}

TEST(parallel_for_runs_each_task_once_also_when_nested) {
    weft_World *world = busy_world_create(&(weft_WorldDesc){.threads = 4});
    Tally tally = {.world = world};
    assert_null(world->host->pool); /* none start before they are needed */
    for (int round = 0; round < 50; round++) weft_parallel_for(world, 100, count_ten_runs, &tally);
    for (int i = 0; i < 1000; i++) assert_int_equal(tally.runs[i], 50);
    assert_string_equal(weft_failure(world), "from a worker");
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_eight_threads_give_the_same_world_at_every_step),
        cmocka_unit_test(parallel_for_runs_each_task_once_also_when_nested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
