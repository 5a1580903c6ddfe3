/* Which colliders some cells need. Boxes as wide as their cells merge along a row, and then those
 * that are also as high merge with equal ones in the next row. */
#include <math.h>

#include "level.h"

enum { MOST_COLLIDERS = 2000000, MOST_STRIPS = 8 /* of one tile that merge */ };

static uint64_t mix_floats(uint64_t sum, float a, float b) {
    uint64_t bits;
    memcpy(&bits, (const float[]){a + 0.0f, b + 0.0f}, sizeof bits); /* the sums turn -0 into 0 */
    return weft_mix(sum + bits);
}

static void measure(weftp_CellShape *shape) {
    uint64_t sum = mix_floats(shape->prefab, shape->radius, 0);
    shape->least = shape->most = shape->points[0];
    for (const weft_Vec2 *point = shape->points; point < shape->points + shape->count; point++) {
        shape->least = weft_vec2(fminf(shape->least.x, point->x), fminf(shape->least.y, point->y));
        shape->most = weft_vec2(fmaxf(shape->most.x, point->x), fmaxf(shape->most.y, point->y));
        if (!shape->is_box) sum = mix_floats(sum, point->x, point->y);
    }
    sum = mix_floats(mix_floats(sum, shape->least.x, shape->least.y), shape->most.x, shape->most.y);
    shape->kind = (uint32_t)sum;
}

/* Flipped and stretched as the tile is drawn: standing on the bottom left corner of its cell. */
static void fit_piece(const weftp_LoadedMap *map, const weftp_TileFacts *facts, uint32_t tile,
                      const weftp_MapPiece *piece, weftp_CellShape *shape) {
    bool diagonal = tile & WEFT_TILE_FLIP_DIAGONAL;
    double across = diagonal ? facts->size.y : facts->size.x;
    double down = diagonal ? facts->size.x : facts->size.y;
    double left = facts->tileset->offset.x;
    double top = map->header->cell_size.y - down + facts->tileset->offset.y;
    shape->radius = piece->radius * facts->size.x / facts->source.width;
    shape->is_box = piece->is_box;
    shape->count = piece->points.count;
    for (uint32_t i = 0; i < shape->count; i++) {
        weft_Vec2 point = map->points[piece->points.first + i];
        double u = (double)point.x * facts->size.x / facts->source.width;
        double v = (double)point.y * facts->size.y / facts->source.height;
        double x = diagonal ? v : u, y = diagonal ? u : v;
        shape->points[i] = weft_vec2((float)(left + (tile & WEFT_TILE_FLIP_X ? across - x : x)),
                                     (float)(top + (tile & WEFT_TILE_FLIP_Y ? down - y : y)));
    }
}

bool weftp_cell_shape(const weftp_LoadedMap *map, const weftp_MapLayer *layer, uint32_t tile,
                      uint32_t piece, weftp_CellShape *shape) {
    static const weftp_MapTile plain = {0};
    weftp_TileFacts facts;
    if (!(layer->flags & WEFTP_LAYER_MAY_COLLIDE) || !weftp_find_tile(map, tile, &facts))
        return false;
    const weftp_MapTile *own = facts.described ? facts.described : &plain;
    bool fills_cell = !own->pieces.count &&
                      (own->solidity == WEFTP_ALWAYS_SOLID || layer->flags & WEFTP_LAYER_SOLID);
    if (own->solidity == WEFTP_NEVER_SOLID || piece >= own->pieces.count + fills_cell) return false;
    shape->prefab = own->prefab ? own->prefab : layer->prefab;
    shape->is_whole_cell = fills_cell;
    if (fills_cell) {
        shape->radius = 0;
        shape->is_box = !weftp_is_isometric(map);
        shape->count = 2;
        shape->points[0] = weft_vec2(0, 0);
        shape->points[1] = map->header->cell_size;
    } else {
        fit_piece(map, &facts, tile, &map->pieces[own->pieces.first + piece], shape);
    }
    measure(shape);
    return true;
}

bool weftp_collide_alike(const weftp_LoadedMap *map, const weftp_MapLayer *layer, uint32_t a,
                         uint32_t b) {
    weftp_CellShape first, second;
    for (uint32_t piece = 0; a != b; piece++) {
        bool more = weftp_cell_shape(map, layer, a, piece, &first);
        if (more != weftp_cell_shape(map, layer, b, piece, &second)) return false;
        if (!more) break;
        if (first.kind != second.kind) return false;
    }
    return true;
}

typedef WEFTP_ARRAY(uint32_t) Places;

typedef struct Planner {
    weftp_Heap *heap;
    const weftp_LoadedMap *map;
    const weftp_MapLayer *layer;
    weftp_Plan *plan;
    /* Places in the plan: what may grow from the last cell, and from the last row and this one. */
    uint32_t strips[MOST_STRIPS], strip_count;
    Places above, beside;
} Planner;

