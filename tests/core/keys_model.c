/* Random edits of keys, against a model that finds everything by looking at every entity. */
#include "keys.h"
#include "keys/count_losses.h"
#include "worlds.h"

static void count_losses_system(count_losses_Row it) { it.losses->count++; }

enum { MOST = 1300, NOBODY = -1 };
typedef enum Kind { CELL, LABEL, OWNED, PART, SEAT, KINDS } Kind;

/* A key is two numbers. For the last three kinds the first is a place in the model, and for a seat
 * the second too. */
typedef struct Key {
    int first, second;
} Key;

typedef struct Thing {
    weft_Entity entity; /* stays when it dies */
    bool alive;
    int parent;
    Key keys[KINDS];
    uint64_t since[KINDS]; /* 0 without the component */
} Thing;

typedef struct Model {
    Thing things[MOST];
    uint64_t clock;
} Model;

static Model model;
static weft_World *world;
static weft_Random random_numbers;
static int population, key_range;

static int below(int limit) { return (int)weft_random_below(&random_numbers, (uint32_t)limit); }

static weft_Entity entity_of(int place) {
    return place == NOBODY ? weft_null_entity() : model.things[place].entity;
}

static Key random_key(Kind kind) {
    if (kind == CELL) return (Key){below(key_range) - 1, below(2)};
    if (kind == LABEL) return (Key){below(key_range), 0};
    int targets = key_range < population ? key_range : population;
    return (Key){below(targets + 1) - 1, kind == SEAT ? below(3) : 0};
}

static bool names(Kind kind, Key key, int place) {
    return kind >= OWNED && (key.first == place || (kind == SEAT && key.second == place));
}

static bool has_key(const Thing *thing, Kind kind, Key key) {
    return thing->alive && thing->since[kind] && thing->keys[kind].first == key.first &&
           thing->keys[kind].second == key.second;
}

static Label label_of(Key key) {
    Label label = {""};
    snprintf(label.text, sizeof label.text, "n%d", key.first % 100000);
    return label;
}

static void set(int place, Kind kind, Key key) {
    Thing *thing = &model.things[place];
    weft_Entity entity = thing->entity, target = entity_of(kind >= OWNED ? key.first : NOBODY);
    const void *stored =
        kind == CELL    ? (const void *)Cell_set(world, entity, (Cell){key.first, key.second, 0})
        : kind == LABEL ? (const void *)Label_set(world, entity, label_of(key))
        : kind == OWNED ? (const void *)OwnedBy_set(world, entity, (OwnedBy){target})
        : kind == PART
            ? (const void *)PartOf_set(world, entity, (PartOf){target})
            : (const void *)Seat_set(world, entity, (Seat){target, 1, entity_of(key.second)});
    bool allowed = thing->alive;
    if (kind >= OWNED && key.first != NOBODY) allowed &= model.things[key.first].alive;
    if (kind == SEAT) allowed &= model.things[key.second].alive;
    assert_int_equal(stored != NULL, allowed);
    if (!allowed || has_key(thing, kind, key)) return;
    thing->keys[kind] = key;
    thing->since[kind] = ++model.clock;
}

static uint32_t id_of(Kind kind) {
    const uint32_t ids[] = {Cell_id(world), Label_id(world), OwnedBy_id(world), PartOf_id(world),
                            Seat_id(world)};
    return ids[kind];
}

static void mark_dead(int place) {
    int doomed[MOST] = {place}, count = 1;
    model.things[place].alive = false;
    while (count) {
        int dead = doomed[--count];
        for (int i = 0; i < population; i++) {
            Thing *thing = &model.things[i];
            bool dies = thing->parent == dead;
            for (Kind kind = OWNED; kind < KINDS; kind++) {
                if (!thing->since[kind] || !names(kind, thing->keys[kind], dead)) continue;
                thing->since[kind] = 0;
                dies |= kind == PART;
            }
            if (dies && thing->alive) doomed[count++] = i;
            thing->alive &= !dies;
        }
    }
}

static void revive(int place) {
    model.things[place] = (Thing){weft_spawn(world), true, NOBODY, {{0, 0}}, {0}};
}

