/* The life of a world's physics: making it, refreshing it and releasing it. */
#include "physics_world.h"

#include "attachment.h"
#include "broad_phase.h"
#include "contact.h"
#include "layers.h"
#include "sleep.h"

static const char scratch_key;

static void release(weft_World *world, void *scratch) {
    PhysicsWorld *physics = scratch;
    physics->heap = weftp_world_heap(world);
    weftp_release_mirror(physics);
    weftp_release_broad_phase(physics);
    weftp_release_contacts(physics);
    weftp_release_solver(&physics->heap, &physics->solver);
    WEFTP_RELEASE(&physics->heap, physics->attachments);
    WEFTP_RELEASE(&physics->heap, physics->next_attachments);
    WEFTP_RELEASE(&physics->heap, physics->ids);
    WEFTP_RELEASE(&physics->heap, physics->bodies_to_wake);
    WEFTP_RELEASE(&physics->heap, physics->fast);
    WEFTP_RELEASE(&physics->heap, physics->bullets);
    WEFTP_RELEASE(&physics->heap, physics->characters);
    WEFTP_RELEASE(&physics->heap, physics->bullet_stops);
    OwnerRule *owner_rule = physics->owner_rule; /* the one thing that is not a cache */
    memset(physics, 0, sizeof *physics);
    physics->owner_rule = owner_rule;
}

bool weftp_check_memory(PhysicsWorld *physics) {
    if (!physics->heap.exhausted) return true;
    const Pairs *pairs = &physics->broad_phase.pairs;
    if (pairs->overflowed)
        weft_fail(physics->world,
                  "physics: more than %lu pairs of colliders overlap; spread out those that were "
                  "spawned on one spot",
                  (unsigned long)pairs->limit);
    else
        weft_fail(physics->world, "physics ran out of memory");
    release(physics->world, physics);
    return false;
}

static void set_up(PhysicsWorld *physics, weft_World *world) {
    physics->world = world;
    physics->heap = weftp_world_heap(world);
    weftp_set_up_mirror(physics);
    weftp_build_layer_masks(world, physics->layer_masks);
}

static void update_caches(PhysicsWorld *physics) {
    bool restored = physics->mirror.seen_timeline != weft_timeline(physics->world);
    weftp_update_mirror(physics, restored);
    if (physics->heap.exhausted) return;
    weftp_update_attachments(physics);
    if (physics->heap.exhausted) return;
    /* A load or a rollback has replaced the contacts that the sleepers rested on. */
    if (restored) weftp_recheck_sleepers(physics);
    weftp_update_grids(physics);
}

PhysicsWorld *weftp_refresh_physics(weft_World *world) {
    if (weft_Physics_id(world) == WEFT_NOTHING) return NULL;
    PhysicsWorld *physics = weft_scratch(world, &scratch_key, sizeof *physics, release);
    if (!physics) {
        weft_fail(world, "physics ran out of memory");
        return NULL;
    }
    if (!physics->world) set_up(physics, world);
    /* Read without the checks on lookups, since a draw system's query may lead here. */
    const weft_Physics *settings = world->arrays[weft_Physics_id(world)].items;
    physics->broad_phase.cell_size = valid_size(settings->cell_size) ? settings->cell_size : 0;
    update_caches(physics);
    return weftp_check_memory(physics) ? physics : NULL;
}

const PhysicsWorld *weftp_physics_to_query(const weft_World *world) {
    const PhysicsWorld *physics = weft_find_scratch(world, &scratch_key);
    bool is_set_up = physics && physics->world;
    if (weft_stepping(world)) return is_set_up ? physics : NULL;
    if (is_set_up && weftp_mirror_is_current(physics)) return physics;
    /* Only caches change, and no system is running. */
    return weftp_refresh_physics((weft_World *)world);
}

void weftp_prepare_physics(weft_World *world) { weftp_refresh_physics(world); }

void weft_refresh_colliders(weft_World *world) {
    weft_follow_parents(world);
    weftp_refresh_physics(world);
}
