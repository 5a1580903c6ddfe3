/* Spawning. The rows are reserved first, so that a spawn that fails has changed nothing. */
#include "prefabs.h"

/* While a world has fewer pages than this, every prefab gets pages of its own. */
enum { SPARE_PAGES = 64 };

bool weftp_reserve_records(weft_World *world, size_t count) {
    if (count <= world->record_capacity) return true;
    /* A quarter more, not double: these 8 bytes are a third of what an entity may cost. */
    uint64_t capacity = (uint64_t)world->record_capacity + world->record_capacity / 4 + 1024;
    if (capacity < count) capacity = count;
    if (capacity >= WEFTP_NONE || capacity > SIZE_MAX / sizeof(weftp_Record)) return false;
    size_t blocks = weftp_record_blocks((uint32_t)capacity);
    weftp_Tracking *tracking =
        weft_reallocate(world, world->record_tracking, blocks * sizeof *tracking);
    if (!tracking) return false;
    for (size_t block = weftp_record_blocks(world->record_capacity); block < blocks; block++)
        tracking[block] = (weftp_Tracking){0};
    world->record_tracking = tracking;
    void *records = weft_reallocate(world, world->records, (size_t)capacity * sizeof(weftp_Record));
    if (!records) return false;
    world->records = records;
    world->record_capacity = (uint32_t)capacity;
    return true;
}

