/* Functions of the module weft/tiled, whose generated header includes this one.
 *
 * The build checks each map of the schema's `maps` against the schema and compiles it. At run time:
 *
 *     weft_Entity level = weft_spawn_map(world, map_cave, (weft_Vec2){0, 0});
 *     weft_set_tile(world, level, "ground", 3, 4, 0);
 *
 * Destroying that entity removes everything that came with it. A function that takes a const world
 * may be called from any system, with no `lookups`. The others are for exclusive systems, or for
 * between steps. See docs/tiled.md. */
#ifndef WEFT_TILED_FUNCTIONS_H
#define WEFT_TILED_FUNCTIONS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Spawns a TileMap with its objects and colliders. A map whose file is broken gives a warning, and
 * is an empty placeholder. */
weft_Entity weft_spawn_map(weft_World *world, uint32_t map, weft_Vec2 corner);

/* Destroys a TileMap with its descendants, and remembers them and its changed tiles. False, with
 * nothing changed, if it is none or cannot be saved. */
bool weft_leave_map(weft_World *world, weft_Entity map);
/* Spawns a map as it was left, and drops that memory. With none, it is weft_spawn_map. */
weft_Entity weft_enter_map(weft_World *world, uint32_t map, weft_Vec2 corner);
/* False if there was nothing to forget. */
bool weft_forget_map(weft_World *world, uint32_t map);

/* A tile is Tiled's global id, with these flips; 0 is empty. The diagonal one applies first. */
#define WEFT_TILE_FLIP_X 0x80000000u
#define WEFT_TILE_FLIP_Y 0x40000000u
#define WEFT_TILE_FLIP_DIAGONAL 0x20000000u
#define WEFT_TILE_ID 0x0fffffffu

/* 0 outside the map, and for a layer that it does not have. */
uint32_t weft_tile_at(const weft_World *world, weft_Entity map, const char *layer, int x, int y);
/* The picture and the colliders follow at once. False, with nothing changed, outside the map and
 * for a layer or a tile that it does not have. */
bool weft_set_tile(weft_World *world, weft_Entity map, const char *layer, int x, int y,
                   uint32_t tile);
/* The same for a rectangle, row by row. It is several times as fast. */
bool weft_set_tiles(weft_World *world, weft_Entity map, const char *layer, int x, int y, int width,
                    int height, const uint32_t *tiles);

/* Global ids shift when a tileset grows, so look them up. Both give 0 for no such tile. */
uint32_t weft_tile_id(const weft_World *world, weft_Entity map, const char *tileset,
                      uint32_t local_id);
uint32_t weft_tile_of_class(const weft_World *world, weft_Entity map, const char *class_name);

typedef struct weft_MapCell {
    int x, y;
} weft_MapCell;

/* These allow for the layer's offset, unless it is NULL. A cell may lie outside the map. */
weft_MapCell weft_position_to_cell(const weft_World *world, weft_Entity map, const char *layer,
                                   weft_Vec2 position);
/* Its centre. */
weft_Vec2 weft_cell_to_position(const weft_World *world, weft_Entity map, const char *layer, int x,
                                int y);
/* Its columns and rows. Those of an infinite map are of the part that the editor filled. */
weft_MapCell weft_map_size(const weft_World *world, weft_Entity map);

typedef struct weft_TileHit {
    weft_Entity map;
    const char *layer;
    int x, y;
    uint32_t tile;
} weft_TileHit;

/* The collider's tile that is nearest to a point, such as a contact's or a ray's. False unless the
 * entity is a collider of a tile layer. */
bool weft_tile_behind(const weft_World *world, weft_Entity collider, weft_Vec2 point,
                      weft_TileHit *hit);

/* The entity of an object, by its id in Tiled, or the null entity. It looks at every object. */
weft_Entity weft_map_object(const weft_World *world, weft_Entity map, uint32_t id);

/* What the editor says of something. Its texts last as long as the world, and are never NULL. */
typedef struct weft_Properties {
    bool found;
    const char *name, *class_name;
    uint32_t count;
    const void *list; /* read it with the functions below */
    const char *texts;
} weft_Properties;

/* An object has its template's and its tile's too, and a layer those of its groups. */
weft_Properties weft_properties_of_object(const weft_World *world, weft_Entity object);
weft_Properties weft_properties_of_tile(const weft_World *world, weft_Entity map, uint32_t tile);
weft_Properties weft_properties_of_layer(const weft_World *world, weft_Entity map,
                                         const char *layer);
weft_Properties weft_properties_of_map(const weft_World *world, weft_Entity map);

/* Each gives `otherwise` if the property is missing or is no such value. A member of a class is
 * named "outer.inner", and an object is a number: its id. */
const char *weft_property_text(weft_Properties of, const char *name, const char *otherwise);
double weft_property_number(weft_Properties of, const char *name, double otherwise);
bool weft_property_bool(weft_Properties of, const char *name, bool otherwise);
weft_Color weft_property_color(weft_Properties of, const char *name, weft_Color otherwise);
/* NULL from `count` on. */
const char *weft_property_name(weft_Properties of, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
