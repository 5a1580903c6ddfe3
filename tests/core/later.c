#include "later.h"
#include "budget.h"
#include "later/act.h"
#include "later/act_directly.h"
#include "later/count.h"
#include "later/react.h"
#include "threading.h"
#include "worlds.h"

static void (*script)(act_Row it);

static void act_system(act_Row it) { script(it); }
static void count_system(count_Row it) { it.stage->stunned++; }

static void react_system(react_Row it) {
    Stunned_add_later(it.outbox, it.event->target);
    Stunned_add_later(it.outbox, weft_spawn_later(it.outbox, 0));
}

/* The model: what a row would do is decided from the world as the system found it, and is then
 * done either later, or at once by an exclusive system that has first decided for every row. */
typedef enum Verb { ADD, NOTE, MARK, HOLD, GLUE, REMOVE, ADOPT, DESTROY, EXTRA, PROP, VERBS } Verb;
enum { DEEDS = 4, ACTORS = 2500 };

typedef struct Deed {
    Verb verb;
    uint32_t subject, object; /* places in the row's `known` */
} Deed;

typedef struct Plan {
    weft_Entity known[2 + DEEDS]; /* itself, a stranger, and what it spawns */
    Deed deeds[DEEDS];
} Plan;

static weft_Entity strangers[ACTORS];

static Plan plan_for(const weft_World *world, weft_Entity entity) {
    weft_Random random = weft_random(world, entity, 0);
    Plan plan = {{entity, strangers[weft_random_below(&random, ACTORS)]}, {{ADD, 0, 0}}};
    for (uint32_t i = 0, known = 2; i < DEEDS; i++) {
        Verb verb = (Verb)weft_random_below(&random, VERBS);
        if (verb >= GLUE && verb != REMOVE && weft_random_below(&random, 6)) verb = MARK;
        plan.deeds[i].verb = verb;
        plan.deeds[i].object = weft_random_below(&random, known);
        plan.deeds[i].subject = verb >= EXTRA ? known++ : weft_random_below(&random, known);
    }
    return plan;
}

static void follow_plan_later(act_Row it) {
    Plan plan = plan_for(it.world, it.entity);
    for (const Deed *deed = plan.deeds; deed < plan.deeds + DEEDS; deed++) {
        weft_Entity *subject = &plan.known[deed->subject], object = plan.known[deed->object];
        switch (deed->verb) {
        case ADD: Stunned_add_later(it.outbox, *subject), Note_add_later(it.outbox, object); break;
        case NOTE: Note_set_later(it.outbox, *subject, (Note){it.entity.index}); break;
        case MARK: Mark_set_later(it.outbox, *subject, (Mark){object, {1, {*subject}}}); break;
        case HOLD: Held_set_later(it.outbox, *subject, (Held){object}); break;
        case GLUE: Glued_set_later(it.outbox, *subject, (Glued){object}); break;
        case REMOVE:
            Stunned_remove_later(it.outbox, *subject), Held_remove_later(it.outbox, object);
            break;
        case ADOPT: weft_set_parent_later(it.outbox, *subject, object); break;
        case DESTROY: weft_destroy_later(it.outbox, *subject); break;
        case EXTRA: *subject = Extra_spawn_later(it.outbox); break;
        default: *subject = Prop_spawn_later(it.outbox);
        }
    }
}

static void follow_plan(weft_World *world, Plan plan) {
    for (const Deed *deed = plan.deeds; deed < plan.deeds + DEEDS; deed++) {
        weft_Entity *subject = &plan.known[deed->subject], object = plan.known[deed->object];
        switch (deed->verb) {
        case ADD: Stunned_add(world, *subject), Note_add(world, object); break;
        case NOTE: Note_set(world, *subject, (Note){plan.known[0].index}); break;
        case MARK: Mark_set(world, *subject, (Mark){object, {1, {*subject}}}); break;
        case HOLD: Held_set(world, *subject, (Held){object}); break;
        case GLUE: Glued_set(world, *subject, (Glued){object}); break;
        case REMOVE: Stunned_remove(world, *subject), Held_remove(world, object); break;
        case ADOPT: weft_set_parent(world, *subject, object); break;
        case DESTROY: weft_destroy(world, *subject); break;
        case EXTRA: *subject = Extra_spawn(world); break;
        default: *subject = Prop_spawn(world);
        }
    }
}

static void act_directly_system(act_directly_Row it) {
    Plan *plans = present(calloc(cast_count(it.world) + 1, sizeof *plans)), *end = plans;
    for (cast_Iter row = cast_iter(it.world); cast_next(&row);)
        *end++ = plan_for(it.world, row.entity);
    for (const Plan *plan = plans; plan != end; plan++) follow_plan(it.world, *plan);
    free(plans);
}

WORLD_FIXTURE(later_world_create)

static void stun_and_look(act_Row it) {
    Stunned_add_later(it.outbox, it.entity);
    assert_int_equal(weft_entity_count(it.world), 2);
    assert_false(weft_alive(it.world, Prop_spawn_later(it.outbox)));
}

TEST(edits_wait_until_their_system_ends_and_the_next_one_sees_them) {
    Extra_spawn_many(world, 2, NULL);
    script = stun_and_look;
    weft_step(world, 1);
    assert_int_equal(Stage_get(world)->stunned, 4);
    assert_int_equal(weft_entity_count(world), 6);
}

