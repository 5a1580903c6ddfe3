/* Plays a recording. */
#include <stdlib.h>

#include "loading.h"
#include "recording.h"
#include "whole.h"

struct weft_Replay {
    weft_Bytes file, input, next_input;
    weftp_Reader reader;
    weft_World *owner;             /* an empty world, kept for its allocator */
    weftp_Description description; /* of the last stored world; input is packed by it */
    json_t *warned;
    bool checks_hashes;
    uint64_t agreed_step; /* the last at which the world was known to be right */
    weft_ReplayStatus status;
    weft_Error failure;
    char path[]; /* for messages */
};

static bool damaged(weft_Replay *replay, const weft_World *world) {
    return weftp_file_error(&replay->failure, replay->path, "it is damaged after step %llu",
                            (unsigned long long)world->steps);
}

/* Gives the tag; 0 when the file ends inside the record, and -1 when its checksum is wrong. */
static int take_record(weftp_Reader *reader, weftp_Reader *payload) {
    const char *start = reader->at;
    uint32_t tag = weftp_take_u8(reader), size = weftp_take_u32(reader);
    const char *data = weftp_take(reader, size, 1);
    uint32_t checksum = weftp_take_u32(reader);
    if (reader->failed) return 0;
    *payload = (weftp_Reader){data, data + size, false};
    bool sound =
        checksum == (uint32_t)weftp_checksum(start, WEFTP_RECORD_HEADING + (size_t)size, 0);
    if (sound && tag) return (int)tag;
    /* After a power cut, a file's last blocks may read as zeros. */
    for (const char *at = reader->at - 1; at < reader->end; at++)
        if (*at) return -1;
    return 0;
}

/* Unsaved data does not migrate, so under another schema it is left out. */
static bool load_world(weft_Replay *replay, weft_World *world, weftp_Reader *payload, bool whole) {
    bool same_schema = weftp_take_u64(payload) == weftp_description_hash(world->schema);
    if (whole) same_schema &= weftp_take_u64(payload) == weftp_unsaved_layout_hash(world->schema);
    uint64_t size = whole ? weftp_take_u64(payload) : weftp_left(payload);
    const char *save = size <= weftp_left(payload) ? weftp_take(payload, (size_t)size, 1) : NULL;
    if (!save) return damaged(replay, world);
    weftp_Loader loader;
    weftp_free_description(replay->owner, &replay->description);
    bool done = weftp_begin_load(&loader, world, replay->path, &replay->failure) &&
                weftp_read_binary(&loader, save, (size_t)size, &replay->description) &&
                (!whole || !same_schema || weftp_read_unsaved_data(&loader, payload));
    if (!weftp_end_load(&loader, world, done)) return false;
    if (!same_schema && replay->checks_hashes)
        weft_warn(world,
                  "%s: the schema has changed since it was recorded, so it cannot be checked "
                  "for divergence",
                  replay->path);
    replay->checks_hashes &= same_schema;
    replay->agreed_step = world->steps;
    replay->input.size = 0;
    return true;
}

static bool open_replay(weft_Replay *replay, weft_World *world) {
    weft_Error *error = &replay->failure;
    replay->owner = weft_world_create(world->schema, &world->host->desc);
    replay->warned = json_object();
    if (!replay->owner || !replay->warned)
        return weftp_file_error(error, replay->path, "out of memory");
    if (!weftp_read_file(replay->path, &replay->file, error)) return false;
    replay->reader =
        (weftp_Reader){replay->file.data, replay->file.data + replay->file.size, false};
    const char *magic = weftp_take(&replay->reader, WEFTP_MAGIC_SIZE, 1);
    if (!magic || memcmp(magic, WEFTP_REPLAY_MAGIC, WEFTP_MAGIC_SIZE) != 0)
        return weftp_file_error(error, replay->path, "this is not a Weft recording");
    uint32_t version = weftp_take_u32(&replay->reader);
    if (version > WEFTP_REPLAY_VERSION)
        return weftp_file_error(error, replay->path, "its format, %u, needs a newer Weft",
                                (unsigned)version);
    uint32_t simulation = weftp_take_simulation(&replay->reader, version);
    weftp_Reader payload;
    if (take_record(&replay->reader, &payload) != WEFTP_TAG_WORLD)
        return weftp_file_error(error, replay->path,
                                "it is damaged or cut short before its first step");
    replay->checks_hashes = simulation == WEFTP_SIMULATION_VERSION;
    if (!load_world(replay, world, &payload, false)) return false;
    if (simulation != WEFTP_SIMULATION_VERSION)
        weft_warn(world,
                  "%s: it was recorded under version %u of Weft's simulation, and this is version "
                  "%u, so it cannot be checked for divergence",
                  replay->path, (unsigned)simulation, (unsigned)WEFTP_SIMULATION_VERSION);
    return true;
}

weft_Replay *weft_replay_open(weft_World *world, const char *path, weft_Error *error) {
    weft_Replay *replay = calloc(1, sizeof *replay + strlen(path) + 1);
    if (!replay) {
        weftp_file_error(error, path, "out of memory");
        return NULL;
    }
    memcpy(replay->path, path, strlen(path) + 1);
    if (open_replay(replay, world)) return replay;
    weft_error(error, "%s", replay->failure.message);
    weft_replay_close(replay);
    return NULL;
}

