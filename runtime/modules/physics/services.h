/* What physics shows the inspector. */
#ifndef WEFTP_PHYSICS_SERVICES_H
#define WEFTP_PHYSICS_SERVICES_H

#include "core/core.h"
#include "weft_physics.h"

typedef void weftp_CellVisitor(void *context, weft_Rect cell, bool moving);

typedef void weftp_PieceVisitor(void *context, const weft_Vec2 *corners, size_t count);

/* One side of a joint. The anchor is in the frame of the body; a null body is the world. */
typedef struct weftp_JointEnd {
    weft_Entity body;
    weft_Vec2 anchor;
} weftp_JointEnd;

typedef struct weftp_PhysicsServices {
    /* Between steps: calls back with the cell that each collider is filed under. Gives the size of
     * the cells that hold the most, or zero. */
    weft_Vec2 (*visit_cells)(const weft_World *world, weftp_CellVisitor *visit, void *context);
    /* Calls back with each convex piece of a concave polygon, in the frame of its points. */
    void (*visit_pieces)(const weft_PolygonCollider *polygon, weftp_PieceVisitor *visit,
                         void *context);
    /* False unless the entity is a joint. */
    bool (*joint_ends)(const weft_World *world, weft_Entity joint, weftp_JointEnd ends[2]);
    weft_Entity (*body_of)(const weft_World *world, weft_Entity collider);
} weftp_PhysicsServices;

/* NULL in a world without physics. */
static inline const weftp_PhysicsServices *weftp_physics_of(const weft_World *world) {
    return weftp_services(world, weft_physics_Module);
}

#endif
