/* Plays a recording. */
#include <stdlib.h>

#include "loading.h"
#include "recording.h"

struct weft_Replay {
    weft_Bytes file, input, next_input;
    weft_Reader reader;
    weft_World *owner;            /* an empty world, kept for its allocator */
    weft_Description description; /* of the last stored world; input is packed by it */
    json_t *warned;
    bool checks_hashes;
    uint64_t agreed_step; /* the last at which the world was known to be right */
    weft_ReplayStatus status;
    weft_Error failure;
    char path[]; /* for messages */
};

static bool damaged(weft_Replay *replay, const weft_World *world) {
    return weft_file_error(&replay->failure, replay->path, "it is damaged after step %llu",
                           (unsigned long long)world->steps);
}

/* Gives the tag; 0 when the file ends inside the record, and -1 when its checksum is wrong. */
static int take_record(weft_Reader *reader, weft_Reader *payload) {
    const char *start = reader->at;
    uint32_t tag = weft_take_u8(reader), size = weft_take_u32(reader);
    const char *data = weft_take(reader, size, 1);
    uint32_t checksum = weft_take_u32(reader);
    if (reader->failed) return 0;
    *payload = (weft_Reader){data, data + size, false};
    bool sound = checksum == (uint32_t)weft_checksum(start, WEFT_RECORD_HEADING + (size_t)size, 0);
    if (sound && tag) return (int)tag;
    /* After a power cut, a file's last blocks may read as zeros. */
    for (const char *at = reader->at - 1; at < reader->end; at++)
        if (*at) return -1;
    return 0;
}

static bool load_world(weft_Replay *replay, weft_World *world, weft_Reader *payload) {
    bool same_schema = weft_take_u64(payload) == weft_description_hash(world->schema);
    weft_Loader loader;
    weft_free_description(replay->owner, &replay->description);
    bool done = weft_begin_load(&loader, world, replay->path, &replay->failure) &&
                weft_read_binary(&loader, payload->at, weft_left(payload), &replay->description);
    if (!weft_end_load(&loader, world, done)) return false;
    if (!same_schema && replay->checks_hashes)
        weft_warn(world,
                  "%s: the schema has changed since it was recorded, so it cannot be checked "
                  "for divergence",
                  replay->path);
    replay->checks_hashes = same_schema;
    replay->agreed_step = world->steps;
    replay->input.size = 0;
    return true;
}

static bool open_replay(weft_Replay *replay, weft_World *world) {
    weft_Error *error = &replay->failure;
    replay->owner = weft_world_create(world->schema, &world->host->desc);
    replay->warned = json_object();
    if (!replay->owner || !replay->warned)
        return weft_file_error(error, replay->path, "out of memory");
    if (!weft_read_file(replay->path, &replay->file, error)) return false;
    replay->reader = (weft_Reader){replay->file.data, replay->file.data + replay->file.size, false};
    const char *magic = weft_take(&replay->reader, WEFT_MAGIC_SIZE, 1);
    if (!magic || memcmp(magic, WEFT_REPLAY_MAGIC, WEFT_MAGIC_SIZE) != 0)
        return weft_file_error(error, replay->path, "this is not a Weft recording");
    uint32_t version = weft_take_u32(&replay->reader);
    if (version > WEFT_REPLAY_VERSION)
        return weft_file_error(error, replay->path, "its format, %u, needs a newer Weft",
                               (unsigned)version);
    weft_Reader payload;
    if (take_record(&replay->reader, &payload) != WEFT_TAG_WORLD)
        return weft_file_error(error, replay->path,
                               "it is damaged or cut short before its first step");
    replay->checks_hashes = true;
    return load_world(replay, world, &payload);
}

weft_Replay *weft_replay_open(weft_World *world, const char *path, weft_Error *error) {
    weft_Replay *replay = calloc(1, sizeof *replay + strlen(path) + 1);
    if (!replay) {
        weft_file_error(error, path, "out of memory");
        return NULL;
    }
    memcpy(replay->path, path, strlen(path) + 1);
    if (open_replay(replay, world)) return replay;
    weft_error(error, "%s", replay->failure.message);
    weft_replay_close(replay);
    return NULL;
}

