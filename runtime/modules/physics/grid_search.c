/* Finding boxes in a grid: in an area, along a motion, and in pairs. */
#include "grid.h"
#include "wide.h"

/* A bit for each of the boxes from `at`, at most WIDTH and none from `end` on, that meets area. */
static WEFT_INLINE unsigned meeting(const Grid *grid, uint32_t at, uint32_t end, Bounds area) {
    Wide across = wide_max(load(grid->left + at) - splat(area.right),
                           splat(area.left) - load(grid->right + at));
    Wide down = wide_max(load(grid->top + at) - splat(area.bottom),
                         splat(area.top) - load(grid->bottom + at));
    uint32_t lanes = end - at < WIDTH ? end - at : WIDTH;
    return lanes_at_most(wide_max(across, down), splat(0)) & ((1u << lanes) - 1);
}

typedef struct Search {
    const Grid *grid;
    const Level *level;
    Bounds area;
    Visitor *visit;
    void *context;
} Search;

/* Rows can share slots, so a box is taken only in the row that it belongs to, if one is given. */
static WEFT_INLINE void visit_run(const Search *search, uint32_t at, uint32_t end,
                                  const int32_t *row) {
    const Grid *grid = search->grid;
    for (; at < end; at += WIDTH) {
        for (unsigned hits = meeting(grid, at, end, search->area); hits; hits &= hits - 1) {
            uint32_t hit = at + weftp_lowest_bit(hits);
            if (!row || cell_of(grid->top[hit], search->level->rows_per_pixel) == *row)
                search->visit(search->context, grid->ids.items[hit]);
        }
    }
}

static void visit_level(const Search *search) {
    const Level *level = search->level;
    Bounds area = search->area, all = level->bounds;
    if (!bounds_meet(area, all)) return;
    if (level->count <= GRID_SCAN_VECTORS * WIDTH) {
        visit_run(search, level->first, level->first + level->count, NULL);
        return;
    }
    int32_t left = cell_of(greater(area.left, all.left), level->columns_per_pixel) - 1;
    int32_t right = cell_of(lesser(area.right, all.right), level->columns_per_pixel);
    int32_t top = cell_of(greater(area.top, all.top), level->rows_per_pixel) - 1;
    int32_t bottom = cell_of(lesser(area.bottom, all.bottom), level->rows_per_pixel);
    uint32_t columns = (uint32_t)(right - left) + 1, slots = level->mask + 1;
    if (((uint64_t)(bottom - top) + 1) * (columns + GRID_ROW_COST) >= slots) {
        visit_run(search, level->first, level->first + level->count, NULL);
        return;
    }
    const uint32_t *starts = search->grid->starts.items + level->table;
    for (int32_t row = top; row <= bottom; row++) {
        uint32_t first = slot_of(level, left, row), end = first + columns;
        visit_run(search, starts[first], starts[end < slots ? end : slots], &row);
        if (end > slots) visit_run(search, starts[0], starts[end - slots], &row);
    }
}

void weftp_visit_grid(const Grid *grid, Bounds area, Visitor *visit, void *context) {
    for (int i = 0; i < grid->level_count; i++)
        visit_level(&(Search){grid, &grid->levels[i], area, visit, context});
}

/* Narrows span to the time that the interval from low to high overlaps that from min to max. */
static void clip_axis(float low, float high, float motion, float min, float max, float *span) {
    if (motion == 0) return;
    float enter = (min - high) / motion, leave = (max - low) / motion;
    span[0] = greater(span[0], lesser(enter, leave) * GRID_ROUND_DOWN);
    span[1] = lesser(span[1], greater(enter, leave) * GRID_ROUND_UP);
}

