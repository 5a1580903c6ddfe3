#include "budget.h"
#include "post.h"
#include "post/echo.h"
#include "post/lose_parcel.h"
#include "post/lose_stamp.h"
#include "post/read_early.h"
#include "post/read_gated.h"
#include "post/read_late.h"
#include "post/send.h"
#include "testing.h"

#define APPEND(list, value) ((list).items[(list).count++ % 64] = (value))
#define ASSERT_LOGGED(list, ...)                                                                   \
    do {                                                                                           \
        const int32_t expected[] = {__VA_ARGS__};                                                  \
        assert_int_equal(Log_get(world)->list.count, sizeof expected / sizeof *expected);          \
        assert_memory_equal(Log_get(world)->list.items, expected, sizeof expected);                \
    } while (0)

static void read_early_system(read_early_Row it) { APPEND(it.log->early, it.event->number); }
static void read_late_system(read_late_Row it) { APPEND(it.log->late, it.event->number); }
static void read_gated_system(read_gated_Row it) { APPEND(it.log->gated, it.event->number); }
static void lose_parcel_system(lose_parcel_Row it) { APPEND(it.log->lost, it.event->value.weight); }
static void lose_stamp_system(lose_stamp_Row it) { it.log->stamps += it.event->entity.generation; }

static void send_system(send_Row it) {
    Letter_emit(it.outbox, (Letter){it.parcel->weight});
    Junk_emit(it.outbox, Junk_default());
}

static void echo_system(echo_Row it) {
    for (int i = 0; i < 100 && it.event->left; i++)
        Echo_emit(it.outbox, (Echo){it.event->left - 1});
    it.log->echoes++;
}

WORLD_FIXTURE(post_world_create)

static weft_Entity parcel(int32_t weight) {
    weft_Entity entity = weft_spawn(world);
    Parcel_set(world, entity, (Parcel){weight});
    return entity;
}

TEST(a_later_handler_sees_an_event_this_step_and_an_earlier_one_next_step) {
    weft_Entity first = parcel(1);
    parcel(2);
    Letter_emit(weft_outbox(world), (Letter){9});
    weft_step(world, 1);
    ASSERT_LOGGED(early, 9);
    ASSERT_LOGGED(late, 9, 1, 2);
    Parcel_mut(world, first)->weight = 3;
    Letter_emit(weft_outbox(world), (Letter){8});
    weft_step(world, 1);
    ASSERT_LOGGED(early, 9, 1, 2, 8);
    ASSERT_LOGGED(late, 9, 1, 2, 8, 3, 2);
}

TEST(a_handler_that_is_off_drops_its_events) {
    Log_mut(world)->open = false;
    Letter_emit(weft_outbox(world), (Letter){1});
    weft_step(world, 1);
    Log_mut(world)->open = true;
    Letter_emit(weft_outbox(world), (Letter){2});
    weft_step(world, 1);
    ASSERT_LOGGED(gated, 2);
    ASSERT_LOGGED(late, 1, 2);
}

TEST(a_handler_sees_its_own_events_in_the_next_step) {
    Echo_emit(weft_outbox(world), (Echo){2});
    const uint32_t expected[] = {1, 101, 10101, 10101};
    for (int step = 0; step < 4; step++) {
        weft_step(world, 1);
        assert_int_equal(Log_get(world)->echoes, expected[step]);
    }
}

TEST(removing_destroying_and_clearing_each_send_the_last_value_once) {
    weft_Entity removed = parcel(1), destroyed = parcel(2), child = parcel(3);
    Stamp_add(world, parcel(4));
    weft_set_parent(world, child, destroyed);
    Parcel_remove(world, removed);
    Parcel_remove(world, removed);
    weft_destroy(world, destroyed);
    weft_clear(world);
    weft_step(world, 1);
    ASSERT_LOGGED(lost, 1, 3, 2, 4);
    assert_int_equal(Log_get(world)->stamps, 1);
}

TEST(events_do_not_pile_up_whether_handled_or_not) {
    Budget budget = {0};
    weft_World *counted = post_world_create(
        &(weft_WorldDesc){.threads = 1, .user = &budget, .allocator = budget_allocate});
    size_t empty = budget.bytes;
    for (int i = 0; i < 100000; i++) Junk_emit(weft_outbox(counted), Junk_default());
    assert_int_equal(budget.bytes, empty);
    Parcel_add(counted, weft_spawn(counted));
    weft_step(counted, 1);
    size_t settled = budget.bytes;
    for (int step = 0; step < 10000; step++) weft_step(counted, 1);
    assert_int_equal(budget.bytes, settled);

    budget.limited = true;
    Echo_emit(weft_outbox(counted), (Echo){0});
    assert_string_equal(weft_failure(counted), "out of memory while sending the event 'Echo'");
    weft_world_destroy(counted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_later_handler_sees_an_event_this_step_and_an_earlier_one_next_step),
        IN_A_WORLD(a_handler_that_is_off_drops_its_events),
        IN_A_WORLD(a_handler_sees_its_own_events_in_the_next_step),
        IN_A_WORLD(removing_destroying_and_clearing_each_send_the_last_value_once),
        IN_A_WORLD(events_do_not_pile_up_whether_handled_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
