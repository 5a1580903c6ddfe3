/* What physics shows the inspector. */
#ifndef WEFTP_PHYSICS_SERVICES_H
#define WEFTP_PHYSICS_SERVICES_H

#include "core/core.h"
#include "weft_physics.h"

typedef void weftp_CellVisitor(void *context, weft_Rect cell, bool moving);

typedef struct weftp_PhysicsServices {
    /* Between steps: calls back with the cell that each collider is filed under. Gives the size of
     * the cells that hold the most, or zero. */
    weft_Vec2 (*visit_cells)(const weft_World *world, weftp_CellVisitor *visit, void *context);
} weftp_PhysicsServices;

/* NULL in a world without physics. */
static inline const weftp_PhysicsServices *weftp_physics_of(const weft_World *world) {
    return weftp_services(world, weft_physics_Module);
}

#endif
