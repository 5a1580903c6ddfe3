/* Finds the way to the heroes once for each tile, so that an enemy only looks it up. */
#include "game.h"

#include "arena/track_heroes.h"

enum { CELLS = COLUMNS * ROWS, STEPS_BETWEEN_SEARCHES = 15, STRAIGHT = 0 };

_Static_assert(sizeof((Hunt *)0)->ways == CELLS, "Hunt has a value for each tile");

/* Each one's opposite is its neighbour in the list. */
static const struct {
    int x, y;
} NEIGHBOURS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

static int cell_at(weft_Vec2 point) {
    bool inside = point.x >= 0 && point.y >= 0 && point.x < COLUMNS * TILE && point.y < ROWS * TILE;
    return inside ? (int)point.y / TILE * COLUMNS + (int)point.x / TILE : -1;
}

static weft_Vec2 center_of(int cell) {
    int row = cell / COLUMNS;
    return weft_vec2((cell % COLUMNS + 0.5f) * TILE, (row + 0.5f) * TILE);
}

void survey_walls(weft_World *world) {
    weft_Filter walls = {.layers = weft_layer_mask(world, layer_wall)};
    Hunt *hunt = Hunt_mut(world);
    *hunt = Hunt_default();
    weft_refresh_colliders(world);
    for (int cell = 0; cell < CELLS; cell++)
        hunt->walls[cell] = weft_overlap_point(world, center_of(cell), &walls, NULL, 0) > 0;
}

bool is_open(const Hunt *hunt, weft_Vec2 point) {
    int cell = cell_at(point);
    return cell >= 0 && !hunt->walls[cell];
}

Prey nearest_prey(const Hunt *hunt, weft_Vec2 from) {
    const Prey *nearest = hunt->prey.items;
    if (hunt->prey.count == 0) return (Prey){.position = {-1e5f, -1e5f}};
    for (const Prey *prey = nearest + 1; prey < hunt->prey.items + hunt->prey.count; prey++)
        if (weft_vec2_distance(prey->position, from) < weft_vec2_distance(nearest->position, from))
            nearest = prey;
    return *nearest;
}

float prey_distance(const Hunt *hunt, weft_Vec2 from) {
    return weft_vec2_distance(nearest_prey(hunt, from).position, from);
}

bool sees_prey(const Hunt *hunt, weft_Vec2 from) {
    int cell = cell_at(from);
    return cell < 0 || hunt->ways[cell] == STRAIGHT;
}

weft_Vec2 way_to_prey(const Hunt *hunt, weft_Vec2 from) {
    if (hunt->prey.count == 0)
        return way_to(from, weft_vec2(COLUMNS * TILE / 2.0f, ROWS * TILE / 2.0f));
    if (sees_prey(hunt, from)) return way_to(from, nearest_prey(hunt, from).position);
    int cell = cell_at(from), way = (hunt->ways[cell] - 1) & 7;
    return way_to(from, center_of(cell + NEIGHBOURS[way].y * COLUMNS + NEIGHBOURS[way].x));
}

static bool can_step(const Hunt *hunt, int cell, int dx, int dy) {
    int x = cell % COLUMNS + dx, y = cell / COLUMNS + dy;
    return x >= 0 && y >= 0 && x < COLUMNS && y < ROWS && !hunt->walls[y * COLUMNS + x] &&
           !hunt->walls[cell + dx] && !hunt->walls[cell + dy * COLUMNS];
}

/* Breadth first, from the heroes outwards. */
static void search(const weft_World *world, Hunt *hunt) {
    weft_Filter walls = {.layers = weft_layer_mask(world, layer_wall)};
    bool seen[CELLS] = {false};
    int queue[CELLS], count = 0;
    for (uint32_t i = 0; i < hunt->prey.count; i++) {
        int cell = cell_at(hunt->prey.items[i].position);
        if (cell < 0 || seen[cell]) continue;
        seen[queue[count++] = cell] = true;
        hunt->ways[cell] = STRAIGHT;
    }
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < 8; way++) {
            int cell = queue[next] + NEIGHBOURS[way].y * COLUMNS + NEIGHBOURS[way].x;
            if (!can_step(hunt, queue[next], NEIGHBOURS[way].x, NEIGHBOURS[way].y) || seen[cell])
                continue;
            seen[queue[count++] = cell] = true;
            weft_Vec2 here = center_of(cell), goal = nearest_prey(hunt, here).position;
            bool hidden = weft_vec2_distance(here, goal) > 600 ||
                          weft_cast_ray(world, here, goal, &walls, NULL);
            hunt->ways[cell] = (uint8_t)(hidden ? (way ^ 1) + 1 : STRAIGHT);
        }
    }
}

static void track_heroes_system(track_heroes_Row it) {
    it.hunt->prey.count = 0;
    for (standing_Iter hero = standing_iter(it.world); standing_next(&hero);)
        if (it.hunt->prey.count < COUNT_OF(it.hunt->prey.items))
            it.hunt->prey.items[it.hunt->prey.count++] =
                (Prey){hero.entity, WEFT_XY(hero.position)};
    bool has_map = it.hunt->walls[0];
    if (has_map && weft_step_count(it.world) % STEPS_BETWEEN_SEARCHES == 0)
        search(it.world, it.hunt);
}
