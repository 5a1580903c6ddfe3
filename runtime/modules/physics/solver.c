/* Running the substeps. Each member of the crew takes the bodies and the batches of its strip. */
#include "constraints.h"
#include "integrate.h"
#include "joint.h"
#include "kernels.h"

typedef struct Job {
    PhysicsWorld *physics;
    void (*on_chunk)(PhysicsWorld *physics, size_t first);
    Pass pass;
    uint32_t colour;
} Job;

static void load_body(PhysicsWorld *physics, size_t index, uint32_t id) {
    Solver *solver = &physics->solver;
    const Body *body = body_at(physics, id);
    if (body->flags & IS_DYNAMIC) physics->nodes.items[id] = (GraphNode){0, 0, (uint32_t)index};
    solver->velocities.items[index] = velocity_of(physics, id);
    solver->updates.items[index] = velocity_update_of(physics, id);
    solver->masses.items[index] = (SolverMass){body->inverse_mass, body->inverse_inertia, 0, 0};
    if (!(body->flags & IS_JOINTED)) return;
    /* A spring that swings within a substep would shake the body ever harder. */
    float least_inertia =
        STEADYING_INERTIA * solver->substep * solver->substep * physics->notes.items[id].stiffness;
    if (least_inertia * body->inverse_inertia > 1)
        solver->masses.items[index].inverse_inertia = 1 / least_inertia;
    float angle = solver->masses.items[index].angle = angle_of(physics, id);
    bool keeps_turn = !(collider_flags(physics, id) & IS_ROUND);
    solver->frames.items[index] =
        (SolverFrame){pivot_of(physics, id), keeps_turn ? turn_of(physics, id) : rotation(angle)};
}

static void load_world(Solver *solver, size_t index) {
    solver->velocities.items[index] = (Motion){0};
    solver->updates.items[index] = (VelocityUpdate){0};
    solver->masses.items[index] = (SolverMass){0};
    solver->frames.items[index] = (SolverFrame){{0, 0}, {1, 0}};
}

/* `unpushed` is the velocity before the constraints of the last substep, and becomes this one's. */
static void integrate_velocities(float *WEFT_RESTRICT velocity, float *WEFT_RESTRICT unpushed,
                                 const float *WEFT_RESTRICT updates) {
    for (size_t body = 0; body < BODIES_PER_CHUNK;
         body++, velocity += 4, unpushed += 4, updates += 8) {
        for (int i = 0; i < 4; i++) {
            float pushed = velocity[i] - unpushed[i];
            unpushed[i] = (velocity[i] + updates[i]) * updates[4 + i];
            velocity[i] = unpushed[i] + pushed;
        }
    }
}

static void begin_substep(PhysicsWorld *physics, size_t first) {
    const Solver *solver = &physics->solver;
    integrate_velocities((float *)(solver->velocities.items + first),
                         (float *)(solver->free_velocities.items + first),
                         (const float *)(solver->updates.items + first));
}

static void begin_first_substep(PhysicsWorld *physics, size_t first) {
    Solver *solver = &physics->solver;
    for (size_t index = first; index < first + BODIES_PER_CHUNK; index++) {
        uint32_t id = solver->rows.items[index];
        if (id == NONE)
            load_world(solver, index);
        else
            load_body(physics, index, id);
    }
    memset(solver->displacements.items + first, 0, BODIES_PER_CHUNK * sizeof(Motion));
    memcpy(solver->free_velocities.items + first, solver->velocities.items + first,
           BODIES_PER_CHUNK * sizeof(Motion));
    begin_substep(physics, first);
}

static void advance_displacements(float *WEFT_RESTRICT displacement,
                                  const float *WEFT_RESTRICT velocity, float seconds) {
    for (size_t i = 0; i < 4 * (size_t)BODIES_PER_CHUNK; i++)
        displacement[i] += velocity[i] * seconds;
}

static void integrate_displacements(PhysicsWorld *physics, size_t first) {
    const Solver *solver = &physics->solver;
    advance_displacements((float *)(solver->displacements.items + first),
                          (const float *)(solver->velocities.items + first), solver->substep);
}

static void chunks_part(void *context, int member) {
    const Job *job = context;
    const Solver *solver = &job->physics->solver;
    for (size_t chunk = 0; chunk < solver->strip_of_chunk.count; chunk++)
        if (solver->strip_of_chunk.items[chunk] == member)
            job->on_chunk(job->physics, chunk * BODIES_PER_CHUNK);
}

static void run_on_bodies(PhysicsWorld *physics, void (*on_chunk)(PhysicsWorld *, size_t)) {
    weftp_crew_run(&physics->crew, chunks_part, &(Job){.physics = physics, .on_chunk = on_chunk});
}

