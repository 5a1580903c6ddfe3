// What the binary and the JSON benchmarks share.
#pragma once

#include <cstdlib>

#include "state.h"

inline void require(bool done) {
    if (!done) std::abort();
}

inline Position position_of(size_t i) {
    return {static_cast<float>(i) * 0.37f, static_cast<float>(i % 1000) / 7};
}

// For each row it runs `PROGRAM --load PATH HASH`, which must call the second.
void bench_json(const char *program);
void finish_json_row(const char *path, const char *hash);
