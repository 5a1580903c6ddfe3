/* Adding a scene: all of it, or nothing. */
#include "json_file.h"

/* A scene is read twice, so up to this size its whole tree is kept, and parsed only once. */
enum { LARGEST_WHOLE_SCENE = 1 << 20 };

/* In a rehearsal, new entities take the place of the caller's. */
static bool play_scene(weftp_JsonFile *file, weft_Label *labels, size_t count, bool rehearsal) {
    weftp_Loader *loader = file->loader;
    json_object_clear(loader->labels);
    for (size_t i = 0; i < count; i++) {
        if (weft_is_null(labels[i].entity)) continue;
        weft_Entity entity = rehearsal ? weft_spawn(loader->world) : labels[i].entity;
        if (weft_is_null(entity)) return weftp_load_out_of_memory(loader);
        if (!weftp_add_label(loader, labels[i].id, entity)) return false;
    }
    if (!weftp_read_json(file)) return false;
    for (size_t i = 0; i < count; i++) {
        const char *handle = json_string_value(json_object_get(loader->labels, labels[i].id));
        if (!handle)
            return weftp_load_fail(loader, NULL, "no entity has the id \"%.64s\"", labels[i].id);
        if (!rehearsal) weftp_parse_handle(handle, &labels[i].entity);
    }
    return true;
}

/* The scene is tried on an empty world first, so a mistake in it leaves the real one untouched. */
static bool add_scene(weft_World *world, const char *data, size_t size, const char *source,
                      weft_Label *labels, size_t count, weft_Error *error) {
    weftp_Loader loader;
    weftp_JsonFile file = {0};
    bool done = weftp_begin_rehearsal(&loader, world, source, error) &&
                weftp_open_json(&file, &loader, data, size, size > LARGEST_WHOLE_SCENE);
    weft_World *stage = loader.world;
    done = done && play_scene(&file, labels, count, true);
    for (uint32_t id = 0; done && id < world->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(world, id))) weftp_warn_out_of_bounds(&loader, id);
    loader.world = world;
    done = done && play_scene(&file, labels, count, false);
    loader.world = stage;
    weftp_close_json(&file);
    weftp_end_load(&loader, world, false);
    return done;
}

bool weft_add_scene_text(weft_World *world, const char *json, weft_Label *labels,
                         size_t label_count, weft_Error *error) {
    return add_scene(world, json, strlen(json), WEFTP_IN_MEMORY, labels, label_count, error);
}

bool weft_add_scene(weft_World *world, const char *path, weft_Label *labels, size_t label_count,
                    weft_Error *error) {
    weft_Bytes bytes = {0};
    bool done = weftp_read_file(path, &bytes, error) &&
                add_scene(world, bytes.data, bytes.size, path, labels, label_count, error);
    weft_bytes_free(&bytes);
    return done;
}
