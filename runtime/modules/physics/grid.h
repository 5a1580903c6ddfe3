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
    int level_count;
    bool use_avx2; /* set by its owner */
    Ids starts;    /* each level's table: where the boxes of each slot begin */
    Ids ids, slots;
    Ids pending; /* what the next build files */
    WEFTP_ARRAY(float) edges;
    float *left, *top, *right, *bottom; /* parts of edges, in the order of ids */
    Level levels[GRID_SIZE_CLASSES];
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

/* A search. Without a limit, it visits each box that meets the area, once. With one it visits,
 * perhaps repeatedly, each that the area meets before it has made *limit of the motion. The visitor
 * may lower the limit. */
typedef struct Probe {
    Bounds area;
    Visitor *visit;
    void *context;
    Vec motion;
    const float *limit;
    float growth; /* also finds the boxes that it would if each grew by this share of its shorter
                     side */
} Probe;

/* Gives the n-th of some probes that together cover the shape within a box, or else false. */
typedef bool Coverer(const void *context, uint32_t id, uint32_t n, Bounds *area, Vec *motion);

/* A search for pairs, or one of several equal parts of it. */
typedef struct Pairing {
    weftp_Heap *heap;
    Pairs *pairs;
    uint32_t part, parts;
    Coverer *cover; /* for the boxes of the second grid, or NULL */
    const void *context;
} Pairing;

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

/* A box that is struck out keeps its place, and meets nothing. */
static inline void strike_out(Grid *grid, uint32_t at) { grid->right[at] = -INFINITY; }
static inline bool is_struck_out(const Grid *grid, uint32_t at) {
    return grid->right[at] == -INFINITY;
}

/* grid.c: files bounds[id] for each pending id, and notes where in places[id], unless that is NULL.
 * cell_size 0 is automatic. */
void weftp_build_grid(weftp_Heap *heap, Grid *grid, const Bounds *bounds, float cell_size,
                      uint32_t *places);
/* The slots, within a level, of some boxes from `first` on. */
void weftp_find_slots(const Grid *grid, const Level *level, uint32_t first, uint32_t count,
                      uint32_t *slots);
void weftp_release_grid(weftp_Heap *heap, Grid *grid);

/* grid_search.c */
void weftp_search_level(const Grid *grid, const Level *level, const Probe *probe);
void weftp_search_grid(const Grid *grid, const Probe *probe);

/* grid_pairs.c: appends every pair of boxes that meet; a few may come twice. */
void weftp_pairs_within(const Pairing *pairing, const Grid *grid);
/* Appends every pair that would meet if a's boxes grew by `growth` times their shorter side, and
 * perhaps some that are a little further apart. */
void weftp_pairs_between(const Pairing *pairing, const Grid *a, const Grid *b, float growth);

#endif
