/* What a build with checks stops. Each misdeed runs in a process of its own. */
#undef NDEBUG
#include "checks.h"
#include "checks/rule.h"
#include "checks/sell.h"
#include "checks/work.h"
#include "stops.h"

static void (*work)(work_Row it);
static void (*rule)(weft_World *world);

static void work_system(work_Row it) {
    if (work) work(it);
}

static void rule_system(rule_Row it) {
    if (rule) rule(it.world);
}

static void sell_system(sell_Row it) { (void)it; }

WORLD_FIXTURE(checks_world_create)

static void step(void) {
    Tool_spawn_many(world, 2, NULL);
    weft_step(world, 1);
}

static void assert_stops(void (*working)(work_Row), void (*ruling)(weft_World *),
                         const char *message) {
    work = working, rule = ruling;
    assert_aborts(step, message);
    work = NULL, rule = NULL;
}

static void edit(work_Row it) { Cell_add_later(it.outbox, it.entity); }
static void destroy(work_Row it) { weft_destroy_later(it.outbox, it.entity); }
static void spawn(work_Row it) { Toy_spawn_later(it.outbox); }
static void look_up(work_Row it) { it.mark->by = Cell_find(it.world, 1); }

TEST(an_undeclared_edit_or_lookup_stops_the_program_and_says_what_to_add) {
    assert_stops(edit, NULL, "'work' edits 'Cell' without declaring it: add it to");
    assert_stops(destroy, NULL, "give the system destroys: true");
    assert_stops(spawn, NULL, "'work' spawns 'Toy' without declaring it");
    assert_stops(look_up, NULL, "'work' looks up 'Cell' without declaring it");
}

static void store(work_Row it) { it.mark->by = Tool_spawn_later(it.outbox); }

static void pass_on(work_Row it) {
    static weft_Entity kept;
    if (it.entity.index == 0)
        kept = Tool_spawn_later(it.outbox);
    else
        Stunned_add_later(it.outbox, kept);
}

TEST(a_stand_in_that_leaves_its_row_stops_the_program) {
    assert_stops(store, NULL, "'work' stored a stand-in in Mark");
    assert_stops(pass_on, NULL, "'work' stored a stand-in in a later edit of another row");
}

static void peek(weft_World *own) { weft_warn(own, "page %d", Menu_get(own)->page); }

TEST(an_exclusive_system_that_reaches_local_data_stops_the_program) {
    assert_stops(NULL, peek, "'rule' is part of the simulation, and reaches the local 'Menu'");
}

static void buy(weft_World *own) { Buy_emit(weft_outbox(own), Buy_default()); }

TEST(the_simulation_cannot_send_a_command) {
    rule = buy;
    weft_step(world, 1);
    rule = NULL;
    assert_contains(present(weft_failure(world)), "and sent the command 'Buy'");
}

static void trust_scratch(work_Row it) {
    assert_int_not_equal(it.scratch->stamp, 0);
    assert_int_not_equal(it.scratch->stamp, 1);
    it.scratch->stamp = 1;
    Stunned_add_later(it.outbox, it.entity);
}

TEST(scratch_is_scrambled_for_each_row) {
    weft_Entity tools[3];
    Tool_spawn_many(world, 3, tools);
    work = trust_scratch;
    weft_step(world, 1);
    work = NULL;
    assert_true(Stunned_has(world, tools[2]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(an_undeclared_edit_or_lookup_stops_the_program_and_says_what_to_add),
        IN_A_WORLD(a_stand_in_that_leaves_its_row_stops_the_program),
        IN_A_WORLD(an_exclusive_system_that_reaches_local_data_stops_the_program),
        IN_A_WORLD(the_simulation_cannot_send_a_command),
        IN_A_WORLD(scratch_is_scrambled_for_each_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
