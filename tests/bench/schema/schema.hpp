// What the files of this benchmark share. docs/benchmarks.md has the method.
#pragma once

#include <memory>

#include "race.hpp"

constexpr size_t SIZES[] = {16000, 1000000};

inline int rounds_for(size_t count) { return count > 100000 ? 5 : 31; }

inline std::vector<uint32_t> shuffled(size_t count, uint64_t seed) {
    std::vector<uint32_t> order(count);
    weft_Random random = {seed};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = weft_random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

// The first of `seconds` is that of what is measured, and the second its rival's.
inline void print_row(const char *work, size_t count, const char *rival,
                      const std::vector<double> &seconds, double scale) {
    std::printf("| %s | %s | %s | %s: %s | %s |\n", work, size_name(count).c_str(),
                figure(seconds[0] * scale).c_str(), rival, figure(seconds[1] * scale).c_str(),
                figure(seconds[1] / seconds[0]).c_str());
}

void bench_keys();
void bench_running();
