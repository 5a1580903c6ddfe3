/* Defaults that the tables finish at run time. */
#include "bulky.h"

#include "host.h"
#include "testing.h"

enum { WORLDS = 8 };

static void look_at_a_new_world(void *context, size_t index, int worker) {
    (void)worker;
    weft_World *world = bulky_world_create(&(weft_WorldDesc){.threads = 1});
    ((bool *)context)[index] = world && Land_get(world)->chunks[1023].tiles[255].kind == 3;
    weft_world_destroy(world);
}

/* It must be the first test, since only the first worlds race to finish the tables. */
TEST(the_first_worlds_may_be_made_on_several_threads) {
    bool right[WORLDS] = {false};
    weft_World *host = host_world_create(&(weft_WorldDesc){.threads = WORLDS});
    weft_parallel_for(host, WORLDS, look_at_a_new_world, right);
    for (int i = 0; i < WORLDS; i++) assert_true(right[i]);
    weft_world_destroy(host);
}

TEST(adding_spawning_and_the_tables_all_give_whole_values) {
    weft_World *world = bulky_world_create(NULL);
    weft_Entity bare = weft_spawn(world), other = weft_spawn(world), field = Field_spawn(world);
    assert_int_equal(Grid_add(world, bare)->tiles[65535], 7);
    assert_int_equal(Grid_add(world, other)->tiles[65535], 7);
    assert_int_equal(Grid_get(world, field)->tiles[65535], 9);
    assert_true(isinf(Reach_get(world, field)->metres));
    assert_int_equal(room_entry(world, room_hall)->tiles[255].kind, 5);
    assert_true(isinf(room_entry(world, room_hall)->tiles[255].cost));

    const weft_Store *stores = weft_schema(world)->stores;
    Grid grid = Grid_default();
    assert_memory_equal(stores[Grid_id(world)].type->defaults, &grid, sizeof grid);
    assert_true(isinf(stores[Reach_id(world)].type->fields[0].max));
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_worlds_may_be_made_on_several_threads),
        cmocka_unit_test(adding_spawning_and_the_tables_all_give_whole_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
