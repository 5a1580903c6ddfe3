/* Comparing worlds, and carrying one into another. */
#ifndef WORLDS_H
#define WORLDS_H

#include <stdio.h>

#include <weft/weft.h>

#include "testing.h"

static const weft_Format FORMATS[] = {WEFT_BINARY, WEFT_JSON};

#define assert_same_entity(a, b) assert_true(weft_same(a, b))

/* Give one as a world's user, with append_to_log as its logger. */
typedef struct Log {
    char text[4096];
} Log;

static inline void append_to_log(void *log, const char *message) {
    char *text = ((Log *)log)->text;
    snprintf(text + strlen(text), sizeof(Log) - strlen(text), "%s\n", message);
}

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text);
}

static inline void assert_same_worlds(const weft_World *a, const weft_World *b) {
    weft_Difference difference;
    if (weft_worlds_differ(a, b, &difference)) fail_msg("%s", difference.message);
    assert_int_equal(weft_world_hash(a), weft_world_hash(b));
}

static inline bool transfer(const weft_World *from, weft_Format format, weft_World *to,
                            weft_Error *error) {
    weft_Bytes bytes = {0};
    bool done = weft_save_memory(from, format, &bytes, error) &&
                weft_load_memory(to, bytes.data, bytes.size, error);
    weft_bytes_free(&bytes);
    return done;
}

static inline void assert_transfers(const weft_World *from, weft_Format format, weft_World *to) {
    weft_Error error;
    if (!transfer(from, format, to, &error)) fail_msg("%s", error.message);
    assert_valid(to);
}

/* By a binary save, a JSON save or a snapshot, as `way` is 0, 1 or 2. */
static inline void copy_world(const weft_World *from, uint32_t way, weft_World *to) {
    uint64_t hash = weft_world_hash(from);
    if (way < 2) {
        assert_transfers(from, FORMATS[way], to);
    } else {
        weft_Snapshot *snapshot = weft_snapshot_create();
        assert_true(weft_snapshot_take(snapshot, from) && weft_snapshot_restore(snapshot, to));
        weft_snapshot_destroy(snapshot);
    }
    assert_int_equal(weft_world_hash(to), hash);
}

#endif
