/* A step: the systems in the order that the generator chose, then the tidy.
 *
 * Threads never change a result, so the clock may decide when to use them: only for a stage whose
 * work, when last measured, was worth waking the workers. */
#include "core.h"

static const double WORTH_THREADS = 150e-6; /* seconds */

/* Before anything is measured, a world this large is taken to be worth threads. */
enum { PRESUMED_BUSY = 4096 };

static bool holds(const weft_World *world, const weft_Condition *condition) {
    const char *field = (const char *)world->arrays[condition->singleton].items + condition->offset;
    uint32_t value = *field != 0;
    if (condition->size == sizeof value) memcpy(&value, field, sizeof value);
    for (uint32_t i = 0; i < condition->values.count; i++)
        if (condition->values.ids[i] == value) return true;
    return false;
}

bool weftp_begin_system(weft_World *world, uint32_t index, weft_Call *call) {
    const weft_System *system = &world->schema->systems[index];
    call->first = 0;
    call->end = world->page_count;
    if (system->handles) {
        call->first = world->events_seen[index];
        call->end = world->events_seen[index] = world->arrays[system->handles].count;
        assert(call->first <= call->end);
        if (call->first == call->end) return false;
    }
    for (uint32_t i = 0; i < system->condition_count; i++)
        if (!holds(world, &system->conditions[i])) return false;
    if (system->watch_count) weftp_mark_changes(world, system);
    return true;
}

static void run_in_order(weft_World *world, uint32_t first, uint32_t end, weft_Call *call) {
    weftp_Host *host = world->host;
    for (uint32_t index = first; index < end; index++) {
        const weft_System *system = &world->schema->systems[index];
        double start = host->profiling ? weft_clock() : 0;
        if (weftp_begin_system(world, index, call)) {
            host->running[0] = system;
            system->run(call);
            if (system->watch_count) weftp_forget_changes(world, system);
        }
        if (host->profiling) host->timing[index].total_seconds += weft_clock() - start;
    }
    host->running[0] = NULL;
}

static void run_by_stages(weft_World *world, uint32_t first, uint32_t end, weft_Call *call) {
    while (first < end) {
        const weft_System *system = &world->schema->systems[first];
        double *seconds = &world->host->timing[first].stage_seconds;
        bool busy = *seconds > 0 ? *seconds >= WORTH_THREADS : world->entity_count >= PRESUMED_BUSY;
        if (system->stage_end == first + 1 && !system->splits) {
            run_in_order(world, first, first + 1, call);
        } else if (!busy || !weftp_run_stage_in_parallel(world, first, call->dt)) {
            double start = weft_clock();
            run_in_order(world, first, system->stage_end, call);
            *seconds = weft_clock() - start;
        }
        first = system->stage_end;
    }
}

/* A small world is not even timed at most steps. */
static void run_systems(weft_World *world, uint32_t first, uint32_t end, weft_Call *call) {
    weftp_Host *host = world->host;
    bool busy = host->step_seconds >= WORTH_THREADS || world->entity_count >= PRESUMED_BUSY;
    if (host->desc.threads == 1 || host->profiling || (!busy && world->steps % 16 != 0)) {
        run_in_order(world, first, end, call);
        return;
    }
    double start = weft_clock();
    uint64_t parallel_before = host->parallel_stages;
    (busy ? run_by_stages : run_in_order)(world, first, end, call);
    host->step_seconds = weft_clock() - start;
    if (host->parallel_stages != parallel_before) host->step_seconds += WORTH_THREADS;
}

void weft_step(weft_World *world, float dt) {
    if (world->host->stepping) {
        weft_fail(world, "weft_step was called from a system");
        return;
    }
    const uint32_t *starts = world->schema->phase_starts;
    weft_Call call = {.world = world, .outbox = &world->outbox, .dt = dt};
    world->host->stepping = true;
    run_systems(world, starts[world->steps ? WEFT_PHASE_INPUT : WEFT_PHASE_STARTUP],
                starts[WEFT_PHASE_DRAW], &call);
    weftp_drop_seen_events(world);
    weftp_tidy(world);
    world->host->stepping = false;
    world->steps++;
}

void weft_run_phase(const weft_World *world, weft_Phase phase, weft_Canvas *canvas, float dt) {
    if (phase != WEFT_PHASE_DRAW && phase != WEFT_PHASE_UI) return;
    /* The generator lets these systems only read. */
    weft_Call call = {.world = (weft_World *)world, .canvas = canvas, .dt = dt};
    const uint32_t *starts = world->schema->phase_starts;
    run_in_order(call.world, starts[phase], starts[phase + 1], &call);
}

bool weft_stepping(const weft_World *world) { return world->host->stepping; }
