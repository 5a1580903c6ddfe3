/* The entities that make tiles solid. level.h says how they follow a change. */
#include "core/core.h"
#include "level.h"
#include "weft_physics.h"

weft_Entity weftp_spawn_child(const weftp_Filling *filling, weft_Prefab prefab, weft_Entity parent,
                              weft_Vec2 position, uint32_t component) {
    weft_World *world = filling->world;
    position = weft_vec2_add(filling->level.corner, position);
    if (filling->leftovers) {
        weft_Entity old = weftp_claim_leftover(filling, prefab, position, component);
        if (!weft_is_null(old)) return old;
    }
    weft_Entity entity = prefab ? weft_spawn_prefab(world, prefab) : weft_spawn(world);
    if (weft_place(world, entity, position) && weft_set_parent(world, entity, parent))
        return entity;
    weft_destroy(world, entity);
    return weft_null_entity();
}

/* From one cell's frame to the layer's, grown over the rectangle. */
static void spread(const weftp_LoadedMap *map, weftp_CellRect cells, weftp_CellShape *shape) {
    weft_Area all = weftp_grid_bounds(map, cells);
    weft_Vec2 cell = map->header->cell_size, from = {all.x, all.y};
    shape->least = weft_vec2_add(shape->least, from);
    shape->most = weft_vec2_add(weft_vec2_add(shape->most, from),
                                weft_vec2(all.width - cell.x, all.height - cell.y));
    for (uint32_t i = 0; i < shape->count; i++)
        shape->points[i] = weft_vec2_add(shape->points[i], from);
    if (shape->is_box || !shape->is_whole_cell) return;
    shape->count = 4;
    for (uint32_t i = 0; i < 4; i++)
        shape->points[i] =
            weftp_grid_point(map, (float)(cells.x + (i == 1 || i == 2 ? cells.width : 0)),
                             (float)(cells.y + (i >= 2 ? cells.height : 0)));
}

static uint32_t component_for(const weft_World *world, const weftp_CellShape *shape) {
    if (shape->radius != 0) return weft_CircleCollider_id(world);
    return shape->is_box ? weft_BoxCollider_id(world) : weft_PolygonCollider_id(world);
}

/* Its other fields stay as the prefab has them. */
static bool give_shape(weft_World *world, weft_Entity entity, const weftp_MapLayer *layer,
                       const weftp_CellShape *shape, weft_Vec2 middle) {
    void *draft = weftp_draft(world, entity, component_for(world, shape));
    weft_Layer *physics_layer = NULL;
    if (!draft) return false;
    if (shape->radius != 0) {
        weft_CircleCollider *circle = draft;
        circle->radius = shape->radius;
        physics_layer = &circle->layer;
    } else if (shape->is_box) {
        weft_BoxCollider *box = draft;
        box->width = shape->most.x - shape->least.x;
        box->height = shape->most.y - shape->least.y;
        physics_layer = &box->layer;
    } else {
        weft_PolygonCollider *polygon = draft;
        polygon->points.count = shape->count;
        for (uint32_t i = 0; i < shape->count; i++)
            polygon->points.items[i] = weft_vec2_sub(shape->points[i], middle);
        physics_layer = &polygon->layer;
    }
    if (layer->flags & WEFTP_LAYER_HAS_PHYSICS_LAYER) *physics_layer = layer->physics_layer;
    return weft_set(world, entity, component_for(world, shape), draft) != NULL;
}

static weft_MapCollider record_of(const weftp_Filling *filling, const weftp_Planned *planned,
                                  uint32_t source) {
    return (weft_MapCollider){.level = source ? filling->level.entity : weft_null_entity(),
                              .source = source,
                              .layer = filling->level.map->layers[planned->layer].key,
                              .x = planned->cells.x,
                              .y = planned->cells.y,
                              .width = planned->cells.width,
                              .height = planned->cells.height,
                              .kind = planned->kind};
}

