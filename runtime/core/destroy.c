/* Destroying. It leaves a hole, which the next spawn or the tidy fills. */
#include "core.h"

static WEFT_INLINE void vacate(weft_World *world, weft_Entity entity, uint32_t slot) {
    weft_Page *page = &world->pages[slot / WEFT_PAGE_ROWS];
    for (weft_Column *column = page->columns; column; column = column->next) {
        if (WEFT_RARELY(world->pools[column->id].slow_remove) && weft_present(column, slot))
            weft_announce_removal(world, entity, column, slot);
        column->bits[weft_word(slot)] &= ~weft_bit(slot);
    }
    if (WEFT_RARELY(page->live-- == WEFT_PAGE_ROWS)) {
        weft_Home *home = weft_find_home(&world->homes, page->signature);
        page->next_open = home->first_open;
        home->first_open = slot / WEFT_PAGE_ROWS;
    }
    page->full_words = 0;

    /* A generation that wraps to 0 retires the index, so no old handle lives again. */
    uint32_t generation = entity.generation + 1;
    world->records[entity.index] = (weft_Record){generation, generation ? world->first_free : 0};
    if (generation) world->first_free = entity.index;
    world->entity_count--;
    world->edits++;
    world->has_holes = true;
}

void weft_destroy_one(weft_World *world, weft_Entity entity) {
    vacate(world, entity, world->records[entity.index].slot);
}

bool weft_destroy(weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weft_locate(world, entity, &slot)) return false;
    if (weft_present(weft_column_at(world, WEFT_FAMILY, slot), slot))
        weft_destroy_family(world, entity);
    else
        vacate(world, entity, slot);
    return true;
}

void weft_clear(weft_World *world) {
    const uint32_t terms[] = {WEFT_ALIVE};
    for (weft_Cursor cursor = weft_cursor(world); weft_cursor_next(&cursor, terms, 1, 0);)
        weft_destroy_one(world, weft_entity_at(world, cursor.slot));
}
