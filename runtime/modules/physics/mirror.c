/* Noticing what the game has changed, by comparing columns with shadow copies 64 rows at a time. */
#include "space.h"

size_t weftp_part_size(Part part) {
    static const uint16_t sizes[PARTS] = {
        [PART_POSITION] = sizeof(weft_Position),
        [PART_ROTATION] = sizeof(weft_Rotation),
        [PART_INDEX] = sizeof(uint32_t),
        [PART_BODY] = sizeof(weft_Body),
        [PART_CIRCLE] = sizeof(weft_CircleCollider),
        [PART_BOX] = sizeof(weft_BoxCollider),
        [PART_POLYGON] = sizeof(weft_PolygonCollider),
        [PART_MATERIAL] = sizeof(weft_Material),
        [PART_ONE_WAY] = sizeof(weft_OneWay),
        [PART_CHARACTER] = sizeof(weft_Character),
        [PART_VELOCITY] = sizeof(weft_Velocity),
        [PART_SPIN] = sizeof(weft_Spin),
        [PART_SLEEP] = sizeof(weft_Sleep),
        [PART_FORCE] = sizeof(weft_Force),
    };
    return sizes[part];
}

static uint32_t add_block(Space *space) {
    weftp_Heap *heap = &space->heap;
    size_t count = space->blocks.count, proxies = (count + 1) * 64;
    bool made =
        WEFTP_RESERVE(heap, space->proxies, proxies) &&
        WEFTP_RESERVE(heap, space->entities, proxies) &&
        WEFTP_RESERVE(heap, space->centres, proxies) &&
        WEFTP_RESERVE(heap, space->radii, proxies) &&
        WEFTP_RESERVE(heap, space->solver_bodies, proxies) &&
        WEFTP_RESERVE(heap, space->bounds, proxies) && WEFTP_RESERVE(heap, space->paths, proxies) &&
        WEFTP_RESERVE(heap, space->shifts, proxies) &&
        WEFTP_RESERVE(heap, space->islands, proxies) && WEFTP_PUSH(heap, space->blocks, (Block){0});
    return made ? (uint32_t)count : NONE;
}

void weftp_release_blocks(Space *space) {
    const weftp_Heap *heap = &space->heap;
    for (size_t i = 0; i < space->blocks.count; i++) {
        const Block *block = &space->blocks.items[i];
        for (int part = 0; part < WATCHED_VALUES; part++)
            weftp_heap_reallocate(heap, block->shadows[part], 0);
        weftp_heap_reallocate(heap, block->polygons, 0);
    }
    WEFTP_RELEASE(heap, space->block_at);
    WEFTP_RELEASE(heap, space->blocks);
    WEFTP_RELEASE(heap, space->proxies);
    WEFTP_RELEASE(heap, space->entities);
    WEFTP_RELEASE(heap, space->centres);
    WEFTP_RELEASE(heap, space->radii);
    WEFTP_RELEASE(heap, space->solver_bodies);
    WEFTP_RELEASE(heap, space->bounds);
    WEFTP_RELEASE(heap, space->paths);
    WEFTP_RELEASE(heap, space->shifts);
    WEFTP_RELEASE(heap, space->islands);
}

static void *allocate(Space *space, size_t size) {
    void *memory = weft_reallocate(space->world, NULL, size);
    space->heap.exhausted |= !memory;
    return memory ? memset(memory, 0, size) : NULL;
}

static WEFT_INLINE uint64_t copy_changes(char *shadow, const char *values, uint64_t rows,
                                         size_t size) {
    uint64_t changed = 0;
    EACH_BIT (row, rows) {
        changed |= (uint64_t)(memcmp(shadow + row * size, values + row * size, size) != 0) << row;
        memcpy(shadow + row * size, values + row * size, size);
    }
    return changed;
}

static bool all_alike(const char *values, size_t size) {
    return !memcmp(values, values + size, 63 * size);
}

/* The rows whose value differs from the shadow, which is brought up to date. */
static uint64_t compare_part(Space *space, Block *block, Part part) {
    size_t size = weftp_part_size(part);
    if (!block->shadows[part] && !(block->shadows[part] = allocate(space, 64 * size))) return 0;
    char *shadow = block->shadows[part];
    const char *values = block->values[part];
    uint64_t rows = block->present[part];
    uint32_t bit = 1u << part;
    if (rows == UINT64_MAX) {
        /* A crowd's rows are all alike, and checking that reads half as much memory. */
        if (block->uniform & bit && !memcmp(shadow, values, size) && all_alike(values, size))
            return 0;
        if (!memcmp(shadow, values, 64 * size)) return 0;
    }
    block->uniform &= ~bit;
    if (rows == UINT64_MAX && all_alike(values, size)) block->uniform |= bit;
    switch (size) { /* constant sizes need no call */
    case 4: return copy_changes(shadow, values, rows, 4);
    case 8: return copy_changes(shadow, values, rows, 8);
    case 16: return copy_changes(shadow, values, rows, 16);
    case 20: return copy_changes(shadow, values, rows, 20);
    case 24: return copy_changes(shadow, values, rows, 24);
    default: return copy_changes(shadow, values, rows, size);
    }
}

