/* Cuts the pages that a system matches into spans. A simple system spends a few hundred
 * instructions on a page, so each one here counts. */
#include "core.h"

static size_t first_optional(const weftp_Loop *loop) { return loop->required + loop->excluded; }
static size_t first_singleton(const weftp_Loop *loop) {
    return first_optional(loop) + loop->optional;
}

static WEFT_INLINE weftp_SpanKind kind_of(uint64_t matches, uint64_t all, uint64_t any) {
    if (matches != UINT64_MAX) return WEFTP_SPAN_SCATTERED;
    return all == UINT64_MAX ? WEFTP_SPAN_FULL : any ? WEFTP_SPAN_SCATTERED : WEFTP_SPAN_BARE;
}

/* Lends the optional members, and ends the span where their presence changes. */
static WEFT_NOINLINE void cut_by_optionals(weftp_Walk *walk) {
    uint64_t all[WEFTP_PAGE_WORDS], any[WEFTP_PAGE_WORDS] = {0};
    memset(all, 0xff, sizeof all);
    for (size_t term = first_optional(walk->loop); term < first_singleton(walk->loop); term++) {
        walk->values[term] = weftp_page_values(walk->share->world, walk->ids[term], walk->page);
        const uint64_t *bits = weftp_span_bits(walk, term);
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++) {
            all[word] &= bits[word];
            any[word] |= bits[word];
        }
    }
    walk->end = walk->words;
    if (!walk->dense) return;
    size_t word = walk->first;
    walk->kind = kind_of(walk->matches[word], all[word], any[word]);
    do word++;
    while (word < walk->words && kind_of(walk->matches[word], all[word], any[word]) == walk->kind);
    walk->end = word;
}

static WEFT_INLINE void cut_span(weftp_Walk *walk, size_t word) {
    const uint64_t *matches = walk->matches;
    size_t words = walk->words;
    walk->first = word;
    walk->kind = WEFTP_SPAN_SCATTERED;
    if (walk->loop->optional) {
        cut_by_optionals(walk);
        return;
    }
    if (!walk->dense) {
        word = words;
    } else if (matches[word] == UINT64_MAX) {
        walk->kind = WEFTP_SPAN_FULL;
        while (++word < words && matches[word] == UINT64_MAX) continue;
    } else {
        while (++word < words && matches[word] != UINT64_MAX) continue;
    }
    walk->end = word;
}

/* Several words at once, since compilers do not vectorise match_page by themselves. */
#ifdef __GNUC__
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8), may_alias));
#else
typedef uint64_t Lanes;
#endif
enum { LANE_WORDS = sizeof(Lanes) / 8, PAGE_LANES = WEFTP_PAGE_WORDS / LANE_WORDS };

/* Fills in the matches and values of a page. Gives NULL, or the columns of a required component
 * that the page lacks. */
static WEFT_INLINE weftp_Column **match_page(weftp_Walk *walk, weftp_Column ***columns,
                                             size_t page) {
    const uint32_t *ids = walk->ids;
    void **values = walk->values;
    Lanes matches[PAGE_LANES];
    for (int i = 0; i < PAGE_LANES; i++) matches[i] = ~(Lanes){0};
    size_t term = 0;
    for (size_t end = walk->loop->required; term < end; term++) {
        weftp_Column *column = columns[ids[term]][page];
        if (column == &weftp_no_column) return columns[ids[term]];
        for (int i = 0; i < PAGE_LANES; i++) matches[i] &= ((const Lanes *)column->bits)[i];
        values[term] = weftp_cell(column, 0, 0);
    }
    for (size_t end = term + walk->loop->excluded; term < end; term++) {
        const weftp_Column *column = columns[ids[term]][page];
        for (int i = 0; i < PAGE_LANES; i++) matches[i] &= ~((const Lanes *)column->bits)[i];
    }
    for (int i = 0; i < PAGE_LANES; i++) ((Lanes *)walk->matches)[i] = matches[i];
    walk->indices = weftp_cell(columns[WEFT_ALIVE][page], 0, 0);
    return NULL;
}

static WEFT_INLINE bool all_match(const weftp_Walk *walk) {
    if (walk->matches[WEFTP_PAGE_WORDS - 1] != UINT64_MAX) return false;
    uint64_t all = UINT64_MAX;
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++) all &= walk->matches[word];
    return all == UINT64_MAX;
}

static WEFT_INLINE size_t words_with_matches(const uint64_t *matches) {
    for (size_t words = WEFTP_PAGE_WORDS; words; words -= 2)
        if (matches[words - 1] | matches[words - 2]) return matches[words - 1] ? words : words - 1;
    return 0;
}

typedef enum Found { NO_PAGE, SOME_ROWS, EVERY_ROW } Found;

/* Goes to the next page that has matches. */
static WEFT_INLINE Found find_page(weftp_Walk *walk) {
    for (size_t page = walk->next_page; page < walk->share->end; page++) {
        weftp_Column **lacking = match_page(walk, walk->share->world->columns, page);
        if (lacking) {
            while (page + 1 < walk->share->end && lacking[page + 1] == &weftp_no_column) page++;
            continue;
        }
        bool full = all_match(walk);
        walk->words = full ? WEFTP_PAGE_WORDS : words_with_matches(walk->matches);
        if (!walk->words) continue;
        walk->page = page;
        walk->next_page = page + 1;
        return full ? EVERY_ROW : SOME_ROWS;
    }
    return NO_PAGE;
}

static WEFT_NOINLINE Found find_page_portable(weftp_Walk *walk) { return find_page(walk); }

/* It must call nothing. After a call to a static function, gcc 12 returns without clearing the
 * upper halves of the registers, which makes the game's own arithmetic several times slower. */
static WEFT_NOINLINE WEFT_AVX2 Found find_page_avx2(weftp_Walk *walk) { return find_page(walk); }

/* Gives the first span of the next page that has one. */
static WEFT_INLINE bool turn_page(weftp_Walk *walk, const weft_World *world) {
    Found found = weft_use_avx2(world) ? find_page_avx2(walk) : find_page_portable(walk);
    if (found == NO_PAGE) return false;
    if (found == EVERY_ROW && walk->dense && !walk->loop->optional) {
        walk->kind = WEFTP_SPAN_FULL;
        walk->first = 0;
        walk->end = WEFTP_PAGE_WORDS;
    } else {
        cut_span(walk, 0);
    }
    return true;
}

bool weftp_next_span(weftp_Walk *walk) {
    if (walk->end < walk->words) {
        cut_span(walk, walk->end);
        return true;
    }
    if (walk->next_page >= walk->share->end) return false;
    return turn_page(walk, walk->share->world);
}

static uint32_t id_of(const weft_World *world, weftp_Term term) {
    return term.module ? weftp_id(world, term.module, term.local) : term.local;
}

bool weftp_first_span(weftp_Walk *walk, const weft_Call *share, const weftp_Loop *loop,
                      uint32_t *ids, void **values) {
    const weft_World *world = share->world;
    walk->values = values;
    walk->ids = ids;
    walk->share = share;
    walk->loop = loop;
    walk->next_page = share->first;
    walk->dense = loop->dense && (!WEFT_HAS_AVX2 || world->avx2);
    size_t term = 0;
    for (size_t end = first_singleton(loop); term < end; term++)
        ids[term] = id_of(world, loop->terms[term]);
    for (size_t end = term + loop->singletons; term < end; term++)
        values[term] = world->arrays[id_of(world, loop->terms[term])].items;
    return turn_page(walk, world);
}
