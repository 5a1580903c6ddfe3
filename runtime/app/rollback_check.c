#include "rollback_check.h"

#include <stdlib.h>

#include "save/whole.h"

/* This often it goes back through a save, as a player who joins does. */
enum { STEPS_BETWEEN_SAVES = 50 };

/* One step, as it first ran. */
typedef struct Step {
    weft_Bytes input; /* each a store's id, a sender and a value */
    weft_Snapshot *after;
    uint64_t hash;
} Step;

struct weftp_RollbackCheck {
    weft_World *world;
    size_t depth;
    uint64_t first, end; /* the kept steps, of its own count. The first is only gone back to */
    uint64_t checks, hash_without_input;
    bool has_warned;
    weft_Bytes save, waiting;
    weft_Snapshot *loaded;
    Step steps[]; /* depth + 1 of them, round and round */
};

static Step *step_at(weftp_RollbackCheck *check, uint64_t number) {
    return &check->steps[number % (check->depth + 1)];
}

weftp_RollbackCheck *weftp_open_rollback_check(weft_World *world, size_t depth) {
    weftp_RollbackCheck *check = calloc(1, sizeof *check + (depth + 1) * sizeof(Step));
    if (!check) return NULL;
    check->world = world;
    check->depth = depth;
    bool made = (check->loaded = weft_snapshot_create()) != NULL;
    for (size_t i = 0; i <= depth; i++)
        made &= (check->steps[i].after = weft_snapshot_create()) != NULL;
    if (made) return check;
    weftp_close_rollback_check(check);
    return NULL;
}

void weftp_close_rollback_check(weftp_RollbackCheck *check) {
    if (!check) return;
    for (size_t i = 0; i <= check->depth; i++) {
        weft_snapshot_destroy(check->steps[i].after);
        weft_bytes_free(&check->steps[i].input);
    }
    weft_snapshot_destroy(check->loaded);
    weft_bytes_free(&check->save);
    weft_bytes_free(&check->waiting);
    free(check);
}

static bool out_of_memory(weft_Error *error) {
    return weft_error(error, "out of memory for --check-rollback");
}

static bool keep_world(weftp_RollbackCheck *check, weft_Error *error) {
    Step *step = step_at(check, check->end++);
    if (check->end - check->first > check->depth + 1) check->first++;
    step->hash = weft_world_hash(check->world);
    check->hash_without_input = weftp_hash_without_input(check->world);
    return weft_snapshot_take(step->after, check->world) || out_of_memory(error);
}

/* An edit cannot be run again, so the check starts afresh after it. */
static void warn_of_edit(weftp_RollbackCheck *check) {
    weft_World *before = weftp_create_twin(check->world, step_at(check, check->end - 1)->after);
    weft_Bytes input = {0};
    weft_Difference first;
    if (before && weftp_copy_input(check->world, &input)) weftp_paste_input(before, &input);
    if (before && weft_worlds_differ(check->world, before, &first))
        weft_warn(check->world, "online, this change between two steps would be undone: %s",
                  first.message);
    weft_world_destroy(before);
    weft_bytes_free(&input);
    check->has_warned = true;
}

bool weftp_note_step_input(weftp_RollbackCheck *check, weft_Error *error) {
    bool edited = check->end && weftp_hash_without_input(check->world) != check->hash_without_input;
    if (edited && !check->has_warned) warn_of_edit(check);
    if (edited) check->first = check->end;
    if (check->first == check->end && !keep_world(check, error)) return false;
    return weftp_copy_input(check->world, &step_at(check, check->end)->input) ||
           out_of_memory(error);
}

/* By way of another world, so that the game's own sees only a restore. */
static bool pass_through_save(weftp_RollbackCheck *check, const weft_Snapshot *from,
                              weft_Error *error) {
    weft_World *twin = weftp_create_twin(check->world, from);
    out_of_memory(error);
    bool done = twin && weftp_write_whole_world(twin, &check->save, error) &&
                weftp_read_whole_world(twin, &check->save, "--check-rollback", error) &&
                weft_snapshot_take(check->loaded, twin);
    weft_world_destroy(twin);
    return done;
}

static bool report(weftp_RollbackCheck *check, const Step *step, bool saved, weft_Error *error) {
    weft_World *original = weftp_create_twin(check->world, step->after);
    weft_Difference first = {.message = "its hash"};
    if (original) weft_worlds_differ(check->world, original, &first);
    weft_world_destroy(original);
    return weft_error(error, "step %llu differs after a %s: %s the first time",
                      (unsigned long long)weft_step_count(check->world),
                      saved ? "save" : "rollback", first.message);
}

bool weftp_check_rollback(weftp_RollbackCheck *check, float dt, weft_Error *error) {
    weft_World *world = check->world;
    if (!keep_world(check, error)) return false;
    const weft_Snapshot *start = step_at(check, check->first)->after;
    bool saves = ++check->checks % STEPS_BETWEEN_SAVES == 0;
    if (saves && !pass_through_save(check, start, error)) return false;
    /* With it go the commands that local systems have just sent. */
    if (!weftp_copy_input(world, &check->waiting) ||
        !weft_snapshot_restore(saves ? check->loaded : start, world))
        return out_of_memory(error);
    for (uint64_t number = check->first + 1; number < check->end; number++) {
        const Step *step = step_at(check, number);
        if (!weftp_paste_input(world, &step->input)) return out_of_memory(error);
        weft_step(world, dt);
        if (weft_world_hash(world) != step->hash) return report(check, step, saves, error);
    }
    return weftp_paste_input(world, &check->waiting) || out_of_memory(error);
}
