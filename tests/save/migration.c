#include "after.h"
#include "sample.h"

static Log warnings;

static weft_World *later_world(void) {
    warnings = (Log){""};
    return after_world_create(&(weft_WorldDesc){.user = &warnings, .logger = append_to_log});
}

static void assert_migrated(const weft_World *world) {
    const new_Vitals *vitals = new_Vitals_get(world, FOAL);
    assert_true(vitals->hp == 30 && vitals->armour == 0.5 && vitals->mana == 7);
    assert_int_equal(new_Shadow_get(world, FOAL)->depth, 4);
    assert_true(weft_same(weft_parent(world, FOAL), MULE) && weft_seed(world) == UINT64_MAX);

    const new_Pack *pack = new_Pack_get(world, MULE);
    const new_Slot *slots = pack->slots.items;
    assert_string_equal(pack->label, "\"\xe9\xa9\xb4\"\n\\");
    assert_true((float)pack->weights[0] == 0.1f && pack->weights[1] == -2 && pack->weights[2] == 7);
    assert_true(pack->slots.count == 2 && slots[0].team == new_Team_crimson &&
                slots[1].team == new_Team_blue);
    assert_true(slots[0].count == 200 && slots[0].item == 7 && slots[0].rare);
    assert_true(weft_alive(world, slots[0].giver) && !weft_alive(world, slots[1].giver));
    assert_true(pack->owner.count == 1 && weft_same(pack->owner.items[0], GRUNT));
    assert_true(pack->aim.x == 1.5f && pack->tint.a == 4 && pack->drops == new_Donkey_prefab);

    const new_Score *score = new_Score_get(world);
    assert_true(score->points == -5 && score->lives == 3 && score->best.team == new_Team_green);
    assert_true(new_Weather_get(world)->rain == 0.25f);
}

TEST(every_rule_holds_in_both_formats_and_each_loss_is_warned_of_once) {
    weft_World *old = sample_world();
    for (int f = 0; f < 2; f++) {
        weft_World *world = later_world();
        weft_Error error;
        if (!transfer(old, FORMATS[f], world, &error)) fail_msg("%s", error.message);
        assert_migrated(world);
        assert_contains(warnings.text, "Cursed is not in the schema");
        assert_contains(warnings.text, "Size.both is not in the schema");
        assert_contains(warnings.text, "Vitals.hp is above its max");
        assert_contains(warnings.text, "Vitals.luck is not");
        assert_null(strstr(strstr(warnings.text, "Vitals.luck") + 1, "Vitals.luck"));
        weft_world_destroy(world);
    }
    weft_world_destroy(old);
}

TEST(a_value_that_does_not_fit_names_its_place_and_leaves_the_world) {
    weft_World *old = sample_world();
    Health_mut(old, FOAL)->hp = 300;
    for (int f = 0; f < 2; f++) {
        weft_World *world = later_world();
        new_Donkey_spawn(world);
        uint64_t before = weft_world_hash(world);
        weft_Error error;
        assert_false(transfer(old, FORMATS[f], world, &error));
        assert_contains(error.message, "entity #2: Vitals.hp: 300 does not fit in u8");
        assert_int_equal(weft_world_hash(world), before);
        weft_world_destroy(world);
    }
    Health_mut(old, FOAL)->hp = 1;
    Pack_mut(old, MULE)->drops = Grunt_prefab;
    for (int f = 0; f < 2; f++) {
        weft_World *world = later_world();
        weft_Error error;
        assert_false(transfer(old, FORMATS[f], world, &error));
        assert_contains(error.message, "entity #1: Pack.drops: \"before.Grunt\" is not one of");
        weft_world_destroy(world);
    }
    weft_world_destroy(old);
}

