/* Growable arrays: the one way in which the runtime's lists get more room. */
#ifndef WEFTP_ARRAY_H
#define WEFTP_ARRAY_H

#include <weft/internal/base.h>

/* Where memory comes from. A NULL heap is the C library's. */
typedef struct weftp_Heap {
    weft_Allocator *allocator;
    void *user;
    bool exhausted; /* an array could not grow. It sticks, so a long job needs one check */
} weftp_Heap;

void *weftp_default_allocator(void *user, void *memory, size_t size);
/* Like realloc, and size 0 frees. */
void *weftp_heap_reallocate(const weftp_Heap *heap, void *memory, size_t size);

/* Gives the items, moved or not, with room for `wanted`. When memory runs out, or wanted passes
 * `most`, the capacity stays as it was. */
void *weftp_grow(weftp_Heap *heap, void *items, size_t *capacity, size_t wanted, size_t item_size,
                 size_t most);

static inline bool weftp_array_reserve(weftp_Heap *heap, weftp_Array *array, size_t wanted,
                                       size_t item_size) {
    if (wanted <= array->capacity) return true;
    array->items = weftp_grow(heap, array->items, &array->capacity, wanted, item_size, SIZE_MAX);
    return wanted <= array->capacity;
}

/* A typed array, which starts as all zero. It is short enough for a uint32_t to index, with bits to
 * spare. */
#define WEFTP_ARRAY(Item)                                                                          \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }
#define WEFTP_MOST_ITEMS (UINT32_MAX / 4)

/* The first three are false when memory runs out. Arguments are evaluated more than once. */
#define WEFTP_RESERVE(heap, array, wanted)                                                         \
    ((wanted) <= (array).capacity ||                                                               \
     ((array).items = weftp_grow(heap, (array).items, &(array).capacity, wanted,                   \
                                 sizeof *(array).items, WEFTP_MOST_ITEMS),                         \
      (wanted) <= (array).capacity))
#define WEFTP_RESIZE(heap, array, wanted)                                                          \
    (WEFTP_RESERVE(heap, array, wanted) ? ((array).count = (wanted), true) : false)
#define WEFTP_PUSH(heap, array, item)                                                              \
    (WEFTP_RESERVE(heap, array, (array).count + 1)                                                 \
         ? ((array).items[(array).count++] = (item), true)                                         \
         : false)
#define WEFTP_RELEASE(heap, array) weftp_heap_reallocate(heap, (array).items, 0)

/* For items that should not straddle cache lines: the first starts on one, inside `memory`. */
#define WEFTP_ALIGNED_ARRAY(Item)                                                                  \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
        void *memory;                                                                              \
    }
void *weftp_grow_aligned(weftp_Heap *heap, void **memory, void *items, size_t *capacity,
                         size_t wanted, size_t item_size);
#define WEFTP_RESERVE_ALIGNED(heap, array, wanted)                                                 \
    ((wanted) <= (array).capacity ||                                                               \
     ((array).items = weftp_grow_aligned(heap, &(array).memory, (array).items, &(array).capacity,  \
                                         wanted, sizeof *(array).items),                           \
      (wanted) <= (array).capacity))
#define WEFTP_RELEASE_ALIGNED(heap, array) weftp_heap_reallocate(heap, (array).memory, 0)

#endif
