/* Everything that physics keeps for a world: caches, and the scratch of the step under way.
 *
 * Nothing here is saved, and nothing here may change a result. A step is a function of the
 * components and the two contact buffers alone: contacts are ordered by entity index, ties are
 * broken by it, and looking again at a collider that has not changed changes nothing. That is why
 * a world continues bit for bit after a load, when all of this starts empty.
 *
 * Arrays grow through `heap`, whose `exhausted` sticks. A stage that runs out of memory stops
 * early, and weftp_check_memory() comes before anything relies on its results. */
#ifndef WEFTP_PHYSICS_WORLD_H
#define WEFTP_PHYSICS_WORLD_H

#include <assert.h>

#include "components.h"
#include "core/core.h"
#include "grid.h"
#include "key_sort.h"
#include "shape.h"
#include "solver.h"
#include "weft_physics.h"

/* See mirror.h. */
typedef struct Mirror {
    uint32_t component_ids[ALL_COMPONENTS];
    uint64_t seen_edits, seen_writes, seen_steps, seen_timeline;
    Ids block_at; /* by the world's slot / 64 */
    WEFTP_ARRAY(struct Block) blocks;
} Mirror;

/* See broad_phase.h. */
typedef struct BroadPhase {
    Grid moving, recent, settled;
    bool moving_stale, recent_stale;
    size_t settling_debt; /* the work that has gone into not rebuilding `settled` */
    float cell_size;
    Pairs pairs;
    Keys keys, spare_keys;
    size_t moving_keys; /* until they are sorted, this many lead, and none has a sleeper */
} BroadPhase;

typedef WEFTP_ARRAY(weft_Contact) Contacts;

/* See contact.h. */
typedef struct StepContacts {
    const weft_Contact *old; /* last step's contacts that this one looks at again */
    size_t old_count;
    Contacts current;
    WEFTP_ARRAY(struct Collision) collisions; /* in the order of `current` */
    Ids near_sleep; /* those of `current` with a side that is asleep or a sleep candidate */
    Contacts old_store, taken, merged; /* scratch */
} StepContacts;

/* See attachment.h. */
typedef WEFTP_ARRAY(struct Attachment) Attachments;
typedef weft_Entity OwnerRule(const weft_World *world, weft_Entity collider);

typedef struct PhysicsWorld {
    weft_World *world;
    weftp_Heap heap;
    uint64_t layer_masks[MAX_LAYERS]; /* what each layer collides with */
    Mirror mirror;
    WEFTP_ARRAY(weft_Entity) entities; /* by row id */

    /* By body id. */
    WEFTP_ARRAY(struct Body) bodies;
    Ids solver_bodies;              /* valid where Block.solved is set */
    WEFTP_ARRAY(Vec) displacements; /* of an awake body, during this step */
    WEFTP_ARRAY(struct IslandNode) island_nodes;

    /* By collider id. These are kept apart from Collider so that loops over them read less. */
    WEFTP_ARRAY(struct Collider) colliders;
    WEFTP_ARRAY(Vec) centres;
    WEFTP_ARRAY(float) inner_radii; /* 0 where there is no shape */
    WEFTP_ARRAY(Bounds) bounds;     /* grown by the margin */
    WEFTP_ARRAY(Bounds) paths;      /* the bounds of all that it covered in this step */

    Attachments attachments, next_attachments;
    OwnerRule *owner_rule;

    BroadPhase broad_phase;
    bool resting_changed; /* something static or asleep has changed since the last step */
    uint32_t sleeper_count, child_count, sensor_count;

    /* The step under way. */
    Vec gravity;
    bool never_sleep;
    float dt;
    int substeps;
    uint32_t sleep_candidate_count;
    StepContacts contacts;
    Solver solver;
    Ids ids;                                       /* scratch */
    Ids bodies_to_wake, fast, bullets, characters; /* bodies */
    WEFTP_ARRAY(struct BulletStop) bullet_stops;
} PhysicsWorld;

/* The world's physics, brought up to date with its components. NULL when memory runs out, which
 * fails the world, or when it has no physics. */
PhysicsWorld *weftp_refresh_physics(weft_World *world);
/* The module's `prepare`: lets a step's first systems query what has changed before it. */
void weftp_prepare_physics(weft_World *world);
/* For a query: refreshed between steps, and left alone during one. */
const PhysicsWorld *weftp_physics_to_query(const weft_World *world);
/* False, having failed the world and emptied the caches, if memory has run out. */
bool weftp_check_memory(PhysicsWorld *physics);

#endif