/* A batch at a time, so that the kernel finds it in the cache. */
static void exchange_joints(const PhysicsWorld *physics, GroupPass group) {
    const Solver *solver = &physics->solver;
    const Joint *joints = physics->joints.list.items;
    uint32_t count = group.count;
    for (group.count = 1; count-- > 0; group.plans++) {
        const BatchPlan *plan = &solver->graph.plans.items[*group.plans];
        if (group.pass == PASS_PREPARE) {
            weftp_fill_joint_batch(solver, joints, plan, group.kind, group.batches);
            kernels_of(physics)->solve_joints(solver, &group);
        } else {
            weftp_read_joint_batch(solver, joints, plan, group.kind, group.batches);
        }
        group.batches = (char *)group.batches + batch_size(group.kind);
    }
}

static void run_groups(const PhysicsWorld *physics, Pass pass, uint32_t colour, uint32_t strip) {
    const Solver *solver = &physics->solver;
    const ConstraintGraph *graph = &solver->graph;
    const ConstraintGroup *group = &graph->groups.items[first_group(graph, colour, strip)];
    for (ConstraintKind kind = 0; kind < CONSTRAINT_KINDS; kind++, group++) {
        if (!group->count) continue;
        GroupPass job = {pass,
                         kind,
                         colour >= DYNAMIC_COLOURS && colour < GRAPH_COLOURS,
                         solver->batches.items + group->first_line,
                         graph->plan_of_batch.items + group->first_batch,
                         batches_in(group)};
        if (!is_joint(kind))
            kernels_of(physics)->solve_contacts(solver, &job);
        else if (pass == PASS_PREPARE || pass == PASS_STORE)
            exchange_joints(physics, job);
        else
            kernels_of(physics)->solve_joints(solver, &job);
    }
}

static void colour_part(void *context, int member) {
    const Job *job = context;
    run_groups(job->physics, job->pass, job->colour, (uint32_t)member);
}

static void store_part(void *context, int member) {
    const PhysicsWorld *physics = context;
    EACH_BIT (colour, physics->solver.graph.colours)
        run_groups(physics, PASS_STORE, (uint32_t)colour, (uint32_t)member);
}

static void run_pass(PhysicsWorld *physics, Pass pass) {
    const ConstraintGraph *graph = &physics->solver.graph;
    for (uint32_t colour = GRAPH_COLOURS, end = colour_count(graph); colour < end; colour++)
        run_groups(physics, pass, colour, 0);
    if (pass == PASS_STORE) {
        weftp_crew_run(&physics->crew, store_part, physics);
        return;
    }
    EACH_BIT (colour, graph->colours)
        weftp_crew_run(&physics->crew, colour_part, &(Job){physics, NULL, pass, (uint32_t)colour});
}

static bool reserve(weftp_Heap *heap, Solver *solver) {
    size_t bodies = solver->rows.count;
    return WEFTP_RESERVE_ALIGNED(heap, solver->batches, solver->batches.count) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->velocities, bodies) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->free_velocities, bodies) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->displacements, bodies) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->updates, bodies) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->masses, bodies) &&
           WEFTP_RESERVE_ALIGNED(heap, solver->frames, bodies);
}

void weftp_run_solver(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    if (physics->heap.exhausted || !solver->graph.plans.count || !reserve(&physics->heap, solver))
        return;
    float rate = solver->per_substep, substep = solver->substep;
    solver->contact_softness[false] =
        make_softness(CONTACT_FREQUENCY * rate, CONTACT_DAMPING_RATIO, substep);
    solver->contact_softness[true] =
        make_softness(ANCHORED_CONTACT_FREQUENCY * rate, CONTACT_DAMPING_RATIO, substep);
    solver->joint_softness = make_softness(JOINT_FREQUENCY * rate, JOINT_DAMPING_RATIO, substep);
    solver->collisions = physics->contacts.collisions.items;
    solver->contacts = physics->contacts.current.items;
    for (int i = 0; i < physics->substeps; i++) {
        run_on_bodies(physics, i ? begin_substep : begin_first_substep);
        if (!i) run_pass(physics, PASS_PREPARE);
        run_pass(physics, PASS_SOLVE);
        run_on_bodies(physics, integrate_displacements);
        run_pass(physics, PASS_RELAX);
    }
    run_pass(physics, PASS_STORE);
}

void weftp_release_solver(weftp_Heap *heap, Solver *solver) {
    WEFTP_RELEASE(heap, solver->rows);
    WEFTP_RELEASE_ALIGNED(heap, solver->velocities);
    WEFTP_RELEASE_ALIGNED(heap, solver->free_velocities);
    WEFTP_RELEASE_ALIGNED(heap, solver->displacements);
    WEFTP_RELEASE_ALIGNED(heap, solver->updates);
    WEFTP_RELEASE_ALIGNED(heap, solver->masses);
    WEFTP_RELEASE_ALIGNED(heap, solver->frames);
    WEFTP_RELEASE(heap, solver->strip_of_chunk);
    WEFTP_RELEASE(heap, solver->graph.groups);
    WEFTP_RELEASE(heap, solver->graph.plans);
    WEFTP_RELEASE(heap, solver->graph.plan_of_batch);
    WEFTP_RELEASE_ALIGNED(heap, solver->batches);
}
