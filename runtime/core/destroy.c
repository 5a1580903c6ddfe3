/* Destroying. It leaves a hole, which the next spawn or the tidy fills. */
#include "core.h"

static WEFT_NOINLINE void reopen(weft_World *world, uint32_t page) {
    weftp_Home *home = weftp_find_home(&world->homes, world->pages[page].signature);
    assert(home);
    world->pages[page].next_open = home->first_open;
    home->first_open = page;
    world->open_pages_version++;
}

static WEFT_INLINE void vacate(weft_World *world, weft_Entity entity, uint32_t slot) {
    weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
    assert(page->live > 0 && weft_same(weftp_entity_at(world, slot), entity));
    for (weftp_Column *column = page->columns; column; column = column->next)
        column->bits[weftp_word(slot)] &= ~weftp_bit(slot);
    page->full_words = 0;

    /* A generation that wraps to 0 retires the index, so no old handle lives again. */
    uint32_t generation = entity.generation + 1;
    world->records[entity.index] = (weftp_Record){generation, generation ? world->first_free : 0};
    if (WEFT_RARELY(!generation))
        world->retired_count++;
    else
        world->first_free = entity.index;
    world->entity_count--;
    world->edits++;
    world->has_holes = true;
    if (WEFT_RARELY(page->live-- == WEFTP_PAGE_ROWS)) reopen(world, slot / WEFTP_PAGE_ROWS);
}

void weftp_destroy_one(weft_World *world, weft_Entity entity) {
    uint32_t slot = world->records[entity.index].slot;
    for (weftp_Column *column = world->pages[slot / WEFTP_PAGE_ROWS].columns; column;
         column = column->next)
        if (!column->quick_remove && weftp_present(column, slot))
            weftp_announce_removal(world, entity, column, slot);
    vacate(world, entity, slot);
}

bool weft_destroy(weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot)) return false;
    if (WEFT_RARELY(!world->pages[slot / WEFTP_PAGE_ROWS].quick_destroy))
        return weftp_destroy_family(world, entity);
    vacate(world, entity, slot);
    return true;
}

void weft_clear(weft_World *world) {
    const uint32_t terms[] = {WEFT_ALIVE};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);)
        weftp_destroy_one(world, weftp_entity_at(world, cursor.slot));
}
