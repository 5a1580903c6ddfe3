/* A file of its own, so that the compiler does not take this body for a pure one. */
#include <weft/types.h>

#undef WEFT_PURE
#define WEFT_PURE

#include <weft/internal/query.h>

void *weftp_lend_if_used(const weft_World *world, uint32_t slot, uint32_t id) {
    return weftp_lend_at(world, slot, id, weftp_column_at(world, id, slot)->size);
}
