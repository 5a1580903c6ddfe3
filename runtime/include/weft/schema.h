/* The tables that the generator writes and the runtime interprets.
 *
 * A game needs none of this. Tools that work on any schema, such as serializers and the
 * inspector, start from weft_schema(world). Every `was` is a list of earlier names, separated by
 * spaces, or NULL. */
#ifndef WEFT_SCHEMA_H
#define WEFT_SCHEMA_H

#include <weft/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_Named {
    const char *name;
    const char *module; /* NULL for an enum's value */
    const char *was;
    uint32_t id;
} weft_Named;

/* The values of an enum, the prefabs, or the entries of a catalog, in order of declaration. */
typedef struct weft_Names {
    uint32_t count;
    const weft_Named *items;
    const uint32_t *buckets; /* index + 1 by id, linearly probed; NULL for an enum */
    uint32_t bucket_mask;
} weft_Names;

/* The position of id in names->items, or -1. names may be NULL. */
int weft_names_index(const weft_Names *names, uint32_t id);

/* Binary saves hold these numbers: append only. */
typedef enum weft_FieldKind {
    WEFT_BOOL,
    WEFT_I8,
    WEFT_I16,
    WEFT_I32,
    WEFT_I64,
    WEFT_U8,
    WEFT_U16,
    WEFT_U32,
    WEFT_U64,
    WEFT_F32,
    WEFT_F64,
    WEFT_ENTITY,
    WEFT_STRING,
    WEFT_NAMED, /* an id from `names`: a uint32_t, or narrower for an enum with a `type` */
    WEFT_STRUCT,
    WEFT_FLAGS /* an unsigned integer, with a bit for each of `names` */
} weft_FieldKind;

typedef enum weft_FieldShape { WEFT_SINGLE, WEFT_ARRAY, WEFT_LIST } weft_FieldShape;

typedef struct weft_Type weft_Type;

typedef struct weft_Field {
    const char *name;
    const char *was;
    weft_FieldKind kind;
    weft_FieldShape shape;
    uint32_t offset;       /* of the first element */
    uint32_t size;         /* of one element */
    uint32_t capacity;     /* 1 for a single value */
    uint32_t count_offset; /* of a list's uint32_t count */
    const weft_Type *type;
    const weft_Names *names;
    bool unsaved;
    bool has_min, has_max;
    double min, max;
    uint32_t of_case;          /* in a union, 1 more than the `kind` that has it; else 0 */
    const void *case_defaults; /* the whole union, in that case */
} weft_Field;

typedef enum weft_TypeForm {
    WEFT_RECORD,
    WEFT_UNION, /* its first field, `kind`, says which other one is live, if any */
    WEFT_BARE   /* a buffer's item that is no struct: it stands for its one field */
} weft_TypeForm;

struct weft_Type {
    const char *name;
    uint32_t size; /* 0 for a tag */
    uint32_t field_count;
    const weft_Field *fields;
    const void *defaults;
    weft_TypeForm form;
    bool holds_entities; /* at any depth */
};

extern const weft_Type weft_vec2_type, weft_color_type, weft_tag_type, weft_index_type,
    weft_family_type;

/* The elements of a field that count: a list's are those below its count. */
uint32_t weft_field_length(const weft_Field *field, const void *owner);
/* Compares saved fields, ignoring padding, unused bytes and the payload of a NaN. */
bool weft_values_equal(const weft_Type *type, const void *a, const void *b);
bool weft_elements_equal(const weft_Field *field, const void *a, const void *b);

typedef struct weft_IdList {
    uint32_t count;
    const uint32_t *ids;
} weft_IdList;

/* Binary saves hold these numbers: append only. */
typedef enum weft_StoreKind {
    WEFT_INTERNAL, /* a column that only the runtime uses, never saved */
    WEFT_COMPONENT,
    WEFT_SHADOW, /* what one system last saw of a component that it watches */
    WEFT_SINGLETON,
    WEFT_BUFFER,
    WEFT_EVENT,
    WEFT_CATALOG
} weft_StoreKind;

typedef struct weft_KeyPart {
    uint32_t offset, size;
    weft_FieldKind kind;
} weft_KeyPart;