void weftp_sweep_grid(const Grid *grid, Bounds area, Vec motion, const float *limit, Visitor *visit,
                      void *context) {
    for (int i = 0; i < grid->level_count; i++) {
        const Level *level = &grid->levels[i];
        if (fabsf(motion.x) <= level->cell.x && fabsf(motion.y) <= level->cell.y) {
            visit_level(&(Search){grid, level, swept(area, motion), visit, context});
            continue;
        }
        float span[2] = {0, lesser(*limit, 1)};
        clip_axis(area.left, area.right, motion.x, level->bounds.left, level->bounds.right, span);
        clip_axis(area.top, area.bottom, motion.y, level->bounds.top, level->bounds.bottom, span);
        float duration = span[1] - span[0];
        if (duration < 0) continue;
        float cells = duration * (fabsf(motion.x) / (level->cell.x + area.right - area.left) +
                                  fabsf(motion.y) / (level->cell.y + area.bottom - area.top));
        uint32_t pieces =
            1 + (cells < (float)level->count ? (uint32_t)(cells / GRID_CELLS_PER_PIECE) : 0);
        float from = span[0];
        for (uint32_t piece = 1; piece <= pieces && from <= *limit; piece++) {
            float to = span[0] + duration * ((float)piece / (float)pieces);
            Bounds part =
                joined(shifted(area, scale(motion, from)), shifted(area, scale(motion, to)));
            part = grown(part, GRID_SWEEP_SLACK * to * (fabsf(motion.x) + fabsf(motion.y)));
            visit_level(&(Search){grid, level, part, visit, context});
            from = to;
        }
    }
}

typedef struct Pairing {
    weftp_Heap *heap;
    Pairs *pairs;
    uint32_t seeker;
    bool seeker_is_a;
} Pairing;

static bool make_room(const Pairing *pairing, size_t more) {
    weftp_Heap *heap = pairing->heap;
    Pairs *pairs = pairing->pairs;
    if (pairs->count > pairs->limit) heap->exhausted = pairs->overflowed = true;
    return !heap->exhausted && WEFTP_RESERVE(heap, *pairs, pairs->count + more);
}

static void add_pair(void *context, uint32_t id) {
    Pairing *pairing = context;
    Pair pair = {pairing->seeker, id};
    if (!pairing->seeker_is_a) pair = (Pair){id, pairing->seeker};
    if (make_room(pairing, 1)) pairing->pairs->items[pairing->pairs->count++] = pair;
}

/* Roughly, for each box of one level to search another. */
static float search_cost(const Level *seekers, const Level *sought) {
    float rows = seekers->cell.y / sought->cell.y + 2, columns = seekers->cell.x / sought->cell.x;
    return (float)seekers->count *
           lesser(rows * (columns + GRID_PAIRING_ROW_COST), (float)sought->mask);
}

static void pair_levels(Pairing pairing, const Grid *grid_a, const Level *a, const Grid *grid_b,
                        const Level *b, float gap) {
    if (!bounds_meet(grown(a->bounds, gap), b->bounds)) return;
    pairing.seeker_is_a = search_cost(a, b) <= search_cost(b, a);
    const Grid *grid = pairing.seeker_is_a ? grid_a : grid_b;
    const Level *seekers = pairing.seeker_is_a ? a : b;
    Search search = {pairing.seeker_is_a ? grid_b : grid_a, pairing.seeker_is_a ? b : a,
                     seekers->bounds, add_pair, &pairing};
    for (uint32_t at = seekers->first; at < seekers->first + seekers->count; at++) {
        if (pairing.heap->exhausted) return;
        pairing.seeker = grid->ids.items[at];
        search.area = grown(filed_bounds(grid, at), gap);
        visit_level(&search);
    }
}

/* Hits are noted without a branch, which would mostly be mispredicted, and listed in bulk. */
typedef struct Note {
    uint32_t seeker, below;
    /* WIDTH bits for the boxes after the seeker, then WIDTH for those from `below`. */
    uint32_t hits;
} Note;

