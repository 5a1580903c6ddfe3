/* Draws the part of a map that a camera sees. */
#include "level.h"
#include "render/show.h"
#include "render/sprite.h"
#include "weft_tiled/show_map_tiles.h"
#include "weft_tiled/show_maps.h"

/* Under the map's first layer, unless a property moves that. */
enum { BACKGROUND_LAYER = -1001, PLACEHOLDER_SIZE = 64, MAX_REPEATS = 1024 };

/* Tiles that the game has put far apart could otherwise take for ever, with all of them in view. */
enum { MOST_CHANGED_CELLS_ACROSS = 8192 };

/* What a tile shows now. */
typedef struct Look {
    uint32_t id;
    bool shows;
    weftp_Region region;
    weft_Vec2 size, offset;
} Look;

typedef struct Painting {
    weft_Canvas *canvas;
    const weftp_LoadedMap *map;
    weftp_Brush brush;
    uint64_t milliseconds;
    uint32_t image_number; /* of the image below, from 1 */
    weftp_Image image;
    Look look; /* the last */
} Painting;

typedef struct Span {
    int first, end;
} Span;

static Painting start_painting(weft_Canvas *canvas, weft_Map id) {
    const weftp_LoadedMap *map = weftp_load_map(canvas->world, id);
    double seconds = (double)weft_step_count(canvas->world) * canvas->step_seconds;
    return (Painting){.canvas = canvas, .map = map, .milliseconds = (uint64_t)(seconds * 1000)};
}

static bool select_image(Painting *painting, uint32_t number) {
    if (painting->image_number == number) return true;
    const weftp_MapImage *wanted = &painting->map->images[number - 1];
    const weftp_Image *image = weftp_load_image_file(
        painting->canvas, painting->map->texts + wanted->file, wanted->color_key);
    if (!image) return false;
    painting->image = *image;
    painting->image_number = number;
    return true;
}

static bool find_look(Painting *painting, Look *look) {
    const weftp_LoadedMap *map = painting->map;
    weftp_TileFacts facts;
    if (!weftp_find_tile(map, look->id, &facts)) return false;
    if (facts.described && facts.described->frames.count) {
        const weftp_MapFrame *frame = &map->frames[facts.described->frames.first];
        uint64_t time = painting->milliseconds % frame[facts.described->frames.count - 1].end;
        while (time >= frame->end) frame++;
        if (!weftp_find_local_tile(map, facts.tileset, frame->local_id, &facts)) return false;
    }
    if (!select_image(painting, facts.image)) return false;
    weftp_Cutout cut = {.region = painting->image.region};
    if (!weftp_crop_cutout(&cut, facts.source, painting->image.missing)) return false;
    look->region = cut.region;
    look->size = facts.size;
    look->offset = facts.tileset->offset;
    return true;
}

/* NULL if it shows nothing. */
static const Look *look_of(Painting *painting, uint32_t tile) {
    Look *look = &painting->look;
    if (look->id != (tile & WEFT_TILE_ID)) {
        look->id = tile & WEFT_TILE_ID;
        look->shows = find_look(painting, look);
    }
    return look->shows ? look : NULL;
}

/* Each edge is rounded from its place in the map, so neighbours share it at any zoom. */
static void paint_box(const Painting *painting, weft_Vec2 origin, weft_Rect box, uint32_t flips,
                      const weftp_Region *region) {
    float scale = painting->brush.mapping.scale;
    float left = weftp_snap(origin.x + box.x * scale), top = weftp_snap(origin.y + box.y * scale);
    float right = weftp_snap(origin.x + (box.x + box.width) * scale);
    float bottom = weftp_snap(origin.y + (box.y + box.height) * scale);
    float x0 = flips & WEFT_TILE_FLIP_X ? right : left,
          x1 = flips & WEFT_TILE_FLIP_X ? left : right;
    float y0 = flips & WEFT_TILE_FLIP_Y ? bottom : top,
          y1 = flips & WEFT_TILE_FLIP_Y ? top : bottom;
    if (flips & WEFT_TILE_FLIP_DIAGONAL)
        weftp_paint(&painting->brush, (const float[]){x0, x0, x1, x1},
                    (const float[]){y0, y1, y1, y0}, region, WEFTP_QUAD_CELL);
    else
        weftp_paint_upright(&painting->brush, x0, y0, x1, y1, region, WEFTP_QUAD_CELL);
}

/* A tile stands on the bottom left corner of its cell's bounds. */
static void paint_cell(Painting *painting, weft_Vec2 origin, weft_Vec2 foot, uint32_t tile) {
    const Look *look = look_of(painting, tile);
    if (!look) return;
    weft_Vec2 size = look->size;
    if (tile & WEFT_TILE_FLIP_DIAGONAL) size = (weft_Vec2){size.y, size.x};
    weft_Rect box = {foot.x + look->offset.x, foot.y - size.y + look->offset.y, size.x, size.y};
    paint_box(painting, origin, box, tile, &look->region);
}

