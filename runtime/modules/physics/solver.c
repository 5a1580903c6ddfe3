/* Laying out the batches, and running the substeps. */
#define KERNEL weftp_kernel
#include "solver_kernel.h"

#include <weft/module.h>

void weftp_clear_solver(Solver *solver) {
    solver->bodies.count = solver->constraints.count = solver->bouncy.count = 0;
    solver->graph.groups.count = 0;
}

bool weftp_lay_out_batches(weftp_Heap *heap, Solver *solver) {
    uint32_t batches = 0, points = 0, spare = (uint32_t)solver->bodies.count;
    for (size_t i = 0; i < solver->graph.groups.count; i++) {
        ConstraintGroup *group = &solver->graph.groups.items[i];
        group->first_batch = batches;
        group->first_point = points;
        batches += batches_in(group);
        points += batches_in(group) * points_in(group);
    }
    if (heap->exhausted || !weftp_order_graph(heap, &solver->graph) ||
        !WEFTP_RESIZE(heap, solver->batches, batches) ||
        !WEFTP_RESIZE(heap, solver->points, points) ||
        !WEFTP_RESIZE(heap, solver->displacements, spare + 1) ||
        !WEFTP_RESERVE(heap, solver->velocities, spare + 1))
        return false;
    memset(solver->displacements.items, 0, (spare + 1) * sizeof(Motion));
    solver->velocities.items[spare] = (Motion){0};
    for (size_t i = 0; i < solver->graph.groups.count; i++) {
        const ConstraintGroup *group = &solver->graph.groups.items[i];
        if (group->count % LANES == 0) continue;
        uint32_t last = group->count / LANES;
        Batch *batch = memset(&solver->batches.items[group->first_batch + last], 0, sizeof *batch);
        memset(&solver->points.items[group->first_point + last * points_in(group)], 0,
               points_in(group) * sizeof(BatchPoint));
        for (int lane = 0; lane < LANES; lane++) batch->a[lane] = batch->b[lane] = spare;
    }
    return true;
}

/* A damped spring whose frequency is a share of the substep rate, in the form that an
 * implicit step takes. */
static Softness make_softness(float share, float substep) {
    float phase = 2 * WEFT_PI * share, resistance = 2 * CONTACT_DAMPING_RATIO + phase;
    float stiffness = phase * resistance;
    return (Softness){phase / (substep * resistance), stiffness / (1 + stiffness)};
}

typedef struct Job {
    Kernel *kernel;
    Solver *solver;
    const ConstraintGroup *group;
    Pass pass;
    uint32_t tasks;
} Job;

static void run_task(void *context, size_t task, int worker) {
    (void)worker;
    const Job *job = context;
    uint64_t batches = batches_in(job->group);
    job->kernel(job->solver, job->group, job->pass, (uint32_t)(batches * task / job->tasks),
                (uint32_t)(batches * (task + 1) / job->tasks));
}

static void run_colours(const weft_World *world, Solver *solver, Pass pass) {
    Job job = {weft_use_avx2(world) ? weftp_kernel_avx2 : weftp_kernel, solver, NULL, pass, 0};
    for (size_t i = 0; i < solver->graph.order.count; i++) {
        job.group = &solver->graph.groups.items[solver->graph.order.items[i]];
        job.tasks = batches_in(job.group) / BATCHES_PER_TASK;
        if (job.tasks > 1)
            weft_parallel_for(world, job.tasks, run_task, &job);
        else
            job.kernel(solver, job.group, pass, 0, batches_in(job.group));
    }
}

static void integrate_velocities(float *WEFT_RESTRICT velocity, const float *WEFT_RESTRICT updates,
                                 size_t bodies) {
    for (size_t body = 0; body < bodies; body++, velocity += 4, updates += 8)
        for (int i = 0; i < 4; i++) velocity[i] = (velocity[i] + updates[i]) * updates[4 + i];
}

static void integrate_displacements(float *WEFT_RESTRICT displacement,
                                    const float *WEFT_RESTRICT velocity, size_t bodies,
                                    float seconds) {
    for (size_t body = 0; body < bodies; body++, displacement += 4, velocity += 4)
        for (int i = 0; i < 4; i++) displacement[i] += velocity[i] * seconds;
}

void weftp_run_solver(const weft_World *world, Solver *solver, int substeps) {
    size_t bodies = solver->bodies.count;
    solver->softness[false] = make_softness(CONTACT_FREQUENCY, solver->substep);
    solver->softness[true] = make_softness(ANCHORED_CONTACT_FREQUENCY, solver->substep);
    float *velocities = (float *)solver->velocities.items;
    run_colours(world, solver, PASS_PREPARE);
    for (int i = 0; i < substeps; i++) {
        integrate_velocities(velocities, (const float *)solver->velocity_updates.items, bodies);
        run_colours(world, solver, PASS_WARM_START);
        run_colours(world, solver, PASS_SOLVE);
        integrate_displacements((float *)solver->displacements.items, velocities, bodies,
                                solver->substep);
        run_colours(world, solver, PASS_RELAX);
    }
}

void weftp_release_solver(weftp_Heap *heap, Solver *solver) {
    WEFTP_RELEASE(heap, solver->bodies);
    WEFTP_RELEASE(heap, solver->velocities);
    WEFTP_RELEASE(heap, solver->displacements);
    WEFTP_RELEASE(heap, solver->velocity_updates);
    WEFTP_RELEASE(heap, solver->constraints);
    WEFTP_RELEASE(heap, solver->graph.groups);
    WEFTP_RELEASE(heap, solver->graph.order);
    WEFTP_RELEASE(heap, solver->bouncy);
    WEFTP_RELEASE(heap, solver->batches);
    WEFTP_RELEASE(heap, solver->points);
}
