/* Functions of the module weft/tiled, whose generated header includes this one.
 *
 * The build checks each map of the schema's `maps` against the schema and compiles it. At run time:
 *
 *     weft_Entity level = weft_spawn_map(world, map_cave, (weft_Vec2){0, 0});
 *
 * Destroying that entity removes everything that came with it. See docs/tiled.md. */
#ifndef WEFT_TILED_FUNCTIONS_H
#define WEFT_TILED_FUNCTIONS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Spawns a TileMap with its objects and colliders, outside a step or in an exclusive system. A map
 * whose file is broken gives a warning, and is an empty placeholder. */
weft_Entity weft_spawn_map(weft_World *world, uint32_t map, weft_Vec2 corner);

#ifdef __cplusplus
}
#endif

#endif
