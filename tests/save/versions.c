#include "editions.h"

TEST(enums_flags_and_cases_migrate_by_name) {
    weft_Entity hauler = old_Peasant_spawn(old), sleeper = old_Peasant_spawn(old);
    old_Job haul = {.kind = old_Job_haul, .haul = {sleeper, 4}};
    old_Worker_set(old, hauler, (old_Worker){old_Team_red, old_Skills_mining, haul});
    old_Worker_set(
        old, sleeper,
        (old_Worker){old_Team_green, old_Skills_cooking, {.kind = old_Job_nap, .nap = 1.5f}});
    assert_true(old_ground_resize(old, 3));
    old_ground_mut(old)[2] = 200;
    upgrade();
    const Worker *first = Worker_get(world, hauler), *second = Worker_get(world, sleeper);
    assert_true(first->team == Team_red && first->skills == Skills_mining);
    assert_true(first->job.kind == Job_haul && first->job.haul.amount == 4);
    assert_true(weft_same(first->job.haul.item, sleeper) && first->job.haul.haste == 2);
    assert_true(second->team == Team_green && second->skills == Skills_baking);
    assert_true(second->job.kind == Job_sleep && second->job.sleep == 1.5);
    assert_true(ground_count(world) == 3 && ground_get(world)[2] == 200);
    assert_string_equal(warnings.text, "");
}

TEST(a_flag_or_a_case_that_is_gone_is_refused_by_name) {
    weft_Entity peasant = old_Peasant_spawn(old);
    old_Worker_mut(old, peasant)->skills = old_Skills_singing;
    assert_refused("Worker.skills: \"singing\"");
    *old_Worker_mut(old, peasant) = (old_Worker){.job.kind = old_Job_sulk};
    assert_refused("Worker.job: \"sulk\"");
}

TEST(only_the_live_case_counts_and_a_kind_that_is_no_case_is_not_saved) {
    weft_Entity peasant = old_Peasant_spawn(old);
    old_Job *job = &old_Worker_mut(old, peasant)->job;
    uint64_t idle = weft_world_hash(old);
    job->haul = (old_Haul){peasant, 9};
    assert_int_equal(weft_world_hash(old), idle);
    job->kind = old_Job_haul;
    assert_int_not_equal(weft_world_hash(old), idle);
    memset(&job->kind, 77, sizeof job->kind);
    assert_refused("entity #0: Worker: field 'kind'");
}

TEST(an_entity_keeps_its_prefab_across_a_rename_and_a_reused_index) {
    weft_destroy(old, old_Knight_spawn(old));
    weft_Entity bare = weft_spawn(old), peasant = old_Peasant_spawn(old);
    weft_Entity ghost = old_Ghost_spawn(old), knight = old_Knight_spawn(old);
    assert_int_equal(weft_prefab_of(old, bare), 0);
    upgrade();
    assert_int_equal(weft_prefab_of(world, peasant), Farmer_prefab);
    assert_int_equal(weft_prefab_of(world, knight), Knight_prefab);
    assert_int_equal(weft_prefab_of(world, bare) + weft_prefab_of(world, ghost), 0);
    assert_true(Hat_has(world, ghost));
    weft_destroy(world, knight);
    assert_int_equal(weft_prefab_of(world, knight), 0);
}

TEST(the_prefab_follows_an_entity_whose_row_moves) {
    enum { COUNT = 3000 };
    static weft_Entity all[COUNT];
    for (int i = 0; i < COUNT; i++) all[i] = i % 3 ? old_Peasant_spawn(old) : old_Ghost_spawn(old);
    for (int i = 0; i < COUNT; i++) {
        old_Hat_add(old, all[i]), old_Worker_add(old, all[i]);
        if (i % 5 == 0) weft_destroy(old, all[i]);
    }
    for (int step = 0; step < 17; step++) weft_step(old, 1);
    copy_world(old, 2, old);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(weft_prefab_of(old, all[i]), i % 5 == 0 ? 0
                                                      : i % 3    ? old_Peasant_prefab
                                                                 : old_Ghost_prefab);
}

