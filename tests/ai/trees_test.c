#include "trees/both.h"
#include "trees/choice.h"
#include "trees/doomed.h"
#include "trees/either.h"
#include "trees/in_order.h"
#include "trees/rested.h"
#include "trees/thrice.h"
#include "trees/timed.h"
#include "trees/watchful.h"

#include "trace.h"

/* A first call is logged as "a", and one that goes on running as "a..". */
#define ACTION(tree, name)                                                                         \
    static weft_Status tree##_##name(tree##_Row it, float seconds) {                               \
        note(it.world, seconds == 0 ? #name : #name "..");                                         \
        return (weft_Status)it.script->name;                                                       \
    }

/* clang-format off */
ACTION(in_order, a) ACTION(in_order, b) ACTION(in_order, c)
ACTION(choice, a) ACTION(choice, b) ACTION(choice, c)
ACTION(watchful, a) ACTION(watchful, b) ACTION(watchful, c)
ACTION(both, a) ACTION(both, b)
ACTION(either, a) ACTION(either, b)
ACTION(thrice, a) ACTION(thrice, b)
ACTION(rested, a)

static bool watchful_is_alert(watchful_Row it) { return it.script->alert; }
/* clang-format on */
static void watchful_stop(watchful_Row it) { note(it.world, "stop"); }
static void both_stop(both_Row it) { note(it.world, "stop"); }
static void either_stop(either_Row it) { note(it.world, "stop"); }
static void timed_begin(timed_Row it) { note(it.world, "begin"); }
static void doomed_haunt(doomed_Row it) { note(it.world, "haunt"); }

static weft_Status timed_hold(timed_Row it, float seconds) {
    note(it.world, "hold");
    it.timed->longest = seconds;
    return seconds > 0.99f ? WEFT_SUCCESS : WEFT_RUNNING;
}

/* The newcomer takes the row that the dead one had. */
static weft_Status doomed_hand_over(doomed_Row it, float seconds) {
    assert_true(seconds == 0 && it.doomed->time == 0);
    weft_destroy(it.world, it.entity);
    Doomed_add(it.world, weft_spawn(it.world));
    return WEFT_SUCCESS;
}

#define TREE_TEST(name, Tree)                                                                      \
    static void name##_in(weft_World *world, weft_Entity entity);                                  \
    TEST(name) {                                                                                   \
        Trace trace = {""};                                                                        \
        weft_World *world = trees_world_create(&(weft_WorldDesc){.threads = 1, .user = &trace});   \
        weft_Entity entity = weft_spawn(world);                                                    \
        Script_add(world, entity);                                                                 \
        Tree##_add(world, entity);                                                                 \
        name##_in(world, entity);                                                                  \
        weft_world_destroy(world);                                                                 \
    }                                                                                              \
    static void name##_in(weft_World *world, weft_Entity entity)

#define SCRIPT Script_mut(world, entity)

TREE_TEST(a_sequence_resumes_at_its_running_child_and_stops_at_a_failure, InOrder) {
    SCRIPT->a = WEFT_SUCCESS;
    assert_step(world, "a b");
    assert_step(world, "b..");
    assert_int_equal(InOrder_get(world, entity)->running, InOrderAction_b);
    assert_int_equal(InOrder_get(world, entity)->result, InOrderResult_running);
    SCRIPT->b = WEFT_FAILURE;
    assert_step(world, "b..");
    assert_int_equal(InOrder_get(world, entity)->result, InOrderResult_failure);
    SCRIPT->b = SCRIPT->c = WEFT_SUCCESS;
    assert_step(world, "a b c");
    assert_int_equal(InOrder_get(world, entity)->result, InOrderResult_success);
    assert_int_equal(InOrder_get(world, entity)->running, InOrderAction_none);
}

TREE_TEST(a_selector_stops_at_a_success_and_an_inverter_swaps_it, Choice) {
    SCRIPT->a = WEFT_FAILURE;
    assert_step(world, "a b");
    SCRIPT->b = WEFT_FAILURE;
    assert_step(world, "b..");
    assert_int_equal(Choice_get(world, entity)->result, ChoiceResult_success);
    SCRIPT->b = WEFT_SUCCESS;
    SCRIPT->c = WEFT_FAILURE;
    assert_step(world, "a b c");
    assert_int_equal(Choice_get(world, entity)->result, ChoiceResult_failure);
}

