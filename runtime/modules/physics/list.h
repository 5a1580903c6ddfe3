/* Growable scratch arrays in the world's memory. */
#ifndef WEFTP_LIST_H
#define WEFTP_LIST_H

#include <weft/weft.h>

#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Running out of memory is sticky, so that a long job needs only one check at its end. */
typedef struct Memory {
    const weft_World *world;
    bool exhausted;
    bool overcrowded; /* it was a limit on pairs that ran out */
} Memory;

/* Returns the items, moved or not. Leaves capacity as it was when memory runs out. */
void *weftp_grow(Memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Each is false when memory runs out. Arguments are evaluated more than once. */
#define RESERVE(memory, list, wanted)                                                              \
    ((wanted) <= (list).capacity ||                                                                \
     ((list).items =                                                                               \
          weftp_grow(memory, (list).items, &(list).capacity, wanted, sizeof *(list).items),        \
      (wanted) <= (list).capacity))
#define RESIZE(memory, list, wanted)                                                               \
    (RESERVE(memory, list, wanted) ? ((list).count = (wanted), true) : false)
#define PUSH(memory, list, item)                                                                   \
    (RESERVE(memory, list, (list).count + 1) ? ((list).items[(list).count++] = (item), true)       \
                                             : false)
#define RELEASE(memory, list) weft_reallocate((memory)->world, (list).items, 0)

typedef LIST(uint32_t) Ids;
typedef LIST(uint64_t) Keys;

/* Sorts keys whose halves each fit in `bits` bits, and drops repeats. */
void weftp_sort_keys(Memory *memory, Keys *keys, Keys *spare, int bits);

#endif
