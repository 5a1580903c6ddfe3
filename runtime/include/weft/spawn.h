/* The path and the names that internal/spawn.h had in release 0.1. New code needs neither. */
#ifndef WEFT_SPAWN_H
#define WEFT_SPAWN_H

#include <weft/internal/spawn.h>
#include <weft/storage.h>

#define weft_claim_index weftp_claim_index
#define weft_claim_row weftp_claim_row
#define weft_fill_part weftp_fill_part
#define weft_free_row weftp_free_row
#define weft_nursery weftp_nursery

#endif
