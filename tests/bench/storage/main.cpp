// Weft's storage beside plain arrays and EnTT. docs/benchmarks.md has the method.
#include "storage.hpp"

void report(const char *name, size_t count, size_t units, Against against,
            const std::vector<Rival> &rivals) {
    std::vector<double> seconds = race(name, count > 100000 ? 7 : 21, rivals);
    std::printf("| %s | %s |", name, size_name(count).c_str());
    for (double each : seconds)
        std::printf(" %s |", figure(each * 1e9 / static_cast<double>(units)).c_str());
    double entt = seconds[GROUP] > 0 ? std::min(seconds[VIEW], seconds[GROUP]) : seconds[VIEW];
    if (against == Against::plain)
        std::printf(" %.2fx the time of plain arrays |\n", seconds[WEFT] / seconds[PLAIN]);
    else if (entt > 0)
        std::printf(" %.1fx as fast as EnTT |\n", entt / seconds[WEFT]);
    else
        std::printf(" |\n");
    std::fflush(stdout);
}

// An argument picks one part: iteration, mixed, edits or memory.
int main(int argc, char **argv) {
    auto wanted = [&](const std::string &part) { return argc < 2 || part == argv[1]; };
    note_missing_entt();
    std::puts(
        "| ns per entity | Entities | Plain arrays | Weft | EnTT view | EnTT group | Weft is |");
    std::puts("|---|---:|---:|---:|---:|---:|---|");
    for (size_t count : {16000, 1000000}) {
        if (wanted("iteration")) bench_iteration(count);
        if (wanted("mixed")) bench_mixed(count);
        if (wanted("edits")) bench_edits(count);
    }
    if (wanted("memory")) bench_memory();
}
