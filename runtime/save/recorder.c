/* Writes a recording. */
#include <errno.h>
#include <stdlib.h>

#include "recording.h"

/* A small world is hashed at every step, which pins a divergence exactly. */
enum { ENTITIES_PER_HASHED_STEP = 1024, LONGEST_HASH_GAP = 60 };

struct weft_Recorder {
    FILE *file;
    weft_Bytes record, input, last_input;
    uint64_t state; /* a cheap stand-in for the world after the last step */
    uint32_t steps_unhashed;
    bool failed;
    weft_Error failure;
    char path[]; /* for messages */
};

/* Changes when anything but input is touched between steps. */
static uint64_t state_of(const weft_World *world) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_u64(writer, weft_timeline(world));
    weftp_put_u64(writer, weft_write_count(world));
    weftp_put_u64(writer, world->steps);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!weftp_is_saved(store) || weftp_in_columns(store) || store->input) continue;
        weftp_put_u64(writer, world->arrays[id].count);
        if (store->kind == WEFT_SINGLETON)
            weftp_pack(writer, store->type, world->arrays[id].items, 1);
    }
    return weftp_end_hash(&hasher);
}

static void fail(weft_Recorder *recorder, const char *cause) {
    if (!recorder->failed)
        weftp_file_error(&recorder->failure, recorder->path, "cannot record: %s", cause);
    recorder->failed = true;
}

static weftp_Writer begin_record(weft_Recorder *recorder, uint32_t tag) {
    weftp_Writer writer = {.bytes = &recorder->record};
    recorder->record.size = 0;
    weftp_put_u8(&writer, tag);
    weftp_put_u32(&writer, 0);
    return writer;
}

static void end_record(weft_Recorder *recorder, weftp_Writer *writer) {
    weft_Bytes *record = &recorder->record;
    if (!writer->failed) {
        uint32_t size = (uint32_t)(record->size - WEFTP_RECORD_HEADING);
        if (size != record->size - WEFTP_RECORD_HEADING) fail(recorder, "the world passes 4 GiB");
        weftp_copy_numbers(record->data + 1, &size, sizeof size, 1);
        weftp_put_u32(writer, (uint32_t)weftp_checksum(record->data, record->size, 0));
    }
    if (writer->failed) fail(recorder, "out of memory");
    if (recorder->failed) return;
    if (fwrite(record->data, 1, record->size, recorder->file) != record->size ||
        fflush(recorder->file) != 0)
        fail(recorder, strerror(errno));
}

static void record_world(weft_Recorder *recorder, const weft_World *world) {
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_WORLD);
    weft_Error cause;
    weftp_put_u64(&writer, weftp_description_hash(world->schema));
    if (!weftp_write_binary(&writer, world, &cause)) fail(recorder, cause.message);
    end_record(recorder, &writer);
    recorder->last_input.size = 0;
    recorder->state = state_of(world);
}

weft_Recorder *weft_recorder_open(const weft_World *world, const char *path, weft_Error *error) {
    weft_Recorder *recorder = calloc(1, sizeof *recorder + strlen(path) + 1);
    if (!recorder) {
        weftp_file_error(error, path, "cannot record: out of memory");
        return NULL;
    }
    memcpy(recorder->path, path, strlen(path) + 1);
    const char heading[WEFTP_MAGIC_SIZE + 4] = WEFTP_REPLAY_MAGIC "\1\0\0";
    _Static_assert(WEFTP_REPLAY_VERSION == 1, "the heading holds the version");
    recorder->file = weftp_open_file(path, "wb");
    if (!recorder->file || fwrite(heading, sizeof heading, 1, recorder->file) != 1)
        fail(recorder, strerror(errno));
    else
        record_world(recorder, world);
    if (!recorder->failed) return recorder;
    weft_recorder_close(recorder, error);
    return NULL;
}

static void pack_input(weft_Recorder *recorder, const weft_World *world) {
    weftp_Writer writer = {.bytes = &recorder->input};
    weft_Error cause;
    recorder->input.size = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!store->input) continue;
        uint32_t number = 0; /* among the saved stores, as the world's description lists them */
        for (uint32_t earlier = 0; earlier < id; earlier++)
            number += weftp_is_saved(weftp_store(world, earlier));
        weftp_put_u32(&writer, number);
        weftp_pack(&writer, store->type, world->arrays[id].items, 1);
        if (!weftp_check_writer(&writer, weft_null_entity(), store->name, &cause))
            fail(recorder, cause.message);
    }
}

/* Only what lies between the bytes that it shares with the last input, at both ends. */
static void put_input_change(weftp_Writer *writer, const weft_Bytes *last,
                             const weft_Bytes *input) {
    size_t shorter = last->size < input->size ? last->size : input->size, head = 0, tail = 0;
    while (head < shorter && last->data[head] == input->data[head]) head++;
    while (head + tail < shorter &&
           last->data[last->size - 1 - tail] == input->data[input->size - 1 - tail])
        tail++;
    weftp_put_u32(writer, (uint32_t)head);
    weftp_put_u32(writer, (uint32_t)tail);
    weftp_put(writer, input->data + head, input->size - head - tail);
}

bool weft_recorder_step(weft_Recorder *recorder, weft_World *world, float dt, weft_Error *error) {
    if (!recorder->failed && state_of(world) != recorder->state) record_world(recorder, world);
    pack_input(recorder, world);
    weft_step(world, dt);
    recorder->state = state_of(world);

    weft_Bytes input = recorder->input, last = recorder->last_input;
    bool changed =
        input.size != last.size || (input.size && memcmp(input.data, last.data, input.size) != 0);
    bool hashed = ++recorder->steps_unhashed > world->entity_count / ENTITIES_PER_HASHED_STEP ||
                  recorder->steps_unhashed >= LONGEST_HASH_GAP;
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_STEP);
    weftp_put_u8(&writer, changed * WEFTP_STEP_HAS_INPUT + hashed * WEFTP_STEP_HAS_HASH);
    weftp_put_numbers(&writer, &dt, sizeof dt, 1);
    if (hashed) weftp_put_u64(&writer, weft_world_hash(world));
    if (hashed) recorder->steps_unhashed = 0;
    if (changed && !recorder->failed) put_input_change(&writer, &last, &input);
    end_record(recorder, &writer);
    recorder->last_input = input;
    recorder->input = last;
    return !recorder->failed || weft_error(error, "%s", recorder->failure.message);
}

bool weft_recorder_close(weft_Recorder *recorder, weft_Error *error) {
    if (!recorder) return true;
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_END);
    end_record(recorder, &writer);
    if (recorder->file && fclose(recorder->file) != 0) fail(recorder, strerror(errno));
    bool done = !recorder->failed || weft_error(error, "%s", recorder->failure.message);
    weft_bytes_free(&recorder->record);
    weft_bytes_free(&recorder->input);
    weft_bytes_free(&recorder->last_input);
    free(recorder);
    return done;
}
