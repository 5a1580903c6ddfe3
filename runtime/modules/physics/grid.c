/* Building a grid: choose the levels, then one counting sort. */
#include "grid.h"
#include "wide.h"

typedef struct SizeClass {
    Bounds bounds;
    Vec largest;
    uint32_t count;
} SizeClass;

static const SizeClass NO_BOXES = {{INFINITY, INFINITY, -INFINITY, -INFINITY}, {0, 0}, 0};

static inline Vec size_of(Bounds box) { return vec(box.right - box.left, box.bottom - box.top); }

/* Each class is twice the size of the last. Class 0 is for boxes that fit a chosen cell. */
static inline int class_of(Vec size, float cell_size) {
    float side = greater(size.x, size.y);
    uint32_t bits;
    memcpy(&bits, &side, sizeof bits);
    int exponent = (int)(bits >> 23 & 0xff) - 127 + 8;
    if (side <= cell_size) return 0;
    return exponent < 1 ? 1 : exponent < SIZE_CLASSES ? exponent : SIZE_CLASSES - 1;
}

static inline void absorb(SizeClass *into, Bounds bounds, Vec size, uint32_t count) {
    into->bounds = joined(into->bounds, bounds);
    into->largest = vec(greater(into->largest.x, size.x), greater(into->largest.y, size.y));
    into->count += count;
}

static void take_census(const Ids *ids, const Bounds *bounds, float cell_size, SizeClass *classes) {
    for (int i = 0; i < SIZE_CLASSES; i++) classes[i] = NO_BOXES;
    /* Neighbours mostly share a class, so the current one is kept in registers. */
    int current = 0;
    SizeClass run = NO_BOXES;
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
    SizeClass whole = NO_BOXES;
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

void weftp_find_slots(const Memory *memory, const Grid *grid, const Level *level, uint32_t first,
                      uint32_t count, uint32_t *slots) {
    if (weft_use_avx2(memory->world))
        find_slots_avx2(*level, grid->left + first, grid->top + first, count, slots);
    else
        find_slots(*level, grid->left + first, grid->top + first, count, slots);
}

/* Small boxes join a level of larger ones unless they would crowd its cells. */
static int merge_classes(const SizeClass *classes, SizeClass *levels, uint8_t *level_of) {
    int count = 0;
    double crowding = 0, allowance = 0;
    for (int i = SIZE_CLASSES - 1; i >= 0; i--) {
        const SizeClass *here = &classes[i];
        if (!here->count) continue;
        double side = greater(greater(here->largest.x, here->largest.y), 1e-3f);
        crowding += here->count / (side * side);
        if (!count || i == 0 || crowding > allowance) {
            levels[count++] = NO_BOXES;
            crowding = 0;
            allowance = (6.0 * here->count + 32) / (side * side);
        }
        absorb(&levels[count - 1], here->bounds, here->largest, here->count);
        level_of[i] = (uint8_t)(count - 1);
    }
    return count;
}

static Level plan_level(const SizeClass *boxes, float cell_size, uint32_t first, uint32_t table) {
    Level level = {.bounds = boxes->bounds, .first = first, .count = boxes->count, .table = table};
    /* The slack covers the rounding of a box's size. */
    float least = greater(cell_size, 1e-3f);
    level.cell =
        scale(vec(greater(boxes->largest.x, least), greater(boxes->largest.y, least)), 1.0001f);
    level.columns_per_pixel = 1.0 / level.cell.x;
    level.rows_per_pixel = 1.0 / level.cell.y;
    uint32_t slots = 16;
    while (slots < 2 * (uint64_t)boxes->count) slots *= 2;
    level.mask = slots - 1;
    level.stride = (uint32_t)(slots * 0.6180339887) | 1;
    return level;
}

/* Most boxes belong to one level, so all are taken to, in bulk, and the others are put right. */
static void assign_slots(const Memory *memory, Grid *grid, const uint8_t *level_of,
                         float cell_size) {
    const Level *fullest = grid->levels;
    uint32_t count = (uint32_t)grid->ids.count, *slots = grid->slots.items;
    for (int i = 1; i < grid->level_count; i++)
        if (grid->levels[i].count > fullest->count) fullest = &grid->levels[i];
    weftp_find_slots(memory, grid, fullest, 0, count, slots);
    for (uint32_t i = 0; grid->level_count > 1 && i < count; i++) {
        const Level *level =
            &grid->levels[level_of[class_of(size_of(filed_bounds(grid, i)), cell_size)]];
        if (level != fullest) weftp_find_slots(memory, grid, level, i, 1, slots + i);
        slots[i] += level->table;
    }
}

static void sort_by_slot(Grid *grid, const Ids *ids) {
    size_t count = ids->count;
    uint32_t *starts = grid->starts.items, *slots = grid->slots.items, *filed = grid->ids.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[slots[i]]++;
    uint32_t total = 0;
    for (size_t slot = 0, end = grid->starts.count; slot < end; slot++)
        starts[slot] = total += starts[slot];
    for (size_t i = count; i-- > 0;) filed[--starts[slots[i]]] = ids->items[i];
}

void weftp_build_grid(Memory *memory, Grid *grid, Ids *ids, const Bounds *bounds, float cell_size) {
    size_t count = ids->count, padded = count + GRID_PADDING;
    grid->level_count = 0;
    grid->ids.count = 0;
    if (!count || !RESERVE(memory, *ids, padded) || !RESERVE(memory, grid->ids, padded) ||
        !RESERVE(memory, grid->slots, count) || !RESERVE(memory, grid->edges, 4 * padded))
        return;
    float **edges[] = {&grid->left, &grid->top, &grid->right, &grid->bottom}, smallest;
    for (size_t i = 0; i < 4; i++) {
        *edges[i] = grid->edges.items + i * padded;
        memset(*edges[i] + count, 0, GRID_PADDING * sizeof(float));
    }

    SizeClass classes[SIZE_CLASSES], levels[SIZE_CLASSES];
    uint8_t level_of[SIZE_CLASSES] = {0};
    int level_count = 1;
    pad(ids);
    levels[0] = spread_edges(grid, ids, bounds, &smallest);
    if (greater(levels[0].largest.x, levels[0].largest.y) > greater(2 * smallest, cell_size)) {
        take_census(ids, bounds, cell_size, classes);
        level_count = merge_classes(classes, levels, level_of);
    }
    uint32_t first = 0, table = 0;
    for (int i = 0; i < level_count; i++) {
        grid->levels[i] = plan_level(&levels[i], cell_size, first, table);
        first += levels[i].count;
        table += grid->levels[i].mask + 1;
    }
    if (!RESIZE(memory, grid->starts, (size_t)table + 1)) return;
    grid->level_count = level_count;
    grid->ids.count = count;

    assign_slots(memory, grid, level_of, cell_size);
    sort_by_slot(grid, ids);
    pad(&grid->ids);
    spread_edges(grid, &grid->ids, bounds, &smallest);
}

void weftp_release_grid(Memory *memory, Grid *grid) {
    RELEASE(memory, grid->starts);
    RELEASE(memory, grid->ids);
    RELEASE(memory, grid->slots);
    RELEASE(memory, grid->edges);
}
