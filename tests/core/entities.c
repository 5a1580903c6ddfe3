#include "testing.h"
#include "things.h"

WORLD_FIXTURE(things_world_create)

TEST(add_gives_defaults_and_keeps_a_present_value) {
    weft_Entity entity = weft_spawn(world);
    assert_null(Health_get(world, entity));
    assert_int_equal(Health_add(world, entity)->hp, 100);
    Health_set(world, entity, (Health){7});
    assert_int_equal(Health_add(world, entity)->hp, 7);
    assert_true(Health_remove(world, entity));
    assert_false(Health_remove(world, entity));
    assert_int_equal(Health_add(world, entity)->hp, 100);
}

TEST(the_null_entity_and_forged_handles_are_dead) {
    weft_Entity first = weft_spawn(world), gone = weft_spawn(world);
    Health_add(world, first);
    weft_destroy(world, gone);
    weft_Entity handles[] = {
        {0, 0}, {99, 1}, {UINT32_MAX, UINT32_MAX}, {gone.index, gone.generation + 1}};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
        assert_false(weft_alive(world, handles[i]));
        assert_null(Health_get(world, handles[i]));
        assert_null(Health_add(world, handles[i]));
        assert_false(Frozen_add(world, handles[i]));
        assert_false(weft_destroy(world, handles[i]));
    }
}

TEST(a_stale_handle_leaves_the_new_owner_untouched) {
    weft_Entity stale = Grunt_spawn(world);
    weft_destroy(world, stale);
    weft_Entity owner = Grunt_spawn(world);
    assert_int_equal(owner.index, stale.index);
    assert_null(Health_get(world, stale));
    assert_null(Health_set(world, stale, (Health){1}));
    assert_false(Health_remove(world, stale));
    assert_false(Frozen_add(world, stale));
    assert_false(weft_destroy(world, stale));
    assert_int_equal(Health_get(world, owner)->hp, 30);
    assert_false(Frozen_has(world, owner));
}

TEST(an_index_retires_when_its_generation_runs_out) {
    weft_Entity first = weft_spawn(world);
    weft_destroy(world, first);
    world->records[first.index].generation = UINT32_MAX - 3; /* as after two billion reuses */
    weft_Entity old[4] = {first};
    for (int i = 1; i < 4; i++) {
        old[i] = weft_spawn(world);
        assert_int_equal(old[i].index == first.index, i < 3);
        for (int earlier = 0; earlier < i; earlier++) assert_false(weft_alive(world, old[earlier]));
        assert_true(weft_destroy(world, old[i]));
    }
}

TEST(requires_adds_transitively_and_blocks_removal) {
    weft_Entity entity = weft_spawn(world);
    Health_set(world, entity, (Health){3});
    assert_true(Dome_add(world, entity));
    assert_true(Shield_get(world, entity)->strength == 0.5f);
    assert_int_equal(Health_get(world, entity)->hp, 3);
    assert_false(Health_remove(world, entity));
    assert_false(Shield_remove(world, entity));
    assert_true(Dome_remove(world, entity) && Shield_remove(world, entity) &&
                Health_remove(world, entity));
}

TEST(a_prefab_extends_another_and_brings_what_it_requires) {
    weft_Entity boss = weft_spawn_prefab(world, Boss_prefab);
    assert_int_equal(Health_get(world, boss)->hp, 500);
    assert_true(weft_Position_get(world, boss)->x == 1 && Shield_has(world, boss));
    assert_true(weft_is_null(weft_spawn_prefab(world, 0)));
    assert_false(Grunt_spawn_many(world, SIZE_MAX, NULL));
    assert_int_equal(weft_entity_count(world), 1);
}

TEST(a_loop_skips_what_it_spawns_and_earlier_pointers_hold) {
    weft_Entity first[100];
    Grunt_spawn_many(world, 100, first);
    for (int i = 50; i < 100; i += 2) weft_destroy(world, first[i]); /* holes ahead of the loop */
    Health *early = Health_mut(world, first[0]);
    int visits = 0;
    for (living_Iter it = living_iter(world); living_next(&it); visits++) {
        Grunt_spawn_many(world, 200, NULL);
        Health_add(world, weft_spawn(world));
        it.health->hp = 1;
    }
    assert_int_equal(visits, 75);
    assert_ptr_equal(early, Health_get(world, first[0]));
    assert_int_equal(early->hp, 1);
    assert_int_equal(living_count(world), 75 + 75 * 201);
}

