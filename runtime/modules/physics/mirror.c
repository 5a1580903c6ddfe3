/* Comparing columns with their shadows, and telling the rows what has changed. */
#include "mirror.h"

#include "island.h"
#include "row.h"

size_t weftp_component_size(Component component) {
    static const uint16_t sizes[ROW_COMPONENTS] = {
        [COMPONENT_POSITION] = sizeof(weft_Position),
        [COMPONENT_ROTATION] = sizeof(weft_Rotation),
        [COMPONENT_INDEX] = sizeof(uint32_t),
        [COMPONENT_BODY] = sizeof(weft_Body),
        [COMPONENT_CIRCLE] = sizeof(weft_CircleCollider),
        [COMPONENT_BOX] = sizeof(weft_BoxCollider),
        [COMPONENT_POLYGON] = sizeof(weft_PolygonCollider),
        [COMPONENT_CAPSULE] = sizeof(weft_CapsuleCollider),
        [COMPONENT_CHAIN] = sizeof(weft_ChainCollider),
        [COMPONENT_MATERIAL] = sizeof(weft_Material),
        [COMPONENT_ONE_WAY] = sizeof(weft_OneWay),
        [COMPONENT_CHARACTER] = sizeof(weft_Character),
        [COMPONENT_VELOCITY] = sizeof(weft_Velocity),
        [COMPONENT_SPIN] = sizeof(weft_Spin),
        [COMPONENT_SLEEP] = sizeof(weft_Sleep),
        [COMPONENT_FORCE] = sizeof(weft_Force),
        [COMPONENT_STEPPED_POSE] = sizeof(weft_SteppedPose),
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
    ids[COMPONENT_CAPSULE] = weft_CapsuleCollider_id(world);
    ids[COMPONENT_CHAIN] = weft_ChainCollider_id(world);
    ids[COMPONENT_MATERIAL] = weft_Material_id(world);
    ids[COMPONENT_ONE_WAY] = weft_OneWay_id(world);
    ids[COMPONENT_SENSOR] = weft_Sensor_id(world);
    ids[COMPONENT_CHARACTER] = weft_Character_id(world);
    ids[COMPONENT_LOCAL_TRANSFORM] = weft_LocalTransform_id(world);
    ids[COMPONENT_MIRRORED] = weft_Mirrored_id(world);
    ids[COMPONENT_IN_MIRROR] = weft_InMirror_id(world);
    ids[COMPONENT_VELOCITY] = weft_Velocity_id(world);
    ids[COMPONENT_SPIN] = weft_Spin_id(world);
    ids[COMPONENT_SLEEP] = weft_Sleep_id(world);
    ids[COMPONENT_FORCE] = weft_Force_id(world);
    ids[COMPONENT_STEPPED_POSE] = weft_SteppedPose_id(world);
    ids[COMPONENT_FAMILY] = WEFT_FAMILY;
    ids[COMPONENT_PART] = weft_Part_id(world);
    ids[COMPONENT_JOINT_LOAD] = weft_JointLoad_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_HINGE] = weft_HingeJoint_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_DISTANCE] = weft_DistanceJoint_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_SLIDER] = weft_SliderJoint_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_WHEEL] = weft_WheelJoint_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_WELD] = weft_WeldJoint_id(world);
    ids[COMPONENT_FIRST_JOINT + JOINT_TARGET] = weft_TargetJoint_id(world);
}

void weftp_list_rows(weftp_Heap *heap, Ids *ids, uint32_t first, uint64_t rows) {
    if (!rows || !WEFTP_RESERVE(heap, *ids, ids->count + 64)) return;
    uint32_t *out = ids->items + ids->count;
    if (rows == UINT64_MAX) {
        for (uint32_t row = 0; row < 64; row++) *out++ = first + row;
    } else {
        EACH_ROW(id, first, rows) *out++ = id;
    }
    ids->count = (size_t)(out - ids->items);
}

