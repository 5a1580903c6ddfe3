/* Trigonometry and random numbers that give the same bits on every platform.
 *
 * The C library's sinf, cosf and atan2f differ between systems, and rand() depends on who called
 * it before. Use these in a game that must replay; sqrtf, floorf and fmodf are exact and safe.
 * Everything here may be called from parallel systems.
 *
 *     weft_Random random = weft_random(it.world, it.entity, 0);
 *     float angle = weft_random_range(&random, 0, 2 * WEFT_PI);
 */
#ifndef WEFT_MATH_H
#define WEFT_MATH_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_Random {
    uint64_t state;
} weft_Random;

/* The finalizer of SplitMix64: every input bit affects every output bit. */
static inline uint64_t weft_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/* A sequence that depends on nothing but the seed, the step, the entity (which may be null) and
 * stream. Two systems that roll for the same entity should use different streams. */
static inline weft_Random weft_random(const weft_World *world, weft_Entity entity,
                                      uint64_t stream) {
    uint64_t state = weft_mix(weft_mix(weft_mix(world->seed + 1) + world->steps) + stream);
    weft_Random random = {weft_mix(state + ((uint64_t)entity.generation << 32 | entity.index))};
    return random;
}

static inline uint64_t weft_random_u64(weft_Random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return weft_mix(random->state);
}

/* From 0 to limit - 1. */
static inline uint32_t weft_random_below(weft_Random *random, uint32_t limit) {
    return (uint32_t)((weft_random_u64(random) >> 32) * limit >> 32);
}

/* From 0 up to, but never, 1. */
static inline float weft_random_float(weft_Random *random) {
    return (float)(int32_t)(weft_random_u64(random) >> 40) * (1.0f / 16777216.0f);
}

static inline float weft_random_range(weft_Random *random, float low, float high) {
    return low + (high - low) * weft_random_float(random);
}

#ifdef __cplusplus
}
#endif

#endif
