/* Cuts the pages that a system matches into spans. A simple system spends a few hundred
 * instructions on a page, so each one here counts. */
#include "base/atomic.h"
#include "core.h"

/* Several words at once, since compilers do not vectorise the matching by themselves. */
#ifdef __GNUC__
typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8), may_alias));
#define ONES_WHERE(comparison) ((Lanes)(comparison))
#else
typedef uint64_t Lanes;
#define ONES_WHERE(comparison) ((comparison) ? UINT64_MAX : 0)
#endif
enum { LANE_WORDS = sizeof(Lanes) / 8, PAGE_LANES = WEFTP_PAGE_WORDS / LANE_WORDS };
enum { EVERY_WORD = (1 << WEFTP_PAGE_WORDS) - 1 };

typedef union LaneWords {
    Lanes lanes;
    uint64_t words[LANE_WORDS];
} LaneWords;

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

/* For the few loops that have alternatives, or only some rows of a page. */
static void narrow(const weftp_Walk *walk, size_t page, Lanes *matches) {
    const weftp_Loop *loop = walk->loop;
    weftp_Column ***tables = walk->tables + loop->required + loop->excluded;
    uint64_t kept[WEFTP_PAGE_WORDS];
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        kept[word] = loop->alternatives ? 0 : UINT64_MAX;
        for (size_t term = 0; term < loop->alternatives; term++)
            kept[word] |= tables[term][page]->bits[word];
        if (walk->share->end_row)
            kept[word] &= weftp_bits_below(walk->share->end_row, word) &
                          ~weftp_bits_below(walk->share->first_row, word);
    }
    for (int i = 0; i < PAGE_LANES; i++) matches[i] &= ((const Lanes *)kept)[i];
}

/* Two shares of a system with `grain` may stamp one column at once, with the same time. */
static WEFT_INLINE void stamp_writes(const weftp_Walk *walk, size_t page, const Lanes *matches) {
    LaneWords any = {matches[0]};
    for (int i = 1; i < PAGE_LANES; i++) any.lanes |= matches[i];
    for (int i = 1; i < LANE_WORDS; i++) any.words[0] |= any.words[i];
    for (size_t i = 0; any.words[0] && i < walk->loop->write_count; i++) {
        weftp_Column *column = walk->tables[walk->loop->writes[i]][page];
        if (column != &weftp_no_column)
            weftp_atomic_put(&column->stamps.lent, walk->share->world->clock);
    }
}

/* Goes to the next page that has every required column. */
static WEFT_INLINE bool turn_page(weftp_Walk *walk, Lanes *matches, bool narrowed) {
    for (size_t page = walk->page + 1, end = walk->end_page; page < end; page++) {
        weftp_Column **lacking = match_page(walk, page, matches);
        if (WEFT_RARELY(lacking)) {
            while (page + 1 < end && lacking[page + 1] == &weftp_no_column) page++;
            continue;
        }
        if (narrowed) narrow(walk, page, matches);
        for (int i = 0; i < PAGE_LANES; i++) ((Lanes *)walk->matches)[i] = matches[i];
        stamp_writes(walk, page, matches);
        walk->page = page;
        walk->indices = weftp_cell(walk->alive[page], 0, 0);
        return true;
    }
    return false;
}

/* Also lends the optional members. `full` gets the matches that have them all, and `bare` those
 * that have none. */
static WEFT_INLINE void match_optionals(const weftp_Walk *walk, const Lanes *matches, Lanes *full,
                                        Lanes *bare) {
    size_t term = walk->loop->required + walk->loop->excluded + walk->loop->alternatives;
    size_t end = term + walk->loop->optional;
    for (int i = 0; i < PAGE_LANES; i++) full[i] = ~(Lanes){0};
    for (int i = 0; i < PAGE_LANES; i++) bare[i] = ~(Lanes){0};
    do {
        weftp_Column *column = walk->tables[term][walk->page];
        walk->values[term] = column == &weftp_no_column ? NULL : weftp_cell(column, 0, 0);
        for (int i = 0; i < PAGE_LANES; i++) full[i] &= ((const Lanes *)column->bits)[i];
        for (int i = 0; i < PAGE_LANES; i++) bare[i] &= ~((const Lanes *)column->bits)[i];
    } while (++term < end);
    for (int i = 0; i < PAGE_LANES; i++) full[i] &= matches[i];
    for (int i = 0; i < PAGE_LANES; i++) bare[i] &= matches[i];
}

static WEFT_INLINE bool is_every_row(const Lanes *rows) {
    LaneWords all = {rows[0]};
    for (int i = 1; i < PAGE_LANES; i++) all.lanes &= rows[i];
    for (int i = 1; i < LANE_WORDS; i++) all.words[0] &= all.words[i];
    return all.words[0] == UINT64_MAX;
}

