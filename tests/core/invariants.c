/* The validator and the assertions notice a world that is broken. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/core.h"
#include "testing.h"
#include "things.h"

WORLD_FIXTURE(things_world_create)

/* Breaks the world by setting one of its members, and mends it again. */
#define assert_noticed(Type, member, wrong, message)                                               \
    do {                                                                                           \
        Type right = (member);                                                                     \
        (member) = (wrong);                                                                        \
        assert_broken(message);                                                                    \
        (member) = right;                                                                          \
        assert_valid(world);                                                                       \
    } while (0)

static void assert_broken(const char *part) {
    weft_Error error = {""};
    assert_false(weft_world_validate(world, &error));
    if (!strstr(error.message, part)) fail_msg("'%s' lacks '%s'", error.message, part);
}

static uint32_t slot_of(weft_Entity entity) { return world->records[entity.index].slot; }

TEST(broken_records_are_named) {
    weft_Entity grunts[3];
    Grunt_spawn_many(world, 3, grunts);
    weft_destroy(world, grunts[1]);
    assert_noticed(uint32_t, world->records[0].slot, slot_of(grunts[2]), "#0 is not in the row");
    assert_noticed(uint32_t, world->records[0].slot, WEFTP_NONE, "#0 is not in the row");
    assert_noticed(uint32_t, world->first_free, WEFTP_NONE, "has lost 1");
    assert_noticed(uint32_t, world->first_free, 2, "not free");
    assert_noticed(uint32_t, world->records[1].slot, 1, "twice");
    assert_noticed(uint32_t, world->retired_count, 1, "counts of entities");
}

TEST(broken_pages_are_named) {
    weft_Entity boss = Boss_spawn(world);
    weftp_Page *page = &world->pages[slot_of(boss) / WEFTP_PAGE_ROWS];
    uint64_t *health = weftp_column_at(world, Health_id(world), slot_of(boss))->bits;
    weftp_Home *home = weftp_find_home(&world->homes, page->signature);
    assert_noticed(uint64_t, *health, 3, "Health has a row with no entity");
    assert_noticed(uint64_t, *health, 0, "without what it requires");
    assert_noticed(uint32_t, page->live, 2, "miscounts its entities");
    assert_noticed(uint32_t, page->full_words, 1, "hides a free row");
    assert_noticed(weftp_Column *, page->columns, page->columns->next, "does not list");
    assert_noticed(uint64_t, page->signature, 12345, "has no home");
    assert_noticed(uint32_t, page->next_open, 0, "wrongly listed");
    assert_noticed(uint32_t, home->first_open, WEFTP_NONE, "are not listed");
    assert_noticed(uint32_t, home->members, 2, "miscount their pages");
    assert_noticed(uint32_t, world->pages_in_use, 2, "counts of pages");
}

TEST(broken_families_and_queues_are_named) {
    weft_Entity tank = Tank_spawn(world), gun = weft_first_child(world, tank);
    weftp_Family *links = weft_mut(world, gun, WEFT_FAMILY);
    assert_noticed(weft_Entity, links->parent, gun, "parents and children");
    assert_noticed(bool, world->pages[0].quick_destroy, true, "passed over by a destroy");
    uint32_t handler = weftp_store(world, weft_Destroy_id(world))->handlers.ids[0];
    assert_noticed(size_t, world->events_seen[handler], 1, "seen more of Destroy");
}

TEST(an_assertion_stops_a_build_with_checks_at_a_broken_invariant) {
#ifdef NDEBUG
    skip();
#endif
    weft_Entity grunt = Grunt_spawn(world);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGABRT, SIG_DFL);
        world->pages[slot_of(grunt) / WEFTP_PAGE_ROWS].live = 0;
        if (freopen("/dev/null", "w", stderr)) weft_destroy(world, grunt);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(broken_records_are_named),
        IN_A_WORLD(broken_pages_are_named),
        IN_A_WORLD(broken_families_and_queues_are_named),
        IN_A_WORLD(an_assertion_stops_a_build_with_checks_at_a_broken_invariant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
