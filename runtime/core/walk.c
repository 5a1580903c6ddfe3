/* Cuts the pages that a system matches into spans. A simple system spends a few hundred
 * instructions on a page, so each one here counts. */
#include "core.h"

/* Several words at once, since compilers do not vectorise the matching by themselves. */
#ifdef __GNUC__
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8), may_alias));
#else
typedef uint64_t Lanes;
#endif
enum { LANE_WORDS = sizeof(Lanes) / 8, PAGE_LANES = WEFTP_PAGE_WORDS / LANE_WORDS };

/* Also lends the required members. Gives NULL, or the table of one that the page lacks. */
static WEFT_INLINE weftp_Column **match_page(const weftp_Walk *walk, size_t page, Lanes *matches) {
    weftp_Column ***tables = walk->tables;
    void **values = walk->values;
    size_t term = 0, required = walk->loop->required;
    for (int i = 0; i < PAGE_LANES; i++) matches[i] = ~(Lanes){0};
    do {
        weftp_Column *column = tables[term][page];
        if (column == &weftp_no_column) return tables[term];
        for (int i = 0; i < PAGE_LANES; i++) matches[i] &= ((const Lanes *)column->bits)[i];
        values[term] = weftp_cell(column, 0, 0);
    } while (++term < required);
    for (size_t end = term + walk->loop->excluded; term < end; term++)
        for (int i = 0; i < PAGE_LANES; i++)
            matches[i] &= ~((const Lanes *)tables[term][page]->bits)[i];
    return NULL;
}

static WEFT_INLINE bool all_match(const Lanes *matches) {
    union {
        Lanes lanes;
        uint64_t words[LANE_WORDS];
    } all = {matches[0]};
    for (int i = 1; i < PAGE_LANES; i++) all.lanes &= matches[i];
    for (int i = 1; i < LANE_WORDS; i++) all.words[0] &= all.words[i];
    return all.words[0] == UINT64_MAX;
}

typedef enum Found { NO_PAGE, SOME_ROWS, EVERY_ROW } Found;

/* Goes to the next page that has matches. */
static WEFT_INLINE Found find_page(weftp_Walk *walk) {
    for (size_t page = walk->page + 1, end = walk->end_page; page < end; page++) {
        Lanes matches[PAGE_LANES];
        weftp_Column **lacking = match_page(walk, page, matches);
        if (WEFT_RARELY(lacking)) {
            while (page + 1 < end && lacking[page + 1] == &weftp_no_column) page++;
            continue;
        }
        for (int i = 0; i < PAGE_LANES; i++) ((Lanes *)walk->matches)[i] = matches[i];
        walk->page = page;
        walk->indices = weftp_cell(walk->alive[page], 0, 0);
        size_t words = walk->words = WEFTP_PAGE_WORDS;
        if (all_match(matches)) return EVERY_ROW;
        while (words && !(walk->matches[words - 1] | walk->matches[words - 2])) words -= 2;
        if (!words) continue;
        walk->words = words - !walk->matches[words - 1];
        return SOME_ROWS;
    }
    return NO_PAGE;
}

static WEFT_INLINE bool set_span(weftp_Walk *walk, weftp_SpanKind kind, size_t first, size_t end) {
    walk->kind = kind;
    walk->first = first;
    walk->end = end;
    return true;
}

/* For a loop with no optional member. */
static WEFT_INLINE bool next_span(weftp_Walk *walk) {
    size_t first = walk->end;
    if (first == walk->words) {
        Found found = find_page(walk);
        if (found == NO_PAGE) return false;
        if (!walk->dense) return set_span(walk, WEFTP_SPAN_SCATTERED, 0, walk->words);
        if (found == EVERY_ROW) return set_span(walk, WEFTP_SPAN_FULL, 0, WEFTP_PAGE_WORDS);
        first = 0;
    }
    size_t end = first + 1;
    bool full = walk->matches[first] == UINT64_MAX;
    while (end < walk->words && (walk->matches[end] == UINT64_MAX) == full) end++;
    return set_span(walk, full ? WEFTP_SPAN_FULL : WEFTP_SPAN_SCATTERED, first, end);
}

static bool next_span_portable(weftp_Walk *walk) { return next_span(walk); }

/* It must call nothing. After a call to a static function, gcc 12 returns without clearing the
 * upper halves of the registers, which makes the game's own arithmetic several times slower. */
static WEFT_AVX2 bool next_span_avx2(weftp_Walk *walk) { return next_span(walk); }

static WEFT_INLINE weftp_SpanKind kind_of(uint64_t matches, uint64_t all, uint64_t any) {
    if (matches != UINT64_MAX) return WEFTP_SPAN_SCATTERED;
    return all == UINT64_MAX ? WEFTP_SPAN_FULL : any ? WEFTP_SPAN_SCATTERED : WEFTP_SPAN_BARE;
}

/* Lends the optional members too, and ends a span where their presence changes. */
static bool next_span_with_optionals(weftp_Walk *walk) {
    size_t first = walk->end;
    if (first == walk->words) {
        if (find_page(walk) == NO_PAGE) return false;
        first = 0;
    }
    uint64_t all[WEFTP_PAGE_WORDS], any[WEFTP_PAGE_WORDS] = {0};
    memset(all, 0xff, sizeof all);
    size_t term = walk->loop->required + walk->loop->excluded;
    for (size_t end = term + walk->loop->optional; term < end; term++) {
        weftp_Column *column = walk->tables[term][walk->page];
        walk->values[term] = column == &weftp_no_column ? NULL : weftp_cell(column, 0, 0);
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++) {
            all[word] &= column->bits[word];
            any[word] |= column->bits[word];
        }
    }
    if (!walk->dense) return set_span(walk, WEFTP_SPAN_SCATTERED, 0, walk->words);
    weftp_SpanKind kind = kind_of(walk->matches[first], all[first], any[first]);
    size_t end = first + 1;
    while (end < walk->words && kind_of(walk->matches[end], all[end], any[end]) == kind) end++;
    return set_span(walk, kind, first, end);
}

static uint32_t id_of(const weft_World *world, weftp_Term term) {
    return term.module ? weftp_id(world, term.module, term.local) : term.local;
}

bool weftp_first_span(weftp_Walk *walk, const weft_Call *share, const weftp_Loop *loop,
                      weftp_Column ***tables, void **values) {
    const weft_World *world = share->world;
    size_t term = 0;
    for (size_t end = loop->required + loop->excluded + loop->optional; term < end; term++)
        tables[term] = world->columns[id_of(world, loop->terms[term])];
    for (size_t end = term + loop->singletons; term < end; term++)
        values[term] = world->arrays[id_of(world, loop->terms[term])].items;
    walk->values = values;
    walk->tables = tables;
    walk->alive = world->columns[WEFT_ALIVE];
    walk->share = share;
    walk->loop = loop;
    walk->page = share->first - 1;
    walk->end_page = share->end;
    walk->end = walk->words = 0;
    walk->dense = loop->dense && (!WEFT_HAS_AVX2 || world->avx2);
    walk->next = weft_use_avx2(world) ? next_span_avx2 : next_span_portable;
    if (loop->optional) walk->next = next_span_with_optionals;
    return walk->next(walk);
}
