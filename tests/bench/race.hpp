// Times rivals that do the same work, taking turns so that all meet the same machine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include <weft/weft.h>

#if __has_include(<entt/entt.hpp>)
#define HAVE_ENTT 1
#else
#define HAVE_ENTT 0
#endif

struct Rival {
    std::function<void()> work;            // timed
    std::function<uint64_t()> result = {}; // after the last round; all must agree
    std::function<void()> prepare = {};    // before each round, untimed
};

// 0 for none.
inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values.empty() ? 0 : values[values.size() / 2];
}

// The median seconds of each rival's work. A rival without work gets 0.
inline std::vector<double> race(const char *name, int rounds, const std::vector<Rival> &rivals) {
    std::vector<std::vector<double>> times(rivals.size());
    for (int round = -1; round < rounds; round++) {
        for (size_t i = 0; i < rivals.size(); i++) {
            if (!rivals[i].work) continue;
            if (rivals[i].prepare) rivals[i].prepare();
            double start = weft_clock();
            rivals[i].work();
            if (round >= 0) times[i].push_back(weft_clock() - start);
        }
    }
    std::vector<double> medians;
    std::vector<uint64_t> results;
    for (size_t i = 0; i < rivals.size(); i++) {
        medians.push_back(median(times[i]));
        if (rivals[i].result) results.push_back(rivals[i].result());
    }
    if (std::adjacent_find(results.begin(), results.end(), std::not_equal_to<>()) !=
        results.end()) {
        std::fprintf(stderr, "%s: the rivals computed different results\n", name);
        std::exit(1);
    }
    return medians;
}

// A hash of one value. Summed, it does not depend on the order of entities.
template <typename T> uint64_t fingerprint(const T &value) {
    uint64_t hash = 1;
    for (size_t at = 0; at < sizeof value; at += 4) {
        uint32_t word = 0;
        memcpy(&word, reinterpret_cast<const char *>(&value) + at, sizeof word);
        hash = weft_mix(hash + word);
    }
    return hash;
}

inline std::string figure(double value) {
    char text[32];
    std::snprintf(text, sizeof text, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value);
    return value > 0 ? text : "";
}

inline std::string size_name(size_t count) {
    if (count % 1000000 == 0) return std::to_string(count / 1000000) + "M";
    return count % 1000 == 0 ? std::to_string(count / 1000) + "K" : std::to_string(count);
}

inline void note_missing_entt() {
    if (!HAVE_ENTT)
        std::puts(
            "EnTT's headers were not found, so its columns are empty. See docs/benchmarks.md.\n");
}

// Owns a world.
struct World {
    weft_World *world;
    explicit World(weft_World *(*create)(const weft_WorldDesc *), int threads = 1) {
        weft_WorldDesc desc = {};
        desc.threads = threads;
        world = create(&desc);
        if (!world) std::abort();
    }
    World(const World &) = delete;
    World &operator=(const World &) = delete;
    ~World() { weft_world_destroy(world); }
    operator weft_World *() const { return world; }
};
