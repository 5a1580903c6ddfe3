/* Building the constraint graph, and laying out its batches. */
#include "constraints.h"

#include <stdlib.h>

#include "contact.h"
#include "joint.h"

static int by_value(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* A dynamic body of the n-th constraint, or NONE. */
static uint32_t sample_body(const PhysicsWorld *physics, size_t n) {
    if (n < physics->joints.list.count) return physics->joints.list.items[n].a;
    const Edge *edge = &physics->contacts.edges.items[n - physics->joints.list.count];
    return !(edge->traits & EDGE_TO_SOLVE)    ? NONE
           : edge->traits & EDGE_A_IS_DYNAMIC ? edge->a
                                              : edge->b;
}

/* Across the longer way, so that each strip has about as many constraints. */
static void cut_strips(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    size_t total = physics->joints.list.count + physics->contacts.edges.count, count = 0;
    size_t strips = solver->graph.strips;
    float along[2][STRIP_SAMPLES];
    Bounds all = no_bounds();
    for (uint64_t i = 0; strips > 1 && i < STRIP_SAMPLES; i++) {
        uint32_t body = sample_body(physics, (size_t)(total * i / STRIP_SAMPLES));
        if (body == NONE) continue;
        Vec centre = centre_of(physics, body);
        all = joined(all, bounds_around(centre, vec(0, 0)));
        along[0][count] = centre.y;
        along[1][count++] = centre.x;
    }
    solver->cuts_across_x = all.right - all.left > STRIP_PREFERENCE * (all.bottom - all.top);
    float *samples = along[solver->cuts_across_x];
    qsort(samples, count, sizeof *samples, by_value);
    for (size_t strip = 0; strip < strips; strip++)
        solver->strips[strip] =
            (Strip){.end = count ? samples[count * (strip + 1) / strips % count] : 0};
}

static bool add_chunk(PhysicsWorld *physics, uint32_t strip) {
    Solver *solver = &physics->solver;
    size_t first = solver->rows.count;
    if (!WEFTP_RESIZE(&physics->heap, solver->rows, first + BODIES_PER_CHUNK) ||
        !WEFTP_PUSH(&physics->heap, solver->strip_of_chunk, (uint8_t)strip))
        return false;
    memset(solver->rows.items + first, 0xff, BODIES_PER_CHUNK * sizeof *solver->rows.items);
    solver->strips[strip].next_body = (uint32_t)first;
    return true;
}

/* 0 when memory runs out. */
static WEFT_INLINE uint32_t add_solver_body(PhysicsWorld *physics, uint32_t strip, uint32_t row) {
    Solver *solver = &physics->solver;
    if (WEFT_RARELY(solver->strips[strip].next_body % BODIES_PER_CHUNK == 0) &&
        !add_chunk(physics, strip))
        return 0;
    solver->rows.items[solver->strips[strip].next_body] = row;
    return solver->strips[strip].next_body++;
}

static WEFT_INLINE uint32_t strip_of(const Solver *solver, const GraphNode *node) {
    return solver->strip_of_chunk.items[node->solver_body / BODIES_PER_CHUNK];
}

static WEFT_INLINE void enlist(PhysicsWorld *physics, uint32_t body) {
    const Solver *solver = &physics->solver;
    uint32_t strip = 0;
    for (uint32_t i = 0; i + 1 < solver->graph.strips; i++) {
        Vec centre = centre_of(physics, body);
        strip += (solver->cuts_across_x ? centre.x : centre.y) > solver->strips[i].end;
    }
    physics->nodes.items[body].solver_body = add_solver_body(physics, strip, body);
    block_of(physics, body)->solved |= weftp_bit(body);
}

static WEFT_INLINE GraphNode *node_of(PhysicsWorld *physics, uint32_t body) {
    GraphNode *node = &physics->nodes.items[body];
    if (!(node->colours | node->overflow)) enlist(physics, body);
    return node;
}

static WEFT_NOINLINE bool add_plan(PhysicsWorld *physics, uint32_t colour, uint32_t group) {
    ConstraintGraph *graph = &physics->solver.graph;
    if ((group >= graph->groups.count && !weftp_add_groups(&physics->heap, graph, group)) ||
        !WEFTP_RESERVE(&physics->heap, graph->plans, graph->plans.count + 1))
        return false;
    graph->plans.items[graph->plans.count].earlier_plan = graph->groups.items[group].last_plan;
    graph->groups.items[group].last_plan = (uint32_t)graph->plans.count++;
    if (colour < GRAPH_COLOURS) graph->colours |= weftp_bit(colour);
    return true;
}

typedef struct Constraint {
    ConstraintKind kind;
    uint32_t source, contact;
    uint32_t shunned_colours;
} Constraint;

static WEFT_INLINE void add_to_graph(PhysicsWorld *physics, GraphNode *a, GraphNode *b,
                                     bool anchored, Constraint constraint) {
    ConstraintGraph *graph = &physics->solver.graph;
    uint32_t colour = take_colour(a, b, anchored, constraint.shunned_colours);
    uint32_t index = first_group(graph, colour, strip_of(&physics->solver, a)) + constraint.kind;
    if ((WEFT_RARELY(index >= graph->groups.count) ||
         graph->groups.items[index].count % LANES == 0) &&
        !add_plan(physics, colour, index))
        return;
    ConstraintGroup *group = &graph->groups.items[index];
    BatchPlan *plan = &graph->plans.items[group->last_plan];
    uint32_t lane = group->count++ % LANES;
    plan->a[lane] = a->solver_body;
    plan->b[lane] = b->solver_body;
    plan->source[lane] = constraint.source;
    plan->contact[lane] = constraint.contact;
}

static WEFT_NOINLINE void add_anchored(PhysicsWorld *physics, uint32_t a, uint32_t b,
                                       bool a_is_dynamic, Constraint constraint) {
    GraphNode *node = node_of(physics, a_is_dynamic ? a : b), copy = {0};
    copy.solver_body =
        add_solver_body(physics, strip_of(&physics->solver, node), a_is_dynamic ? b : a);
    add_to_graph(physics, a_is_dynamic ? node : &copy, a_is_dynamic ? &copy : node, true,
                 constraint);
}

/* A load that pulls on an arm acts as a spring against its turning. */
static void add_stiffness(const PhysicsWorld *physics, uint32_t body, Vec arm, Vec force) {
    float squared = dot(force, force) * dot(arm, arm);
    if (body != NONE && squared < INFINITY) physics->notes.items[body].stiffness += sqrtf(squared);
}

static void add_joints(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->joints.bodies.count; i++)
        physics->notes.items[physics->joints.bodies.items[i]].stiffness = 0;
    for (uint32_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        int flags_a = side_flags(physics, joint->a), flags_b = side_flags(physics, joint->b);
        Constraint constraint = {(ConstraintKind)joint->kind, i, 0, 0};
        if ((flags_a | flags_b) & IS_ASLEEP) continue;
        add_stiffness(physics, joint->a, joint->arm_a, joint->load->force);
        add_stiffness(physics, joint->b, joint->arm_b, joint->load->force);
        if (flags_a & flags_b & IS_DYNAMIC) {
            GraphNode *a = node_of(physics, joint->a);
            add_to_graph(physics, a, node_of(physics, joint->b), false, constraint);
        } else {
            add_anchored(physics, joint->a, joint->b, flags_a & IS_DYNAMIC, constraint);
        }
    }
}

