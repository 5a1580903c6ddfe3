/* What a system's loop does for each row, with `for`, `order_by`, `changed` or `scratch`. */
#ifndef WEFTP_ROWS_H
#define WEFTP_ROWS_H

#include <weft/internal/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For a loop that is handed its entities. False for one that is dead or does not match. */
static WEFT_INLINE bool weftp_match_entity(const weft_World *world, weft_Entity entity,
                                           uint32_t *slot, const uint32_t *terms, int required,
                                           int excluded, int alternatives) {
    if (!weftp_locate(world, entity, slot)) return false;
    for (int term = 0; term < required + excluded; term++)
        if (weftp_present(weftp_column_at(world, terms[term], *slot), *slot) != (term < required))
            return false;
    return weftp_match_any(world, *slot, terms + required + excluded, alternatives) >> *slot % 64 &
           1;
}

/* After an exclusive system has had a row: what it wrote there is no news to it. */
void weftp_end_watched_row(weft_World *world, weft_Entity entity);
void weftp_scramble(void *scratch, size_t size);

/* A build with checks shows a system that relies on what its last row left there. */
static inline void *weftp_lend_scratch(void *scratch, size_t size) {
#ifndef NDEBUG
    weftp_scramble(scratch, size);
#endif
    (void)size;
    return scratch;
}

#ifdef __cplusplus
}
#endif

#endif
