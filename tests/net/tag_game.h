/* The game of the network tests. */
#ifndef TAG_GAME_H
#define TAG_GAME_H

#include "tag.h"

/* With the second, a system uses the first: state that no rollback or save knows of. */
extern int32_t stolen_health;
extern bool has_planted_bug;

void add_runner(weft_World *world, uint8_t player);

#endif
