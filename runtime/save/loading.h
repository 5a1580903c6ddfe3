/* What the readers share.
 *
 * A load fills a fresh world, and swaps it in only when all is well. The rules of migration exist
 * once, from a JSON value to a C value; a binary value whose type has changed is turned into JSON
 * first. */
#ifndef WEFT_SAVE_LOADING_H
#define WEFT_SAVE_LOADING_H

#include <jansson.h>

#include "saving.h"

/* A place inside a value, as a chain of stack frames, so it costs nothing until a message. */
typedef struct weft_Path {
    const struct weft_Path *outer;
    const char *name; /* NULL for an index */
    size_t index;
} weft_Path;

void weft_format_path(const weft_Path *path, bool with_indices, char *text, size_t capacity);

typedef struct weft_Loader {
    weft_World *world; /* being filled */
    const char *source;
    weft_Error *error;
    weft_Migrator *migrator;
    bool is_scene;  /* written for today's schema, so what is unknown is a mistake */
    json_t *labels; /* of entities */
    json_t *warned;
    bool failed; /* only the first failure is reported */
    uint64_t review_wait;
    weft_Entity entity;     /* the one being read, for messages */
    const weft_Path *entry; /* its place in a JSON file */
} weft_Loader;

/* By a key that is not NUL-terminated. */
static inline const json_t *weft_json_member(const json_t *object, const char *key, size_t length) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, key);
    return json_object_get(object, name);
}

/* loader.c */
bool weft_begin_load(weft_Loader *loader, const weft_World *target, const char *source,
                     weft_Error *error);
/* When loaded is true, checks the new world and gives its contents to target. Frees the rest. */
bool weft_end_load(weft_Loader *loader, weft_World *target, bool loaded);
/* These report, and give false. */
bool weft_load_fail(weft_Loader *loader, const weft_Path *path, const char *format, ...)
    WEFT_PRINTF(3, 4);
bool weft_load_out_of_memory(weft_Loader *loader);
/* Once for each path. */
void weft_load_warn(weft_Loader *loader, const weft_Path *path, const char *cause);
/* Rebuilding the rows: pages in ascending order, then entities, then the open lists. */
bool weft_load_page(weft_Loader *loader, uint32_t page, uint64_t signature);
void weft_count_live_rows(weft_World *world);
void weft_list_as_open(weft_World *world, uint32_t page);
void weft_list_remaining_pages(weft_World *world);

/* False when the row is taken. */
static inline bool weft_place_entity(weft_World *world, uint32_t index, uint32_t slot) {
    weft_Column *alive = weft_column_at(world, WEFT_ALIVE, slot);
    if (alive == &weft_no_column || weft_present(alive, slot)) return false;
    alive->bits[weft_word(slot)] |= weft_bit(slot);
    *(uint32_t *)weft_cell(alive, slot, sizeof index) = index;
    return true;
}

/* validate.c */
bool weft_validate_loaded(weft_Loader *loader);

/* migrate.c: names. A store that a file holds, and the id that it has today, or WEFT_NOTHING. */
typedef struct weft_SavedStore {
    const char *module, *name;
    weft_StoreKind kind;
    uint32_t id;
    const weft_Type *type; /* in a binary save */
    bool unchanged;        /* its type is today's */
} weft_SavedStore;

bool weft_was_called(const char *was, const char *name);
bool weft_match_stores(weft_Loader *loader, weft_SavedStore *saved, size_t count);
/* These take "Name" or "module.Name". */
uint32_t weft_find_store(const weft_Schema *schema, weft_StoreKind kind, const char *text);
const weft_Named *weft_find_named(const weft_Names *names, const char *text);
/* Says how many pending events a handler has seen. One that is gone is skipped. */
void weft_load_seen(weft_World *world, uint32_t event, const char *handler, uint64_t seen);
weft_Migrator *weft_migrator(const weft_World *world);

/* Reads old into value, or skips it when id is WEFT_NOTHING. value starts as its defaults. */
bool weft_migrate(weft_Loader *loader, uint32_t id, const char *name, const json_t *old,
                  void *value);
/* The same for loader->entity's component or shadow, which is added if it is missing. */
bool weft_migrate_component(weft_Loader *loader, uint32_t id, const char *name, const json_t *old);
/* The same for a singleton, or one more item of a buffer or an event's queue. */
bool weft_migrate_item(weft_Loader *loader, uint32_t id, const char *name, const json_t *old);

/* The singleton itself, or a new last item with its defaults. NULL when memory runs out. */
void *weft_next_item(weft_Loader *loader, uint32_t id);

/* convert.c: the rules. */
typedef struct weft_Conversion {
    weft_Loader *loader;
    bool quiet; /* report nothing; only note it */
    bool failed, differs;
} weft_Conversion;

void weft_convert(weft_Conversion *conversion, const weft_Type *type, const json_t *json,
                  void *value, const weft_Path *path);
/* A name that the schema lacks: a warning in a save, an error in a scene. */
void weft_convert_unknown(weft_Conversion *conversion, const weft_Path *path);
bool weft_json_to_u64(const json_t *json, uint64_t *value);
bool weft_json_to_i64(const json_t *json, int64_t *value);
bool weft_json_to_double(const json_t *json, double *value);
bool weft_json_to_entity(const weft_Loader *loader, const json_t *json, weft_Entity *entity);

/* description_read.c: the schema that a binary save carries. It points into the file's bytes. */
typedef struct weft_Description {
    uint32_t names_count, type_count, store_count;
    weft_Names *names; /* each sorted by id; `buckets` is only a flag that 0 means none */
    weft_Type *types;
    weft_SavedStore *stores;
} weft_Description;

bool weft_read_description(weft_Loader *loader, weft_Reader *reader, weft_Description *out);
void weft_free_description(const weft_World *world, weft_Description *description);
const weft_Named *weft_saved_name(const weft_Names *names, uint32_t id);

/* unpack.c: values of today's type, over their defaults; or one of a saved type, as JSON. */
void weft_unpack(weft_Reader *reader, const weft_Type *type, void *values, size_t count);
json_t *weft_unpack_json(weft_Reader *reader, const weft_Type *type);

/* binary_read.c. description may be NULL; otherwise the caller frees it. */
bool weft_read_binary(weft_Loader *loader, const char *data, size_t size,
                      weft_Description *description);
/* A singleton's value, or one more item. */
bool weft_read_binary_item(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved);

/* json_read.c, json_storage.c */
json_t *weft_parse_json(weft_Loader *loader, const char *data, size_t size);
bool weft_read_json(weft_Loader *loader, const json_t *root, size_t file_size);
/* Places the entities that have handles for ids. ids, by kind, receives the stores' names. */
bool weft_read_json_storage(weft_Loader *loader, const json_t *root, size_t file_size,
                            json_t **ids);
/* Whether an entry of "entities" has a handle for its id, and which. */
bool weft_saved_handle(const json_t *entry, weft_Entity *entity);
bool weft_add_label(weft_Loader *loader, const char *label, weft_Entity entity);
const json_t *weft_find_label(const weft_Loader *loader, const json_t *id); /* its handle's text */

#endif
