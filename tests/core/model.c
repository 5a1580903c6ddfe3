/* Random operations on a world and on a naive model of it, which must always agree. */
#include <stdlib.h>

#include "model.h"
#include "model/add_up.h"
#include "model/bump.h"
#include "testing.h"

static void bump_system(bump_Row it) { it.a->value += it.b ? it.b->value : 1; }

static void add_up_system(add_up_Row it) {
    it.total->sum +=
        (uint64_t)(it.b ? it.b->value : 5) + (it.c ? it.c->value : 7) + it.entity.index;
}

enum { HAS_A = 1, HAS_B = 2, HAS_C = 4, HAS_TAG = 8, MOST = 60000, DEEPEST = 3 };

typedef struct Thing {
    weft_Entity entity;
    unsigned has;
    uint32_t a, b, c;
    const A *pointer; /* taken since the last step */
    bool alive;
    bool visited[DEEPEST]; /* by the loop at each depth */
    bool wavered[DEEPEST]; /* did not match at some time during that loop */
} Thing;

static weft_World *world;
static weft_Random dice;
static Thing things[MOST];
static size_t thing_count, thing_of_index[MOST];

static uint32_t roll(uint32_t limit) { return weft_random_below(&dice, limit); }
static bool matches(const Thing *thing) {
    return thing->alive && (thing->has & (HAS_A | HAS_TAG)) == HAS_A;
}

static void note_spawn(weft_Entity entity, unsigned has) {
    thing_of_index[entity.index] = thing_count;
    things[thing_count++] =
        (Thing){.entity = entity, .alive = true, .has = has, .a = 1, .b = 2, .c = 3};
}

static void spawn_some(void) {
    weft_Entity batch[700];
    size_t count = roll(40) ? 1 : roll(700);
    if (thing_count + count > MOST) return;
    bool rich = roll(2);
    if (count == 1 && roll(3) == 0) {
        note_spawn(weft_spawn(world), 0);
        return;
    }
    if (count == 1)
        batch[0] = rich ? Rich_spawn(world) : Plain_spawn(world);
    else
        assert_true((rich ? Rich_spawn_many : Plain_spawn_many)(world, count, batch));
    for (size_t i = 0; i < count; i++) note_spawn(batch[i], rich ? HAS_A | HAS_B | HAS_C : HAS_A);
}

static void check(Thing *thing) {
    weft_Entity entity = thing->entity;
    const A *a = A_get(world, entity);
    const B *b = B_get(world, entity);
    const C *c = C_get(world, entity);
    assert_int_equal(weft_alive(world, entity), thing->alive);
    assert_int_equal(!!a * HAS_A + !!b * HAS_B + !!c * HAS_C + Tag_has(world, entity) * HAS_TAG,
                     thing->has);
    assert_true((!a || a->value == thing->a) && (!b || b->value == thing->b) &&
                (!c || c->value == thing->c));
    if (a && thing->pointer) assert_ptr_equal(a, thing->pointer);
    thing->pointer = a;
}

static void gain(Thing *thing, unsigned components) {
    if (components & HAS_A && !(thing->has & HAS_A)) thing->a = 1;
    if (components & HAS_C && !(thing->has & HAS_C)) thing->c = 3;
    if (thing->alive) thing->has |= components;
}

static void lose(Thing *thing, unsigned component, bool removed, bool allowed) {
    assert_int_equal(removed, allowed && thing->has & component);
    if (removed) thing->has &= ~component;
}

static void edit(Thing *thing) {
    weft_Entity entity = thing->entity;
    switch (roll(10)) {
    case 0: assert_int_equal(A_add(world, entity) != NULL, thing->alive), gain(thing, HAS_A); break;
    case 1: B_set(world, entity, (B){.value = thing->b = roll(1000)}), gain(thing, HAS_B); break;
    case 2: C_add(world, entity), gain(thing, HAS_A | HAS_C); break;
    case 3: assert_int_equal(Tag_add(world, entity), thing->alive), gain(thing, HAS_TAG); break;
    case 4: lose(thing, HAS_A, A_remove(world, entity), !(thing->has & HAS_C)); break;
    case 5: lose(thing, HAS_B, B_remove(world, entity), true); break;
    case 6: lose(thing, HAS_C, C_remove(world, entity), true); break;
    case 7: lose(thing, HAS_TAG, Tag_remove(world, entity), true); break;
    default:
        assert_int_equal(weft_destroy(world, entity), thing->alive);
        thing->alive = false;
        thing->has = 0;
    }
    check(thing);
    for (int depth = 0; depth < DEEPEST; depth++) thing->wavered[depth] |= !matches(thing);
}

/* Recent things are the likeliest to be alive. */
static void change_something(void) {
    if (roll(30) == 0 || thing_count == 0)
        spawn_some();
    else
        edit(&things[thing_count - 1 - roll(thing_count < 4000 ? (uint32_t)thing_count : 4000)]);
}

static void loop(int depth) {
    size_t born_before = thing_count;
    for (Thing *thing = things; thing < things + born_before; thing++) {
        thing->visited[depth] = false;
        thing->wavered[depth] = !matches(thing);
    }
    for (untagged_Iter it = untagged_iter(world); untagged_next(&it);) {
        Thing *thing = &things[thing_of_index[it.entity.index]];
        assert_true(weft_same(thing->entity, it.entity) && thing < things + born_before);
        assert_true(matches(thing) && !thing->visited[depth] && it.a->value == thing->a);
        thing->visited[depth] = true;
        if (roll(8) == 0) edit(thing);
        if (roll(8) == 0) change_something();
        if (depth + 1 < DEEPEST && roll(3000) == 0) loop(depth + 1);
        if (depth > 0 && roll(1000) == 0) return;
    }
    for (Thing *thing = things; thing < things + born_before; thing++)
        assert_true(thing->visited[depth] || thing->wavered[depth]);
}

static void step(void) {
    uint64_t sum = Total_get(world)->sum;
    size_t alive = 0, matching = 0;
    assert_valid(world);
    weft_step(world, 1);
    assert_valid(world);
    for (Thing *thing = things; thing < things + thing_count; thing++) {
        if (matches(thing)) thing->a += thing->has & HAS_B ? thing->b : 1;
        if (thing->alive)
            sum += (uint64_t)(thing->has & HAS_B ? thing->b : 5) +
                   (thing->has & HAS_C ? thing->c : 7) + thing->entity.index;
        alive += thing->alive;
        matching += matches(thing);
        thing->pointer = NULL;
        check(thing);
    }
    assert_int_equal(Total_get(world)->sum, sum);
    assert_int_equal(weft_entity_count(world), alive);
    assert_int_equal(untagged_count(world), matching);
}

TEST(random_edits_loops_and_steps_agree_with_the_model) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        world = model_world_create(&(weft_WorldDesc){.threads = (int)(seed % 2) + 1});
        world->avx2 = world->avx2 && seed % 3; /* both copies of each loop */
        dice.state = seed;
        thing_count = 0;
        for (int round = 0; round < 50; round++) {
            for (uint32_t edits = roll(1500); edits > 0; edits--) change_something();
            if (roll(4) == 0) loop(0);
            if (roll(5) != 0) step();
        }
        assert_null(weft_failure(world));
        weft_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_loops_and_steps_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
