/* The recent past of a world: a ring of snapshots within a budget of memory. */
#ifndef WEFT_INSPECT_HISTORY_H
#define WEFT_INSPECT_HISTORY_H

#include <weft/weft.h>

enum { WEFT_MOST_MOMENTS = 600 };

typedef struct weft_History {
    size_t budget, bytes;
    weft_Snapshot *moments[WEFT_MOST_MOMENTS];
    size_t first, count;
    size_t current;          /* the moment that the world last was, counted from the oldest */
    uint64_t step, timeline; /* of the world at that moment */
    bool edited;             /* since then; the owner sets it */
} weft_History;

/* Keeps the world if it has moved on. One too large for the budget to hold a full ring is kept
 * only every few steps, unless `exactly`. Whatever had been rewound is forgotten. */
void weft_history_note(weft_History *history, const weft_World *world, bool exactly);
/* False, changing nothing, when there is no such moment or memory runs out. */
bool weft_history_seek(weft_History *history, weft_World *world, size_t moment);
void weft_history_clear(weft_History *history);

#endif
