/* A parent's frame, for the modules that work out where its children are. */
#ifndef WEFTP_SPACE_FRAMES_H
#define WEFTP_SPACE_FRAMES_H

#include "weft_space.h"

/* Needs no lookups: what an entity has cannot change while parallel systems run. */
static inline bool weftp_has(const weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    return weftp_locate(world, entity, &slot) &&
           weftp_present(weftp_column_at(world, id, slot), slot);
}

/* False promises that nothing is mirrored. */
bool weftp_has_had_mirrors(const weft_World *world);

static inline bool weftp_is_mirrored(const weft_World *world, weft_Entity entity) {
    return weftp_has(world, entity, weft_Mirrored_id(world)) !=
           weftp_has(world, entity, weft_InMirror_id(world));
}

/* A child's LocalTransform as it acts, which is reflected in a mirrored frame. */
static inline weft_LocalTransform weftp_acting_transform(const weft_World *world, weft_Entity child,
                                                         const weft_LocalTransform *local) {
    if (!weftp_has(world, child, weft_InMirror_id(world))) return *local;
    return (weft_LocalTransform){-local->x, local->y, -local->angle};
}

static inline weft_Vec2 weftp_point_in_frame(weft_Vec2 origin, float angle, weft_Vec2 point) {
    float cosine = angle == 0 ? 1 : weft_cos(angle), sine = angle == 0 ? 0 : weft_sin(angle);
    return (weft_Vec2){origin.x + (cosine * point.x - sine * point.y),
                       origin.y + (sine * point.x + cosine * point.y)};
}

/* Whether a child has the Position and Rotation that its LocalTransform gives it now. */
bool weftp_is_in_place(const weft_World *world, weft_Entity child, weft_Entity parent,
                       const weft_LocalTransform *local);

#endif
