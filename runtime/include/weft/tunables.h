/* What generated code lays open to live tuning. A game needs none of this. */
#ifndef WEFT_TUNABLES_H
#define WEFT_TUNABLES_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each name is qualified, as in "game.Health". */
typedef struct weftp_TunableType {
    const char *name;
    struct weft_Type *type;
} weftp_TunableType;

typedef struct weftp_TunableTimes {
    const char *name;
    void **rows; /* a tree's weftp_Node, or a machine's weftp_Transition */
    uint32_t count;
    bool is_tree;
} weftp_TunableTimes;

/* The schema's stores and the entries of its catalogs are writable too. */
typedef struct weftp_Tunables {
    uint32_t type_count, times_count;
    const weftp_TunableType *types;
    const weftp_TunableTimes *times;
    bool finds_defaults; /* WEFTP_FINDS_DEFAULTS, as the game was compiled */
    /* Reads the compiled maps again, and brings the levels up to date. NULL without weft/tiled. */
    void (*reload_maps)(weft_World *world);
} weftp_Tunables;

/* The defaults that tuning has given the type of that name, or else `built`. */
const void *weftp_find_defaults(const char *type, const void *built, size_t size);

/* Without checks or without a window, the defaults are constants, which the compiler folds. */
#if defined(NDEBUG) || !defined(WEFT_WITH_APP)
enum { WEFTP_FINDS_DEFAULTS = 0 };
#else
enum { WEFTP_FINDS_DEFAULTS = 1 };
#endif

static inline const void *weftp_defaults(const char *type, const void *built, size_t size) {
    return WEFTP_FINDS_DEFAULTS ? weftp_find_defaults(type, built, size) : built;
}

#ifdef __cplusplus
}
#endif

#endif