static uint32_t add_block(PhysicsWorld *physics, uint32_t page) {
    weftp_Heap *heap = &physics->heap;
    size_t number = physics->mirror.blocks.count, rows = (number + 1) * 64;
    bool made =
        WEFTP_RESERVE_ALIGNED(heap, physics->bodies, rows) &&
        WEFTP_RESERVE(heap, physics->nodes, rows) &&
        WEFTP_RESERVE(heap, physics->displacements, rows) &&
        WEFTP_RESERVE(heap, physics->notes, rows) &&
        WEFTP_RESERVE(heap, physics->island_nodes, rows) &&
        WEFTP_RESERVE_ALIGNED(heap, physics->colliders, rows) &&
        WEFTP_RESERVE(heap, physics->details, rows) && WEFTP_RESERVE(heap, physics->poses, rows) &&
        WEFTP_RESERVE(heap, physics->indices, rows) &&
        WEFTP_RESERVE(heap, physics->inner_radii, rows) &&
        WEFTP_RESERVE(heap, physics->bounds, rows) && WEFTP_RESERVE(heap, physics->paths, rows) &&
        WEFTP_RESERVE(heap, physics->proxy_places, rows) &&
        WEFTP_RESERVE(heap, physics->proxy_tiers, rows) &&
        WEFTP_RESERVE(heap, physics->mirror.lively, number + 1) &&
        WEFTP_PUSH(heap, physics->mirror.blocks, (Block){.page = page});
    return made ? (uint32_t)number : NONE;
}

void weftp_release_mirror(PhysicsWorld *physics) {
    const weftp_Heap *heap = &physics->heap;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        for (int component = 0; component < SHADOWED_COMPONENTS; component++)
            weftp_heap_reallocate(heap, block->shadows[component], 0);
        EACH_ROW(id, row_id(number, 0), block->members)
        weftp_heap_reallocate(heap, detail_of(physics, id)->figure, 0);
    }
    WEFTP_RELEASE(heap, physics->mirror.block_at);
    WEFTP_RELEASE(heap, physics->mirror.news);
    WEFTP_RELEASE(heap, physics->mirror.blocks);
    WEFTP_RELEASE(heap, physics->mirror.lively);
    WEFTP_RELEASE(heap, physics->mirror.row_of_index);
    WEFTP_RELEASE_ALIGNED(heap, physics->bodies);
    WEFTP_RELEASE(heap, physics->nodes);
    WEFTP_RELEASE(heap, physics->displacements);
    WEFTP_RELEASE(heap, physics->notes);
    WEFTP_RELEASE(heap, physics->island_nodes);
    WEFTP_RELEASE_ALIGNED(heap, physics->colliders);
    WEFTP_RELEASE(heap, physics->details);
    WEFTP_RELEASE(heap, physics->poses);
    WEFTP_RELEASE(heap, physics->indices);
    WEFTP_RELEASE(heap, physics->inner_radii);
    WEFTP_RELEASE(heap, physics->bounds);
    WEFTP_RELEASE(heap, physics->paths);
    WEFTP_RELEASE(heap, physics->proxy_places);
    WEFTP_RELEASE(heap, physics->proxy_tiers);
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
    Components bit = component_bit(component);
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
static uint64_t reused_rows(const PhysicsWorld *physics, uint32_t first, uint64_t rows) {
    const weftp_Record *records = physics->world->records;
    uint64_t reused = 0;
    EACH_ROW(id, first, rows) {
        weft_Entity entity = entity_of(physics, id);
        if (records[entity.index].generation != entity.generation) reused |= weftp_bit(id);
    }
    return reused;
}

/* A page's columns, and which of them may have changed. With COMPONENT_INDEX, all may have. */
typedef struct PageView {
    weftp_Column *columns[ROW_COMPONENTS];
    Components news;
} PageView;

static void move_rows(PhysicsWorld *physics, uint32_t first, uint64_t moved, uint64_t turned) {
    const Block *block = block_of(physics, first);
    /* A crowd that turns to face its way each step leaves its circles where they are. */
    uint64_t unaffected = block->plain & block->awake & ~block->compound & ~moved;
    EACH_ROW(id, first, moved | turned)
    if (!is_in(unaffected, id) || !(fabsf(angle_of(physics, id)) <= MAX_COORDINATE))
        weftp_teleport_row(physics, id);
}

