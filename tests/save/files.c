#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "budget.h"
#include "sample.h"

static char folder[] = "saves \xc3\xa9 XXXXXX";

static const char *path_of(const char *name) {
    static char paths[2][400];
    static int turn;
    turn = !turn;
    snprintf(paths[turn], sizeof paths[turn], "%s/%s", folder, name);
    return paths[turn];
}

/* Gives how many files there were. */
static int empty_folder(void) {
    int count = 0;
    DIR *listing = opendir(folder);
    for (struct dirent *entry; listing && (entry = readdir(listing)) != NULL;)
        count += entry->d_name[0] != '.' && remove(path_of(entry->d_name)) == 0;
    if (listing) closedir(listing);
    return count;
}

static void assert_holds_the_sample(const char *path) {
    weft_World *sample = sample_world(), *loaded = before_world_create(NULL);
    assert_true(weft_load(loaded, path, NULL));
    assert_same_worlds(sample, loaded);
    weft_world_destroy(sample), weft_world_destroy(loaded);
}

/* A limit on file size stands in for a full disk; unless ignored, its signal kills in mid-write. */
static int save_more_than_fits(const char *path, bool killed) {
    pid_t child = fork();
    if (child == 0) {
        weft_World *world = before_world_create(NULL);
        weft_Error error;
        Grunt_spawn_many(world, 5000, NULL);
        signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000});
        _exit(!weft_save(world, path, &error) && strstr(error.message, "cannot write it") ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

TEST(a_full_disk_or_a_kill_in_mid_save_leaves_the_old_file_whole) {
    weft_World *world = sample_world();
    const char *names[] = {"slot.save", "slot.JSON"};
    for (int f = 0; f < 2; f++) {
        assert_true(weft_save(world, path_of(names[f]), NULL));
        assert_int_equal(save_more_than_fits(path_of(names[f]), false), 0);
        assert_holds_the_sample(path_of(names[f]));
        assert_true(WIFSIGNALED(save_more_than_fits(path_of(names[f]), true)));
        assert_holds_the_sample(path_of(names[f]));
        assert_int_equal(empty_folder(), 2); /* only the kill leaves its temporary file */
    }
    weft_world_destroy(world);
}

TEST(saving_through_a_link_keeps_the_link_and_the_permissions) {
    weft_World *empty = before_world_create(NULL), *world = sample_world();
    struct stat status;
    assert_true(weft_save(empty, path_of("real"), NULL));
    assert_true(chmod(path_of("real"), 0600) == 0 && symlink("real", path_of("link")) == 0);
    assert_true(weft_save(world, path_of("link"), NULL));
    assert_holds_the_sample(path_of("real"));
    assert_true(stat(path_of("real"), &status) == 0 && (status.st_mode & 0777) == 0600);
    empty_folder();
    weft_world_destroy(empty), weft_world_destroy(world);
}

TEST(a_bad_path_is_named_with_its_cause) {
    weft_World *world = sample_world();
    weft_Error error;
    assert_false(weft_load(world, "missing.save", &error));
    assert_string_equal(error.message, "missing.save: cannot open it: No such file or directory");
    assert_false(weft_load(world, folder, &error) || weft_save(world, folder, &error));
    assert_contains(error.message, "not a regular file");
    char deep[1000] = "";
    memset(deep, 'a', 200), deep[200] = '/', memset(deep + 201, 'b', 200);
    assert_false(weft_save(world, deep, &error));
    assert_contains(error.message, "bbb: cannot write it: No such file or directory");
    assert_false(weft_load(world, deep, NULL));
    weft_world_destroy(world);
}

TEST(a_load_or_restore_that_runs_out_of_memory_leaves_the_world) {
    weft_World *source = sample_world();
    weft_Snapshot *snapshot = weft_snapshot_create();
    Grunt_spawn_many(source, 1100, NULL);
    assert_true(weft_snapshot_take(snapshot, source));
    for (int way = 0; way < 3; way++) {
        for (size_t calls = 0, done = false; !done; calls++) {
            Budget budget = {0};
            weft_World *world = before_world_create(
                &(weft_WorldDesc){.user = &budget, .allocator = budget_allocate});
            Size_add(world, weft_spawn(world));
            uint64_t before = weft_world_hash(world);
            budget.limited = true, budget.calls_left = calls;
            done = way == 2 ? weft_snapshot_restore(snapshot, world)
                            : transfer(source, FORMATS[way], world, NULL);
            budget.limited = false;
            assert_int_equal(weft_world_hash(world), done ? weft_world_hash(source) : before);
            assert_true(Mule_spawn_many(world, 1500, NULL));
            weft_step(world, 1);
            weft_world_destroy(world);
            assert_int_equal(budget.bytes, 0);
        }
    }
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_or_a_kill_in_mid_save_leaves_the_old_file_whole),
        cmocka_unit_test(saving_through_a_link_keeps_the_link_and_the_permissions),
        cmocka_unit_test(a_bad_path_is_named_with_its_cause),
        cmocka_unit_test(a_load_or_restore_that_runs_out_of_memory_leaves_the_world),
    };
    if (!mkdtemp(folder)) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    empty_folder();
    return failures + (remove(folder) != 0);
}
