/* The levels in a save of Weft 0.1, which says little about its maps. Its colliders are not marked
 * as a map's, its tiles are numbered as the build met them, and it has no list of the objects that
 * its maps had, so none is taken to be new. */
#include <math.h>

#include "core/core.h"
#include "level.h"
#include "weft_physics.h"

struct weftp_Leftovers {
    WEFTP_ARRAY(weftp_Ranked) listed; /* by place, with the entity's index as the tie */
    int64_t missed;                   /* colliders that the map has now, and the save did not */
};

static uint64_t place_code(weft_Vec2 position) {
    const float nudge = 0.3f; /* takes the usual places away from the edge of a pixel */
    return (uint64_t)(uint32_t)weftp_whole_cell(position.x + nudge) << 32 |
           (uint32_t)weftp_whole_cell(position.y + nudge);
}

static bool has_all_of(const weft_World *world, weft_Entity entity, weft_Prefab prefab) {
    int index = weft_names_index(world->schema->prefab_names, prefab);
    const weft_PrefabNode *root = index >= 0 ? &weft_prefab_trees(world)[index].nodes[0] : NULL;
    for (uint32_t i = 0; root && i < root->part_count; i++)
        if (!weftp_store(world, root->parts[i].component)->unsaved &&
            !weft_has(world, entity, root->parts[i].component))
            return false;
    return true;
}

weft_Entity weftp_claim_leftover(const weftp_Filling *filling, weft_Prefab prefab,
                                 weft_Vec2 position, uint32_t component) {
    const weft_World *world = filling->world;
    weftp_Ranked *listed = filling->leftovers->listed.items;
    size_t count = filling->leftovers->listed.count;
    uint64_t code = place_code(position);
    for (size_t i = weftp_first_of_rank(listed, count, code); i < count && listed[i].rank == code;
         i++) {
        weft_Entity entity = {listed[i].tie, listed[i].payload};
        const weft_Position *at = weft_Position_get(world, entity);
        if (at && fabsf(at->x - position.x) + fabsf(at->y - position.y) < 0.02f &&
            weft_has(world, entity, component) && has_all_of(world, entity, prefab)) {
            listed[i].payload = 0;
            return entity;
        }
    }
    filling->leftovers->missed += component != WEFT_NOTHING;
    return weft_null_entity();
}

static bool may_be_collider(const weft_World *world, weft_Entity child) {
    return !weft_MapObject_has(world, child) && !weft_LocalTransform_has(world, child) &&
           !weft_MapCollider_has(world, child) &&
           (weft_BoxCollider_has(world, child) || weft_CircleCollider_has(world, child) ||
            weft_PolygonCollider_has(world, child));
}

/* It has nothing that only a game would have given it. */
static bool is_plain(const weft_World *world, weft_Entity child) {
    const uint32_t usual[] = {WEFT_FAMILY,
                              weft_Position_id(world),
                              weft_SteppedPose_id(world),
                              weft_BoxCollider_id(world),
                              weft_CircleCollider_id(world),
                              weft_PolygonCollider_id(world),
                              weft_Material_id(world),
                              weft_Sensor_id(world),
                              weft_OneWay_id(world)};
    uint32_t slot = world->records[child.index].slot;
    for (const weftp_Column *column = world->pages[slot / WEFTP_PAGE_ROWS].columns; column;
         column = column->next) {
        bool is_usual =
            !weftp_present(column, slot) || weftp_store(world, column->id)->kind != WEFT_COMPONENT;
        for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
            is_usual |= column->id == usual[i];
        if (!is_usual) return false;
    }
    return true;
}

/* A map's children came first, and then any that the game gave it. So an unclaimed collider is the
 * map's if one of the map's comes after it. If not, it goes only if it looks like one of the map's,
 * and the map has a new one in its stead. `last` is the last child that the save had. */
static void destroy_stale(weft_World *world, weft_Entity last, int64_t missed) {
    weft_Entity first_unsure = weft_null_entity();
    bool is_maps = false;
    for (weft_Entity child = last, before; !weft_is_null(child); child = before) {
        before = weftp_family(world, child)->previous;
        is_maps |= weft_MapObject_has(world, child) || weft_MapCollider_has(world, child);
        if (!is_maps)
            first_unsure = child;
        else if (may_be_collider(world, child))
            missed -= weft_destroy(world, child);
    }
    for (weft_Entity child = first_unsure, next; missed > 0 && !weft_is_null(child); child = next) {
        next = weft_next_sibling(world, child);
        if (!may_be_collider(world, child) || !is_plain(world, child)) break;
        missed -= weft_destroy(world, child);
    }
}

