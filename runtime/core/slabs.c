/* The memory of columns. A component that has many gets them in slabs of up to 64, side by side,
 * so that a loop over its pages reads memory in order: scattered columns take twice as long. */
#include "core.h"

enum { CACHE_LINE = 64, MOST_COLUMNS = 64, MOST_BYTES = 1 << 20 };

typedef struct weftp_Slab {
    struct weftp_Slab *next; /* of its component's that have room */
    uint64_t unused, all;    /* a bit for each column */
} weftp_Slab;

/* A page's origins and births follow the indices in its WEFT_ALIVE column. */
static size_t column_bytes(const weft_World *world, uint32_t id) {
    size_t row = weftp_store(world, id)->type->size;
    if (id == WEFT_ALIVE) row += sizeof(uint16_t) + sizeof(uint32_t);
    return WEFTP_COLUMN_HEADER + row * WEFTP_PAGE_ROWS;
}

static char *first_column(weftp_Slab *slab) {
    return (char *)(slab + 1) + (CACHE_LINE - (uintptr_t)(slab + 1) % CACHE_LINE) % CACHE_LINE;
}

static weftp_Slab *add_slab(weft_World *world, uint32_t id) {
    size_t bytes = column_bytes(world, id), count = world->supplies[id].in_use / 8 + 1;
    if (count > MOST_COLUMNS) count = MOST_COLUMNS;
    if (count > MOST_BYTES / bytes) count = MOST_BYTES / bytes + 1;
    weftp_Slab *slab = weft_reallocate(world, NULL, sizeof *slab + CACHE_LINE + count * bytes);
    if (!slab) return NULL;
    uint64_t all = weftp_bits_below((uint32_t)count, 0);
    *slab = (weftp_Slab){NULL, all, all};
    world->idle_slabs++;
    return world->supplies[id].with_room = slab;
}

weftp_Column *weftp_take_column(weft_World *world, uint32_t id) {
    weftp_Supply *supply = &world->supplies[id];
    weftp_Slab *slab = supply->with_room ? supply->with_room : add_slab(world, id);
    if (!slab) return NULL;
    assert(slab->unused);
    char *memory = first_column(slab) + weftp_lowest_bit(slab->unused) * column_bytes(world, id);
    world->idle_slabs -= slab->unused == slab->all;
    slab->unused &= slab->unused - 1;
    if (!slab->unused) supply->with_room = slab->next;
    supply->in_use++;
    weftp_Column *column = (weftp_Column *)memory;
    *column = (weftp_Column){.slab = slab, .id = id, .size = weftp_store(world, id)->type->size};
    return column;
}

void weftp_return_column(weft_World *world, weftp_Column *column) {
    weftp_Supply *supply = &world->supplies[column->id];
    weftp_Slab *slab = column->slab;
    if (!slab->unused) {
        slab->next = supply->with_room;
        supply->with_room = slab;
    }
    size_t offset = (size_t)((char *)column - first_column(slab));
    assert(supply->in_use > 0 && !(slab->unused >> offset / column_bytes(world, column->id) & 1));
    slab->unused |= weftp_bit((uint32_t)(offset / column_bytes(world, column->id)));
    world->idle_slabs += slab->unused == slab->all;
    supply->in_use--;
}

void weftp_free_idle_slabs(weft_World *world, size_t count) {
    for (uint32_t id = 0; count && id < world->schema->store_count; id++) {
        for (weftp_Slab **link = &world->supplies[id].with_room; count && *link;) {
            weftp_Slab *slab = *link;
            if (slab->unused != slab->all) {
                link = &slab->next;
                continue;
            }
            *link = slab->next;
            weftp_free(world, slab);
            world->idle_slabs--;
            count--;
        }
    }
}
