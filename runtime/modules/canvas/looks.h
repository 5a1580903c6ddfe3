/* What the entity of a style means for a thing that is drawn: its rank in a tie, and its opacity.
 */
#ifndef WEFTP_CANVAS_LOOKS_H
#define WEFTP_CANVAS_LOOKS_H

#include <weft/weft.h>

/* A rank is the family's place, then the member's number in a walk of the family. */
enum { WEFTP_PLACE_BITS = 36, WEFTP_MEMBER_BITS = 22, WEFTP_UNNUMBERED_PLACES = 1 << 30 };
#define WEFTP_FRONT_RANK (((uint64_t)1 << (WEFTP_PLACE_BITS + WEFTP_MEMBER_BITS)) - 1)

typedef struct weftp_Look {
    uint64_t rank;
    float opacity;
} weftp_Look;

/* What weft/render lends the canvas for a frame. The columns are by page. */
typedef struct weftp_Looks {
    weftp_Column *const *orders, *const *families, *const *family_looks;
    weftp_Look (*look_in_family)(void *context, weft_Entity entity);
    void *context;
} weftp_Looks;

/* Entities without a number, as from a save of Weft 0.1, go by their index, behind the others. */
static inline uint64_t weftp_first_rank(uint64_t number, weft_Entity entity) {
    const uint64_t most = ((uint64_t)1 << WEFTP_PLACE_BITS) - 2 - WEFTP_UNNUMBERED_PLACES;
    uint64_t place = number ? WEFTP_UNNUMBERED_PLACES + (number < most ? number : most)
                            : entity.index % WEFTP_UNNUMBERED_PLACES;
    return place << WEFTP_MEMBER_BITS;
}

static inline uint64_t weftp_order_number(weftp_Column *orders, uint32_t slot) {
    if (!weftp_present(orders, slot)) return 0;
    return *(const uint64_t *)weftp_cell(orders, slot, sizeof(uint64_t));
}

static WEFT_INLINE weftp_Look weftp_look_of(const weftp_Looks *looks, const weft_World *world,
                                            weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot)) return (weftp_Look){WEFTP_FRONT_RANK, 1};
    if (!looks->orders) return (weftp_Look){weftp_first_rank(0, entity), 1};
    uint32_t page = slot / WEFTP_PAGE_ROWS;
    if (weftp_present(looks->families[page], slot) ||
        weftp_present(looks->family_looks[page], slot))
        return looks->look_in_family(looks->context, entity);
    return (weftp_Look){weftp_first_rank(weftp_order_number(looks->orders[page], slot), entity), 1};
}

#endif
