/* Path finding: A* over a square of cells between the colonist and the goal. */
#include <stdlib.h>
#include <string.h>

#include "shared.h"

#include "colony/find_routes.h"

_Static_assert(SEARCH_CELLS == SEARCH_SIDE * SEARCH_SIDE, "the schema's count is stale");

/* A step costs its length times the effort of the cell that it enters. Guessing at a little more
 * than a road's effort gives up the very best route for a far shorter search. */
enum { STRAIGHT_LENGTH = 2, DIAGONAL_LENGTH = 3, GUESSED_EFFORT = 4 };

typedef struct Quest {
    Search *search;
    Land land;
    Spot corner, start, goal;
    int reach; /* how many cells from the goal is near enough */
} Quest;

/* Its place in the search's arrays, or -1 outside the square. */
static int index_of(const Quest *quest, Spot cell) {
    int x = cell.x - quest->corner.x, y = cell.y - quest->corner.y;
    return x >= 0 && y >= 0 && x < SEARCH_SIDE && y < SEARCH_SIDE ? y * SEARCH_SIDE + x : -1;
}

static void push(Search *search, uint32_t entry) {
    uint32_t *heap = search->open.items, at = search->open.count++;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop_least(Search *search) {
    uint32_t *heap = search->open.items, count = --search->open.count;
    uint32_t least = heap[0], last = heap[count], at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1] < heap[child]) child++;
        if (last <= heap[child]) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

/* An entry of the heap: the likely cost of a route through the cell, and below that its index. */
static uint32_t entry_for(const Quest *quest, Spot cell, int index) {
    int across = abs(cell.x - quest->goal.x), down = abs(cell.y - quest->goal.y);
    int diagonals = across < down ? across : down;
    int length = DIAGONAL_LENGTH * diagonals + STRAIGHT_LENGTH * abs(across - down);
    return (uint32_t)((quest->search->cost[index] + GUESSED_EFFORT * length) * SEARCH_CELLS +
                      index);
}

/* 0 when the way is shut. Nobody cuts the corner of a wall or of water. */
static int cost_of_step(Land land, Spot from, int direction) {
    Spot to = spot_add(from, DIRECTIONS[direction]);
    int effort = effort_of(terrain_at(land, to));
    if (direction < STRAIGHT_DIRECTIONS) return STRAIGHT_LENGTH * effort;
    bool clear = effort_of(terrain_at(land, spot(from.x, to.y))) &&
                 effort_of(terrain_at(land, spot(to.x, from.y)));
    return clear ? DIAGONAL_LENGTH * effort : 0;
}

static void open_neighbours(const Quest *quest, Spot cell, int cost_so_far) {
    Search *search = quest->search;
    for (int direction = 0; direction < ALL_DIRECTIONS; direction++) {
        Spot next = spot_add(cell, DIRECTIONS[direction]);
        int index = index_of(quest, next), cost = cost_of_step(quest->land, cell, direction);
        if (index < 0 || cost == 0 || cost_so_far + cost >= search->cost[index]) continue;
        if (search->open.count == SEARCH_CELLS) return;
        search->cost[index] = (uint16_t)(cost_so_far + cost);
        search->came_by[index] = (uint8_t)direction;
        push(search, entry_for(quest, next, index));
    }
}

static bool search_for_end(const Quest *quest, Spot *end) {
    Search *search = quest->search;
    int first = index_of(quest, quest->start);
    if (first < 0) return false;
    memset(search->cost, 0xff, sizeof search->cost);
    search->cost[first] = 0;
    search->open.count = 0;
    push(search, entry_for(quest, quest->start, first));
    while (search->open.count > 0) {
        uint32_t entry = pop_least(search);
        int index = (int)(entry % SEARCH_CELLS);
        *end = spot_add(quest->corner, spot(index % SEARCH_SIDE, index / SEARCH_SIDE));
        if (entry != entry_for(quest, *end, index))
            continue; /* it was reached more cheaply since */
        if (abs(end->x - quest->goal.x) <= quest->reach &&
            abs(end->y - quest->goal.y) <= quest->reach)
            return true;
        open_neighbours(quest, *end, search->cost[index]);
    }
    return false;
}

/* Goes back from the end, and keeps the turns that are nearest to the start. */
static Route trace_route(const Quest *quest, Spot end) {
    Route route = {.goal = quest->goal, .next = quest->start};
    for (Spot cell = end; cell.x != quest->start.x || cell.y != quest->start.y;) {
        if (route.turns.count == ROUTE_LENGTH) {
            memmove(route.turns.items, route.turns.items + 1, --route.turns.count);
            route.partial = true;
        }
        uint8_t direction = quest->search->came_by[index_of(quest, cell)];
        route.turns.items[route.turns.count++] = direction;
        cell = spot(cell.x - DIRECTIONS[direction].x, cell.y - DIRECTIONS[direction].y);
    }
    return route;
}

static void find_routes_system(find_routes_Row it) {
    Quest quest = {.search = it.scratch,
                   .land = land_of(it.world),
                   .start = spot_at(WEFT_XY(it.position)),
                   .goal = it.destination->spot};
    quest.corner = spot((quest.start.x + quest.goal.x - SEARCH_SIDE) / 2,
                        (quest.start.y + quest.goal.y - SEARCH_SIDE) / 2);
    quest.reach = is_taken(it.world, quest.goal) || !effort_of(terrain_at(quest.land, quest.goal));
    Destination_remove_later(it.outbox, it.entity);
    Spot end;
    if (search_for_end(&quest, &end)) {
        Route_set_later(it.outbox, it.entity, trace_route(&quest, end));
    } else {
        Route_remove_later(it.outbox, it.entity);
        Stuck_emit(it.outbox, (Stuck){it.entity});
    }
}