TREE_TEST(a_reactive_selector_aborts_a_later_branch_which_then_starts_afresh, Watchful) {
    SCRIPT->b = WEFT_SUCCESS;
    assert_step(world, "b c");
    assert_step(world, "c..");
    SCRIPT->alert = true;
    assert_step(world, "a stop");
    SCRIPT->alert = false;
    assert_step(world, "a..");
    SCRIPT->a = WEFT_FAILURE;
    assert_step(world, "a.. b c");
}

TREE_TEST(a_parallel_waits_for_all_and_aborts_the_rest_at_a_failure, Both) {
    assert_step(world, "a b");
    SCRIPT->a = WEFT_SUCCESS;
    assert_step(world, "a.. b..");
    assert_step(world, "b..");
    SCRIPT->b = WEFT_SUCCESS;
    assert_step(world, "b..");
    assert_int_equal(Both_get(world, entity)->result, BothResult_success);
    SCRIPT->a = SCRIPT->b = WEFT_RUNNING;
    assert_step(world, "a b");
    SCRIPT->a = WEFT_FAILURE;
    assert_step(world, "a.. stop");
    assert_int_equal(Both_get(world, entity)->result, BothResult_failure);
}

TREE_TEST(a_parallel_of_any_ends_at_a_success_and_fails_only_when_all_do, Either) {
    assert_step(world, "a b");
    SCRIPT->a = WEFT_SUCCESS;
    assert_step(world, "a.. stop");
    assert_int_equal(Either_get(world, entity)->result, EitherResult_success);
    SCRIPT->a = WEFT_FAILURE;
    assert_step(world, "a b");
    SCRIPT->b = WEFT_FAILURE;
    assert_step(world, "b..");
    assert_int_equal(Either_get(world, entity)->result, EitherResult_failure);
}

TREE_TEST(a_repeat_runs_one_round_a_step_until_its_count_or_a_failure, Thrice) {
    SCRIPT->a = SCRIPT->b = WEFT_SUCCESS;
    for (int pass = 0; pass < 2; pass++) {
        assert_step(world, "a");
        assert_step(world, "a");
        assert_step(world, "a b");
        for (int i = 0; i < 10; i++) assert_step(world, "b");
        SCRIPT->b = WEFT_FAILURE;
        assert_step(world, "b");
        SCRIPT->b = WEFT_SUCCESS;
    }
}

TREE_TEST(a_cooldown_starts_at_a_success_only, Rested) {
    SCRIPT->a = WEFT_FAILURE;
    assert_step(world, "a");
    SCRIPT->a = WEFT_SUCCESS;
    assert_step(world, "a");
    for (int i = 0; i < 29; i++) assert_step(world, "");
    assert_int_equal(Rested_get(world, entity)->result, RestedResult_failure);
    assert_step(world, "a");
}

TREE_TEST(a_wait_and_an_action_count_their_own_seconds, Timed) {
    assert_step(world, "begin");
    for (int i = 0; i < 29; i++) assert_step(world, "");
    for (int i = 0; i < 61; i++) assert_step(world, "hold");
    assert_near(Timed_get(world, entity)->longest, 1, 1e-5);
    assert_step(world, "begin");
}

TREE_TEST(an_action_may_destroy_its_own_entity, Doomed) {
    Script_remove(world, entity);
    for (int i = 0; i < 5; i++) assert_step(world, "");
    assert_false(weft_alive(world, entity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_resumes_at_its_running_child_and_stops_at_a_failure),
        cmocka_unit_test(a_selector_stops_at_a_success_and_an_inverter_swaps_it),
        cmocka_unit_test(a_reactive_selector_aborts_a_later_branch_which_then_starts_afresh),
        cmocka_unit_test(a_parallel_waits_for_all_and_aborts_the_rest_at_a_failure),
        cmocka_unit_test(a_parallel_of_any_ends_at_a_success_and_fails_only_when_all_do),
        cmocka_unit_test(a_repeat_runs_one_round_a_step_until_its_count_or_a_failure),
        cmocka_unit_test(a_cooldown_starts_at_a_success_only),
        cmocka_unit_test(a_wait_and_an_action_count_their_own_seconds),
        cmocka_unit_test(an_action_may_destroy_its_own_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