static bool take_input_change(weft_Replay *replay, weft_Reader *payload) {
    weft_Bytes last = replay->input;
    size_t head = weft_take_u32(payload), tail = weft_take_u32(payload);
    if (payload->failed || head > last.size || tail > last.size - head) return false;
    weft_Writer writer = {.bytes = &replay->next_input};
    replay->next_input.size = 0;
    if (head) weft_put(&writer, last.data, head);
    weft_put(&writer, payload->at, weft_left(payload));
    if (tail) weft_put(&writer, last.data + last.size - tail, tail);
    replay->input = replay->next_input;
    replay->next_input = last;
    return !writer.failed;
}

static bool apply_input(weft_Replay *replay, weft_World *world) {
    if (!replay->input.size) return true;
    weft_Loader loader = {.world = world,
                          .source = replay->path,
                          .error = &replay->failure,
                          .migrator = weft_migrator(world),
                          .warned = replay->warned};
    weft_Reader reader = {replay->input.data, replay->input.data + replay->input.size, false};
    while (weft_left(&reader)) {
        uint32_t number = weft_take_u32(&reader);
        if (number >= replay->description.store_count ||
            replay->description.stores[number].kind != WEFT_SINGLETON)
            return damaged(replay, world);
        if (!weft_read_binary_item(&loader, &reader, &replay->description.stores[number]))
            return !loader.failed && damaged(replay, world);
    }
    return true;
}

static bool play_step(weft_Replay *replay, weft_World *world, weft_Reader *payload) {
    uint32_t flags = weft_take_u8(payload);
    float dt = 0;
    weft_take_numbers(payload, &dt, sizeof dt, 1);
    uint64_t hash = flags & WEFT_STEP_HAS_HASH ? weft_take_u64(payload) : 0;
    if (payload->failed || (flags & WEFT_STEP_HAS_INPUT && !take_input_change(replay, payload)))
        return damaged(replay, world);
    if (!apply_input(replay, world)) return false;
    weft_step(world, dt);
    if (!(flags & WEFT_STEP_HAS_HASH) || !replay->checks_hashes) return true;
    if (hash != weft_world_hash(world))
        return weft_file_error(&replay->failure, replay->path,
                               "the replay has diverged at step %llu; it last agreed at step %llu",
                               (unsigned long long)world->steps,
                               (unsigned long long)replay->agreed_step);
    replay->agreed_step = world->steps;
    return true;
}

static weft_ReplayStatus advance(weft_Replay *replay, weft_World *world) {
    weft_Reader payload;
    int tag = 0;
    while ((tag = take_record(&replay->reader, &payload)) == WEFT_TAG_WORLD)
        if (!load_world(replay, world, &payload)) return WEFT_REPLAY_FAILED;
    if (tag == 0)
        weft_warn(world, "%s: the recording is cut short after step %llu", replay->path,
                  (unsigned long long)world->steps);
    if (tag == 0 || tag == WEFT_TAG_END) return WEFT_REPLAY_ENDED;
    bool done = tag == WEFT_TAG_STEP ? play_step(replay, world, &payload) : damaged(replay, world);
    return done ? WEFT_REPLAY_PLAYING : WEFT_REPLAY_FAILED;
}

weft_ReplayStatus weft_replay_step(weft_Replay *replay, weft_World *world, weft_Error *error) {
    if (replay->status == WEFT_REPLAY_PLAYING) replay->status = advance(replay, world);
    if (replay->status == WEFT_REPLAY_FAILED) weft_error(error, "%s", replay->failure.message);
    return replay->status;
}

void weft_replay_close(weft_Replay *replay) {
    if (!replay) return;
    if (replay->owner) weft_free_description(replay->owner, &replay->description);
    weft_world_destroy(replay->owner);
    json_decref(replay->warned);
    weft_bytes_free(&replay->file);
    weft_bytes_free(&replay->input);
    weft_bytes_free(&replay->next_input);
    free(replay);
}
