/* Impulses and forces. These work on the components, so they hold for a body spawned just now. */
#include "description.h"
#include "mass.h"
#include "space/frames.h"

weft_Entity weft_body_of(const weft_World *world, weft_Entity collider) {
    if (!weftp_has(world, collider, weft_Part_id(world))) return collider;
    weft_Entity entity = collider;
    for (; !weftp_has(world, entity, weft_Body_id(world)); entity = weft_parent(world, entity))
        if (!weftp_has(world, entity, weft_LocalTransform_id(world))) return collider;
    return entity;
}

static bool describe(const weft_World *world, weft_Entity entity, Description *description) {
    const void *components[WATCHED_COMPONENTS] = {
        [COMPONENT_POSITION] = weft_Position_get(world, entity),
        [COMPONENT_ROTATION] = weft_Rotation_get(world, entity),
        [COMPONENT_BODY] = weft_Body_get(world, entity),
        [COMPONENT_CIRCLE] = weft_CircleCollider_get(world, entity),
        [COMPONENT_BOX] = weft_BoxCollider_get(world, entity),
        [COMPONENT_POLYGON] = weft_PolygonCollider_get(world, entity),
        [COMPONENT_CAPSULE] = weft_CapsuleCollider_get(world, entity),
        [COMPONENT_CHAIN] = weft_ChainCollider_get(world, entity),
        [COMPONENT_MATERIAL] = weft_Material_get(world, entity),
        [COMPONENT_SENSOR] = weft_get(world, entity, weft_Sensor_id(world)),
        [COMPONENT_CHARACTER] = weft_Character_get(world, entity),
        [COMPONENT_MIRRORED] = weft_get(world, entity, weft_Mirrored_id(world)),
        [COMPONENT_IN_MIRROR] = weft_get(world, entity, weft_InMirror_id(world)),
    };
    if (!components[COMPONENT_POSITION]) return false;
    weftp_describe(world, components, description);
    return true;
}

/* The first sibling from this one on that may be a part, or have one below it. */
static weft_Entity first_mounted(const weft_World *world, weft_Entity child) {
    for (; !weft_is_null(child); child = weft_next_sibling(world, child)) {
        const weft_LocalTransform *local = weft_LocalTransform_get(world, child);
        if (local && !weft_Body_has(world, child) &&
            is_usable_frame((Frame){{local->x, local->y}, local->angle}))
            break;
    }
    return child;
}

static weft_LocalTransform transform_of(const weft_World *world, weft_Entity child) {
    return weftp_acting_transform(world, child, weft_LocalTransform_get(world, child));
}

static Frame parent_frame(Frame child, weft_LocalTransform local) {
    float angle = child.angle - local.angle;
    return (Frame){sub(child.position, rotate(rotation(angle), vec(local.x, local.y))), angle};
}

/* Depth first. It undoes each LocalTransform on the way up, and so needs no stack. */
static void add_parts(const weft_World *world, weft_Entity body, MassSum *sum) {
    Frame frame = {{0, 0}, 0};
    for (weft_Entity entity = body, next;; entity = next) {
        next = first_mounted(world, weft_first_child(world, entity));
        for (; weft_is_null(next); entity = weft_parent(world, entity)) {
            if (weft_same(entity, body)) return;
            frame = parent_frame(frame, transform_of(world, entity));
            next = first_mounted(world, weft_next_sibling(world, entity));
        }
        frame = child_frame(frame, transform_of(world, next));
        Description part;
        if (weft_Part_has(world, next) && describe(world, next, &part))
            add_mass(sum, part.collider.flags, &part.detail, point_in(frame, part.detail.offset));
    }
}

/* False unless it is dynamic. `arm` is from its centre of mass to the point, or zero for NULL. */
static bool measure(const weft_World *world, weft_Entity entity, const Vec *point, Body *body,
                    Vec *arm) {
    Description own;
    if (!describe(world, entity, &own) || !(own.body.flags & IS_DYNAMIC)) return false;
    *body = own.body;
    *arm = vec(0, 0);
    if (!point) return true;
    MassSum parts = {0};
    add_parts(world, entity, &parts);
    if (parts.weight > 0) {
        add_mass(&parts, own.collider.flags, &own.detail, own.detail.offset);
        spread_mass(body, parts);
    }
    const weft_Position *position = weft_Position_get(world, entity);
    Frame frame = {{position->x, position->y}, weft_Rotation_get(world, entity)->angle};
    *arm = sub(*point, point_in(frame, body->pivot));
    return true;
}

/* point is NULL for the centre of mass. */
static bool apply_impulse(weft_World *world, weft_Entity entity, Vec impulse, const Vec *point) {
    Body body;
    Vec arm;
    entity = weft_body_of(world, entity);
    weft_Velocity *velocity = weft_Velocity_mut(world, entity);
    weft_Spin *spin = weft_Spin_mut(world, entity);
    if (!velocity || !spin || !measure(world, entity, point, &body, &arm)) return false;
    velocity->x += impulse.x * body.inverse_mass;
    velocity->y += impulse.y * body.inverse_mass;
    if (point) spin->rate += cross(arm, impulse) * body.inverse_inertia;
    return true;
}

static bool apply_force(weft_World *world, weft_Entity entity, Vec force, const Vec *point) {
    Body body;
    Vec arm;
    entity = weft_body_of(world, entity);
    weft_Force *total =
        measure(world, entity, point, &body, &arm) ? weft_Force_add(world, entity) : NULL;
    if (!total) return false;
    total->x += force.x;
    total->y += force.y;
    if (point) total->torque += cross(arm, force);
    return true;
}

bool weft_apply_impulse(weft_World *world, weft_Entity body, Vec impulse) {
    return apply_impulse(world, body, impulse, NULL);
}

bool weft_apply_impulse_at(weft_World *world, weft_Entity body, Vec impulse, Vec point) {
    return apply_impulse(world, body, impulse, &point);
}

bool weft_apply_force(weft_World *world, weft_Entity body, Vec force) {
    return apply_force(world, body, force, NULL);
}

bool weft_apply_force_at(weft_World *world, weft_Entity body, Vec force, Vec point) {
    return apply_force(world, body, force, &point);
}
