/* Worlds, entities and their hierarchy.
 *
 * Create a world with the generated NAME_world_create(), and reach components through their
 * generated functions. Changes take effect at once. A dead or null entity gives NULL or false.
 * When memory runs out, a call gives NULL, false or the null entity and changes nothing. */
#ifndef WEFT_WORLD_H
#define WEFT_WORLD_H

#include <weft/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void weft_Logger(void *user, const char *message);

/* Zero means default. */
typedef struct weft_WorldDesc {
    uint64_t seed;
    int threads;               /* the caller's included; default: one per core; at most 256 */
    void *user;                /* given to weft_user(), the allocator and the logger */
    weft_Allocator *allocator; /* default: realloc and free */
    weft_Logger *logger;       /* receives warnings; default: standard error */
} weft_WorldDesc;

void weft_world_destroy(weft_World *world);

/* Runs every system once, then tidies the storage. Never call it from a system or a loop. A dt that
 * is not from 0 to a billion counts as 0. */
void weft_step(weft_World *world, float dt);
/* For tests: runs one system between steps, whatever its `every`, and applies its later edits.
 * name may be "module.system". False for one that the schema lacks, or that draws. */
bool weft_run_system(weft_World *world, const char *name, float dt);
uint64_t weft_step_count(const weft_World *world);
uint64_t weft_seed(const weft_World *world);
void *weft_user(const weft_World *world);

weft_Entity weft_spawn(weft_World *world);
weft_Entity weft_spawn_prefab(weft_World *world, weft_Prefab prefab);
/* Spawns all or none. out may be NULL. */
bool weft_spawn_many(weft_World *world, weft_Prefab prefab, size_t count, weft_Entity *out);
/* Destroys the entity and its descendants. False when it was already dead. */
bool weft_destroy(weft_World *world, weft_Entity entity);
void weft_clear(weft_World *world);
bool weft_alive(const weft_World *world, weft_Entity entity);
size_t weft_entity_count(const weft_World *world);
/* 0 when it came from none. A prefab's child gives the prefab that it names or extends. */
weft_Prefab weft_prefab_of(const weft_World *world, weft_Entity entity);

static inline bool weft_same(weft_Entity a, weft_Entity b) {
    return a.index == b.index && a.generation == b.generation;
}

static inline weft_Entity weft_null_entity(void) {
    weft_Entity none = {0, 0};
    return none;
}

static inline bool weft_is_null(weft_Entity entity) { return entity.generation == 0; }

/* The null parent detaches. A cycle or a dead entity is refused and changes nothing. */
bool weft_set_parent(weft_World *world, weft_Entity child, weft_Entity parent);
weft_Entity weft_parent(const weft_World *world, weft_Entity child);
/* Children come in the order they were attached; the null entity ends them. */
weft_Entity weft_first_child(const weft_World *world, weft_Entity parent);
weft_Entity weft_next_sibling(const weft_World *world, weft_Entity child);
/* Walks everything below root, parents first. Start with current = root. */
weft_Entity weft_next_descendant(const weft_World *world, weft_Entity root, weft_Entity current);

/* The first failure that no call could return, or NULL. Any system may set one. */
const char *weft_failure(const weft_World *world);
void weft_fail(const weft_World *world, const char *format, ...) WEFT_PRINTF(2, 3);
void weft_warn(const weft_World *world, const char *format, ...) WEFT_PRINTF(2, 3);

#ifdef __cplusplus
}
#endif

#endif
