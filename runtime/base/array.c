#include "array.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

void *weftp_default_allocator(void *user, void *memory, size_t size) {
    (void)user;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

void *weftp_heap_reallocate(const weftp_Heap *heap, void *memory, size_t size) {
    if (!memory && !size) return NULL;
    return heap ? heap->allocator(heap->user, memory, size)
                : weftp_default_allocator(NULL, memory, size);
}

void *weftp_grow(weftp_Heap *heap, void *items, size_t *capacity, size_t wanted, size_t item_size,
                 size_t most) {
    size_t roomy = wanted > *capacity * 2 ? wanted : *capacity * 2;
    size_t bytes = wanted <= most && wanted <= SIZE_MAX / 4 / item_size ? roomy * item_size : 0;
    void *moved = bytes ? weftp_heap_reallocate(heap, items, bytes) : NULL;
    if (!moved) {
        if (heap) heap->exhausted = true;
        return items;
    }
    *capacity = roomy;
    return moved;
}

void *weftp_grow_aligned(weftp_Heap *heap, void **memory, void *items, size_t *capacity,
                         size_t wanted, size_t item_size) {
    size_t slack = (CACHE_LINE + item_size - 1) / item_size;
    size_t old_offset = (size_t)((uintptr_t)items - (uintptr_t)*memory);
    size_t room = *capacity ? *capacity + slack : 0;
    *memory = weftp_grow(heap, *memory, &room, wanted + slack, item_size, WEFTP_MOST_ITEMS);
    if (room < wanted + slack) return items;
    char *start = *memory, *aligned = start + (0 - (uintptr_t)start) % CACHE_LINE;
    if (aligned != start + old_offset) memmove(aligned, start + old_offset, *capacity * item_size);
    *capacity = room - slack;
    return aligned;
}
