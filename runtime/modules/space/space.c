/* The systems of weft/space. */
#include "weft_space.h"
#include "weft_space/count_down.h"
#include "weft_space/destroy_requested.h"
#include "weft_space/place_children.h"
#include "weft_space/spawn_requested.h"

static void weft_count_down_system(weft_count_down_Row it) {
    it.lifetime->seconds -= it.dt;
    if (it.lifetime->seconds <= 0) weft_Destroy_emit(it.outbox, (weft_Destroy){it.entity});
}

static void weft_destroy_requested_system(weft_destroy_requested_Row it) {
    weft_destroy(it.world, it.event->entity);
}

weft_Entity weft_spawn_at(weft_World *world, weft_Prefab prefab, weft_Vec2 position) {
    weft_Entity entity = weft_spawn_prefab(world, prefab);
    if (weft_Position_set(world, entity, (weft_Position){position.x, position.y})) return entity;
    weft_destroy(world, entity);
    return weft_null_entity();
}

static void weft_spawn_requested_system(weft_spawn_requested_Row it) {
    const weft_Spawn *request = it.event;
    if (weft_names_index(weft_schema(it.world)->prefab_names, request->prefab) < 0) return;
    weft_Entity entity = weft_spawn_at(it.world, request->prefab, request->position);
    weft_Vec2 velocity = request->velocity;
    bool done = !weft_is_null(entity);
    if (done && (velocity.x != 0 || velocity.y != 0))
        done = weft_Velocity_set(it.world, entity, (weft_Velocity){velocity.x, velocity.y});
    if (done && request->angle != 0)
        done = weft_Rotation_set(it.world, entity, (weft_Rotation){request->angle});
    if (!done) weft_fail(it.world, "out of memory while spawning a prefab");
}

/* A parent without a Position or a Rotation counts as at the origin, or as unturned. */
static void place(weft_World *world, weft_Entity child, const weft_LocalTransform *local) {
    weft_Entity parent = weft_parent(world, child);
    if (weft_is_null(parent)) return;
    const weft_Position *position = weft_Position_get(world, parent);
    const weft_Rotation *rotation = weft_Rotation_get(world, parent);
    weft_Position origin = position ? *position : weft_Position_default();
    float angle = rotation ? rotation->angle : 0;
    float cosine = angle == 0 ? 1 : weft_cos(angle), sine = angle == 0 ? 0 : weft_sin(angle);
    *weft_Position_mut(world, child) =
        (weft_Position){origin.x + (cosine * local->x - sine * local->y),
                        origin.y + (sine * local->x + cosine * local->y)};
    weft_Rotation_mut(world, child)->angle = angle + local->angle;
}

/* Walks down from top, depth first, as far as LocalTransforms reach. */
static void place_branch(weft_World *world, weft_Entity top) {
    for (weft_Entity entity = top;;) {
        const weft_LocalTransform *local = weft_LocalTransform_get(world, entity);
        if (local) place(world, entity, local);
        weft_Entity next = local ? weft_first_child(world, entity) : weft_null_entity();
        for (; weft_is_null(next); entity = weft_parent(world, entity)) {
            if (weft_same(entity, top)) return;
            next = weft_next_sibling(world, entity);
        }
        entity = next;
    }
}

void weft_follow_parents(weft_World *world) {
    for (weft_attached_Iter it = weft_attached_iter(world); weft_attached_next(&it);)
        if (!weft_LocalTransform_has(world, weft_parent(world, it.entity)))
            place_branch(world, it.entity);
}

static void weft_place_children_system(weft_place_children_Row it) {
    weft_follow_parents(it.world);
}
