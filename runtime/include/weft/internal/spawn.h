/* The fast path of a single spawn, which generated code inlines with its components' sizes. */
#ifndef WEFTP_SPAWN_H
#define WEFTP_SPAWN_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The prefab's nursery, or NULL when the spawn needs the general path. */
static inline const weftp_Nursery *weftp_nursery(const weft_World *world, weft_Prefab prefab) {
    const weftp_Nursery *nursery = &world->nurseries[prefab % WEFTP_NURSERIES];
    /* Filling a page's last row is left to the general path, which takes it off the open list. */
    if (WEFT_RARELY(nursery->prefab != prefab || nursery->version != world->open_pages_version ||
                    nursery->page->live == WEFTP_PAGE_ROWS - 1))
        return NULL;
    if (WEFT_RARELY(world->first_free == WEFTP_NONE &&
                    world->record_count == world->record_capacity))
        return NULL;
    return nursery;
}

/* The lowest free row of a page that has one. */
static inline uint32_t weftp_free_row(weftp_Page *page, const weftp_Column *alive) {
    while (WEFT_RARELY(alive->bits[page->full_words] == UINT64_MAX)) page->full_words++;
    return page->full_words * 64 + weftp_lowest_bit(~alive->bits[page->full_words]);
}

/* A record must have been reserved. */
static inline weft_Entity weftp_claim_index(weft_World *world, uint32_t slot) {
    weft_Entity entity = {world->first_free, 1};
    if (entity.index == WEFTP_NONE) {
        entity.index = world->record_count++;
    } else {
        world->first_free = world->records[entity.index].slot;
        entity.generation = world->records[entity.index].generation + 1;
    }
    weftp_Record record = {entity.generation, slot};
    *weftp_edit_record(world, entity.index) = record;
    return entity;
}

static inline weft_Entity weftp_claim_row(weft_World *world, const weftp_Nursery *nursery,
                                          uint32_t *row) {
    weftp_Page *page = nursery->page;
    weftp_Column *alive = nursery->alive;
    *row = weftp_free_row(page, alive);
    weft_Entity entity = weftp_claim_index(world, nursery->first_slot + *row);
    alive->bits[*row / 64] |= weftp_bit(*row);
    ((uint32_t *)weftp_cell(alive, 0, 0))[*row] = entity.index;
    weftp_origins(alive)[*row] = nursery->origin;
    page->newest_birth = ++world->edits;
    page->births[*row] = (uint32_t)page->newest_birth;
    page->edited = world->clock;
    page->live++;
    world->entity_count++;
    return entity;
}

static inline void weftp_fill_part(const weftp_Nursery *nursery, uint32_t part, uint32_t row,
                                   size_t size) {
    weftp_Column *column = nursery->columns[part];
    column->bits[row / 64] |= weftp_bit(row);
    if (size) memcpy((char *)weftp_cell(column, 0, 0) + row * size, nursery->values[part], size);
}

#ifdef __cplusplus
}
#endif

#endif
