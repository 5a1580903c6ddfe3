/* Lists and bit sets of ids. An id is a place in one of physics' arrays, never an entity. */
#ifndef WEFTP_IDS_H
#define WEFTP_IDS_H

#include "base/array.h"

#define NONE UINT32_MAX

typedef WEFTP_ARRAY(uint32_t) Ids;

/* Loops over the positions of the set bits, from the lowest. `bits` is read once. */
#define EACH_BIT(bit, bits)                                                                        \
    for (uint64_t bit##_rest = (bits), bit = 0; /* NOLINT(bugprone-macro-parentheses) */           \
         bit##_rest && ((bit) = weftp_lowest_bit(bit##_rest), true); bit##_rest &= bit##_rest - 1)

#endif
