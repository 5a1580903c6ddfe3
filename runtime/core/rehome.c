/* The review of strays: entities whose signature differs from their page's. Those that are many
 * move to pages of their own, and rare ones stay where they are. */
#include "tidy.h"

/* The rows of one word of a page that have the same components. */
typedef struct Cohort {
    uint64_t signature, rows;
    uint32_t page, word;
} Cohort;

/* The living start as one cohort, and each column splits those that it covers in part. */
static Cohort *split_word(const weft_World *world, uint32_t page, uint32_t word, Cohort *first) {
    Cohort *end = first + 1;
    *first = (Cohort){0, weftp_column(world, WEFT_ALIVE, page)->bits[word], page, word};
    for (const weftp_Column *column = world->pages[page].columns; column; column = column->next) {
        uint64_t key = weftp_store(world, column->id)->key, left = key ? column->bits[word] : 0;
        for (Cohort *cohort = first; left; cohort++) {
            uint64_t with = cohort->rows & left, without = cohort->rows ^ with;
            if (!with) continue;
            if (without) *end++ = (Cohort){cohort->signature, without, page, word};
            cohort->signature += key;
            cohort->rows = with;
            left ^= with;
        }
    }
    return end;
}

/* A full page whose entities all changed alike changes home, and nobody moves. */
static bool relabel(weft_World *world, uint32_t page, uint64_t signature) {
    assert(world->pages[page].live == WEFTP_PAGE_ROWS);
    weftp_Home *home = weftp_get_home(world, &world->homes, signature);
    if (!home) return false;
    home->members++;
    weftp_find_home(&world->homes, world->pages[page].signature)->members--;
    world->pages[page].signature = signature;
    return true;
}

/* What one step of a review has found. */
typedef struct Survey {
    weftp_Array strays;     /* cohorts, from the highest word of the highest page down */
    uint32_t cost, staying; /* in rows */
} Survey;

static bool survey_page(weft_World *world, uint32_t page, Survey *survey) {
    weftp_Array *strays = &survey->strays;
    size_t first = strays->count;
    uint32_t found = 0;
    for (uint32_t word = WEFTP_PAGE_WORDS; word-- > 0;) {
        Cohort cohorts[64], *end = split_word(world, page, word, cohorts);
        for (Cohort *cohort = cohorts; cohort < end; cohort++) {
            if (!cohort->rows || cohort->signature == world->pages[page].signature) continue;
            if (!weftp_reserve(world, strays, strays->count + 1, sizeof *cohort)) return false;
            ((Cohort *)strays->items)[strays->count++] = *cohort;
            found += weftp_count_bits(cohort->rows);
        }
    }
    const Cohort *listed = strays->items;
    bool alike = found == WEFTP_PAGE_ROWS;
    for (size_t i = first; alike && i < strays->count; i++)
        alike = listed[i].signature == listed[first].signature;
    survey->cost += WEFTP_PAGE_COST + (alike ? 0 : found);
    if (!alike) return true;
    strays->count = first;
    return relabel(world, page, listed[first].signature);
}

/* Strikes off those that have no home, and are too few to earn one. */
static bool excuse_rare_strays(const weft_World *world, Survey *survey) {
    Cohort *strays = survey->strays.items;
    weftp_HomeTable census = {0};
    bool done = true;
    for (size_t i = 0; done && i < survey->strays.count; i++) {
        weftp_Home *tally = weftp_get_home(world, &census, strays[i].signature);
        if (tally) tally->members += weftp_count_bits(strays[i].rows);
        done = tally != NULL;
    }
    for (size_t i = 0; done && i < survey->strays.count; i++) {
        if (weftp_find_home(&world->homes, strays[i].signature) ||
            weftp_find_home(&census, strays[i].signature)->members >= WEFTP_CROWD)
            continue;
        survey->staying += weftp_count_bits(strays[i].rows);
        strays[i].rows = 0;
    }
    weftp_free(world, census.homes);
    return done;
}

/* Moves the lowest stray, and with it as many of its signature and page as fit in their home's
 * first open page. Rows decide who goes first: a word's cohorts are in an order that is not saved.
 */
static bool move_batch(weft_World *world, Cohort *strays, size_t count) {
    Cohort lowest = strays[count - 1];
    size_t first = count;
    for (; first > 0 && strays[first - 1].page == lowest.page; first--) {
        Cohort other = strays[first - 1];
        if (other.rows && other.word == lowest.word &&
            weftp_lowest_bit(other.rows) < weftp_lowest_bit(lowest.rows))
            lowest = other;
    }
    uint64_t rows[WEFTP_PAGE_WORDS] = {0};
    uint32_t moving = 0;
    for (size_t i = first; i < count; i++) {
        if (strays[i].signature != lowest.signature) continue;
        rows[strays[i].word] |= strays[i].rows;
        moving += weftp_count_bits(strays[i].rows);
    }

    weftp_Home *home = weftp_get_home(world, &world->homes, lowest.signature);
    if (!home) return false;
    if (home->first_open == WEFTP_NONE) home->first_open = weftp_open_page(world, home);
    uint32_t page = home->first_open;
    if (page == WEFTP_NONE) return false;
    world->has_holes = true; /* filling them lists the open pages afresh */
    uint32_t room = WEFTP_PAGE_ROWS - world->pages[page].live;
    if (!weftp_move_first(world, lowest.page, rows, moving < room ? moving : room, page))
        return false;
    if (moving >= room) home->first_open = world->pages[page].next_open;
    for (size_t i = first; i < count; i++)
        strays[i].rows &= weftp_column(world, WEFT_ALIVE, lowest.page)->bits[strays[i].word];
    return true;
}

static bool move_strays(weft_World *world, Cohort *strays, size_t count) {
    while (count > 0) {
        if (!strays[count - 1].rows)
            count--;
        else if (!move_batch(world, strays, count))
            return false;
    }
    return true;
}

/* It works from the highest page down, as filling holes does, so no row slips past it. */
bool weftp_review(weft_World *world, uint32_t budget) {
    bool begins = !world->review_progress, done = true;
    uint32_t end = world->page_count;
    if (!begins && world->review_progress < end) end = world->review_progress;
    uint32_t first = end;
    Survey survey = {0};
    while (done && first > 0 && survey.cost + WEFTP_PAGE_COST + WEFTP_PAGE_ROWS <= budget)
        if (world->pages[--first].births) done = survey_page(world, first, &survey);
    done = done && excuse_rare_strays(world, &survey) &&
           move_strays(world, survey.strays.items, survey.strays.count);
    for (uint32_t page = first; page < end; page++) weftp_free_empty_columns(world, page);
    weftp_free(world, survey.strays.items);
    if (!done) return false;

    /* The next review waits for enough edits to pay for looking at all this again. They count from
     * this one's beginning, since they may be to pages that it has passed. */
    if (begins) world->review_due = world->edits + (uint64_t)world->pages_in_use * 4;
    if (world->edits <= world->review_due) world->review_due += survey.staying / 4;
    world->review_progress = first;
    return true;
}