/* The cells, of those from `least` up to `most`, that overlap a range of pixels. */
static Span span_within(float from, float to, float cell, int least, int most) {
    float first = weftp_least(weftp_most(floorf(from / cell), (float)least), (float)most);
    float end = weftp_least(weftp_most(ceilf(to / cell), (float)least), (float)most);
    return (Span){(int)first, (int)end};
}

/* The part of the layer from which a tile could reach the view, in the map's pixels. */
static weft_Area area_in_sight(const Painting *painting, weft_Vec2 origin) {
    const weftp_Brush *brush = &painting->brush;
    float scale = brush->mapping.scale, reach = painting->map->header->reach + 1 / scale;
    return (weft_Area){(brush->left - origin.x) / scale - reach,
                       (brush->top - origin.y) / scale - reach,
                       (brush->right - brush->left) / scale + 2 * reach,
                       (brush->bottom - brush->top) / scale + 2 * reach};
}

static weftp_CellRect cells_in_sight(const weftp_Cells *cells, weft_Area area) {
    const weftp_LoadedMap *map = cells->level->map;
    float right = area.x + area.width, bottom = area.y + area.height;
    int32_t left = weftp_whole_cell(weftp_grid_place(map, weft_vec2(area.x, area.y)).x);
    int32_t top = weftp_whole_cell(weftp_grid_place(map, weft_vec2(right, area.y)).y);
    weftp_CellRect seen = {
        left, top, weftp_whole_cell(weftp_grid_place(map, weft_vec2(right, bottom)).x) - left + 1,
        weftp_whole_cell(weftp_grid_place(map, weft_vec2(area.x, bottom)).y) - top + 1};
    weftp_CellRect changed = weftp_rect_overlap(cells->level->changed, seen);
    weftp_CellRect authored = weftp_rect_overlap(weftp_filled_cells(cells->layer), seen);
    weftp_CellRect both = weftp_rect_around(authored, changed);
    bool is_vast =
        both.width > MOST_CHANGED_CELLS_ACROSS || both.height > MOST_CHANGED_CELLS_ACROSS;
    return is_vast ? authored : both;
}

static void paint_orthogonal(Painting *painting, weftp_Cells *cells, weft_Vec2 origin) {
    weftp_CellRect seen = cells_in_sight(cells, area_in_sight(painting, origin));
    weft_Vec2 grid = painting->map->header->cell_size;
    uint32_t flags = cells->layer->flags;
    for (int32_t row = 0; row < seen.height; row++) {
        int32_t y = seen.y + (flags & WEFTP_DRAW_UPWARDS ? seen.height - 1 - row : row);
        for (int32_t column = 0; column < seen.width; column++) {
            int32_t x = seen.x + (flags & WEFTP_DRAW_LEFTWARDS ? seen.width - 1 - column : column);
            uint32_t tile = weftp_read_cell(cells, x, y);
            if (tile)
                paint_cell(painting, origin, weft_vec2((float)x * grid.x, (float)(y + 1) * grid.y),
                           tile);
        }
    }
}

/* Row by row of the screen, whose cells have the same x + y. */
static void paint_isometric(Painting *painting, weftp_Cells *cells, weft_Vec2 origin) {
    weft_Area area = area_in_sight(painting, origin);
    weftp_CellRect seen = cells_in_sight(cells, area);
    weft_Vec2 half = weft_vec2_scale(painting->map->header->cell_size, 0.5f);
    float middle = painting->map->header->origin_x;
    if (!seen.width) return;
    Span sums = span_within(area.y - 2 * half.y, area.y + area.height, half.y, seen.x + seen.y,
                            seen.x + seen.width + seen.y + seen.height - 1);
    for (int32_t sum = sums.first; sum < sums.end; sum++) {
        float left = area.x - middle + (float)sum * half.x;
        Span columns = span_within(left - half.x, left + area.width + half.x, 2 * half.x, seen.x,
                                   seen.x + seen.width);
        for (int32_t x = columns.first; x < columns.end; x++) {
            uint32_t tile = weftp_read_cell(cells, x, sum - x);
            weft_Vec2 foot = {middle + (float)(2 * x - sum - 1) * half.x,
                              (float)(sum + 2) * half.y};
            if (tile) paint_cell(painting, origin, foot, tile);
        }
    }
}

static Span repeats(bool repeated, float from, float to, float size) {
    if (!repeated) return (Span){0, 1};
    Span span = span_within(from, to, size, -(1 << 24), 1 << 24);
    return (Span){span.first,
                  span.end - span.first > MAX_REPEATS ? span.first + MAX_REPEATS : span.end};
}

