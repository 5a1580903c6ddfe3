/* Building a grid: choose the levels, then one counting sort. */
#include "grid.h"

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

static void file_boxes(Grid *grid, const Ids *ids, const Bounds *bounds, float cell_size,
                       const uint8_t *level_of) {
    size_t count = ids->count;
    uint32_t *starts = grid->starts.items, *slots = grid->slots.items, *filed = grid->ids.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        Bounds box = bounds[ids->items[i]];
        const Level *level = grid->levels;
        if (grid->level_count > 1) level += level_of[class_of(size_of(box), cell_size)];
        slots[i] = level->table + slot_of(level, cell_of(box.left, level->columns_per_pixel),
                                          cell_of(box.top, level->rows_per_pixel));
    }
    for (size_t i = 0; i < count; i++) starts[slots[i]]++;
    uint32_t total = 0;
    for (size_t slot = 0, end = grid->starts.count; slot < end; slot++)
        starts[slot] = total += starts[slot];
    for (size_t i = count; i-- > 0;) filed[--starts[slots[i]]] = ids->items[i];

    size_t padded = count + GRID_PADDING;
    float *left = grid->left = grid->edges.items, *top = grid->top = left + padded;
    float *right = grid->right = top + padded, *bottom = grid->bottom = right + padded;
    for (size_t at = 0; at < count; at++) {
        Bounds box = bounds[filed[at]];
        left[at] = box.left;
        top[at] = box.top;
        right[at] = box.right;
        bottom[at] = box.bottom;
    }
    for (size_t at = count; at < padded; at++) left[at] = top[at] = right[at] = bottom[at] = 0;
}

void weftp_build_grid(Memory *memory, Grid *grid, const Ids *ids, const Bounds *bounds,
                      float cell_size) {
    grid->level_count = 0;
    grid->ids.count = 0;
    if (!ids->count) return;
    SizeClass classes[SIZE_CLASSES], levels[SIZE_CLASSES];
    uint8_t level_of[SIZE_CLASSES] = {0};
    take_census(ids, bounds, cell_size, classes);
    int level_count = merge_classes(classes, levels, level_of);
    uint32_t first = 0, table = 0;
    for (int i = 0; i < level_count; i++) {
        grid->levels[i] = plan_level(&levels[i], cell_size, first, table);
        first += levels[i].count;
        table += grid->levels[i].mask + 1;
    }
    if (!RESIZE(memory, grid->starts, (size_t)table + 1) ||
        !RESIZE(memory, grid->slots, ids->count) ||
        !RESIZE(memory, grid->edges, 4 * (ids->count + GRID_PADDING)) ||
        !RESIZE(memory, grid->ids, ids->count))
        return;
    grid->level_count = level_count;
    file_boxes(grid, ids, bounds, cell_size, level_of);
}

void weftp_release_grid(Memory *memory, Grid *grid) {
    RELEASE(memory, grid->starts);
    RELEASE(memory, grid->ids);
    RELEASE(memory, grid->slots);
    RELEASE(memory, grid->edges);
}
