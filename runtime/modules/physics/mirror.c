/* Comparing columns with their shadows, and telling the rows what has changed. */
#include "mirror.h"

#include "island.h"
#include "row.h"

size_t weftp_component_size(Component component) {
    static const uint16_t sizes[ALL_COMPONENTS] = {
        [COMPONENT_POSITION] = sizeof(weft_Position),
        [COMPONENT_ROTATION] = sizeof(weft_Rotation),
        [COMPONENT_INDEX] = sizeof(uint32_t),
        [COMPONENT_BODY] = sizeof(weft_Body),
        [COMPONENT_CIRCLE] = sizeof(weft_CircleCollider),
        [COMPONENT_BOX] = sizeof(weft_BoxCollider),
        [COMPONENT_POLYGON] = sizeof(weft_PolygonCollider),
        [COMPONENT_MATERIAL] = sizeof(weft_Material),
        [COMPONENT_ONE_WAY] = sizeof(weft_OneWay),
        [COMPONENT_CHARACTER] = sizeof(weft_Character),
        [COMPONENT_VELOCITY] = sizeof(weft_Velocity),
        [COMPONENT_SPIN] = sizeof(weft_Spin),
        [COMPONENT_SLEEP] = sizeof(weft_Sleep),
        [COMPONENT_FORCE] = sizeof(weft_Force),
    };
    return sizes[component];
}

void weftp_set_up_mirror(PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    uint32_t *ids = physics->mirror.component_ids;
    ids[COMPONENT_POSITION] = weft_Position_id(world);
    ids[COMPONENT_ROTATION] = weft_Rotation_id(world);
    ids[COMPONENT_INDEX] = WEFT_ALIVE;
    ids[COMPONENT_BODY] = weft_Body_id(world);
    ids[COMPONENT_CIRCLE] = weft_CircleCollider_id(world);
    ids[COMPONENT_BOX] = weft_BoxCollider_id(world);
    ids[COMPONENT_POLYGON] = weft_PolygonCollider_id(world);
    ids[COMPONENT_MATERIAL] = weft_Material_id(world);
    ids[COMPONENT_ONE_WAY] = weft_OneWay_id(world);
    ids[COMPONENT_SENSOR] = weft_Sensor_id(world);
    ids[COMPONENT_CHARACTER] = weft_Character_id(world);
    ids[COMPONENT_LOCAL_TRANSFORM] = weft_LocalTransform_id(world);
    ids[COMPONENT_VELOCITY] = weft_Velocity_id(world);
    ids[COMPONENT_SPIN] = weft_Spin_id(world);
    ids[COMPONENT_SLEEP] = weft_Sleep_id(world);
    ids[COMPONENT_FORCE] = weft_Force_id(world);
}

void weftp_list_rows(PhysicsWorld *physics, size_t number, uint64_t rows) {
    Ids *ids = &physics->ids;
    if (!rows || !WEFTP_RESERVE(&physics->heap, *ids, ids->count + 64)) return;
    uint32_t *out = ids->items + ids->count;
    if (rows == UINT64_MAX) {
        for (uint32_t row = 0; row < 64; row++) *out++ = row_id(number, row);
    } else {
        EACH_BIT (row, rows) *out++ = row_id(number, row);
    }
    ids->count = (size_t)(out - ids->items);
}

static uint32_t add_block(PhysicsWorld *physics) {
    weftp_Heap *heap = &physics->heap;
    size_t number = physics->mirror.blocks.count, rows = (number + 1) * 64;
    bool made = WEFTP_RESERVE(heap, physics->entities, rows) &&
                WEFTP_RESERVE(heap, physics->bodies, rows) &&
                WEFTP_RESERVE(heap, physics->solver_bodies, rows) &&
                WEFTP_RESERVE(heap, physics->displacements, rows) &&
                WEFTP_RESERVE(heap, physics->island_nodes, rows) &&
                WEFTP_RESERVE(heap, physics->colliders, rows) &&
                WEFTP_RESERVE(heap, physics->centres, rows) &&
                WEFTP_RESERVE(heap, physics->inner_radii, rows) &&
                WEFTP_RESERVE(heap, physics->bounds, rows) &&
                WEFTP_RESERVE(heap, physics->paths, rows) &&
                WEFTP_PUSH(heap, physics->mirror.blocks, (Block){0});
    return made ? (uint32_t)number : NONE;
}

