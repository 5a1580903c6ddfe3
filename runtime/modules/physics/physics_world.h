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

#include "base/crew.h"
#include "components.h"
#include "core/core.h"
#include "figure.h"
#include "grid.h"
#include "key_sort.h"
#include "solver.h"
#include "weft_physics.h"

/* See mirror.h. */
typedef struct Mirror {
    uint32_t component_ids[ALL_COMPONENTS];
    weftp_Stamps since; /* later stamps are news */
    uint64_t seen_writes, seen_lineage, seen_timeline;
    bool has_loans; /* what a query sees may still be written through a pointer */
    Ids block_at;   /* by the world's slot / 64 */
    Ids news;       /* by page: the Components that may have changed, during an update */
    WEFTP_ARRAY(struct Block) blocks;
    Ids lively;       /* the blocks that a step has to look at, in no order */
    Ids row_of_index; /* by the index of an entity that has a row */
} Mirror;

/* A grid for each layer. */
typedef struct Shelf {
    uint64_t layers;         /* those with boxes */
    size_t count, gone;      /* boxes filed, and how many of those have been struck out */
    Grid *grids[MAX_LAYERS]; /* NULL until it is needed */
} Shelf;

/* See broad_phase.h. */
typedef struct BroadPhase {
    Shelf moving, tiers[TIERS];
    Shelf fast_paths; /* see continuous.h */
    Ids waiting;      /* colliders that may need a proxy */
    bool moving_stale;
    float cell_size;
} BroadPhase;

typedef WEFTP_ARRAY(weft_Contact) Contacts;

/* See contact.h. */
typedef struct StepContacts {
    const weft_Contact *old; /* last step's contacts that this one looks at again */
    size_t old_count;
    Contacts current;
    WEFTP_ARRAY(struct Edge) edges; /* in the order of `current`, until that is packed */
    WEFTP_ALIGNED_ARRAY(Collision) collisions;
    uint32_t traits; /* those of any edge */
    Ids near_sleep;  /* the edges with a side that is asleep or a sleep candidate */
    Ids bouncy;      /* those with restitution */
    WEFTP_ARRAY(struct WallLink) wall_links;
    Contacts late; /* found as things move, and begun at the end of the step */
    /* See replaced_contacts.h. */
    bool active_replaced, resting_replaced, wants_shadow, has_shadow;
    Contacts shadow;
    Contacts old_store, taken, merged; /* scratch */
} StepContacts;

/* See joint.h. */
typedef struct Joints {
    WEFTP_ARRAY(struct Joint) list;
    Ids bodies, old_bodies; /* those that are IS_JOINTED, and that were before */
    Keys apart; /* a hash set of the pairs of bodies that a joint keeps from colliding */
    WEFTP_ARRAY(weft_Entity) doomed, mounted; /* scratch */
    bool stale, any_may_break;
} Joints;

/* See attachment.h. */
typedef WEFTP_ARRAY(struct Attachment) AttachmentList;
typedef struct Attachments {
    AttachmentList list, plans;
    WEFTP_ARRAY(struct Ancestor) ancestors; /* scratch */
    bool stale;
} Attachments;

/* One crew member's part of a step. How the work is shared never changes a result. */
typedef struct Share {
    weftp_Heap heap;
    /* Finding pairs. */
    Pairs pairs;
    Keys found, with_sleepers;
    Ids near_wall;
    /* Making the contacts whose first entity has an index in this range. */
    uint32_t first_index, end_index;
    Keys keys, spare_keys;
    size_t first, count, room; /* in `current` */
    size_t packed;             /* where they go when that is packed */
    Ids ended;                 /* old contacts */
    uint32_t traits;
    /* Moving bodies. */
    size_t first_lively, end_lively;
    Ids fast, bullets, characters;
    char own_cache_line[64];
} Share;

typedef struct PhysicsWorld {
    weft_World *world;
    weftp_Heap heap;
    uint64_t layer_masks[MAX_LAYERS]; /* what each layer collides with */
    Mirror mirror;

    /* By body id. */
    WEFTP_ALIGNED_ARRAY(struct Body) bodies;
    WEFTP_ARRAY(GraphNode) nodes;       /* zero but for `solver_body`, outside the solver */
    WEFTP_ARRAY(Motion) displacements;  /* valid where Block.displaced is set */
    WEFTP_ARRAY(struct BodyNote) notes; /* scratch */
    WEFTP_ARRAY(struct IslandNode) island_nodes;

    /* By collider id. These are kept apart so that each loop reads only what it needs. */
    WEFTP_ALIGNED_ARRAY(struct Collider) colliders;
    WEFTP_ARRAY(struct ColliderDetail) details;
    WEFTP_ARRAY(struct Pose) poses;
    Ids indices;                    /* of their entities */
    WEFTP_ARRAY(float) inner_radii; /* 0 where there is no shape */
    WEFTP_ARRAY(Bounds) bounds;     /* grown by the margin */
    WEFTP_ARRAY(Bounds) paths;      /* of a fast one: around all that it covered in this step */
    Ids proxy_places;
    WEFTP_ARRAY(uint8_t) proxy_tiers;

    Attachments attachments;
    Joints joints;
    BroadPhase broad_phase;
    bool resting_changed; /* something static or asleep has changed since the last step */
    uint32_t sleeper_count, child_count, sensor_count, pieced_count;
    int cores; /* the most threads worth keeping awake */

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
    WEFTP_ARRAY(struct WrittenMove) written_moves;
    weftp_Crew crew;
    Share shares[WEFTP_MAX_CREW];
} PhysicsWorld;

/* Has every member of the crew do its part, with the physics world as the context. */
void weftp_run_crew(PhysicsWorld *physics, weftp_Part *part);

/* The world's physics, brought up to date with its components. NULL when memory runs out, which
 * fails the world, or when it has no physics. */
PhysicsWorld *weftp_refresh_physics(weft_World *world);
/* The same, leaving the grids for later. */
PhysicsWorld *weftp_physics_with_rows(weft_World *world);
/* The module's `prepare`: lets a step's first systems query what has changed before it. */
void weftp_prepare_physics(weft_World *world);
/* Within a step: takes in what has changed, and leaves the grids and the check of memory. */
void weftp_update_rows(PhysicsWorld *physics);
/* For a query: refreshed between steps, and left alone during one. */
const PhysicsWorld *weftp_physics_to_query(const weft_World *world);
/* False, having failed the world and emptied the caches, if memory has run out. */
bool weftp_check_memory(PhysicsWorld *physics);

#endif