/* source is the place of the map's own collider that it is or was part of, from 1; else 0. */
static bool spawn_planned(const weftp_Filling *filling, const weftp_Planned *planned,
                          uint32_t source, weft_Entity parent) {
    const weftp_LoadedMap *map = filling->level.map;
    const weftp_MapLayer *layer = &map->layers[planned->layer];
    weftp_CellShape shape;
    if (!weftp_cell_shape(map, layer, planned->tile, planned->piece, &shape)) return true;
    spread(map, planned->cells, &shape);
    weft_Vec2 middle = weft_vec2_scale(weft_vec2_add(shape.least, shape.most), 0.5f);
    weft_Entity entity =
        weftp_spawn_child(filling, shape.prefab, parent, weft_vec2_add(middle, layer->offset),
                          component_for(filling->world, &shape));
    return give_shape(filling->world, entity, layer, &shape, middle) &&
           weftp_apply_settings(filling, entity, layer->settings) &&
           weft_MapCollider_set(filling->world, entity, record_of(filling, planned, source));
}

static weftp_CellRect cells_of(const weft_MapCollider *record) {
    return (weftp_CellRect){record->x, record->y, record->width, record->height};
}

static bool same_cells(weftp_CellRect a, weftp_CellRect b) { return memcmp(&a, &b, sizeof a) == 0; }

/* What lies outside the hole comes back as up to four colliders. Those to the left and the right
 * are as high as the hole, so that a floor stays in one piece. */
static bool spawn_remains(const weftp_Filling *filling, uint32_t source, weftp_CellRect whole,
                          weftp_CellRect hole) {
    int32_t right = hole.x + hole.width, bottom = hole.y + hole.height;
    const weftp_CellRect remains[] = {
        {whole.x, whole.y, whole.width, hole.y - whole.y},
        {whole.x, hole.y, hole.x - whole.x, hole.height},
        {right, hole.y, whole.x + whole.width - right, hole.height},
        {whole.x, bottom, whole.width, whole.y + whole.height - bottom}};
    weftp_Planned planned = filling->level.map->colliders.items[source - 1];
    for (size_t i = 0; i < sizeof remains / sizeof *remains; i++) {
        planned.cells = remains[i];
        if (remains[i].width && remains[i].height &&
            !spawn_planned(filling, &planned, source, filling->level.entity))
            return false;
    }
    return true;
}

/* One that lies wholly in the block becomes the block's, so it may outlast the change. */
static bool carve_from(const weftp_Filling *filling, uint32_t source, weft_Entity block,
                       weftp_CellRect area) {
    weft_World *world = filling->world;
    weftp_CellRect authored = filling->level.map->colliders.items[source - 1].cells;
    for (weft_MapCollider_Iter it = weft_MapCollider_iter(world, filling->level.entity, source);
         weft_MapCollider_next(&it);) {
        weft_MapCollider record = *it.map_collider;
        weftp_CellRect whole = weftp_rect_overlap(authored, cells_of(&record));
        weftp_CellRect hole = weftp_rect_overlap(area, whole);
        if (!hole.width) continue;
        if (same_cells(hole, whole)) {
            record.level = weft_null_entity();
            record.source = 0;
            if (!weft_MapCollider_set(world, it.entity, record) ||
                !weft_set_parent(world, it.entity, block))
                return false;
        } else {
            weft_destroy(world, it.entity);
            if (!spawn_remains(filling, source, whole, hole)) return false;
        }
    }
    return true;
}

static bool carve(const weftp_Filling *filling, const weftp_MapLayer *layer, weft_Entity block,
                  weftp_CellRect area) {
    const weftp_LoadedMap *map = filling->level.map;
    const weftp_Ranked *listed = map->colliders_by_block.items;
    uint64_t code = weftp_block_code((uint32_t)(layer - map->layers), area);
    size_t count = map->colliders_by_block.count;
    for (size_t i = weftp_first_of_rank(listed, count, code); i < count && listed[i].rank == code;
         i++)
        if (!carve_from(filling, listed[i].tie + 1, block, area)) return false;
    return true;
}

