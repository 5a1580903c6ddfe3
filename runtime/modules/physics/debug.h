/* What physics shows the inspector. */
#ifndef WEFTP_DEBUG_H
#define WEFTP_DEBUG_H

#include <weft/canvas.h>

/* Between steps: calls back with the cell that each collider is filed under. Gives the size of
 * the cells that hold the most, or zero. */
typedef void weftp_CellVisitor(void *context, weft_Rect cell, bool moving);
weft_Vec2 weftp_visit_cells(const weft_World *world, weftp_CellVisitor *visit, void *context);

#endif
