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

typedef struct weftp_TunedDefaults {
    struct weftp_TunedDefaults *next;
    const char *type;
    const void *value;
    size_t size;
} weftp_TunedDefaults;

/* The schema's stores and the entries of its catalogs are writable too. */
typedef struct weftp_Tunables {
    uint32_t type_count, times_count;
    const weftp_TunableType *types;
    const weftp_TunableTimes *times;
    void (*publish_defaults)(const weftp_TunedDefaults *list); /* NULL if they are constants */
    /* Reads the compiled maps again, and brings the levels up to date. NULL without weft/tiled. */
    void (*reload_maps)(weft_World *world);
} weftp_Tunables;

/* These two are in weft::app. The list is the whole program's, since a generated NAME_default() has
 * no world to ask. It may be NULL, and must last until the next call, which comes between steps. */
void weftp_publish_defaults(const weftp_TunedDefaults *list);
const void *weftp_find_defaults(const char *type, const void *built, size_t size);

/* Without checks or without a window, the defaults are constants, which the compiler folds. */
#if defined(NDEBUG) || !defined(WEFT_WITH_APP)
#define WEFTP_PUBLISH_DEFAULTS NULL
static inline const void *weftp_defaults(const char *type, const void *built, size_t size) {
    (void)type, (void)size;
    return built;
}
#else
#define WEFTP_PUBLISH_DEFAULTS weftp_publish_defaults
static inline const void *weftp_defaults(const char *type, const void *built, size_t size) {
    return weftp_find_defaults(type, built, size);
}
#endif

#ifdef __cplusplus
}
#endif

#endif