static bool migrate(const weft_Migration *migration) {
    double width = 0, height = 0;
    int64_t hp = 0;
    if (weft_old_number(migration, "both.x", &width) &&
        weft_old_number(migration, "both.y", &height)) {
        ((new_Size *)migration->value)->height = (float)height;
        return new_Width_set(migration->world, migration->entity, (new_Width){(float)width});
    }
    if (weft_old_integer(migration, "hp", &hp) && hp > 255) {
        ((new_Vitals *)migration->value)->hp = 255;
        return true;
    }
    if (strcmp(migration->name, "Pack") == 0) {
        assert_string_equal(weft_old_text(migration, "slots.1.team"), "blue");
        assert_true(weft_same(weft_old_entity(migration, "owner"), GRUNT));
        assert_null(weft_old_text(migration, "slots.2.team"));
    }
    return strcmp(migration->name, "Cursed") == 0 && !migration->value;
}

TEST(a_hook_splits_a_field_and_rescues_a_value) {
    weft_World *old = sample_world();
    Health_mut(old, MULE)->hp = 300;
    for (int f = 0; f < 2; f++) {
        weft_World *world = later_world();
        assert_true(weft_set_migrator(world, migrate) && transfer(old, FORMATS[f], world, NULL));
        assert_migrated(world);
        assert_true(new_Size_get(world, GRUNT)->height == 4 &&
                    new_Width_get(world, GRUNT)->pixels == 3);
        assert_int_equal(new_Vitals_get(world, MULE)->hp, 255);
        assert_true(!strstr(warnings.text, "Size") && !strstr(warnings.text, "Cursed"));
        assert_contains(warnings.text, "Vitals.luck");
        weft_world_destroy(world);
    }
    weft_world_destroy(old);
}

TEST(the_frozen_saves_of_format_1_open_unchanged_and_migrated) {
    const char *paths[] = {FIXTURES "/format-1.save", FIXTURES "/format-1.json"};
    for (int f = 0; f < 2; f++) {
        weft_World *sample = sample_world(), *same = before_world_create(NULL),
                   *later = later_world();
        weft_Error error;
        if (!weft_load(same, paths[f], &error) || !weft_load(later, paths[f], &error))
            fail_msg("%s", error.message);
        assert_same_worlds(sample, same);
        assert_migrated(later);
        weft_world_destroy(sample), weft_world_destroy(same), weft_world_destroy(later);
    }
}

TEST(a_file_says_which_schema_wrote_it) {
    char name[7];
    assert_true(weft_saved_schema(FIXTURES "/format-1.save", name, sizeof name) &&
                strcmp(name, "before") == 0);
    assert_true(weft_saved_schema(FIXTURES "/format-1.replay", name, sizeof name) &&
                strcmp(name, "busy") == 0);
    assert_true(weft_saved_schema(FIXTURES "/format-1.json", name, sizeof name) &&
                strcmp(name, "before") == 0);
    assert_false(weft_saved_schema(FIXTURES "/format-1.json", name, 6));
    assert_false(weft_saved_schema(FIXTURES "/../sample.h", name, sizeof name));
}

TEST(a_world_knows_only_its_own_schema) {
    weft_World *old = sample_world(), *later = later_world();
    weft_Snapshot *snapshot = weft_snapshot_create();
    assert_true(weft_snapshot_take(snapshot, old));
    assert_false(weft_snapshot_restore(snapshot, later));
    assert_null(Health_add(later, weft_spawn(later)));
    assert_null(new_Score_get(old));
    assert_true(weft_is_null(new_Donkey_spawn(old)));
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(old), weft_world_destroy(later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_holds_in_both_formats_and_each_loss_is_warned_of_once),
        cmocka_unit_test(a_value_that_does_not_fit_names_its_place_and_leaves_the_world),
        cmocka_unit_test(a_hook_splits_a_field_and_rescues_a_value),
        cmocka_unit_test(the_frozen_saves_of_format_1_open_unchanged_and_migrated),
        cmocka_unit_test(a_file_says_which_schema_wrote_it),
        cmocka_unit_test(a_world_knows_only_its_own_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