static bool plan_cell(Planner *planner, int32_t x, int32_t y, uint32_t tile, int32_t run) {
    const weft_Vec2 cell = planner->map->header->cell_size;
    weftp_Plan *plan = planner->plan;
    uint32_t strips[MOST_STRIPS], count = 0;
    weftp_CellShape shape;
    for (uint32_t piece = 0; weftp_cell_shape(planner->map, planner->layer, tile, piece, &shape);
         piece++) {
        bool is_strip = shape.is_whole_cell || (shape.is_box && !weftp_is_isometric(planner->map) &&
                                                shape.least.x == 0 && shape.most.x == cell.x);
        is_strip &= count < MOST_STRIPS;
        weftp_Planned planned = {{x, y, is_strip ? run : 1, 1},
                                 (uint32_t)(planner->layer - planner->map->layers),
                                 tile,
                                 piece,
                                 shape.kind,
                                 is_strip && shape.least.y == 0 && shape.most.y == cell.y};
        uint32_t place = (uint32_t)plan->count;
        for (uint32_t i = 0; is_strip && i < planner->strip_count; i++) {
            const weftp_Planned *strip = &plan->items[planner->strips[i]];
            if (strip->kind == shape.kind && strip->cells.x + strip->cells.width == x)
                place = planner->strips[i];
        }
        if (is_strip) strips[count++] = place;
        if (place < plan->count) plan->items[place].cells.width += run;
        for (bool is_new = place == plan->count; is_new && planned.cells.x < x + run;
             planned.cells.x += planned.cells.width)
            if (plan->count == MOST_COLLIDERS || !WEFTP_PUSH(planner->heap, *plan, planned))
                return false;
    }
    memcpy(planner->strips, strips, count * sizeof *strips);
    planner->strip_count = count;
    return true;
}

/* Joins what the last row added, from `first` on, to its like in the row above. */
static bool stack_row(Planner *planner, size_t first) {
    weftp_Planned *items = planner->plan->items;
    size_t kept = first, above = 0;
    planner->beside.count = 0;
    for (size_t i = first; i < planner->plan->count; i++) {
        weftp_Planned row = items[i];
        const Places *uppers = &planner->above;
        while (row.stacks && above < uppers->count &&
               items[uppers->items[above]].cells.x < row.cells.x)
            above++;
        weftp_Planned *upper = above < uppers->count ? &items[uppers->items[above]] : NULL;
        uint32_t place = (uint32_t)kept;
        if (row.stacks && upper && upper->kind == row.kind && upper->cells.x == row.cells.x &&
            upper->cells.width == row.cells.width) {
            upper->cells.height++;
            place = uppers->items[above++];
        } else {
            items[kept++] = row;
        }
        if (row.stacks && !WEFTP_PUSH(planner->heap, planner->beside, place)) return false;
    }
    planner->plan->count = kept;
    Places spare = planner->above;
    planner->above = planner->beside;
    planner->beside = spare;
    return true;
}

static bool plan_row(Planner *planner, weftp_Cells *cells, weftp_CellRect area, int32_t y) {
    size_t first = planner->plan->count;
    planner->strip_count = 0;
    for (int32_t x = area.x, end = area.x + area.width, run; x < end; x += run) {
        if (!cells->level->changed.width && !weftp_chunk_at(planner->map, planner->layer, x, y)) {
            run = WEFTP_CHUNK_SIDE - (int32_t)((uint32_t)x % WEFTP_CHUNK_SIDE);
            continue;
        }
        uint32_t tile = weftp_read_cell(cells, x, y);
        for (run = 1; x + run < end && weftp_read_cell(cells, x + run, y) == tile;) run++;
        if (tile && !plan_cell(planner, x, y, tile, run)) return false;
    }
    return stack_row(planner, first);
}

bool weftp_plan_colliders(weftp_Heap *heap, weftp_Cells *cells, weftp_CellRect area,
                          weftp_Plan *plan) {
    Planner planner = {heap, cells->level->map, cells->layer, plan, .strip_count = 0};
    bool done = true;
    for (int32_t y = area.y; done && y < area.y + area.height; y++)
        done = plan_row(&planner, cells, area, y);
    WEFTP_RELEASE(heap, planner.above);
    WEFTP_RELEASE(heap, planner.beside);
    return done;
}

static bool list_by_block(weftp_Heap *heap, weftp_LoadedMap *map) {
    for (uint32_t i = 0; i < map->colliders.count; i++) {
        weftp_CellRect cells = map->colliders.items[i].cells;
        weftp_CellRect first = weftp_block_around(cells.x, cells.y), block = first;
        for (; block.y < cells.y + cells.height; block.y += WEFTP_BLOCK_SIDE) {
            for (block.x = first.x; block.x < cells.x + cells.width; block.x += WEFTP_BLOCK_SIDE) {
                weftp_Ranked entry = {weftp_block_code(map->colliders.items[i].layer, block), i, 0};
                if (!WEFTP_PUSH(heap, map->colliders_by_block, entry)) return false;
            }
        }
    }
    size_t count = map->colliders_by_block.count;
    if (!count) return true;
    WEFTP_ARRAY(weftp_Ranked) spare = {0};
    if (!WEFTP_RESERVE(heap, spare, count)) return false;
    weftp_Ranked *listed = map->colliders_by_block.items;
    memmove(listed, weftp_sort_ranked(listed, spare.items, count), count * sizeof *listed);
    WEFTP_RELEASE(heap, spare);
    return true;
}

bool weftp_plan_map(weftp_Heap *heap, weftp_LoadedMap *map) {
    const weftp_Level unchanged = {.map = map};
    for (const weftp_MapLayer *layer = map->layers; layer < map->layers + map->header->layers;
         layer++) {
        weftp_Cells cells = weftp_cells_of(NULL, &unchanged, layer);
        if (layer->flags & WEFTP_LAYER_MAY_COLLIDE &&
            !weftp_plan_colliders(heap, &cells, weftp_filled_cells(layer), &map->colliders))
            return false;
    }
    return list_by_block(heap, map);
}
