/* Setting out, and following a route. A colonist with no Destination and no Route has arrived. */
#include "shared.h"

#include "colony/loiter.h"
#include "colony/walk.h"

enum { LOITERING_REACH = 5, LOITERING_ODDS = 4 };

/* In pixels a second, before it is divided by the ground's effort. */
static const float PACE = 380;

void send_to(const weft_World *world, weft_Outbox *outbox, weft_Entity colonist,
             weft_Entity place) {
    const weft_Position *there = weft_Position_get(world, place);
    if (there) Destination_set_later(outbox, colonist, (Destination){spot_at(WEFT_XY(there))});
}

static void loiter_system(loiter_Row it) {
    weft_Random dice = weft_random(it.world, it.entity, DICE_LOITER);
    if (it.worker->job.kind != Job_idle || weft_random_below(&dice, LOITERING_ODDS)) return;
    const Cell *hearth = Cell_get(it.world, it.member_of->camp);
    Spot goal = spot_add(spot(hearth->x, hearth->y), random_spot(&dice, LOITERING_REACH));
    Destination_set_later(it.outbox, it.entity, (Destination){goal});
}

/* False when the route is at its end, or something has been built across it. */
static bool take_turn(Route *route, Land land) {
    if (route->turns.count == 0) return false;
    Spot next = spot_add(route->next, DIRECTIONS[route->turns.items[route->turns.count - 1]]);
    if (!effort_of(terrain_at(land, next))) return false;
    route->turns.count--;
    route->next = next;
    return true;
}

static void walk_system(walk_Row it) {
    Land land = land_of(it.world);
    weft_Vec2 here = WEFT_XY(it.position);
    weft_Vec2 way =
        weft_vec2_sub(weft_vec2_add(middle_of(it.route->next), it.figure->stance), here);
    int effort = effort_of(terrain_at(land, it.route->next));
    float stride = PACE * it.dt / (effort ? effort : effort_of(Terrain_rock));
    float distance = weft_vec2_length(way);
    if (fabsf(way.x) > 1) it.figure->faces_left = way.x < 0;
    if (distance > 0)
        WEFT_SET_XY(it.position, weft_vec2_add_scaled(here, way, fminf(stride / distance, 1)));
    if (distance > stride || take_turn(it.route, land)) return;
    Route_remove_later(it.outbox, it.entity);
    if (it.route->partial || it.route->turns.count > 0)
        Destination_set_later(it.outbox, it.entity, (Destination){it.route->goal});
}
