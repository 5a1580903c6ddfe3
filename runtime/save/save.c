/* The public functions for saves. */
#include "json_file.h"
#include "recording.h"

bool weftp_check_writer(const weftp_Writer *writer, weft_Entity entity, const char *name,
                        weft_Error *error) {
    const weft_Field *field = writer->culprit;
    if (!field) return !writer->failed || weft_error(error, "out of memory");
    const char *cause = field->kind == WEFT_FLAGS ? "a bit that is none of its flags"
                        : field->names            ? "a number that is none of its names"
                                                  : "a count above its capacity";
    if (weft_is_null(entity))
        return weft_error(error, "%s: field '%s' holds %s", name, field->name, cause);
    return weft_error(error, "entity %s: %s: field '%s' holds %s", weftp_handle_text(entity).text,
                      name, field->name, cause);
}

bool weft_save_memory(const weft_World *world, weft_Format format, weft_Bytes *out,
                      weft_Error *error) {
    weftp_Writer writer = {.bytes = out};
    out->size = 0;
    if (weft_stepping(world)) return weft_error(error, "cannot save during a step");
    if (format == WEFT_JSON ? weftp_write_json(&writer, world, WEFTP_SAVE_VERSION, error)
                            : weftp_write_binary(&writer, world, error))
        return true;
    out->size = 0;
    return false;
}

static bool ends_in_json(const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot) != 5) return false;
    for (int i = 1; i < 5; i++)
        if ((dot[i] | 0x20) != ".json"[i]) return false;
    return true;
}

bool weft_save(const weft_World *world, const char *path, weft_Error *error) {
    weft_Bytes bytes = {0};
    weft_Error cause;
    bool done =
        weft_save_memory(world, ends_in_json(path) ? WEFT_JSON : WEFT_BINARY, &bytes, &cause)
            ? weftp_replace_file(path, &bytes, error)
            : weftp_file_error(error, path, "%s", cause.message);
    weft_bytes_free(&bytes);
    return done;
}

static bool starts_with(const char *data, size_t size, const char *magic) {
    return size && memcmp(data, magic, size < WEFTP_MAGIC_SIZE ? size : WEFTP_MAGIC_SIZE) == 0;
}

static bool read_either(weftp_Loader *loader, const char *data, size_t size) {
    if (starts_with(data, size, WEFTP_SAVE_MAGIC))
        return weftp_read_binary(loader, data, size, NULL);
    if (starts_with(data, size, WEFTP_REPLAY_MAGIC))
        return weftp_load_fail(loader, NULL, "this is a recording, not a save");
    if (size > 2 && memchr(data, 0, size < 64 ? size : 64) && (uint8_t)data[0] < 0xfe)
        return weftp_load_fail(loader, NULL, "this is not a Weft save");
    weftp_JsonFile file;
    bool done = weftp_open_json(&file, loader, data, size, true) && weftp_read_json(&file);
    weftp_close_json(&file);
    return done;
}

bool weftp_load_bytes(weft_World *world, const char *data, size_t size, const char *source,
                      weft_Error *error) {
    weftp_Loader loader;
    bool done = weftp_begin_load(&loader, world, source, error) && read_either(&loader, data, size);
    return weftp_end_load(&loader, world, done);
}

bool weft_load_memory(weft_World *world, const void *data, size_t size, weft_Error *error) {
    return weftp_load_bytes(world, size ? data : "", size, WEFTP_IN_MEMORY, error);
}

bool weft_load(weft_World *world, const char *path, weft_Error *error) {
    weft_Bytes bytes = {0};
    bool done = weftp_read_file(path, &bytes, error) &&
                weftp_load_bytes(world, bytes.data, bytes.size, path, error);
    weft_bytes_free(&bytes);
    return done;
}

bool weft_saved_schema(const char *path, char *name, size_t capacity) {
    weft_Bytes bytes = {0};
    weftp_Loader loader = {.source = path};
    weftp_JsonFile file = {0};
    const char *found = NULL;
    if (weftp_read_file(path, &bytes, NULL)) {
        weftp_Reader reader = {bytes.data, bytes.data + bytes.size, false};
        if (starts_with(reader.at, weftp_left(&reader), WEFTP_REPLAY_MAGIC)) {
            weftp_take(&reader, WEFTP_MAGIC_SIZE, 1);
            weftp_take_simulation(&reader, weftp_take_u32(&reader));
            weftp_take(&reader, WEFTP_RECORD_HEADING + 8, 1);
        }
        if (starts_with(reader.at, weftp_left(&reader), WEFTP_SAVE_MAGIC)) {
            weftp_take(&reader, WEFTP_MAGIC_SIZE + 4, 1);
            found = weftp_take_name(&reader);
        } else if (weftp_open_json(&file, &loader, bytes.data, bytes.size, true) &&
                   weftp_check_json(&file)) {
            found = json_string_value(json_object_get(file.root, "schema"));
        }
    }
    bool fits = found && *found && strlen(found) < capacity;
    if (fits) memcpy(name, found, strlen(found) + 1);
    weftp_close_json(&file);
    weft_bytes_free(&bytes);
    return fits;
}
