/* Writes a recording. */
#include <errno.h>
#include <stdlib.h>

#include "recording.h"
#include "whole.h"

/* A small world is hashed at every step, which pins a divergence exactly. */
enum { ENTITIES_PER_HASHED_STEP = 1024, LONGEST_HASH_GAP = 60 };

/* After a pointer was lent between steps, this many are hashed, to see if the next one is used. */
enum { WATCHFUL_STEPS = 120 };

enum { END_SIZE = WEFTP_RECORD_HEADING + 4 };

struct weft_Recorder {
    FILE *file;
    uint64_t size, limit; /* of the file */
    weft_Bytes record, input, last_input, commands;
    /* The world after the last step: two cheap signs of a change, and perhaps its hash. */
    uint64_t state, writes, hash;
    uint32_t steps_unhashed, watchful_steps;
    bool failed;
    weft_Error failure;
    char path[]; /* for messages */
};

/* Changes when a saved component or buffer may have. */
static uint64_t writes_of(const weft_World *world) {
    return weft_write_count(world) - world->unsaved_writes;
}

/* Changes when anything else but input has, between steps. */
static uint64_t state_of(const weft_World *world) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_u64(writer, weft_timeline(world));
    weftp_put_u64(writer, weftp_review_wait(world));
    weftp_put_u64(writer, world->steps);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!weftp_is_saved(store) || weftp_in_columns(store) || store->input) continue;
        weftp_put_u64(writer, weftp_saved_count(world, id));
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

static void write_record(weft_Recorder *recorder, weftp_Writer *writer) {
    weft_Bytes *record = &recorder->record;
    if (!writer->failed) {
        uint32_t size = (uint32_t)(record->size - WEFTP_RECORD_HEADING);
        weftp_copy_numbers(record->data + 1, &size, sizeof size, 1);
        weftp_put_u32(writer, (uint32_t)weftp_checksum(record->data, record->size, 0));
    }
    if (writer->failed) fail(recorder, "out of memory");
    if (recorder->failed) return;
    if (fwrite(record->data, 1, record->size, recorder->file) != record->size ||
        fflush(recorder->file) != 0)
        fail(recorder, strerror(errno));
    recorder->size += record->size;
}

static void write_end(weft_Recorder *recorder) {
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_END);
    write_record(recorder, &writer);
}

/* There is always room left for the end. */
static void end_record(weft_Recorder *recorder, weftp_Writer *writer) {
    if (recorder->size + recorder->record.size + sizeof(uint32_t) + END_SIZE <= recorder->limit) {
        write_record(recorder, writer);
        return;
    }
    write_end(recorder);
    fail(recorder, "it has reached the limit of 4 GiB, and ends here; what it holds will play");
}

void weftp_limit_recording(weft_Recorder *recorder, uint64_t size) { recorder->limit = size; }

void weftp_excuse_world(weft_Recorder *recorder, const weft_World *world) {
    recorder->state = state_of(world);
    recorder->writes = writes_of(world);
    if (recorder->watchful_steps) recorder->hash = weftp_hash_without_input(world);
}

/* A pointer may have been lent and not used, or used only on an unsaved field. */
static bool has_changed(weft_Recorder *recorder, const weft_World *world) {
    bool has_hash = recorder->watchful_steps > 0, lent = writes_of(world) != recorder->writes;
    recorder->watchful_steps = lent ? WATCHFUL_STEPS : recorder->watchful_steps - has_hash;
    if (state_of(world) != recorder->state) return true;
    return lent && (!has_hash || weftp_hash_without_input(world) != recorder->hash);
}

static void record_world(weft_Recorder *recorder, const weft_World *world) {
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_WORLD);
    weft_Error cause;
    weftp_put_u64(&writer, weftp_description_hash(world->schema));
    if (!weftp_write_binary(&writer, world, &cause)) fail(recorder, cause.message);
    end_record(recorder, &writer);
    recorder->last_input.size = 0;
}

void weftp_record_whole_world(weft_Recorder *recorder, const weft_World *world) {
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_WHOLE_WORLD);
    weft_Error cause;
    weftp_put_u64(&writer, weftp_description_hash(world->schema));
    weftp_put_u64(&writer, weftp_unsaved_layout_hash(world->schema));
    if (!weftp_write_whole_world(world, &recorder->input, &cause)) fail(recorder, cause.message);
    weftp_put(&writer, recorder->input.data, recorder->input.size);
    end_record(recorder, &writer);
    recorder->last_input.size = 0;
}