static void list_notes(Pairing *pairing, const Grid *grid, const Note *notes, uint32_t count) {
    Pairs *pairs = pairing->pairs;
    if (!count || !make_room(pairing, (size_t)count * 2 * WIDTH)) return;
    Pair *out = pairs->items + pairs->count;
    const uint32_t *ids = grid->ids.items;
    for (const Note *note = notes; note < notes + count; note++) {
        for (uint32_t hits = note->hits; hits; hits &= hits - 1) {
            uint32_t bit = weftp_lowest_bit(hits);
            uint32_t at = bit + (bit < WIDTH ? note->seeker + 1 : note->below - WIDTH);
            *out++ = (Pair){ids[note->seeker], ids[at]};
        }
    }
    pairs->count = (size_t)(out - pairs->items);
}

static void pair_with_run(Pairing *pairing, const Grid *grid, uint32_t seeker, uint32_t at,
                          uint32_t end) {
    if (pairing->heap->exhausted) return;
    pairing->seeker = grid->ids.items[seeker];
    visit_run(&(Search){grid, NULL, filed_bounds(grid, seeker), add_pair, pairing}, at, end, NULL);
}

/* Each box looks in the rest of its cell and the next, and in the three cells below. One vector
 * nearly always covers each of the two runs. */
static void pair_neighbours(Pairing pairing, const Grid *grid, const Level *level) {
    const uint32_t *starts = grid->starts.items + level->table;
    const uint32_t mask = level->mask, stride = level->stride, end = level->first + level->count;
    for (uint32_t first = level->first; first < end; first += GRID_CHUNK) {
        uint32_t slots[GRID_CHUNK], size = end - first < GRID_CHUNK ? end - first : GRID_CHUNK,
                                    count = 0;
        Note notes[GRID_CHUNK];
        weftp_find_slots(grid, level, first, size, slots);
        for (uint32_t at = first; at < first + size; at++) {
            uint32_t slot = slots[at - first], under = (slot + stride - 1) & mask;
            uint32_t beside_end = end, below = starts[under], below_end = end;
            if (WEFT_RARELY(slot == mask))
                pair_with_run(&pairing, grid, at, starts[0], starts[1]);
            else
                beside_end = starts[slot + 2];
            if (WEFT_RARELY(under + 2 > mask))
                pair_with_run(&pairing, grid, at, starts[0], starts[under + 2 - mask]);
            else
                below_end = starts[under + 3];
            Bounds box = filed_bounds(grid, at);
            uint32_t hits = meeting(grid, at + 1, beside_end, box) |
                            meeting(grid, below, below_end, box) << WIDTH;
            notes[count] = (Note){at, below, hits};
            count += hits != 0;
            if (WEFT_RARELY(beside_end > at + 1 + WIDTH))
                pair_with_run(&pairing, grid, at, at + 1 + WIDTH, beside_end);
            if (WEFT_RARELY(below_end > below + WIDTH))
                pair_with_run(&pairing, grid, at, below + WIDTH, below_end);
        }
        list_notes(&pairing, grid, notes, count);
    }
}

void weftp_pairs_within(weftp_Heap *heap, const Grid *grid, Pairs *pairs) {
    Pairing pairing = {heap, pairs, 0, true};
    for (int i = 0; i < grid->level_count; i++) {
        pair_neighbours(pairing, grid, &grid->levels[i]);
        for (int j = 0; j < i; j++)
            pair_levels(pairing, grid, &grid->levels[i], grid, &grid->levels[j], 0);
    }
}

void weftp_pairs_between(weftp_Heap *heap, const Grid *a, const Grid *b, float growth,
                         Pairs *pairs) {
    Pairing pairing = {heap, pairs, 0, true};
    for (const Level *level = a->levels; level < a->levels + a->level_count; level++)
        for (int j = 0; j < b->level_count; j++)
            pair_levels(pairing, a, level, b, &b->levels[j],
                        growth * lesser(level->cell.x, level->cell.y));
}