TEST(what_a_prefab_has_gained_is_added_once_and_what_the_game_removed_is_not) {
    weft_Entity knights[2];
    old_Knight_spawn_many(old, 2, knights);
    old_Hat_remove(old, knights[0]);
    upgrade();
    for (int i = 0; i < 2; i++) {
        assert_int_equal(((const Shield *)present(Shield_get(world, knights[i])))->points, 7);
        assert_int_equal(Hat_has(world, knights[i]), i);
        assert_same_entity(Serves_find(world, knights[i]), weft_first_child(world, knights[i]));
    }
    Shield_remove(world, knights[0]);
    assert_transfers(world, format, world);
    assert_false(Shield_has(world, knights[0]));
}

TEST(a_new_key_is_indexed_and_when_gone_applies_to_dead_targets) {
    weft_Entity all[6];
    old_Peasant_spawn_many(old, 6, all);
    old_OwnedBy_set(old, all[1], (old_OwnedBy){all[0]});
    old_OwnedBy_set(old, all[2], (old_OwnedBy){all[5]});
    old_PartOf_set(old, all[3], (old_PartOf){all[5]});
    old_PartOf_set(old, all[4], (old_PartOf){all[3]});
    old_Cell_set(old, all[2], (old_Cell){-1});
    old_Cell_set(old, all[0], (old_Cell){-1});
    weft_destroy(old, all[5]);
    upgrade();
    assert_same_entity(OwnedBy_find(world, all[0]), all[1]);
    assert_true(weft_alive(world, all[2]) && !OwnedBy_has(world, all[2]));
    assert_int_equal(weft_entity_count(world), 3);
    assert_same_entity(Cell_find(world, -1), all[2]); /* a wider key keeps its order */
}

static int upgrades;

static bool pay_the_knights(weft_World *loaded, uint32_t saved_version, weft_Error *fault) {
    upgrades++;
    assert_int_equal(saved_version, 1);
    if (Purse_get(loaded)->coins == 13) return weft_error(fault, "an unlucky purse");
    for (weft_Entity knight = {0, 1}; Shield_has(loaded, knight); knight.index++)
        Purse_mut(loaded)->coins += Shield_get(loaded, knight)->points;
    Farmer_spawn(loaded);
    weft_step(loaded, 1);
    return true;
}

TEST(the_upgrader_runs_once_on_the_complete_world_of_an_earlier_version) {
    upgrades = 0;
    assert_true(weft_set_upgrader(world, pay_the_knights));
    old_Knight_spawn(old);
    old_Purse_mut(old)->coins = 5;
    old_Bill_emit(weft_outbox(old), (old_Bill){2});
    upgrade();
    assert_transfers(world, format, world);
    assert_int_equal(upgrades, 1);
    assert_int_equal(Purse_get(world)->coins, 10);
    assert_int_equal(weft_entity_count(world), 3);
}

TEST(an_upgrader_that_gives_false_fails_the_load) {
    assert_true(weft_set_upgrader(world, pay_the_knights));
    Knight_spawn(world);
    old_Purse_mut(old)->coins = 13;
    assert_refused("an unlucky purse");
}

TEST(a_save_of_a_later_version_is_refused_by_name) {
    assert_false(transfer(world, format, old, &error));
    assert_contains(error.message, "version 2");
    assert_contains(error.message, "version 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(enums_flags_and_cases_migrate_by_name),
        IN_A_WORLD(a_flag_or_a_case_that_is_gone_is_refused_by_name),
        IN_A_WORLD(only_the_live_case_counts_and_a_kind_that_is_no_case_is_not_saved),
        IN_A_WORLD(an_entity_keeps_its_prefab_across_a_rename_and_a_reused_index),
        IN_A_WORLD(the_prefab_follows_an_entity_whose_row_moves),
        IN_A_WORLD(what_a_prefab_has_gained_is_added_once_and_what_the_game_removed_is_not),
        IN_A_WORLD(a_new_key_is_indexed_and_when_gone_applies_to_dead_targets),
        IN_A_WORLD(the_upgrader_runs_once_on_the_complete_world_of_an_earlier_version),
        IN_A_WORLD(an_upgrader_that_gives_false_fails_the_load),
        IN_A_WORLD(a_save_of_a_later_version_is_refused_by_name),
    };
    int failures = cmocka_run_group_tests_name("binary", tests, NULL, NULL);
    format = WEFT_JSON;
    return failures + cmocka_run_group_tests_name("json", tests, NULL, NULL);
}
