/* Write stamps, which let a cache skip the data that nobody can have changed.
 *
 * Whatever may change a column, a page's rows or an array notes the world's clock in a stamp. A
 * pointer that is lent may be written through at any time until the loans end: with the step, or
 * at a load or a restore. So a cache has to look again at all that was lent since they last ended.
 * The clock never runs back. Stamps are not state: no result may depend on one. */
#ifndef WEFTP_STAMPS_H
#define WEFTP_STAMPS_H

#include <weft/internal/storage.h>

/* For a cache that is up to date just now. Stamps from these times on will be news to it. */
static inline weftp_Stamps weftp_look(weft_World *world) {
    return (weftp_Stamps){world->loans_began, ++world->clock};
}

static inline bool weftp_is_news(weftp_Stamps stamps, weftp_Stamps since) {
    return stamps.lent >= since.lent || stamps.written >= since.written;
}

static inline bool weftp_was_edited(const weftp_Page *page, weftp_Stamps since) {
    return page->edited >= since.written;
}

/* An iterator that writes stamps a column only when it comes to it, and counts no loan then. */
static inline bool weftp_may_be_iterating(const weft_World *world) {
    return world->iterator_lent >= world->loans_began;
}

static inline void weftp_end_loans(weft_World *world) { world->loans_began = ++world->clock; }

/* Changes a value without lending it, and stamps nothing if its bytes stay the same. False if the
 * entity lacks the component, which must have no key. */
static inline bool weftp_overwrite(weft_World *world, weft_Entity entity, uint32_t id,
                                   const void *value, size_t size) {
    uint32_t slot = 0;
    weftp_check_use(world, id, WEFTP_USE_WRITE);
    if (!weftp_locate(world, entity, &slot)) return false;
    weftp_Column *column = weftp_column_at(world, id, slot);
    if (!weftp_present(column, slot)) return false;
    if (memcmp(weftp_cell(column, slot, size), value, size) == 0) return true;
    memcpy(weftp_cell(column, slot, size), value, size);
    column->stamps.written = world->clock;
    world->loans++;
    return true;
}

#endif
