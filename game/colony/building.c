/* Building sites: who asks for them, and what they become once they have their goods. */
#include "shared.h"

#include "colony/mark_sites.h"
#include "colony/plan_camps.h"
#include "colony/supply_sites.h"

enum { ROAD_SITES_AT_ONCE = 4, HUT_SITES_AT_ONCE = 2 };

/* Huts stand on every third cell around the hearth, this many each way. */
enum { HUT_SPACING = 3, HUT_RINGS = 3 };

static weft_Entity homeless_member(const weft_World *world, weft_Entity camp) {
    for (MemberOf_Iter each = MemberOf_iter(world, camp); MemberOf_next(&each);)
        if (OwnedBy_count(world, each.entity) == 0) return each.entity;
    return weft_null_entity();
}

static void propose_hut(plan_camps_Row it, Spot hearth, weft_Random *dice) {
    Spot lot = random_spot(dice, HUT_RINGS);
    bool kept_for_road = lot.x == 0 || lot.y == 0;
    if (kept_for_road || Site_count(it.world, it.entity, plan_hut) >= HUT_SITES_AT_ONCE ||
        weft_is_null(homeless_member(it.world, it.entity)))
        return;
    Spot cell = spot_add(hearth, spot(lot.x * HUT_SPACING, lot.y * HUT_SPACING));
    Mark_emit(it.outbox, (Mark){it.entity, plan_hut, cell});
}

/* Each camp paves its half of the way to a neighbour. */
static void propose_road(plan_camps_Row it, Spot hearth, Spot way) {
    Land land = land_of(it.world);
    if (!is_on_map(land, spot_add(hearth, spot(way.x * PLOT_SIDE, way.y * PLOT_SIDE))) ||
        Site_count(it.world, it.entity, plan_road) >= ROAD_SITES_AT_ONCE)
        return;
    for (Spot cell = hearth; weft_same(camp_of_plot(it.world, cell), it.entity);
         cell = spot_add(cell, way)) {
        Terrain terrain = terrain_at(land, cell);
        if (!is_water(terrain) && (terrain >= Terrain_road || is_taken(it.world, cell))) continue;
        Mark_emit(it.outbox, (Mark){it.entity, is_water(terrain) ? plan_bridge : plan_road, cell});
        return;
    }
}

static void plan_camps_system(plan_camps_Row it) {
    weft_Random dice = weft_random(it.world, it.entity, DICE_PLANS);
    Spot hearth = spot(it.cell->x, it.cell->y);
    propose_hut(it, hearth, &dice);
    propose_road(it, hearth, DIRECTIONS[weft_random_below(&dice, STRAIGHT_DIRECTIONS)]);
}

/* Each site takes its cell before the next Mark is handled, so a cell never gets two. */
static void mark_sites_system(mark_sites_Row it) {
    const PlanStats *plan = plan_entry(it.world, it.event->plan);
    Spot cell = it.event->spot;
    Terrain terrain = terrain_at(land_of(it.world), cell);
    if (is_taken(it.world, cell) || terrain >= Terrain_road || is_water(terrain) != plan->on_water)
        return;
    weft_Entity site = Stakes_spawn_later(it.outbox);
    Cell_set_later(it.outbox, site, (Cell){cell.x, cell.y});
    weft_Position_set_later(it.outbox, site, position_at(middle_of(cell)));
    Site_set_later(it.outbox, site, (Site){.camp = it.entity, .plan = it.event->plan});
    Task_set_later(it.outbox, site, (Task){Chore_build, plan->good});
}

static Good good_with_least_room(const weft_World *world, weft_Entity camp) {
    Good least = 0;
    for (int good = 1; good < GOODS; good++)
        if (room_for(world, camp, (Good)good) < room_for(world, camp, least)) least = (Good)good;
    return least;
}

static void raise_building(supply_sites_Row it, weft_Prefab prefab) {
    weft_Entity building = weft_spawn_later(it.outbox, prefab), camp = it.site->camp;
    Cell_set_later(it.outbox, building, *it.cell);
    weft_Position_set_later(it.outbox, building, *it.position);
    if (prefab == Pallet_prefab)
        Store_set_later(it.outbox, building, (Store){camp, good_with_least_room(it.world, camp)});
    if (prefab == Hut_prefab)
        OwnedBy_set_later(it.outbox, building, (OwnedBy){homeless_member(it.world, camp)});
}

static void supply_sites_system(supply_sites_Row it) {
    const PlanStats *plan = plan_entry(it.world, it.site->plan);
    Site site = *it.site;
    UseUp_emit(it.outbox, (UseUp){it.event->item});
    weft_Burst_emit(it.outbox,
                    (weft_Burst){.effect = effect_dust, .position = WEFT_XY(it.position)});
    if (++site.delivered < plan->cost) {
        Site_set_later(it.outbox, it.entity, site);
        return;
    }
    weft_destroy_later(it.outbox, it.entity);
    if (plan->builds)
        raise_building(it, plan->builds);
    else
        Reshape_emit(it.outbox, (Reshape){spot(it.cell->x, it.cell->y), plan->terrain});
}
