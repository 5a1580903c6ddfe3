/* The recent past of a world: a ring of snapshots within a budget of memory. */
#ifndef WEFTP_INSPECT_HISTORY_H
#define WEFTP_INSPECT_HISTORY_H

#include <weft/app.h>
#include <weft/save.h>
#include <weft/weft.h>

enum { WEFTP_MOST_MOMENTS = 600 };

typedef struct weftp_History {
    size_t budget, bytes;
    weft_Snapshot *moments[WEFTP_MOST_MOMENTS];
    size_t first, count;
    size_t current;          /* the moment that the world last was, counted from the oldest */
    uint64_t step, timeline; /* of the world at that moment */
    bool edited;             /* since then; the owner sets it */
} weftp_History;

/* Keeps the world if it has moved on. One too large for the budget to hold a full ring is kept
 * only every few steps, unless `exactly`. Whatever had been rewound is forgotten. */
void weftp_history_note(weftp_History *history, const weft_World *world, bool exactly);
/* False, changing nothing, when there is no such moment or memory runs out. */
bool weftp_history_seek(weftp_History *history, weft_World *world, size_t moment);
void weftp_history_clear(weftp_History *history);

#endif
