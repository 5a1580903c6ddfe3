/* Takes the values of a random schema through every form that a world has. random_game.py writes
 * expected.h. `main save FOLDER` leaves its saves there, and `main load FOLDER` opens them. */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

static const char *stage = "a new world";
static weft_Error error;
static weft_Entity root, arm, hand, gun;
static weft_Snapshot *snapshot;
static uint64_t hash;

static void expect(bool holds, const char *condition) {
    if (holds) return;
    fprintf(stderr, "%s: expected %s. %s\n", stage, condition, error.message);
    exit(1);
}

static void fail_on_warning(void *user, const char *message) {
    (void)user;
    expect(false, message);
}

/* Not static, since a schema may have no use for them. */
bool same_real(double a, double b) { return a == b && !signbit(a) == !signbit(b); }

void notice_and_undo(weft_World *world) {
    expect(weft_world_hash(world) != hash, "a change to change the hash");
    expect(weft_snapshot_restore(snapshot, world), "a restore");
}

#define EXPECT(condition) expect(condition, #condition)
#define EXPECT_BITS(place, value) EXPECT((place) == (value))
#define EXPECT_SHAPE EXPECT_BITS
#define EXPECT_REAL(place, value) EXPECT(same_real(place, value))
#define EXPECT_TEXT(place, value) EXPECT(strcmp(place, value) == 0)
#define EXPECT_ENTITY(place, value) EXPECT(weft_same(place, value))
#define ASSIGN_BITS(place, value) ((place) = (value))
#define ASSIGN_SHAPE ASSIGN_BITS
#define ASSIGN_REAL ASSIGN_BITS
#define ASSIGN_ENTITY ASSIGN_BITS
#define ASSIGN_TEXT(place, value) memcpy(place, value, sizeof(value))

#include "expected.h"

static weft_World *create(void) {
    weft_WorldDesc desc;
    memset(&desc, 0, sizeof desc);
    desc.threads = 1;
    desc.logger = fail_on_warning;
    return game_world_create(&desc);
}

static void find_members(const weft_World *world) {
    root = weft_null_entity();
    do root = weft_next_entity(world, root);
    while (!weft_is_null(root) && weft_prefab_of(world, root) != NAMED(Whole_prefab));
    arm = weft_first_child(world, root);
    hand = weft_first_child(world, arm);
    gun = weft_next_sibling(world, arm);
    EXPECT(weft_prefab_of(world, gun) == NAMED(Tool_prefab));
}

static void expect_everything(weft_World *world) {
    EXPECT(weft_world_validate(world, &error));
    find_members(world);
    expect_members(world);
    expect_the_rest(world);
}

static void load_each(const char *folder, const weft_World *original) {
    const char *const files[] = {"world.save", "world.json"};
    for (int i = 0; i < 2; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, stage = files[i]);
        weft_World *loaded = create();
        if (original) EXPECT(weft_save(original, path, &error));
        EXPECT(weft_load(loaded, path, &error));
        expect_everything(loaded);
        if (original) EXPECT(!weft_worlds_differ(original, loaded, NULL));
        if (original) EXPECT(weft_world_hash(loaded) == hash);
        weft_world_destroy(loaded);
    }
}

static void add_scene(void) {
    weft_World *world = create();
    weft_Label labels[] = {{"root", {0, 0}}, {"arm", {0, 0}}, {"hand", {0, 0}}, {"gun", {0, 0}}};
    stage = "a scene";
    EXPECT(weft_add_scene_text(world, SCENE, labels, 4, &error));
    root = labels[0].entity, arm = labels[1].entity, hand = labels[2].entity;
    gun = labels[3].entity;
    expect_members(world);
    weft_world_destroy(world);
}

static void save(const char *folder) {
    weft_World *world = create();
    expect_defaults(world);
    /* So that no link is right merely by being its node's number. */
    weft_destroy(world, weft_spawn(world));
    weft_spawn(world), weft_spawn(world);
    NAMED(Whole_spawn)(world);
    find_members(world);
    set_up(world);
    expect_everything(world);
    hash = weft_world_hash(world);

    stage = "values with garbage in what is not live";
    rewrite_over_garbage(world);
    EXPECT(weft_world_hash(world) == hash);
    snapshot = weft_snapshot_create();
    EXPECT(weft_snapshot_take(snapshot, world));
    stage = "changes and restores";
    change_each(world);
    expect_everything(world);
    load_each(folder, world);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
    add_scene();
}

int main(int count, char **arguments) {
    EXPECT(count == 3);
    if (strcmp(arguments[1], "save") == 0)
        save(arguments[2]);
    else
        load_each(arguments[2], NULL);
    return 0;
}
