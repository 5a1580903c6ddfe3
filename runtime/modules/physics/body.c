/* Making a body from its components, and keeping its colliders in step with it. */
#include "body.h"

static int flags_from(const void *const *components) {
    const weft_Body *settings = components[COMPONENT_BODY];
    if (!settings || settings->type == weft_BodyType_static)
        return components[COMPONENT_LOCAL_TRANSFORM] ? 0 : IS_STATIC;
    if (components[COMPONENT_CHARACTER]) return IS_DYNAMIC | IS_CHARACTER | HAS_FIXED_ROTATION;
    int flags = settings->type == weft_BodyType_kinematic ? IS_KINEMATIC : IS_DYNAMIC;
    if (settings->bullet) flags |= IS_BULLET;
    if (settings->fixed_rotation) flags |= HAS_FIXED_ROTATION;
    return flags;
}

Body weftp_describe_body(const void *const *components, const Collider *collider,
                         const Shape *shape) {
    const weft_Body *settings = components[COMPONENT_BODY];
    Body body = {.radius = outer_radius(collider), .flags = (uint16_t)flags_from(components)};
    if (!settings || !(body.flags & IS_DYNAMIC)) return body;
    body.inverse_mass = settings->mass > 0 ? 1 / clamp(settings->mass, MIN_MASS, MAX_MASS) : 1;
    float unit_inertia = collider->kind == SHAPE_NONE ? 1 : weftp_unit_inertia(shape);
    if (!(body.flags & HAS_FIXED_ROTATION)) body.inverse_inertia = body.inverse_mass / unit_inertia;
    return body;
}

static uint16_t with_flag(int flags, int flag, bool set) {
    return (uint16_t)(set ? flags | flag : flags & ~flag);
}

void weftp_set_body_flag(PhysicsWorld *physics, uint32_t body, int flag, bool set) {
    assert(!(flag & COLLIDER_FLAGS));
    body_at(physics, body)->flags = with_flag(body_flags(physics, body), flag, set);
    for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
        collider_of(physics, id)->flags = with_flag(collider_flags(physics, id), flag, set);
}
