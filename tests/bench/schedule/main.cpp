// What threads gain and cost, and what an event costs. docs/benchmarks.md has the method.
#include <memory>

#include "crowd.h"
#include "heavy.h"
#include "mail.h"
#include "race.hpp"

namespace {

Rival stepping(const std::shared_ptr<World> &world, int steps) {
    auto work = [=] {
        for (int step = 0; step < steps; step++) weft_step(*world, 1.0f / 60);
    };
    return {work, [=] { return weft_world_hash(*world); }};
}

void row(const char *name, const char *first, const char *second,
         const std::vector<double> &seconds, double scale, const char *unit) {
    std::printf("| %s | %s: %s %s | %s: %s %s | %.2f |\n", name, first,
                figure(seconds[0] * scale).c_str(), unit, second,
                figure(seconds[1] * scale).c_str(), unit, seconds[0] / seconds[1]);
}

void bench_heavy_system() {
    std::vector<Rival> rivals;
    for (int threads : {1, 2}) {
        auto world = std::make_shared<World>(heavy_world_create, threads);
        Moon_spawn_many(*world, 100000, nullptr);
        rivals.push_back(stepping(world, 4));
    }
    row("A compute-bound system, 100K entities", "1 thread", "2 threads", race("heavy", 15, rivals),
        1e3 / 4, "ms");
}

void bench_small_world() {
    std::vector<Rival> rivals;
    for (int threads : {1, 2}) {
        auto world = std::make_shared<World>(crowd_world_create, threads);
        weft_Random random = {1};
        for (int i = 0; i < 100; i++) {
            weft_Entity entity = weft_spawn(*world);
            for (uint32_t part = 0; part < 20; part++)
                if (weft_random_below(&random, 3))
                    weft_add(*world, entity, crowd_Part0_id(*world) + part);
        }
        rivals.push_back(stepping(world, 1000));
    }
    row("100 systems, 100 entities", "1 thread", "2 threads", race("small", 41, rivals), 1e6 / 1000,
        "us");
}

void bench_events() {
    constexpr size_t COUNT = 16000, STEPS = 100;
    auto world = std::make_shared<World>(mail_world_create);
    std::vector<weft_Entity> entities(COUNT);
    std::vector<Sender> senders(COUNT);
    Office_spawn_many(*world, COUNT, entities.data());
    for (size_t i = 0; i < COUNT; i++)
        Sender_set(*world, entities[i], senders[i] = {static_cast<int32_t>(i % 100)});

    std::vector<Letter> letters;
    uint64_t total = 0;
    auto plain = [&] {
        for (size_t step = 0; step < STEPS; step++) {
            letters.clear();
            for (size_t i = 0; i < COUNT; i++) letters.push_back({entities[i], senders[i].amount});
            for (const Letter &letter : letters)
                total += letter.from.index + static_cast<uint64_t>(letter.amount);
        }
    };
    Rival weft = {stepping(world, STEPS).work, [=] { return Inbox_get(*world)->total; }};
    row("An event, sent and handled", "Weft", "push and read on an array",
        race("events", 21, {weft, {plain, [&] { return total; }}}), 1e9 / (COUNT * STEPS), "ns");
}

} // namespace

int main() {
    std::puts("| Work | First | Second | First / second |\n|---|---|---|---:|");
    bench_heavy_system();
    bench_small_world();
    bench_events();
}
