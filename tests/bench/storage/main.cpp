// Weft's storage beside plain arrays, flecs and EnTT. docs/benchmarks.md has the method.
#include "storage.hpp"

static void print_verdict(const std::vector<double> &seconds) {
    const char *const names[] = {"plain arrays", "Weft", "flecs", "EnTT", "EnTT"};
    int fastest = WEFT;
    for (int rival : {PLAIN, FLECS, VIEW, GROUP})
        if (seconds[rival] > 0 && (fastest == WEFT || seconds[rival] < seconds[fastest]))
            fastest = rival;
    double ratio = seconds[WEFT] / seconds[fastest];
    if (fastest == WEFT)
        std::printf(" |\n");
    else if (ratio > 0.95)
        std::printf(" %.2fx the time of %s |\n", ratio, names[fastest]);
    else
        std::printf(" %.1fx as fast as %s |\n", 1 / ratio, names[fastest]);
}

void report(const char *name, size_t count, size_t units, const std::vector<Rival> &rivals) {
    std::vector<double> seconds = race(name, count > 100000 ? 7 : 21, rivals);
    if (seconds[FLECS_SPARSE] > 0) seconds[FLECS] = std::min(seconds[FLECS], seconds[FLECS_SPARSE]);
    std::printf("| %s | %s |", name, size_name(count).c_str());
    for (int column : {PLAIN, WEFT, FLECS, VIEW, GROUP})
        std::printf(" %s |", figure(seconds[column] * 1e9 / static_cast<double>(units)).c_str());
    print_verdict(seconds);
    std::fflush(stdout);
}

// An argument picks one part: iteration, mixed, edits, spikes or memory.
int main(int argc, char **argv) {
    auto wanted = [&](const std::string &part) { return argc < 2 || part == argv[1]; };
    note_missing_entt();
#if !HAVE_FLECS
    std::puts("flecs was not found, so its column is empty. See docs/benchmarks.md.\n");
#endif
    std::puts("| ns per entity | Entities | Plain arrays | Weft | flecs | EnTT view | EnTT group | "
              "Weft is |");
    std::puts("|---|---:|---:|---:|---:|---:|---:|---|");
    for (size_t count : SIZES) {
        if (wanted("iteration")) bench_iteration(count);
        if (wanted("mixed")) bench_mixed(count);
        if (wanted("edits")) bench_edits(count);
    }
    if (wanted("spikes")) bench_spikes();
    if (wanted("memory")) bench_memory();
}
