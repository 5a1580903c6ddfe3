/* Growable scratch arrays in the world's memory. */
#ifndef WEFTP_LIST_H
#define WEFTP_LIST_H

#include "core/core.h"

typedef struct Memory {
    weftp_Heap heap;
    const weft_World *world;
    bool overcrowded; /* it was a limit on pairs that ran out */
} Memory;

#define RESERVE(memory, list, wanted) WEFTP_RESERVE(&(memory)->heap, list, wanted)
#define RESIZE(memory, list, wanted) WEFTP_RESIZE(&(memory)->heap, list, wanted)
#define PUSH(memory, list, item) WEFTP_PUSH(&(memory)->heap, list, item)
#define RELEASE(memory, list) WEFTP_RELEASE(&(memory)->heap, list)

typedef WEFTP_ARRAY(uint32_t) Ids;
typedef WEFTP_ARRAY(uint64_t) Keys;

/* Sorts keys whose halves each fit in `bits` bits, and drops repeats. */
void weftp_sort_keys(Memory *memory, Keys *keys, Keys *spare, int bits);

#endif
