/* The end of a step, and the part of its state that saves and snapshots keep. */
#ifndef WEFTP_TIDY_H
#define WEFTP_TIDY_H

#include "core.h"

/* The tidy's work is counted in rows, never by the clock, so that every run does the same. */
enum {
    WEFTP_TIDY_BUDGET = 48 * 1024, /* for one step: half to fill holes, and half for the review */
    WEFTP_PAGE_COST = 32           /* looking over a page's columns, or closing it */
};

void weftp_tidy(weft_World *world);
/* rehome.c: begins a review, or goes on with one. False when memory runs out. */
bool weftp_review(weft_World *world, uint32_t budget);

/* move.c. Both fill the lowest free rows of page `to`: with the first `count` of the given rows of
 * page `from`, or with its last entities, last first. False, having moved none, without memory. */
bool weftp_move_first(weft_World *world, uint32_t from, const uint64_t *rows, uint32_t count,
                      uint32_t to);
bool weftp_move_last(weft_World *world, uint32_t from, uint32_t count, uint32_t to);

/* The low half is how many more edits bring on the next review, and the high half how many pages
 * the present one has yet to see. Unlike the edit count, this is saved state. */
static inline uint64_t weftp_review_wait(const weft_World *world) {
    uint64_t wait = world->edits > world->review_due ? 0 : world->review_due + 1 - world->edits;
    return (uint64_t)world->review_progress << 32 | (wait < UINT32_MAX ? wait : UINT32_MAX);
}

/* Any number will do. world->edits must not be 0. */
static inline void weftp_set_review_wait(weft_World *world, uint64_t wait) {
    world->review_due = world->edits + (uint32_t)wait - 1;
    world->review_progress = (uint32_t)(wait >> 32);
}

#endif
