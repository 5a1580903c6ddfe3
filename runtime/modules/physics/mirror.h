/* The mirror: physics' view of the entities that have a Body or a collider. It finds what the game
 * has changed by comparing the world's columns with shadow copies, 64 rows at a time.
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
    uint64_t compound;  /* has colliders of other entities attached */
    uint64_t plain;     /* a dynamic, undamped, centred circle under ordinary gravity */
    uint64_t solved;    /* in this step: has a solid contact, so the solver moves it */
    uint64_t near_wall; /* in this step: could meet a wall before it counts as fast */

    /* Sets of colliders. One that is not moving is resting: static or asleep. */
    uint64_t shaped;  /* has a usable shape, and so a proxy */
    uint64_t moving;  /* its body is awake, or is placed by a parent */
    uint64_t settled; /* its proxy is in the settled grid */
    uint64_t dirty;   /* was resting when it was made or changed, since the last step */

    uint64_t present[ALL_COMPONENTS];
    void *values[ALL_COMPONENTS]; /* in the world's columns; valid until the step ends */
    void *shadows[SHADOWED_COMPONENTS];
    uint32_t uniform; /* a bit for each shadow whose 64 values are all the same */
    Shape *polygons;  /* unturned; NULL until a row has one */
} Block;

static inline uint32_t row_id(size_t block, uint64_t row) { return (uint32_t)(block * 64 + row); }

static inline Block *block_of(const PhysicsWorld *physics, uint32_t id) {
    assert(id / 64 < physics->mirror.blocks.count);
    return &physics->mirror.blocks.items[id / 64];
}

/* Whether an id is in one of its block's sets. */
static inline bool is_in(uint64_t set, uint32_t id) { return (set & weftp_bit(id)) != 0; }

static inline weft_Entity entity_of(const PhysicsWorld *physics, uint32_t id) {
    return physics->entities.items[id];
}

static inline uint32_t index_of(const PhysicsWorld *physics, uint32_t id) {
    return physics->entities.items[id].index;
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
    uint32_t slot = physics->world->records[index].slot;
    uint32_t id = row_id(physics->mirror.block_at.items[slot / 64], slot % 64);
    assert(is_in(block_of(physics, id)->members, id) && index_of(physics, id) == index);
    return id;
}

size_t weftp_component_size(Component component);
/* Appends some rows of a block to physics->ids. */
void weftp_list_rows(PhysicsWorld *physics, size_t block, uint64_t rows);

void weftp_set_up_mirror(PhysicsWorld *physics);
/* `restored` says that the world has been loaded or rolled back since the last time. */
void weftp_update_mirror(PhysicsWorld *physics, bool restored);
/* Between steps: nothing has been edited or lent for writing since the last update. */
bool weftp_mirror_is_current(const PhysicsWorld *physics);
/* With every array that goes by row id. */
void weftp_release_mirror(PhysicsWorld *physics);

#endif
