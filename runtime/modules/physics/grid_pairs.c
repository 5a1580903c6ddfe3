/* Finding the pairs of boxes that meet, within a grid and between two. */
#include "grid_scan.h"

/* One box, in search of others. */
typedef struct Seeker {
    const Pairing *pairing;
    const Grid *sought;
    uint32_t id;
    bool is_a;
} Seeker;

typedef struct Range {
    uint32_t first, end;
} Range;

static Range part_of(const Pairing *pairing, const Level *level) {
    uint64_t count = level->count;
    return (Range){level->first + (uint32_t)(count * pairing->part / pairing->parts),
                   level->first + (uint32_t)(count * (pairing->part + 1) / pairing->parts)};
}

static bool make_room(const Pairing *pairing, size_t more) {
    weftp_Heap *heap = pairing->heap;
    Pairs *pairs = pairing->pairs;
    if (pairs->count > pairs->limit) heap->exhausted = pairs->overflowed = true;
    return !heap->exhausted && WEFTP_RESERVE(heap, *pairs, pairs->count + more);
}

static void add_pair(void *context, uint32_t id) {
    const Seeker *seeker = context;
    Pairs *pairs = seeker->pairing->pairs;
    if (make_room(seeker->pairing, 1))
        pairs->items[pairs->count++] =
            seeker->is_a ? (Pair){seeker->id, id} : (Pair){id, seeker->id};
}

static WEFT_INLINE void take_pair(void *context, uint32_t at) {
    add_pair(context, ((const Seeker *)context)->sought->ids.items[at]);
}

/* Roughly, for each box of one level to search another. */
static float search_cost(const Level *seekers, const Level *sought) {
    float rows = seekers->cell.y / sought->cell.y + 2, columns = seekers->cell.x / sought->cell.x;
    return (float)seekers->count *
           lesser(rows * (columns + GRID_PAIRING_ROW_COST), (float)sought->mask);
}

/* A slanting wall or a chain fills little of its box, and what lies in the rest costs nothing. */
static bool seek_along_shape(Seeker *seeker, const Level *sought, float gap) {
    const Pairing *pairing = seeker->pairing;
    const float whole_way = 1;
    Probe probe = {.visit = add_pair, .context = seeker, .limit = &whole_way};
    uint32_t n = 0;
    for (; pairing->cover(pairing->context, seeker->id, n, &probe.area, &probe.motion); n++) {
        probe.area = grown(probe.area, gap);
        weftp_search_level(seeker->sought, sought, &probe);
    }
    return n > 0;
}

static void pair_levels(const Pairing *pairing, const Grid *grid_a, const Level *a,
                        const Grid *grid_b, const Level *b, float gap) {
    if (!bounds_meet(grown(a->bounds, gap), b->bounds)) return;
    bool giants = pairing->cover && b->count <= a->count &&
                  b->cell.x > GRID_GIANT_CELLS * a->cell.x &&
                  b->cell.y > GRID_GIANT_CELLS * a->cell.y;
    bool a_seeks = !giants && search_cost(a, b) <= search_cost(b, a);
    const Grid *grid = a_seeks ? grid_a : grid_b;
    Seeker seeker = {pairing, a_seeks ? grid_b : grid_a, 0, a_seeks};
    Scan scan = {.grid = seeker.sought, .level = a_seeks ? b : a, .context = &seeker};
    Range range = part_of(pairing, a_seeks ? a : b);
    for (uint32_t at = range.first; at < range.end && !pairing->heap->exhausted; at++) {
        if (is_struck_out(grid, at)) continue;
        seeker.id = grid->ids.items[at];
        if (giants && seek_along_shape(&seeker, a, gap)) continue;
        scan.area = grown(filed_bounds(grid, at), gap);
        scan_level(&scan, take_pair);
    }
}

/* Hits are noted without a branch, which would mostly be mispredicted, and listed in bulk. */
typedef struct Note {
    uint32_t seeker, below;
    /* WIDTH bits for the boxes after the seeker, then WIDTH for those from `below`. */
    uint32_t hits;
} Note;

static void list_notes(const Pairing *pairing, const Grid *grid, const Note *notes,
                       uint32_t count) {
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

static void pair_with_run(const Pairing *pairing, const Grid *grid, uint32_t box, uint32_t at,
                          uint32_t end) {
    if (pairing->heap->exhausted) return;
    Seeker seeker = {pairing, grid, grid->ids.items[box], true};
    scan_run(&(Scan){grid, NULL, filed_bounds(grid, box), &seeker}, at, end, NULL, take_pair);
}

/* Each box looks in the rest of its cell and the next, and in the three cells below. One vector
 * nearly always covers each of the two runs. */
static void pair_neighbours(const Pairing *pairing, const Grid *grid, const Level *level) {
    const uint32_t *starts = grid->starts.items + level->table;
    const uint32_t mask = level->mask, stride = level->stride, end = level->first + level->count;
    Range range = part_of(pairing, level);
    for (uint32_t first = range.first; first < range.end; first += GRID_CHUNK) {
        uint32_t size = range.end - first < GRID_CHUNK ? range.end - first : GRID_CHUNK;
        uint32_t slots[GRID_CHUNK], count = 0;
        Note notes[GRID_CHUNK];
        weftp_find_slots(grid, level, first, size, slots);
        for (uint32_t at = first; at < first + size; at++) {
            uint32_t slot = slots[at - first], under = (slot + stride - 1) & mask;
            uint32_t beside_end = end, below = starts[under], below_end = end;
            if (WEFT_RARELY(slot == mask))
                pair_with_run(pairing, grid, at, starts[0], starts[1]);
            else
                beside_end = starts[slot + 2];
            if (WEFT_RARELY(under + 2 > mask))
                pair_with_run(pairing, grid, at, starts[0], starts[under + 2 - mask]);
            else
                below_end = starts[under + 3];
            Bounds box = filed_bounds(grid, at);
            uint32_t hits = meeting(grid, at + 1, beside_end, box) |
                            meeting(grid, below, below_end, box) << WIDTH;
            notes[count] = (Note){at, below, hits};
            count += hits != 0;
            if (WEFT_RARELY(beside_end > at + 1 + WIDTH))
                pair_with_run(pairing, grid, at, at + 1 + WIDTH, beside_end);
            if (WEFT_RARELY(below_end > below + WIDTH))
                pair_with_run(pairing, grid, at, below + WIDTH, below_end);
        }
        list_notes(pairing, grid, notes, count);
    }
}

void weftp_pairs_within(const Pairing *pairing, const Grid *grid) {
    for (int i = 0; i < grid->level_count; i++) {
        pair_neighbours(pairing, grid, &grid->levels[i]);
        for (int j = 0; j < i; j++)
            pair_levels(pairing, grid, &grid->levels[i], grid, &grid->levels[j], 0);
    }
}

void weftp_pairs_between(const Pairing *pairing, const Grid *a, const Grid *b, float growth) {
    for (const Level *level = a->levels; level < a->levels + a->level_count; level++)
        for (int j = 0; j < b->level_count; j++)
            pair_levels(pairing, a, level, b, &b->levels[j],
                        growth * lesser(level->cell.x, level->cell.y));
}
