#include "machines/door.h"
#include "machines/fuse.h"
#include "machines/knock.h"
#include "machines/mayfly.h"

#include "trace.h"

static void door_enter_open(door_Row it) { note(it.world, "+open"); }
static void door_update_open(door_Row it) { note(it.world, "open"); }
static void door_exit_open(door_Row it) { note(it.world, "-open"); }
static void door_enter_shut(door_Row it) { note(it.world, "+shut"); }
static void door_exit_shut(door_Row it) { note(it.world, "-shut"); }
static void door_enter_broken(door_Row it) { note(it.world, "+broken"); }
static void door_creak(door_Row it) { note(it.world, "creak"); }
static bool door_is_pushed(door_Row it) { return it.door->pushed; }
static bool door_is_blocked(door_Row it) { return it.door->blocked; }
static bool door_is_smashed(door_Row it) { return it.door->smashed; }

static void door_update_shut(door_Row it) {
    note(it.world, "shut");
    if (it.door->jam) it.door->state = DoorState_jammed;
}

static bool door_is_hard(door_Row it, const Knock *event) {
    assert_true(weft_same(it.entity, event->door));
    return event->force > 5;
}

static void door_rattle(door_Row it, const Knock *event) {
    note(it.world, event->force == 9 ? "rattle9" : "rattle");
}

static void mayfly_grow_old(mayfly_Row it) { note(it.world, "+old"); }

/* The newcomer takes the row that the dead one had. */
static void mayfly_hand_over(mayfly_Row it) {
    weft_destroy(it.world, it.entity);
    Mayfly_add(it.world, weft_spawn(it.world));
}

static void knock_system(knock_Row it) {
    if (!weft_is_null(it.switches->knock)) Knock_emit(it.outbox, (Knock){it.switches->knock, 6});
    it.switches->knock = weft_null_entity();
}

typedef struct Room {
    Trace trace;
    weft_World *world;
    weft_Entity door;
} Room;

static void open_room(Room *room) {
    room->world = machines_world_create(&(weft_WorldDesc){.threads = 1, .user = &room->trace});
    room->door = weft_spawn(room->world);
    Door_add(room->world, room->door);
    assert_step(room->world, "+shut shut");
}

#define ROOM_TEST(name)                                                                            \
    static void name##_in(weft_World *world, weft_Entity door);                                    \
    TEST(name) {                                                                                   \
        Room room;                                                                                 \
        open_room(&room);                                                                          \
        name##_in(room.world, room.door);                                                          \
        weft_world_destroy(room.world);                                                            \
    }                                                                                              \
    static void name##_in(weft_World *world, weft_Entity door)

ROOM_TEST(a_transition_runs_exit_then_its_action_then_enter_then_update) {
    assert_step(world, "shut");
    Door_mut(world, door)->pushed = true;
    assert_step(world, "-shut creak +open open");
    assert_int_equal(Door_get(world, door)->state, DoorState_open);
}

ROOM_TEST(half_a_second_is_thirty_updates) {
    Door_mut(world, door)->pushed = true;
    run(world, 29);
    assert_step(world, "open");
    assert_step(world, "-open +shut shut");
}

ROOM_TEST(unless_holds_a_timeout_back) {
    Door_mut(world, door)->pushed = Door_mut(world, door)->blocked = true;
    run(world, 100);
    assert_step(world, "open");
    Door_mut(world, door)->blocked = false;
    assert_step(world, "-open +shut shut");
}

ROOM_TEST(the_machines_own_transition_wins_and_does_not_repeat) {
    Door_mut(world, door)->pushed = Door_mut(world, door)->smashed = true;
    assert_step(world, "-shut +broken");
    assert_step(world, "");
}

ROOM_TEST(an_event_reaches_its_entity_with_its_fields) {
    Knock_emit(weft_outbox(world), (Knock){door, 1});
    Knock_emit(weft_outbox(world), (Knock){weft_spawn(world), 9});
    Knock_emit(weft_outbox(world), (Knock){weft_null_entity(), 9});
    assert_step(world, "shut");
    Knock_emit(weft_outbox(world), (Knock){door, 9});
    assert_step(world, "-shut rattle9 +open open");
}

ROOM_TEST(only_the_named_field_hears_an_event) {
    Bump_emit(weft_outbox(world), (Bump){.a = door});
    assert_step(world, "shut");
    Bump_emit(weft_outbox(world), (Bump){.b = door});
    assert_step(world, "-shut +open open");
}