/* What an index groups a component's entities by: the `key`, or one entity among its fields. */
typedef struct weft_Key {
    uint32_t component;
    uint32_t size; /* of the parts together */
    uint32_t part_count;
    const weft_KeyPart *parts;
    bool is_short;    /* its parts fit in 64 bits, and none is a string */
    bool is_relation; /* it is one entity, whose death removes the component */
    bool destroys;    /* or destroys the entity that has it */
} weft_Key;

/* A place in a catalog's hash table. An empty one is all zero. */
typedef struct weft_EntrySlot {
    uint32_t id;
    const void *entry;
} weft_EntrySlot;

/* Anything that a world keeps values of. Its id is its place in weft_Schema.stores. */
typedef struct weft_Store {
    const char *name;
    const char *module;
    const char *was;
    weft_StoreKind kind;
    const weft_Type *type;
    bool unsaved;
    bool input;              /* a singleton or an event that replays record */
    uint64_t key;            /* a signature is the sum of its components' keys; may be 0 */
    weft_IdList needs;       /* `requires`, transitively; for a shadow, its component */
    weft_IdList needed_by;   /* directly */
    weft_IdList shadows;     /* cleared when the component is removed */
    weft_IdList handlers;    /* of an event, as indices of systems */
    uint32_t removed_event;  /* for `on_remove`, or 0 */
    const weft_Names *names; /* a catalog's */
    const void *entries;
    const weft_EntrySlot *slots; /* probed linearly, from id >> slot_shift */
    uint32_t slot_shift, slot_mask;
    const void *initial;        /* a singleton's first value, or NULL for its defaults */
    bool local, settings;       /* both are also unsaved */
    weft_IdList local_handlers; /* of an event; `handlers` has only the simulation's */
    weft_IdList indexes;        /* a keyed component's: internal stores, its whole key's first */
    const weft_Key *indexed;    /* what such a store goes by */
} weft_Store;

/* Every schema starts with these stores. Id 0 is always empty, and stands for unknown ids.
 * WEFT_TARGET is a tag on each entity that a key may name. */
enum { WEFT_NOTHING, WEFT_ALIVE, WEFT_FAMILY, WEFT_TARGET, WEFT_FIRST_SCHEMA_ID };

typedef struct weft_PrefabPart {
    uint32_t component;
    const void *value;
    bool has_links; /* an entity {N, 0} in the value stands for the one spawned from node N - 1 */
} weft_PrefabPart;

typedef struct weft_PrefabNode {
    uint32_t parent; /* an earlier node; the first node is the root */
    uint32_t part_count;
    const weft_PrefabPart *parts;
    weft_Prefab prefab; /* what weft_prefab_of gives */
    const char *path;   /* from the root, for saves, as in "/turret/barrel"; NULL for the root */
} weft_PrefabNode;

enum { WEFT_MAX_PREFAB_NODES = 1024 };

typedef struct weft_PrefabTree {
    uint64_t signature; /* of the root */
    uint32_t node_count;
    const weft_PrefabNode *nodes;
    uint32_t first_origin; /* see weft_Schema.origins; 0 once those have run out */
    bool has_links_or_keys;
} weft_PrefabTree;

typedef enum weft_Phase {
    WEFT_PHASE_STARTUP,
    WEFT_PHASE_INPUT,
    WEFT_PHASE_UPDATE,
    WEFT_PHASE_PHYSICS,
    WEFT_PHASE_LATE,
    WEFT_PHASE_DRAW,
    WEFT_PHASE_UI
} weft_Phase;

/* One share of a system's work. */
typedef struct weft_Call {
    weft_World *world;
    weft_Outbox *outbox;
    weft_Canvas *canvas;
    float dt;
    size_t first, end;           /* of the pages, the `events` or the `entities` */
    uint32_t first_row, end_row; /* within the pages; both 0 for every row */
    const void *events;
    const uint8_t *senders;      /* of commands, beside `events` */
    const weft_Entity *entities; /* in the order of `order_by` */
    void *const *partials;       /* for each singleton that it reduces */
    void *scratch;
} weft_Call;

