#include "keys.h"
#include "budget.h"
#include "keys/count_losses.h"
#include "worlds.h"

static void count_losses_system(count_losses_Row it) { it.losses->count++; }

WORLD_FIXTURE(keys_world_create)

static weft_Entity in_cell(int32_t x, int32_t y) {
    weft_Entity entity = weft_spawn(world);
    assert_non_null(Cell_set(world, entity, (Cell){x, y, 0}));
    return entity;
}

/* The indices of a cell's entities, as digits. */
static const char *cell(int32_t x, int32_t y) {
    static char digits[16];
    size_t count = 0;
    for (Cell_Iter it = Cell_iter(world, x, y); Cell_next(&it);)
        digits[count++] = (char)('0' + it.entity.index);
    digits[count] = '\0';
    assert_int_equal(Cell_count(world, x, y), count);
    return digits;
}

TEST(entities_come_in_the_order_in_which_they_took_the_key) {
    weft_Entity first = in_cell(0, 1), second = in_cell(-1, 0), third = in_cell(-1, 0);
    Cell_set(world, first, (Cell){-1, 0, 0});
    assert_string_equal(cell(-1, 0), "120");
    assert_string_equal(cell(0, 1), "");
    assert_string_equal(cell(-1, -1), "");
    assert_int_equal(Cell_set(world, second, (Cell){-1, 0, 7})->note, 7);
    assert_same_entity(Cell_find(world, -1, 0), second);
    Cell_remove(world, second);
    weft_destroy(world, third);
    Cell_add(world, second);
    assert_string_equal(cell(-1, 0), "0");
    assert_string_equal(cell(0, 0), "1");
}

TEST(the_order_is_part_of_the_hash_and_survives_every_kind_of_copy) {
    weft_World *other = keys_world_create(NULL);
    weft_Entity first = in_cell(1, 1);
    in_cell(1, 1);
    Cell_set(world, first, (Cell){2, 2, 0});
    Cell_set(world, first, (Cell){1, 1, 0});
    for (uint32_t way = 0; way < 3; way++) {
        copy_world(world, way, other);
        assert_int_equal(Cell_find(other, 1, 1).index, 1);
    }
    Cell_set(other, Cell_find(other, 1, 1), (Cell){2, 2, 0});
    Cell_set(other, Cell_find(other, 2, 2), (Cell){1, 1, 0});
    assert_true(weft_world_hash(other) != weft_world_hash(world));
    assert_true(weft_worlds_differ(other, world, NULL));
    weft_world_destroy(other);
}

TEST(a_loop_skips_those_that_leave_or_join_while_it_runs) {
    weft_Entity all[6];
    char visited[8] = "";
    for (int i = 0; i < 6; i++) all[i] = in_cell(0, 0);
    for (Cell_Iter it = Cell_iter(world, 0, 0); Cell_next(&it);) {
        visited[strlen(visited)] = (char)('0' + it.entity.index);
        Cell_remove(world, it.entity);
        Cell_set(world, it.entity, (Cell){0, 0, 0});
        if (it.entity.index) continue;
        weft_destroy(world, all[1]);
        Cell_set(world, all[3], (Cell){9, 9, 0});
        Cell_set(world, all[3], (Cell){0, 0, 0});
        Cell_set(world, all[4], (Cell){0, 0, 1});
        for (int i = 0; i < 500; i++) in_cell(i, 5); /* the table grows */
    }
    assert_string_equal(visited, "0245");
    assert_string_equal(cell(0, 0), "03245");
}

TEST(a_text_is_compared_whole_and_only_up_to_its_end) {
    weft_Entity full = weft_spawn(world), dirty = weft_spawn(world);
    Label_set(world, full, (Label){"eleven long"});
    Label_set(world, dirty, (Label){"ab\0garbage"});
    assert_same_entity(Label_find(world, "eleven long"), full);
    assert_same_entity(Label_find(world, "ab"), dirty);
    assert_int_equal(Label_count(world, "eleven longer") + Label_count(world, "a"), 0);
    assert_int_equal(Label_count(world, NULL), 0);
}

TEST(enums_entries_bools_and_prefabs_are_keys) {
    weft_Entity entity = weft_spawn(world);
    Shelf_set(world, entity, (Shelf){Floor_attic, ware_silk, true, -1});
    Source_set(world, entity, (Source){Cart_prefab});
    assert_same_entity(Shelf_find(world, Floor_attic, ware_silk, true, -1), entity);
    assert_int_equal(Shelf_count(world, Floor_ground, ware_silk, true, -1), 0);
    assert_int_equal(Shelf_count(world, Floor_attic, ware_salt, true, -1), 0);
    assert_int_equal(Shelf_count(world, Floor_attic, ware_silk, false, -1), 0);
    assert_same_entity(Source_find(world, Cart_prefab), entity);
    assert_int_equal(Source_count(world, Marker_prefab), 0);
}

