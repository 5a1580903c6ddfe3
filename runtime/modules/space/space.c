/* The systems of weft/space. */
#include "core/core.h"
#include "frames.h"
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
    weft_Vec2 at = weftp_point_in_frame(origin, angle, point);
    return put_position(world, entity, (weft_Position){at.x, at.y});
}

static bool is_assembly(const weft_World *world, weft_Entity root) {
    if (weft_is_null(weft_first_child(world, root)) || weft_Carrier_has(world, root)) return false;
    for (weft_Entity member = root; !weft_is_null(member);
         member = weft_next_descendant(world, root, member))
        if (weft_Assembly_has(world, member)) return true;
    return false;
}

static weft_Entity next_to_carry(const weft_World *world, weft_Entity root, weft_Entity member) {
    if (!weft_Carrier_has(world, member)) return weft_next_descendant(world, root, member);
    while (!weft_same(member, root) && weft_is_null(weft_next_sibling(world, member)))
        member = weft_parent(world, member);
    return weft_same(member, root) ? weft_null_entity() : weft_next_sibling(world, member);
}

/* Moves and turns the descendants as one, from around the root's Position to around another. */
static bool carry_descendants(weft_World *world, weft_Entity root, weft_Vec2 to, float turn) {
    weft_Vec2 from = position_of(world, root);
    bool done = true;
    for (weft_Entity member = weft_first_child(world, root); !weft_is_null(member);
         member = next_to_carry(world, root, member)) {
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

bool weftp_is_in_place(const weft_World *world, weft_Entity child, weft_Entity parent,
                       const weft_LocalTransform *local) {
    weft_LocalTransform acting = weftp_acting_transform(world, child, local);
    float angle = angle_of(world, parent);
    weft_Vec2 at = position_of(world, child);
    weft_Vec2 due =
        weftp_point_in_frame(position_of(world, parent), angle, weft_vec2(acting.x, acting.y));
    return at.x == due.x && at.y == due.y && angle_of(world, child) == angle + acting.angle;
}

static void inherit_mirror(weft_World *world, weft_Entity child, weft_Entity parent) {
    bool mirrored = weftp_is_mirrored(world, parent);
    if (mirrored == weft_InMirror_has(world, child)) return;
    if (!mirrored)
        weft_InMirror_remove(world, child);
    else if (!weft_InMirror_add(world, child))
        weft_fail(world, "out of memory while mirroring a family");
}

bool weftp_has_had_mirrors(const weft_World *world) {
    return weftp_has_had_columns(world, weft_Mirrored_id(world)) ||
           weftp_has_had_columns(world, weft_InMirror_id(world));
}

static void place(weft_World *world, weft_Entity child, weft_LocalTransform local, bool mirrors) {
    weft_Entity parent = weft_parent(world, child);
    if (weft_is_null(parent)) return;
    if (mirrors) {
        inherit_mirror(world, child, parent);
        local = weftp_acting_transform(world, child, &local);
    }
    float angle = angle_of(world, parent);
    put_in_frame(world, child, position_of(world, parent), angle, weft_vec2(local.x, local.y));
    put_angle(world, child, angle + local.angle);
}

/* Walks down from top, depth first, as far as LocalTransforms reach. */
static void place_branch(weft_World *world, weft_Entity top, bool mirrors) {
    for (weft_Entity entity = top;;) {
        const weft_LocalTransform *local = weft_LocalTransform_get(world, entity);
        if (local) place(world, entity, *local, mirrors);
        weft_Entity next = local ? weft_first_child(world, entity) : weft_null_entity();
        for (; weft_is_null(next); entity = weft_parent(world, entity)) {
            if (weft_same(entity, top)) return;
            next = weft_next_sibling(world, entity);
        }
        entity = next;
    }
}

void weft_follow_parents(weft_World *world) {
    bool mirrors = weftp_has_had_mirrors(world);
    for (weft_attached_Iter it = weft_attached_iter(world); weft_attached_next(&it);)
        if (!weft_LocalTransform_has(world, weft_parent(world, it.entity)))
            place_branch(world, it.entity, mirrors);
}

bool weft_is_mirrored(const weft_World *world, weft_Entity entity) {
    return weftp_is_mirrored(world, entity);
}

bool weft_set_mirrored(weft_World *world, weft_Entity entity, bool mirrored) {
    if (mirrored == weft_Mirrored_has(world, entity)) return weft_alive(world, entity);
    if (mirrored ? !weft_Mirrored_add(world, entity) : !weft_Mirrored_remove(world, entity))
        return false;
    for (weft_Entity child = weft_first_child(world, entity); !weft_is_null(child);
         child = weft_next_sibling(world, child))
        place_branch(world, child, true);
    return true;
}

static void weft_place_children_system(weft_place_children_Row it) {
    weft_follow_parents(it.world);
}
