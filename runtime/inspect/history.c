#include "history.h"

#include "save/saving.h"

/* A huge world gets a shorter past, not one of rare moments. */
enum { LONGEST_STRIDE = 30 };

static weft_Snapshot **moment_at(weftp_History *history, size_t moment) {
    return &history->moments[(history->first + moment) % WEFTP_MOST_MOMENTS];
}

static weft_Snapshot *take_out(weftp_History *history, bool oldest) {
    weft_Snapshot *snapshot = *moment_at(history, oldest ? 0 : history->count - 1);
    history->first = (history->first + oldest) % WEFTP_MOST_MOMENTS;
    history->count--;
    history->bytes -= weftp_snapshot_size(snapshot);
    return snapshot;
}

static void mark(weftp_History *history, const weft_World *world, size_t moment) {
    history->current = moment;
    history->step = weft_step_count(world);
    history->timeline = weft_timeline(world);
    history->edited = false;
}

static bool is_due(const weftp_History *history, const weft_World *world, bool exactly) {
    if (!history->count || history->timeline != weft_timeline(world)) return true;
    uint64_t steps = weft_step_count(world) - history->step;
    if (exactly) return steps || history->edited;
    size_t stride = history->bytes / history->count / (history->budget / WEFTP_MOST_MOMENTS + 1);
    return steps > stride || steps >= LONGEST_STRIDE;
}

void weftp_history_note(weftp_History *history, const weft_World *world, bool exactly) {
    if (!is_due(history, world, exactly)) return;
    while (history->count > history->current + 1) weft_snapshot_destroy(take_out(history, false));
    bool full =
        history->count == WEFTP_MOST_MOMENTS ||
        (history->count && history->bytes + history->bytes / history->count > history->budget);
    weft_Snapshot *snapshot = full ? take_out(history, true) : weft_snapshot_create();
    if (!snapshot || !weft_snapshot_take(snapshot, world)) {
        weft_snapshot_destroy(snapshot);
        weftp_history_clear(history);
        return;
    }
    *moment_at(history, history->count++) = snapshot;
    history->bytes += weftp_snapshot_size(snapshot);
    while (history->bytes > history->budget && history->count > 1)
        weft_snapshot_destroy(take_out(history, true));
    mark(history, world, history->count - 1);
}

bool weftp_history_seek(weftp_History *history, weft_World *world, size_t moment) {
    if (moment >= history->count || !weft_snapshot_restore(*moment_at(history, moment), world))
        return false;
    weft_forget_future(world);
    mark(history, world, moment);
    return true;
}

void weftp_history_clear(weftp_History *history) {
    while (history->count) weft_snapshot_destroy(take_out(history, false));
    history->current = 0;
}
