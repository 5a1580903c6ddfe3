// Bytes asked of the world's allocator, whether or not they are ever touched.
#include "../../support/budget.h"
#include "storage.hpp"
#include "wide.h"

namespace {

weft_World *counted(weft_World *(*create)(const weft_WorldDesc *), Budget *budget) {
    weft_WorldDesc desc = {};
    desc.threads = 1;
    desc.user = budget;
    desc.allocator = budget_allocate;
    return create(&desc);
}

void bench_many_signatures() {
    Budget budget = {};
    weft_World *world = counted(wide_world_create, &budget);
    for (uint64_t entity = 0; entity < 10000; entity++) {
        weft_Random signature = {entity % 2000};
        weft_Entity spawned = weft_spawn(world);
        for (int part = 0; part < 5; part++)
            weft_add(world, spawned, wide_Part0_id(world) + weft_random_below(&signature, 200));
    }
    auto steps = [&] {
        for (int step = 0; step < 1000; step++) weft_step(world, DT);
    };
    double seconds = race("idle", 5, {{steps}})[0] / 1000;
    std::printf("| 200 components of 4 to 16 bytes, 2,000 signatures, 10,000 entities | %.1f MB at "
                "the peak; a step of 30 empty systems takes %.2f us |\n",
                static_cast<double>(budget.peak) / 1e6, seconds * 1e6);
    weft_world_destroy(world);
}

} // namespace

void bench_memory() {
    Budget budget = {};
    weft_World *world = counted(field_world_create, &budget);
    std::printf("\n| Memory | |\n|---|---|\n| An empty world | %.1f KB |\n",
                static_cast<double>(budget.bytes) / 1e3);
    for (int i = 0; i < 1000000; i++) Mover_spawn(world);
    weft_step(world, DT);
    std::printf("| Each of 1M entities, beyond its components | %.1f bytes |\n",
                static_cast<double>(budget.bytes) / 1e6 - sizeof(Position) - sizeof(Velocity));
    weft_world_destroy(world);
    bench_many_signatures();
}
