/* The world of the frozen saves, and a log to catch warnings in. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdio.h>

#include "before.h"
#include "testing.h"

static const weft_Format FORMATS[] = {WEFT_BINARY, WEFT_JSON};
static const weft_Entity DEAD = {0, 1}, MULE = {1, 1}, FOAL = {2, 1}, GRUNT = {0, 3};

typedef struct Log {
    char text[4096];
} Log;

static inline void append_to_log(void *log, const char *message) {
    char *text = ((Log *)log)->text;
    snprintf(text + strlen(text), sizeof(Log) - strlen(text), "%s\n", message);
}

static inline weft_World *sample_world(void) {
    weft_World *world = before_world_create(&(weft_WorldDesc){.seed = UINT64_MAX, .threads = 1});
    weft_Entity dead = Grunt_spawn(world), mule = Mule_spawn(world);
    weft_destroy(world, dead);
    weft_step(world, 1);
    weft_Entity grunt = Grunt_spawn(world);
    assert_true(weft_same(dead, DEAD) && weft_same(mule, MULE) && weft_same(grunt, GRUNT));
    assert_true(weft_same(weft_first_child(world, mule), FOAL));
    Cursed_add(world, grunt);
    Size_set(world, grunt, (Size){{3, 4}});
    *Pack_mut(world, mule) =
        (Pack){.label = "\"\xe9\xa9\xb4\"\n\\",
               .weights = {0.1f, -2},
               .slots = {2, {{7, 200, grunt, Team_red}, {8, 1, dead, Team_blue}}},
               .owner = grunt,
               .aim = {1.5f, -2},
               .tint = {1, 2, 3, 4},
               .drops = Mule_prefab};
    *Score_mut(world) = (Score){-5, {9, 2, mule, Team_green}, dead};
    return world;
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

#endif
