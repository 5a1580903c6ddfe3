/* An island is a group of dynamic bodies joined by solid contacts and by joints. It falls asleep
 * and wakes as one, so after a step no sleeper has either with an awake dynamic body. Only a
 * character may just have run into one, which wakes it in the next step.
 *
 * Islands are not stored. Whenever one might change, they are worked out by union-find over the
 * sleepers or over the sleep candidates. */
#ifndef WEFTP_ISLAND_H
#define WEFTP_ISLAND_H

#include "physics_world.h"

typedef struct IslandNode {
    uint32_t parent; /* a body; itself at the root */
    uint32_t flags;  /* of the whole island, at the root */
} IslandNode;

/* Between the broad and the narrow phase: wakes those with a contact that is lost, changed or new,
 * and adds their contacts to the keys. */
void weftp_wake_islands(PhysicsWorld *physics);
/* Between finding contacts and solving them, so that a sleeper's contacts are exactly those of the
 * place where it lies. */
void weftp_put_islands_to_sleep(PhysicsWorld *physics);

#endif
