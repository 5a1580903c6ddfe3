// What the keys of a system cost, each against the plainest way to do the same.
#include "editing.h"
#include "schema.hpp"
#include "working.h"

namespace {

struct Units {
    World world{editing_world_create};
    std::vector<weft_Entity> entities;

    Units(size_t count, ed_Way way) : entities(count) {
        const weft_Names *kinds = ed_kind_names(world);
        weft_Random random = {1};
        ed_Unit_spawn_many(world, count, entities.data());
        for (weft_Entity entity : entities) {
            uint32_t number = weft_random_below(&random, kinds->count);
            ed_Breed_set(world, entity, ed_Breed{kinds->items[number].id, number});
        }
        ed_Choice_mut(world)->way = way;
    }
    uint64_t result() {
        ed_Choice_mut(world)->way = ed_Way_by_mut;
        return weft_world_hash(world);
    }
};

// A round is two steps, which visit every entity twice.
void bench_steps(const char *work, size_t count, ed_Way way, const char *rival, ed_Way rivals_way) {
    std::vector<Rival> rivals;
    for (ed_Way each : {way, rivals_way}) {
        auto units = std::make_shared<Units>(count, each);
        auto steps = [=] { weft_step(units->world, 1), weft_step(units->world, 0); };
        rivals.push_back({steps, [=] { return units->result(); }});
    }
    print_row(work, count, rival, race(work, 3 * rounds_for(count), rivals),
              1e9 / 2 / static_cast<double>(count));
}

// Sending is not timed. The targets come in a shuffled order.
void bench_handlers(size_t count) {
    std::vector<Rival> rivals;
    std::vector<uint32_t> order = shuffled(count, 2);
    for (bool with_for : {true, false}) {
        auto units = std::make_shared<Units>(count, ed_Way_by_mut);
        auto send = [=, &order] {
            for (uint32_t i : order) {
                if (with_for) ed_Blow_emit(weft_outbox(units->world), {units->entities[i], 1});
                if (!with_for) ed_Hit_emit(weft_outbox(units->world), {units->entities[i], 1});
            }
        };
        rivals.push_back(
            {[=] { weft_step(units->world, 1); }, [=] { return units->result(); }, send});
    }
    print_row("A `for` handler's event, ns", count, "a handler with `_mut`",
              race("for", 3 * rounds_for(count), rivals), 1e9 / static_cast<double>(count));
}

void bench_threads(const char *work, weft_Prefab prefab, size_t count, size_t sines) {
    std::vector<Rival> rivals;
    for (int threads : {2, 1}) {
        auto world = std::make_shared<World>(working_world_create, threads);
        weft_spawn_many(*world, prefab, count, nullptr);
        rivals.push_back({[=] { weft_step(*world, static_cast<float>(sines)); },
                          [=] { return weft_world_hash(*world); }});
    }
    print_row(work, count, "one thread", race(work, 21, rivals), 1e3);
}

} // namespace

void bench_running() {
    for (size_t count : SIZES) {
        bench_steps("Add or remove a tag later, ns", count, ed_Way_tag_later, "at once",
                    ed_Way_tag_now);
        bench_steps("Set a component later, ns", count, ed_Way_set_later, "at once",
                    ed_Way_set_now);
        bench_steps("Destroy and spawn later, ns", count, ed_Way_churn_later, "at once",
                    ed_Way_churn_now);
        bench_handlers(count);
        bench_steps("A catalog's entry, ns", count, ed_Way_by_catalog, "an array", ed_Way_by_array);
    }
    bench_threads("A `reduces` sum on two threads, ms", wk_Crate_prefab, SIZES[0], 40);
    bench_threads("A `reduces` sum on two threads, ms", wk_Crate_prefab, SIZES[1], 1);
    bench_threads("`grain: 32` on two threads, ms", wk_Thinker_prefab, 1000, 400);
}