TEST(a_dead_target_is_refused_and_the_null_one_is_never_found) {
    weft_Entity item = weft_spawn(world), hero = weft_spawn(world), dead = weft_spawn(world);
    OwnedBy_set(world, item, (OwnedBy){hero});
    OwnedBy_set(world, hero, (OwnedBy){dead});
    weft_destroy(world, dead);
    weft_Entity heir = weft_spawn(world);
    assert_int_equal(heir.index, dead.index);
    OwnedBy_set(world, hero, (OwnedBy){heir});
    uint64_t before = weft_world_hash(world);
    assert_null(OwnedBy_set(world, item, (OwnedBy){dead}));
    assert_null(OwnedBy_set(world, heir, (OwnedBy){dead}));
    assert_null(Seat_set(world, item, (Seat){hero, 1, dead}));
    assert_int_equal(weft_world_hash(world), before);
    assert_int_equal(OwnedBy_count(world, dead), 0);
    assert_non_null(OwnedBy_set(world, item, (OwnedBy){weft_null_entity()}));
    assert_int_equal(OwnedBy_count(world, weft_null_entity()) + OwnedBy_count(world, hero), 0);
}

TEST(a_targets_death_removes_the_component_and_announces_it) {
    weft_Entity hero = weft_spawn(world), table = weft_spawn(world), items[40];
    Bare_spawn_many(world, 40, items);
    for (int i = 0; i < 40; i++) OwnedBy_set(world, items[i], (OwnedBy){hero});
    Seat_set(world, items[0], (Seat){table, 1, hero});
    weft_destroy(world, hero);
    for (int i = 0; i < 40; i++)
        assert_true(weft_alive(world, items[i]) && !OwnedBy_has(world, items[i]));
    assert_false(Seat_has(world, items[0]));
    weft_step(world, 1);
    assert_int_equal(Losses_get(world)->count, 40);
}

TEST(a_long_ring_of_parts_and_children_dies_within_one_destroy) {
    enum { LENGTH = 200000 };
    static weft_Entity ring[LENGTH];
    weft_Entity bystander = weft_spawn(world);
    Bare_spawn_many(world, LENGTH, ring);
    for (int i = 0; i < LENGTH; i++) {
        weft_Entity next = ring[(i + 1) % LENGTH];
        if (i % 3 == 1)
            weft_set_parent(world, next, ring[i]);
        else
            PartOf_set(world, next, (PartOf){ring[i]});
    }
    OwnedBy_set(world, bystander, (OwnedBy){ring[5]});
    weft_destroy(world, ring[LENGTH / 2]);
    assert_int_equal(weft_entity_count(world), 1);
    assert_false(OwnedBy_has(world, bystander));
}

TEST(prefabs_requirements_and_scenes_enter_their_keys) {
    weft_Entity markers[3], piece = weft_spawn(world), carts[2];
    Marker_spawn_many(world, 3, markers);
    Marker_spawn(world);
    Piece_add(world, piece);
    assert_string_equal(cell(3, 4), "1234");
    assert_string_equal(cell(0, 0), "0");
    assert_int_equal(Label_count(world, "marker"), 4);
    Cart_spawn_many(world, 2, carts);
    for (int i = 0; i < 2; i++) {
        weft_Entity axle = weft_first_child(world, carts[i]);
        assert_same_entity(PartOf_find(world, carts[i]), axle);
        assert_same_entity(OwnedBy_find(world, axle), weft_next_sibling(world, axle));
    }
    weft_Label labels[] = {{"a", {0}}, {"b", {0}}};
    const char *scene = "{\"entities\": [{\"id\": \"a\", \"OwnedBy\": {\"owner\": \"b\"}},"
                        "{\"id\": \"b\", \"prefab\": \"Marker\", \"Cell\": {\"x\": 8}}]}";
    assert_true(weft_add_scene_text(world, scene, labels, 2, NULL));
    assert_same_entity(OwnedBy_find(world, labels[1].entity), labels[0].entity);
    assert_same_entity(Cell_find(world, 8, 4), labels[1].entity);
    assert_string_equal(cell(3, 4), "1234");
}

TEST(a_relation_never_moves_a_row) {
    static weft_Entity all[2000];
    Bare_spawn_many(world, 2000, all);
    const Cell *cell = Cell_add(world, all[1]);
    for (int i = 1; i < 2000; i += 2) OwnedBy_set(world, all[i], (OwnedBy){all[0]});
    for (int step = 0; step < 20; step++) weft_step(world, 1);
    assert_ptr_equal(Cell_get(world, all[1]), cell);
    assert_int_equal(world->pages_in_use, 2);
}

