#include "changes.h"
#include "changes/after_writer.h"
#include "changes/before_writer.h"
#include "changes/clamp.h"
#include "changes/either.h"
#include "changes/newcomers.h"
#include "changes/writer.h"
#include "testing.h"

static void before_writer_system(before_writer_Row it) { it.seen->before++; }
static void writer_system(writer_Row it) { it.level->height = 5; }
static void after_writer_system(after_writer_Row it) { it.seen->after++; }
static void newcomers_system(newcomers_Row it) { it.seen->added++; }
static void either_system(either_Row it) { it.seen->either++; }

static void clamp_system(clamp_Row it) {
    it.colour->hue /= 2;
    it.seen->clamped++;
}

WORLD_FIXTURE(changes_world_create)

/* What the systems saw in one step. */
static Seen step(void) {
    *Seen_mut(world) = (Seen){.on = Seen_get(world)->on};
    weft_step(world, 1);
    return *Seen_get(world);
}

static weft_Entity settled_tank(void) {
    weft_Entity tank = Tank_spawn(world);
    Seen first = step();
    assert_true(first.before == 1 && first.after == 1 && first.added == 1);
    return tank;
}

TEST(a_reader_before_the_writer_sees_the_change_next_step_once) {
    Rising_add(world, settled_tank());
    Seen first = step(), second = step(), third = step();
    assert_true(first.before == 0 && first.after == 1 && first.added == 0);
    assert_true(second.before == 1 && second.after == 0);
    assert_true(third.before == 0 && third.after == 0); /* it writes the same value again */
}

TEST(padding_unused_bytes_nan_payloads_and_unsaved_fields_are_no_change) {
    weft_Entity tank = settled_tank();
    Level_mut(world, tank)->height = NAN;
    assert_int_equal(step().after, 1);
    Level *level = Level_mut(world, tank);
    ((char *)level)[1] = 1;
    level->height = -NAN;
    level->label[3] = 'x';
    level->steps.items[1] = 9;
    level->cache = 4;
    assert_int_equal(step().after, 0);
    Level_mut(world, tank)->steps.count = 1;
    assert_int_equal(step().after, 1);
}

TEST(removing_and_adding_again_counts_as_added_and_so_does_a_reused_row) {
    weft_Entity tank = settled_tank();
    Level_remove(world, tank);
    Level_add(world, tank);
    Seen seen = step();
    assert_true(seen.added == 1 && seen.after == 1);
    weft_destroy(world, tank);
    Tank_spawn(world);
    assert_int_equal(step().added, 1);
}

TEST(a_system_that_is_off_catches_up_and_an_unmatched_change_is_not_kept) {
    weft_Entity tank = settled_tank();
    Seen_mut(world)->on = false;
    Muted_add(world, tank);
    Level_mut(world, tank)->flag = 1;
    step();
    Seen_mut(world)->on = true;
    Muted_remove(world, tank);
    Seen seen = step();
    assert_true(seen.after == 1 && seen.before == 0);
}

TEST(any_listed_component_fires_once_and_own_writes_do_not) {
    weft_Entity tank = settled_tank();
    Colour_set(world, tank, (Colour){100});
    Level_mut(world, tank)->flag = 1;
    Colour_add(world, weft_spawn(world));
    Seen first = step(), second = step();
    assert_true(first.either == 2 && first.clamped == 2);
    assert_true(second.either == 1 && second.clamped == 0);
    assert_int_equal(Colour_get(world, tank)->hue, 50);
}

TEST(moving_in_the_tidy_is_no_change) {
    static weft_Entity all[5000];
    Tank_spawn_many(world, 5000, all);
    assert_int_equal(step().added, 5000);
    for (int i = 0; i < 5000; i++) {
        if (i % 3 == 0) weft_destroy(world, all[i]);
        if (i % 3 == 1) Unwatched_add(world, all[i]);
    }
    for (int i = 0; i < 10; i++) assert_int_equal(step().after, 0);
    Level_mut(world, all[4999])->flag = 1;
    assert_int_equal(step().after, 1);
}

TEST(a_component_that_no_filter_names_has_no_shadow) {
    const weft_Store *stores = weft_schema(world)->stores;
    assert_int_equal(stores[Unwatched_id(world)].shadows.count, 0);
    assert_int_equal(stores[Level_id(world)].shadows.count, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_reader_before_the_writer_sees_the_change_next_step_once),
        IN_A_WORLD(padding_unused_bytes_nan_payloads_and_unsaved_fields_are_no_change),
        IN_A_WORLD(removing_and_adding_again_counts_as_added_and_so_does_a_reused_row),
        IN_A_WORLD(a_system_that_is_off_catches_up_and_an_unmatched_change_is_not_kept),
        IN_A_WORLD(any_listed_component_fires_once_and_own_writes_do_not),
        IN_A_WORLD(moving_in_the_tidy_is_no_change),
        IN_A_WORLD(a_component_that_no_filter_names_has_no_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