/* Strikes off what the block has already, and destroys what it should not have. */
static void keep_what_fits(weft_World *world, weft_Entity block, weftp_Plan *plan) {
    for (weft_Entity child = weft_first_child(world, block), next; !weft_is_null(child);
         child = next) {
        next = weft_next_sibling(world, child);
        const weft_MapCollider *record = weft_MapCollider_get(world, child);
        size_t i = 0;
        while (record && i < plan->count &&
               !(plan->items[i].kind == record->kind &&
                 same_cells(plan->items[i].cells, cells_of(record))))
            i++;
        if (record && i < plan->count)
            plan->items[i] = plan->items[--plan->count];
        else if (record)
            weft_destroy(world, child);
    }
}

bool weftp_rebuild_block(const weftp_Filling *filling, weft_Entity block) {
    weft_World *world = filling->world;
    const weft_TileBlock *place = weft_TileBlock_get(world, block);
    const weftp_MapLayer *layer = weftp_layer_with_key(filling->level.map, place->layer);
    weftp_CellRect area = weftp_cells_of_block(place);
    if (filling->level.bare || !area.width || !layer || !(layer->flags & WEFTP_LAYER_MAY_COLLIDE))
        return true;
    if (!weft_TileChanges_get(world, block)->collides) {
        weft_TileChanges_mut(world, block)->collides = true;
        if (!carve(filling, layer, block, area)) return false;
    }
    weftp_Heap heap = weftp_world_heap(world);
    weftp_Cells cells = weftp_cells_of(world, &filling->level, layer);
    weftp_Plan plan = {0};
    bool done = weftp_plan_colliders(&heap, &cells, area, &plan);
    if (done) keep_what_fits(world, block, &plan);
    for (size_t i = 0; done && i < plan.count; i++)
        done = spawn_planned(filling, &plan.items[i], 0, block);
    WEFTP_RELEASE(&heap, plan);
    return done;
}

static bool block_collides_otherwise(const weftp_Filling *filling, const weft_TileBlock *block) {
    const weftp_LoadedMap *map = filling->level.map;
    const weftp_MapLayer *layer = weftp_layer_with_key(map, block->layer);
    weftp_Cells cells = weftp_cells_of(filling->world, &filling->level, layer);
    weftp_CellRect area = weftp_cells_of_block(block);
    for (int32_t y = area.y; layer && y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (!weftp_collide_alike(map, layer, weftp_read_cell(&cells, x, y),
                                     weftp_authored_tile(map, layer, x, y)))
                return true;
    return false;
}

bool weftp_spawn_tile_colliders(const weftp_Filling *filling) {
    weft_World *world = filling->world;
    const weftp_Level *level = &filling->level;
    for (uint32_t i = 0; i < level->map->colliders.count; i++)
        if (!spawn_planned(filling, &level->map->colliders.items[i], i + 1, level->entity))
            return false;
    if (!level->changed.width) return true;
    for (weft_tile_blocks_Iter it = weft_tile_blocks_iter(world); weft_tile_blocks_next(&it);) {
        if (!weft_same(it.tile_block->level, level->entity)) continue;
        weft_TileChanges_mut(world, it.entity)->collides = false;
        if (block_collides_otherwise(filling, it.tile_block) &&
            !weftp_rebuild_block(filling, it.entity))
            return false;
    }
    return true;
}

void weftp_destroy_colliders(weft_World *world, weft_Entity level) {
    for (weft_map_colliders_Iter it = weft_map_colliders_iter(world);
         weft_map_colliders_next(&it);) {
        const weft_TileBlock *block = weft_TileBlock_get(world, weft_parent(world, it.entity));
        if (weft_same(block ? block->level : it.map_collider->level, level))
            weft_destroy(world, it.entity);
    }
}
