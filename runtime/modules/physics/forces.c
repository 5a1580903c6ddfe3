/* Impulses and forces. These work on the components, so they hold for a body spawned just now. */
#include "row.h"

/* False unless the entity is a dynamic body. centre is its centre of mass. */
static bool describe_body(const weft_World *world, weft_Entity entity, Body *mass, Vec *centre) {
    const weft_Position *position = weft_Position_get(world, entity);
    const void *components[WATCHED_COMPONENTS] = {
        [COMPONENT_POSITION] = position,
        [COMPONENT_ROTATION] = weft_Rotation_get(world, entity),
        [COMPONENT_BODY] = weft_Body_get(world, entity),
        [COMPONENT_CIRCLE] = weft_CircleCollider_get(world, entity),
        [COMPONENT_BOX] = weft_BoxCollider_get(world, entity),
        [COMPONENT_POLYGON] = weft_PolygonCollider_get(world, entity),
        [COMPONENT_CHARACTER] = weft_Character_get(world, entity),
    };
    if (!position || !components[COMPONENT_BODY]) return false;
    Shape shape;
    RowDescription row = weftp_describe_row(world, components, &shape);
    *mass = row.body;
    *centre = add(vec(position->x, position->y), rotate(row.collider.turn, row.collider.offset));
    return row.body.flags & IS_DYNAMIC;
}

/* point is NULL for the centre of mass. */
static bool apply_impulse(weft_World *world, weft_Entity body, Vec impulse, const Vec *point) {
    Body mass;
    Vec centre;
    weft_Velocity *velocity = weft_Velocity_mut(world, body);
    weft_Spin *spin = weft_Spin_mut(world, body);
    if (!velocity || !spin || !describe_body(world, body, &mass, &centre)) return false;
    velocity->x += impulse.x * mass.inverse_mass;
    velocity->y += impulse.y * mass.inverse_mass;
    if (point) spin->rate += cross(sub(*point, centre), impulse) * mass.inverse_inertia;
    return true;
}

static bool apply_force(weft_World *world, weft_Entity body, Vec force, const Vec *point) {
    Body mass;
    Vec centre;
    weft_Force *total =
        describe_body(world, body, &mass, &centre) ? weft_Force_add(world, body) : NULL;
    if (!total) return false;
    total->x += force.x;
    total->y += force.y;
    if (point) total->torque += cross(sub(*point, centre), force);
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
