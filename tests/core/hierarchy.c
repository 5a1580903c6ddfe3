#include "testing.h"
#include "things.h"

WORLD_FIXTURE(things_world_create)

static weft_Entity child_of(weft_Entity parent) {
    weft_Entity child = weft_spawn(world);
    assert_true(weft_set_parent(world, child, parent));
    return child;
}

static size_t descendant_count(weft_Entity root) {
    size_t count = 0;
    for (weft_Entity e = root; !weft_is_null(e = weft_next_descendant(world, root, e));) count++;
    return count;
}

TEST(destroying_the_middle_takes_the_child_and_leaves_the_grandparent_childless) {
    weft_Entity grandparent = weft_spawn(world), parent = child_of(grandparent),
                child = child_of(parent);
    assert_true(weft_destroy(world, parent));
    assert_false(weft_alive(world, child));
    assert_true(weft_alive(world, grandparent));
    assert_true(weft_is_null(weft_first_child(world, grandparent)));
}

TEST(a_reused_index_has_no_parent) {
    weft_Entity parent = weft_spawn(world), child = child_of(parent);
    weft_destroy(world, child);
    weft_Entity fresh = weft_spawn(world);
    assert_int_equal(fresh.index, child.index);
    assert_true(weft_is_null(weft_parent(world, fresh)));
    weft_destroy(world, parent);
    assert_true(weft_alive(world, fresh));
}

TEST(a_cycle_or_a_dead_parent_is_refused_and_the_old_parent_stays) {
    weft_Entity root = weft_spawn(world), top = child_of(root), low = child_of(child_of(top));
    weft_Entity dead = weft_spawn(world);
    weft_destroy(world, dead);
    assert_false(weft_set_parent(world, top, low));
    assert_false(weft_set_parent(world, top, top));
    assert_false(weft_set_parent(world, top, dead));
    assert_false(weft_set_parent(world, dead, top));
    assert_true(weft_same(weft_parent(world, top), root));
}

TEST(children_keep_their_order_and_can_be_detached) {
    weft_Entity parent = weft_spawn(world), a = child_of(parent), b = child_of(parent),
                c = child_of(parent);
    assert_true(weft_set_parent(world, b, weft_null_entity()));
    assert_true(weft_same(weft_first_child(world, parent), a));
    assert_true(weft_same(weft_next_sibling(world, a), c));
    assert_true(weft_is_null(weft_next_sibling(world, c)));
    weft_destroy(world, parent);
    assert_true(weft_alive(world, b) && weft_entity_count(world) == 1);
}

TEST(a_chain_100000_deep_is_built_from_either_end_placed_and_destroyed) {
    weft_Entity top = weft_spawn(world), bottom = top;
    weft_LocalTransform_set(world, top, (weft_LocalTransform){1, 0, 0});
    for (int i = 0; i < 50000; i++) {
        weft_Entity above = weft_spawn(world);
        assert_true(weft_set_parent(world, top, above));
        top = above;
        bottom = child_of(bottom);
        weft_LocalTransform_set(world, top, (weft_LocalTransform){1, 0, 0});
        weft_LocalTransform_set(world, bottom, (weft_LocalTransform){1, 0, 0});
    }
    assert_false(weft_set_parent(world, top, bottom));
    weft_step(world, 1);
    assert_true(weft_Position_get(world, bottom)->x == 100000);
    assert_true(weft_destroy(world, top));
    assert_int_equal(weft_entity_count(world), 0);
}

TEST(a_prefab_spawns_its_children_and_they_follow_it) {
    weft_Entity tank = Tank_spawn(world), gun = weft_first_child(world, tank);
    weft_Entity other_gun = weft_next_sibling(world, gun),
                muzzle = weft_first_child(world, other_gun);
    assert_int_equal(descendant_count(tank), 4);
    assert_string_equal(weft_Name_get(world, muzzle)->text, "muzzle");
    weft_Position_set(world, tank, (weft_Position){100, 200});
    weft_Rotation_set(world, tank, (weft_Rotation){WEFT_PI / 2});
    weft_step(world, 1);
    assert_near(weft_Position_get(world, muzzle)->x, 96, 1e-4);
    assert_near(weft_Position_get(world, muzzle)->y, 215, 1e-4);
    assert_true(weft_Rotation_get(world, muzzle)->angle == WEFT_PI / 2);
}

TEST(children_are_inherited_and_spawn_many_makes_whole_families) {
    weft_Entity tanks[400];
    assert_true(HeavyTank_spawn_many(world, 400, tanks));
    weft_step(world, 1);
    for (int i = 0; i < 400; i++) assert_int_equal(descendant_count(tanks[i]), 5);
    assert_int_equal(weft_entity_count(world), 2400);
}

TEST(random_reparenting_agrees_with_an_array_of_parents) {
    enum { COUNT = 40 };
    weft_Entity all[COUNT];
    int parents[COUNT];
    for (int i = 0; i < COUNT; i++) all[i] = weft_spawn(world), parents[i] = -1;
    weft_Random random = {5};
    for (int round = 0; round < 20000; round++) {
        int child = (int)weft_random_below(&random, COUNT),
            parent = (int)weft_random_below(&random, COUNT + 1) - 1;
        bool cycle = false;
        for (int above = parent; above >= 0; above = parents[above]) cycle |= above == child;
        assert_int_equal(
            weft_set_parent(world, all[child], parent < 0 ? weft_null_entity() : all[parent]),
            !cycle);
        if (!cycle) parents[child] = parent;
        size_t below = 0;
        for (int i = 0; i < COUNT; i++)
            for (int above = parents[i]; above >= 0; above = parents[above])
                below += above == child;
        assert_int_equal(descendant_count(all[child]), below);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(destroying_the_middle_takes_the_child_and_leaves_the_grandparent_childless),
        IN_A_WORLD(a_reused_index_has_no_parent),
        IN_A_WORLD(a_cycle_or_a_dead_parent_is_refused_and_the_old_parent_stays),
        IN_A_WORLD(children_keep_their_order_and_can_be_detached),
        IN_A_WORLD(a_chain_100000_deep_is_built_from_either_end_placed_and_destroyed),
        IN_A_WORLD(a_prefab_spawns_its_children_and_they_follow_it),
        IN_A_WORLD(children_are_inherited_and_spawn_many_makes_whole_families),
        IN_A_WORLD(random_reparenting_agrees_with_an_array_of_parents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
