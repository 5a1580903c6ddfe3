/* The linker sends fsync and rename here, so that their order can be seen. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "testing.h"

static char calls[64];
static bool folders_refuse, files_refuse;

static void note(const char *call) { strncat(calls, call, sizeof calls - strlen(calls) - 1); }

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_rename(const char *from, const char *to);

int __wrap_rename(const char *from, const char *to) {
    note("rename ");
    return __real_rename(from, to);
}

int __wrap_fsync(int descriptor) {
    struct stat synced, shelf;
    assert_int_equal(fstat(descriptor, &synced) | stat("shelf", &shelf), 0);
    bool is_folder = S_ISDIR(synced.st_mode);
    note(!is_folder ? "file " : synced.st_ino == shelf.st_ino ? "shelf " : "folder ");
    errno = EIO;
    return (is_folder ? folders_refuse : files_refuse) ? -1 : 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool replace(const char *path) {
    char text[] = "saved";
    mkdir("shelf", 0777);
    calls[0] = '\0';
    return weftp_replace_file(path, &(weft_Bytes){.data = text, .size = sizeof text}, NULL);
}

static void the_file_is_synced_before_the_rename_and_its_folder_after(void **state) {
    (void)state;
    assert_true(replace("shelf/durable.save"));
    assert_string_equal(calls, "file rename shelf ");
    assert_true(replace("durable.save"));
    assert_string_equal(calls, "file rename folder ");
}

static void only_the_sync_of_the_file_itself_can_fail_a_save(void **state) {
    (void)state;
    folders_refuse = true;
    assert_true(replace("shelf/durable.save"));
    files_refuse = true;
    assert_false(replace("shelf/durable.save"));
    assert_string_equal(calls, "file ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_is_synced_before_the_rename_and_its_folder_after),
        cmocka_unit_test(only_the_sync_of_the_file_itself_can_fail_a_save)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
