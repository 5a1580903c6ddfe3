#include "services.h"

#include "collider.h"
#include "concave.h"
#include "joint_spec.h"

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

static void visit_pieces(const weft_PolygonCollider *polygon, weftp_PieceVisitor *visit,
                         void *context) {
    const Vec *points = polygon->points.items;
    Shape hull, pieces[MAX_CONVEX_PIECES];
    Ring ring;
    if (weftp_make_polygon(&hull, points, polygon->points.count) != OUTLINE_CONCAVE ||
        !weftp_make_ring(&ring, points, (int)polygon->points.count))
        return;
    int count = weftp_cut_ring(&ring, pieces);
    for (const Shape *piece = pieces; piece < pieces + count; piece++) {
        Vec corners[MAX_CORNERS];
        for (int i = 0; i < piece->count; i++) corners[i] = add(piece->centre, piece->corners[i]);
        visit(context, corners, (size_t)piece->count);
    }
}

static bool joint_ends(const weft_World *world, weft_Entity joint, weftp_JointEnd ends[2]) {
    if (!weft_JointLoad_has(world, joint)) return false;
    const void *components[JOINT_TYPES] = {
        [JOINT_HINGE] = weft_HingeJoint_get(world, joint),
        [JOINT_DISTANCE] = weft_DistanceJoint_get(world, joint),
        [JOINT_SLIDER] = weft_SliderJoint_get(world, joint),
        [JOINT_WHEEL] = weft_WheelJoint_get(world, joint),
        [JOINT_WELD] = weft_WeldJoint_get(world, joint),
        [JOINT_TARGET] = weft_TargetJoint_get(world, joint),
    };
    for (int type = 0; type < JOINT_TYPES; type++) {
        if (!components[type]) continue;
        JointSpec spec;
        if (!weftp_read_joint((JointType)type, components[type], &spec)) return false;
        ends[0] = (weftp_JointEnd){spec.a, spec.anchor_a};
        ends[1] = (weftp_JointEnd){spec.b, spec.anchor_b};
        return true;
    }
    return false;
}

const weftp_PhysicsServices weftp_physics_services = {visit_cells, visit_pieces, joint_ends,
                                                      weft_body_of};
