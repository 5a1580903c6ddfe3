/* The functions of weft/space. A schema that imports the module includes this. */
#ifndef WEFT_SPACE_H
#define WEFT_SPACE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Gives an entity this Position. If it or a descendant has the tag Assembly, as every joint does,
 * all its descendants move as far. False for a dead entity, and when memory runs out. */
bool weft_place(weft_World *world, weft_Entity entity, weft_Vec2 position);

/* Spawns a prefab and places it. The null entity when that fails. */
weft_Entity weft_spawn_at(weft_World *world, weft_Prefab prefab, weft_Vec2 position);

/* Sets the Position and Rotation of every child that has a LocalTransform, parents first. Each
 * step does this in its late phase; call it to have them right sooner. */
void weft_follow_parents(weft_World *world);

/* Adds or removes the tag Mirrored, and has the entity's children follow at once. False for a dead
 * entity, and when memory runs out. */
bool weft_set_mirrored(weft_World *world, weft_Entity entity, bool mirrored);

/* Whether its frame is mirrored, by its own tag or through its parents. Two mirrors cancel. It
 * needs no lookups. */
bool weft_is_mirrored(const weft_World *world, weft_Entity entity);

#ifdef __cplusplus
}
#endif

#endif
