/* Building a grid: choose the levels, then one counting sort. */
#include <assert.h>
#include <float.h>

#include "grid.h"
#include "wide.h"

typedef struct SizeClass {
    Bounds bounds;
    Vec largest;
    uint32_t count;
} SizeClass;

static inline SizeClass no_boxes(void) { return (SizeClass){no_bounds(), {0, 0}, 0}; }

static inline Vec size_of(Bounds box) { return vec(box.right - box.left, box.bottom - box.top); }

/* Each class is twice the size of the last. Class 0 is for boxes that fit a chosen cell. */
static inline int class_of(Vec size, float cell_size) {
    float side = greater(size.x, size.y);
    uint32_t bits;
    memcpy(&bits, &side, sizeof bits);
    int exponent =
        (int)(bits >> (FLT_MANT_DIG - 1) & 0xff) - (FLT_MAX_EXP - 1) - GRID_SMALLEST_EXPONENT;
    if (side <= cell_size) return 0;
    return exponent < 1 ? 1 : exponent < GRID_SIZE_CLASSES ? exponent : GRID_SIZE_CLASSES - 1;
}

static inline void absorb(SizeClass *into, Bounds bounds, Vec size, uint32_t count) {
    into->bounds = joined(into->bounds, bounds);
    into->largest = vec(greater(into->largest.x, size.x), greater(into->largest.y, size.y));
    into->count += count;
}

static void take_census(const Ids *ids, const Bounds *bounds, float cell_size, SizeClass *classes) {
    for (int i = 0; i < GRID_SIZE_CLASSES; i++) classes[i] = no_boxes();
    /* Neighbours mostly share a class, so the current one is kept in registers. */
    int current = 0;
    SizeClass run = no_boxes();
    for (size_t i = 0; i < ids->count; i++) {
        Bounds box = bounds[ids->items[i]];
        int size_class = class_of(size_of(box), cell_size);
        if (size_class != current) {
            classes[current] = run;
            run = classes[current = size_class];
        }
        absorb(&run, box, size_of(box), 1);
    }
    classes[current] = run;
}

/* Copies the boxes' edges to the grid, in the order of ids, which is padded to a whole vector.
 * Returns them as one class, and the smallest of their longer sides. */
static WEFT_INLINE SizeClass spread_edges(Grid *grid, const Ids *ids, const Bounds *bounds,
                                          float *smallest) {
    WideBounds all = gather_bounds(bounds, ids->items);
    Wide widest = splat(0), tallest = splat(0), least = splat(INFINITY);
    float *left = grid->left, *top = grid->top, *right = grid->right, *bottom = grid->bottom;
    const uint32_t *items = ids->items;
    for (size_t at = 0, count = ids->count; at < count; at += WIDTH) {
        WideBounds box = gather_bounds(bounds, items + at);
        store(left + at, box.left);
        store(top + at, box.top);
        store(right + at, box.right);
        store(bottom + at, box.bottom);
        all = (WideBounds){wide_min(all.left, box.left), wide_min(all.top, box.top),
                           wide_max(all.right, box.right), wide_max(all.bottom, box.bottom)};
        widest = wide_max(widest, box.right - box.left);
        tallest = wide_max(tallest, box.bottom - box.top);
        least = wide_min(least, wide_max(box.right - box.left, box.bottom - box.top));
    }
    Wide results[] = {all.left, all.top, all.right, all.bottom, widest, tallest, least};
    float lanes[7][WIDTH];
    memcpy(lanes, results, sizeof lanes);
    SizeClass whole = no_boxes();
    *smallest = INFINITY;
    for (int i = 0; i < WIDTH; i++) {
        absorb(&whole, (Bounds){lanes[0][i], lanes[1][i], lanes[2][i], lanes[3][i]},
               vec(lanes[4][i], lanes[5][i]), 0);
        *smallest = lesser(*smallest, lanes[6][i]);
    }
    whole.count = (uint32_t)ids->count;
    return whole;
}

static void pad(Ids *ids) {
    for (size_t i = 0; i < GRID_PADDING; i++) ids->items[ids->count + i] = ids->items[0];
}

static WEFT_INLINE void find_slots(Level level, const float *WEFT_RESTRICT left,
                                   const float *WEFT_RESTRICT top, size_t count,
                                   uint32_t *WEFT_RESTRICT slots) {
    for (size_t i = 0; i < count; i++)
        slots[i] = slot_of(&level, cell_of(left[i], level.columns_per_pixel),
                           cell_of(top[i], level.rows_per_pixel));
}

static WEFT_AVX2 void find_slots_avx2(Level level, const float *left, const float *top,
                                      size_t count, uint32_t *slots) {
    find_slots(level, left, top, count, slots);
}

void weftp_find_slots(const Grid *grid, const Level *level, uint32_t first, uint32_t count,
                      uint32_t *slots) {
    if (grid->use_avx2)
        find_slots_avx2(*level, grid->left + first, grid->top + first, count, slots);
    else
        find_slots(*level, grid->left + first, grid->top + first, count, slots);
}