weft_Recorder *weft_recorder_open(const weft_World *world, const char *path, weft_Error *error) {
    weft_Recorder *recorder = calloc(1, sizeof *recorder + strlen(path) + 1);
    if (!recorder) {
        weftp_file_error(error, path, "cannot record: out of memory");
        return NULL;
    }
    memcpy(recorder->path, path, strlen(path) + 1);
    char heading[WEFTP_MAGIC_SIZE + 8] = WEFTP_REPLAY_MAGIC;
    heading[WEFTP_MAGIC_SIZE] = WEFTP_REPLAY_VERSION;
    heading[WEFTP_MAGIC_SIZE + 4] = WEFTP_SIMULATION_VERSION;
    recorder->size = sizeof heading;
    recorder->limit = WEFTP_LARGEST_FILE;
    recorder->watchful_steps = 1;
    recorder->file = weftp_open_file(path, "wb");
    if (!recorder->file || fwrite(heading, sizeof heading, 1, recorder->file) != 1)
        fail(recorder, strerror(errno));
    else
        record_world(recorder, world);
    weftp_excuse_world(recorder, world);
    if (!recorder->failed) return recorder;
    weft_recorder_close(recorder, error);
    return NULL;
}

static void pack_value(weft_Recorder *recorder, weftp_Writer *writer, const weft_Store *store,
                       const void *value) {
    weft_Error cause;
    weftp_pack(writer, store->type, value, 1);
    if (!weftp_check_writer(writer, weft_null_entity(), store->name, &cause))
        fail(recorder, cause.message);
}

void weftp_pack_recorded_input(weft_Recorder *recorder, const weft_World *world,
                               weft_Bytes *singletons, weft_Bytes *commands_sent) {
    weftp_Writer input = {.bytes = singletons}, sent = {.bytes = commands_sent};
    singletons->size = commands_sent->size = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->input && store->kind == WEFT_SINGLETON) {
            weftp_put_u32(&input, weftp_saved_number(world->schema, id));
            pack_value(recorder, &input, store, world->arrays[id].items);
        }
        const weftp_Commands *commands = world->host->commands ? &world->host->commands[id] : NULL;
        for (size_t i = 0; commands && i < commands->waiting.count; i++) {
            weftp_put_u32(&sent, weftp_saved_number(world->schema, id));
            weftp_put_u8(&sent, ((const uint8_t *)commands->senders.items)[i]);
            pack_value(recorder, &sent, store,
                       (char *)commands->waiting.items + i * store->type->size);
        }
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

void weftp_record_step(weft_Recorder *recorder, float dt, const weft_Bytes *input,
                       const weft_Bytes *commands, const uint64_t *hash) {
    weft_Bytes *last = &recorder->last_input;
    bool changed = input->size != last->size ||
                   (input->size && memcmp(input->data, last->data, input->size) != 0);
    weftp_Writer writer = begin_record(recorder, WEFTP_TAG_STEP);
    weftp_put_u8(&writer, (changed ? WEFTP_STEP_HAS_INPUT : 0) | (hash ? WEFTP_STEP_HAS_HASH : 0) |
                              (commands->size ? WEFTP_STEP_HAS_COMMANDS : 0));
    weftp_put_numbers(&writer, &dt, sizeof dt, 1);
    if (hash) weftp_put_u64(&writer, *hash);
    if (commands->size) weftp_put_u32(&writer, (uint32_t)commands->size);
    weftp_put(&writer, commands->data, commands->size);
    if (changed) put_input_change(&writer, last, input);
    end_record(recorder, &writer);
    if (!changed) return;
    writer = (weftp_Writer){.bytes = last};
    last->size = 0;
    weftp_put(&writer, input->data, input->size);
    if (writer.failed) fail(recorder, "out of memory");
}

bool weft_recorder_step(weft_Recorder *recorder, weft_World *world, float dt, weft_Error *error) {
    if (!recorder->failed && has_changed(recorder, world)) record_world(recorder, world);
    weftp_pack_recorded_input(recorder, world, &recorder->input, &recorder->commands);
    weft_step(world, dt);
    if (recorder->failed) return weft_error(error, "%s", recorder->failure.message);
    weftp_excuse_world(recorder, world);
    bool hashed = ++recorder->steps_unhashed > world->entity_count / ENTITIES_PER_HASHED_STEP ||
                  recorder->steps_unhashed >= LONGEST_HASH_GAP;
    uint64_t hash = hashed ? weft_world_hash(world) : 0;
    if (hashed) recorder->steps_unhashed = 0;
    weftp_record_step(recorder, dt, &recorder->input, &recorder->commands, hashed ? &hash : NULL);
    return !recorder->failed || weft_error(error, "%s", recorder->failure.message);
}

bool weft_recorder_close(weft_Recorder *recorder, weft_Error *error) {
    if (!recorder) return true;
    write_end(recorder);
    if (recorder->file && fclose(recorder->file) != 0) fail(recorder, strerror(errno));
    bool done = !recorder->failed || weft_error(error, "%s", recorder->failure.message);
    weft_bytes_free(&recorder->record);
    weft_bytes_free(&recorder->input);
    weft_bytes_free(&recorder->last_input);
    weft_bytes_free(&recorder->commands);
    free(recorder);
    return done;
}
