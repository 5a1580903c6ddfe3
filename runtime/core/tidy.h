/* The end of a step, and the part of its state that saves and snapshots keep. */
#ifndef WEFTP_TIDY_H
#define WEFTP_TIDY_H

#include "core.h"

void weftp_tidy(weft_World *world);
bool weftp_move(weft_World *world, uint32_t from, uint32_t to_page);
bool weftp_rehome(weft_World *world);

/* How many more edits bring on the next review. Unlike the edit count, this is saved state. */
static inline uint64_t weftp_review_wait(const weft_World *world) {
    return world->edits > world->review_due ? 0 : world->review_due + 1 - world->edits;
}

/* world->edits must not be 0. */
static inline void weftp_set_review_wait(weft_World *world, uint64_t wait) {
    world->review_due = world->edits + (wait < UINT32_MAX ? wait : UINT32_MAX) - 1;
}

#endif
