/* A *level* is a map in a world: an entity with a TileMap, and its descendants.
 *
 * The tiles that the game has changed are kept by *block*, each an entity, so they save and roll
 * back like any other data. A level starts with colliders that are merged across a whole layer. The
 * first change that matters to those *carves* its block out of them, and from then on the block
 * has colliders of its own. So no change costs more for the size of the map. */
#ifndef WEFTP_TILED_LEVEL_H
#define WEFTP_TILED_LEVEL_H

#include "base/bits.h"
#include "map.h"

enum { WEFTP_BLOCK_SIDE = 8 };

typedef struct weftp_Level {
    weft_Entity entity;
    const weftp_LoadedMap *map;
    weft_Vec2 corner;       /* where its colliders are measured from */
    weftp_CellRect changed; /* holds all its blocks */
    bool bare;              /* it spawns nothing */
} weftp_Level;

/* cells.c. False unless it has a TileMap whose map can be loaded. */
bool weftp_find_level(const weft_World *world, weft_Entity entity, weftp_Level *level);

/* Reads the cells of a layer as they are now. */
typedef struct weftp_Cells {
    const weft_World *world;
    const weftp_Level *level;
    const weftp_MapLayer *layer;
    weftp_CellRect block; /* the last that it looked for */
    const weft_TileChanges *changes;
} weftp_Cells;

void weftp_look_for_block(weftp_Cells *cells, int32_t x, int32_t y);

static inline weftp_Cells weftp_cells_of(const weft_World *world, const weftp_Level *level,
                                         const weftp_MapLayer *layer) {
    return (weftp_Cells){world, level, layer, {0, 0, 0, 0}, NULL};
}

static inline weftp_CellRect weftp_block_around(int32_t x, int32_t y) {
    const int32_t side = WEFTP_BLOCK_SIDE;
    return (weftp_CellRect){weftp_floor_divide(x, side) * side, weftp_floor_divide(y, side) * side,
                            side, side};
}

static inline uint64_t weftp_block_bit(int32_t x, int32_t y) {
    const uint32_t side = WEFTP_BLOCK_SIDE;
    return weftp_bit((uint32_t)y % side * side + (uint32_t)x % side);
}

static inline uint64_t weftp_block_code(uint32_t layer, weftp_CellRect block) {
    return (uint64_t)layer << 48 | (uint64_t)(block.y + WEFTP_FARTHEST_CELL) << 24 |
           (uint64_t)(block.x + WEFTP_FARTHEST_CELL);
}

static inline uint32_t weftp_read_cell(weftp_Cells *cells, int32_t x, int32_t y) {
    if (weftp_rect_has(cells->level->changed, x, y)) {
        if (!weftp_rect_has(cells->block, x, y)) weftp_look_for_block(cells, x, y);
        uint64_t bit = weftp_block_bit(x, y);
        if (cells->changes && cells->changes->cells & bit)
            return cells->changes->tiles.items[weftp_count_bits(cells->changes->cells & (bit - 1))];
    }
    return weftp_authored_tile(cells->level->map, cells->layer, x, y);
}

/* One piece of what collides in a cell, from the top left corner of the cell's bounds. */
typedef struct weftp_CellShape {
    weft_Prefab prefab;
    uint32_t kind; /* a checksum of all this */
    float radius;
    bool is_box, is_whole_cell;
    uint32_t count;
    weft_Vec2 points[WEFTP_MOST_CORNERS], least, most;
} weftp_CellShape;

/* plan.c. False when the tile has no such piece. */
bool weftp_cell_shape(const weftp_LoadedMap *map, const weftp_MapLayer *layer, uint32_t tile,
                      uint32_t piece, weftp_CellShape *shape);
bool weftp_collide_alike(const weftp_LoadedMap *map, const weftp_MapLayer *layer, uint32_t a,
                         uint32_t b);
/* These two are false when memory runs out, or there are too many. */
bool weftp_plan_colliders(weftp_Heap *heap, weftp_Cells *cells, weftp_CellRect area,
                          weftp_Plan *plan);
bool weftp_plan_map(weftp_Heap *heap, weftp_LoadedMap *map);

/* The colliders that a level brought from a save of Weft 0.1, and that nothing has claimed yet. */
typedef struct weftp_Leftovers weftp_Leftovers;

/* Fills a level. All that follows is false when memory runs out. */
typedef struct weftp_Filling {
    weft_World *world;
    weftp_Level level;
    const weft_Entity *spawned; /* by spawn; NULL if objects must be searched for */
    weftp_Leftovers *leftovers; /* or NULL */
} weftp_Filling;

/* settings.c */
bool weftp_apply_settings(const weftp_Filling *filling, weft_Entity entity, weftp_MapSpan settings);

/* colliders.c. The first takes a leftover with that component instead, if one is in that place. */
weft_Entity weftp_spawn_child(const weftp_Filling *filling, weft_Prefab prefab, weft_Entity parent,
                              weft_Vec2 position, uint32_t component);
bool weftp_spawn_tile_colliders(const weftp_Filling *filling);
bool weftp_rebuild_block(const weftp_Filling *filling, weft_Entity block);
void weftp_destroy_colliders(weft_World *world, weft_Entity level);

/* edit.c. The first is empty for a block that is out of reach, as one from a file may be. */
weftp_CellRect weftp_cells_of_block(const weft_TileBlock *block);
void weftp_note_bounds(weft_World *world, const weftp_Level *level);

/* populate.c. Spawns a level's colliders, and the objects that is_wanted accepts. It may be NULL.
 */
typedef bool weftp_ObjectTest(const void *context, uint32_t id);
bool weftp_fill_level(weftp_Filling *filling, weftp_ObjectTest *is_wanted, const void *context);
/* Populates it if that is still to be done. False unless it is a level. */
bool weftp_open_level(weft_World *world, weft_Entity entity, weftp_Level *level);

/* carry.c: takes the descendants along, if the level's Position has been written. */
void weftp_carry_level(weft_World *world, weft_Entity entity);

/* notes.c: what a later edition will need to know of this one. */
bool weftp_note_edition(weft_World *world, const weftp_LoadedMap *map);

/* Some of the world's notes. weftp_is_new_object is a weftp_ObjectTest for this. */
typedef struct weftp_KnownObjects {
    const weft_World *world;
    size_t first, end;
} weftp_KnownObjects;

weftp_KnownObjects weftp_objects_of_edition(const weft_World *world, uint64_t edition);
bool weftp_is_new_object(const void *known_objects, uint32_t id);

typedef struct weftp_OldTileset {
    uint32_t first_id;
    uint32_t successor; /* its place in today's map, or WEFTP_NONE */
} weftp_OldTileset;

/* Remembers the last pair of editions. It starts as zero. */
typedef struct weftp_Renumbering {
    uint64_t edition;
    const weftp_LoadedMap *map;
    WEFTP_ARRAY(weftp_OldTileset) tilesets;
} weftp_Renumbering;

/* Gives the tile of today's map for one of another edition, or 0 if that is gone. */
uint32_t weftp_renumber_tile(weft_World *world, weftp_Renumbering *renumbering, uint64_t edition,
                             const weftp_LoadedMap *map, uint32_t tile);

/* patch.c: brings a loaded world up to date with its maps. */
void weftp_settle_maps(weft_World *world, uint32_t save_format);

/* first_release.c */
void weftp_adopt_first_release(weft_World *world);
weft_Entity weftp_claim_leftover(const weftp_Filling *filling, weft_Prefab prefab,
                                 weft_Vec2 position, uint32_t component);

#endif
