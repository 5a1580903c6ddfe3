/* The value types that fields are made of, and the few compiler features that Weft needs. */
#ifndef WEFT_TYPES_H
#define WEFT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WEFT_RESTRICT __restrict

#if defined(__GNUC__)
#define WEFT_INLINE inline __attribute__((always_inline))
#define WEFT_NOINLINE __attribute__((noinline))
#define WEFT_PREFETCH(address) __builtin_prefetch(address)
#define WEFT_PURE __attribute__((pure))
#define WEFT_COLD __attribute__((cold))
#define WEFT_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define WEFT_INLINE __forceinline
#define WEFT_NOINLINE __declspec(noinline)
#define WEFT_PREFETCH(address) ((void)(address))
#define WEFT_PURE
#define WEFT_COLD
#define WEFT_RARELY(condition) (condition)
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define WEFT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WEFT_PRINTF(text, first)
#endif

/* Marks the copy of a loop that runs when weft_use_avx2() is true. gcc on Windows cannot align
 * the stack for AVX, so it gets none. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define WEFT_HAS_AVX2 1
#define WEFT_AVX2 __attribute__((target("avx2")))
#else
#define WEFT_HAS_AVX2 0
#define WEFT_AVX2
#endif

typedef struct weft_World weft_World;
typedef struct weft_Outbox weft_Outbox; /* where events are sent */
typedef struct weft_Canvas weft_Canvas; /* what draw and ui systems draw on; opaque to core */

/* A handle. All zero is the null entity. */
typedef struct weft_Entity {
    uint32_t index;
    uint32_t generation;
} weft_Entity;

#ifdef __cplusplus
/* Templates, so that a game's own operators win. The order is by index, for maps and sets. */
extern "C++" {
template <class = void> constexpr bool operator==(weft_Entity a, weft_Entity b) {
    return a.index == b.index && a.generation == b.generation;
}
template <class = void> constexpr bool operator!=(weft_Entity a, weft_Entity b) {
    return a.index != b.index || a.generation != b.generation;
}
template <class = void> constexpr bool operator<(weft_Entity a, weft_Entity b) {
    return a.index != b.index ? a.index < b.index : a.generation < b.generation;
}
}
#endif

/* A hash of the prefab's name, such as Grunt_prefab; 0 is none. */
typedef uint32_t weft_Prefab;

typedef struct weft_Vec2 {
    float x, y;
} weft_Vec2;

/* x and y are the top left corner. */
typedef struct weft_Rect {
    float x, y, width, height;
} weft_Rect;

typedef struct weft_Color {
    uint8_t r, g, b, a;
} weft_Color;

/* Filled in by a call that fails. The argument may always be NULL. */
typedef struct weft_Error {
    char message[256];
} weft_Error;

#endif
