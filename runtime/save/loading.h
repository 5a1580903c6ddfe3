/* What the readers share.
 *
 * A load fills a fresh world, and swaps it in only when all is well. The rules of migration exist
 * once, from a JSON value to a C value; a binary value whose type has changed is turned into JSON
 * first. */
#ifndef WEFTP_SAVE_LOADING_H
#define WEFTP_SAVE_LOADING_H

#include <jansson.h>

#include "saving.h"

#define WEFTP_IN_MEMORY "<memory>" /* in messages, for a path */

void weftp_format_path(const weftp_Path *path, bool with_indices, char *text, size_t capacity);

typedef struct weftp_SavedHandler {
    uint32_t event;
    const char *name; /* "module.system", in the file's bytes */
} weftp_SavedHandler;

typedef WEFTP_ARRAY(weftp_SavedHandler) weftp_SavedHandlers;

typedef struct weftp_Hooks {
    weft_Migrator *migrator;
    weft_Upgrader *upgrader;
} weftp_Hooks;

typedef struct weftp_SavedMember {
    uint32_t id, entity_index; /* id is an index's */
} weftp_SavedMember;

/* A part of today's prefab node that the save does not list for it. */
typedef struct weftp_Gain {
    uint32_t origin, part;
} weftp_Gain;

typedef struct weftp_Loader {
    weft_World *world; /* being filled */
    const char *source;
    weft_Error *error;
    weftp_Hooks hooks;
    bool needs_migrator, second_pass; /* the second is for the migrator */
    uint32_t format, saved_version;
    weftp_Array spare;                      /* bytes; see migrate.c */
    WEFTP_ARRAY(weftp_SavedMember) members; /* in the order in which they took their keys */
    WEFTP_ARRAY(weftp_Gain) gains;          /* those of one origin together */
    bool is_scene;  /* written for today's schema, so what is unknown is a mistake */
    json_t *labels; /* of entities */
    json_t *warned;
    bool failed; /* only the first failure is reported */
    uint64_t review_wait;
    uint64_t completed_at;         /* the edit after which any spawn is a hook's */
    weft_Entity entity;            /* the one being read, for messages */
    const weftp_Path *entry;       /* its place in a JSON file */
    weftp_SavedHandlers *handlers; /* unless NULL, receives those that a binary save names */
} weftp_Loader;

/* By a key that is not NUL-terminated. */
static inline const json_t *weftp_json_member(const json_t *object, const char *key,
                                              size_t length) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, key);
    return json_object_get(object, name);
}

/* save.c. Messages call the bytes `source`. */
bool weftp_load_bytes(weft_World *world, const char *data, size_t size, const char *source,
                      weft_Error *error);

/* loader.c */
bool weftp_begin_load(weftp_Loader *loader, const weft_World *target, const char *source,
                      weft_Error *error);
/* The same for a scene, which is rehearsed on the fresh world. */
bool weftp_begin_rehearsal(weftp_Loader *loader, const weft_World *target, const char *source,
                           weft_Error *error);
/* Refuses one that is above the schema's. */
bool weftp_load_version(weftp_Loader *loader, uint64_t version);
/* When loaded is true, checks the new world and gives its contents to target. Frees the rest. */
bool weftp_end_load(weftp_Loader *loader, weft_World *target, bool loaded);
/* These report, and give false. */
bool weftp_load_fail(weftp_Loader *loader, const weftp_Path *path, const char *format, ...)
    WEFT_PRINTF(3, 4);
bool weftp_load_out_of_memory(weftp_Loader *loader);
/* Once for each path. */
void weftp_load_warn(weftp_Loader *loader, const weftp_Path *path, const char *cause);
/* Rebuilding the rows: pages in ascending order, then entities, then the open lists. */
bool weftp_load_page(weftp_Loader *loader, uint32_t page, uint64_t signature);
void weftp_count_live_rows(weft_World *world);
void weftp_list_as_open(weft_World *world, uint32_t page);
void weftp_list_remaining_pages(weft_World *world);

