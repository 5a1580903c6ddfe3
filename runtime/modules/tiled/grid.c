/* Between cells and positions. */
#include <math.h>

#include "level.h"

weft_Vec2 weftp_grid_point(const weftp_LoadedMap *map, float x, float y) {
    weft_Vec2 cell = map->header->cell_size;
    if (!weftp_is_isometric(map)) return weft_vec2(x * cell.x, y * cell.y);
    return weft_vec2(map->header->origin_x + (x - y) * cell.x / 2, (x + y) * cell.y / 2);
}

weft_Vec2 weftp_grid_place(const weftp_LoadedMap *map, weft_Vec2 point) {
    weft_Vec2 cell = map->header->cell_size;
    float across = (point.x - map->header->origin_x) / cell.x, down = point.y / cell.y;
    return weftp_is_isometric(map) ? weft_vec2(down + across, down - across)
                                   : weft_vec2(across, down);
}

weft_Area weftp_grid_bounds(const weftp_LoadedMap *map, weftp_CellRect cells) {
    float left = (float)cells.x, right = left + (float)cells.width;
    float top = (float)cells.y, bottom = top + (float)cells.height;
    float x = weftp_grid_point(map, left, bottom).x, y = weftp_grid_point(map, left, top).y;
    return (weft_Area){x, y, weftp_grid_point(map, right, top).x - x,
                       weftp_grid_point(map, right, bottom).y - y};
}

int32_t weftp_whole_cell(float cells) {
    const int32_t beyond = WEFTP_FARTHEST_CELL + 1;
    return fabsf(cells) < (float)beyond ? (int32_t)floorf(cells) : cells > 0 ? beyond : -beyond;
}

static weft_Vec2 origin_of(const weftp_Level *level, const char *name) {
    const weftp_MapLayer *layer = weftp_layer_named(level->map, name);
    return layer ? weft_vec2_add(level->corner, layer->offset) : level->corner;
}

weft_MapCell weft_position_to_cell(const weft_World *world, weft_Entity map, const char *layer,
                                   weft_Vec2 position) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return (weft_MapCell){0, 0};
    weft_Vec2 place =
        weftp_grid_place(level.map, weft_vec2_sub(position, origin_of(&level, layer)));
    return (weft_MapCell){weftp_whole_cell(place.x), weftp_whole_cell(place.y)};
}

weft_Vec2 weft_cell_to_position(const weft_World *world, weft_Entity map, const char *layer, int x,
                                int y) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return weft_vec2(0, 0);
    return weft_vec2_add(origin_of(&level, layer),
                         weftp_grid_point(level.map, (float)x + 0.5f, (float)y + 0.5f));
}

weft_MapCell weft_map_size(const weft_World *world, weft_Entity map) {
    weftp_Level level;
    if (!weftp_find_level(world, map, &level)) return (weft_MapCell){0, 0};
    return (weft_MapCell){level.map->header->extent.width, level.map->header->extent.height};
}
