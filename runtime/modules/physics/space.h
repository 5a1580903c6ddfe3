/* What the files of physics share: the caches that make a step fast.
 *
 * Nothing here is saved, and nothing here may change a result. A step is a function of the
 * components and the two contact buffers alone: contacts are ordered by entity index, ties are
 * broken by it, and looking again at a collider that has not changed changes nothing. That is why
 * a world continues bit for bit after a load, when all of this starts empty. */
#ifndef WEFTP_SPACE_H
#define WEFTP_SPACE_H

#include "core/core.h"
#include "grid.h"
#include "key_sort.h"
#include "solver.h"
#include "weft_physics.h"

/* The components that physics reads. Up to WATCHED_VALUES they are compared with a shadow copy,
 * up to WATCHED only their presence is, and the rest are read where they are. */
typedef enum Part {
    PART_POSITION,
    PART_ROTATION,
    PART_INDEX,
    PART_BODY,
    PART_CIRCLE,
    PART_BOX,
    PART_POLYGON,
    PART_MATERIAL,
    PART_ONE_WAY,
    WATCHED_VALUES,
    PART_SENSOR = WATCHED_VALUES,
    PART_CHARACTER,
    PART_LOCAL,
    WATCHED,
    PART_VELOCITY = WATCHED,
    PART_SPIN,
    PART_SLEEP,
    PART_FORCE,
    PARTS
} Part;

/* The proxies of 64 rows of a page. A proxy's id is 64 times its block's number, plus its row. */
typedef struct Block {
    uint64_t members;
    uint64_t awake;     /* dynamic and kinematic bodies */
    uint64_t followers; /* colliders that only their parent moves */
    uint64_t sleeping;
    uint64_t shaped;            /* has a usable collider */
    uint64_t settled;           /* is in the settled grid */
    uint64_t dirty;             /* is static or asleep, and new or changed since the last step */
    uint64_t plain;             /* is a dynamic circle with nothing special about it */
    uint64_t solved, near_wall; /* in this step */
    uint64_t present[PARTS];
    void *values[PARTS]; /* in the world's columns; valid until the step ends */
    void *shadows[WATCHED_VALUES];
    uint32_t uniform; /* a bit for each shadow whose 64 values are all the same */
    Shape *polygons;
} Block;

enum {
    IS_DYNAMIC = 1 << 0,
    IS_KINEMATIC = 1 << 1,
    IS_STATIC = 1 << 2, /* never a follower */
    IS_CHILD = 1 << 3,
    IS_SENSOR = 1 << 4,
    IS_BULLET = 1 << 5,
    IS_ONE_WAY = 1 << 6,
    IS_CHARACTER = 1 << 7, /* also dynamic */
    IS_UPRIGHT = 1 << 8,
    IS_ROUND = 1 << 9, /* looks the same at any angle, so `turn` is not kept */
    IS_LOST = 1 << 10, /* has a pose or a Body that is not a number */
    IS_ASLEEP = 1 << 11,
    IS_DROWSY = 1 << 12, /* in this step: has been still for long enough */

    IS_BODY = IS_DYNAMIC | IS_KINEMATIC,
    LASTING_FLAGS = IS_ASLEEP - 1
};

typedef enum Kind { KIND_NONE, KIND_CIRCLE, KIND_BOX, KIND_POLYGON } Kind;

/* An entity with a collider or a Body. What changes every step is kept apart, in Space. */
typedef struct Proxy {
    Vec turn;
    Vec half;     /* a circle's radius, twice; a polygon's outer radius, twice */
    Vec offset;   /* of the centre from Position */
    float margin; /* its share of the distance at which a contact is made */
    float inner_radius;
    float inverse_mass, inverse_inertia;
    float root_friction, restitution;

    uint16_t flags;
    uint8_t kind, layer;
} Proxy;

/* What this step knows about the contact at the same place in Space.contacts. */
typedef struct Touch {
    Manifold manifold; /* count is 0 when the pair is apart */
    uint32_t a, b;
    /* Copied from the proxies, which are scattered in memory. */
    Vec origin; /* a's centre */
    float margin, friction, restitution;
    uint16_t flags_a, flags_b;
    bool fresh; /* is new, or has jumped */
} Touch;

typedef struct Island {
    uint32_t parent, flags;
} Island;

typedef struct Correction {
    uint32_t proxy;
    Vec shift;
} Correction;

typedef WEFTP_ARRAY(weft_Contact) Contacts;