static void make_a_pair(act_Row it) {
    weft_Entity first = Prop_spawn_later(it.outbox), second = Prop_spawn_later(it.outbox);
    Held_set_later(it.outbox, first, (Held){it.entity});
    Mark_set_later(it.outbox, it.entity, (Mark){first, {2, {it.entity, second}}});
}

TEST(a_stand_in_works_as_the_entity_and_inside_a_value) {
    weft_Entity actors[2];
    Extra_spawn_many(world, 2, actors);
    script = make_a_pair;
    weft_step(world, 1);
    for (int i = 0; i < 2; i++) {
        const Mark *mark = present(Mark_get(world, actors[i]));
        assert_same_entity(mark->by, Held_find(world, actors[i]));
        assert_int_equal(weft_prefab_of(world, mark->friends.items[1]), Prop_prefab);
        assert_false(weft_same(mark->friends.items[1], mark->by));
    }
}

static void edit_the_dead(act_Row it) {
    weft_destroy_later(it.outbox, it.entity);
    Extra_spawn_later(it.outbox); /* it takes the same index */
    Note_add_later(it.outbox, it.entity);
    weft_destroy_later(it.outbox, it.entity);
}

TEST(an_edit_of_an_entity_that_has_died_does_nothing) {
    weft_Entity actor = Extra_spawn(world);
    script = edit_the_dead;
    weft_step(world, 1);
    weft_Entity heir = {actor.index, actor.generation + 2};
    assert_true(weft_alive(world, heir) && !Note_has(world, heir) && !weft_failure(world));
}

TEST(a_handler_edits_later_too) {
    Prod_emit(weft_outbox(world), (Prod){weft_spawn(world)});
    Prod_emit(weft_outbox(world), (Prod){weft_null_entity()});
    weft_step(world, 1);
    weft_step(world, 1);
    assert_int_equal(Stage_get(world)->stunned, 3);
}

TEST(outside_a_system_a_later_edit_is_made_at_once) {
    weft_Entity entity = Extra_spawn_later(weft_outbox(world));
    Note_add_later(weft_outbox(world), entity);
    assert_int_equal(Note_get(world, entity)->number, 5);
}

TEST(later_edits_give_the_world_of_direct_ones_on_any_threads_and_across_copies) {
    const int threads[] = {1, 2, 8};
    weft_World *worlds[3];
    script = follow_plan_later;
    Extra_spawn_many(world, ACTORS, strangers);
    for (int i = 0; i < 3; i++) {
        worlds[i] = later_world_create(&(weft_WorldDesc){.threads = threads[i]});
        copy_world(world, 2, worlds[i]);
    }
    for (uint32_t step = 0; step < 20; step++) {
        size_t count = 0;
        for (cast_Iter it = cast_iter(world); count < ACTORS && cast_next(&it);)
            strangers[count++] = it.entity;
        Stage_mut(world)->directly = true;
        weft_step(world, 1);
        Stage_mut(world)->directly = false;
        for (uint32_t i = 0; i < 3; i++) {
            insist_on_threads(worlds[i]);
            weft_step(worlds[i], 1);
            assert_valid(worlds[i]);
            assert_same_worlds(world, worlds[i]);
            if (step % 6 == 5) copy_world(worlds[i], (step / 6 + i) % 3, worlds[i]);
        }
    }
    assert_true(cast_count(world) > 1000 && weft_entity_count(world) > ACTORS);
    assert_true(worlds[1]->host->parallel_stages >= 20);
    for (int i = 0; i < 3; i++) weft_world_destroy(worlds[i]);
}

TEST(an_edit_lost_for_want_of_memory_is_a_failure_and_leaves_a_valid_world) {
    uint64_t whole = 0;
    int failures = 0;
    script = follow_plan_later;
    for (size_t calls = 200; calls-- > 0;) {
        Budget budget = {0};
        weft_World *own = later_world_create(
            &(weft_WorldDesc){.threads = 1, .user = &budget, .allocator = budget_allocate});
        Extra_spawn_many(own, 100, strangers);
        budget.limited = true, budget.calls_left = calls;
        weft_step(own, 1);
        budget.limited = false;
        assert_valid(own);
        if (!whole) whole = weft_world_hash(own);
        assert_true(weft_failure(own) || weft_world_hash(own) == whole);
        failures += weft_failure(own) != NULL;
        weft_world_destroy(own);
        assert_int_equal(budget.bytes, 0);
    }
    assert_in_range(failures, 5, 199);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(edits_wait_until_their_system_ends_and_the_next_one_sees_them),
        IN_A_WORLD(a_stand_in_works_as_the_entity_and_inside_a_value),
        IN_A_WORLD(an_edit_of_an_entity_that_has_died_does_nothing),
        IN_A_WORLD(a_handler_edits_later_too),
        IN_A_WORLD(outside_a_system_a_later_edit_is_made_at_once),
        IN_A_WORLD(later_edits_give_the_world_of_direct_ones_on_any_threads_and_across_copies),
        IN_A_WORLD(an_edit_lost_for_want_of_memory_is_a_failure_and_leaves_a_valid_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
