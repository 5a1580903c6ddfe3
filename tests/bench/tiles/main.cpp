// What changing a tile costs in maps of three sizes. docs/tiled.md has the method.
#include "quarry.h"
#include "race.hpp"

namespace {

enum { CHANGES = 1000, DUG_SIDE = 64 };
const float STEP = 1.0f / 60;

double mean(const std::vector<double> &values) {
    double sum = 0;
    for (double value : values) sum += value;
    return sum / static_cast<double>(values.size());
}

size_t save_size(const weft_World *world) {
    weft_Bytes bytes = {};
    if (!weft_save_memory(world, WEFT_BINARY, &bytes, nullptr)) std::abort();
    size_t size = bytes.size;
    weft_bytes_free(&bytes);
    return size;
}

void dig(weft_Map map) {
    World world(quarry_world_create);
    double start = weft_clock();
    weft_Entity level = weft_spawn_map(world, map, weft_vec2(0, 0));
    weft_step(world, STEP);
    double opening = weft_clock() - start;
    size_t colliders = weft_map_colliders_count(world);
    int side = weft_map_size(world, level).x;
    weft_Entity ball = weft_spawn(world);
    weft_CircleCollider_add(world, ball);
    weft_Body_add(world, ball)->never_sleep = true;
    for (int i = 0; i < 100; i++) weft_step(world, STEP);

    std::vector<double> changes, steps;
    weft_Random random = {1};
    for (int i = 0; i < CHANGES; i++) {
        int x = static_cast<int>(weft_random_below(&random, DUG_SIDE));
        int y = static_cast<int>(weft_random_below(&random, DUG_SIDE));
        start = weft_clock();
        if (!weft_set_tile(world, level, "rock", x, y, !weft_tile_at(world, level, "rock", x, y)))
            std::abort();
        changes.push_back(weft_clock() - start);
        weft_step(world, STEP);
        steps.push_back(weft_clock() - start - changes.back());
    }
    std::printf("| %d x %d | %zu | %s | %s | %s | %s | %s |", side, side, colliders,
                figure(opening * 1e3).c_str(), figure(mean(changes) * 1e6).c_str(),
                figure(median(steps) * 1e6).c_str(), figure(mean(steps) * 1e6).c_str(),
                figure(*std::max_element(steps.begin(), steps.end()) * 1e6).c_str());

    std::vector<uint32_t> inverse(size_t(side) * size_t(side));
    for (int i = 0; i < side * side; i++)
        inverse[size_t(i)] = !weft_tile_at(world, level, "rock", i % side, i / side);
    start = weft_clock();
    if (!weft_set_tiles(world, level, "rock", 0, 0, side, side, inverse.data())) std::abort();
    std::printf(" %s | %zu |\n", figure((weft_clock() - start) / side / side * 1e9).c_str(),
                save_size(world) / 1000);
}

} // namespace

int main() {
    std::puts("| Cells | Colliders | Spawning it, ms | One change, us | The step after: median, us "
              "| Mean | Worst | All at once, ns a tile | Its save then, KB |");
    std::puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (weft_Map map : {map_small, map_middling, map_large}) dig(map);
}
