#include <math.h>

#include "running.h"
#include "running/mourn.h"
#include "running/notice.h"
#include "running/pick_up.h"
#include "running/polish.h"
#include "running/roll.h"
#include "running/take_damage.h"
#include "running/take_turns.h"
#include "running/think.h"
#include "running/weigh.h"
#include "threading.h"
#include "worlds.h"

static void note(Trace *trace, uint32_t digit) {
    trace->text[strlen(trace->text)] = (char)('0' + digit);
}

static void take_damage_system(take_damage_Row it) {
    it.health->hp -= it.event->amount;
    if (it.health->hp > 0) return;
    Died_emit(it.outbox, (Died){it.entity});
    weft_destroy_later(it.outbox, it.entity);
}

static void roll_system(roll_Row it) {
    weft_Random random = weft_random_for_event(it.world, it.event, 0);
    if (it.rolls->values.count < 4)
        it.rolls->values.items[it.rolls->values.count++] = weft_random_u64(&random);
}

static void pick_up_system(pick_up_Row it) {
    note(it.trace, it.entity.index);
    if (Hero_has(it.world, it.other)) weft_destroy_later(it.outbox, it.entity);
}

static void think_system(think_Row it) {
    for (uint32_t i = 0; i < 64; i++) it.scratch->marks[i] = it.entity.index;
    for (uint32_t i = 0; i < 64; i++) it.plan->sum += ((volatile Search *)it.scratch)->marks[i];
    it.plan->seconds += it.dt;
}

static void weigh_system(weigh_Row it) {
    it.totals->mass += it.cargo->mass;
    if (it.cargo->mass > it.totals->heaviest) it.totals->heaviest = it.cargo->mass;
    if (it.cargo->count < it.totals->least) it.totals->least = it.cargo->count;
}

static void mourn_system(mourn_Row it) { note(it.trace, it.event->who.index); }
static void polish_system(polish_Row it) { it.health->hp++; }
static void notice_system(notice_Row it) { note(it.trace, (uint32_t)weft_step_count(it.world)); }
static void take_turns_system(take_turns_Row it) { note(it.trace, it.entity.index); }

WORLD_FIXTURE(running_world_create)

static weft_Entity with(uint32_t first, uint32_t second) {
    weft_Entity entity = weft_spawn(world);
    weft_add(world, entity, first);
    weft_add(world, entity, second);
    return entity;
}

static const char *trace_of_step(void) {
    memset(Trace_mut(world)->text, 0, sizeof Trace_get(world)->text);
    weft_step(world, 1);
    return Trace_get(world)->text;
}

TEST(a_for_handler_skips_the_dead_and_those_that_do_not_match) {
    weft_Entity frail = with(Health_id(world), 0), bare = weft_spawn(world);
    weft_Entity shielded = with(Health_id(world), Shield_id(world));
    const weft_Entity targets[] = {frail, bare, shielded, weft_null_entity(), frail, frail};
    for (int i = 0; i < 6; i++) Damage_emit(weft_outbox(world), (Damage){targets[i], 5});
    assert_string_equal(trace_of_step(), "0"); /* it died once */
    assert_int_equal(Health_get(world, shielded)->hp, 10);
}

TEST(two_heroes_never_collect_one_coin) {
    weft_Entity coin = with(Coin_id(world), 0), first = with(Hero_id(world), 0);
    Touch_emit(weft_outbox(world), (Touch){first, coin});
    Touch_emit(weft_outbox(world), (Touch){coin, with(Hero_id(world), 0)});
    assert_string_equal(trace_of_step(), "0");
    assert_false(weft_alive(world, coin));
}

TEST(with_two_fields_a_handler_runs_for_each_that_matches) {
    weft_Entity first = with(Coin_id(world), 0), second = with(Coin_id(world), 0);
    Touch_emit(weft_outbox(world), (Touch){second, first});
    assert_string_equal(trace_of_step(), "10");
}

TEST(equal_events_draw_different_numbers_and_the_same_ones_after_a_load) {
    weft_World *copy = running_world_create(NULL);
    weft_Entity target = weft_spawn(world);
    for (int i = 0; i < 3; i++) Damage_emit(weft_outbox(world), (Damage){target, 1});
    copy_world(world, 1, copy);
    weft_step(world, 1), weft_step(copy, 1);
    assert_same_worlds(world, copy);
    Damage_emit(weft_outbox(world), (Damage){target, 1});
    weft_step(world, 1);
    const uint64_t *rolls = Rolls_get(world)->values.items;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < i; j++) assert_int_not_equal(rolls[i], rolls[j]);
    weft_world_destroy(copy);
}

TEST(any_takes_an_entity_with_at_least_one_and_only_once) {
    enum { COUNT = 3000 };
    static weft_Entity all[COUNT];
    size_t valuable = 0, visited = 0;
    for (int i = 0; i < COUNT; i++) {
        all[i] = with(Health_id(world), i % 2 && i < 1500 ? Coin_id(world) : 0);
        if (i % 3 == 0) Hero_add(world, all[i]);
        if (i % 7 == 0) Shield_add(world, all[i]);
        valuable += i % 3 && (Coin_has(world, all[i]) || i % 7 == 0);
    }
    for (int step = 0; step < 20; step++) weft_step(world, 1);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(Health_get(world, all[i])->hp,
                         Coin_has(world, all[i]) || i % 3 == 0 ? 30 : 10);
    assert_int_equal(valuables_count(world), valuable);
    for (valuables_Iter it = valuables_iter(world); valuables_next(&it);) visited++;
    assert_int_equal(visited, valuable);
}

