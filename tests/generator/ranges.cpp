// The generated header, as C++ uses it.
#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <map>
#include <type_traits>
#include <vector>

#include "ranges.h"

using Entities = std::vector<weft_Entity>;

template <class Range> static Entities entities_of(Range range) {
    Entities found;
    for (const auto &row : range) found.push_back(row.entity);
    return found;
}

static void entities_compare_by_index_and_generation(weft_World *world) {
    weft_Entity first = weft_spawn(world), second = weft_spawn(world);
    assert(first != second && first < second && !(second < first) && !(first < first));
    weft_Entity later = {first.index, first.generation + 2};
    assert(first != later && first < later && later < second);
    std::map<weft_Entity, int> ages = {{second, 2}, {first, 1}};
    assert(ages.begin()->first == first && ages.count(later) == 0);
    static_assert(weft_Entity{} == weft_Entity{0, 0}, "the null entity is a constant");
}

static void a_query_is_a_range(weft_World *world) {
    assert(entities_of(staff_iter(world)).empty());
    Entities all = {weft_spawn(world), weft_spawn(world), weft_spawn(world)};
    for (weft_Entity each : all) Worker_add(world, each);
    StaffNext_set(world, all[1], {7});
    for (auto &row : staff_iter(world))
        row.worker->skills |= row.staff_next ? Skills_cooking : Skills_mining;
    assert(entities_of(staff_iter(world)) == all);
    assert(Worker_get(world, all[1])->skills == Skills_cooking);

    Cell_set(world, all[0], {1, 2});
    Label_set(world, all[1], {"chest"});
    Cell_add(world, all[2]);
    Tired_add(world, all[2]);
    const weft_World *frozen = world;
    assert(entities_of(placed_iter(frozen)) == (Entities{all[0], all[1]}));
}

static void a_range_skips_what_its_body_destroys(weft_World *world) {
    Entities all = {weft_spawn(world), weft_spawn(world), weft_spawn(world)}, seen;
    for (weft_Entity each : all) Worker_add(world, each);
    for (auto row : staff_iter(world)) {
        seen.push_back(row.entity);
        weft_destroy(world, all[1]);
    }
    assert(seen == (Entities{all[0], all[2]}));
}

static void a_key_is_a_range_in_the_order_of_taking_it(weft_World *world) {
    weft_Entity hero = weft_spawn(world);
    Entities items = {weft_spawn(world), weft_spawn(world), weft_spawn(world)};
    std::reverse(items.begin(), items.end());
    for (weft_Entity item : items) {
        OwnedBy_set(world, item, {hero});
        Cell_set(world, item, {-1, SIDE});
        Label_set(world, item, {"a long label"});
    }
    assert(entities_of(Cell_iter(world, -1, SIDE)) == items);
    assert(entities_of(Label_iter(world, "a long label")) == items);
    assert(entities_of(Cell_iter(world, SIDE, -1)).empty());
    for (auto &row : OwnedBy_iter(world, hero)) {
        static_assert(std::is_same<decltype(row.owned_by), const OwnedBy *>::value, "it is keyed");
        assert(row.owned_by->owner == hero);
        OwnedBy_remove(world, row.entity);
    }
    assert(OwnedBy_count(world, hero) == 0);
}

static void new_kinds_of_data_are_plain(weft_World *world) {
    static_assert(std::is_trivially_copyable<Worker>::value && sizeof(Team) == 1, "plain bytes");
    static_assert(std::extent<int[SIDE]>::value == 4, "a whole number is a constant expression");
    Worker *worker = Worker_add(world, weft_spawn(world));
    assert(worker->job.kind == Job_sleep && worker->job.sleep == WALK && WALK < HORIZON);
    worker->team = Team_blue;
    worker->skills = Skills_mining | Skills_cooking;
    worker->skills &= ~Skills_mining;
    assert(worker->team == Team_blue && worker->skills == Skills_cooking);
}

int main() {
    for (auto test : {entities_compare_by_index_and_generation, a_query_is_a_range,
                      a_range_skips_what_its_body_destroys,
                      a_key_is_a_range_in_the_order_of_taking_it, new_kinds_of_data_are_plain}) {
        weft_World *world = ranges_world_create(nullptr);
        test(world);
        weft_world_destroy(world);
    }
}
