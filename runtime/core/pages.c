/* Opening and closing pages, and giving them columns. */
#include "core.h"

_Static_assert(sizeof(weftp_Column) <= WEFTP_COLUMN_HEADER, "values would overlap the header");

const weftp_Column weftp_no_column = {.id = WEFT_NOTHING};

/* Components that no entity has had share WEFT_NOTHING's table, so they cost no memory. */
static bool owns_table(const weft_World *world, uint32_t id) {
    return id == WEFT_NOTHING || world->columns[id] != world->columns[WEFT_NOTHING];
}

static weftp_Column **grow_table(weft_World *world, weftp_Column **table, uint32_t from,
                                 uint32_t to) {
    table = weft_reallocate(world, table, to * sizeof(weftp_Column *));
    for (uint32_t page = from; table && page < to; page++)
        table[page] = (weftp_Column *)&weftp_no_column;
    return table;
}

bool weftp_reserve_pages(weft_World *world, uint32_t count) {
    uint32_t old = world->page_capacity, capacity = old ? old : 16;
    if (count <= old) return true;
    if (count > WEFTP_MAX_PAGES) return false;
    while (capacity < count) capacity *= 2;
    weftp_Page *pages = weft_reallocate(world, world->pages, capacity * sizeof *pages);
    if (!pages) return false;
    memset(pages + old, 0, (capacity - old) * sizeof *pages);
    world->pages = pages;
    world->open_pages_version++;

    for (uint32_t id = world->schema->store_count; id-- > 0;) {
        if (!owns_table(world, id)) continue;
        uintptr_t before = (uintptr_t)world->columns[id];
        weftp_Column **table = grow_table(world, world->columns[id], old, capacity);
        if (!table) return false;
        world->columns[id] = table;
        for (uint32_t other = 1; id == WEFT_NOTHING && other < world->schema->store_count; other++)
            if ((uintptr_t)world->columns[other] == before) world->columns[other] = table;
    }
    world->page_capacity = capacity;
    return true;
}

weftp_Column *weftp_allocate_column(weft_World *world, uint32_t id, uint32_t page) {
    assert(id != WEFT_NOTHING && weftp_in_columns(weftp_store(world, id)));
    assert(page < world->page_capacity && weftp_column(world, id, page) == &weftp_no_column);
    if (!owns_table(world, id)) {
        weftp_Column **table = grow_table(world, NULL, 0, world->page_capacity);
        if (!table) return NULL;
        world->columns[id] = table;
    }
    weftp_Column *column = weftp_take_column(world, id);
    if (!column) return NULL;
    const weft_Store *store = weftp_store(world, id);
    bool plain = !store->unsaved && !store->indexes.count;
    column->quick_add = plain && !store->needs.count && id != world->schema->numbered;
    column->quick_remove =
        plain && !store->needed_by.count && !store->shadows.count && !store->removed_event;
    if (weftp_slows_destroy(world, id)) world->pages[page].quick_destroy = false;
    column->next = world->pages[page].columns;
    world->pages[page].columns = column;
    world->columns[id][page] = column;
    return column;
}

static void free_column(weft_World *world, weftp_Column **link, uint32_t page) {
    weftp_Column *column = *link;
    *link = column->next;
    world->pages[page].edited = world->clock;
    world->columns[column->id][page] = (weftp_Column *)&weftp_no_column;
    weftp_return_column(world, column);
}

void weftp_free_empty_columns(weft_World *world, uint32_t page) {
    for (weftp_Column **link = &world->pages[page].columns; *link;) {
        bool empty = memcmp((*link)->bits, weftp_no_column.bits, sizeof weftp_no_column.bits) == 0;
        if (empty && (*link)->id != WEFT_ALIVE)
            free_column(world, link, page);
        else
            link = &(*link)->next;
    }
}

bool weftp_allocate_page(weft_World *world, uint32_t page) {
    weftp_Column *alive = weftp_reserve_pages(world, page + 1)
                              ? weftp_allocate_column(world, WEFT_ALIVE, page)
                              : NULL;
    if (!alive) return false;
    world->pages[page].births = (uint32_t *)(weftp_origins(alive) + WEFTP_PAGE_ROWS);
    world->pages[page].quick_destroy = true;
    return true;
}

void weftp_free_page(weft_World *world, uint32_t page) {
    while (world->pages[page].columns) free_column(world, &world->pages[page].columns, page);
    world->pages[page] = (weftp_Page){.edited = world->clock};
}

uint32_t weftp_open_page(weft_World *world, weftp_Home *home) {
    uint32_t page = world->first_closed_page;
    while (page < world->page_count && world->pages[page].births) page++;
    if (!weftp_allocate_page(world, page)) return WEFTP_NONE;
    world->pages[page].signature = home->signature;
    world->pages[page].next_open = WEFTP_NONE;
    world->pages[page].opened = world->edits + 1;
    world->first_closed_page = page + 1;
    if (page >= world->page_count) world->page_count = page + 1;
    world->pages_in_use++;
    home->members++;
    return page;
}

void weftp_close_page(weft_World *world, weftp_Home *home, uint32_t page) {
    assert(world->pages[page].live == 0 && world->pages[page].signature == home->signature);
    assert(home->members > 0);
    weftp_free_page(world, page);
    if (page < world->first_closed_page) world->first_closed_page = page;
    while (world->page_count && !world->pages[world->page_count - 1].births) world->page_count--;
    world->pages_in_use--;
    home->members--;
}

void weftp_free_storage(weft_World *world) {
    for (uint32_t page = 0; page < world->page_count; page++) weftp_free_page(world, page);
    for (uint32_t id = world->schema->store_count; world->columns && id-- > 0;)
        if (owns_table(world, id)) weftp_free(world, world->columns[id]);
    weftp_free_idle_slabs(world, world->idle_slabs);
    weftp_free(world, world->supplies);
    weftp_free(world, world->columns);
    weftp_free(world, world->pages);
    weftp_free(world, world->records);
    weftp_free(world, world->record_tracking);
    weftp_free(world, world->homes.homes);
}