static void paint_picture(Painting *painting, const weftp_MapLayer *layer, weft_Vec2 origin) {
    if (!select_image(painting, layer->image)) return;
    const weftp_Brush *brush = &painting->brush;
    weftp_Region region = painting->image.region;
    float width = region.width, height = region.height, scale = brush->mapping.scale;
    Span columns = repeats(layer->flags & WEFTP_REPEAT_X, brush->left - origin.x,
                           brush->right - origin.x, width * scale);
    Span rows = repeats(layer->flags & WEFTP_REPEAT_Y, brush->top - origin.y,
                        brush->bottom - origin.y, height * scale);
    for (int row = rows.first; row < rows.end; row++)
        for (int column = columns.first; column < columns.end; column++)
            paint_box(painting, origin,
                      (weft_Rect){(float)column * width, (float)row * height, width, height}, 0,
                      &region);
}

static void paint_layer(Painting *painting, const weftp_Level *level, const weftp_MapLayer *layer,
                        weft_Vec2 corner) {
    weft_Style style = {.layer = layer->draw_layer,
                        .blend = (int)layer->blend,
                        .entity = level->entity,
                        .parallax = &layer->parallax};
    if (!weftp_take_brush(&painting->brush, painting->canvas, &style, layer->tint, 0)) return;
    /* A layer is where the editor shows it when the camera is over the map's parallax origin. */
    weft_Vec2 pivot = painting->map->header->parallax_origin;
    corner.x += layer->offset.x - (corner.x + pivot.x) * (1 - layer->parallax.x);
    corner.y += layer->offset.y - (corner.y + pivot.y) * (1 - layer->parallax.y);
    weft_Vec2 origin = weftp_to_pixels(&painting->brush, corner);
    weftp_Cells cells = weftp_cells_of(painting->canvas->world, level, layer);
    if (layer->image)
        paint_picture(painting, layer, origin);
    else
        (weftp_is_isometric(level->map) ? paint_isometric : paint_orthogonal)(painting, &cells,
                                                                              origin);
}

static void paint_placeholder(Painting *painting, weft_Entity entity, weft_Vec2 corner) {
    const weftp_Image *image = weftp_load_texture(painting->canvas, 0);
    weft_Style style = {.layer = BACKGROUND_LAYER, .entity = entity};
    if (image && weftp_take_brush(&painting->brush, painting->canvas, &style,
                                  (weft_Color){255, 255, 255, 255}, 0))
        paint_box(painting, weftp_to_pixels(&painting->brush, corner),
                  (weft_Rect){0, 0, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE}, 0, &image->region);
}

static void weft_show_maps_system(weft_show_maps_Row it) {
    Painting painting = start_painting(it.canvas, it.tile_map->map);
    weft_Vec2 corner = ROW_POSITION(it);
    weftp_Level level;
    if (!weftp_find_level(it.world, it.entity, &level)) {
        if (it.tile_map->map) paint_placeholder(&painting, it.entity, corner);
        return;
    }
    const weftp_MapHeader *header = level.map->header;
    weft_Area area = weftp_grid_bounds(level.map, weftp_rect_around(header->extent, level.changed));
    weft_draw_rect(
        it.canvas, (weft_Rect){corner.x + area.x, corner.y + area.y, area.width, area.height},
        header->background, &(weft_Style){.layer = BACKGROUND_LAYER, .entity = it.entity});
    for (const weftp_MapLayer *layer = level.map->layers;
         layer < level.map->layers + header->layers; layer++)
        if (layer->flags & WEFTP_LAYER_VISIBLE &&
            (layer->image || layer->flags & WEFTP_LAYER_HAS_CELLS))
            paint_layer(&painting, &level, layer, corner);
}

static void weft_show_map_tiles_system(weft_show_map_tiles_Row it) {
    const weft_MapTile *tile = it.map_tile;
    Painting painting = start_painting(it.canvas, tile->map);
    weft_Style style = ROW_STYLE(it);
    style.layer = tile->layer;
    style.y_sort = tile->y_sort;
    weft_Vec2 center = ROW_POSITION(it);
    const Look *look = painting.map ? look_of(&painting, tile->tile) : NULL;
    if (!look || !weftp_take_brush(&painting.brush, it.canvas, &style, tile->tint,
                                   center.y + tile->size.y / 2 + tile->sort_offset))
        return;

    center = weftp_to_pixels(&painting.brush, center);
    weft_Rect box = {tile->offset.x - tile->size.x / 2, tile->offset.y - tile->size.y / 2,
                     tile->size.x, tile->size.y};
    float angle = ROW_ANGLE(it), scale = painting.brush.mapping.scale;
    uint32_t flips = tile->tile;
    if (ROW_MIRRORED(it)) flips ^= WEFT_TILE_FLIP_X, box.x = -box.x - box.width;
    if (angle == 0) {
        paint_box(&painting, center, box, flips, &look->region);
        return;
    }
    if (flips & WEFT_TILE_FLIP_X) box.x += box.width, box.width = -box.width;
    if (flips & WEFT_TILE_FLIP_Y) box.y += box.height, box.height = -box.height;
    box = (weft_Rect){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
    weftp_paint_turned(&painting.brush, center, box, angle, &look->region, WEFTP_QUAD_CELL);
}
