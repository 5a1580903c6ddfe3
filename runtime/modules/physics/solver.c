/* Colouring contacts, and running the substeps. */
#define KERNEL weftp_kernel
#include "solver_kernel.h"

#include <weft/module.h>

/* Contacts with something immovable take the last colours: solved last, they have the final say,
 * and a crowd cannot press a body into a wall. Spare colours, for bodies with more contacts than
 * there are bits, come first of all. */

void weftp_clear_solver(Solver *solver) {
    solver->bodies.count = solver->velocities.count = solver->drives.count = 0;
    solver->constraints.count = solver->runs.count = 0;
}

void weftp_colour(weftp_Heap *heap, Solver *solver, Constraint *constraint) {
    SolverBody *a = &solver->bodies.items[constraint->a], *b = &solver->bodies.items[constraint->b];
    bool anchored = a->inverse_mass == 0 || b->inverse_mass == 0;
    uint64_t anchored_colours = UINT64_MAX << DYNAMIC_COLOURS;
    uint64_t open = ~(a->colours | b->colours) & (anchored ? anchored_colours : ~anchored_colours);
    uint32_t colour;
    if (open) {
        colour = weftp_lowest_bit(open);
        a->colours |= weftp_bit(colour);
        b->colours |= weftp_bit(colour);
    } else {
        uint32_t spare = a->overflow > b->overflow ? a->overflow : b->overflow;
        a->overflow = b->overflow = spare + 1;
        colour = GRAPH_COLOURS + spare;
    }
    constraint->run = 2 * colour + constraint->points - 1;
    while (solver->runs.count <= constraint->run) {
        size_t index = solver->runs.count;
        Run run = {.points = (uint8_t)(1 + index % 2),
                   .anchored = index / 2 >= DYNAMIC_COLOURS && index / 2 < GRAPH_COLOURS};
        if (!WEFTP_PUSH(heap, solver->runs, run)) return;
    }
    constraint->place = solver->runs.items[constraint->run].contacts++;
}

bool weftp_lay_out_batches(weftp_Heap *heap, Solver *solver) {
    uint32_t batches = 0, points = 0, idle = (uint32_t)solver->bodies.count;
    for (size_t i = 0; i < solver->runs.count; i++) {
        Run *run = &solver->runs.items[i];
        run->first_batch = batches;
        run->first_point = points;
        batches += batches_of(run);
        points += batches_of(run) * run->points;
    }
    if (heap->exhausted || !WEFTP_RESIZE(heap, solver->batches, batches) ||
        !WEFTP_RESIZE(heap, solver->points, points) ||
        !WEFTP_RESIZE(heap, solver->shifts, idle + 1) ||
        !WEFTP_RESERVE(heap, solver->velocities, idle + 1))
        return false;
    memset(solver->shifts.items, 0, (idle + 1) * sizeof(Motion));
    solver->velocities.items[idle] = (Motion){0};
    for (size_t i = 0; i < solver->runs.count; i++) {
        const Run *run = &solver->runs.items[i];
        if (run->contacts % LANES == 0) continue;
        uint32_t last = run->contacts / LANES;
        Batch *batch = memset(&solver->batches.items[run->first_batch + last], 0, sizeof *batch);
        memset(&solver->points.items[run->first_point + last * run->points], 0,
               run->points * sizeof(BatchPoint));
        for (int lane = 0; lane < LANES; lane++) batch->a[lane] = batch->b[lane] = idle;
    }
    return true;
}

/* A damped spring whose frequency is a share of the substep rate, in the form that an implicit
 * step takes. */
static Softness spring(float share, float substep) {
    const float damping_ratio = 3;
    float phase = 2 * WEFT_PI * share, resistance = 2 * damping_ratio + phase;
    float stiffness = phase * resistance;
    return (Softness){phase / (substep * resistance), stiffness / (1 + stiffness)};
}

typedef struct Job {
    Kernel *kernel;
    Solver *solver;
    const Run *run;
    Pass pass;
    uint32_t tasks;
} Job;

static void run_task(void *context, size_t task, int worker) {
    (void)worker;
    const Job *job = context;
    uint64_t batches = batches_of(job->run);
    job->kernel(job->solver, job->run, job->pass, (uint32_t)(batches * task / job->tasks),
                (uint32_t)(batches * (task + 1) / job->tasks));
}

static void run_colours(const weft_World *world, Solver *solver, Pass pass) {
    Job job = {weft_use_avx2(world) ? weftp_kernel_avx2 : weftp_kernel, solver, NULL, pass, 0};
    for (size_t i = 0; i < solver->order.count; i++) {
        job.run = &solver->runs.items[solver->order.items[i]];
        job.tasks = batches_of(job.run) / BATCHES_PER_TASK;
        if (job.tasks > 1)
            weft_parallel_for(world, job.tasks, run_task, &job);
        else
            job.kernel(solver, job.run, pass, 0, batches_of(job.run));
    }
}

static void drive(float *WEFT_RESTRICT velocity, const float *WEFT_RESTRICT drives, size_t bodies) {
    for (size_t body = 0; body < bodies; body++, velocity += 4, drives += 8)
        for (int i = 0; i < 4; i++) velocity[i] = (velocity[i] + drives[i]) * drives[4 + i];
}

static void travel(float *WEFT_RESTRICT shift, const float *WEFT_RESTRICT velocity, size_t bodies,
                   float seconds) {
    for (size_t body = 0; body < bodies; body++, shift += 4, velocity += 4)
        for (int i = 0; i < 4; i++) shift[i] += velocity[i] * seconds;
}

void weftp_run_solver(const weft_World *world, weftp_Heap *heap, Solver *solver, int substeps) {
    size_t bodies = solver->bodies.count, runs = solver->runs.count;
    solver->order.count = 0;
    for (size_t i = 0; i < runs; i++) {
        uint32_t run =
            (uint32_t)(runs > 2 * (size_t)GRAPH_COLOURS ? (i + 2 * (size_t)GRAPH_COLOURS) % runs
                                                        : i);
        if (solver->runs.items[run].contacts && !WEFTP_PUSH(heap, solver->order, run)) return;
    }
    solver->softness[false] = spring(0.25f, solver->substep);
    solver->softness[true] = spring(0.5f, solver->substep);
    float *velocities = (float *)solver->velocities.items;
    run_colours(world, solver, PASS_PREPARE);
    for (int i = 0; i < substeps; i++) {
        drive(velocities, (const float *)solver->drives.items, bodies);
        run_colours(world, solver, PASS_WARM_START);
        run_colours(world, solver, PASS_SOLVE);
        travel((float *)solver->shifts.items, velocities, bodies, solver->substep);
        run_colours(world, solver, PASS_RELAX);
    }
}

void weftp_release_solver(weftp_Heap *heap, Solver *solver) {
    WEFTP_RELEASE(heap, solver->bodies);
    WEFTP_RELEASE(heap, solver->velocities);
    WEFTP_RELEASE(heap, solver->shifts);
    WEFTP_RELEASE(heap, solver->drives);
    WEFTP_RELEASE(heap, solver->constraints);
    WEFTP_RELEASE(heap, solver->runs);
    WEFTP_RELEASE(heap, solver->order);
    WEFTP_RELEASE(heap, solver->batches);
    WEFTP_RELEASE(heap, solver->points);
}
