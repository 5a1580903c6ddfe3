/* What the readers share.
 *
 * A load fills a fresh world, and swaps it in only when all is well. The rules of migration exist
 * once, from a JSON value to a C value; a binary value whose type has changed is turned into JSON
 * first. */
#ifndef WEFTP_SAVE_LOADING_H
#define WEFTP_SAVE_LOADING_H

#include <jansson.h>

#include "saving.h"

void weftp_format_path(const weftp_Path *path, bool with_indices, char *text, size_t capacity);

typedef struct weftp_SavedHandler {
    uint32_t event;
    const char *name; /* "module.system", in the file's bytes */
} weftp_SavedHandler;

typedef WEFTP_ARRAY(weftp_SavedHandler) weftp_SavedHandlers;

typedef struct weftp_Loader {
    weft_World *world; /* being filled */
    const char *source;
    weft_Error *error;
    weft_Migrator *migrator;
    bool is_scene;  /* written for today's schema, so what is unknown is a mistake */
    json_t *labels; /* of entities */
    json_t *warned;
    bool failed; /* only the first failure is reported */
    uint64_t review_wait;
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

/* loader.c */
bool weftp_begin_load(weftp_Loader *loader, const weft_World *target, const char *source,
                      weft_Error *error);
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
    return true;
}

/* settle.c */
bool weftp_settle_loaded(weftp_Loader *loader);

/* validate.c */
bool weftp_families_are_trees(const weft_World *world);

/* migrate.c: names. A store that a file holds, and the id that it has today, or WEFT_NOTHING. */
typedef struct weftp_SavedStore {
    const char *module, *name;
    weft_StoreKind kind;
    uint32_t id;
    const weft_Type *type; /* in a binary save */
    bool unchanged;        /* its type is today's */
} weftp_SavedStore;

bool weftp_was_called(const char *was, const char *name);
bool weftp_match_stores(weftp_Loader *loader, weftp_SavedStore *saved, size_t count);
/* These take "Name" or "module.Name". */
uint32_t weftp_find_store(const weft_Schema *schema, weft_StoreKind kind, const char *text);
const weft_Named *weftp_find_named(const weft_Names *names, const char *text);
/* Says how many pending events a handler has seen. One that is gone is skipped. */
void weftp_load_seen(weft_World *world, uint32_t event, const char *handler, uint64_t seen);
weft_Migrator *weftp_migrator(const weft_World *world);

/* Reads old into value, or skips it when id is WEFT_NOTHING. value starts as its defaults. */
bool weftp_migrate(weftp_Loader *loader, uint32_t id, const char *name, const json_t *old,
                   void *value);
/* The same for loader->entity's component or shadow, which is added if it is missing. */
bool weftp_migrate_component(weftp_Loader *loader, uint32_t id, const char *name,
                             const json_t *old);
/* The same for a singleton, or one more item of a buffer or an event's queue. */
bool weftp_migrate_item(weftp_Loader *loader, uint32_t id, const char *name, const json_t *old);

/* The singleton itself, or a new last item with its defaults. NULL when memory runs out. */
void *weftp_next_item(weftp_Loader *loader, uint32_t id);

/* convert.c: the rules. */
typedef struct weftp_Conversion {
    weftp_Loader *loader;
    bool quiet; /* report nothing; only note it */
    bool failed, differs;
} weftp_Conversion;

void weftp_convert(weftp_Conversion *conversion, const weft_Type *type, const json_t *json,
                   void *value, const weftp_Path *path);
/* A name that the schema lacks: a warning in a save, an error in a scene. */
void weftp_convert_unknown(weftp_Conversion *conversion, const weftp_Path *path);
bool weftp_json_to_u64(const json_t *json, uint64_t *value);
bool weftp_json_to_i64(const json_t *json, int64_t *value);
bool weftp_json_to_double(const json_t *json, double *value);
bool weftp_json_to_entity(const weftp_Loader *loader, const json_t *json, weft_Entity *entity);

/* description_read.c: the schema that a binary save carries. It points into the file's bytes. */
typedef struct weftp_Description {
    uint32_t names_count, type_count, store_count;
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
void weftp_unpack(weftp_Reader *reader, const weft_Type *type, void *values, size_t count);
json_t *weftp_unpack_json(weftp_Reader *reader, const weft_Type *type);

/* binary_read.c. Checks the heading and the checksum, and gives what lies between them. */
bool weftp_open_binary(weftp_Loader *loader, const char *data, size_t size, weftp_Reader *body);
/* Reports where the reader of `data` stopped, and gives false. */
bool weftp_load_malformed(weftp_Loader *loader, const weftp_Reader *reader, const char *data);
/* description may be NULL; otherwise the caller frees it. */
bool weftp_read_binary(weftp_Loader *loader, const char *data, size_t size,
                       weftp_Description *description);
/* A singleton's value, or one more item. */
bool weftp_read_binary_item(weftp_Loader *loader, weftp_Reader *reader,
                            const weftp_SavedStore *saved);

/* json_read.c, json_storage.c */
json_t *weftp_parse_json(weftp_Loader *loader, const char *data, size_t size);
bool weftp_read_json(weftp_Loader *loader, const json_t *root, size_t file_size);
/* Places the entities that have handles for ids. ids, by kind, receives the stores' names. */
bool weftp_read_json_storage(weftp_Loader *loader, const json_t *root, size_t file_size,
                             json_t **ids);
/* Whether an entry of "entities" has a handle for its id, and which. */
bool weftp_saved_handle(const json_t *entry, weft_Entity *entity);
bool weftp_add_label(weftp_Loader *loader, const char *label, weft_Entity entity);
const json_t *weftp_find_label(const weftp_Loader *loader,
                               const json_t *id); /* its handle's text */

#endif