void weftp_release_mirror(PhysicsWorld *physics) {
    const weftp_Heap *heap = &physics->heap;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        for (int component = 0; component < SHADOWED_COMPONENTS; component++)
            weftp_heap_reallocate(heap, block->shadows[component], 0);
        weftp_heap_reallocate(heap, block->polygons, 0);
    }
    WEFTP_RELEASE(heap, physics->mirror.block_at);
    WEFTP_RELEASE(heap, physics->mirror.blocks);
    WEFTP_RELEASE(heap, physics->entities);
    WEFTP_RELEASE(heap, physics->bodies);
    WEFTP_RELEASE(heap, physics->solver_bodies);
    WEFTP_RELEASE(heap, physics->displacements);
    WEFTP_RELEASE(heap, physics->island_nodes);
    WEFTP_RELEASE(heap, physics->colliders);
    WEFTP_RELEASE(heap, physics->centres);
    WEFTP_RELEASE(heap, physics->inner_radii);
    WEFTP_RELEASE(heap, physics->bounds);
    WEFTP_RELEASE(heap, physics->paths);
}

static void *allocate(PhysicsWorld *physics, size_t size) {
    void *memory = weft_reallocate(physics->world, NULL, size);
    physics->heap.exhausted |= !memory;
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
static uint64_t compare_component(PhysicsWorld *physics, Block *block, Component component) {
    size_t size = weftp_component_size(component);
    if (!block->shadows[component] && !(block->shadows[component] = allocate(physics, 64 * size)))
        return 0;
    char *shadow = block->shadows[component];
    const char *values = block->values[component];
    uint64_t rows = block->present[component];
    uint32_t bit = 1u << component;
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
static uint64_t reused_rows(const PhysicsWorld *physics, uint32_t number, uint64_t rows) {
    const weft_Entity *entities = &physics->entities.items[row_id(number, 0)];
    const weftp_Record *records = physics->world->records;
    uint64_t reused = 0;
    EACH_BIT (row, rows)
        if (records[entities[row].index].generation != entities[row].generation)
            reused |= (uint64_t)1 << row;
    return reused;
}

static void mirror_block(PhysicsWorld *physics, uint32_t number, uint32_t slot, uint64_t members,
                         weftp_Column *const *columns, bool edited) {
    Block *block = &physics->mirror.blocks.items[number];
    uint64_t replaced = 0, changed[SHADOWED_COMPONENTS] = {0}, old_members = block->members;

    for (int component = 0; component < ALL_COMPONENTS; component++) {
        uint64_t rows = columns[component]->bits[weftp_word(slot)] & members;
        if (component < WATCHED_COMPONENTS) replaced |= rows ^ block->present[component];
        block->present[component] = rows;
        if (!rows) continue;
        block->values[component] =
            weftp_cell(columns[component], slot, weftp_component_size((Component)component));
        if (component < SHADOWED_COMPONENTS)
            changed[component] = compare_component(physics, block, (Component)component);
    }
    if (block->present[COMPONENT_POLYGON] && !block->polygons)
        block->polygons = allocate(physics, 64 * sizeof *block->polygons);
    if (physics->heap.exhausted) return;
    uint64_t moved = changed[COMPONENT_POSITION], turned = changed[COMPONENT_ROTATION];
    for (int component = COMPONENT_ROTATION + 1; component < SHADOWED_COMPONENTS; component++)
        replaced |= changed[component];
    if (edited) replaced |= reused_rows(physics, number, members & ~replaced);

    EACH_BIT (row, replaced & old_members) weftp_remove_row(physics, row_id(number, row));
    EACH_BIT (row, replaced & members) {
        uint32_t id = row_id(number, row);
        weft_Entity entity = weftp_entity_at(physics->world, slot + (uint32_t)row);
        weftp_report_fault(physics, id, weftp_add_row(physics, id, entity));
    }
    /* A crowd that turns to face its way each step leaves its circles where they are. */
    uint64_t unaffected = block->plain & block->awake & ~block->compound & ~moved;
    EACH_BIT (row, (moved | turned) & ~replaced) {
        uint32_t id = row_id(number, row);
        if (!is_in(unaffected, id) || !(fabsf(angle_of(physics, id)) <= MAX_COORDINATE))
            weftp_teleport_row(physics, id);
    }
    assert(block->members == members);
}

/* A save may hold a Body without what it requires only if it is damaged; such rows are left out. */
static uint64_t members_of(weftp_Column *const *columns, uint32_t word) {
    uint64_t bodies = columns[COMPONENT_BODY]->bits[word];
    uint64_t whole = columns[COMPONENT_ROTATION]->bits[word] &
                     columns[COMPONENT_VELOCITY]->bits[word] & columns[COMPONENT_SPIN]->bits[word] &
                     columns[COMPONENT_SLEEP]->bits[word];
    uint64_t colliders = columns[COMPONENT_CIRCLE]->bits[word] |
                         columns[COMPONENT_BOX]->bits[word] |
                         columns[COMPONENT_POLYGON]->bits[word];
    return (bodies | colliders) & columns[COMPONENT_POSITION]->bits[word] & (whole | ~bodies);
}

static void mirror_page(PhysicsWorld *physics, uint32_t page, bool edited) {
    const weft_World *world = physics->world;
    weftp_Column *columns[ALL_COMPONENTS];
    for (int component = 0; component < ALL_COMPONENTS; component++)
        columns[component] =
            page < world->page_count
                ? weftp_column(world, physics->mirror.component_ids[component], page)
                : (weftp_Column *)&weftp_no_column;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS && !physics->heap.exhausted; word++) {
        uint32_t slot = page * WEFTP_PAGE_ROWS + word * 64;
        uint32_t *number = &physics->mirror.block_at.items[slot / 64];
        uint64_t members = members_of(columns, word);
        if (*number == NONE && members) *number = add_block(physics);
        if (*number != NONE && (members || physics->mirror.blocks.items[*number].members))
            mirror_block(physics, *number, slot, members, columns, edited);
    }
}

void weftp_update_mirror(PhysicsWorld *physics, bool restored) {
    const weft_World *world = physics->world;
    Mirror *mirror = &physics->mirror;
    bool edited = restored || mirror->seen_edits != weft_edit_count(world);
    while (mirror->block_at.count < (size_t)world->page_count * WEFTP_PAGE_WORDS)
        if (!WEFTP_PUSH(&physics->heap, mirror->block_at, NONE)) return;
    for (uint32_t page = 0; page < mirror->block_at.count / WEFTP_PAGE_WORDS; page++)
        mirror_page(physics, page, edited);

    mirror->seen_timeline = weft_timeline(world);
    mirror->seen_edits = weft_edit_count(world);
    mirror->seen_writes = weft_write_count(world);
    mirror->seen_steps = weft_stepping(world) ? UINT64_MAX : weft_step_count(world);
}

bool weftp_mirror_is_current(const PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    const Mirror *mirror = &physics->mirror;
    return mirror->seen_steps == weft_step_count(world) &&
           mirror->seen_edits == weft_edit_count(world) &&
           mirror->seen_writes == weft_write_count(world) &&
           mirror->seen_timeline == weft_timeline(world);
}