TEST(tickets_that_run_out_are_renumbered_in_order) {
    weft_Entity first = in_cell(0, 0);
    uint32_t id = weft_schema(world)->stores[Cell_id(world)].indexes.ids[0];
    ((weftp_Index *)world->arrays[id].items)->next_ticket = UINT32_MAX - 2;
    for (int i = 0; i < 4; i++) in_cell(0, 0);
    Cell_remove(world, first);
    Cell_add(world, first);
    assert_string_equal(cell(0, 0), "12340");
}

TEST(a_tool_gets_no_mutable_pointer_to_a_key) {
    weft_Entity entity = in_cell(1, 1);
    assert_null(weft_mut(world, entity, Cell_id(world)));
    assert_non_null(weft_set(world, entity, Cell_id(world), &(Cell){2, 2, 0}));
    assert_string_equal(cell(2, 2), "0");
}

TEST(a_value_may_be_set_from_its_own_place) {
    weft_Entity entity = in_cell(1, 1);
    in_cell(1, 1);
    weft_set(world, entity, Cell_id(world), Cell_get(world, entity));
    assert_string_equal(cell(1, 1), "01");
}

TEST(an_index_gives_its_memory_back) {
    Budget budget = {0};
    weft_World *own =
        keys_world_create(&(weft_WorldDesc){.user = &budget, .allocator = budget_allocate});
    static weft_Entity all[50000];
    Bare_spawn_many(own, 50000, all);
    size_t before = budget.bytes;
    for (int i = 0; i < 50000; i++) Cell_set(own, all[i], (Cell){i / 2, 0, 0});
    for (int i = 1; i < 50000; i++) Cell_remove(own, all[i]);
    for (int step = 0; step < 1000; step++) weft_step(own, 1);
    assert_same_entity(Cell_find(own, 0, 0), all[0]);
    assert_in_range(budget.bytes, 0, before + 200000);
    weft_world_destroy(own);
}

static bool grow_keys(weft_World *own, int turn, weft_Entity entity, weft_Entity target) {
    switch (turn % 6) {
    case 0: return Cell_set(own, entity, (Cell){turn % 3 ? 0 : turn, 0, 0});
    case 1: return OwnedBy_set(own, entity, (OwnedBy){target});
    case 2: return Seat_set(own, entity, (Seat){target, (uint8_t)turn, entity});
    case 3: return Piece_add(own, entity);
    case 4: return !weft_is_null(Cart_spawn(own));
    default: return Marker_spawn_many(own, 9, NULL);
    }
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    Budget budget = {0};
    weft_World *own =
        keys_world_create(&(weft_WorldDesc){.user = &budget, .allocator = budget_allocate});
    weft_Entity target = weft_spawn(own);
    int failures = 0;
    for (int turn = 0; turn < 240; turn++) {
        weft_Entity entity = weft_spawn(own);
        uint64_t before = weft_world_hash(own);
        for (size_t calls = 0;; calls++, failures++) {
            budget.limited = true, budget.calls_left = calls;
            bool done = grow_keys(own, turn, entity, target);
            budget.limited = false;
            assert_valid(own);
            if (done) break;
            assert_int_equal(weft_world_hash(own), before);
        }
    }
    assert_true(failures > 20);
    budget.limited = true, budget.calls_left = 0;
    PartOf_set(own, target, (PartOf){target});
    assert_true(weft_destroy(own, target));
    assert_int_equal(OwnedBy_count(own, target), 0);
    budget.limited = false;
    assert_valid(own);
    weft_world_destroy(own);
    assert_int_equal(budget.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(entities_come_in_the_order_in_which_they_took_the_key),
        IN_A_WORLD(the_order_is_part_of_the_hash_and_survives_every_kind_of_copy),
        IN_A_WORLD(a_loop_skips_those_that_leave_or_join_while_it_runs),
        IN_A_WORLD(a_text_is_compared_whole_and_only_up_to_its_end),
        IN_A_WORLD(enums_entries_bools_and_prefabs_are_keys),
        IN_A_WORLD(a_dead_target_is_refused_and_the_null_one_is_never_found),
        IN_A_WORLD(a_targets_death_removes_the_component_and_announces_it),
        IN_A_WORLD(a_long_ring_of_parts_and_children_dies_within_one_destroy),
        IN_A_WORLD(prefabs_requirements_and_scenes_enter_their_keys),
        IN_A_WORLD(a_tool_gets_no_mutable_pointer_to_a_key),
        IN_A_WORLD(a_value_may_be_set_from_its_own_place),
        IN_A_WORLD(an_index_gives_its_memory_back),
        IN_A_WORLD(a_call_that_runs_out_of_memory_changes_nothing),
        IN_A_WORLD(a_relation_never_moves_a_row),
        IN_A_WORLD(tickets_that_run_out_are_renumbered_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