typedef struct Space {
    weft_World *world;
    weftp_Heap heap;
    uint32_t part_ids[PARTS];
    uint64_t collides[MAX_LAYERS];
    uint64_t seen_edits, seen_writes, seen_steps, seen_timeline;

    Ids block_at; /* by slot / 64 */
    WEFTP_ARRAY(Block) blocks;
    /* By proxy id. */
    WEFTP_ARRAY(Proxy) proxies;
    WEFTP_ARRAY(weft_Entity) entities;
    WEFTP_ARRAY(Vec) centres;
    WEFTP_ARRAY(float) radii; /* Proxy.inner_radius, packed for the loop over plain bodies */
    Ids solver_bodies;        /* valid where Block.solved is set */
    WEFTP_ARRAY(Bounds) bounds;
    WEFTP_ARRAY(Bounds) paths;
    WEFTP_ARRAY(Vec) shifts; /* of an awake body, during this step */
    WEFTP_ARRAY(Island) islands;

    /* Static and sleeping colliders are `recent` after a change, until filing them all again is
     * worth its cost. */
    Grid moving, recent, settled;
    bool moving_stale, recent_stale;
    size_t settling_debt;
    float cell_size;
    bool stirred; /* something static or asleep has changed since the last step */
    uint32_t sleeper_count, child_count, sensor_count;

    /* The step under way. */
    Vec gravity;
    bool never_sleep;
    float dt;
    int substeps;
    uint32_t drowsy_count;
    const weft_Contact *old; /* last step's contacts that this one looks at again */
    size_t old_count;
    Contacts contacts, old_store, taken, merged;
    WEFTP_ARRAY(Touch) touches;
    Pairs pairs;
    Keys keys, spare_keys;
    size_t moving_keys; /* until they are sorted, this many lead, and none has a sleeper */
    Ids sleepy;         /* the contacts that have a drowsy or a sleeping side */
    Ids ids, disturbed, bouncy, fast, bullets, characters;
    WEFTP_ARRAY(Correction) corrections;
    Solver solver;
} Space;

static inline Block *block_of(const Space *space, uint32_t id) {
    return &space->blocks.items[id / 64];
}
static inline Proxy *proxy_of(const Space *space, uint32_t id) { return &space->proxies.items[id]; }
static inline Vec centre_of(const Space *space, uint32_t id) { return space->centres.items[id]; }
static inline uint32_t proxy_id(size_t block, uint64_t row) { return (uint32_t)(block * 64 + row); }
static inline uint32_t index_of(const Space *space, uint32_t id) {
    return space->entities.items[id].index;
}

/* A component that the proxy is known to have. */
#define PART(Type, space, id, part) ((Type *)block_of(space, id)->values[part] + (id) % 64)

static inline bool has_part(const Space *space, uint32_t id, Part part) {
    return (block_of(space, id)->present[part] & weftp_bit(id)) != 0;
}

static inline bool is_moving(const Space *space, uint32_t id) {
    const Block *block = block_of(space, id);
    return ((block->awake | block->followers) & weftp_bit(id)) != 0;
}

static inline bool has_shape(const Space *space, uint32_t id) {
    return id != NONE && proxy_of(space, id)->kind != KIND_NONE;
}

static inline bool is_wall(int flags) { return !(flags & (IS_BODY | IS_SENSOR)); }

/* Tolerances follow a collider's size, up to a pixel. */
static inline float margin_for(float inner_radius) { return lesser(0.1f * inner_radius, 1); }

static inline bool is_awake_dynamic(const Proxy *proxy) {
    return (proxy->flags & (IS_DYNAMIC | IS_ASLEEP)) == IS_DYNAMIC;
}

/* NONE for an entity that is dead or has no proxy. Only right after weftp_mirror(). */
static inline uint32_t find_proxy(const Space *space, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(space->world, entity, &slot)) return NONE;
    uint32_t block = space->block_at.items[slot / 64];
    if (block == NONE || !(space->blocks.items[block].members & weftp_bit(slot))) return NONE;
    return proxy_id(block, slot % 64);
}

/* For the index of an entity that is known to have a proxy. */
static inline uint32_t proxy_at_index(const Space *space, uint32_t index) {
    uint32_t slot = space->world->records[index].slot;
    return proxy_id(space->block_at.items[slot / 64], slot % 64);
}

static inline uint64_t contact_key(const weft_Contact *contact) {
    return (uint64_t)contact->a.index << 32 | contact->b.index;
}

static inline void forget_forces(weft_Contact *contact) {
    contact->normal_force[0] = contact->normal_force[1] = contact->friction_force = 0;
}

static inline void shape_of(const Space *space, uint32_t id, Shape *shape) {
    const Proxy *proxy = proxy_of(space, id);
    if (proxy->kind == KIND_BOX)
        make_box(shape, centre_of(space, id), proxy->turn, proxy->half);
    else if (proxy->kind == KIND_POLYGON)
        weftp_place_polygon(shape, &block_of(space, id)->polygons[id % 64], centre_of(space, id),
                            proxy->turn);
    else
        make_circle(shape, centre_of(space, id), proxy->half.x);
}

static inline Vec position_of(const Space *space, uint32_t id) {
    const weft_Position *position = PART(weft_Position, space, id, PART_POSITION);
    return vec(position->x, position->y);
}

static inline float angle_of(const Space *space, uint32_t id) {
    if (!has_part(space, id, PART_ROTATION)) return 0;
    return PART(weft_Rotation, space, id, PART_ROTATION)->angle;
}

/* space.c */
/* The world's caches, brought up to date with its components. NULL when memory runs out, which
 * fails the world, or when it has no physics. */