/* The rows whose entity has died and left its index to a new one. */
static uint64_t reborn_rows(const Space *space, uint32_t number, uint64_t rows) {
    const weft_Entity *entities = &space->entities.items[proxy_id(number, 0)];
    const weftp_Record *records = space->world->records;
    uint64_t reborn = 0;
    EACH_BIT (row, rows)
        if (records[entities[row].index].generation != entities[row].generation)
            reborn |= (uint64_t)1 << row;
    return reborn;
}

static void mirror_block(Space *space, uint32_t number, uint32_t slot, uint64_t members,
                         weftp_Column *const *columns, bool edited) {
    Block *block = &space->blocks.items[number];
    uint64_t replaced = 0, pose[2] = {0, 0}, old_members = block->members;

    for (int part = 0; part < PARTS; part++) {
        uint64_t rows = columns[part]->bits[weftp_word(slot)] & members;
        if (part < WATCHED) replaced |= rows ^ block->present[part];
        block->present[part] = rows;
        if (!rows) continue;
        block->values[part] = weftp_cell(columns[part], slot, weftp_part_size((Part)part));
        if (part < WATCHED_VALUES)
            *(part <= PART_ROTATION ? &pose[part] : &replaced) |=
                compare_part(space, block, (Part)part);
    }
    if (block->present[PART_POLYGON] && !block->polygons)
        block->polygons = allocate(space, 64 * sizeof *block->polygons);
    if (space->heap.exhausted) return;
    if (edited) replaced |= reborn_rows(space, number, members & ~replaced);

    EACH_BIT (row, replaced & old_members) weftp_remove_proxy(space, proxy_id(number, row));
    EACH_BIT (row, replaced & members)
        weftp_add_proxy(space, proxy_id(number, row),
                        weftp_entity_at(space->world, slot + (uint32_t)row));
    EACH_BIT (row, (pose[PART_POSITION] | pose[PART_ROTATION]) & ~replaced) {
        uint32_t id = proxy_id(number, row);
        /* A crowd that turns to face its way each step leaves its circles where they are. */
        bool only_turned = (block->plain & block->awake & ~pose[PART_POSITION]) >> row & 1;
        if (!only_turned || !(fabsf(angle_of(space, id)) <= MAX_COORDINATE))
            weftp_teleport_proxy(space, id);
    }
}

/* A save may hold a Body without what it requires only if it is damaged; such rows are left out. */
static uint64_t members_of(weftp_Column *const *columns, uint32_t word) {
    uint64_t bodies = columns[PART_BODY]->bits[word];
    uint64_t whole = columns[PART_ROTATION]->bits[word] & columns[PART_VELOCITY]->bits[word] &
                     columns[PART_SPIN]->bits[word] & columns[PART_SLEEP]->bits[word];
    uint64_t colliders = columns[PART_CIRCLE]->bits[word] | columns[PART_BOX]->bits[word] |
                         columns[PART_POLYGON]->bits[word];
    return (bodies | colliders) & columns[PART_POSITION]->bits[word] & (whole | ~bodies);
}

static void mirror_page(Space *space, uint32_t page, bool edited) {
    const weft_World *world = space->world;
    weftp_Column *columns[PARTS];
    for (int part = 0; part < PARTS; part++)
        columns[part] = page < world->page_count ? weftp_column(world, space->part_ids[part], page)
                                                 : (weftp_Column *)&weftp_no_column;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS && !space->heap.exhausted; word++) {
        uint32_t slot = page * WEFTP_PAGE_ROWS + word * 64;
        uint32_t *number = &space->block_at.items[slot / 64];
        uint64_t members = members_of(columns, word);
        if (*number == NONE && members) *number = add_block(space);
        if (*number != NONE && (members || space->blocks.items[*number].members))
            mirror_block(space, *number, slot, members, columns, edited);
    }
}

void weftp_mirror(Space *space) {
    const weft_World *world = space->world;
    bool rewound = space->seen_timeline != weft_timeline(world);
    bool edited = rewound || space->seen_edits != weft_edit_count(world);
    while (space->block_at.count < (size_t)world->page_count * WEFTP_PAGE_WORDS)
        if (!WEFTP_PUSH(&space->heap, space->block_at, NONE)) return;
    for (uint32_t page = 0; page < space->block_at.count / WEFTP_PAGE_WORDS; page++)
        mirror_page(space, page, edited);

    /* The contacts have been replaced, so every sleeper has to show again that it may sleep. */
    for (size_t number = 0; rewound && number < space->blocks.count; number++)
        EACH_BIT (row, space->blocks.items[number].sleeping)
            weftp_set_asleep(space, proxy_id(number, row), false);
    space->stirred |= rewound;
    space->seen_timeline = weft_timeline(world);
    space->seen_edits = weft_edit_count(world);
    space->seen_writes = weft_write_count(world);
    space->seen_steps = weft_stepping(world) ? UINT64_MAX : weft_step_count(world);
}