static WEFT_INLINE weftp_Words words_equal_to(const Lanes *rows, uint64_t value) {
    static const uint64_t BIT_OF_WORD[WEFTP_PAGE_WORDS] = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    LaneWords found = {0};
    for (int i = 0; i < PAGE_LANES; i++)
        found.lanes |= ONES_WHERE(rows[i] == value) & ((const Lanes *)BIT_OF_WORD)[i];
    for (int i = 1; i < LANE_WORDS; i++) found.words[0] |= found.words[i];
    return (weftp_Words)found.words[0];
}

static WEFT_INLINE bool set_span(weftp_Walk *walk, weftp_SpanKind kind, size_t first, size_t end) {
    walk->kind = kind;
    walk->first = first;
    walk->end = end;
    return true;
}

static WEFT_INLINE bool whole_page(weftp_Walk *walk, weftp_SpanKind kind) {
    return set_span(walk, kind, 0, WEFTP_PAGE_WORDS);
}

/* Takes the first word that is left, and its neighbours of the same kind. */
static WEFT_INLINE bool cut_span(weftp_Walk *walk) {
    uint32_t first = weftp_lowest_bit(walk->left);
    weftp_Words dense = (walk->full | walk->bare) & walk->left;
    if (!(dense >> first & 1)) {
        walk->kind = WEFTP_SPAN_SCATTERED;
        walk->scattered = walk->left & (dense - 1) & ~dense;
        walk->left ^= walk->scattered;
        return true;
    }
    bool full = walk->full >> first & 1;
    uint32_t end = first + weftp_lowest_bit(~((full ? walk->full : walk->bare) >> first));
    walk->left = walk->left >> end << end;
    return set_span(walk, full ? WEFTP_SPAN_FULL : WEFTP_SPAN_BARE, first, end);
}

/* A page that is all of one kind has a branch of its own, so that the CPU can start on its rows
 * before it has seen the bits. */
static WEFT_INLINE bool next_span(weftp_Walk *walk, bool narrowed) {
    while (!walk->left) {
        Lanes matches[PAGE_LANES], full[PAGE_LANES], bare[PAGE_LANES];
        if (!turn_page(walk, matches, narrowed)) return false;
        if (walk->loop->optional) {
            match_optionals(walk, matches, full, bare);
            if (walk->dense) {
                if (is_every_row(full)) return whole_page(walk, WEFTP_SPAN_FULL);
                if (is_every_row(bare)) return whole_page(walk, WEFTP_SPAN_BARE);
                walk->full = words_equal_to(full, UINT64_MAX);
                walk->bare = words_equal_to(bare, UINT64_MAX);
            }
        } else if (walk->dense) {
            if (is_every_row(matches)) return whole_page(walk, WEFTP_SPAN_FULL);
            walk->full = words_equal_to(matches, UINT64_MAX);
        }
        walk->left = words_equal_to(matches, 0) ^ EVERY_WORD;
    }
    return cut_span(walk);
}

static bool next_span_portable(weftp_Walk *walk) { return next_span(walk, false); }
static bool next_span_narrowed(weftp_Walk *walk) { return next_span(walk, true); }

/* It must call nothing. After a call to a static function, gcc 12 returns without clearing the
 * upper halves of the registers, which makes the game's own arithmetic several times slower. */
static WEFT_AVX2 bool next_span_avx2(weftp_Walk *walk) { return next_span(walk, false); }

static uint32_t id_of(const weft_World *world, weftp_Term term) {
    return term.module ? weftp_id(world, term.module, term.local) : term.local;
}

bool weftp_first_span(weftp_Walk *walk, const weft_Call *share, const weftp_Loop *loop,
                      weftp_Column ***tables, void **values) {
    const weft_World *world = share->world;
    size_t term = 0,
           columns = loop->required + loop->excluded + loop->alternatives + loop->optional;
    for (; term < columns; term++) tables[term] = world->columns[id_of(world, loop->terms[term])];
    for (size_t end = term + loop->singletons; term < end; term++)
        values[term] = world->arrays[id_of(world, loop->terms[term])].items;
    walk->values = values;
    walk->tables = tables;
    walk->alive = world->columns[WEFT_ALIVE];
    walk->share = share;
    walk->loop = loop;
    walk->page = share->first - 1;
    walk->end_page = share->end;
    walk->left = walk->full = walk->bare = 0;
    walk->dense = loop->dense && (!WEFT_HAS_AVX2 || world->avx2);
    walk->next = weft_use_avx2(world) ? next_span_avx2 : next_span_portable;
    if (WEFT_RARELY(loop->alternatives || share->end_row)) walk->next = next_span_narrowed;
    return walk->next(walk);
}
