/* Finding boxes in a grid: in an area, and along a motion. */
#include "grid_scan.h"

typedef struct Search {
    const Grid *grid;
    const Probe *probe;
    Bounds area;    /* at the start */
    Vec per_motion; /* finite, even along an axis that it does not move on */
} Search;

static WEFT_INLINE void take_box(void *context, uint32_t at) {
    const Search *search = context;
    search->probe->visit(search->probe->context, search->grid->ids.items[at]);
}

/* The fractions of the motion between which the area meets a box. It errs on the long side. */
typedef struct Span {
    float enter, leave;
} Span;

static WEFT_INLINE Span span_in(const Search *search, Bounds box) {
    Bounds area = search->area;
    Vec first = {(box.left - area.right) * search->per_motion.x,
                 (box.top - area.bottom) * search->per_motion.y};
    Vec last = {(box.right - area.left) * search->per_motion.x,
                (box.bottom - area.top) * search->per_motion.y};
    float enter = greater(lesser(first.x, last.x), lesser(first.y, last.y));
    float leave = lesser(greater(first.x, last.x), greater(first.y, last.y));
    return (Span){greater(enter * GRID_ROUND_DOWN, 0),
                  lesser(leave * GRID_ROUND_UP, lesser(*search->probe->limit, 1))};
}

static WEFT_INLINE void take_box_on_the_way(void *context, uint32_t at) {
    const Search *search = context;
    Span span = span_in(search, filed_bounds(search->grid, at));
    if (span.enter <= span.leave) take_box(context, at);
}

static float finite_inverse(float x) {
    return 1 / (fabsf(x) > GRID_LEAST_MOTION ? x : GRID_LEAST_MOTION);
}

static void sweep_level(Search *search, const Level *level) {
    Vec motion = search->probe->motion;
    Bounds area = search->area;
    Span span = span_in(search, level->bounds);
    float duration = span.leave - span.enter;
    if (!(duration >= 0)) return;
    float cells = duration * (fabsf(motion.x) / (level->cell.x + area.right - area.left) +
                              fabsf(motion.y) / (level->cell.y + area.bottom - area.top));
    uint32_t pieces = 1;
    if (level->count > GRID_SCAN_BOXES && cells < (float)level->count)
        pieces += (uint32_t)(cells / GRID_CELLS_PER_PIECE);
    float from = span.enter, per_piece = duration / (float)pieces;
    for (uint32_t piece = 1; piece <= pieces && from <= *search->probe->limit; piece++) {
        float to = span.enter + per_piece * (float)piece;
        Bounds part = joined(shifted(area, scale(motion, from)), shifted(area, scale(motion, to)));
        part = grown(part, GRID_SWEEP_SLACK * to * (fabsf(motion.x) + fabsf(motion.y)));
        scan_level(&(Scan){search->grid, level, part, search}, take_box_on_the_way);
        from = to;
    }
}

void weftp_search_level(const Grid *grid, const Level *level, const Probe *probe) {
    Search search = {grid, probe, probe->area, {0, 0}};
    if (probe->growth)
        search.area = grown(search.area, probe->growth * lesser(level->cell.x, level->cell.y));
    if (probe->limit) {
        search.per_motion = vec(finite_inverse(probe->motion.x), finite_inverse(probe->motion.y));
        sweep_level(&search, level);
    } else {
        scan_level(&(Scan){grid, level, search.area, &search}, take_box);
    }
}

void weftp_search_grid(const Grid *grid, const Probe *probe) {
    for (int i = 0; i < grid->level_count; i++) weftp_search_level(grid, &grid->levels[i], probe);
}