/* False when the row is taken. */
static inline bool weftp_place_entity(weft_World *world, uint32_t index, uint32_t slot) {
    weftp_Column *alive = weftp_column_at(world, WEFT_ALIVE, slot);
    if (alive == &weftp_no_column || weftp_present(alive, slot)) return false;
    alive->bits[weftp_word(slot)] |= weftp_bit(slot);
    *(uint32_t *)weftp_cell(alive, slot, sizeof index) = index;
    weftp_origins(alive)[slot % WEFTP_PAGE_ROWS] = 0;
    return true;
}

/* settle.c. The first comes after the rules, and leaves a world that any call may be made on. The
 * second comes after the migrator. */
bool weftp_complete_loaded(weftp_Loader *loader);
bool weftp_settle_loaded(weftp_Loader *loader);
void weftp_warn_out_of_bounds(weftp_Loader *loader, uint32_t id);

/* key_order.c. An unknown index is WEFT_NOTHING, whose members are skipped. */
uint32_t weftp_find_index(const weft_World *world, uint32_t component, const char *suffix);
bool weftp_load_member(weftp_Loader *loader, uint32_t id, uint64_t entity_index);
bool weftp_build_indexes(weftp_Loader *loader);
/* `when_gone`, for the targets that were dead already. */
void weftp_release_orphans(weft_World *world);

/* origins.c. `had` says, by id, which components the save lists for that origin. */
uint32_t weftp_find_exact_origin(const weft_Schema *schema, const char *name);
uint32_t weftp_find_origin(const weft_Schema *schema, const char *name);
bool weftp_compare_origin(weftp_Loader *loader, const char *name, const bool *had);
bool weftp_add_gains(weftp_Loader *loader);

/* hints.c. Start with only the word. The text stays "" until a name is near enough. */
typedef struct weftp_Hint {
    const char *word;
    size_t distance;
    char text[128];
} weftp_Hint;

void weftp_consider(weftp_Hint *hint, const char *name);
weftp_Hint weftp_hint_from_names(const char *word, const weft_Names *names);
weftp_Hint weftp_hint_from_labels(const weftp_Loader *loader, const json_t *id);

/* validate.c */
bool weftp_families_are_trees(const weft_World *world);

/* names.c. A store that a file holds, and the id that it has today, or WEFT_NOTHING. */
typedef struct weftp_SavedStore {
    const char *module, *name;
    weft_StoreKind kind;
    uint32_t id;
    const weft_Type *type; /* in a binary save */
    bool unchanged;        /* its type is today's, and its names have today's numbers */
    bool retyped;          /* not even its fields are today's */
    weftp_Reader data;
} weftp_SavedStore;

bool weftp_was_called(const char *was, const char *name);
bool weftp_match_stores(weftp_Loader *loader, weftp_SavedStore *saved, size_t count);
/* These take "Name" or "module.Name". */
uint32_t weftp_find_store(const weft_Schema *schema, weft_StoreKind kind, const char *text);
const weft_Named *weftp_find_named(const weft_Names *names, const char *text);
/* Says how many pending events a handler has seen. One that is gone is skipped. */
void weftp_load_seen(weft_World *world, uint32_t event, const char *handler, uint64_t seen);

/* migrate.c */
typedef struct weftp_OldValue {
    uint32_t id; /* WEFT_NOTHING for a store that is gone */
    const char *name;
    const json_t *json;
    bool retyped;
    size_t index; /* among the items of a buffer or a queue */
} weftp_OldValue;

weftp_Hooks weftp_hooks(const weft_World *world);
/* Each pass takes every value through one of these two. The first is for loader->entity's component
 * or shadow, and the second for a singleton, or the next item of a buffer or an event's queue. */
bool weftp_migrate_component(weftp_Loader *loader, const weftp_OldValue *old);
bool weftp_migrate_item(weftp_Loader *loader, const weftp_OldValue *old);
/* Both passes, into a value that is no part of a load. */
bool weftp_migrate_at_once(weftp_Loader *loader, const weftp_OldValue *old, void *value);

