/* What the recorder and the player share. docs/save-formats.md has the layout. */
#ifndef WEFT_SAVE_RECORDING_H
#define WEFT_SAVE_RECORDING_H

#include "saving.h"

/* A record is its tag, its payload's size, the payload, and a checksum of all three. */
enum { WEFT_TAG_WORLD = 'W', WEFT_TAG_STEP = 'S', WEFT_TAG_END = 'E' };
enum { WEFT_RECORD_HEADING = 1 + 4 };

/* The flags of a step. */
enum { WEFT_STEP_HAS_INPUT = 1, WEFT_STEP_HAS_HASH = 2 };

/* Hashes mean the same only under schemas that describe themselves alike. */
static inline uint64_t weft_description_hash(const weft_Schema *schema) {
    weft_Hasher hasher;
    weft_write_description(weft_begin_hash(&hasher), schema);
    return weft_end_hash(&hasher);
}

#endif