static void add_contacts(PhysicsWorld *physics) {
    const Edge *edges = physics->contacts.edges.items;
    const uint32_t ordinary = EDGE_TO_SOLVE | EDGE_BOTH_DYNAMIC;
    for (uint32_t i = 0, count = (uint32_t)physics->contacts.edges.count; i < count; i++) {
        Edge edge = edges[i];
        Constraint constraint = {(ConstraintKind)(edge.traits & EDGE_KIND), edge.collision, i,
                                 edge.traits >> EDGE_SHUNNED_SHIFT};
        if ((edge.traits & ordinary) == ordinary) {
            GraphNode *a = node_of(physics, edge.a);
            add_to_graph(physics, a, node_of(physics, edge.b), false, constraint);
        } else if (edge.traits & EDGE_TO_SOLVE) {
            add_anchored(physics, edge.a, edge.b, edge.traits & EDGE_A_IS_DYNAMIC, constraint);
        }
    }
}

/* Gives the groups of one colour and strip their places, and fills their spare lanes. */
static void lay_out_groups(PhysicsWorld *physics, uint32_t colour, uint32_t strip) {
    Solver *solver = &physics->solver;
    ConstraintGraph *graph = &solver->graph;
    uint32_t spare = (uint32_t)physics->contacts.collisions.count;
    for (ConstraintKind kind = 0; kind < CONSTRAINT_KINDS; kind++) {
        ConstraintGroup *group = &graph->groups.items[first_group(graph, colour, strip) + kind];
        if (!group->count) continue;
        group->first_batch = (uint32_t)graph->plan_of_batch.count;
        group->first_line = (uint32_t)solver->batches.count;
        graph->plan_of_batch.count += batches_in(group);
        solver->batches.count +=
            (batches_in(group) * batch_size(kind) + sizeof(CacheLine) - 1) / sizeof(CacheLine);
        for (uint32_t i = batches_in(group), plan = group->last_plan; i-- > 0;
             plan = graph->plans.items[plan].earlier_plan)
            graph->plan_of_batch.items[group->first_batch + i] = plan;
        BatchPlan *last = &graph->plans.items[group->last_plan];
        for (uint32_t lane = group->count % LANES; lane % LANES; lane++) {
            last->a[lane] = last->b[lane] = solver->strips[strip].spare_body;
            last->source[lane] = is_joint(kind) ? NONE : spare;
            last->contact[lane] = spare + strip;
        }
    }
}

static void lay_out_batches(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    ConstraintGraph *graph = &solver->graph;
    if (physics->heap.exhausted ||
        !WEFTP_RESERVE(&physics->heap, graph->plan_of_batch, graph->plans.count))
        return;
    graph->plan_of_batch.count = solver->batches.count = 0;
    for (uint32_t colour = GRAPH_COLOURS; colour < colour_count(graph); colour++)
        lay_out_groups(physics, colour, 0);
    for (uint32_t strip = 0; strip < graph->strips; strip++)
        EACH_BIT (colour, graph->colours) lay_out_groups(physics, (uint32_t)colour, strip);
    physics->contacts.collisions.items[physics->contacts.collisions.count] = (Collision){0};
}

void weftp_plan_constraints(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    solver->rows.count = solver->strip_of_chunk.count = solver->graph.plans.count = 0;
    if (!physics->joints.list.count && !(physics->contacts.traits & EDGE_TO_SOLVE)) return;
    if (!weftp_clear_graph(&physics->heap, &solver->graph, (uint32_t)physics->crew.size)) return;
    cut_strips(physics);
    for (uint32_t strip = 0; strip < solver->graph.strips; strip++)
        solver->strips[strip].spare_body = add_solver_body(physics, strip, NONE);
    if (physics->heap.exhausted) return;
    add_joints(physics);
    add_contacts(physics);
    lay_out_batches(physics);
}
