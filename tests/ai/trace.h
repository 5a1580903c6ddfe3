/* A log of the functions that a machine or a tree has called. It is the world's user data. */
#ifndef TRACE_H
#define TRACE_H

#include <stdio.h>

#include <weft/weft.h>

#include "testing.h"

#define DT (1 / 60.0f)

typedef struct Trace {
    char text[512];
} Trace;

static inline void note(const weft_World *world, const char *word) {
    Trace *trace = weft_user(world);
    if (!trace) return;
    size_t used = strlen(trace->text);
    snprintf(trace->text + used, sizeof trace->text - used, "%s%s", used ? " " : "", word);
}

static inline void run(weft_World *world, int steps) {
    while (steps--) weft_step(world, DT);
}

/* Runs one step, which must call exactly these. */
#define assert_step(world, calls)                                                                  \
    do {                                                                                           \
        ((Trace *)weft_user(world))->text[0] = '\0';                                               \
        weft_step(world, DT);                                                                      \
        assert_string_equal(((Trace *)weft_user(world))->text, calls);                             \
    } while (0)

#endif
