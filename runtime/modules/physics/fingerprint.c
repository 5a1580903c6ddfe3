/* Hashing colliders with their bodies. */
#include "fingerprint.h"

#include "body.h"

static uint32_t collider_fingerprint(const PhysicsWorld *physics, uint32_t id) {
    const Collider *collider = collider_of(physics, id);
    const ColliderDetail *detail = detail_of(physics, id);
    uint32_t body = body_of(physics, id);
    uint64_t hash = (uint64_t)(collider->flags & FINGERPRINT_FLAGS) << 16 |
                    (uint64_t)collider->kind << 8 | collider->layer;
    hash = hash_pair(hash_pair(weft_mix(hash), centre_of(physics, id)), collider->half);
    hash = hash_pair(hash, vec(angle_of(physics, body), body_at(physics, body)->inverse_mass));
    hash = hash_pair(hash, vec(collider->root_friction, detail->restitution));
    if (collider->flags & IS_ATTACHED) hash = hash_pair(hash, turn_of(physics, id));
    if (collider->flags & IS_CONVEYOR) hash = hash_pair(hash, vec(detail->surface_speed, 0));
    if (collider->flags & IS_DYNAMIC && is_compound(physics, body))
        hash = hash_pair(hash, vec(detail->weight, 0));
    if (collider->flags & IS_ONE_WAY) hash = hash_pair(hash, one_way_direction(physics, id));
    if (collider->flags & IS_DYNAMIC) {
        float gravity_scale = COMPONENT(weft_Body, physics, body, COMPONENT_BODY)->gravity_scale;
        hash = hash_pair(hash, scale(physics->gravity, gravity_scale));
    }
    if (collider->kind == SHAPE_POLYGON) {
        const Shape *hull = &detail->figure->hull;
        for (int i = 0; i < hull->count; i++) hash = hash_pair(hash, hull->corners[i]);
    }
    return (uint32_t)(has_pieces(collider) ? hash ^ detail->figure->print : hash);
}

/* A sum, so that the order of the colliders cannot matter. */
uint32_t weftp_body_fingerprint(const PhysicsWorld *physics, uint32_t body) {
    uint32_t sum = body_at(physics, body)->joints_print;
    EACH_COLLIDER(id, physics, body)
    sum += collider_fingerprint(physics, id);
    return sum;
}

uint32_t weftp_pair_fingerprint(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    return (collider_fingerprint(physics, a) * 3 + collider_fingerprint(physics, b)) | 1;
}

uint32_t weftp_anchor_fingerprint(const PhysicsWorld *physics, uint32_t body) {
    if (body == NONE) return 0;
    return (uint32_t)hash_pair(hash_pair(0, position_of(physics, body)),
                               vec(angle_of(physics, body), 0));
}
