/* An allocator that counts, and that can be told to fail. Pass a Budget as the world's user. */
#ifndef BUDGET_H
#define BUDGET_H

#include <stdbool.h>
#include <stdlib.h>

typedef struct Budget {
    size_t bytes, peak;
    bool limited;
    size_t calls_left; /* while limited */
} Budget;

static inline void *budget_allocate(void *user, void *memory, size_t size) {
    enum { HEADER = 16 };
    Budget *budget = (Budget *)user;
    size_t *block = memory ? (size_t *)(void *)((char *)memory - HEADER) : NULL;
    size_t old = block ? *block : 0;
    if (size == 0) {
        budget->bytes -= old;
        free(block);
        return NULL;
    }
    if (budget->limited && budget->calls_left == 0) return NULL;
    budget->calls_left -= budget->limited;
    block = (size_t *)realloc(block, HEADER + size);
    if (!block) return NULL;
    *block = size;
    budget->bytes += size - old;
    if (budget->bytes > budget->peak) budget->peak = budget->bytes;
    return (char *)block + HEADER;
}

#endif
