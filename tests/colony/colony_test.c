/* The colony's rules. */
#include <string.h>

#include "playing.h"

static size_t count_with(const weft_World *world, uint32_t component) {
    size_t count = 0;
    EACH_ENTITY (entity, world) count += weft_has(world, entity, component);
    return count;
}

static Terrain terrain_near_hearth(const weft_World *world, int x, int y) {
    return terrain_at(land_of(world), spot_add(HEARTH, spot(x, y)));
}

static weft_Entity standing_near_hearth(const weft_World *world, int x, int y) {
    return Cell_find(world, (int16_t)(HEARTH.x + x), (int16_t)(HEARTH.y + y));
}

static weft_Entity first_colonist(const weft_World *world) {
    return MemberOf_find(world, camp_of_plot(world, HEARTH));
}

/* One colonist on a lawn, with nothing to do. */
static weft_World *found_hermitage(void) {
    weft_World *world = found(1, 1, 1);
    memset(ground_mut(world), Terrain_grass, ground_count(world));
    EACH_ENTITY (entity, world) {
        if (Item_has(world, entity)) Ledger_mut(world)->used[Item_get(world, entity)->good]++;
        if (Task_has(world, entity)) weft_destroy(world, entity);
    }
    weft_Entity hermit = first_colonist(world);
    Worker_set(world, hermit, Worker_default());
    Needs_set(world, hermit, Needs_default());
    Route_remove(world, hermit);
    weft_Position_set(world, hermit, position_at(middle_of(HEARTH)));
    return world;
}

static weft_Entity drop_stone(weft_World *world, Spot cell) {
    Ledger_mut(world)->made[Good_stone]++;
    return weft_spawn_at(world, Stone_prefab, middle_of(cell));
}

static void raise_wall(weft_World *world, Spot first, Spot last) {
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++) ground_mut(world)[y * PLOT_SIDE + x] = Terrain_wall;
}

/* Gives the steps that it took. */
static int run_until_stored(weft_World *world, weft_Entity item) {
    int steps = 0;
    for (; !StoredIn_has(world, item); steps++) {
        assert_in_range(steps, 0, 120 * SECOND);
        run(world, 1);
        Spot here = spot_at(WEFT_XY(weft_Position_get(world, first_colonist(world))));
        assert_int_not_equal(terrain_at(land_of(world), here), Terrain_wall);
    }
    return steps;
}

TEST(only_one_system_of_the_game_is_exclusive_after_start_up) {
    weft_World *world = found(1, 1, 1);
    const weft_Schema *schema = weft_schema(world);
    int exclusive = 0;
    for (uint32_t i = 0; i < schema->system_count; i++) {
        const weft_System *system = &schema->systems[i];
        bool standard = strcmp(system->module, "weft") == 0;
        exclusive += system->exclusive && !standard && strcmp(system->name, "found_colony") != 0;
    }
    assert_int_equal(exclusive, 1);
    finish(world);
}

TEST(left_alone_a_colony_feeds_itself_and_builds_huts_and_roads) {
    weft_World *world = found(50, 3, 1);
    Ledger at_first = *Ledger_get(world);
    for (int second = 0; second < 400; second++) {
        run(world, SECOND);
        check_colony(world);
    }
    assert_int_equal(count_with(world, Worker_id(world)), 50);
    assert_between(Census_get(world)->worst_hunger, 0.5, 2);
    size_t housed = 0;
    EACH_ENTITY (entity, world) housed += OwnedBy_count(world, entity);
    assert_in_range(housed, 40, 50);
    for (int good = 0; good < GOODS; good++) {
        assert_true(Ledger_get(world)->made[good] > at_first.made[good]);
        assert_true(Ledger_get(world)->used[good] > 20 && Census_get(world)->stored[good] > 50);
    }
    for (int x = 0; x <= PLOT_SIDE; x++)
        assert_in_range(terrain_near_hearth(world, x, 0), Terrain_road, Terrain_bridge);
    finish(world);
}

TEST(no_item_is_lost_or_held_twice_under_random_orders_and_deaths) {
    weft_World *world = found(25, 4, 1);
    weft_Random dice = {7};
    for (int step = 0; step < 100 * SECOND; step++) {
        Spot from = random_spot(&dice, 10), to = spot_add(from, random_spot(&dice, 2));
        Plan plan = TOOL_PLANS[weft_random_below(&dice, TOOLS)];
        if (step % 40 == 0) order(world, step % 120 ? plan : plan_clear, from, to);
        if (step % 500 == 499) weft_destroy(world, first_colonist(world));
        run(world, 1);
        check_colony(world);
    }
    assert_true(Ledger_get(world)->used[Good_stone] > 0);
    finish(world);
}

TEST(the_census_agrees_with_a_count) {
    weft_World *world = found(600, 5, 2);
    run(world, 10 * SECOND);
    assert_true(weft_run_system(world, "count_stock", DT));
    assert_true(weft_run_system(world, "count_colonists", DT));
    Census counted = {0};
    EACH_ENTITY (entity, world) {
        if (StoredIn_has(world, entity)) counted.stored[Item_get(world, entity)->good]++;
        if (!Worker_has(world, entity)) continue;
        counted.jobs[Worker_get(world, entity)->job.kind]++;
        counted.worst_hunger = fmaxf(counted.worst_hunger, Needs_get(world, entity)->hunger);
    }
    assert_true(counted.stored[Good_wood] > 0);
    assert_memory_equal(Census_get(world), &counted, sizeof counted);
    finish(world);
}

