/* Reading a level. Any system may do that without declaring it, since only exclusive ones change
 * these components, so the checks that bind the accessors in a debug build are off here. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include "level.h"

bool weftp_find_level(const weft_World *world, weft_Entity entity, weftp_Level *level) {
    const weft_TileMap *tile_map = weft_TileMap_get(world, entity);
    const weftp_LoadedMap *map = tile_map ? weftp_load_map(world, tile_map->map) : NULL;
    if (!map) return false;
    const weft_MapState *state = weft_MapState_get(world, entity);
    *level = (weftp_Level){entity, map, .bare = true};
    if (state && state->map == map->id) {
        const weftp_CellRect changed = {state->changed[0], state->changed[1], state->changed[2],
                                        state->changed[3]};
        level->changed = weftp_rect_overlap(weftp_map_room(map), changed);
        level->corner = state->corner;
        level->bare = state->bare;
    }
    /* In a step, another thread may be writing its Position. */
    if (!state || state->map != map->id || !weft_stepping(world)) {
        const weft_Position *position = weft_Position_get(world, entity);
        level->corner = weft_vec2(position->x, position->y);
    }
    return true;
}

void weftp_look_for_block(weftp_Cells *cells, int32_t x, int32_t y) {
    cells->block = weftp_block_around(x, y);
    weft_Entity block =
        weft_TileBlock_find(cells->world, cells->level->entity, cells->layer->key,
                            cells->block.x / WEFTP_BLOCK_SIDE, cells->block.y / WEFTP_BLOCK_SIDE);
    cells->changes = weft_TileChanges_get(cells->world, block);
}

uint32_t weft_tile_at(const weft_World *world, weft_Entity map, const char *layer, int x, int y) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return 0;
    weftp_Cells cells = weftp_cells_of(world, &level, weftp_layer_named(level.map, layer));
    return cells.layer ? weftp_read_cell(&cells, x, y) : 0;
}

static int32_t nearest_within(float cell, int32_t first, int32_t count) {
    int32_t whole = weftp_whole_cell(cell);
    return whole < first ? first : whole - first < count ? whole : first + count - 1;
}

bool weft_tile_behind(const weft_World *world, weft_Entity collider, weft_Vec2 point,
                      weft_TileHit *hit) {
    const weft_MapCollider *record = weft_MapCollider_get(world, collider);
    if (!record) return false;
    const weft_TileBlock *block = weft_TileBlock_get(world, weft_parent(world, collider));
    weftp_Level level;
    if (!weftp_find_level(world, block ? block->level : record->level, &level)) return false;
    weftp_Cells cells =
        weftp_cells_of(world, &level, weftp_layer_with_key(level.map, record->layer));
    weftp_CellRect area =
        weftp_rect_overlap(weftp_map_room(level.map),
                           (weftp_CellRect){record->x, record->y, record->width, record->height});
    if (!cells.layer || !area.width) return false;
    weft_Vec2 origin = weft_vec2_add(level.corner, cells.layer->offset);
    weft_Vec2 place = weftp_grid_place(level.map, weft_vec2_sub(point, origin));
    int32_t x = nearest_within(place.x, area.x, area.width),
            y = nearest_within(place.y, area.y, area.height);
    if (hit)
        *hit = (weft_TileHit){level.entity, level.map->texts + cells.layer->about.name, x, y,
                              weftp_read_cell(&cells, x, y)};
    return true;
}

weft_Entity weft_map_object(const weft_World *world, weft_Entity map, uint32_t id) {
    for (weft_map_objects_Iter it = weft_map_objects_iter(world); weft_map_objects_next(&it);)
        if (it.map_object->id == id && weft_same(it.map_object->level, map)) return it.entity;
    return weft_null_entity();
}