static bool list_leftovers(weft_World *world, const weftp_Level *level,
                           weftp_Leftovers *leftovers) {
    weftp_Heap heap = weftp_world_heap(world);
    for (weft_Entity child = weft_first_child(world, level->entity); !weft_is_null(child);
         child = weft_next_sibling(world, child)) {
        weft_MapObject *object = weft_MapObject_mut(world, child);
        if (object) object->map = level->map->id, object->level = level->entity;
        if (!may_be_collider(world, child)) continue;
        const weft_Position *at = weft_Position_get(world, child);
        weftp_Ranked entry = {place_code(weft_vec2(at->x, at->y)), child.index, child.generation};
        if (!WEFTP_PUSH(&heap, leftovers->listed, entry)) return false;
    }
    size_t count = leftovers->listed.count;
    if (!count) return true;
    if (!WEFTP_RESERVE(&heap, leftovers->listed, 2 * count)) return false;
    weftp_Ranked *listed = leftovers->listed.items;
    memmove(listed, weftp_sort_ranked(listed, listed + count, count), count * sizeof *listed);
    return true;
}

/* Its children stayed behind if it was moved, and so did its bounds. */
static void adopt_level(weft_World *world, weft_Entity entity, weft_Area bounds) {
    weftp_Leftovers leftovers = {0};
    weftp_Filling filling = {.world = world, .leftovers = &leftovers};
    if (!weftp_find_level(world, entity, &filling.level)) return;
    weftp_Level *level = &filling.level;
    if (!(level->map->header->flags & WEFTP_INFINITE))
        level->corner = weft_vec2(bounds.x, bounds.y);
    level->bare = false;
    weft_MapState state = {level->map->id, level->map->edition, .corner = level->corner};
    weft_Entity last = weftp_family(world, entity)->last_child;
    weftp_note_bounds(world, level);
    if (weft_MapState_set(world, entity, state) && list_leftovers(world, level, &leftovers) &&
        weftp_fill_level(&filling, NULL, NULL))
        destroy_stale(world, last, leftovers.missed);
    else
        weft_fail(world, "out of memory for the colliders of a map");
    weftp_free(world, leftovers.listed.items);
}

static uint32_t numbered_tile(const weftp_LoadedMap *map, uint32_t old) {
    weftp_MapSpan numbering = map->header->first_numbering;
    uint32_t place = (old & WEFT_TILE_ID) - 1;
    return place < numbering.count ? map->words[numbering.first + place] | (old & ~WEFT_TILE_ID)
                                   : 0;
}

static uint32_t objects_tile(const weft_World *world, const weftp_LoadedMap *map,
                             weft_Entity entity) {
    const weft_MapObject *object = weft_MapObject_get(world, entity);
    const weftp_MapSpawn *spawn = object ? weftp_object_with_id(map, object->id) : NULL;
    return spawn ? spawn->tile : 0;
}

/* If most objects' numbers still give their tiles, the numbering holds, and so do the looks that
 * the game gave them. Otherwise each takes the tile that its object has now. */
static void adopt_looks(weft_World *world, const weftp_LoadedMap *map) {
    int64_t agreement = 0;
    for (weft_map_tiles_Iter it = weft_map_tiles_iter(world); weft_map_tiles_next(&it);) {
        uint32_t own = it.map_tile->map == map->id ? objects_tile(world, map, it.entity) : 0;
        if (own) agreement += (own ^ numbered_tile(map, it.map_tile->tile)) & WEFT_TILE_ID ? -1 : 1;
    }
    for (weft_map_tiles_Iter it = weft_map_tiles_iter(world); weft_map_tiles_next(&it);) {
        if (it.map_tile->map != map->id) continue;
        weft_MapTile *look = weft_MapTile_mut(world, it.entity);
        weft_MapObject *object = weft_MapObject_mut(world, it.entity);
        uint32_t own = objects_tile(world, map, it.entity) & WEFT_TILE_ID;
        bool trusts = agreement > 0 || !own || !look->tile;
        look->tile = trusts ? numbered_tile(map, look->tile) : own | (look->tile & ~WEFT_TILE_ID);
        look->edition = map->edition;
        if (object) object->map = map->id;
    }
}

void weftp_adopt_first_release(weft_World *world) {
    for (weft_map_tiles_Iter it = weft_map_tiles_iter(world); weft_map_tiles_next(&it);) {
        const weftp_LoadedMap *map = weftp_load_map(world, it.map_tile->map);
        if (map && !it.map_tile->edition) adopt_looks(world, map);
    }
    /* One that was marked as populated, to get no children, has no bounds. */
    for (weft_tile_maps_Iter it = weft_tile_maps_iter(world); weft_tile_maps_next(&it);)
        if (it.tile_map->populated && it.tile_map->bounds.width > 0 &&
            !weft_MapState_has(world, it.entity))
            adopt_level(world, it.entity, it.tile_map->bounds);
}
