/* Machines and trees under snapshots, and under a later schema. */
#include <weft/save.h>

#include "guards_after/kept.h"
#include "guards_after/reshaped.h"
#include "guards_after/sentry.h"
#include "guards_before/guard.h"
#include "guards_before/kept.h"
#include "guards_before/reshaped.h"

#include "trace.h"

enum { GUARDS = 50 };

static void ignore(void *user, const char *message) { (void)user, (void)message; }

static weft_World *post_guards(weft_Entity *guards) {
    weft_World *world = guards_before_world_create(NULL);
    for (int i = 0; i < GUARDS; i++) {
        old_Guard_add(world, guards[i] = weft_spawn(world));
        old_Kept_add(world, guards[i]);
        old_Reshaped_add(world, guards[i]);
    }
    run(world, 30);
    return world;
}

static weft_World *reopen(weft_World *saved, weft_Format format, weft_World *world) {
    weft_Bytes bytes = {0};
    weft_Error error = {""};
    assert_true(weft_save_memory(saved, format, &bytes, NULL));
    weft_load_memory(world, bytes.data, bytes.size, &error);
    assert_string_equal(error.message, "");
    weft_bytes_free(&bytes);
    return world;
}

TEST(minds_go_on_alike_after_a_rollback_and_after_a_load) {
    weft_Entity guards[GUARDS];
    weft_World *world = post_guards(guards);
    weft_World *loaded = reopen(world, WEFT_JSON, guards_before_world_create(NULL));
    weft_Snapshot *snapshot = weft_snapshot_create();
    assert_true(weft_snapshot_take(snapshot, world));
    run(world, 300);
    uint64_t hash = weft_world_hash(world);
    assert_true(weft_snapshot_restore(snapshot, world));
    run(world, 300);
    run(loaded, 300);
    assert_int_equal(weft_world_hash(world), hash);
    assert_int_equal(weft_world_hash(loaded), hash);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
    weft_world_destroy(loaded);
}

TEST(states_migrate_by_name_and_only_a_reshaped_tree_starts_afresh) {
    weft_Entity guards[GUARDS];
    weft_World *before = post_guards(guards);
    for (int format = WEFT_BINARY; format <= WEFT_JSON; format++) {
        weft_World *after = reopen(before, (weft_Format)format,
                                   guards_after_world_create(&(weft_WorldDesc){.logger = ignore}));
        run(after, 60);
        int marching = 0;
        for (int i = 0; i < GUARDS; i++) {
            const old_Guard *was = old_Guard_get(before, guards[i]);
            const Sentry *is = Sentry_get(after, guards[i]);
            assert_int_equal(is->state, was->state == old_GuardState_patrol ? SentryState_march
                                                                            : SentryState_idle);
            assert_near(is->time, was->time + 1, 1e-4);
            marching += is->state == SentryState_march;
        }
        assert_in_range(marching, 1, GUARDS - 1);
        assert_int_equal(Reshaped_get(after, guards[0])->result, ReshapedResult_running);
        run(after, 1);
        assert_int_equal(Reshaped_get(after, guards[0])->result, ReshapedResult_success);
        bool finished = false; /* its first wait began under the old schema, and kept its end */
        for (int step = 0; step < 30 && !finished; step++, run(after, 1))
            for (int i = 0; i < GUARDS; i++)
                finished |= Kept_get(after, guards[i])->result == KeptResult_success;
        assert_true(finished);
        weft_world_destroy(after);
    }
    weft_world_destroy(before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minds_go_on_alike_after_a_rollback_and_after_a_load),
        cmocka_unit_test(states_migrate_by_name_and_only_a_reshaped_tree_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
