/* Changing tiles. */
#include "core/core.h"
#include "level.h"

weftp_CellRect weftp_cells_of_block(const weft_TileBlock *block) {
    const int32_t side = WEFTP_BLOCK_SIDE, reach = WEFTP_FARTHEST_CELL / WEFTP_BLOCK_SIDE;
    if (!weftp_rect_has((weftp_CellRect){-reach, -reach, 2 * reach, 2 * reach}, block->column,
                        block->row))
        return (weftp_CellRect){0, 0, 0, 0};
    return (weftp_CellRect){block->column * side, block->row * side, side, side};
}

void weftp_note_bounds(weft_World *world, const weftp_Level *level) {
    weftp_CellRect cells = weftp_rect_around(level->map->header->extent, level->changed);
    weft_Area bounds = weftp_grid_bounds(level->map, cells);
    bounds.x += level->corner.x;
    bounds.y += level->corner.y;
    weft_TileMap_mut(world, level->entity)->bounds = bounds;
}

static void note_change(weftp_Filling *filling, weftp_CellRect area) {
    weftp_Level *level = &filling->level;
    weftp_CellRect grown = weftp_rect_around(level->changed, area);
    if (grown.width == level->changed.width && grown.height == level->changed.height) return;
    level->changed = grown;
    const int32_t numbers[] = {grown.x, grown.y, grown.width, grown.height};
    weft_MapState *state = weft_MapState_mut(filling->world, level->entity);
    assert(state); /* the level is open */
    memcpy(state->changed, numbers, sizeof numbers);
    if (level->map->header->flags & WEFTP_INFINITE) weftp_note_bounds(filling->world, level);
}

/* New tiles for a rectangle, row by row. */
typedef struct Edit {
    const weftp_MapLayer *layer;
    weftp_CellRect area;
    const uint32_t *tiles;
} Edit;

/* A tile that is as the editor left it is no change. */
static void record_tile(weft_TileChanges *changes, uint64_t bit, uint32_t tile, bool is_authored) {
    uint32_t *tiles = changes->tiles.items, place = weftp_count_bits(changes->cells & (bit - 1));
    size_t later = weftp_count_bits(changes->cells & ~bit & ~(bit - 1)) * sizeof tile;
    bool had = changes->cells & bit;
    memmove(tiles + place + !is_authored, tiles + place + had, later);
    if (!is_authored) tiles[place] = tile;
    changes->cells = is_authored ? changes->cells & ~bit : changes->cells | bit;
    changes->tiles.count = weftp_count_bits(changes->cells);
}

static weft_Entity add_block(weftp_Filling *filling, weft_TileBlock place) {
    weft_Entity block = weft_spawn(filling->world);
    if (weft_TileBlock_set(filling->world, block, place) &&
        weft_set_parent(filling->world, block, place.level))
        return block;
    weft_destroy(filling->world, block);
    return weft_null_entity();
}

static bool edit_block(weftp_Filling *filling, const Edit *edit, weftp_CellRect square) {
    weft_World *world = filling->world;
    const weftp_LoadedMap *map = filling->level.map;
    weft_TileBlock place = {filling->level.entity, edit->layer->key, square.x / WEFTP_BLOCK_SIDE,
                            square.y / WEFTP_BLOCK_SIDE};
    weft_Entity block =
        weft_TileBlock_find(world, place.level, place.layer, place.column, place.row);
    const weft_TileChanges *before = weft_TileChanges_get(world, block);
    weft_TileChanges changes = before ? *before : weft_TileChanges_default();
    weftp_Cells cells = {world, &filling->level, edit->layer, square, before};
    weftp_CellRect area = weftp_rect_overlap(square, edit->area);
    bool differs = false, collides_otherwise = false;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t *row = edit->tiles + (size_t)(y - edit->area.y) * (size_t)edit->area.width;
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            uint32_t tile = row[x - edit->area.x], old = weftp_read_cell(&cells, x, y);
            tile = tile & WEFT_TILE_ID ? tile : 0;
            if (tile == old) continue;
            differs = true;
            collides_otherwise =
                collides_otherwise || !weftp_collide_alike(map, edit->layer, tile, old);
            record_tile(&changes, weftp_block_bit(x, y), tile,
                        tile == weftp_authored_tile(map, edit->layer, x, y));
        }
    }
    if (!differs) return true;
    if (!changes.cells && !changes.collides) return weft_destroy(world, block), true;
    if (!before) block = add_block(filling, place);
    if (!weft_TileChanges_set(world, block, changes)) return false;
    note_change(filling, area);
    return !collides_otherwise || weftp_rebuild_block(filling, block);
}

static bool is_allowed(const weftp_LoadedMap *map, const Edit *edit) {
    weftp_CellRect room = weftp_map_room(map), area = edit->area;
    if (!edit->layer || !(edit->layer->flags & WEFTP_LAYER_HAS_CELLS) || !edit->tiles ||
        area.width <= 0 || area.height <= 0 || !weftp_rect_has(room, area.x, area.y) ||
        !weftp_rect_has(room, (int64_t)area.x + area.width - 1, (int64_t)area.y + area.height - 1))
        return false;
    weftp_TileFacts facts;
    uint32_t known = 0;
    for (size_t i = 0; i < (size_t)area.width * (size_t)area.height; i++) {
        uint32_t id = edit->tiles[i] & WEFT_TILE_ID;
        if (id && id != known && !weftp_find_tile(map, id, &facts)) return false;
        known = id;
    }
    return true;
}

bool weft_set_tiles(weft_World *world, weft_Entity map, const char *layer, int x, int y, int width,
                    int height, const uint32_t *tiles) {
    weftp_Filling filling = {.world = world};
    if (!weftp_find_level(world, map, &filling.level)) return false;
    const Edit edit = {weftp_layer_named(filling.level.map, layer), {x, y, width, height}, tiles};
    if (!is_allowed(filling.level.map, &edit) || !weftp_open_level(world, map, &filling.level))
        return false;
    weftp_CellRect first = weftp_block_around(x, y), square = first;
    for (; square.y < y + height; square.y += WEFTP_BLOCK_SIDE) {
        for (square.x = first.x; square.x < x + width; square.x += WEFTP_BLOCK_SIDE) {
            if (edit_block(&filling, &edit, square)) continue;
            weft_fail(world, "out of memory while changing the tiles of a map");
            return false;
        }
    }
    return true;
}

bool weft_set_tile(weft_World *world, weft_Entity map, const char *layer, int x, int y,
                   uint32_t tile) {
    return weft_set_tiles(world, map, layer, x, y, 1, 1, &tile);
}
