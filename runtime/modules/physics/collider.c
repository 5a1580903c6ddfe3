/* What follows from a collider's pose and its family. */
#include "collider.h"

#include "joint.h"

Bounds weftp_turned_bounds(const PhysicsWorld *physics, uint32_t id) {
    const Collider *collider = collider_of(physics, id);
    Pose pose = physics->poses.items[id];
    if (collider->kind == SHAPE_BOX) return box_bounds(collider, pose);
    if (collider->kind > SHAPE_CIRCLE && collider->kind != SHAPE_CAPSULE)
        return weftp_place_figure(detail_of(physics, id)->figure, pose.centre, pose.turn,
                                  collider->margin +
                                      (collider->kind == SHAPE_CHAIN ? CHAIN_RADIUS : 0));
    float radius = collider->half.x + collider->margin, line = collider->half.y - collider->half.x;
    return bounds_around(
        pose.centre, vec(radius + line * fabsf(pose.turn.y), radius + line * fabsf(pose.turn.x)));
}

bool weftp_are_kin(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    int first = collider_flags(physics, a), second = collider_flags(physics, b);
    if ((first | second) & IS_CHILD &&
        weft_same(detail_of(physics, a)->mount, detail_of(physics, b)->mount))
        return true;
    return first & second & IS_JOINTED && !((first | second) & IS_SENSOR) &&
           joint_keeps_apart(physics, body_of(physics, a), body_of(physics, b));
}
