#include "services.h"

#include "physics_world.h"

/* Cells are counted towards zero, so the one at the origin is twice the size. */
static void span_of(float coordinate, double per_pixel, float *start, float *size) {
    int32_t cell = cell_of(coordinate, per_pixel);
    *start = (float)((cell - (cell <= 0)) / per_pixel);
    *size = (float)((1 + (cell == 0)) / per_pixel);
}

static void visit_level(const Grid *grid, const Level *level, bool moving, weftp_CellVisitor *visit,
                        void *context) {
    for (uint32_t at = level->first; at < level->first + level->count; at++) {
        weft_Rect cell;
        span_of(grid->left[at], level->columns_per_pixel, &cell.x, &cell.width);
        span_of(grid->top[at], level->rows_per_pixel, &cell.y, &cell.height);
        visit(context, cell, moving);
    }
}

static weft_Vec2 visit_cells(const weft_World *world, weftp_CellVisitor *visit, void *context) {
    const PhysicsWorld *physics = weftp_physics_to_query(world);
    weft_Vec2 size = {0, 0};
    if (!physics) return size;
    const Grid *const grids[3] = {&physics->broad_phase.settled, &physics->broad_phase.recent,
                                  &physics->broad_phase.moving};
    uint32_t most = 0;
    for (size_t i = 0; i < 3; i++) {
        for (int l = 0; l < grids[i]->level_count; l++) {
            const Level *level = &grids[i]->levels[l];
            visit_level(grids[i], level, grids[i] == &physics->broad_phase.moving, visit, context);
            if (level->count <= most) continue;
            most = level->count;
            size.x = (float)(1 / level->columns_per_pixel);
            size.y = (float)(1 / level->rows_per_pixel);
        }
    }
    return size;
}

const weftp_PhysicsServices weftp_physics_services = {visit_cells};
