// What the parts of the storage benchmark share.
#pragma once

#include <memory>

#include "race.hpp"
#include "rules.h"

#if HAVE_ENTT
#include <entt/entt.hpp>
#endif

#if HAVE_FLECS
#include "flecs_world.hpp"
#endif

constexpr float DT = 1.0f / 60;
constexpr size_t SIZES[] = {16000, 1000000};

// The plain arrays get the same vector instructions as Weft's loops.
#if WEFT_HAS_AVX2
#define PLAIN_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define PLAIN_LOOP
#endif

// A packed array that starts on a cache line, as Weft's columns do.
template <typename T> struct Aligned {
    using value_type = T;
    Aligned() = default;
    template <typename U> Aligned(const Aligned<U> &) {}
    T *allocate(size_t n) {
        return static_cast<T *>(operator new (n * sizeof(T), std::align_val_t{64}));
    }
    void deallocate(T *memory, size_t) { operator delete (memory, std::align_val_t{64}); }
    bool operator==(const Aligned &) const { return true; }
    bool operator!=(const Aligned &) const { return false; }
};
template <typename T> using Packed = std::vector<T, Aligned<T>>;

// Rivals come in the order of the table's columns. The last shares flecs' column, which has the
// faster of the two.
enum { PLAIN, WEFT, FLECS, VIEW, GROUP, FLECS_SPARSE, RIVALS };

// Races them, and prints a row in nanoseconds for each of `units`.
void report(const char *name, size_t count, size_t units, const std::vector<Rival> &rivals);

// Whether the tidy has no more rows to move.
inline bool is_settled(const weft_World *world) {
    return !world->has_holes && !world->review_progress && world->edits <= world->review_due;
}

inline void settle(weft_World *world, float dt) {
    do weft_step(world, dt);
    while (!is_settled(world));
}

// How often to repeat a pass over count entities, so that one round is long enough to time.
inline int passes_for(size_t count) {
    return static_cast<int>(4000000 / std::clamp<size_t>(count, 1, 1000000));
}

template <typename T> uint64_t sum_of(const Packed<T> &values) {
    uint64_t sum = 0;
    for (const T &value : values) sum += fingerprint(value);
    return sum;
}

template <typename T> uint64_t sum_of(const weft_World *world, uint32_t id) {
    uint64_t sum = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);)
        sum +=
            fingerprint(*static_cast<const T *>(weftp_value_at(world, cursor.slot, id, sizeof(T))));
    return sum;
}

#if HAVE_ENTT
template <typename T> uint64_t sum_of(entt::registry &registry) {
    uint64_t sum = 0;
    registry.view<T>().each([&](const T &value) { sum += fingerprint(value); });
    return sum;
}
#endif

void bench_iteration(size_t count);
void bench_mixed(size_t count);
void bench_edits(size_t count);
void bench_spikes();
void bench_memory();
