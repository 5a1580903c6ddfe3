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
    size_t empty = budget.bytes;
    std::printf("\n| Memory | |\n|---|---|\n| An empty world | %.1f KB |\n",
                static_cast<double>(empty) / 1e3);
    for (size_t count : {16000, 1000000}) {
        while (weft_entity_count(world) < count) Mover_spawn(world);
        weft_step(world, DT);
        double each = static_cast<double>(budget.bytes - empty) / static_cast<double>(count);
        std::printf("| Each of %s entities, beyond its components | %.1f bytes |\n",
                    size_name(count).c_str(), each - sizeof(Position) - sizeof(Velocity));
    }
    weft_world_destroy(world);
    bench_many_signatures();
}
