/* A step: the systems in the order that the generator chose, then the tidy. */
#include "tidy.h"
#include "values/visit.h"

/* Seconds. Timers are doubles, and after a longer step a sixtieth would be lost in them. */
static const float LONGEST_STEP = 1e9f;

static bool holds(const weft_World *world, const weft_Condition *condition) {
    const char *field = (const char *)world->arrays[condition->singleton].items + condition->offset;
    uint64_t value = weftp_get_bits(field, condition->size);
    for (uint32_t i = 0; i < condition->values.count; i++)
        if (condition->values.ids[i] == value) return true;
    return false;
}

static bool take_events(weft_World *world, uint32_t index, weft_Call *call) {
    uint32_t id = world->schema->systems[index].handles;
    call->first = world->events_seen[index];
    call->end = world->events_seen[index] = world->arrays[id].count;
    call->events = world->arrays[id].items;
    assert(call->first <= call->end);
    if (call->first == call->end) return false;
    return !weftp_store(world, id)->input ||
           (call->senders = world->schema->local->senders(world, id)) != NULL;
}

/* A local system sits out the steps that a rollback repeats. */
static bool begin_local(weft_World *world, uint32_t index, weft_Call *call) {
    if (world->schema->systems[index].handles)
        return world->schema->local->deliver_events(world, index, call);
    return !world->host->stepping || world->host->by_hand ||
           world->steps >= world->host->local_steps;
}

static WEFT_INLINE bool begin_system(weft_World *world, uint32_t index, weft_Call *call) {
    const weft_System *system = &world->schema->systems[index];
    call->first = 0;
    call->end = world->page_count;
    if (system->local ? !begin_local(world, index, call)
                      : system->handles && !take_events(world, index, call))
        return false;
    if (system->handles) {
        world->host->activities[index].events = call->events;
        world->host->activities[index].event_count = call->end;
    }
    for (uint32_t i = 0; i < system->condition_count; i++)
        if (!holds(world, &system->conditions[i])) return false;
    if (WEFT_RARELY(system->every) && !world->host->by_hand) {
        if (world->steps % system->every != 0) return false;
        call->dt *= (float)system->every;
    }
    if (system->watch_count) weftp_mark_changes(world, system);
    if (!system->planner || system->planner->begin(world, index, call)) return true;
    if (system->watch_count) weftp_forget_changes(world, system);
    return false;
}

bool weftp_begin_system(weft_World *world, uint32_t index, weft_Call *call) {
    return begin_system(world, index, call);
}

void weftp_end_system(weft_World *world, const weft_System *system) {
    if (system->watch_count) weftp_forget_changes(world, system);
    if (system->planner) system->planner->end(world, system);
}

static WEFT_NOINLINE void settle(weft_World *world, const weft_System *system) {
    bool checked = world->outbox.checks_stand_ins;
    if (world->outbox.next_edit) world->outbox.close_edits(world, &world->outbox);
    if (checked) weftp_verify_no_stand_ins(world, system);
    weftp_free(world, world->host->outgrown_queue);
    world->host->outgrown_queue = NULL;
}

static void run_in_order(weft_World *world, uint32_t first, uint32_t end, weft_Call *call) {
    weftp_Host *host = world->host;
    float dt = call->dt;
    for (uint32_t index = first; index < end; index++, call->dt = dt) {
        const weft_System *system = &world->schema->systems[index];
        double start = host->profiling ? weft_clock() : 0;
        if (begin_system(world, index, call)) {
            host->running[0] = system;
            if (system->planner)
                system->planner->run(system, call, 0);
            else
                system->run(call);
            if (system->watch_count || system->planner) weftp_end_system(world, system);
            if (world->outbox.next_edit || host->outgrown_queue) settle(world, system);
        }
        if (host->profiling) host->activities[index].total_seconds += weft_clock() - start;
    }
    host->running[0] = NULL;
}