static void mirror_block(PhysicsWorld *physics, uint32_t first, uint32_t slot, uint64_t members,
                         const PageView *page) {
    Block *block = block_of(physics, first);
    uint64_t replaced = 0, changed[SHADOWED_COMPONENTS] = {0}, old_members = block->members;

    for (int component = 0; component < ROW_COMPONENTS; component++) {
        uint64_t rows = page->columns[component]->bits[weftp_word(slot)] & members;
        uint64_t come_or_gone = rows ^ block->present[component];
        if (!come_or_gone && !(rows && page->news & component_bit(component))) continue;
        if (component < WATCHED_COMPONENTS) replaced |= come_or_gone;
        block->present[component] = rows;
        block->news |= component_bit(component);
        if (!rows) continue;
        block->values[component] =
            weftp_cell(page->columns[component], slot, weftp_component_size((Component)component));
        if (component < SHADOWED_COMPONENTS)
            changed[component] = compare_component(physics, block, (Component)component);
    }
    if (physics->heap.exhausted) return;
    for (int component = COMPONENT_ROTATION + 1; component < SHADOWED_COMPONENTS; component++)
        replaced |= changed[component];
    if (page->news & component_bit(COMPONENT_INDEX))
        replaced |= reused_rows(physics, first, members & ~replaced);

    EACH_ROW(id, first, replaced & old_members) weftp_remove_row(physics, id);
    EACH_ROW(id, first, replaced & members) {
        weft_Entity entity = weftp_entity_at(physics->world, slot + id % 64);
        weftp_report_fault(physics, entity, weftp_add_row(physics, id, entity));
    }
    move_rows(physics, first, changed[COMPONENT_POSITION] & ~replaced,
              changed[COMPONENT_ROTATION] & ~replaced);
    assert(block->members == members);
    if (block->present[COMPONENT_SLEEP] || block->present[COMPONENT_FORCE])
        make_lively(physics, first);
    if (page->columns[COMPONENT_STEPPED_POSE] != &weftp_no_column &&
        weftp_is_news(page->columns[COMPONENT_STEPPED_POSE]->stamps, physics->mirror.since)) {
        block->astray = members;
        make_lively(physics, first);
    }
}

/* A save may hold a Body without what it requires only if it is damaged; such rows are left out. */
static uint64_t members_of(weftp_Column *const *columns, uint32_t word) {
    uint64_t bodies = columns[COMPONENT_BODY]->bits[word], colliders = 0;
    uint64_t whole = columns[COMPONENT_ROTATION]->bits[word] &
                     columns[COMPONENT_VELOCITY]->bits[word] & columns[COMPONENT_SPIN]->bits[word] &
                     columns[COMPONENT_SLEEP]->bits[word];
    for (int collider = COMPONENT_CIRCLE; collider <= COMPONENT_CHAIN; collider++)
        colliders |= columns[collider]->bits[word];
    return (bodies | colliders) & columns[COMPONENT_POSITION]->bits[word] &
           columns[COMPONENT_STEPPED_POSE]->bits[word] & (whole | ~bodies);
}

static void mirror_page(PhysicsWorld *physics, uint32_t page, Components news) {
    const weft_World *world = physics->world;
    Mirror *mirror = &physics->mirror;
    PageView view = {.news = news};
    for (int component = 0; component < ROW_COMPONENTS; component++)
        view.columns[component] = page < world->page_count
                                      ? weftp_column(world, mirror->component_ids[component], page)
                                      : (weftp_Column *)&weftp_no_column;
    uint32_t *numbers = &mirror->block_at.items[(size_t)page * WEFTP_PAGE_WORDS];
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS && !physics->heap.exhausted; word++) {
        uint64_t members = members_of(view.columns, word);
        if (numbers[word] == NONE && members) numbers[word] = add_block(physics, page);
        if (numbers[word] != NONE && (members || mirror->blocks.items[numbers[word]].members))
            mirror_block(physics, row_id(numbers[word], 0), page * WEFTP_PAGE_ROWS + word * 64,
                         members, &view);
    }
}

static bool has_column(const PhysicsWorld *physics, uint32_t page, Component component) {
    const weft_World *world = physics->world;
    return page < world->page_count &&
           weftp_column(world, physics->mirror.component_ids[component], page) != &weftp_no_column;
}

