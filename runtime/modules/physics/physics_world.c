/* The life of a world's physics: making it, refreshing it and releasing it. */
#include "physics_world.h"

#include "attachment.h"
#include "broad_phase.h"
#include "contact.h"
#include "joint.h"
#include "layers.h"
#include "replaced_contacts.h"

static const char scratch_key;

static void release_share(Share *share, const weftp_Heap *heap) {
    WEFTP_RELEASE(heap, share->pairs);
    WEFTP_RELEASE(heap, share->found);
    WEFTP_RELEASE(heap, share->with_sleepers);
    WEFTP_RELEASE(heap, share->near_wall);
    WEFTP_RELEASE(heap, share->keys);
    WEFTP_RELEASE(heap, share->spare_keys);
    WEFTP_RELEASE(heap, share->ended);
    WEFTP_RELEASE(heap, share->fast);
    WEFTP_RELEASE(heap, share->bullets);
    WEFTP_RELEASE(heap, share->characters);
}

static void release(weft_World *world, void *scratch) {
    PhysicsWorld *physics = scratch;
    physics->heap = weftp_world_heap(world);
    weftp_release_mirror(physics);
    weftp_release_attachments(physics);
    weftp_release_joints(physics);
    weftp_release_broad_phase(physics);
    weftp_release_contacts(physics);
    weftp_release_solver(&physics->heap, &physics->solver);
    WEFTP_RELEASE(&physics->heap, physics->ids);
    WEFTP_RELEASE(&physics->heap, physics->bodies_to_wake);
    WEFTP_RELEASE(&physics->heap, physics->fast);
    WEFTP_RELEASE(&physics->heap, physics->bullets);
    WEFTP_RELEASE(&physics->heap, physics->characters);
    WEFTP_RELEASE(&physics->heap, physics->bullet_stops);
    WEFTP_RELEASE(&physics->heap, physics->written_moves);
    for (int member = 0; member < WEFTP_MAX_CREW; member++)
        release_share(&physics->shares[member], &physics->heap);
    memset(physics, 0, sizeof *physics);
}

bool weftp_check_memory(PhysicsWorld *physics) {
    if (!physics->heap.exhausted) return true;
    size_t pair_limit = 0;
    for (int member = 0; member < WEFTP_MAX_CREW; member++)
        if (physics->shares[member].pairs.overflowed)
            pair_limit = physics->shares[member].pairs.limit;
    if (pair_limit)
        weft_fail(physics->world,
                  "physics: more than %lu pairs of colliders overlap; spread out those that were "
                  "spawned on one spot",
                  (unsigned long)pair_limit);
    else
        weft_fail(physics->world, "physics ran out of memory");
    release(physics->world, physics);
    return false;
}

void weftp_run_crew(PhysicsWorld *physics, weftp_Part *part) {
    for (int member = 0; member < physics->crew.size; member++)
        physics->shares[member].heap = physics->heap;
    weftp_crew_run(&physics->crew, part, physics);
    for (int member = 0; member < physics->crew.size; member++)
        physics->heap.exhausted |= physics->shares[member].heap.exhausted;
}

static void set_up(PhysicsWorld *physics, weft_World *world) {
    physics->world = world;
    physics->heap = weftp_world_heap(world);
    physics->cores = weftp_core_count();
    physics->crew.size = 1;
    weftp_set_up_mirror(physics);
    weftp_build_layer_masks(world, physics->layer_masks);
}

void weftp_update_rows(PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    Mirror *mirror = &physics->mirror;
    if (mirror->seen_lineage != world->lineage) mirror->since = (weftp_Stamps){0, 0};
    weftp_note_replaced_contacts(physics);
    weftp_update_mirror(physics);
    if (!physics->heap.exhausted) weftp_update_attachments(physics);
}

PhysicsWorld *weftp_physics_with_rows(weft_World *world) {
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
    weftp_update_rows(physics);
    return weftp_check_memory(physics) ? physics : NULL;
}

PhysicsWorld *weftp_refresh_physics(weft_World *world) {
    PhysicsWorld *physics = weftp_physics_with_rows(world);
    if (!physics) return NULL;
    weftp_update_grids(physics);
    return weftp_check_memory(physics) ? physics : NULL;
}

const PhysicsWorld *weftp_physics_to_query(const weft_World *world) {
    const PhysicsWorld *physics = weft_find_scratch(world, &scratch_key);
    bool is_set_up = physics && physics->world;
    if (world->host->stepping) return is_set_up ? physics : NULL;
    if (is_set_up && mirror_is_current(physics)) return physics;
    /* Only caches change, and no system is running. */
    return weftp_refresh_physics((weft_World *)world);
}

void weftp_prepare_physics(weft_World *world) { weftp_refresh_physics(world); }

void weft_refresh_colliders(weft_World *world) {
    weft_follow_parents(world);
    weftp_refresh_physics(world);
}
