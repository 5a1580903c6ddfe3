/* A level whose Position is written takes its descendants along. */
#include <math.h>

#include "level.h"
#include "weft_physics.h"
#include "weft_tiled/carry_maps.h"

/* A collider's place in its level is rounded to this part of a pixel, so that the rounding of many
 * moves cannot add up. */
#define GRAIN 256.0f

static weft_Vec2 carried(weft_Vec2 point, weft_Vec2 from, weft_Vec2 to, bool rounds) {
    weft_Vec2 within = weft_vec2_sub(point, from);
    if (rounds)
        within = weft_vec2(roundf(within.x * GRAIN) / GRAIN, roundf(within.y * GRAIN) / GRAIN);
    return weft_vec2_add(to, within);
}

static void carry_state(weft_World *world, weft_Entity entity, weft_Vec2 from, weft_Vec2 to) {
    weft_MapState *state = weft_MapState_mut(world, entity);
    weft_TileMap *tile_map = weft_TileMap_mut(world, entity);
    if (!state || !tile_map) return;
    weft_Vec2 start = carried(weft_vec2(tile_map->bounds.x, tile_map->bounds.y), from, to, true);
    if (tile_map->bounds.width != 0) tile_map->bounds.x = start.x, tile_map->bounds.y = start.y;
    state->corner = carried(state->corner, from, to, false);
}

void weftp_carry_level(weft_World *world, weft_Entity entity) {
    const weft_MapState *state = weft_MapState_get(world, entity);
    const weft_Position *position = weft_Position_get(world, entity);
    if (!state || !position) return;
    weft_Vec2 from = state->corner, to = {position->x, position->y};
    if ((from.x == to.x && from.y == to.y) || !isfinite(to.x - from.x + to.y - from.y)) return;
    carry_state(world, entity, from, to);
    for (weft_Entity member = weft_first_child(world, entity); !weft_is_null(member);
         member = weft_next_descendant(world, entity, member)) {
        const weft_Position *own = weft_Position_get(world, member);
        if (!own) continue;
        weft_Vec2 at =
            carried(weft_vec2(own->x, own->y), from, to, weft_MapCollider_has(world, member));
        weft_Position_set(world, member, (weft_Position){at.x, at.y});
        /* To physics it is a teleport, or the floor would drag what it has carried already. */
        weft_SteppedPose *pose = weft_SteppedPose_mut(world, member);
        if (pose) pose->known = false;
        carry_state(world, member, from, to);
    }
}

static void weft_carry_maps_system(weft_carry_maps_Row it) {
    weftp_carry_level(it.world, it.entity);
}