TEST(a_hauler_goes_round_a_wall_that_is_raised_across_its_route) {
    weft_World *open = found_hermitage(), *walled = found_hermitage();
    int direct = run_until_stored(open, drop_stone(open, spot(35, 20)));
    weft_Entity stone = drop_stone(walled, spot(35, 20));
    run(walled, SECOND);
    assert_true(Route_has(walled, first_colonist(walled)));
    raise_wall(walled, spot(30, 5), spot(30, 35));
    assert_true(run_until_stored(walled, stone) > 2 * direct);
    finish(open);
    finish(walled);
}

TEST(a_way_longer_than_a_route_is_walked_in_parts) {
    weft_World *world = found_hermitage();
    raise_wall(world, spot(27, 0), spot(27, 37));
    raise_wall(world, spot(30, 2), spot(30, 39));
    weft_Entity stone = drop_stone(world, spot(33, 30));
    run(world, SECOND);
    const Route *route = present(Route_get(world, first_colonist(world)));
    assert_true(route->partial);
    run_until_stored(world, stone);
    finish(world);
}

TEST(a_walled_in_item_waits_until_the_wall_is_cleared) {
    weft_World *world = found_hermitage();
    raise_wall(world, spot(28, 18), spot(32, 22));
    ground_mut(world)[20 * PLOT_SIDE + 30] = Terrain_grass;
    weft_Entity stone = drop_stone(world, spot(30, 20));
    run(world, SECOND);
    assert_true(Postponed_has(world, stone) && !ClaimedBy_has(world, stone));
    order(world, plan_clear, spot(8, 0), spot(9, 0));
    run_until_stored(world, stone);
    finish(world);
}

TEST(the_load_of_a_hauler_who_dies_goes_back_on_the_board) {
    weft_World *world = found_hermitage();
    weft_Entity stone = drop_stone(world, spot(30, 30)), hermit = first_colonist(world);
    weft_Entity hut = Hut_spawn(world);
    OwnedBy_set(world, hut, (OwnedBy){hermit});
    run(world, 8 * SECOND);
    assert_true(weft_same(CarriedBy_find(world, hermit), stone));
    Needs_mut(world, hermit)->hunger = 100;
    run(world, SECOND);
    assert_false(weft_alive(world, hermit) || weft_alive(world, hut));
    assert_true(Notice_has(world, stone) && !CarriedBy_has(world, stone));
    finish(world);
}

TEST(the_last_berry_goes_to_the_hungriest) {
    weft_World *world = found_hermitage();
    weft_Entity camp = camp_of_plot(world, HEARTH), colonists[3];
    weft_Entity berry = weft_spawn_at(world, Berries_prefab, middle_of(HEARTH));
    StoredIn_set(world, berry, (StoredIn){Store_find(world, camp, Good_berries)});
    Ledger_mut(world)->made[Good_berries]++;
    for (int i = 0; i < 3; i++) {
        colonists[i] = weft_spawn_at(world, Colonist_prefab, middle_of(HEARTH));
        MemberOf_set(world, colonists[i], (MemberOf){camp});
        Needs_mut(world, colonists[i])->hunger = i == 1 ? 3 : 2;
    }
    run(world, 5 * SECOND);
    for (int i = 0; i < 3; i++) assert_int_equal(Hungry_has(world, colonists[i]), i != 1);
    assert_false(weft_alive(world, berry));
    finish(world);
}

TEST(what_the_player_orders_is_built) {
    weft_World *world = found(25, 1, 1);
    order(world, plan_wall, spot(-4, 1), spot(-2, 1));
    order(world, plan_road, spot(-4, 1), spot(-1, 1)); /* only its last cell is free */
    order(world, plan_store, spot(-2, 2), spot(-2, 2));
    order(world, plan_bush, spot(-1, 2), spot(-1, 2));
    order(world, plan_bridge, spot(-1, 4), spot(-1, 4)); /* there is no water */
    run(world, 1);
    assert_true(weft_is_null(standing_near_hearth(world, -1, 4)));
    run(world, 90 * SECOND);
    for (int x = -4; x <= -2; x++) assert_int_equal(terrain_near_hearth(world, x, 1), Terrain_wall);
    assert_int_equal(terrain_near_hearth(world, -1, 1), Terrain_road);
    assert_true(Store_has(world, standing_near_hearth(world, -2, 2)));
    assert_int_equal(weft_prefab_of(world, standing_near_hearth(world, -1, 2)), Bush_prefab);
    finish(world);
}

TEST(clearing_beyond_the_map_leaves_the_hearths_and_every_item) {
    weft_World *world = found(50, 1, 1);
    run(world, 20 * SECOND);
    assert_true(count_with(world, StoredIn_id(world)) > 0);
    order(world, 12345, spot(1, 1), spot(1, 1));
    order(world, plan_clear, spot(30000, 30000), spot(-30000, -30000));
    run(world, 1);
    assert_int_equal(count_with(world, Cell_id(world)), 2);
    assert_int_equal(count_with(world, StoredIn_id(world)), 0);
    run(world, 10 * SECOND);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_one_system_of_the_game_is_exclusive_after_start_up),
        cmocka_unit_test(left_alone_a_colony_feeds_itself_and_builds_huts_and_roads),
        cmocka_unit_test(no_item_is_lost_or_held_twice_under_random_orders_and_deaths),
        cmocka_unit_test(the_census_agrees_with_a_count),
        cmocka_unit_test(a_hauler_goes_round_a_wall_that_is_raised_across_its_route),
        cmocka_unit_test(a_way_longer_than_a_route_is_walked_in_parts),
        cmocka_unit_test(a_walled_in_item_waits_until_the_wall_is_cleared),
        cmocka_unit_test(the_load_of_a_hauler_who_dies_goes_back_on_the_board),
        cmocka_unit_test(the_last_berry_goes_to_the_hungriest),
        cmocka_unit_test(what_the_player_orders_is_built),
        cmocka_unit_test(clearing_beyond_the_map_leaves_the_hearths_and_every_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
