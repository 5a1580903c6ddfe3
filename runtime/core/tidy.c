/* The end of a step, and the only time that entities move. Filling holes leaves each home with
 * full pages and at most one more, packed from its first row, so that loops run dense. */
#include "tidy.h"

#include "keys.h"

/* Strays are looked for this rarely, so that a component which comes and goes moves little. */
enum { REVIEW_PERIOD = 8 };

/* Giving a slab's memory back to the system takes as long as moving this many rows. */
enum { SLAB_COST = 8192 };

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Moves entities from the tail of one page to the holes of another, or of the same one. */
static bool pour(weft_World *world, uint32_t from, uint32_t to, uint32_t *budget) {
    const uint64_t *alive = weftp_column(world, WEFT_ALIVE, from)->bits;
    uint32_t live = world->pages[from].live,
             count = least(live, WEFTP_PAGE_ROWS - world->pages[to].live);
    if (from == to) { /* only those that lie beyond where the packed rows will end */
        count = 0;
        for (uint32_t word = live / 64; word < WEFTP_PAGE_WORDS; word++)
            count += weftp_count_bits(alive[word] & ~weftp_bits_below(live, word));
    }
    count = least(count, *budget);
    *budget -= count;
    return !count || weftp_move_last(world, from, count, to);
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
static bool fill_holes(weft_World *world, uint32_t *budget) {
    bool done = true;
    list_open_pages(world);
    for (uint32_t page = world->page_count; done && *budget && page-- > 0;) {
        if (!has_room(world, page)) continue;
        weftp_Home *home = home_of(world, page);
        while (done && *budget && world->pages[page].live && home->first_open < page) {
            uint32_t lowest = home->first_open;
            done = pour(world, page, lowest, budget);
            if (!has_room(world, lowest)) home->first_open = world->pages[lowest].next_open;
        }
        if (world->pages[page].live) {
            done = done && pour(world, page, page, budget);
        } else {
            weftp_close_page(world, home, page);
            *budget -= least(*budget, WEFTP_PAGE_COST);
        }
        if (!home->members) home->first_open = WEFTP_NONE;
    }
    list_open_pages(world);
    world->has_holes = !done || !*budget; /* the rest wait for the next step */
    return done;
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
    /* Giving memory back at once would make each wave of spawns fault it in again. So an eighth of
     * it goes in each period, spread over the steps. */
    size_t slabs = ((world->idle_slabs + 7) / 8 + world->steps % REVIEW_PERIOD) / REVIEW_PERIOD;
    uint32_t budget = WEFTP_TIDY_BUDGET / 2;
    bool done = !world->has_holes || fill_holes(world, &budget);
    if (world->review_progress ||
        (world->steps % REVIEW_PERIOD == 0 && world->edits > world->review_due)) {
        done &= weftp_review(world, WEFTP_TIDY_BUDGET / 2);
        if (world->has_holes) done &= fill_holes(world, &budget);
    }
    if (slabs) weftp_free_idle_slabs(world, least((uint32_t)slabs, budget / SLAB_COST));
    /* The world is sound, but its rows are no longer where another run would have them. */
    if (!done) weft_fail(world, "out of memory while tidying the storage");
}
