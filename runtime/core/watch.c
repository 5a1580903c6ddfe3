/* `added` and `changed`. A stamp says only that a column may have changed, so a system keeps a
 * shadow column of each component that it watches: the presence bits, and for `changed` the values,
 * that it last saw. Before it runs, the entities that differ get its `fired` tag, which its loop
 * requires. */
#include "core.h"

static void remember(const weft_World *world, weftp_Column *shadow, weftp_Column *column,
                     uint32_t word, uint64_t bits) {
    if (bits) shadow->stamps.written = world->clock;
    for (; shadow->size && bits; bits &= bits - 1) {
        uint32_t row = word * 64 + weftp_lowest_bit(bits), size = column->size;
        weftp_copy(weftp_cell(shadow, row, size), weftp_cell(column, row, size), size);
    }
}

static uint64_t changed_rows(const weft_Type *type, weftp_Column *shadow, weftp_Column *column,
                             uint32_t word) {
    uint64_t both = shadow->bits[word] & column->bits[word], changed = 0;
    size_t size = shadow->size;
    const char *before = weftp_cell(shadow, word * 64, size);
    const char *now = weftp_cell(column, word * 64, size);
    if (!size || (both == UINT64_MAX && memcmp(before, now, 64 * size) == 0)) return 0;
    for (; both; both &= both - 1) {
        uint32_t bit = weftp_lowest_bit(both);
        if (memcmp(before + bit * size, now + bit * size, size) != 0 &&
            !weft_values_equal(type, before + bit * size, now + bit * size))
            changed |= weftp_bit(bit);
    }
    return changed;
}

void weftp_mark_changes(weft_World *world, const weft_System *system) {
    uint64_t *watched = &weftp_activity(world, system)->watched;
    for (uint32_t i = 0; i < system->watch_count; i++) {
        const weft_Watch *watch = &system->watches[i];
        const weft_Type *type = weftp_store(world, watch->component)->type;
        for (uint32_t page = 0; page < world->page_count; page++) {
            weftp_Column *column = weftp_column(world, watch->component, page);
            weftp_Column *shadow = weftp_column(world, watch->shadow, page);
            if (column == &weftp_no_column ||
                !(weftp_column_touched_since(&world->pages[page], column, *watched) ||
                  weftp_touched_since(shadow->stamps, *watched)))
                continue;
            shadow = weftp_ensure_column(world, watch->shadow, page);
            weftp_Column *fired = weftp_ensure_column(world, system->fired, page);
            if (!shadow || !fired) {
                weft_fail(world, "out of memory while finding changes for '%s'", system->name);
                return;
            }
            for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
                uint64_t added = column->bits[word] & ~shadow->bits[word];
                uint64_t differing = added | changed_rows(type, shadow, column, word);
                remember(world, shadow, column, word, differing);
                shadow->bits[word] |= added;
                fired->bits[word] |= differing;
            }
        }
    }
    *watched = weftp_epoch(world);
}

void weftp_end_watched_row(weft_World *world, weft_Entity entity) {
    const weft_System *system = world->host->running[0];
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot)) return;
    for (uint32_t i = 0; i < system->watch_count; i++) {
        weftp_Column *shadow = weftp_column_at(world, system->watches[i].shadow, slot);
        remember(world, shadow, weftp_column_at(world, system->watches[i].component, slot),
                 weftp_word(slot), shadow->bits[weftp_word(slot)] & weftp_bit(slot));
    }
}

/* What a system wrote to the rows that it was given is no news to it. An exclusive one can write to
 * any row, and so has said after each which that was. */
void weftp_forget_changes(weft_World *world, const weft_System *system) {
    for (uint32_t page = 0; page < world->page_count; page++) {
        weftp_Column *fired = weftp_column(world, system->fired, page);
        if (fired == &weftp_no_column) continue;
        for (uint32_t i = 0; i < system->watch_count && !system->exclusive; i++) {
            const weft_Watch *watch = &system->watches[i];
            weftp_Column *shadow = weftp_column(world, watch->shadow, page);
            for (uint32_t word = 0; watch->rewritten && word < WEFTP_PAGE_WORDS; word++)
                remember(world, shadow, weftp_column(world, watch->component, page), word,
                         fired->bits[word] & shadow->bits[word]);
        }
        memset(fired->bits, 0, sizeof fired->bits);
    }
}
