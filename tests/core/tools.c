/* The functions for tools that work on any schema. */
#include "testing.h"
#include "things.h"

WORLD_FIXTURE(things_world_create)

TEST(a_walk_meets_each_living_entity_once_by_index) {
    weft_Entity grunts[4];
    assert_true(weft_is_null(weft_next_entity(world, weft_null_entity())));
    Grunt_spawn_many(world, 4, grunts);
    weft_destroy(world, grunts[0]);
    weft_destroy(world, grunts[2]);
    grunts[2] = Boss_spawn(world);
    weft_Entity entity = weft_null_entity();
    for (int i = 1; i < 4; i++) {
        entity = weft_next_entity(world, entity);
        assert_true(weft_same(entity, grunts[i]));
        weft_destroy(world, entity);
    }
    assert_true(weft_is_null(weft_next_entity(world, entity)));
}

TEST(values_are_found_by_id_and_only_a_write_counts) {
    weft_Entity grunt = Grunt_spawn(world);
    uint64_t writes = weft_write_count(world);
    assert_ptr_equal(weft_get(world, grunt, Health_id(world)), Health_get(world, grunt));
    assert_ptr_equal(weft_get(world, weft_null_entity(), weft_Time_id(world)),
                     weft_Time_get(world));
    assert_null(weft_get(world, grunt, Shield_id(world)));
    assert_null(weft_get(world, grunt, WEFT_ALIVE));
    assert_null(weft_get(world, grunt, weft_schema(world)->store_count));
    assert_int_equal(weft_write_count(world), writes);
    ((Health *)present(weft_mut(world, grunt, Health_id(world))))->hp = 7;
    assert_int_equal(Health_get(world, grunt)->hp, 7);
    assert_true(weft_write_count(world) > writes);
}

TEST(spawns_take_the_values_of_replaced_prefab_trees) {
    enum { MOST = 8 };
    const weft_Names *names = weft_schema(world)->prefab_names;
    int grunt = weft_names_index(names, Grunt_prefab);
    weft_PrefabTree trees[MOST];
    weft_PrefabPart parts[MOST];
    memcpy(trees, weft_prefab_trees(world), names->count * sizeof *trees);
    weft_PrefabNode node = *trees[grunt].nodes;
    const Health tougher = {31};
    for (uint32_t i = 0; i < node.part_count; i++) {
        parts[i] = node.parts[i];
        if (parts[i].component == Health_id(world)) parts[i].value = &tougher;
    }
    node.parts = parts;
    trees[grunt].nodes = &node;

    assert_int_equal(Health_get(world, Grunt_spawn(world))->hp, 30);
    weft_set_prefab_trees(world, trees);
    assert_int_equal(Health_get(world, Grunt_spawn(world))->hp, 31);
}

TEST(a_cleared_failure_makes_way_for_the_next) {
    weft_fail(world, "first");
    weft_clear_failure(world);
    assert_null(weft_failure(world));
    weft_fail(world, "second");
    assert_string_equal(weft_failure(world), "second");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_walk_meets_each_living_entity_once_by_index),
        IN_A_WORLD(values_are_found_by_id_and_only_a_write_counts),
        IN_A_WORLD(spawns_take_the_values_of_replaced_prefab_trees),
        IN_A_WORLD(a_cleared_failure_makes_way_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
