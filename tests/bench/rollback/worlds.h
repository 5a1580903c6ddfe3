/* The worlds that the benchmark rolls back. Each has one thread, and has settled. */
#ifndef WORLDS_H
#define WORLDS_H

#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STEP (1.0f / 60)

typedef struct Level {
    uint32_t balls;  /* which bounce about in a box of their own */
    uint32_t crates; /* asleep, in stacks of two */
    uint32_t tiles;  /* static */
    bool scattered;  /* each page has some of the balls */
} Level;

weft_World *open_level(Level level);
/* Throws one stack of crates in the air. */
void kick_a_crate(weft_World *world, uint32_t which);

typedef enum Bodies { GAS, PILE, POLYGONS, PYRAMID } Bodies;
weft_World *open_bodies(Bodies kind, uint32_t count);

weft_World *open_colony(uint32_t colonists);

typedef enum Placing { SPAWN_AT, BY_SET, BY_MUT } Placing;
/* Spawns tiles in a new world, each where a query has just found room. */
void scatter_tiles(uint32_t count, Placing placing);

#ifdef __cplusplus
}
#endif

#endif
