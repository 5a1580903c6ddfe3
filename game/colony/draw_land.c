/* The ground. Its tiles lie on the corners between cells, which lets every shore be round. */
#include "shared.h"

#include "colony/draw_ground.h"

enum { ALL_FOUR_CELLS = 15, LAYER_DETAILS = Terrain_wall };

static const weft_Color COLORS[Terrain_road + 1] = {
    [Terrain_sea] = {47, 111, 159, 255},   [Terrain_shallows] = {84, 164, 196, 255},
    [Terrain_sand] = {232, 212, 156, 255}, [Terrain_grass] = {134, 190, 98, 255},
    [Terrain_moss] = {92, 158, 84, 255},   [Terrain_rock] = {150, 152, 148, 255},
    [Terrain_road] = {196, 172, 136, 255}};

/* Natural terrains are stacked in their order. What is built lies on just one of them. */
static bool has_layer(Terrain terrain, int layer) {
    switch (terrain) {
    case Terrain_road: return layer <= Terrain_sand || layer == Terrain_road;
    case Terrain_bridge: return layer <= Terrain_shallows;
    case Terrain_wall: return layer <= Terrain_grass;
    default: return layer <= terrain;
    }
}

/* The top left corner of a cell, from the highest layer down to one that hides the rest. */
static void draw_corner(weft_Canvas *canvas, Land land, Spot cell) {
    Terrain around[4];
    for (int i = 0; i < 4; i++)
        around[i] = terrain_at(land, spot(cell.x - 1 + i % 2, cell.y - 1 + i / 2));
    weft_Sprite tile = picture(0, CELL_SIZE, 0);
    tile.sheet = sheet_corners;
    for (int layer = Terrain_road; layer > Terrain_sea && tile.frame != ALL_FOUR_CELLS; layer--) {
        tile.frame = 0;
        for (int i = 0; i < 4; i++) tile.frame |= has_layer(around[i], layer) << i;
        tile.layer = (int16_t)layer;
        tile.tint = COLORS[layer];
        if (tile.frame)
            weft_draw_sprite(canvas, &tile, weft_vec2(cell.x * CELL_SIZE, cell.y * CELL_SIZE), 0,
                             NULL);
    }
}

static void draw_surface(draw_ground_Row it, Terrain terrain, Spot cell) {
    weft_Random dice = {weft_mix((uint16_t)cell.x * 65536u + (uint16_t)cell.y)};
    uint32_t percentile = weft_random_below(&dice, 100);
    weft_Vec2 at = middle_of(cell);
    weft_Sprite sprite = picture(FRAME_DETAILS + terrain, CELL_SIZE, LAYER_DETAILS);
    if (terrain > Terrain_road) {
        sprite = picture(terrain == Terrain_wall ? FRAME_WALL : FRAME_BRIDGE, CELL_SIZE * 1.1f,
                         LAYER_FLOOR);
    } else if (terrain != Terrain_road) {
        if (percentile >= 24) return;
        if (terrain == Terrain_grass && percentile < 4) sprite.frame = FRAME_FLOWERS;
        at = weft_vec2_add(at, random_offset(&dice, CELL_SIZE / 6));
        if (is_water(terrain)) at.x += 3 * weft_sin(weft_step_count(it.world) / 40.0f + percentile);
    }
    weft_draw_sprite(it.canvas, &sprite, at, 0, NULL);
}

static void draw_ground_system(draw_ground_Row it) {
    Land land = land_of(it.world);
    weft_Rect visible = weft_canvas_view(it.canvas)->visible;
    Spot first = spot_at(weft_vec2(visible.x, visible.y));
    Spot last = spot_at(weft_vec2(visible.x + visible.width, visible.y + visible.height));
    for (int y = first.y; y <= last.y + 1; y++) {
        for (int x = first.x; x <= last.x + 1; x++) {
            draw_corner(it.canvas, land, spot(x, y));
            draw_surface(it, terrain_at(land, spot(x, y)), spot(x, y));
        }
    }
}