TEST(destroying_the_current_or_a_later_entity_skips_only_the_dead) {
    weft_Entity all[3000];
    Grunt_spawn_many(world, 3000, all);
    int visits = 0;
    for (living_Iter it = living_iter(world); living_next(&it); visits++) {
        assert_true(weft_same(it.entity, all[2 * visits]));
        weft_destroy(world, all[2 * visits + 1]);
        weft_destroy(world, it.entity);
    }
    assert_int_equal(visits, 1500);
}

TEST(clearing_inside_a_loop_ends_it) {
    Grunt_spawn_many(world, 3000, NULL);
    int visits = 0;
    living_Iter it = living_iter(world);
    for (; living_next(&it); visits++) weft_clear(world);
    assert_int_equal(visits, 1);
    assert_int_equal(weft_entity_count(world), 0);
    Grunt_spawn(world);
    assert_false(living_next(&it));
}

TEST(a_loop_visits_an_entity_that_comes_to_match_before_its_turn) {
    weft_Entity all[3];
    Grunt_spawn_many(world, 3, all);
    Frozen_add(world, all[0]);
    int visits = 0;
    for (frozen_Iter it = frozen_iter(world); frozen_next(&it); visits++) Frozen_add(world, all[2]);
    assert_int_equal(visits, 2);
}

TEST(a_lifetime_destroys_its_entity_at_zero) {
    weft_Entity spark = weft_spawn(world);
    weft_Lifetime_set(world, spark, (weft_Lifetime){1});
    weft_step(world, 0.5f);
    assert_true(weft_alive(world, spark));
    weft_step(world, 0.5f);
    assert_false(weft_alive(world, spark));
}

TEST(the_standard_events_spawn_at_a_position_and_destroy) {
    weft_Entity doomed = Grunt_spawn(world);
    weft_Destroy_emit(weft_outbox(world), (weft_Destroy){doomed});
    weft_Spawn_emit(weft_outbox(world), (weft_Spawn){.prefab = Boss_prefab, .position = {4, 5}});
    weft_Spawn_emit(weft_outbox(world), (weft_Spawn){.prefab = 0});
    weft_step(world, 1);
    living_Iter it = living_iter(world);
    assert_true(living_next(&it) && it.health->hp == 500);
    assert_true(weft_Position_get(world, it.entity)->y == 5);
    assert_int_equal(weft_entity_count(world), 1);
    assert_null(weft_failure(world));
}

TEST(the_first_failure_sticks) {
    weft_fail(world, "first %d", 1);
    weft_fail(world, "second");
    weft_step(world, 1);
    assert_string_equal(weft_failure(world), "first 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(add_gives_defaults_and_keeps_a_present_value),
        IN_A_WORLD(the_null_entity_and_forged_handles_are_dead),
        IN_A_WORLD(a_stale_handle_leaves_the_new_owner_untouched),
        IN_A_WORLD(an_index_retires_when_its_generation_runs_out),
        IN_A_WORLD(requires_adds_transitively_and_blocks_removal),
        IN_A_WORLD(a_prefab_extends_another_and_brings_what_it_requires),
        IN_A_WORLD(a_loop_skips_what_it_spawns_and_earlier_pointers_hold),
        IN_A_WORLD(destroying_the_current_or_a_later_entity_skips_only_the_dead),
        IN_A_WORLD(clearing_inside_a_loop_ends_it),
        IN_A_WORLD(a_loop_visits_an_entity_that_comes_to_match_before_its_turn),
        IN_A_WORLD(a_lifetime_destroys_its_entity_at_zero),
        IN_A_WORLD(the_standard_events_spawn_at_a_position_and_destroy),
        IN_A_WORLD(the_first_failure_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
