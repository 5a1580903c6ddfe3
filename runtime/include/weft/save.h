/* Saves, scenes, snapshots and the world hash. Call these between steps.
 *
 * A save describes itself, so it opens under a later schema. After a load or a restore, handles
 * mean what they meant when it was taken, and the world continues exactly as the original did. A
 * failed save leaves the old file, and a failed load leaves the world as it was. */
#ifndef WEFT_SAVE_H
#define WEFT_SAVE_H

#include <weft/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes JSON if path ends in .json, else binary. Paths are UTF-8. */
bool weft_save(const weft_World *world, const char *path, weft_Error *error);
/* Replaces the world's contents. The format is told from the file's bytes. */
bool weft_load(weft_World *world, const char *path, weft_Error *error);

/* The `name` of the schema that a save or a recording was written under. False when the file does
 * not say, or the name does not fit. */
bool weft_saved_schema(const char *path, char *name, size_t capacity);

typedef enum weft_Format { WEFT_BINARY, WEFT_JSON } weft_Format;

bool weft_save_memory(const weft_World *world, weft_Format format, weft_Bytes *out,
                      weft_Error *error);
bool weft_load_memory(weft_World *world, const void *data, size_t size, weft_Error *error);

/* One entity as JSON text, unsaved data included. For the whole world, save it as JSON. */
bool weft_dump_entity(const weft_World *world, weft_Entity entity, weft_Bytes *out);

/* Names an entity of a scene by its "id". Give a live entity to let the scene refer to it, or the
 * null entity to receive the one that the scene spawned. */
typedef struct weft_Label {
    const char *id;
    weft_Entity entity;
} weft_Label;

/* Adds the entities of a JSON scene to the world, all or none. labels may be NULL. An exclusive
 * system may call these too. */
bool weft_add_scene(weft_World *world, const char *path, weft_Label *labels, size_t label_count,
                    weft_Error *error);
bool weft_add_scene_text(weft_World *world, const char *json, weft_Label *labels,
                         size_t label_count, weft_Error *error);

/* The singletons and buffers marked `settings`, as JSON. An app does this by itself. A load takes
 * all that it can, and is false if there was anything that it could not. */
bool weft_save_settings(const weft_World *world, const char *path, weft_Error *error);
bool weft_load_settings(weft_World *world, const char *path, weft_Error *error);

/* One saved value that does not match today's type field for field. */
typedef struct weft_Migration {
    weft_World *world;      /* the new one, with all that the rules could load */
    weft_Entity entity;     /* null unless the value is a component */
    const char *name;       /* of the component, singleton, event or buffer; the old one if gone */
    void *value;            /* what the rules made of it; NULL if its type is gone */
    const void *old;        /* read it with the functions below */
    uint32_t saved_version; /* the `version` of the schema that wrote it */
} weft_Migration;

/* May change *value and edit the world, but not step, load or restore it. Returning true says that
 * it has dealt with the value, which silences its warnings and errors. */
typedef bool weft_Migrator(const weft_Migration *migration);
/* False when memory runs out. */
bool weft_set_migrator(weft_World *world, weft_Migrator *migrator);

/* Runs once on the complete new world, when a save's `version` is below the schema's. If it gives
 * false, the load fails with its error and the old world stays. */
typedef bool weft_Upgrader(weft_World *loaded, uint32_t saved_version, weft_Error *error);
/* False when memory runs out. */
bool weft_set_upgrader(weft_World *world, weft_Upgrader *upgrader);

/* path names a field of the saved value, as in "size", "aim.x", "slots.2.item" or "job.haul.item";
 * "" is a buffer's item that is no struct. Each gives false, NULL or the null entity when there is
 * no such field of that kind. */
bool weft_old_number(const weft_Migration *migration, const char *path, double *out);
bool weft_old_integer(const weft_Migration *migration, const char *path, int64_t *out);
/* A string, or the name of an enum's value, a flag ("skills.0") or a case ("job.kind"). Valid until
 * the migrator returns. */
const char *weft_old_text(const weft_Migration *migration, const char *path);
weft_Entity weft_old_entity(const weft_Migration *migration, const char *path);

/* Equal for worlds whose saved state is equal, on every platform. */
uint64_t weft_world_hash(const weft_World *world);

typedef struct weft_Difference {
    weft_Entity entity; /* null unless they differ in an entity */
    const char *name;   /* the component, singleton, event or buffer; else "" */
    char field[128];    /* as in "slots[2].item"; "" when one world lacks the whole */
    char message[256];  /* all of that, and both values */
} weft_Difference;

/* Whether two worlds of one schema differ, and the first place where. first may be NULL. */
bool weft_worlds_differ(const weft_World *a, const weft_World *b, weft_Difference *first);

/* Between steps: checks every invariant of the storage, and names the first that is broken. It
 * looks at the whole world, so it is for tests. */
bool weft_world_validate(const weft_World *world, weft_Error *error);

/* A copy in memory, unsaved data included, for any world of the same schema. */
typedef struct weft_Snapshot weft_Snapshot;

weft_Snapshot *weft_snapshot_create(void);
/* Reuses the snapshot's memory. On failure it keeps what it held. */
bool weft_snapshot_take(weft_Snapshot *snapshot, const weft_World *world);
bool weft_snapshot_restore(const weft_Snapshot *snapshot, weft_World *world);
void weft_snapshot_destroy(weft_Snapshot *snapshot);

#ifdef __cplusplus
}
#endif

#endif