static bool ensure_columns(weft_World *world, const weft_PrefabTree *tree, uint32_t page) {
    for (const weft_PrefabNode *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
        for (uint32_t part = 0; part < node->part_count; part++)
            if (!weftp_ensure_column(world, node->parts[part].component, page)) return false;
    return tree->node_count == 1 || weftp_ensure_column(world, WEFT_FAMILY, page);
}

static uint32_t *link_after(weft_World *world, weftp_Home *home, uint32_t page) {
    return page == WEFTP_NONE ? &home->first_open : &world->pages[page].next_open;
}

/* Makes the home's open pages hold count more rows, with every column that the tree needs. */
static bool reserve_rows(weft_World *world, weftp_Home *home, const weft_PrefabTree *tree,
                         size_t count) {
    size_t room = 0;
    uint32_t last_old = WEFTP_NONE;
    for (uint32_t page = home->first_open; page != WEFTP_NONE;
         page = world->pages[page].next_open) {
        if (!ensure_columns(world, tree, page)) return false;
        room += WEFTP_PAGE_ROWS - world->pages[page].live;
        if (room >= count) return true;
        last_old = page;
    }
    for (uint32_t last = last_old;;) {
        uint32_t page = weftp_open_page(world, home);
        if (page == WEFTP_NONE) break;
        *link_after(world, home, last) = page;
        last = page;
        if (!ensure_columns(world, tree, page)) break;
        room += WEFTP_PAGE_ROWS;
        if (room >= count) return true;
    }
    for (uint32_t *link = link_after(world, home, last_old); *link != WEFTP_NONE;) {
        uint32_t page = *link;
        *link = world->pages[page].next_open;
        weftp_close_page(world, home, page);
    }
    return false;
}

/* Doubles the stretch that has the value each time. */
static WEFT_INLINE void fill(void *values, const void *value, size_t size, size_t count) {
    weftp_copy(values, value, size);
    for (size_t done = 1; done < count; done *= 2)
        memcpy((char *)values + done * size, values,
               (done < count - done ? done : count - done) * size);
}

/* Free indices first, then new ones. The list's head is kept in a register, not in the world. */
static void claim_indices(weft_World *world, uint32_t slot, uint32_t count, uint32_t *indices,
                          weft_Entity *out) {
    weftp_Record *records = world->records;
    uint32_t done = 0, index = world->first_free;
    for (; done < count && index != WEFTP_NONE; done++) {
        weftp_Record freed = records[index];
        assert(freed.generation != 0 && freed.generation % 2 == 0);
        *weftp_edit_record(world, index) = (weftp_Record){freed.generation + 1, slot + done};
        indices[done] = index;
        if (out) out[done] = (weft_Entity){index, freed.generation + 1};
        index = freed.slot;
    }
    world->first_free = index;
    index = world->record_count;
    /* New ones are at most a page's worth, so they lie in the blocks of their two ends. */
    if (done < count) {
        weftp_edit_record(world, index);
        weftp_edit_record(world, index + (count - done) - 1);
    }
    for (; done < count; done++, index++) {
        records[index] = (weftp_Record){1, slot + done};
        indices[done] = index;
        if (out) out[done] = (weft_Entity){index, 1};
    }
    assert(index <= world->record_capacity);
    world->record_count = index;
}

static void set_bits(weftp_Column *column, uint32_t slot, uint32_t count) {
    for (uint32_t end = slot + count; slot < end; slot = (slot | 63) + 1) {
        uint64_t bits = end - slot < 64 ? weftp_bit(end - slot) - 1 : UINT64_MAX;
        column->bits[weftp_word(slot)] |= bits << (slot % 64);
    }
}

/* Fills count free rows, which start at slot and lie in one page. */
static void fill_rows(weft_World *world, const weft_PrefabTree *tree, const weft_PrefabNode *node,
                      uint32_t slot, uint32_t count, weft_Entity *out) {
    weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
    weftp_Column *alive = weftp_column_at(world, WEFT_ALIVE, slot);
    assert(count > 0 && slot % WEFTP_PAGE_ROWS + count <= WEFTP_PAGE_ROWS);
    assert(weftp_find_bit(alive->bits, true, slot % WEFTP_PAGE_ROWS, WEFTP_PAGE_ROWS) >=
           slot % WEFTP_PAGE_ROWS + count);
    /* Not before the first spawn, so that a load never touches this memory. */
    if (!page->newest_birth)
        fill(page->births, &(uint32_t){(uint32_t)world->births_cleared}, 4, WEFTP_PAGE_ROWS);
    uint64_t birth = world->edits += count;
    uint16_t origin =
        (uint16_t)(tree->first_origin ? tree->first_origin + (node - tree->nodes) : 0);
    fill(page->births + slot % WEFTP_PAGE_ROWS, &(uint32_t){(uint32_t)birth}, 4, count);
    fill(weftp_origins(alive) + slot % WEFTP_PAGE_ROWS, &origin, sizeof origin, count);
    claim_indices(world, slot, count, weftp_cell(alive, slot, sizeof(uint32_t)), out);
    set_bits(alive, slot, count);
    for (uint32_t part = 0; part < node->part_count; part++) {
        weftp_Column *column = weftp_column_at(world, node->parts[part].component, slot);
        set_bits(column, slot, count);
        fill(weftp_cell(column, slot, column->size), node->parts[part].value, column->size, count);
        for (uint32_t row = 0; column->id == world->schema->numbered && row < count; row++)
            *(uint64_t *)weftp_cell(column, slot + row, column->size) = ++*weftp_counter(world);
    }
    world->entity_count += count;
    page->newest_birth = birth;
    page->edited = world->clock;
    page->live += count;
    if (page->live < WEFTP_PAGE_ROWS) return;
    assert(weftp_find_home(&world->homes, page->signature)->first_open == slot / WEFTP_PAGE_ROWS);
    weftp_find_home(&world->homes, page->signature)->first_open = page->next_open;
    world->open_pages_version++;
}

void weftp_spawn_rows(weft_World *world, weftp_Home *home, const weft_PrefabTree *tree,
                      uint32_t node, size_t count, weft_Entity *out) {
    for (size_t done = 0; done < count;) {
        uint32_t slot = weftp_free_slot(world, home->first_open);
        uint32_t row = slot % WEFTP_PAGE_ROWS, end = WEFTP_PAGE_ROWS;
        if (count - done < end - row) end = row + (uint32_t)(count - done);
        const uint64_t *alive = weftp_column_at(world, WEFT_ALIVE, slot)->bits;
        uint32_t run = weftp_find_bit(alive, true, row, end) - row;
        fill_rows(world, tree, &tree->nodes[node], slot, run, out ? out + done : NULL);
        done += run;
    }
}

static bool spawn_trees(weft_World *world, const weft_PrefabTree *tree, size_t count,
                        weft_Entity *out) {
    size_t room = (size_t)WEFTP_MAX_PAGES * WEFTP_PAGE_ROWS - world->entity_count;
    if (count > room / tree->node_count) return false;
    if (count == 0) return true;
    size_t rows = count * tree->node_count;
    weftp_Mark mark = weftp_mark(world);
    weftp_Home *home = weftp_find_home(&world->homes, tree->signature);
    if (!home) {
        bool own_pages = rows >= WEFTP_CROWD || world->pages_in_use < SPARE_PAGES;
        home = weftp_get_home(world, &world->homes, own_pages ? tree->signature : 0);
    }
    size_t records = (size_t)world->entity_count + world->retired_count + rows;
    if (!home || !weftp_reserve_records(world, records) || !reserve_rows(world, home, tree, rows))
        return false;
    if (tree->node_count > 1 || tree->has_links_or_keys)
        return weftp_spawn_families(world, home, tree, count, out, mark);
    weftp_spawn_rows(world, home, tree, 0, count, out);
    return true;
}

static const weft_PrefabNode bare_node = {.part_count = 0};
static const weft_PrefabTree bare = {.node_count = 1, .nodes = &bare_node};

/* The general path, after which the next spawn of the prefab knows where to go. */
static WEFT_NOINLINE weft_Entity spawn_and_remember(weft_World *world, weft_Prefab prefab) {
    int index = weft_names_index(world->schema->prefab_names, prefab);
    const weft_PrefabTree *tree = index < 0 ? &bare : &world->host->prefabs[index];
    weft_Entity entity = {0, 0};
    if ((prefab && index < 0) || !spawn_trees(world, tree, 1, &entity)) return weft_null_entity();
    uint32_t page = world->records[entity.index].slot / WEFTP_PAGE_ROWS;
    /* A prefab that lodges in the commons may get a home at any time. */
    if (tree->node_count > 1 || tree->has_links_or_keys ||
        tree->nodes->part_count > WEFTP_NURSERY_PARTS ||
        world->pages[page].signature != tree->signature ||
        world->pages[page].live == WEFTP_PAGE_ROWS)
        return entity;

    weftp_Nursery *nursery = &world->nurseries[prefab % WEFTP_NURSERIES];
    nursery->version = world->open_pages_version;
    nursery->prefab = prefab;
    nursery->origin = (uint16_t)tree->first_origin;
    nursery->first_slot = page * WEFTP_PAGE_ROWS;
    nursery->page = &world->pages[page];
    nursery->alive = weftp_column(world, WEFT_ALIVE, page);
    nursery->part_count = tree->nodes->part_count;
    nursery->counter = NULL;
    for (uint32_t part = 0; part < nursery->part_count; part++) {
        nursery->columns[part] = weftp_column(world, tree->nodes->parts[part].component, page);
        nursery->values[part] = tree->nodes->parts[part].value;
        if (nursery->columns[part]->id == world->schema->numbered)
            nursery->values[part] = nursery->counter = weftp_counter(world);
    }
    return entity;
}

/* Prefab 0 is the bare entity. */
static WEFT_INLINE weft_Entity spawn_one(weft_World *world, weft_Prefab prefab) {
    const weftp_Nursery *nursery = weftp_nursery(world, prefab);
    if (!nursery) return spawn_and_remember(world, prefab);
    uint32_t row = 0;
    weft_Entity entity = weftp_claim_row(world, nursery, &row);
    if (nursery->counter) ++*nursery->counter;
    for (uint32_t part = 0; prefab && part < nursery->part_count; part++)
        weftp_fill_part(nursery, part, row, nursery->columns[part]->size);
    return entity;
}

weft_Entity weft_spawn(weft_World *world) { return spawn_one(world, 0); }

weft_Entity weft_spawn_prefab(weft_World *world, weft_Prefab prefab) {
    return prefab ? spawn_one(world, prefab) : weft_null_entity();
}

bool weft_spawn_many(weft_World *world, weft_Prefab prefab, size_t count, weft_Entity *out) {
    int index = weft_names_index(world->schema->prefab_names, prefab);
    return index >= 0 && spawn_trees(world, &world->host->prefabs[index], count, out);
}
