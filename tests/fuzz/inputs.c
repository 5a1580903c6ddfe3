#include "inputs.h"

#include <unistd.h>

#include "budget.h"
#include "dump/dump.h"
#include "save/recording.h"
#include "syntax.h"

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

/* The world's user data: busy_systems.c reads the first member, the allocator the second. */
typedef struct Context {
    size_t bees;
    Budget budget;
} Context;

static void *allocate(void *context, void *memory, size_t size) {
    return budget_allocate(&((Context *)context)->budget, memory, size);
}

static void ignore(void *user, const char *message) { (void)user, (void)message; }

static weft_World *create(const Scene *scene, Context *context) {
    *context = (Context){.bees = 3};
    return scene->create(
        &(weft_WorldDesc){.threads = 1, .user = context, .allocator = allocate, .logger = ignore});
}

static const char *scratch_path(void) {
    static char path[64];
    snprintf(path, sizeof path, "input-%ld.replay", (long)getpid());
    return path;
}

void sample_input(const Scene *scene, InputKind kind, weft_Bytes *out) {
    Context context;
    weft_World *world = create(scene, &context);
    weft_spawn_many(world, scene->family, 2, NULL);
    for (int step = 0; step < 40; step++) weft_step(world, 0.01f);
    weft_destroy(world, weft_spawn(world));
    scene->stir(world, 0);
    if (kind == INPUT_REPLAY) {
        weft_Recorder *recorder = weft_recorder_open(world, scratch_path(), NULL);
        for (int step = 1; step <= 6; step++) {
            scene->stir(world, step);
            REQUIRE(weft_recorder_step(recorder, world, 0.01f, NULL));
        }
        REQUIRE(weft_recorder_close(recorder, NULL) && weftp_read_file(scratch_path(), out, NULL));
        remove(scratch_path());
    } else {
        REQUIRE(weft_save_memory(world, kind == INPUT_JSON ? WEFT_JSON : WEFT_BINARY, out, NULL));
    }
    weft_world_destroy(world);
}

static void seal_save(char *data, size_t size) {
    uint64_t checksum = size < 8 ? 0 : weftp_checksum(data, size - 8, 0);
    if (size >= 8) weftp_copy_numbers(data + size - 8, &checksum, 8, 1);
}

static void seal_replay(char *data, size_t size) {
    bool is_first_format = size > WEFTP_MAGIC_SIZE && data[WEFTP_MAGIC_SIZE] == 1;
    for (size_t at = WEFTP_MAGIC_SIZE + (is_first_format ? 4 : 8);
         at + WEFTP_RECORD_HEADING <= size;) {
        uint32_t length = 0;
        weftp_copy_numbers(&length, data + at + 1, 4, 1);
        size_t end = at + WEFTP_RECORD_HEADING + length;
        if (end + 4 > size) return;
        if (data[at] == WEFTP_TAG_WORLD && length > 8)
            seal_save(data + end - length + 8, length - 8);
        uint32_t checksum = (uint32_t)weftp_checksum(data + at, end - at, 0);
        weftp_copy_numbers(data + end, &checksum, 4, 1);
        at = end + 4;
    }
}

static bool play(weft_World *world, const char *data, size_t size) {
    FILE *file = fopen(scratch_path(), "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    weft_Replay *replay = weft_replay_open(world, scratch_path(), NULL);
    while (replay && weft_replay_step(replay, world, NULL) == WEFT_REPLAY_PLAYING) continue;
    weft_replay_close(replay);
    remove(scratch_path());
    return replay != NULL;
}

/* A world that was accepted must work like any other. */
static void exercise(const Scene *scene, weft_World *world) {
    Context context;
    weft_World *copy = create(scene, &context);
    weft_Bytes bytes = {0};
    REQUIRE(weft_world_validate(world, NULL));
    REQUIRE(weft_save_memory(world, WEFT_BINARY, &bytes, NULL));
    REQUIRE(weft_load_memory(copy, bytes.data, bytes.size, NULL));
    REQUIRE(!weft_worlds_differ(world, copy, NULL));
    REQUIRE(weft_save_memory(world, WEFT_JSON, &bytes, NULL));
    REQUIRE(weft_load_memory(copy, bytes.data, bytes.size, NULL) || world->record_count > 65536);
    REQUIRE(weft_spawn_many(world, scene->family, 3, NULL));
    for (int step = 0; step < 9; step++) weft_step(world, 0.2f);
    REQUIRE(weft_world_validate(world, NULL));
    weft_clear(world);
    REQUIRE(weft_entity_count(world) == 0 && !weft_failure(world));
    weft_bytes_free(&bytes);
    weft_world_destroy(copy);
}

/* A description may ask for far more memory than a test should take. */
static void *allocate_modestly(void *budget, void *memory, size_t size) {
    if (size && ((Budget *)budget)->bytes + size > 64 << 20) return NULL;
    return budget_allocate(budget, memory, size);
}

static bool dump(const char *data, size_t size) {
    Budget budget = {0};
    weft_WorldDesc desc = {.user = &budget, .allocator = allocate_modestly, .logger = ignore};
    weft_Bytes json = {0};
    weft_Error error = {""};
    bool accepted = weftp_dump_save(data, size, &desc, &json, &error);
    REQUIRE(accepted ? json.size > 0 : error.message[0] != '\0');
    REQUIRE(budget.bytes == 0);
    weft_bytes_free(&json);
    return accepted;
}

static bool load(const Scene *scene, InputKind kind, const char *sealed, size_t size) {
    Context context;
    weft_World *world = create(scene, &context);
    weft_spawn_prefab(world, scene->family);
    uint64_t before = weft_world_hash(world);
    weft_Error error = {""};
    bool accepted = kind == INPUT_REPLAY ? play(world, sealed, size)
                                         : weft_load_memory(world, sealed, size, &error);
    REQUIRE(accepted || weft_world_hash(world) == before);
    REQUIRE(accepted || kind == INPUT_REPLAY || error.message[0]);
    REQUIRE(kind != INPUT_JSON || agrees_with_jansson(sealed, size, error.message));
    /* The bound of docs/save-formats.md; no type of these schemas reaches 64 bytes. */
    REQUIRE(context.budget.peak <=
            (1 << 20) + size * (kind == INPUT_JSON ? 512 + 256 * 64 : 128 + 16 * 64));
    if (kind == INPUT_JSON) weft_add_scene_text(world, sealed, NULL, 0, NULL);
    exercise(scene, world);
    weft_world_destroy(world);
    REQUIRE(context.budget.bytes == 0);
    return accepted;
}

bool try_input(const Scene *scene, InputKind kind, const void *data, size_t size) {
    char *sealed = calloc(size + 1, 1);
    REQUIRE(sealed);
    if (size) memcpy(sealed, data, size);
    if (kind != INPUT_JSON) (kind == INPUT_REPLAY ? seal_replay : seal_save)(sealed, size);
    bool accepted = kind == INPUT_DUMP ? dump(sealed, size) : load(scene, kind, sealed, size);
    free(sealed);
    return accepted;
}