/* A row's value, added with its defaults if need be, but without its key or what it requires. */
void *weftp_load_component(weftp_Loader *loader, uint32_t slot, uint32_t id);
/* The singleton itself, or a new last item with its defaults. NULL when memory runs out. */
void *weftp_next_item(weftp_Loader *loader, uint32_t id);

/* convert.c: the rules. */
typedef struct weftp_Conversion {
    weftp_Loader *loader;
    bool quiet; /* report nothing; only note it */
    bool failed, differs;
    bool unsaved_too; /* as it always is in a scene */
} weftp_Conversion;

void weftp_convert(weftp_Conversion *conversion, const weft_Type *type, const json_t *json,
                   void *value, const weftp_Path *path);
/* A name that the schema lacks: a warning in a save, an error in a scene. */
void weftp_convert_unknown(weftp_Conversion *conversion, const weftp_Path *path, const char *hint);
bool weftp_json_to_u64(const json_t *json, uint64_t *value);
bool weftp_json_to_i64(const json_t *json, int64_t *value);
bool weftp_json_to_double(const json_t *json, double *value);
bool weftp_json_to_entity(const weftp_Loader *loader, const json_t *json, weft_Entity *entity);

/* description_read.c: the schema that a binary save carries. It points into the file's bytes. */
typedef struct weftp_SavedOrigin {
    const char *name;
    uint32_t part_count;
    weftp_Reader parts; /* each the place of a component in `stores` */
    uint16_t origin;    /* today's */
} weftp_SavedOrigin;

typedef struct weftp_SavedIndex {
    uint32_t store;
    const char *suffix;
} weftp_SavedIndex;

typedef struct weftp_Description {
    uint32_t version, names_count, type_count, store_count, origin_count, index_count;
    weftp_SavedOrigin *origins;
    weftp_SavedIndex *indexes;
    weft_Names *names; /* each sorted by id; `buckets` is only a flag that 0 means none */
    weft_Type *types;
    weftp_SavedStore *stores;
} weftp_Description;

bool weftp_read_description(weftp_Loader *loader, weftp_Reader *reader, weftp_Description *out);
/* Finds today's store for each, and whether its type has changed. */
bool weftp_match_description(weftp_Loader *loader, weftp_Description *description);
void weftp_free_description(const weft_World *world, weftp_Description *description);
const weft_Named *weftp_saved_name(const weft_Names *names, uint32_t id);

/* unpack.c: values of today's type, over their defaults; or one of a saved type, as JSON. */
void weftp_unpack(weftp_Reader *reader, const weft_Store *store, void *values, size_t count);
void weftp_unpack_whole(weftp_Reader *reader, const weft_Type *type, void *value);
json_t *weftp_unpack_json(weftp_Reader *reader, const weft_Type *type);

/* binary_read.c. Checks the heading and the checksum, and gives what lies between them. */
bool weftp_open_binary(weftp_Loader *loader, const char *data, size_t size, weftp_Reader *body);
/* Reports where the reader of `data` stopped, and gives false. */
bool weftp_load_malformed(weftp_Loader *loader, const weftp_Reader *reader, const char *data);
/* description may be NULL; otherwise the caller frees it. */
bool weftp_read_binary(weftp_Loader *loader, const char *data, size_t size,
                       weftp_Description *description);
/* One value that is no part of a load. `value` may be NULL for a store that is gone. */
bool weftp_read_binary_value(weftp_Loader *loader, weftp_Reader *reader,
                             const weftp_SavedStore *saved, void *value);

/* json_read.c, json_storage.c */
bool weftp_is_retyped(const json_t *storage, const weft_Store *store, const char *name);
/* Whether an entry of "entities" has a handle for its id, and which. */
bool weftp_saved_handle(const json_t *entry, weft_Entity *entity);
bool weftp_add_label(weftp_Loader *loader, const char *label, weft_Entity entity);
const json_t *weftp_find_label(const weftp_Loader *loader,
                               const json_t *id); /* its handle's text */

#endif
