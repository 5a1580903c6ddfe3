/* Saves, scenes, snapshots and recordings, written and read by the same build. */
#include <stdio.h>

#include "check.h"
#include "checks.h"
#include "ledger.h"

static void memory_holds_either_format(weft_World *world, weft_World *other) {
    weft_Entity boss = Boss_spawn(world);
    Highlight_add(world, boss);
    weft_Bytes bytes = {0};
    weft_Error error;
    const weft_Format formats[] = {WEFT_BINARY, WEFT_JSON};
    for (int i = 0; i < 2; i++) {
        weft_step(world, STEP);
        CHECK(weft_save_memory(world, formats[i], &bytes, &error) && bytes.capacity >= bytes.size);
        CHECK(weft_load_memory(other, bytes.data, bytes.size, &error));
        CHECK(weft_world_hash(world) == weft_world_hash(other));
        CHECK(!weft_worlds_differ(world, other, NULL) && !Highlight_has(other, boss));
    }
    CHECK(strlen(bytes.data) == bytes.size && contains(bytes.data, "\"ledger\""));
    CHECK(weft_dump_entity(world, boss, &bytes) && contains(bytes.data, "\"Highlight\""));
    weft_bytes_free(&bytes);

    CHECK(!weft_load(other, "absent.save", &error) && contains(error.message, "absent.save"));
    CHECK(Health_get(other, boss)->hp == 502);
}

static void a_difference_is_located(weft_World *world, weft_World *other) {
    weft_Entity pebble = Pebble_spawn(world);
    Sample_mut(other, Pebble_spawn(other))->slots.items[1].item = 8;
    weft_Difference first;
    CHECK(weft_world_hash(world) != weft_world_hash(other));
    CHECK(weft_worlds_differ(world, other, &first) && weft_same(first.entity, pebble));
    CHECK(same_text(first.name, "Sample") && same_text(first.field, "slots[1].item"));
    CHECK(contains(first.message, "Sample.slots[1].item"));
}

static void a_snapshot_keeps_unsaved_data(weft_World *world, weft_World *other) {
    weft_Entity grunt = Grunt_spawn(world);
    Highlight_add(world, grunt);
    weft_Snapshot *snapshot = weft_snapshot_create();
    CHECK(weft_snapshot_take(snapshot, world));
    weft_destroy(world, grunt);
    uint64_t timeline = weft_timeline(world);
    CHECK(weft_snapshot_restore(snapshot, world) && weft_snapshot_restore(snapshot, other));
    CHECK(weft_timeline(world) != timeline);
    CHECK(Highlight_has(world, grunt) && Health_get(other, grunt)->hp == 30);
    weft_snapshot_destroy(snapshot);
}

static void a_scene_adds_all_or_nothing(weft_World *world, weft_World *other) {
    const char *scene = "{\"entities\": ["
                        "{\"id\": \"door\", \"prefab\": \"Grunt\", \"Health\": {\"armour\": 1},"
                        " \"children\": [7]},"
                        "{\"id\": 7, \"Frozen\": {}},"
                        "{\"Sample\": {\"rival\": \"door\", \"trim\": \"#102030\","
                        " \"aim\": {\"x\": 5, \"y\": 6}, \"arm\": \"fists\", \"byte\": 3.0},"
                        " \"parent\": \"room\"}],"
                        "\"singletons\": {\"Score\": {\"points\": 4}}}";
    weft_Entity room = weft_spawn(world);
    weft_Label labels[] = {{"room", room}, {.id = "door"}};
    weft_Error error;
    CHECK(weft_add_scene_text(world, scene, labels, 2, &error));
    weft_Entity door = labels[1].entity;
    CHECK(Health_get(world, door)->hp == 30 && Health_get(world, door)->armour == 1);
    CHECK(Frozen_has(world, weft_first_child(world, door)) && Score_get(world)->points == 4);
    const Sample *lever = Sample_get(world, weft_first_child(world, room));
    CHECK(weft_same(lever->rival, door) && lever->trim.g == 0x20 && lever->aim.y == 6);
    CHECK(lever->arm == weapon_fists && lever->byte == 3);

    CHECK(!weft_add_scene_text(world, "{\"entities\": [{}, {\"Helth\": {}}]}", NULL, 0, &error));
    CHECK(contains(error.message, "Helth") && weft_entity_count(world) == 4);

    CHECK(weft_save(world, "cellar.json", &error));
    for (int i = 0; i < 2; i++) CHECK(weft_add_scene(other, "cellar.json", NULL, 0, &error));
    CHECK(weft_entity_count(other) == 8);
}

static void a_replay_notices_divergence(weft_World *world, weft_World *other) {
    weft_Entity grunt = Grunt_spawn(world);
    weft_Error error;
    weft_Recorder *recorder = weft_recorder_open(world, "short.replay", &error);
    CHECK(recorder && weft_recorder_step(recorder, world, STEP, &error));
    CHECK(weft_recorder_close(recorder, &error));

    weft_Replay *replay = weft_replay_open(other, "short.replay", &error);
    CHECK(replay);
    Health_mut(other, grunt)->hp = 1;
    CHECK(weft_replay_step(replay, other, &error) == WEFT_REPLAY_FAILED);
    CHECK(contains(error.message, "step 1"));
    weft_replay_close(replay);
}

void check_saves(void) {
    void (*const checks[])(weft_World *, weft_World *) = {
        memory_holds_either_format, a_difference_is_located, a_snapshot_keeps_unsaved_data,
        a_scene_adds_all_or_nothing, a_replay_notices_divergence};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        weft_World *world = ledger_world_create(NULL), *other = ledger_world_create(NULL);
        checks[i](world, other);
        weft_world_destroy(world);
        weft_world_destroy(other);
    }
}