static bool take_input_change(weft_Replay *replay, weftp_Reader *payload) {
    weft_Bytes last = replay->input;
    size_t head = weftp_take_u32(payload), tail = weftp_take_u32(payload);
    if (payload->failed || head > last.size || tail > last.size - head) return false;
    weftp_Writer writer = {.bytes = &replay->next_input};
    replay->next_input.size = 0;
    if (head) weftp_put(&writer, last.data, head);
    weftp_put(&writer, payload->at, weftp_left(payload));
    if (tail) weftp_put(&writer, last.data + last.size - tail, tail);
    replay->input = replay->next_input;
    replay->next_input = last;
    return !writer.failed;
}

/* NULL unless the reader holds the place of a saved store of that kind. */
static const weftp_SavedStore *take_store(const weft_Replay *replay, weftp_Reader *reader,
                                          weft_StoreKind kind) {
    uint32_t number = weftp_take_u32(reader);
    const weftp_Description *description = &replay->description;
    bool known = !reader->failed && number < description->store_count &&
                 description->stores[number].kind == kind;
    return known ? &description->stores[number] : NULL;
}

static bool read_input(const weft_Replay *replay, weftp_Loader *loader, weftp_Reader *reader) {
    const weftp_SavedStore *saved = take_store(replay, reader, WEFT_SINGLETON);
    return saved &&
           weftp_read_binary_value(loader, reader, saved, loader->world->arrays[saved->id].items);
}

/* One that is no longer a command is dropped. */
static bool read_command(const weft_Replay *replay, weftp_Loader *loader, weftp_Reader *reader) {
    const weftp_SavedStore *saved = take_store(replay, reader, WEFT_EVENT);
    if (!saved) return false;
    int sender = (int)weftp_take_u8(reader);
    void *event = weftp_draft(loader->world, weft_null_entity(), saved->id);
    if (!event) return weftp_load_out_of_memory(loader);
    if (!weftp_read_binary_value(loader, reader, saved, event)) return false;
    return !weftp_store(loader->world, saved->id)->input ||
           weft_send_command(loader->world, saved->id, event, sender) ||
           weftp_load_out_of_memory(loader);
}

/* The commands that this run's own menus have sent are dropped for those that were recorded. */
static bool apply_input(weft_Replay *replay, weft_World *world, weftp_Reader commands) {
    weftp_Loader loader = {world,
                           replay->path,
                           &replay->failure,
                           weftp_hooks(world),
                           .saved_version = replay->description.version,
                           .warned = replay->warned};
    const char *start = replay->input.size ? replay->input.data : "";
    weftp_Reader input = {start, start + replay->input.size, false};
    bool done = true;
    weftp_drop_commands(world);
    while (done && weftp_left(&input)) done = read_input(replay, &loader, &input);
    while (done && weftp_left(&commands)) done = read_command(replay, &loader, &commands);
    weftp_free(world, loader.spare.items);
    return done || (!loader.failed && damaged(replay, world));
}

static bool play_step(weft_Replay *replay, weft_World *world, weftp_Reader *payload) {
    uint32_t flags = weftp_take_u8(payload);
    float dt = 0;
    weftp_take_numbers(payload, &dt, sizeof dt, 1);
    uint64_t hash = flags & WEFTP_STEP_HAS_HASH ? weftp_take_u64(payload) : 0;
    size_t size = flags & WEFTP_STEP_HAS_COMMANDS ? weftp_take_u32(payload) : 0;
    const char *commands = weftp_take(payload, size, 1);
    if (payload->failed || (flags & WEFTP_STEP_HAS_INPUT && !take_input_change(replay, payload)))
        return damaged(replay, world);
    if (!apply_input(replay, world, (weftp_Reader){commands, commands + size, false})) return false;
    weft_step(world, dt);
    if (!(flags & WEFTP_STEP_HAS_HASH) || !replay->checks_hashes) return true;
    if (hash != weft_world_hash(world))
        return weftp_file_error(&replay->failure, replay->path,
                                "the replay has diverged at step %llu; it last agreed at step %llu",
                                (unsigned long long)world->steps,
                                (unsigned long long)replay->agreed_step);
    replay->agreed_step = world->steps;
    return true;
}

static weft_ReplayStatus advance(weft_Replay *replay, weft_World *world) {
    weftp_Reader payload;
    int tag = 0;
    while ((tag = take_record(&replay->reader, &payload)) == WEFTP_TAG_WORLD ||
           tag == WEFTP_TAG_WHOLE_WORLD)
        if (!load_world(replay, world, &payload, tag == WEFTP_TAG_WHOLE_WORLD))
            return WEFT_REPLAY_FAILED;
    if (tag == 0)
        weft_warn(world, "%s: the recording is cut short after step %llu", replay->path,
                  (unsigned long long)world->steps);
    if (tag == 0 || tag == WEFTP_TAG_END) return WEFT_REPLAY_ENDED;
    bool done = tag == WEFTP_TAG_STEP ? play_step(replay, world, &payload) : damaged(replay, world);
    return done ? WEFT_REPLAY_PLAYING : WEFT_REPLAY_FAILED;
}

weft_ReplayStatus weft_replay_step(weft_Replay *replay, weft_World *world, weft_Error *error) {
    if (replay->status == WEFT_REPLAY_PLAYING) replay->status = advance(replay, world);
    if (replay->status == WEFT_REPLAY_FAILED) weft_error(error, "%s", replay->failure.message);
    return replay->status;
}

void weft_replay_close(weft_Replay *replay) {
    if (!replay) return;
    if (replay->owner) weftp_free_description(replay->owner, &replay->description);
    weft_world_destroy(replay->owner);
    json_decref(replay->warned);
    weft_bytes_free(&replay->file);
    weft_bytes_free(&replay->input);
    weft_bytes_free(&replay->next_input);
    free(replay);
}
