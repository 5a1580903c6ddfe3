/* Makes every stage of the next step count as worth threads, however fast the machine. */
#ifndef THREADING_H
#define THREADING_H

#include "core/core.h"

static inline void insist_on_threads(weft_World *world) {
    world->host->step_seconds = 1;
    for (uint32_t i = 0; i < weft_schema(world)->system_count; i++)
        for (int due = 0; due < 2; due++) world->host->activities[i].stage_seconds[due] = 1;
}

#endif