static void run_stage(weft_World *world, uint32_t first, weft_Call *call) {
    double start = weft_clock(), seconds = 0;
    if (!weftp_is_worth_threads(world, first) ||
        !weftp_run_stage_in_parallel(world, first, call->dt, &seconds)) {
        run_in_order(world, first, world->schema->systems[first].stage_end, call);
        seconds = weft_clock() - start;
    }
    weftp_note_stage(world, first, seconds);
}

/* A small world is not even timed at most steps. */
static void run_systems(weft_World *world, uint32_t first, uint32_t end, weft_Call *call) {
    weftp_Host *host = world->host;
    bool busy = weftp_is_busy(world);
    if (host->desc.threads == 1 || host->profiling || (!busy && world->steps % 16 != 0)) {
        run_in_order(world, first, end, call);
        return;
    }
    double start = weft_clock();
    uint64_t parallel_before = host->parallel_stages;
    for (; first < end; first = world->schema->systems[first].stage_end) {
        const weft_System *system = &world->schema->systems[first];
        if (busy && (system->stage_end > first + 1 || system->splits))
            run_stage(world, first, call);
        else
            run_in_order(world, first, system->stage_end, call);
    }
    /* Threads may be what made it short. */
    host->step_seconds = host->parallel_stages == parallel_before ? weft_clock() - start : 1;
}

/* A frame timer's 0 / 0 must not stay in every timer for ever. */
static float sound_dt(weft_World *world, float dt) {
    if (dt >= 0 && dt <= LONGEST_STEP) return dt;
    if (!world->host->warned_of_dt)
        weft_warn(world, "a step was given a dt of %g, and ran with 0", (double)dt);
    world->host->warned_of_dt = true;
    return 0;
}

/* False, with a failure, inside a step. */
static bool begin_stepping(weft_World *world, const char *function) {
    if (world->host->stepping) {
        weft_fail(world, "%s was called from a %s", function,
                  world->host->running[0] ? "system" : "migrator");
        return false;
    }
    world->host->stepping = true;
    if (world->host->commands) world->schema->local->admit_commands(world);
    return true;
}

static void prepare_modules(weft_World *world) {
    for (uint32_t i = 0; i < world->schema->module_count; i++)
        if (world->schema->modules[i].prepare) world->schema->modules[i].prepare(world);
}

void weft_step(weft_World *world, float dt) {
    if (!begin_stepping(world, "weft_step")) return;
    const uint32_t *starts = world->schema->phase_starts;
    weft_Call call = {.world = world, .outbox = &world->outbox, .dt = sound_dt(world, dt)};
    if (!world->steps) {
        prepare_modules(world);
        run_systems(world, starts[WEFT_PHASE_STARTUP], starts[WEFT_PHASE_INPUT], &call);
    }
    prepare_modules(world);
    run_systems(world, starts[WEFT_PHASE_INPUT], starts[WEFT_PHASE_DRAW], &call);
    weftp_drop_seen_events(world);
    weftp_tidy(world);
    world->last_step_began = weftp_epoch(world);
    weftp_end_loans(world);
    world->host->stepping = false;
    world->steps++;
    if (world->steps > world->host->local_steps) world->host->local_steps = world->steps;
}

bool weftp_run_by_hand(weft_World *world, uint32_t index, float dt) {
    if (!begin_stepping(world, "weft_run_system")) return false;
    weft_Call call = {.world = world, .outbox = &world->outbox, .dt = sound_dt(world, dt)};
    prepare_modules(world);
    world->host->by_hand = true;
    run_in_order(world, index, index + 1, &call);
    world->host->by_hand = world->host->stepping = false;
    world->loans++; /* it may have written anything */
    return true;
}

void weft_run_phase(const weft_World *world, weft_Phase phase, weft_Canvas *canvas, float dt) {
    if (phase != WEFT_PHASE_DRAW && phase != WEFT_PHASE_UI) return;
    /* The generator lets these systems write only local data, and send only commands. */
    weft_Call call = {(weft_World *)world, (weft_Outbox *)&world->outbox, canvas, .dt = dt};
    const uint32_t *starts = world->schema->phase_starts;
    run_in_order(call.world, starts[phase], starts[phase + 1], &call);
}

bool weft_stepping(const weft_World *world) { return world->host->stepping; }
