/* Services for the authors of modules and tools: memory, caches, threads, drawing and timing. */
#ifndef WEFT_MODULE_H
#define WEFT_MODULE_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Any component by its id, which is its place in weft_schema(world)->stores. One with a key may
 * be changed only by weft_set, and never through what weft_add gives. */
void *weft_add(weft_World *world, weft_Entity entity, uint32_t id);
const void *weft_set(weft_World *world, weft_Entity entity, uint32_t id, const void *value);
bool weft_remove(weft_World *world, weft_Entity entity, uint32_t id);

static inline bool weft_has(const weft_World *world, weft_Entity entity, uint32_t id) {
    return weftp_find(world, entity, id, 0, WEFTP_USE_TEST) != NULL;
}

/* The value of a component, or of a singleton with any entity. NULL when there is none, and from
 * weft_mut for a component with a key. */
const void *weft_get(const weft_World *world, weft_Entity entity, uint32_t id);
void *weft_mut(weft_World *world, weft_Entity entity, uint32_t id);

/* Walks the living entities by index. Start with the null entity, which also ends them. */
weft_Entity weft_next_entity(const weft_World *world, weft_Entity current);

/* What the world spawns its prefabs from: at first, the schema's `prefabs`. Trees that replace them
 * may differ only in their values, and must last as long as the world uses them. */
const weft_PrefabTree *weft_prefab_trees(const weft_World *world);
void weft_set_prefab_trees(weft_World *world, const weft_PrefabTree *trees);

/* For a tool that has shown weft_failure(), and lets the game go on. */
void weft_clear_failure(weft_World *world);

/* The world's allocator: like realloc, and size 0 frees. */
void *weft_reallocate(const weft_World *world, void *memory, size_t size);

/* Zeroed memory that lives as long as the world and is never saved, found again by the address
 * key. release, which may be NULL, runs before it is freed. NULL when memory runs out. Parallel
 * systems may only find it. */
typedef void weft_Release(weft_World *world, void *scratch);
void *weft_scratch(weft_World *world, const void *key, size_t size, weft_Release *release);
void *weft_find_scratch(const weft_World *world, const void *key);

/* Changes at every load and restore: whatever was cached before is stale. */
uint64_t weft_timeline(const weft_World *world);

/* Changes at every spawn, destroy, add and remove. Not part of the saved state. */
static inline uint64_t weft_edit_count(const weft_World *world) { return world->edits; }

/* Also changes whenever an accessor or an iterator hands out a mutable component or buffer. */
static inline uint64_t weft_write_count(const weft_World *world) {
    return world->edits + world->loans;
}

/* A restore counts as a rollback: local systems sit out the steps that they have had. Call this
 * after one that starts another future instead, such as a return to a checkpoint. */
void weft_forget_future(weft_World *world);
/* Holds events back from `confirmed` handlers unless they were sent in the first `count` steps.
 * Until this is called, every step is final. */
void weft_confirm_steps(weft_World *world, uint64_t count);

/* Whether a step is under way. */
bool weft_stepping(const weft_World *world);

static inline bool weft_use_avx2(const weft_World *world) { return WEFT_HAS_AVX2 && world->avx2; }

/* Calls task once for each index below count, on any of the world's threads and in any order, and
 * returns when all are done. worker is below weft_thread_count(), and no two tasks that run at
 * once share it. For exclusive systems; waking the workers takes tens of microseconds. */
void weft_parallel_for(const weft_World *world, size_t count, weft_Task *task, void *context);
int weft_thread_count(const weft_World *world);

/* Runs the systems of WEFT_PHASE_DRAW or WEFT_PHASE_UI, on the calling thread. */
void weft_run_phase(const weft_World *world, weft_Phase phase, weft_Canvas *canvas, float dt);

/* While profiling, systems run one at a time, and each adds its seconds to its total. system is
 * an index into weft_schema(world)->systems. */
void weft_profile(weft_World *world, bool enabled);
bool weft_profiling(const weft_World *world);
double weft_system_seconds(const weft_World *world, uint32_t system);

#ifdef __cplusplus
}
#endif

#endif
