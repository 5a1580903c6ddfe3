/* The review of strays: entities whose signature differs from their page's. Those that are many
 * move to pages of their own, and rare ones stay where they are. */
#include "tidy.h"

typedef struct Stray {
    uint64_t signature;
    uint32_t slot;
} Stray;

/* A page's signatures, as the one that most rows share and what each odd row adds to it. */
typedef struct Survey {
    uint64_t usual;
    uint64_t odd[WEFTP_PAGE_WORDS];
    uint64_t offsets[WEFTP_PAGE_ROWS];
    bool uniform;
} Survey;

static void survey_page(const weft_World *world, uint32_t page, Survey *survey) {
    const uint64_t *alive = weftp_column(world, WEFT_ALIVE, page)->bits;
    memset(survey->odd, 0, sizeof survey->odd);
    survey->usual = 0;
    survey->uniform = true;
    for (const weftp_Column *column = world->pages[page].columns; column; column = column->next) {
        uint64_t key = weftp_store(world, column->id)->key;
        if (!key) continue;
        uint32_t count = 0;
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
            count += weftp_count_bits(column->bits[word]);
        bool usual = count > world->pages[page].live / 2;
        if (usual) survey->usual += key;
        for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
            uint64_t odd = usual ? alive[word] & ~column->bits[word] : column->bits[word];
            for (uint64_t left = odd; left; left &= left - 1) {
                uint32_t row = word * 64 + weftp_lowest_bit(left);
                if (!(survey->odd[word] & weftp_bit(row))) survey->offsets[row] = 0;
                survey->offsets[row] += usual ? 0 - key : key;
                survey->uniform = false;
            }
            survey->odd[word] |= odd;
        }
    }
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

static bool collect_strays(weft_World *world, uint32_t page, weftp_Array *strays,
                           weftp_HomeTable *census) {
    Survey survey;
    survey_page(world, page, &survey);
    uint64_t own = world->pages[page].signature;
    if (survey.uniform && survey.usual == own) return true;
    if (survey.uniform && world->pages[page].live == WEFTP_PAGE_ROWS)
        return relabel(world, page, survey.usual);
    if (!weftp_reserve(world, strays, strays->count + WEFTP_PAGE_ROWS, sizeof(Stray))) return false;

    const uint64_t *alive = weftp_column(world, WEFT_ALIVE, page)->bits;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        uint64_t odd = survey.odd[word];
        for (uint64_t left = survey.usual == own ? odd : alive[word]; left; left &= left - 1) {
            uint32_t row = word * 64 + weftp_lowest_bit(left);
            uint64_t signature = survey.usual + (odd & weftp_bit(row) ? survey.offsets[row] : 0);
            if (signature == own) continue;
            weftp_Home *tally = weftp_get_home(world, census, signature);
            if (!tally) return false;
            tally->members++;
            ((Stray *)strays->items)[strays->count++] =
                (Stray){signature, page * WEFTP_PAGE_ROWS + row};
        }
    }
    return true;
}

static bool move_home(weft_World *world, Stray stray) {
    weftp_Home *home = weftp_get_home(world, &world->homes, stray.signature);
    if (!home) return false;
    if (home->first_open == WEFTP_NONE) home->first_open = weftp_open_page(world, home);
    uint32_t page = home->first_open;
    world->has_holes = true; /* filling them lists the open pages afresh */
    if (page == WEFTP_NONE || !weftp_move(world, stray.slot, page)) return false;
    if (world->pages[page].live == WEFTP_PAGE_ROWS) home->first_open = world->pages[page].next_open;
    return true;
}

bool weftp_rehome(weft_World *world) {
    weftp_Array strays = {0};
    weftp_HomeTable census = {0};
    bool done = true;
    for (uint32_t page = 0; done && page < world->page_count; page++)
        if (world->pages[page].births) done = collect_strays(world, page, &strays, &census);

    size_t staying = 0;
    for (size_t i = 0; done && i < strays.count; i++) {
        Stray stray = ((Stray *)strays.items)[i];
        if (weftp_find_home(&world->homes, stray.signature) ||
            weftp_find_home(&census, stray.signature)->members >= WEFTP_CROWD)
            done = move_home(world, stray);
        else
            staying++;
    }
    for (uint32_t page = 0; page < world->page_count; page++) weftp_free_empty_columns(world, page);
    weftp_free(world, strays.items);
    weftp_free(world, census.homes);

    /* The next review waits for enough edits to pay for looking at all this again. */
    world->review_due = world->edits + (uint64_t)world->pages_in_use * 4 + staying / 4;
    return done;
}
