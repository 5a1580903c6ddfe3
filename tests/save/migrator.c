/* Whatever a migrator does to the world holds, or is refused by name. */
#include "editions.h"

static bool is(const weft_Migration *migration, const char *name) {
    return strcmp(migration->name, name) == 0;
}

static bool list_names(const weft_Migration *migration) {
    assert_int_equal(migration->saved_version, 1);
    append_to_log(&warnings, migration->name);
    return true;
}

TEST(it_is_called_for_every_value_whose_type_changed_and_no_other) {
    weft_Entity knight = old_Knight_spawn(old);
    old_OwnedBy_set(old, knight, (old_OwnedBy){knight});
    assert_true(old_ground_resize(old, 2));
    old_Bill_emit(weft_outbox(old), (old_Bill){1});
    weft_set_migrator(world, list_names);
    upgrade();
    const char *wanted[] = {"Health\nHealth\n", "Purse\n", "ground\nground\n", "Bill\n"};
    size_t length = 0;
    for (int i = 0; i < 4; length += strlen(wanted[i++])) assert_contains(warnings.text, wanted[i]);
    assert_int_equal(strlen(warnings.text), length);
}

static bool fold_bonus(const weft_Migration *migration) {
    int64_t bonus = 0;
    if (!is(migration, "Bonus") || !weft_old_integer(migration, "hp", &bonus)) return false;
    Health_mut(migration->world, migration->entity)->hp += (int32_t)bonus;
    Cell_set(migration->world, migration->entity,
             (Cell){Cell_get(migration->world, migration->entity)->x + (int32_t)bonus});
    Hat_remove(migration->world, migration->entity);
    Purse_mut(migration->world)->coins += (uint32_t)bonus;
    Bill_emit(weft_outbox(migration->world), (Bill){1});
    return ground_resize(migration->world, ground_count(migration->world) + 1);
}

TEST(its_edits_of_earlier_and_later_stores_hold) {
    weft_Entity knight = old_Knight_spawn(old);
    old_Bonus_set(old, knight, (old_Bonus){5});
    old_Cell_set(old, knight, (old_Cell){1});
    old_Purse_mut(old)->coins = 100;
    old_Bill_emit(weft_outbox(old), (old_Bill){10});
    assert_true(old_ground_resize(old, 2));
    weft_set_migrator(world, fold_bonus);
    upgrade();
    weft_step(world, 1);
    assert_true(Health_get(world, knight)->hp == 15 && !Hat_has(world, knight));
    assert_same_entity(Cell_find(world, 6), knight);
    assert_int_equal(Purse_get(world)->coins, 94);
    assert_int_equal(ground_count(world), 3);
}

static bool replace_knights(const weft_Migration *migration) {
    if (!is(migration, "Health")) return false;
    assert_true(weft_destroy(migration->world, migration->entity));
    weft_Entity farmers[700];
    return Farmer_spawn_many(migration->world, 700, farmers) &&
           weft_set_parent(migration->world, farmers[0], farmers[1]);
}

TEST(it_may_destroy_and_spawn_and_is_not_called_for_the_dead) {
    weft_Entity knights[2];
    old_Knight_spawn_many(old, 2, knights);
    old_Bonus_add(old, knights[1]);
    weft_set_migrator(world, replace_knights);
    upgrade();
    assert_int_equal(weft_entity_count(world), 1400);
    assert_false(weft_alive(world, knights[0]) || weft_alive(world, knights[1]));
}

static bool mend(const weft_Migration *migration) {
    if (is(migration, "Cell")) ((Cell *)migration->value)->x *= 100;
    if (is(migration, "ground")) *(uint16_t *)migration->value += 1000;
    if (!is(migration, "Worker")) return false;
    assert_string_equal(weft_old_text(migration, "job.kind"), "sulk");
    assert_string_equal(weft_old_text(migration, "skills.0"), "singing");
    *(Worker *)migration->value = (Worker){Team_blue, Skills_healing, {.kind = Job_sleep}};
    return true;
}

TEST(it_mends_keys_items_flags_and_cases_through_the_value) {
    weft_Entity peasant = old_Peasant_spawn(old);
    old_Worker_set(old, peasant, (old_Worker){0, old_Skills_singing, {.kind = old_Job_sulk}});
    old_Cell_set(old, peasant, (old_Cell){3});
    assert_true(old_ground_resize(old, 1));
    weft_set_migrator(world, mend);
    upgrade();
    assert_same_entity(Cell_find(world, 300), peasant);
    assert_int_equal(ground_get(world)[0], 1000);
    assert_int_equal(Worker_get(world, peasant)->job.kind, Job_sleep);
}

static bool step(const weft_Migration *migration) {
    weft_step(migration->world, 1);
    return true;
}

TEST(a_step_is_refused_by_name) {
    weft_set_migrator(world, step);
    assert_refused("Purse: weft_step was called from a migrator");
    assert_null(weft_failure(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(it_is_called_for_every_value_whose_type_changed_and_no_other),
        IN_A_WORLD(its_edits_of_earlier_and_later_stores_hold),
        IN_A_WORLD(it_may_destroy_and_spawn_and_is_not_called_for_the_dead),
        IN_A_WORLD(it_mends_keys_items_flags_and_cases_through_the_value),
        IN_A_WORLD(a_step_is_refused_by_name),
    };
    int failures = cmocka_run_group_tests_name("binary", tests, NULL, NULL);
    format = WEFT_JSON;
    return failures + cmocka_run_group_tests_name("json", tests, NULL, NULL);
}
