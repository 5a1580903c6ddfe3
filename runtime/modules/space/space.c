/* The systems of weft/space. */
#include "core/stamps.h"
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

/* These two lend no pointer, so a cache has to look at the value only once. */
static bool put_position(weft_World *world, weft_Entity entity, weft_Position position) {
    uint32_t id = weft_Position_id(world);
    return weftp_overwrite(world, entity, id, &position, sizeof position) ||
           weft_set(world, entity, id, &position);
}

static bool put_angle(weft_World *world, weft_Entity entity, float angle) {
    weft_Rotation rotation = {angle};
    uint32_t id = weft_Rotation_id(world);
    return weftp_overwrite(world, entity, id, &rotation, sizeof rotation) ||
           weft_set(world, entity, id, &rotation);
}

/* An entity without a Position or a Rotation counts as at the origin, or as unturned. */
static weft_Vec2 position_of(const weft_World *world, weft_Entity entity) {
    const weft_Position *position = weft_Position_get(world, entity);
    return position ? weft_vec2(position->x, position->y) : weft_vec2(0, 0);
}

static float angle_of(const weft_World *world, weft_Entity entity) {
    const weft_Rotation *rotation = weft_Rotation_get(world, entity);
    return rotation ? rotation->angle : 0;
}

/* Puts an entity at a point in another frame. */
static bool put_in_frame(weft_World *world, weft_Entity entity, weft_Vec2 origin, float angle,
                         weft_Vec2 point) {
    float cosine = angle == 0 ? 1 : weft_cos(angle), sine = angle == 0 ? 0 : weft_sin(angle);
    return put_position(world, entity,
                        (weft_Position){origin.x + (cosine * point.x - sine * point.y),
                                        origin.y + (sine * point.x + cosine * point.y)});
}

static bool is_assembly(const weft_World *world, weft_Entity root) {
    if (weft_is_null(weft_first_child(world, root))) return false;
    for (weft_Entity member = root; !weft_is_null(member);
         member = weft_next_descendant(world, root, member))
        if (weft_Assembly_has(world, member)) return true;
    return false;
}

/* Moves and turns the descendants as one, from around the root's Position to around another. */
static bool carry_descendants(weft_World *world, weft_Entity root, weft_Vec2 to, float turn) {
    weft_Vec2 from = position_of(world, root);
    bool done = true;
    for (weft_Entity member = weft_first_child(world, root); !weft_is_null(member);
         member = weft_next_descendant(world, root, member)) {
        if (!weft_Position_has(world, member)) continue;
        weft_Vec2 at = position_of(world, member);
        done &= put_in_frame(world, member, to, turn, weft_vec2(at.x - from.x, at.y - from.y));
        if (turn != 0) done &= put_angle(world, member, angle_of(world, member) + turn);
    }
    return done;
}

bool weft_place(weft_World *world, weft_Entity entity, weft_Vec2 position) {
    if (is_assembly(world, entity) && !carry_descendants(world, entity, position, 0)) return false;
    return put_position(world, entity, (weft_Position){position.x, position.y});
}

weft_Entity weft_spawn_at(weft_World *world, weft_Prefab prefab, weft_Vec2 position) {
    weft_Entity entity = weft_spawn_prefab(world, prefab);
    if (weft_place(world, entity, position)) return entity;
    weft_destroy(world, entity);
    return weft_null_entity();
}

static bool turn_to(weft_World *world, weft_Entity entity, float angle) {
    float turn = angle - angle_of(world, entity);
    return (!is_assembly(world, entity) ||
            carry_descendants(world, entity, position_of(world, entity), turn)) &&
           put_angle(world, entity, angle);
}

static bool set_going(weft_World *world, weft_Entity root, weft_Velocity velocity) {
    if (is_assembly(world, root))
        for (weft_Entity member = weft_first_child(world, root); !weft_is_null(member);
             member = weft_next_descendant(world, root, member))
            weftp_overwrite(world, member, weft_Velocity_id(world), &velocity, sizeof velocity);
    return weft_Velocity_set(world, root, velocity) != NULL;
}

static void weft_spawn_requested_system(weft_spawn_requested_Row it) {
    const weft_Spawn *request = it.event;
    if (weft_names_index(weft_schema(it.world)->prefab_names, request->prefab) < 0) return;
    weft_Entity entity = weft_spawn_at(it.world, request->prefab, request->position);
    weft_Vec2 velocity = request->velocity;
    bool done = !weft_is_null(entity);
    if (done && (velocity.x != 0 || velocity.y != 0))
        done = set_going(it.world, entity, (weft_Velocity){velocity.x, velocity.y});
    if (done && request->angle != 0) done = turn_to(it.world, entity, request->angle);
    if (!done) weft_fail(it.world, "out of memory while spawning a prefab");
}

static void place(weft_World *world, weft_Entity child, const weft_LocalTransform *local) {
    weft_Entity parent = weft_parent(world, child);
    if (weft_is_null(parent)) return;
    float angle = angle_of(world, parent);
    put_in_frame(world, child, position_of(world, parent), angle, weft_vec2(local->x, local->y));
    put_angle(world, child, angle + local->angle);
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
