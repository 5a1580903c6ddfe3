/* What the searches of a grid share: going through the boxes that meet an area. */
#ifndef WEFTP_GRID_SCAN_H
#define WEFTP_GRID_SCAN_H

#include "grid.h"
#include "wide.h"

/* A bit for each of the boxes from `at`, at most WIDTH and none from `end` on, that meets area. */
WIDE unsigned meeting(const Grid *grid, uint32_t at, uint32_t end, Bounds area) {
    Wide across = wide_max(load(grid->left + at) - splat(area.right),
                           splat(area.left) - load(grid->right + at));
    Wide down = wide_max(load(grid->top + at) - splat(area.bottom),
                         splat(area.top) - load(grid->bottom + at));
    uint32_t lanes = end - at < WIDTH ? end - at : WIDTH;
    return lanes_at_most(wide_max(across, down), splat(0)) & ((1u << lanes) - 1);
}

/* Is given a box's place in the grid. Being a constant, it is inlined. */
typedef void Taker(void *context, uint32_t at);

typedef struct Scan {
    const Grid *grid;
    const Level *level;
    Bounds area;
    void *context;
} Scan;

/* Rows can share slots, so a box is taken only in the row that it belongs to, if one is given. */
WIDE void scan_run(const Scan *scan, uint32_t at, uint32_t end, const int32_t *row, Taker *take) {
    const Grid *grid = scan->grid;
    for (; at < end; at += WIDTH) {
        for (unsigned hits = meeting(grid, at, end, scan->area); hits; hits &= hits - 1) {
            uint32_t hit = at + weftp_lowest_bit(hits);
            if (!row || cell_of(grid->top[hit], scan->level->rows_per_pixel) == *row)
                take(scan->context, hit);
        }
    }
}

/* Takes each box once. */
WIDE void scan_level(const Scan *scan, Taker *take) {
    const Level *level = scan->level;
    Bounds area = scan->area, all = level->bounds;
    if (!bounds_meet(area, all)) return;
    if (level->count <= GRID_SCAN_BOXES) {
        scan_run(scan, level->first, level->first + level->count, NULL, take);
        return;
    }
    int32_t left = cell_of(greater(area.left, all.left), level->columns_per_pixel) - 1;
    int32_t right = cell_of(lesser(area.right, all.right), level->columns_per_pixel);
    int32_t top = cell_of(greater(area.top, all.top), level->rows_per_pixel) - 1;
    int32_t bottom = cell_of(lesser(area.bottom, all.bottom), level->rows_per_pixel);
    uint32_t columns = (uint32_t)(right - left) + 1, slots = level->mask + 1;
    if (((uint64_t)(bottom - top) + 1) * (columns + GRID_ROW_COST) >= slots) {
        scan_run(scan, level->first, level->first + level->count, NULL, take);
        return;
    }
    const uint32_t *starts = scan->grid->starts.items + level->table;
    for (int32_t row = top; row <= bottom; row++) {
        uint32_t first = slot_of(level, left, row), end = first + columns;
        scan_run(scan, starts[first], starts[end < slots ? end : slots], &row, take);
        if (WEFT_RARELY(end > slots)) scan_run(scan, starts[0], starts[end - slots], &row, take);
    }
}

#endif
