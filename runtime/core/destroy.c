/* Destroying. It leaves a hole, which the next spawn or the tidy fills. */
#include "keys.h"

static WEFT_NOINLINE void reopen(weft_World *world, uint32_t page) {
    weftp_Home *home = weftp_find_home(&world->homes, world->pages[page].signature);
    assert(home);
    world->pages[page].next_open = home->first_open;
    home->first_open = page;
    world->open_pages_version++;
}

static WEFT_INLINE void clear_row(weft_World *world, uint32_t slot) {
    weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
    assert(page->live > 0);
    for (weftp_Column *column = page->columns; column; column = column->next)
        column->bits[weftp_word(slot)] &= ~weftp_bit(slot);
    page->full_words = 0;
    page->edited = world->clock;
    world->entity_count--;
    world->edits++;
    world->has_holes = true;
    if (WEFT_RARELY(page->live-- == WEFTP_PAGE_ROWS)) reopen(world, slot / WEFTP_PAGE_ROWS);
}

void weftp_clear_row(weft_World *world, uint32_t slot) { clear_row(world, slot); }

/* A generation that wraps to 0 retires the index, so no old handle lives again. */
static WEFT_INLINE void free_index(weft_World *world, weft_Entity entity) {
    uint32_t generation = entity.generation + 1;
    *weftp_edit_record(world, entity.index) =
        (weftp_Record){generation, generation ? world->first_free : 0};
    if (WEFT_RARELY(!generation))
        world->retired_count++;
    else
        world->first_free = entity.index;
}

void weftp_destroy_one(weft_World *world, weft_Entity entity) {
    uint32_t slot = world->records[entity.index].slot;
    assert(weft_same(weftp_entity_at(world, slot), entity));
    for (weftp_Column *column = world->pages[slot / WEFTP_PAGE_ROWS].columns; column;
         column = column->next) {
        if (column->quick_remove || !weftp_present(column, slot)) continue;
        weftp_announce_removal(world, entity, column, slot);
        if (weftp_store(world, column->id)->indexes.count)
            weftp_leave_keys(world, slot, column->id, NULL);
    }
    bool is_target = weftp_present(weftp_column_at(world, WEFT_TARGET, slot), slot) &&
                     weftp_is_target(world, entity);
    clear_row(world, slot);
    if (is_target) {
        *weftp_edit_record(world, entity.index) =
            (weftp_Record){entity.generation + 1, world->host->first_dying};
        world->host->first_dying = entity.index;
    } else {
        free_index(world, entity);
    }
}

/* The list runs through their records, so a chain of any length costs no stack and no memory. */
static void bury_the_dying(weft_World *world) {
    for (uint32_t index; (index = world->host->first_dying) != WEFTP_NONE;) {
        weft_Entity target = {index, world->records[index].generation - 1};
        world->host->first_dying = world->records[index].slot;
        free_index(world, target);
        weftp_release_sources(world, target);
    }
}

static WEFT_NOINLINE bool destroy_with_dependants(weft_World *world, weft_Entity entity) {
    weftp_destroy_family(world, entity);
    bury_the_dying(world);
    return true;
}

bool weft_destroy(weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot)) return false;
    if (WEFT_RARELY(!world->pages[slot / WEFTP_PAGE_ROWS].quick_destroy))
        return destroy_with_dependants(world, entity);
    free_index(world, entity);
    clear_row(world, slot);
    return true;
}

void weft_clear(weft_World *world) {
    const uint32_t terms[] = {WEFT_ALIVE};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);)
        weftp_destroy_one(world, weftp_entity_at(world, cursor.slot));
    bury_the_dying(world);
}
