/* Running steps, and keeping the world after each: to roll back to, to send, and to compare. */
#include <stdlib.h>

#include "peer.h"
#include "save/recording.h"
#include "save/whole.h"

static void release(weftp_Session *session, uint64_t steps) {
    weftp_Moment *moment = weftp_moment(session, steps);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!WEFTP_PUSH(NULL, session->spare_snapshots, moment->snapshot))
        weft_snapshot_destroy(moment->snapshot);
    moment->snapshot = NULL;
}

/* The snapshot that was given up last has the least to copy. */
static bool keep_world(weftp_Session *session) {
    weftp_Moment *moment = weftp_moment(session, session->last_moment);
    size_t *spares = &session->spare_snapshots.count;
    assert(!moment->snapshot);
    moment->snapshot = *spares ? session->spare_snapshots.items[--*spares] : weft_snapshot_create();
    moment->hash = weft_world_hash(session->world);
    if (!weftp_pack_singletons(session->world, &moment->singletons)) moment->singletons.size = 0;
    return weftp_had_memory(session, moment->snapshot &&
                                         weft_snapshot_take(moment->snapshot, session->world));
}

bool weftp_begin_moments(weftp_Session *session) {
    for (uint64_t i = session->first_moment; session->has_moments && i <= session->last_moment; i++)
        release(session, i);
    session->has_moments = true;
    session->first_moment = session->last_moment = weft_step_count(session->world);
    if (session->desc.recorder) weftp_record_whole_world(session->desc.recorder, session->world);
    return keep_world(session);
}

bool weftp_run_step(weftp_Session *session, const weftp_StepInput *input) {
    weft_World *world = session->world;
    assert(weft_step_count(world) == session->last_moment);
    assert(session->last_moment + 1 - session->first_moment < WEFTP_MOST_MOMENTS);
    weftp_Moment *moment = weftp_moment(session, ++session->last_moment);
    /* A local system may have sent some in the step before. */
    weftp_collect_commands(world, &session->commands);
    weftp_had_memory(session, weftp_copy_step_input(&moment->input, input) &&
                                  weftp_apply_step_input(world, input, session->desc.screen));
    if (session->desc.recorder)
        weftp_pack_recorded_input(session->desc.recorder, world, &moment->recorded_input,
                                  &moment->recorded_commands);
    weft_step(world, (float)session->desc.step_seconds);
    return keep_world(session) && !weft_failure(world);
}

bool weftp_return_to(weftp_Session *session, uint64_t steps) {
    /* A restore from far away drops what waits. */
    weftp_collect_commands(session->world, &session->commands);
    for (; session->last_moment > steps; session->last_moment--)
        release(session, session->last_moment);
    return weftp_had_memory(
        session, weft_snapshot_restore(weftp_moment(session, steps)->snapshot, session->world));
}

void weftp_forget_moments_before(weftp_Session *session, uint64_t steps) {
    assert(steps <= session->last_moment);
    for (; session->first_moment < steps; session->first_moment++)
        release(session, session->first_moment);
}

void weftp_confirm_moment(weftp_Session *session, uint64_t steps) {
    const weftp_SessionDesc *desc = &session->desc;
    const weftp_Moment *moment = weftp_moment(session, steps);
    if (desc->recorder)
        weftp_record_step(desc->recorder, (float)desc->step_seconds, &moment->recorded_input,
                          &moment->recorded_commands, &moment->hash);
    if (desc->confirmed) desc->confirmed(desc->context, steps, moment->hash);
}

weft_World *weftp_world_at(weftp_Session *session, uint64_t steps) {
    return weftp_create_twin(session->world, weftp_moment(session, steps)->snapshot);
}

/* Once for each field. Finding it takes a copy of the world, so a hook that writes in every step
 * is soon undone without a look. */
static void name_edit(weftp_Session *session) {
    enum { MOST_LOOKS = 32 };
    if (session->edits_undone++ >= MOST_LOOKS) return;
    weft_World *before = weftp_world_at(session, session->last_moment);
    weft_Difference first;
    if (before && weft_worlds_differ(session->world, before, &first)) {
        uint64_t key = weftp_checksum(first.field, strlen(first.field), (uintptr_t)first.name) | 1;
        if (!weftp_table_find(&session->complaints, key, 1))
            weft_warn(session->world,
                      "online, only steps may change the world, so a hook's write was undone: %s. "
                      "Send a command instead",
                      first.message);
        weftp_table_put(&session->complaints, key, "", 1);
    }
    weft_world_destroy(before);
}

void weftp_undo_edits(weftp_Session *session, weft_Bytes *singletons) {
    const weftp_Moment *moment = weftp_moment(session, session->last_moment);
    weft_Bytes *now = singletons ? singletons : &session->spare;
    bool packed = weftp_pack_singletons(session->world, now);
    bool changed = !packed || !weftp_same_bytes(now, &moment->singletons);
    if (changed && moment->singletons.size)
        weftp_unpack_singletons(session->world, &moment->singletons, false);
    if (!packed && singletons)
        weft_fail(session->world,
                  "an input singleton holds what cannot be saved, or they pass %d bytes",
                  WEFTP_SINGLETON_BYTES);
    if (!packed || !changed) now->size = 0;
    if (weft_world_hash(session->world) == moment->hash) return;
    name_edit(session);
    weftp_return_to(session, session->last_moment);
}

void weftp_free_moments(weftp_Session *session) {
    for (weftp_Moment *each = session->moments; each < session->moments + WEFTP_MOST_MOMENTS;
         each++) {
        weft_snapshot_destroy(each->snapshot);
        weftp_free_step_input(&each->input);
        weft_bytes_free(&each->singletons);
        weft_bytes_free(&each->recorded_input);
        weft_bytes_free(&each->recorded_commands);
    }
    for (size_t i = 0; i < session->spare_snapshots.count; i++)
        weft_snapshot_destroy(session->spare_snapshots.items[i]);
    free(session->spare_snapshots.items);
}