static void edit(int place) {
    Thing *thing = &model.things[place];
    Kind kind = (Kind)below(KINDS);
    int roll = below(100), other = below(population);
    if (!thing->alive && roll < 80) {
        revive(place);
    } else if (roll < 75) {
        if (kind != PART || roll < 15) set(place, kind, random_key(kind));
    } else if (roll < 90) {
        assert_int_equal(weft_remove(world, thing->entity, id_of(kind)),
                         thing->alive && thing->since[kind]);
        thing->since[kind] = 0;
    } else if (roll < 94) {
        if (!Red_remove(world, thing->entity)) Red_add(world, thing->entity);
    } else if (roll < 96) {
        if (weft_set_parent(world, thing->entity, entity_of(other))) thing->parent = other;
    } else if (weft_destroy(world, thing->entity)) {
        mark_dead(place);
    }
}

/* The one that took the key first within these times. */
static int expected_member(Kind kind, Key key, uint64_t after, uint64_t until) {
    int found = NOBODY;
    if (kind >= OWNED && key.first == NOBODY) return NOBODY;
    for (int i = 0; i < population; i++) {
        uint64_t since = model.things[i].since[kind];
        if (has_key(&model.things[i], kind, key) && since > after && since <= until)
            found = i, until = since;
    }
    return found;
}

static void check_loop(Kind kind, Key key, bool editing) {
    weft_Entity target = entity_of(kind >= OWNED ? key.first : NOBODY);
    weft_Entity host = entity_of(kind == SEAT ? key.second : NOBODY);
    Cell_Iter cells = Cell_iter(world, key.first, key.second);
    Label_Iter labels = Label_iter(world, label_of(key).text);
    OwnedBy_Iter owned = OwnedBy_iter(world, target);
    PartOf_Iter parts = PartOf_iter(world, target);
    Seat_Iter seats = Seat_iter(world, target, 1, host);
    const weft_Entity *found[] = {&cells.entity, &labels.entity, &owned.entity, &parts.entity,
                                  &seats.entity};
    size_t counts[] = {Cell_count(world, key.first, key.second),
                       Label_count(world, label_of(key).text), OwnedBy_count(world, target),
                       PartOf_count(world, target), Seat_count(world, target, 1, host)};
    for (uint64_t after = 0, until = model.clock;; counts[kind]--) {
        int place = expected_member(kind, key, after, until);
        bool more = kind == CELL    ? Cell_next(&cells)
                    : kind == LABEL ? Label_next(&labels)
                    : kind == OWNED ? OwnedBy_next(&owned)
                    : kind == PART  ? PartOf_next(&parts)
                                    : Seat_next(&seats);
        assert_int_equal(more, place != NOBODY);
        if (place == NOBODY) break;
        assert_same_entity(*found[kind], entity_of(place));
        after = model.things[place].since[kind];
        int later = expected_member(kind, key, after + (uint64_t)below(50), until);
        if (editing) edit(below(2) || later == NOBODY ? place : later);
        if (editing && below(4) == 0) set(below(population), kind, key);
    }
    assert_true(editing || counts[kind] == 0);
}

static void check_all(void) {
    assert_valid(world);
    for (int i = 0; i < population; i++) {
        const Thing *thing = &model.things[i];
        assert_int_equal(weft_alive(world, thing->entity), thing->alive);
        for (Kind kind = CELL; thing->alive && kind < KINDS; kind++)
            assert_int_equal(weft_has(world, thing->entity, id_of(kind)), thing->since[kind] != 0);
    }
}

static void play(uint64_t seed, int entities, int keys, int turns) {
    static Model remembered;
    weft_Snapshot *snapshot = weft_snapshot_create();
    world = keys_world_create(NULL);
    random_numbers = (weft_Random){seed};
    population = entities, key_range = keys;
    for (int i = 0; i < population; i++) revive(i);
    for (int turn = 0; turn < turns; turn++) {
        Kind kind = (Kind)below(KINDS);
        int roll = below(20);
        if (turn % 40 == 0) remembered = model, assert_true(weft_snapshot_take(snapshot, world));
        for (int i = below(population / 2); i >= 0; i--) edit(below(population));
        check_loop(kind, random_key(kind), roll % 2);
        if (roll < 8) weft_step(world, 1);
        if (roll == 8) copy_world(world, (uint32_t)below(2), world);
        if (roll == 9 && below(3) == 0)
            model = remembered, assert_true(weft_snapshot_restore(snapshot, world));
        check_all();
    }
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
}

TEST(few_entities_with_few_keys_match_the_model) {
    for (uint64_t seed = 0; seed < 12; seed++) play(seed, 30, 4, 400);
}

TEST(large_groups_match_the_model) { play(20, MOST, 3, 120); }

TEST(many_small_groups_match_the_model) { play(21, MOST, 600, 120); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_entities_with_few_keys_match_the_model),
        cmocka_unit_test(large_groups_match_the_model),
        cmocka_unit_test(many_small_groups_match_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