Space *weftp_refresh(weft_World *world);
/* For a query: refreshed between steps, and left alone during one. */
const Space *weftp_space_to_query(const weft_World *world);
/* False, having failed the world and emptied the caches, if memory has run out. */
bool weftp_check_memory(Space *space);
uint8_t weftp_layer_index(const weft_World *world, weft_Layer layer);

/* mirror.c */
size_t weftp_part_size(Part part);
void weftp_mirror(Space *space);
void weftp_release_blocks(Space *space);

/* proxy.c */
/* Fills in a proxy from an entity's parts, NULL where absent. Returns what is wrong, or NULL. */
const char *weftp_describe(const weft_World *world, const void *const *parts, Proxy *proxy,
                           Shape *polygon);
void weftp_report(const Space *space, uint32_t id, const char *fault);
void weftp_add_proxy(Space *space, uint32_t id, weft_Entity entity);
void weftp_remove_proxy(Space *space, uint32_t id);
void weftp_teleport_proxy(Space *space, uint32_t id);
void weftp_set_asleep(Space *space, uint32_t id, bool asleep);
Bounds weftp_turned_bounds(const Space *space, uint32_t id);
uint32_t weftp_fingerprint(const Space *space, uint32_t id);

/* Works out the centre and bounds, once `turn` is set. */
static inline void place_proxy(Space *space, uint32_t id, Vec position) {
    Proxy *proxy = proxy_of(space, id);
    if (proxy->flags & IS_ROUND) {
        float reach = proxy->half.x + proxy->margin;
        space->centres.items[id] = position;
        space->bounds.items[id] = bounds_around(position, vec(reach, reach));
    } else {
        space->centres.items[id] = add(position, rotate(proxy->turn, proxy->offset));
        space->bounds.items[id] = weftp_turned_bounds(space, id);
    }
}

/* pairs.c */
enum { SEARCH_MOVING = 1, SEARCH_RESTING = 2, SEARCH_ALL = 3 };
/* Appends some rows of a block to `ids`. */
void weftp_list_rows(Space *space, size_t number, uint64_t rows);
void weftp_index_resting(Space *space);
void weftp_index_moving(Space *space, const Bounds *bounds);
void weftp_index(Space *space);
/* As weftp_visit_grid() when limit is NULL, else as weftp_sweep_grid(). */
void weftp_search(const Space *space, int where, Bounds area, Vec motion, const float *limit,
                  Visitor *visit, void *context);
/* Around every collider, and perhaps some that are gone. */
Bounds weftp_extent(const Space *space);
bool weftp_same_family(const Space *space, uint32_t a, uint32_t b);
/* Fills keys with the pairs whose bounds meet, where either is moving or dirty. */
void weftp_find_pairs(Space *space);

static inline bool may_meet(const Space *space, uint32_t a, uint32_t b) {
    const Proxy *first = proxy_of(space, a), *second = proxy_of(space, b);
    int either = first->flags | second->flags, both = first->flags & second->flags;
    if (!(space->collides[first->layer] >> second->layer & 1)) return false;
    if (either & IS_SENSOR ? both & IS_STATIC : !(either & IS_DYNAMIC)) return false;
    return !(either & IS_CHILD) || !weftp_same_family(space, a, b);
}

/* contacts.c */
const weft_Contact *weftp_find_contact(const weft_Contact *contacts, size_t count, uint64_t key);
bool weftp_touch(const Space *space, uint32_t a, uint32_t b, Manifold *manifold);
/* Moves the resting contacts of moving, dirty and vanished colliders to `old`, and to `taken`. */
void weftp_take_resting(Space *space);
void weftp_update_contacts(Space *space);
void weftp_begin_contact(Space *space, weft_Contact *contact);
/* Sends ContactEnd if the contact was touching. */
void weftp_end_contact(Space *space, const weft_Contact *contact);
/* Moves the contacts of which neither side moves to their buffer. `touches` is stale afterwards. */
void weftp_shelve_resting(Space *space);
/* Begins those of some unsorted contacts that are not known yet. */
void weftp_add_contacts(Space *space, Contacts *more);
void weftp_store_contacts(Space *space);

/* sleep.c */
void weftp_review_bodies(Space *space, bool settings_changed);
void weftp_wake_islands(Space *space);
void weftp_lull_islands(Space *space);

/* response.c, bounce.c */
void weftp_respond(Space *space);
void weftp_bounce(Space *space);

/* motion.c */
/* Writes a new Position, and keeps the proxy in step with it. */
void weftp_put_body(Space *space, uint32_t id, Vec position);
void weftp_move_bodies(Space *space);

/* sweep.c */
/* How much of a shift a body can make before a wall stops it. */
float weftp_sweep_walls(const Space *space, uint32_t id, Vec shift, float sunk);
void weftp_stop_bullets(Space *space);
/* Begins a contact for each sensor that was crossed within the step. */
void weftp_report_crossings(Space *space);

/* character.c */
void weftp_move_character(Space *space, uint32_t id);

#endif