ROOM_TEST(an_event_with_no_entity_reaches_every_machine_in_a_listed_state) {
    Door_set(world, weft_spawn(world), (Door){.state = DoorState_open});
    weft_Entity stuck = StuckDoor_spawn(world);
    run(world, 1);
    Alarm_emit(weft_outbox(world), Alarm_default());
    assert_step(world, "-shut +shut -open +shut shut shut");
    assert_int_equal(Door_get(world, door)->state, DoorState_shut);
    assert_int_equal(Door_get(world, stuck)->state, DoorState_jammed);
}

ROOM_TEST(a_system_before_the_machine_is_heard_in_the_same_step) {
    Switches_mut(world)->knock = door;
    assert_step(world, "-shut rattle +open open");
}

ROOM_TEST(a_machine_that_is_off_or_filtered_out_drops_its_events) {
    Frozen_add(world, door);
    Knock_emit(weft_outbox(world), (Knock){door, 9});
    assert_step(world, "");
    Frozen_remove(world, door);
    Switches_mut(world)->on = false;
    Knock_emit(weft_outbox(world), (Knock){door, 9});
    assert_step(world, "");
    Switches_mut(world)->on = true;
    assert_step(world, "shut");
}

ROOM_TEST(writing_the_state_runs_exit_and_enter) {
    Door_mut(world, door)->state = DoorState_open;
    assert_step(world, "-shut +open open");
    Door_mut(world, door)->state = DoorState_shut;
    Door_mut(world, door)->jam = true;
    assert_step(world, "-open +shut shut");
    assert_step(world, "-shut");
}

ROOM_TEST(a_state_that_does_not_exist_fails_the_world) {
    Door_mut(world, door)->state = (DoorState)7;
    assert_step(world, "");
    assert_non_null(strstr(weft_failure(world), "no state number 7"));
}

ROOM_TEST(a_function_may_destroy_its_own_entity) {
    Door_remove(world, door);
    Mayfly_add(world, door);
    for (int i = 0; i < 20; i++) assert_step(world, "");
    assert_false(weft_alive(world, door));
    assert_int_equal(weft_entity_count(world), 1);
}

enum { FUSES = 6000 };

static weft_World *light_fuses(int threads, weft_Entity *fuses) {
    weft_World *world = machines_world_create(&(weft_WorldDesc){.seed = 3, .threads = threads});
    for (int i = 0; i < FUSES; i++) Fuse_add(world, fuses[i] = weft_spawn(world));
    return world;
}

static int count_spent(const weft_World *world, const weft_Entity *fuses) {
    int spent = 0;
    for (int i = 0; i < FUSES; i++) spent += Fuse_get(world, fuses[i])->state == FuseState_spent;
    return spent;
}

TEST(a_range_of_seconds_spreads_a_crowd_alike_on_any_threads) {
    static weft_Entity fuses[FUSES];
    weft_World *one = light_fuses(1, fuses), *four = light_fuses(4, fuses);
    run(one, 60);
    assert_int_equal(count_spent(one, fuses), 0);
    run(one, 30); /* half have burnt down, and a quarter of those are lit again */
    assert_in_range(count_spent(one, fuses), FUSES * 34 / 100, FUSES * 41 / 100);
    run(four, 90);
    for (int i = 0; i < FUSES; i++)
        assert_true(Fuse_get(one, fuses[i])->time == Fuse_get(four, fuses[i])->time);
    weft_world_destroy(one);
    weft_world_destroy(four);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transition_runs_exit_then_its_action_then_enter_then_update),
        cmocka_unit_test(half_a_second_is_thirty_updates),
        cmocka_unit_test(unless_holds_a_timeout_back),
        cmocka_unit_test(the_machines_own_transition_wins_and_does_not_repeat),
        cmocka_unit_test(an_event_reaches_its_entity_with_its_fields),
        cmocka_unit_test(only_the_named_field_hears_an_event),
        cmocka_unit_test(an_event_with_no_entity_reaches_every_machine_in_a_listed_state),
        cmocka_unit_test(a_system_before_the_machine_is_heard_in_the_same_step),
        cmocka_unit_test(a_machine_that_is_off_or_filtered_out_drops_its_events),
        cmocka_unit_test(writing_the_state_runs_exit_and_enter),
        cmocka_unit_test(a_state_that_does_not_exist_fails_the_world),
        cmocka_unit_test(a_function_may_destroy_its_own_entity),
        cmocka_unit_test(a_range_of_seconds_spreads_a_crowd_alike_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
