/* A spatial index: uniform grids of bounding boxes, one for each class of size.
 *
 * A box is filed under the cell of its top left corner, in a level whose cells are at least its
 * size. Cell (x, y) lives in slot x + y * stride of a table that wraps around, so the world needs
 * no bounds, memory follows the number of boxes, and a row of cells is one run of memory.
 *
 * Results come in no useful order: callers sort them or break ties by entity. */
#ifndef WEFTP_GRID_H
#define WEFTP_GRID_H

#include "ids.h"
#include "vec.h"

/* Spare items after the last box, so that a whole vector can be loaded from any. */
enum { GRID_PADDING = 8 };

/* The boxes of one range of sizes, and the cells that suit them. */
typedef struct Level {
    Bounds bounds;
    Vec cell;
    double columns_per_pixel, rows_per_pixel;
    uint32_t first, count; /* boxes */
    uint32_t table, mask, stride;
} Level;

typedef struct Grid {
    Level levels[GRID_SIZE_CLASSES];
    int level_count;
    bool use_avx2; /* set by its owner */
    Ids starts;    /* each level's table: where the boxes of each slot begin */
    Ids ids, slots;
    WEFTP_ARRAY(float) edges;
    float *left, *top, *right, *bottom; /* parts of edges, in the order of ids */
} Grid;

typedef struct Pair {
    uint32_t a, b;
} Pair;
typedef struct Pairs {
    Pair *items;
    size_t count, capacity;
    size_t limit;    /* a search that finds more gives up, and marks the heap as exhausted */
    bool overflowed; /* that has happened */
} Pairs;

typedef void Visitor(void *context, uint32_t id);

static inline int32_t cell_of(float coordinate, double per_pixel) {
    double cell = coordinate * per_pixel, limit = GRID_MAX_CELL_INDEX;
    double size = fabs(cell) < limit ? fabs(cell) : limit;
    return (int32_t)copysign(size, cell);
}

static inline uint32_t slot_of(const Level *level, int32_t column, int32_t row) {
    return ((uint32_t)column + (uint32_t)row * level->stride) & level->mask;
}

static inline Bounds filed_bounds(const Grid *grid, uint32_t at) {
    return (Bounds){grid->left[at], grid->top[at], grid->right[at], grid->bottom[at]};
}

/* grid.c: files bounds[id] for each id. cell_size 0 is automatic. */
void weftp_build_grid(weftp_Heap *heap, Grid *grid, Ids *ids, const Bounds *bounds,
                      float cell_size);
/* The slots, within a level, of some boxes from `first` on. */
void weftp_find_slots(const Grid *grid, const Level *level, uint32_t first, uint32_t count,
                      uint32_t *slots);
void weftp_release_grid(weftp_Heap *heap, Grid *grid);

/* grid_search.c */

/* Visits each box that meets the area, once. */
void weftp_visit_grid(const Grid *grid, Bounds area, Visitor *visit, void *context);
/* Visits, perhaps repeatedly, each box that the area meets before it has made *limit of the
 * motion. The visitor may lower the limit. */
void weftp_sweep_grid(const Grid *grid, Bounds area, Vec motion, const float *limit, Visitor *visit,
                      void *context);
/* Appends every pair of boxes that meet; a few may come twice. */
void weftp_pairs_within(weftp_Heap *heap, const Grid *grid, Pairs *pairs);
/* Appends every pair that would meet if a's boxes grew by `growth` times their shorter side, and
 * perhaps some that are a little further apart. */
void weftp_pairs_between(weftp_Heap *heap, const Grid *a, const Grid *b, float growth,
                         Pairs *pairs);

#endif
