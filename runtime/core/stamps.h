/* Write stamps, which let a cache skip the data that nobody can have changed.
 *
 * Whatever may change a column, a page's rows, a block of records, a buffer or an index notes the
 * world's clock in a stamp. Singletons and events have none, and always count as changed.
 *
 * A pointer that is lent may be written through at any time until the loans end: with the step, or
 * at a load or a restore. An *epoch* runs from one such end to the next, and a cache has to look
 * again at all that was lent in the epoch in which it last looked.
 *
 * The clock never runs back, and a restore stamps what it changes. A load starts another *lineage*,
 * whose stamps mean nothing to a cache of the old one. No result may depend on a stamp. */
#ifndef WEFTP_STAMPS_H
#define WEFTP_STAMPS_H

#include <weft/internal/storage.h>

enum { WEFTP_FIRST_EPOCH = 1 };

/* For a cache that goes by whole epochs, and so may look at a world without changing it. Nothing is
 * taken on trust in the first, when a load may be filling the world without stamps. */
static inline uint64_t weftp_epoch(const weft_World *world) {
    return world->loans_began == WEFTP_FIRST_EPOCH ? 0 : world->loans_began;
}

static inline bool weftp_touched_since(weftp_Stamps stamps, uint64_t epoch) {
    return stamps.lent >= epoch || stamps.written >= epoch;
}

/* The column may be weftp_no_column. */
static inline bool weftp_column_touched_since(const weftp_Page *page, const weftp_Column *column,
                                              uint64_t epoch) {
    return page->edited >= epoch || weftp_touched_since(column->stamps, epoch);
}

/* For a write by the one cache that uses weftp_look: it is news only to those that go by epochs. */
static inline void weftp_stamp_own_write(const weft_World *world, weftp_Stamps *stamps) {
    if (stamps->written < world->loans_began) stamps->written = world->loans_began;
}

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