/* Holds when a singleton's bool or enum field has one of the values. */
typedef struct weft_Condition {
    uint32_t singleton, offset, size;
    weft_IdList values;
} weft_Condition;

typedef struct weft_Watch {
    uint32_t component, shadow;
    bool rewritten; /* the system may write the component itself */
} weft_Watch;

typedef enum weft_Reducer { WEFT_REDUCE_SUM, WEFT_REDUCE_MIN, WEFT_REDUCE_MAX } weft_Reducer;

enum { WEFT_MAX_REDUCED = 8 }; /* singletons, for one system */

typedef struct weft_Reduction {
    uint32_t partial; /* the singleton's place in weft_System.reduced */
    uint32_t offset, count;
    weft_FieldKind kind;
    weft_Reducer reducer;
} weft_Reduction;

typedef struct weft_Ordering {
    uint32_t component; /* 0 for none */
    uint32_t offset;
    weft_FieldKind kind;
    bool descending;
} weft_Ordering;

typedef struct weft_System {
    const char *name;
    const char *module;
    const char *was;
    void (*run)(const weft_Call *call);
    uint32_t stage_end; /* the systems from here up to that index may overlap */
    bool exclusive, serial;
    bool splits; /* its pages may be shared among threads */
    bool emits;
    uint32_t handles; /* an event, or 0 */
    uint32_t condition_count;
    const weft_Condition *conditions;
    uint32_t watch_count;
    const weft_Watch *watches;
    uint32_t fired;       /* the tag on entities that pass `added` or `changed` */
    weft_IdList readable; /* through it.world */
    weft_IdList named;    /* anywhere in its declaration */
    bool local;           /* outside the simulation, as those that draw are too */
    bool confirmed;
    const struct weftp_Planner *planner; /* if it has `grain`, `scratch`, `order_by` or `reduces` */
    uint32_t every, grain, scratch_size;
    weft_Ordering order_by;
    weft_IdList reduced;
    uint32_t reduction_count;
    const weft_Reduction *reductions;
    weft_IdList required, excluded, any; /* given where the runtime must find its rows */
    weft_IdList local_writes;
    bool may_spawn, may_destroy;
    weft_IdList edits, spawns; /* components, and prefabs */
} weft_System;

/* One schema file. Code compiled against it finds its stores by key, in any world. */
typedef struct weft_Module {
    uint32_t key;
    uint32_t first_id;
    const void *services; /* what a standard module lends the app, or NULL */
    /* Brings a standard module's caches up to date before the systems of a step, or is NULL. */
    void (*prepare)(weft_World *world);
    /* Brings a world that was saved in that format up to date with the module, or is NULL. */
    void (*settle)(weft_World *world, uint32_t format);
} weft_Module;

typedef struct weft_Schema {
    const char *name;
    uint32_t module_count, store_count, system_count;
    const weft_Module *modules; /* imports first */
    const weft_Store *stores;
    const weft_System *systems;               /* in running order */
    uint32_t phase_starts[WEFT_PHASE_UI + 2]; /* indices into systems, then their count */
    weft_IdList handled_events;
    const weft_Names *prefab_names;
    const weft_PrefabTree *prefabs; /* in the order of prefab_names */
    /* An entity's origin is the prefab node that it came from. They are numbered from 1, and this
     * gives the place in `prefabs` of each in turn. */
    weft_IdList origins;
    weft_IdList indexes; /* of all keyed components */
    bool has_version;
    uint32_t version;
    const struct weftp_Local *local; /* if it has commands or local handlers */
    /* The ids of a component and a singleton, each one uint64_t, or 0. A spawn gives the component
     * the counter's next number, and so does adding or setting it with 0. */
    uint32_t numbered, counter;
    const struct weftp_Tunables *tunables; /* may be NULL */
    const char *release;                   /* its package's version, or NULL */
} weft_Schema;

extern const struct weftp_Planner weftp_planner;
extern const struct weftp_Local weftp_local;

/* NULL when memory runs out. desc may be NULL. */
weft_World *weft_world_create(const weft_Schema *schema, const weft_WorldDesc *desc);
const weft_Schema *weft_schema(const weft_World *world);

#ifdef __cplusplus
}
#endif

#endif
