#ifndef WEFTP_PLAN_H
#define WEFTP_PLAN_H

#include "core/core.h"

/* Unsigned numbers in the order of the real ones. Both zeros tie, and NaN is last either way. */
uint64_t weftp_rank(weft_FieldKind kind, const void *number, bool descending);

/* Each piece of a system's plan has its partials. */
bool weftp_reserve_partials(weft_World *world, const weft_System *system, size_t pieces);
void weftp_begin_partials(const weft_World *world, const weft_System *system, size_t piece,
                          void **partials);
void weftp_combine_partials(weft_World *world, const weft_System *system);

#endif