TEST(every_runs_on_multiples_with_the_time_of_all_and_its_changes_wait) {
    weft_Entity thinker = with(Plan_id(world), Hero_id(world));
    for (int step = 0; step < 7; step++) weft_step(world, 0.5f);
    assert_near(Plan_get(world, thinker)->seconds, 4.5, 0);
    Trace_mut(world)->paused = true;
    for (int step = 7; step < 14; step++) weft_step(world, 0.5f);
    assert_near(Plan_get(world, thinker)->seconds, 4.5, 0);
    assert_string_equal(Trace_get(world)->text, "048");
}

TEST(order_by_goes_by_the_number_and_then_by_index) {
    const float speeds[] = {1, NAN, -2, 7, -0.f, 1, INFINITY, 0, 9};
    weft_Entity all[9];
    Bare_spawn_many(world, 9, all);
    for (int i = 0; i < 9; i++) Actor_set(world, all[i], (Actor){speeds[i]});
    Shield_add(world, all[8]);
    assert_string_equal(trace_of_step(), "63054721");
    weft_destroy(world, all[0]);
    weft_step(world, 1); /* another row takes its place */
    Actor_set(world, weft_spawn(world), (Actor){1});
    assert_string_equal(trace_of_step(), "63054721");
}

TEST(reduces_replaces_its_fields_and_leaves_the_others) {
    *Totals_mut(world) = (Totals){100, 100, -100, 42};
    weft_Entity light = weft_spawn(world), heavy = weft_spawn(world);
    Cargo_set(world, light, (Cargo){-3, 8});
    Cargo_set(world, heavy, (Cargo){-1, 9});
    weft_step(world, 1);
    const Totals *totals = Totals_get(world);
    assert_true(totals->mass == -4 && totals->heaviest == -1 && totals->least == 8);
    weft_clear(world);
    weft_step(world, 1);
    assert_true(totals->mass == 0 && totals->heaviest == -INFINITY && totals->least == INT64_MAX);
    assert_int_equal(totals->kept, 42);
}

TEST(a_float_sum_and_a_grained_system_do_not_depend_on_threads) {
    enum { COUNT = 5000 };
    weft_Random random = {1};
    float sum = 0, partial = 0;
    for (int i = 0; i < COUNT; i++) {
        float mass = weft_random_range(&random, 0, 1e4f);
        Cargo_set(world, with(Plan_id(world), 0), (Cargo){mass, i});
        partial += mass;
        if (i % 1024 == 1023 || i == COUNT - 1) sum += partial, partial = 0;
    }
    for (int threads = 1; threads <= 8; threads *= 2) {
        weft_World *copy = running_world_create(&(weft_WorldDesc){.threads = threads});
        copy_world(world, 2, copy);
        insist_on_threads(copy);
        weft_step(copy, 1);
        assert_near(Totals_get(copy)->mass, sum, 0);
        for (uint32_t i = 0; i < COUNT; i++)
            assert_int_equal(Plan_get(copy, (weft_Entity){i, 1})->sum, 64 * i);
        assert_int_equal(copy->host->parallel_stages > 0, threads > 1);
        weft_world_destroy(copy);
    }
}

TEST(one_system_can_be_run_alone_and_its_events_read) {
    weft_Entity hero = with(Health_id(world), Hero_id(world));
    size_t count = 9;
    assert_null(weft_pending_events(world, Died_id(world), &count));
    assert_int_equal(count, 0);
    Damage_emit(weft_outbox(world), (Damage){hero, 10});
    assert_true(weft_run_system(world, "take_damage", 1));
    const Died *died = present(weft_pending_events(world, Died_id(world), &count));
    assert_true(count == 1 && weft_same(died->who, hero) && !weft_alive(world, hero));
    assert_int_equal(weft_step_count(world) + Rolls_get(world)->values.count, 0);
    assert_false(weft_run_system(world, "take_damages", 1));
    assert_string_equal(trace_of_step(), "0");
}

TEST(a_system_that_is_run_alone_is_always_due_and_may_be_off) {
    weft_Entity thinker = with(Plan_id(world), 0);
    Trace_mut(world)->paused = true;
    weft_step(world, 1);
    assert_true(weft_run_system(world, "running.think", 1));
    Trace_mut(world)->paused = false;
    assert_true(weft_run_system(world, "think", 2));
    assert_near(Plan_get(world, thinker)->seconds, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_for_handler_skips_the_dead_and_those_that_do_not_match),
        IN_A_WORLD(two_heroes_never_collect_one_coin),
        IN_A_WORLD(with_two_fields_a_handler_runs_for_each_that_matches),
        IN_A_WORLD(equal_events_draw_different_numbers_and_the_same_ones_after_a_load),
        IN_A_WORLD(any_takes_an_entity_with_at_least_one_and_only_once),
        IN_A_WORLD(every_runs_on_multiples_with_the_time_of_all_and_its_changes_wait),
        IN_A_WORLD(order_by_goes_by_the_number_and_then_by_index),
        IN_A_WORLD(reduces_replaces_its_fields_and_leaves_the_others),
        IN_A_WORLD(a_float_sum_and_a_grained_system_do_not_depend_on_threads),
        IN_A_WORLD(one_system_can_be_run_alone_and_its_events_read),
        IN_A_WORLD(a_system_that_is_run_alone_is_always_due_and_may_be_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
