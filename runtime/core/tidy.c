/* The end of a step, and the only time that entities move. Filling holes leaves each home with
 * full pages and at most one more, packed from its first row, so that loops run dense. */
#include "tidy.h"

#include "keys.h"

/* Strays are looked for this rarely, so that a component which comes and goes moves little. */
enum { REVIEW_PERIOD = 8 };

/* Moves the entity in slot `from` to the lowest free row of a page. */
bool weftp_move(weft_World *world, uint32_t from, uint32_t to_page) {
    weftp_Page *source = &world->pages[from / WEFTP_PAGE_ROWS];
    assert(weftp_present(weftp_column_at(world, WEFT_ALIVE, from), from));
    for (weftp_Column *column = source->columns; column; column = column->next)
        if (weftp_present(column, from) && !weftp_ensure_column(world, column->id, to_page))
            return false;
    uint32_t to = weftp_free_slot(world, to_page);
    weftp_edit_record(world, weftp_entity_at(world, from).index)->slot = to;
    weftp_origins(weftp_column(world, WEFT_ALIVE, to_page))[to % WEFTP_PAGE_ROWS] =
        weftp_origins(weftp_column_at(world, WEFT_ALIVE, from))[from % WEFTP_PAGE_ROWS];
    for (weftp_Column *column = source->columns; column; column = column->next) {
        if (!weftp_present(column, from)) continue;
        weftp_Column *target = weftp_column(world, column->id, to_page);
        assert(!weftp_present(target, to));
        uint32_t size = column->size;
        weftp_copy(weftp_cell(target, to, size), weftp_cell(column, from, size), size);
        target->bits[weftp_word(to)] |= weftp_bit(to);
        column->bits[weftp_word(from)] &= ~weftp_bit(from);
    }
    if (source->full_words > weftp_word(from)) source->full_words = weftp_word(from);
    source->edited = world->pages[to_page].edited = world->clock;
    source->live--;
    world->pages[to_page].live++;
    return true;
}

/* Moves entities from the tail of one page to the holes of another, or of the same one. */
static bool pour(weft_World *world, uint32_t from, uint32_t to) {
    const weftp_Column *alive = weftp_column(world, WEFT_ALIVE, from);
    for (uint32_t row = WEFTP_PAGE_ROWS; row-- > 0;) {
        bool done =
            from == to ? row < world->pages[to].live : world->pages[to].live == WEFTP_PAGE_ROWS;
        if (done) break;
        if (!alive->bits[weftp_word(row)])
            row -= row % 64;
        else if (weftp_present(alive, row) && !weftp_move(world, from * WEFTP_PAGE_ROWS + row, to))
            return false;
    }
    return true;
}

static weftp_Home *home_of(const weft_World *world, uint32_t page) {
    return weftp_find_home(&world->homes, world->pages[page].signature);
}

static bool has_room(const weft_World *world, uint32_t page) {
    return world->pages[page].births && world->pages[page].live < WEFTP_PAGE_ROWS;
}

/* Lists each home's pages that have room, lowest first. */
static void list_open_pages(weft_World *world) {
    for (uint32_t page = 0; page < world->page_count; page++)
        if (world->pages[page].births) home_of(world, page)->first_open = WEFTP_NONE;
    for (uint32_t page = world->page_count; page-- > 0;) {
        if (!has_room(world, page)) continue;
        world->pages[page].next_open = home_of(world, page)->first_open;
        home_of(world, page)->first_open = page;
    }
}

/* High pages pour into low ones, which keeps the survivors side by side in memory. Each move fills
 * a hole, so the work follows the number of changes. */
static bool fill_holes(weft_World *world) {
    bool moved_all = true;
    list_open_pages(world);
    for (uint32_t page = world->page_count; page-- > 0;) {
        if (!has_room(world, page)) continue;
        weftp_Home *home = home_of(world, page);
        while (moved_all && world->pages[page].live && home->first_open < page) {
            uint32_t lowest = home->first_open;
            moved_all = pour(world, page, lowest);
            if (!has_room(world, lowest)) home->first_open = world->pages[lowest].next_open;
        }
        if (world->pages[page].live)
            moved_all &= pour(world, page, page);
        else
            weftp_close_page(world, home, page);
        if (!home->members) home->first_open = WEFTP_NONE;
    }
    list_open_pages(world);
    world->has_holes = false;
    return moved_all;
}

/* No loop is under way, so nobody needs the births, and their 32 bits never run out. */
static void clear_births(weft_World *world) {
    for (uint32_t page = 0; page < world->page_count; page++) world->pages[page].newest_birth = 0;
    world->births_cleared = world->edits;
}

void weftp_tidy(weft_World *world) {
    world->open_pages_version++;
    if (world->edits - world->births_cleared > UINT32_MAX / 16) clear_births(world);
    for (uint32_t i = 0; i < world->schema->indexes.count; i++)
        weftp_tidy_index(world, world->schema->indexes.ids[i]);
    /* Giving memory back at once would make each wave of spawns fault it in again. */
    if (world->steps % REVIEW_PERIOD == 0)
        weftp_free_idle_slabs(world, (world->idle_slabs + 7) / 8);
    bool done = !world->has_holes || fill_holes(world);
    if (world->steps % REVIEW_PERIOD == 0 && world->edits > world->review_due) {
        done &= weftp_rehome(world);
        if (world->has_holes) done &= fill_holes(world);
    }
    /* The world is sound, but its rows are no longer where another run would have them. */
    if (!done) weft_fail(world, "out of memory while tidying the storage");
}
