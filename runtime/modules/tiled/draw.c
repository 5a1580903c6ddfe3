/* Draws the part of a map that a camera sees. */
#include "map.h"

#include "render/show.h"
#include "render/sprite.h"
#include "weft_tiled/show_map_tiles.h"
#include "weft_tiled/show_maps.h"

/* Under the map's first layer, unless a property moves that. */
enum { BACKGROUND_LAYER = -1001, PLACEHOLDER_SIZE = 64, MAX_REPEATS = 1024 };

typedef struct Painting {
    weft_Canvas *canvas;
    const weftp_LoadedMap *map;
    weftp_Brush brush;
    uint64_t milliseconds;
    uint32_t image_index; /* of the image below, plus 1 */
    weftp_Image image;
} Painting;

typedef struct Span {
    int first, end;
} Span;

static Painting start_painting(weft_Canvas *canvas, weft_Map id) {
    /* Loading fills a cache and changes nothing in the world, and drawing is on one thread. */
    const weftp_LoadedMap *map = weftp_load_map((weft_World *)canvas->world, id);
    double seconds = (double)weft_step_count(canvas->world) * canvas->step_seconds;
    return (Painting){.canvas = canvas, .map = map, .milliseconds = (uint64_t)(seconds * 1000)};
}

static bool select_image(Painting *painting, uint32_t index) {
    if (painting->image_index == index + 1) return true;
    const weftp_MapImage *wanted = &painting->map->images[index];
    const weftp_Image *image = weftp_load_image_file(
        painting->canvas, painting->map->texts + wanted->file, wanted->color_key);
    if (!image) return false;
    painting->image = *image;
    painting->image_index = index + 1;
    return true;
}

/* What a cell shows now, or NULL. */
static const weftp_MapTileLook *look_of(Painting *painting, uint32_t cell, weftp_Region *region) {
    const weftp_LoadedMap *map = painting->map;
    uint32_t index = (cell & WEFTP_CELL_TILE) - 1;
    if (index >= map->header->tiles) return NULL;
    const weftp_MapTileLook *look = &map->tiles[index];
    if (look->frame_count) {
        const weftp_MapFrame *frame = &map->frames[look->first_frame];
        uint64_t time = painting->milliseconds % frame[look->frame_count - 1].end;
        while (time >= frame->end) frame++;
        look = &map->tiles[frame->tile];
    }
    if (!select_image(painting, look->image)) return NULL;
    weftp_Cutout cut = {.region = painting->image.region};
    if (!weftp_crop_cutout(&cut, look->source, painting->image.missing)) return NULL;
    *region = cut.region;
    return look;
}

/* Each edge is rounded from its place in the map, so neighbours share it at any zoom. */
static void paint_box(const Painting *painting, weft_Vec2 origin, weft_Rect box, uint32_t flips,
                      const weftp_Region *region) {
    float scale = painting->brush.mapping.scale;
    float left = weftp_snap(origin.x + box.x * scale), top = weftp_snap(origin.y + box.y * scale);
    float right = weftp_snap(origin.x + (box.x + box.width) * scale);
    float bottom = weftp_snap(origin.y + (box.y + box.height) * scale);
    float x0 = flips & WEFTP_CELL_FLIP_X ? right : left,
          x1 = flips & WEFTP_CELL_FLIP_X ? left : right;
    float y0 = flips & WEFTP_CELL_FLIP_Y ? bottom : top,
          y1 = flips & WEFTP_CELL_FLIP_Y ? top : bottom;
    if (flips & WEFTP_CELL_FLIP_DIAGONAL)
        weftp_paint(&painting->brush, (const float[]){x0, x0, x1, x1},
                    (const float[]){y0, y1, y1, y0}, region, WEFTP_QUAD_CELL);
    else
        weftp_paint_upright(&painting->brush, x0, y0, x1, y1, region, WEFTP_QUAD_CELL);
}

/* A tile stands on the bottom left corner of its cell. */
static void paint_cell(Painting *painting, weft_Vec2 origin, int column, int row, uint32_t cell) {
    weftp_Region region;
    const weftp_MapTileLook *look = look_of(painting, cell, &region);
    if (!look) return;
    weft_Vec2 grid = painting->map->header->cell_size, size = look->size;
    if (cell & WEFTP_CELL_FLIP_DIAGONAL) size = (weft_Vec2){size.y, size.x};
    weft_Rect box = {(float)column * grid.x + look->offset.x,
                     (float)(row + 1) * grid.y - size.y + look->offset.y, size.x, size.y};
    paint_box(painting, origin, box, cell, &region);
}

/* The cells, of those from `least` up to `most`, that overlap a range of pixels. */
static Span span_within(float from, float to, float cell, int least, int most) {
    float first = weftp_least(weftp_most(floorf(from / cell), (float)least), (float)most);
    float end = weftp_least(weftp_most(ceilf(to / cell), (float)least), (float)most);
    return (Span){(int)first, (int)end};
}