/* Small boxes join a level of larger ones unless they would crowd its cells. */
static int merge_classes(const SizeClass *classes, SizeClass *levels, uint8_t *level_of) {
    int count = 0;
    double crowding = 0, allowance = 0;
    for (int i = GRID_SIZE_CLASSES - 1; i >= 0; i--) {
        const SizeClass *here = &classes[i];
        if (!here->count) continue;
        double side = greater(greater(here->largest.x, here->largest.y), GRID_MIN_CELL);
        crowding += here->count / (side * side);
        if (!count || i == 0 || crowding > allowance) {
            levels[count++] = no_boxes();
            crowding = 0;
            allowance = ((double)GRID_CROWDING_PER_BOX * here->count + GRID_CROWDING_ALLOWANCE) /
                        (side * side);
        }
        absorb(&levels[count - 1], here->bounds, here->largest, here->count);
        level_of[i] = (uint8_t)(count - 1);
    }
    return count;
}

static Level plan_level(const SizeClass *boxes, float cell_size, uint32_t first, uint32_t table) {
    Level level = {.bounds = boxes->bounds, .first = first, .count = boxes->count, .table = table};
    float least = greater(cell_size, GRID_MIN_CELL);
    level.cell = scale(vec(greater(boxes->largest.x, least), greater(boxes->largest.y, least)),
                       GRID_ROUND_UP);
    level.columns_per_pixel = 1.0 / level.cell.x;
    level.rows_per_pixel = 1.0 / level.cell.y;
    uint32_t slots = GRID_MIN_SLOTS;
    while (slots < GRID_SLOTS_PER_BOX * (uint64_t)boxes->count) slots *= 2;
    level.mask = slots - 1;
    level.stride = (uint32_t)(slots * GRID_STRIDE) | 1;
    return level;
}

/* Most boxes belong to one level, so all are taken to, in bulk, and the others are put right. */
static void assign_slots(Grid *grid, const uint8_t *level_of, float cell_size) {
    const Level *fullest = grid->levels;
    uint32_t count = (uint32_t)grid->ids.count, *slots = grid->slots.items;
    for (int i = 1; i < grid->level_count; i++)
        if (grid->levels[i].count > fullest->count) fullest = &grid->levels[i];
    weftp_find_slots(grid, fullest, 0, count, slots);
    for (uint32_t i = 0; grid->level_count > 1 && i < count; i++) {
        const Level *level =
            &grid->levels[level_of[class_of(size_of(filed_bounds(grid, i)), cell_size)]];
        if (level != fullest) weftp_find_slots(grid, level, i, 1, slots + i);
        slots[i] += level->table;
    }
}

static void sort_by_slot(Grid *grid, const Ids *ids, uint32_t *places) {
    size_t count = ids->count;
    uint32_t *starts = grid->starts.items, *slots = grid->slots.items, *filed = grid->ids.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[slots[i]]++;
    uint32_t total = 0;
    for (size_t slot = 0, end = grid->starts.count; slot < end; slot++)
        starts[slot] = total += starts[slot];
    for (size_t i = count; i-- > 0;) {
        uint32_t at = --starts[slots[i]];
        filed[at] = ids->items[i];
        if (places) places[ids->items[i]] = at;
    }
}

static void file_pending(weftp_Heap *heap, Grid *grid, const Bounds *bounds, float cell_size,
                         uint32_t *places) {
    Ids *ids = &grid->pending;
    size_t count = ids->count, padded = count + GRID_PADDING;
    grid->level_count = 0;
    grid->ids.count = 0;
    if (!count || !WEFTP_RESERVE(heap, *ids, padded) || !WEFTP_RESERVE(heap, grid->ids, padded) ||
        !WEFTP_RESERVE(heap, grid->slots, count) || !WEFTP_RESERVE(heap, grid->edges, 4 * padded))
        return;
    float **edges[] = {&grid->left, &grid->top, &grid->right, &grid->bottom}, smallest;
    for (size_t i = 0; i < 4; i++) {
        *edges[i] = grid->edges.items + i * padded;
        memset(*edges[i] + count, 0, GRID_PADDING * sizeof(float));
    }

    SizeClass classes[GRID_SIZE_CLASSES], levels[GRID_SIZE_CLASSES];
    uint8_t level_of[GRID_SIZE_CLASSES] = {0};
    int level_count = 1;
    pad(ids);
    levels[0] = spread_edges(grid, ids, bounds, &smallest);
    if (greater(levels[0].largest.x, levels[0].largest.y) >
        greater(GRID_UNIFORM_RATIO * smallest, cell_size)) {
        take_census(ids, bounds, cell_size, classes);
        level_count = merge_classes(classes, levels, level_of);
    }
    uint32_t first = 0, table = 0;
    for (int i = 0; i < level_count; i++) {
        grid->levels[i] = plan_level(&levels[i], cell_size, first, table);
        first += levels[i].count;
        table += grid->levels[i].mask + 1;
    }
    assert(first == count);
    if (!WEFTP_RESIZE(heap, grid->starts, (size_t)table + 1)) return;
    grid->level_count = level_count;
    grid->ids.count = count;

    assign_slots(grid, level_of, cell_size);
    sort_by_slot(grid, ids, places);
    pad(&grid->ids);
    spread_edges(grid, &grid->ids, bounds, &smallest);
}

void weftp_build_grid(weftp_Heap *heap, Grid *grid, const Bounds *bounds, float cell_size,
                      uint32_t *places) {
    file_pending(heap, grid, bounds, cell_size, places);
    grid->pending.count = 0;
}

void weftp_release_grid(weftp_Heap *heap, Grid *grid) {
    WEFTP_RELEASE(heap, grid->pending);
    WEFTP_RELEASE(heap, grid->starts);
    WEFTP_RELEASE(heap, grid->ids);
    WEFTP_RELEASE(heap, grid->slots);
    WEFTP_RELEASE(heap, grid->edges);
}
