/* The mirror: physics' view of the entities that have a Body or a collider. It finds what the game
 * has changed by comparing the columns that have been stamped with shadow copies of them.
 *
 * Each such entity has a row, whose id is 64 times its block's number plus its place in the block.
 * A row holds one body and one collider, which both go by its id; collider.h says how they relate.
 * Ids follow the world's storage and the order in which blocks were first seen, so no result may
 * depend on them. They hold until the next refresh. */
#ifndef WEFTP_MIRROR_H
#define WEFTP_MIRROR_H

#include "physics_world.h"

/* 64 rows of a page. Each set has a bit for each row, and lies within `members`. */
typedef struct Block {
    uint64_t members;

    /* Sets of bodies. A dynamic or kinematic one is either awake or sleeping. */
    uint64_t awake, sleeping;
    uint64_t compound; /* has colliders of other entities attached */
    uint64_t plain;    /* a dynamic, undamped, centred circle under ordinary gravity */
    uint64_t astray;   /* its pose may differ from its SteppedPose, or has just been written */
    uint64_t tracked;  /* its SteppedPose may be known */

    /* Sets of bodies that last for one step. */
    uint64_t solved;    /* has a constraint, so the solver moves it */
    uint64_t near_wall; /* could meet a wall before it counts as fast */
    uint64_t propped;   /* has a contact with something that it cannot move */
    uint64_t bouncing;  /* has a contact with restitution */
    uint64_t busy;      /* and a contact that restitution has not dealt with */
    uint64_t displaced, fast;

    /* Sets of colliders. One that is not moving is resting: static or asleep. */
    uint64_t shaped; /* has a usable shape, and so a proxy */
    uint64_t moving; /* its body is awake, or is placed by a parent */
    uint64_t dirty;  /* was resting when it was made or changed, since contacts were last found */
    uint64_t on_moving_shelf, on_tier, waiting; /* see broad_phase.h */

    uint64_t layers; /* not a set of rows: every layer that one of its colliders has been on */
    uint32_t page;
    Components news; /* what the game may have written since the last step */
    bool lively;     /* is listed as such */
    bool wrote_stepped_pose;

    uint64_t present[ROW_COMPONENTS];
    void *values[ROW_COMPONENTS]; /* in the world's columns; valid until the step ends */
    void *shadows[SHADOWED_COMPONENTS];
    Components uniform; /* the shadows whose 64 values are all the same */
} Block;

static inline uint32_t row_id(size_t block, uint64_t row) { return (uint32_t)(block * 64 + row); }

static inline Block *block_of(const PhysicsWorld *physics, uint32_t id) {
    assert(id / 64 < physics->mirror.blocks.count);
    return &physics->mirror.blocks.items[id / 64];
}

/* Whether an id is in one of its block's sets. */
static inline bool is_in(uint64_t set, uint32_t id) { return (set & weftp_bit(id)) != 0; }

/* A block is lively while it has a row that moves or has changed. A step skips the others. */
static inline void make_lively(PhysicsWorld *physics, uint32_t id) {
    Block *block = block_of(physics, id);
    Ids *lively = &physics->mirror.lively;
    if (block->lively) return;
    assert(lively->count < lively->capacity);
    block->lively = true;
    lively->items[lively->count++] = id / 64;
}

/* The id of the first row in the n-th lively block. */
static inline uint32_t lively_row(const PhysicsWorld *physics, size_t n) {
    return row_id(physics->mirror.lively.items[n], 0);
}

/* Loops over the ids of a set's rows, given the block's first. */
#define EACH_ROW(id, first, rows)                                                                  \
    for (uint64_t id##_rest = (rows); id##_rest; id##_rest &= id##_rest - 1)                       \
        /* NOLINTNEXTLINE(bugprone-macro-parentheses): a name */                                   \
        for (uint32_t id = (first) + weftp_lowest_bit(id##_rest), id##_once = 1; id##_once;        \
             id##_once = 0)

static inline uint32_t index_of(const PhysicsWorld *physics, uint32_t id) {
    return physics->indices.items[id];
}

/* How many bits hold any entity's index. */
static inline int index_bits(const PhysicsWorld *physics) {
    int bits = 1;
    while (bits < 32 && physics->world->record_count >> bits) bits++;
    return bits;
}

static inline bool has_component(const PhysicsWorld *physics, uint32_t id, Component component) {
    return is_in(block_of(physics, id)->present[component], id);
}

static inline void *column_of(const PhysicsWorld *physics, uint32_t id, Component component) {
    assert(has_component(physics, id, component));
    return block_of(physics, id)->values[component];
}

/* A component that the row is known to have. */
#define COMPONENT(Type, physics, id, which) ((Type *)column_of(physics, id, which) + (id) % 64)

static inline Vec position_of(const PhysicsWorld *physics, uint32_t id) {
    const weft_Position *position = COMPONENT(weft_Position, physics, id, COMPONENT_POSITION);
    return vec(position->x, position->y);
}

static inline float angle_of(const PhysicsWorld *physics, uint32_t id) {
    if (!has_component(physics, id, COMPONENT_ROTATION)) return 0;
    return COMPONENT(weft_Rotation, physics, id, COMPONENT_ROTATION)->angle;
}

/* NONE for an entity that is dead or has no row. Only right after a refresh. */
static inline uint32_t find_row(const PhysicsWorld *physics, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(physics->world, entity, &slot)) return NONE;
    uint32_t block = physics->mirror.block_at.items[slot / 64];
    if (block == NONE || !is_in(physics->mirror.blocks.items[block].members, slot)) return NONE;
    return row_id(block, slot % 64);
}

/* For the index of an entity that is known to have a row. */
static inline uint32_t row_at_index(const PhysicsWorld *physics, uint32_t index) {
    uint32_t id = physics->mirror.row_of_index.items[index];
    assert(is_in(block_of(physics, id)->members, id) && index_of(physics, id) == index);
    return id;
}

/* Writes a component that has a shadow, so that the next update sees no change. */
static inline void write_shadowed(const PhysicsWorld *physics, uint32_t id, Component component,
                                  const void *value, size_t size) {
    memcpy((char *)column_of(physics, id, component) + id % 64 * size, value, size);
    memcpy((char *)block_of(physics, id)->shadows[component] + id % 64 * size, value, size);
}

/* Between steps: nothing can have changed since the last update. */
static inline bool mirror_is_current(const PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    const Mirror *mirror = &physics->mirror;
    return mirror->since.lent == world->loans_began && !mirror->has_loans &&
           mirror->seen_writes == weft_write_count(world) && !weftp_may_be_iterating(world);
}

size_t weftp_component_size(Component component);
/* Appends the ids of a set's rows, given the block's first. */
void weftp_list_rows(weftp_Heap *heap, Ids *ids, uint32_t first, uint64_t rows);

void weftp_set_up_mirror(PhysicsWorld *physics);
void weftp_update_mirror(PhysicsWorld *physics);
/* Stamps the components that a step may have written, all of which are in lively blocks. */
void weftp_stamp_rows(const PhysicsWorld *physics);
/* With every array that goes by row id. */
void weftp_release_mirror(PhysicsWorld *physics);

#endif