static void paint_tiles(Painting *painting, const weftp_MapLayer *layer, weft_Vec2 origin) {
    const weftp_Brush *brush = &painting->brush;
    const weftp_LoadedMap *map = painting->map;
    float scale = brush->mapping.scale, reach = map->header->reach * scale + 1;
    Span columns =
        span_within(brush->left - origin.x - reach, brush->right - origin.x + reach,
                    map->header->cell_size.x * scale, 0, (int)layer->columns * WEFTP_CHUNK_SIDE);
    Span rows =
        span_within(brush->top - origin.y - reach, brush->bottom - origin.y + reach,
                    map->header->cell_size.y * scale, 0, (int)layer->rows * WEFTP_CHUNK_SIDE);
    for (int r = rows.first; r < rows.end; r++) {
        int row = layer->flags & WEFTP_DRAW_UPWARDS ? rows.end - 1 - (r - rows.first) : r;
        const uint32_t *chunks =
            map->words + layer->directory + (size_t)(row / WEFTP_CHUNK_SIDE) * layer->columns;
        for (int c = columns.first; c < columns.end; c++) {
            int column =
                layer->flags & WEFTP_DRAW_LEFTWARDS ? columns.end - 1 - (c - columns.first) : c;
            uint32_t start = chunks[column / WEFTP_CHUNK_SIDE];
            int within = row % WEFTP_CHUNK_SIDE * WEFTP_CHUNK_SIDE + column % WEFTP_CHUNK_SIDE;
            uint32_t cell = start ? map->words[start + (uint32_t)within] : 0;
            if (cell) paint_cell(painting, origin, column, row, cell);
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
    if (!select_image(painting, layer->image - 1)) return;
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

static void paint_layer(Painting *painting, const weftp_MapLayer *layer, weft_Entity entity,
                        weft_Vec2 corner) {
    weft_Style style = {.layer = layer->draw_layer, .entity = entity, .parallax = &layer->parallax};
    if (!weftp_take_brush(&painting->brush, painting->canvas, &style, layer->tint, 0)) return;
    /* A layer is where the editor shows it when the camera is over the map's parallax origin. */
    weft_Vec2 pivot = painting->map->header->parallax_origin;
    corner.x += layer->offset.x - (corner.x + pivot.x) * (1 - layer->parallax.x);
    corner.y += layer->offset.y - (corner.y + pivot.y) * (1 - layer->parallax.y);
    weft_Vec2 origin = weftp_to_pixels(&painting->brush, corner);
    (layer->image ? paint_picture : paint_tiles)(painting, layer, origin);
}

static void paint_placeholder(Painting *painting, weft_Vec2 corner) {
    const weftp_Image *image = weftp_load_texture(painting->canvas, 0);
    weft_Style style = {.layer = BACKGROUND_LAYER};
    if (image && weftp_take_brush(&painting->brush, painting->canvas, &style,
                                  (weft_Color){255, 255, 255, 255}, 0))
        paint_box(painting, weftp_to_pixels(&painting->brush, corner),
                  (weft_Rect){0, 0, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE}, 0, &image->region);
}

static void weft_show_maps_system(weft_show_maps_Row it) {
    Painting painting = start_painting(it.canvas, it.tile_map->map);
    weft_Vec2 corner = {it.position->x, it.position->y};
    if (!painting.map) {
        if (it.tile_map->map) paint_placeholder(&painting, corner);
        return;
    }
    const weftp_MapHeader *header = painting.map->header;
    weft_Rect area = {corner.x + header->bounds.x, corner.y + header->bounds.y,
                      header->bounds.width, header->bounds.height};
    weft_draw_rect(it.canvas, area, header->background, &(weft_Style){.layer = BACKGROUND_LAYER});
    for (uint32_t i = 0; i < header->layers; i++)
        paint_layer(&painting, &painting.map->layers[i], it.entity, corner);
}

static void weft_show_map_tiles_system(weft_show_map_tiles_Row it) {
    const weft_MapTile *tile = it.map_tile;
    Painting painting = start_painting(it.canvas, tile->map);
    weft_Style style = ROW_STYLE(it);
    style.layer = tile->layer;
    style.y_sort = tile->y_sort;
    weft_Vec2 center = ROW_POSITION(it);
    weftp_Region region;
    if (!painting.map ||
        !weftp_take_brush(&painting.brush, it.canvas, &style, tile->tint,
                          center.y + tile->size.y / 2) ||
        !look_of(&painting, tile->tile, &region))
        return;

    center = weftp_to_pixels(&painting.brush, center);
    weft_Rect box = {tile->offset.x - tile->size.x / 2, tile->offset.y - tile->size.y / 2,
                     tile->size.x, tile->size.y};
    float angle = ROW_ANGLE(it), scale = painting.brush.mapping.scale;
    if (angle == 0) {
        paint_box(&painting, center, box, tile->tile, &region);
        return;
    }
    if (tile->tile & WEFTP_CELL_FLIP_X) box.x += box.width, box.width = -box.width;
    if (tile->tile & WEFTP_CELL_FLIP_Y) box.y += box.height, box.height = -box.height;
    box = (weft_Rect){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
    weftp_paint_turned(&painting.brush, center, box, angle, &region, WEFTP_QUAD_CELL);
}
