/* A draw system may ask where any entity appears without declaring it, so the checks that bind
 * the generated accessors in a debug build are off here. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include "pose.h"

#include "family.h"
#include "space/frames.h"

/* The entity that a LocalTransform holds it to, or the null entity. */
static weft_Entity holder_of(const weft_World *world, weft_Entity entity) {
    return weft_LocalTransform_has(world, entity) ? weft_parent(world, entity) : weft_null_entity();
}

static weftp_Pose in_frame(weftp_Pose frame, weftp_Pose pose) {
    return (weftp_Pose){weftp_point_in_frame(frame.at, frame.angle, pose.at),
                        frame.angle + pose.angle};
}

/* A child that does not glide on its own is wherever its parent is drawn. */
weftp_Pose weftp_pose_between_steps(const weft_World *world, weft_Entity entity, float alpha) {
    weftp_Pose within = {{0, 0}, 0};
    const weft_LastPose *last = weft_LastPose_get(world, entity);
    int depth = 0;
    for (; depth < WEFTP_LONGEST_CLIMB && !(last && last->valid); depth++) {
        weft_Entity holder = holder_of(world, entity);
        if (weft_is_null(holder)) break;
        weft_LocalTransform local =
            weftp_acting_transform(world, entity, weft_LocalTransform_get(world, entity));
        within = in_frame((weftp_Pose){{local.x, local.y}, local.angle}, within);
        entity = holder;
        last = weft_LastPose_get(world, entity);
    }
    const weft_Position *position = weft_Position_get(world, entity);
    weftp_Pose pose = {position ? weftp_blend_position(position, last, alpha) : (weft_Vec2){0, 0},
                       weftp_blend_angle(weft_Rotation_get(world, entity), last, alpha)};
    return depth ? in_frame(pose, within) : pose;
}

static bool moves_with(const weft_World *world, weft_Entity entity, weft_Entity leader) {
    for (int depth = 0; depth < WEFTP_LONGEST_CLIMB && !weft_is_null(entity); depth++) {
        if (weft_same(entity, leader)) return true;
        entity = holder_of(world, entity);
    }
    return false;
}

weft_Vec2 weft_drawn_position(const weft_Canvas *canvas, weft_Entity entity) {
    weft_Vec2 at = weftp_pose_between_steps(canvas->world, entity, canvas->view.alpha).at;
    if (weft_is_null(canvas->followed) || !moves_with(canvas->world, entity, canvas->followed))
        return at;
    return weft_vec2_add(at, canvas->followed_shift);
}

bool weftp_camera_in_front(const weft_World *world, weft_Entity camera, weft_Entity other) {
    int order = weft_Camera_get(world, camera)->order;
    int other_order = weft_Camera_get(world, other)->order;
    if (order != other_order) return order > other_order;
    return weftp_own_rank(world, camera) > weftp_own_rank(world, other);
}
