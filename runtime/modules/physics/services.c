#include "services.h"

#include "collider.h"

/* Cells are counted towards zero, so the one at the origin is twice the size. */
static void span_of(float coordinate, double per_pixel, float *start, float *size) {
    int32_t cell = cell_of(coordinate, per_pixel);
    *start = (float)((cell - (cell <= 0)) / per_pixel);
    *size = (float)((1 + (cell == 0)) / per_pixel);
}

static void visit_level(const PhysicsWorld *physics, const Grid *grid, const Level *level,
                        weftp_CellVisitor *visit, void *context) {
    for (uint32_t at = level->first; at < level->first + level->count; at++) {
        if (is_struck_out(grid, at)) continue;
        weft_Rect cell;
        span_of(grid->left[at], level->columns_per_pixel, &cell.x, &cell.width);
        span_of(grid->top[at], level->rows_per_pixel, &cell.y, &cell.height);
        visit(context, cell, is_moving(physics, grid->ids.items[at]));
    }
}

static weft_Vec2 visit_cells(const weft_World *world, weftp_CellVisitor *visit, void *context) {
    const PhysicsWorld *physics = weftp_physics_to_query(world);
    weft_Vec2 size = {0, 0};
    uint32_t most = 0;
    for (int tier = 0; physics && tier <= TIERS; tier++) {
        const Shelf *shelf =
            tier < TIERS ? &physics->broad_phase.tiers[tier] : &physics->broad_phase.moving;
        EACH_BIT (layer, shelf->layers) {
            const Grid *grid = shelf->grids[layer];
            for (const Level *level = grid->levels; level < grid->levels + grid->level_count;
                 level++) {
                visit_level(physics, grid, level, visit, context);
                if (level->count <= most) continue;
                most = level->count;
                size = level->cell;
            }
        }
    }
    return size;
}

const weftp_PhysicsServices weftp_physics_services = {visit_cells};
