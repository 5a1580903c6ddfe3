/* Tweens that were saved under another schema. */
#include "after.h"
#include "after/note_ends.h"
#include "before.h"
#include "worlds.h"

static weft_Entity hero, renamed, removed;
static Log warnings;

static void note_ends_system(note_ends_Row it) { it.ends->count++; }

static weft_Entity start(weft_World *world, const char *field) {
    weft_Tween tween = {.to = weft_tween_number(10), .seconds = 1};
    snprintf(tween.field, sizeof tween.field, "%s", field);
    return weft_start_tween(world, hero, tween);
}

static weft_World *load_halfway(weft_Format format, weft_Upgrader *upgrader) {
    weft_World *old = before_world_create(NULL);
    hero = weft_spawn(old);
    old_Health_add(old, hero);
    old_Heat_add(old, hero);
    renamed = start(old, "before.Health.hp");
    removed = start(old, "Health.shield");
    start(old, "Health.size");
    start(old, "Health.mana");
    start(old, "Heat");
    start(old, "Sky.light");
    weft_step(old, 0.5f);
    weft_World *world =
        after_world_create(&(weft_WorldDesc){.logger = append_to_log, .user = &warnings});
    weft_set_upgrader(world, upgrader);
    assert_transfers(old, format, world);
    weft_world_destroy(old);
    warnings = (Log){""};
    return world;
}

TEST(tweens_follow_renames_and_new_types_and_the_rest_end_with_a_warning) {
    for (int i = 0; i < 2; i++) {
        weft_World *world = load_halfway(FORMATS[i], NULL);
        assert_string_equal(weft_Tween_get(world, renamed)->field, "after.Vitals.points");
        weft_step(world, 0.25f);
        const Vitals *vitals = Vitals_get(world, hero);
        assert_true(vitals->points == 7.5f && vitals->mana == 8 && vitals->first == 0);
        assert_true(Weather_get(world)->light == 7.5 && Ends_get(world)->count == 3);
        assert_contains(warnings.text, "'Vitals' has no field 'shield'");
        assert_contains(warnings.text, "'size' needs an index");
        assert_contains(warnings.text, "no component or singleton is called 'Heat'");
        weft_step(world, 0.25f);
        assert_true(Ends_get(world)->count == 6 && weft_entity_count(world) == 1);
        weft_world_destroy(world);
    }
}

static bool redirect(weft_World *loaded, uint32_t saved_version, weft_Error *error) {
    (void)saved_version, (void)error;
    weft_Tween *tween = present(weft_Tween_mut(loaded, removed));
    snprintf(tween->field, sizeof tween->field, "Vitals.first");
    return true;
}

TEST(an_upgrader_can_give_a_tween_another_field) {
    weft_World *world = load_halfway(WEFT_BINARY, redirect);
    weft_step(world, 0.5f);
    assert_int_equal(Vitals_get(world, hero)->first, 10);
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tweens_follow_renames_and_new_types_and_the_rest_end_with_a_warning),
        cmocka_unit_test(an_upgrader_can_give_a_tween_another_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