/* Fills in mirror->news from the stamps. A page without SteppedPose has no rows. */
static void read_stamps(PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    Mirror *mirror = &physics->mirror;
    Components *news = mirror->news.items;
    for (uint32_t page = 0; page < mirror->news.count; page++)
        news[page] =
            page >= world->page_capacity || weftp_was_edited(&world->pages[page], mirror->since)
                ? UINT32_MAX
                : 0;
    mirror->has_loans = false;
    for (int component = 0; component < ALL_COMPONENTS && world->page_count; component++) {
        weftp_Column *const *columns = world->columns[mirror->component_ids[component]];
        if (columns == world->columns[WEFT_NOTHING]) continue;
        for (uint32_t page = 0; page < world->page_count; page++) {
            if (columns[page] == &weftp_no_column ||
                !weftp_is_news(columns[page]->stamps, mirror->since))
                continue;
            news[page] |= component_bit(component);
            bool shapes_rows = component == COMPONENT_LOCAL_TRANSFORM ||
                               (component < SHADOWED_COMPONENTS &&
                                has_column(physics, page, COMPONENT_STEPPED_POSE));
            mirror->has_loans |= shapes_rows && columns[page]->stamps.lent >= world->loans_began;
        }
    }
}

static void spread_news(PhysicsWorld *physics, uint32_t page, Components news) {
    const Components family = component_bit(COMPONENT_FAMILY) | component_bit(COMPONENT_PART) |
                              component_bit(COMPONENT_LOCAL_TRANSFORM) |
                              component_bit(COMPONENT_IN_MIRROR);
    if (news & family && (has_column(physics, page, COMPONENT_FAMILY) ||
                          has_column(physics, page, COMPONENT_LOCAL_TRANSFORM)))
        physics->attachments.stale = true;
    /* A joint's entity may have moved in memory, and one that it names may have died. */
    if (news >> COMPONENT_JOINT_LOAD) physics->joints.stale = true;
    mirror_page(physics, page, news);
}

void weftp_update_mirror(PhysicsWorld *physics) {
    weft_World *world = physics->world;
    Mirror *mirror = &physics->mirror;
    while (mirror->block_at.count < (size_t)world->page_count * WEFTP_PAGE_WORDS)
        if (!WEFTP_PUSH(&physics->heap, mirror->block_at, NONE)) return;
    if (!WEFTP_RESIZE(&physics->heap, mirror->news, mirror->block_at.count / WEFTP_PAGE_WORDS) ||
        !WEFTP_RESERVE(&physics->heap, mirror->row_of_index, world->record_count))
        return;
    read_stamps(physics);
    for (uint32_t page = 0; page < mirror->news.count; page++)
        if (mirror->news.items[page]) spread_news(physics, page, mirror->news.items[page]);
    mirror->since = weftp_look(world);
    mirror->seen_lineage = world->lineage;
    mirror->seen_timeline = weft_timeline(world);
    mirror->seen_writes = weft_write_count(world);
}

static Components written_in(const Block *block) {
    Components written = component_bit(COMPONENT_POSITION) | component_bit(COMPONENT_ROTATION) |
                         component_bit(COMPONENT_VELOCITY) | component_bit(COMPONENT_SPIN) |
                         component_bit(COMPONENT_SLEEP) | component_bit(COMPONENT_FORCE) |
                         component_bit(COMPONENT_CHARACTER);
    return written | (block->wrote_stepped_pose ? component_bit(COMPONENT_STEPPED_POSE) : 0);
}

void weftp_stamp_rows(const PhysicsWorld *physics) {
    uint32_t page = NONE;
    Components stamped = 0; /* in that page */
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        Block *block = block_of(physics, lively_row(physics, n));
        if (block->page != page) stamped = 0;
        page = block->page;
        EACH_BIT (component, written_in(block) & ~stamped) {
            if (!block->present[component]) continue;
            weftp_Column *column =
                weftp_column(physics->world, physics->mirror.component_ids[component], page);
            weftp_stamp_own_write(physics->world, &column->stamps);
            stamped |= component_bit((int)component);
        }
        block->wrote_stepped_pose = false;
    }
}
