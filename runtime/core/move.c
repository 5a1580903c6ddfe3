/* Moving rows from one page to another, or within one. They go a column at a time, which is several
 * times as fast as an entity at a time. */
#include "tidy.h"

/* Some rows of a page, both as a set and in the order that they move. */
typedef struct Rows {
    uint64_t bits[WEFTP_PAGE_WORDS];
    uint16_t list[WEFTP_PAGE_ROWS];
} Rows;

/* The first `count` rows whose bit is as wanted. */
static void pick_first(const uint64_t *bits, bool wanted, uint32_t count, Rows *rows) {
    for (uint32_t word = 0, picked = 0; word < WEFTP_PAGE_WORDS; word++) {
        uint64_t all = wanted ? bits[word] : ~bits[word], left = all;
        for (; left && picked < count; left &= left - 1)
            rows->list[picked++] = (uint16_t)(word * 64 + weftp_lowest_bit(left));
        rows->bits[word] = all ^ left;
    }
}

static bool has_any(const weftp_Column *column, const Rows *rows) {
    uint64_t any = 0;
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
        any |= column->bits[word] & rows->bits[word];
    return any != 0;
}

static WEFT_INLINE void copy_cells(void *target, const Rows *to, const void *source,
                                   const Rows *from, uint32_t count, size_t size) {
    for (uint32_t i = 0; i < count; i++)
        memcpy((char *)target + to->list[i] * size, (const char *)source + from->list[i] * size,
               size);
}

/* Cells of absent rows are copied too, which is harmless. */
static void move_column(weftp_Column *target, const Rows *to, weftp_Column *source,
                        const Rows *from, uint32_t count) {
    void *into = weftp_cell(target, 0, 0), *values = weftp_cell(source, 0, 0);
    switch (source->size) { /* a constant size makes each memcpy an instruction or two */
    case 0: break;
    case 4: copy_cells(into, to, values, from, count, 4); break;
    case 8: copy_cells(into, to, values, from, count, 8); break;
    case 12: copy_cells(into, to, values, from, count, 12); break;
    case 16: copy_cells(into, to, values, from, count, 16); break;
    default: copy_cells(into, to, values, from, count, source->size);
    }
    uint64_t absent = 0;
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++) {
        assert(!(target->bits[word] & to->bits[word]));
        absent |= from->bits[word] & ~source->bits[word];
        target->bits[word] |= to->bits[word];
    }
    for (uint32_t i = 0; absent && i < count; i++)
        if (!weftp_present(source, from->list[i]))
            target->bits[weftp_word(to->list[i])] ^= weftp_bit(to->list[i]);
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++) source->bits[word] &= ~from->bits[word];
}

static bool move_rows(weft_World *world, uint32_t from, const Rows *rows, uint32_t count,
                      uint32_t to) {
    weftp_Page *source = &world->pages[from], *target = &world->pages[to];
    assert(count > 0 && count <= source->live && count <= WEFTP_PAGE_ROWS - target->live);
    for (weftp_Column *column = source->columns; column; column = column->next) {
        if (!has_any(column, rows)) continue;
        if (!weftp_ensure_column(world, column->id, to)) return false;
        for (uint32_t i = 0; i < count; i += 4) /* so that all columns arrive together */
            weftp_prefetch(weftp_cell(column, rows->list[i], column->size));
    }

    weftp_Column *alive = weftp_column(world, WEFT_ALIVE, from);
    Rows holes;
    pick_first(weftp_column(world, WEFT_ALIVE, to)->bits, false, count, &holes);
    const uint32_t *indices = weftp_cell(alive, 0, 0);
    for (uint32_t i = 0; i < count; i++)
        weftp_edit_record(world, indices[rows->list[i]])->slot =
            to * WEFTP_PAGE_ROWS + holes.list[i];
    copy_cells(weftp_origins(weftp_column(world, WEFT_ALIVE, to)), &holes, weftp_origins(alive),
               rows, count, sizeof(uint16_t));
    for (weftp_Column *column = source->columns; column; column = column->next)
        if (has_any(column, rows))
            move_column(weftp_column(world, column->id, to), &holes, column, rows, count);
    source->full_words = 0;
    source->edited = target->edited = world->clock;
    source->live -= count;
    target->live += count;
    return true;
}

bool weftp_move_first(weft_World *world, uint32_t from, const uint64_t *rows, uint32_t count,
                      uint32_t to) {
    Rows first;
    pick_first(rows, true, count, &first);
    return move_rows(world, from, &first, count, to);
}

bool weftp_move_last(weft_World *world, uint32_t from, uint32_t count, uint32_t to) {
    const uint64_t *alive = weftp_column(world, WEFT_ALIVE, from)->bits;
    Rows last;
    for (uint32_t word = WEFTP_PAGE_WORDS, wanted = count; word-- > 0;) {
        uint64_t left = wanted ? alive[word] : 0;
        uint32_t taken = weftp_count_bits(left);
        for (; taken > wanted; taken--) left &= left - 1;
        last.bits[word] = left;
        wanted -= taken;
        for (uint32_t end = count - wanted; left; left &= left - 1)
            last.list[--end] = (uint16_t)(word * 64 + weftp_lowest_bit(left));
    }
    return move_rows(world, from, &last, count, to);
}
