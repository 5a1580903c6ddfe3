/* Where one value of a component or a singleton is, and how it may be written. */
#ifndef WEFTP_INSPECT_PLACES_H
#define WEFTP_INSPECT_PLACES_H

#include <weft/weft.h>

/* It stays good when the entity moves or dies, or the world is restored. */
typedef struct weftp_Place {
    weft_Entity entity; /* null for a singleton */
    uint32_t store;
    uint32_t offset;         /* of one element, which is no struct, or of a list's count */
    const weft_Field *field; /* NULL for no place */
    bool is_count;
} weftp_Place;

static inline bool weftp_same_place(weftp_Place a, weftp_Place b) {
    return a.field == b.field && a.store == b.store && a.offset == b.offset &&
           weft_same(a.entity, b.entity);
}

/* NULL when it is gone: with its component, its union's case, or the end of its list. */
const void *weftp_read_place(const weft_World *world, weftp_Place place);
/* A new case or a list's new elements take their defaults, and a key's lookups stay exact. */
bool weftp_write_place(weft_World *world, weftp_Place place, const void *element,
                       weft_Error *error);

#endif
