/* The memory of columns. A component that has many gets them in slabs of up to 16, side by side,
 * so that a loop over its pages reads memory in order: scattered columns take twice as long. */
#include "core.h"

enum { CACHE_LINE = 64, MOST_COLUMNS = 16, MOST_BYTES = 1 << 20 };

typedef struct weft_Slab {
    struct weft_Slab *next; /* of its component's that have room */
    uint32_t unused, all;   /* a bit for each column */
} weft_Slab;

/* A page's births follow the indices in its WEFT_ALIVE column. */
static size_t column_bytes(const weft_World *world, uint32_t id) {
    size_t row = weft_store(world, id)->type->size + (id == WEFT_ALIVE ? sizeof(uint64_t) : 0);
    return WEFT_COLUMN_HEADER + row * WEFT_PAGE_ROWS;
}

static char *first_column(weft_Slab *slab) {
    return (char *)(slab + 1) + (CACHE_LINE - (uintptr_t)(slab + 1) % CACHE_LINE) % CACHE_LINE;
}

static weft_Slab *add_slab(weft_World *world, uint32_t id) {
    size_t bytes = column_bytes(world, id), count = world->supplies[id].in_use / 8 + 1;
    if (count > MOST_COLUMNS) count = MOST_COLUMNS;
    if (count > MOST_BYTES / bytes) count = MOST_BYTES / bytes + 1;
    weft_Slab *slab = weft_reallocate(world, NULL, sizeof *slab + CACHE_LINE + count * bytes);
    if (!slab) return NULL;
    *slab = (weft_Slab){NULL, (1u << count) - 1, (1u << count) - 1};
    world->idle_slabs++;
    return world->supplies[id].with_room = slab;
}

weft_Column *weft_take_column(weft_World *world, uint32_t id) {
    weft_Supply *supply = &world->supplies[id];
    weft_Slab *slab = supply->with_room ? supply->with_room : add_slab(world, id);
    if (!slab) return NULL;
    char *memory = first_column(slab) + weft_lowest_bit(slab->unused) * column_bytes(world, id);
    world->idle_slabs -= slab->unused == slab->all;
    slab->unused &= slab->unused - 1;
    if (!slab->unused) supply->with_room = slab->next;
    supply->in_use++;
    weft_Column *column = (weft_Column *)memory;
    *column = (weft_Column){.slab = slab, .id = id, .size = weft_store(world, id)->type->size};
    return column;
}

void weft_return_column(weft_World *world, weft_Column *column) {
    weft_Supply *supply = &world->supplies[column->id];
    weft_Slab *slab = column->slab;
    if (!slab->unused) {
        slab->next = supply->with_room;
        supply->with_room = slab;
    }
    size_t offset = (size_t)((char *)column - first_column(slab));
    slab->unused |= 1u << offset / column_bytes(world, column->id);
    world->idle_slabs += slab->unused == slab->all;
    supply->in_use--;
}

void weft_free_idle_slabs(weft_World *world, size_t count) {
    for (uint32_t id = 0; count && id < world->schema->store_count; id++) {
        for (weft_Slab **link = &world->supplies[id].with_room; count && *link;) {
            weft_Slab *slab = *link;
            if (slab->unused != slab->all) {
                link = &slab->next;
                continue;
            }
            *link = slab->next;
            weft_free(world, slab);
            world->idle_slabs--;
            count--;
        }
    }
}
