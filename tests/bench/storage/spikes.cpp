// The longest step after an edit whose cost is put off, while one system moves every entity.
#include "moving.h"
#include "storage.hpp"

namespace {

enum { ROUNDS = 7, PLAIN_STEPS = 16 };

using Change = void(weft_World *world, weft_Entity entity, uint64_t random);

double timed_step(weft_World *world) {
    double start = weft_clock();
    weft_step(world, DT);
    return weft_clock() - start;
}

void bench(const char *name, size_t count, Change *change) {
    std::vector<double> plain, worst;
    int steps = 0;
    for (int round = 0; round < ROUNDS; round++) {
        World world(moving_world_create);
        std::vector<weft_Entity> entities(count);
        Mover_spawn_many(world, count, entities.data());
        settle(world, DT);
        for (int step = 0; step < PLAIN_STEPS; step++) plain.push_back(timed_step(world));
        for (size_t i = 0; i < count; i++) change(world, entities[i], weft_mix(i + 1));
        double longest = 0;
        for (steps = 0; !is_settled(world); steps++) longest = std::max(longest, timed_step(world));
        while (world.world->idle_slabs) longest = std::max(longest, timed_step(world));
        worst.push_back(longest);
    }
    std::printf("| %s | %s | %.3f | %.3f | %d |\n", name, size_name(count).c_str(),
                median(plain) * 1e3, median(worst) * 1e3, steps);
    std::fflush(stdout);
}

} // namespace

void bench_spikes() {
    std::puts("\n| After | Entities | Plain step, ms | Worst step, ms | Steps until settled |");
    std::puts("|---|---:|---:|---:|---:|");
    for (size_t count : SIZES) {
        bench("add a component that stays", count, [](auto world, auto entity, auto random) {
            if (random % 2 == 0) Boost_add(world, entity);
        });
        bench("add four, each to a random half", count, [](auto world, auto entity, auto random) {
            if (random & 1) Boost_add(world, entity);
            if (random & 2) Health_add(world, entity);
            if (random & 4) Gun_add(world, entity);
            if (random & 8) Look_add(world, entity);
        });
        bench("remove one from a random half", count, [](auto world, auto entity, auto random) {
            if (random % 2 == 0) Velocity_remove(world, entity);
        });
        bench("destroy 90%", count, [](auto world, auto entity, auto random) {
            if (random % 10) weft_destroy(world, entity);
        });
        bench("destroy all", count,
              [](auto world, auto entity, auto) { weft_destroy(world, entity); });
    }
}
