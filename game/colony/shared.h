/* What the colony's files share. */
#ifndef COLONY_SHARED_H
#define COLONY_SHARED_H

#include "colony.h"

_Static_assert(GOODS == Good_berries + 1 && JOBS == Job_sleep + 1, "the schema's counts are stale");

/* Keeps the random numbers of one entity in one step apart. */
enum { DICE_FOUNDING = 1, DICE_PLANS, DICE_JOBS, DICE_LOITER, DICE_STORE, DICE_HARVEST };

static inline Spot spot(int x, int y) { return (Spot){(int16_t)x, (int16_t)y}; }
static inline Spot spot_add(Spot a, Spot b) { return spot(a.x + b.x, a.y + b.y); }

static inline Spot spot_min(Spot a, Spot b) {
    return spot(a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y);
}

static inline Spot spot_max(Spot a, Spot b) {
    return spot(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y);
}

static inline Spot spot_at(weft_Vec2 point) {
    return spot((int)floorf(point.x / CELL_SIZE), (int)floorf(point.y / CELL_SIZE));
}

static inline weft_Vec2 middle_of(Spot cell) {
    return weft_vec2((cell.x + 0.5f) * CELL_SIZE, (cell.y + 0.5f) * CELL_SIZE);
}

static inline weft_Position position_at(weft_Vec2 point) {
    return (weft_Position){point.x, point.y};
}

/* Up to `reach` each way. The two rolls are statements, as arguments have no fixed order. */
static inline Spot random_spot(weft_Random *dice, int reach) {
    int x = (int)weft_random_below(dice, 2 * (uint32_t)reach + 1) - reach;
    int y = (int)weft_random_below(dice, 2 * (uint32_t)reach + 1) - reach;
    return spot(x, y);
}

static inline weft_Vec2 random_offset(weft_Random *dice, int pixels) {
    Spot offset = random_spot(dice, pixels);
    return weft_vec2(offset.x, offset.y);
}

/* The four straight ways, then the four diagonal ones. */
enum { STRAIGHT_DIRECTIONS = 4, ALL_DIRECTIONS = 8 };
static const Spot DIRECTIONS[ALL_DIRECTIONS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* land.c */
typedef struct Land {
    const Terrain *cells;
    int width, height;
} Land;

/* Needs Colony and ground in `lookups`. */
Land land_of(const weft_World *world);

static inline bool is_on_map(Land land, Spot cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < land.width && cell.y < land.height;
}

static inline Terrain terrain_at(Land land, Spot cell) {
    return is_on_map(land, cell) ? land.cells[cell.y * land.width + cell.x] : Terrain_sea;
}

static inline bool is_water(Terrain terrain) { return terrain <= Terrain_shallows; }

/* What it takes to cross a cell, or 0 when nobody can. */
static inline int effort_of(Terrain terrain) {
    static const uint8_t efforts[Terrain_wall + 1] = {
        [Terrain_road] = 3, [Terrain_bridge] = 3, [Terrain_grass] = 5,
        [Terrain_sand] = 6, [Terrain_moss] = 6,   [Terrain_rock] = 7};
    return efforts[terrain];
}

bool is_taken(const weft_World *world, Spot cell);
/* A camp's hearth is in the middle of its plot. */
Spot hearth_of_plot(Spot cell);
weft_Entity camp_of_plot(const weft_World *world, Spot cell);

/* goods.c */
size_t stock_of(const weft_World *world, weft_Entity camp, Good good);
size_t room_for(const weft_World *world, weft_Entity camp, Good good);
/* These give the null entity when there is none. */
weft_Entity item_in_stock(const weft_World *world, weft_Entity camp, Good good);
weft_Entity store_with_room(const weft_World *world, weft_Entity camp, Good good,
                            weft_Random *dice);
void take_from_stock(weft_Outbox *outbox, weft_Entity item, weft_Entity worker);

/* walking.c */
void send_to(const weft_World *world, weft_Outbox *outbox, weft_Entity colonist, weft_Entity place);

/* orders.c */
enum { TOOLS = 7 };
extern const Plan TOOL_PLANS[TOOLS];
weft_Rect tool_button(int tool);

/* draw_things.c */
weft_Sprite picture(int frame, float size, int layer);

#endif
