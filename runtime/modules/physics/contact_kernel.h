/* The solver's passes over contacts. `kind` is a constant wherever these are inlined. */
#include "body_lanes.h"
#include "contact_batch.h"

/* WIDTH lanes of a batch, from `at` on. */
typedef struct WideContacts {
    ContactBatch *batch;
    int at;
    ConstraintKind kind;
    WideBodies bodies;
    WideVec normal;
} WideContacts;

WIDE Wide spin_speed(WideMotion a, WideMotion b, const LeverLanes *levers, int at) {
    return a.angular * load(levers->a + at) - b.angular * load(levers->b + at);
}

/* The closing speed that a unit impulse on one line takes from a parallel one. */
WIDE Wide couple(const WideContacts *lanes, const LeverLanes *first, const LeverLanes *second) {
    const WideBodies *bodies = &lanes->bodies;
    int at = lanes->at;
    return bodies->mass_a + bodies->mass_b +
           bodies->inertia_a * load(first->a + at) * load(second->a + at) +
           bodies->inertia_b * load(first->b + at) * load(second->b + at);
}

WIDE void apply_normal(WideContacts *lanes, Wide first, Wide second) {
    const LeverLanes *levers = &lanes->batch->first_levers, *other = &lanes->batch->second_levers;
    int at = lanes->at;
    if (lanes->kind == CONSTRAINT_TWO_POINTS) {
        push_apart(&lanes->bodies, wide_scale(lanes->normal, first + second));
        twist_apart(&lanes->bodies, load(levers->a + at) * first + load(other->a + at) * second,
                    load(levers->b + at) * first + load(other->b + at) * second);
        return;
    }
    push_apart(&lanes->bodies, wide_scale(lanes->normal, first));
    if (lanes->kind == CONSTRAINT_ONE_POINT)
        twist_apart(&lanes->bodies, load(levers->a + at) * first, load(levers->b + at) * first);
}

WIDE void apply_tangent(WideContacts *lanes, Wide impulse) {
    const LeverLanes *levers = &lanes->batch->tangent_levers;
    push_apart(&lanes->bodies, wide_scale(wide_perpendicular(lanes->normal), impulse));
    twist_apart(&lanes->bodies, load(levers->a + lanes->at) * impulse,
                load(levers->b + lanes->at) * impulse);
}

WIDE void store_levers(LeverLanes *levers, int at, Wide a, Wide b) {
    store(levers->a + at, a);
    store(levers->b + at, b);
}

WIDE void start_point(PointLanes *point, int at, Wide separation, Wide inverse_mass, Wide impulse) {
    store(point->mass + at, inverse_or_zero(inverse_mass));
    store(point->impulse + at, impulse);
    store(point->first_separation + at, separation);
    store(point->separation + at, separation);
}

WIDE void prepare_block(const WideContacts *lanes) {
    ContactBatch *batch = lanes->batch;
    int at = lanes->at;
    Wide coupling = couple(lanes, &batch->first_levers, &batch->second_levers);
    Wide mass = load(batch->first.mass + at), least = splat(MIN_BLOCK_DETERMINANT);
    Wide determinant = splat(1) - (coupling * mass) * (coupling * load(batch->second.mass + at));
    store(batch->coupling + at, coupling);
    store(batch->block_mass + at,
          if_positive(determinant - least, mass / wide_max(determinant, least), splat(0)));
}

/* Fills the lanes from their collisions, and warm starts. */
WIDE void prepare_contacts(WideContacts *lanes, const Solver *solver, const BatchPlan *plan) {
    ContactBatch *batch = lanes->batch;
    const Collision *collisions = solver->collisions;
    const int at = lanes->at;
    const uint32_t *source = plan->source + at;
    WideQuad a = gather(solver->masses.items, sizeof(SolverMass), plan->a + at);
    WideQuad b = gather(solver->masses.items, sizeof(SolverMass), plan->b + at);
    WideQuad surface = gather(&collisions->normal, sizeof *collisions, source);
    WideQuad gaps = gather(collisions->separations, sizeof *collisions, source);
    WideQuad start = gather(&collisions->start, sizeof *collisions, source);
    Wide substep = splat(solver->substep), first = start.y * substep, second = start.z * substep;
    memcpy(batch->bodies.a + at, plan->a + at, WIDTH * sizeof *plan->a);
    memcpy(batch->bodies.b + at, plan->b + at, WIDTH * sizeof *plan->b);
    lanes->bodies = (WideBodies){gather_motions(solver->velocities.items, plan->a + at),
                                 gather_motions(solver->velocities.items, plan->b + at),
                                 a.x,
                                 b.x,
                                 a.y,
                                 b.y};
    lanes->normal = (WideVec){surface.x, surface.y};
    store(batch->bodies.mass_a + at, a.x);
    store(batch->bodies.mass_b + at, b.x);
    store(batch->normal_x + at, surface.x);
    store(batch->normal_y + at, surface.y);
    store(batch->total_impulse + at, start.x);

    Wide inverse_mass = a.x + b.x;
    if (lanes->kind >= CONSTRAINT_ONE_POINT) {
        WideQuad levers = gather(collisions->levers_a, sizeof *collisions, source);
        store_levers(&batch->first_levers, at, levers.x, levers.z);
        if (lanes->kind == CONSTRAINT_TWO_POINTS)
            store_levers(&batch->second_levers, at, levers.y, levers.w);
        inverse_mass = couple(lanes, &batch->first_levers, &batch->first_levers);
    }
    if (lanes->kind != CONSTRAINT_TWO_POINTS) first += second;
    start_point(&batch->first, at, gaps.x, inverse_mass, first);
    if (lanes->kind == CONSTRAINT_TWO_POINTS) {
        start_point(&batch->second, at, gaps.y,
                    couple(lanes, &batch->second_levers, &batch->second_levers), second);
        prepare_block(lanes);
    }
    apply_normal(lanes, first, second);
    if (lanes->kind == CONSTRAINT_SLIPPERY) return;

    store(batch->inertia_a + at, a.y);
    store(batch->inertia_b + at, b.y);
    store(batch->friction + at, surface.z);
    store(batch->surface_speed + at, surface.w);
    store_levers(&batch->tangent_levers, at, gaps.z, gaps.w);
    store(batch->tangent_mass + at,
          inverse_or_zero(couple(lanes, &batch->tangent_levers, &batch->tangent_levers)));
    store(batch->tangent_impulse + at, start.w * substep);
    apply_tangent(lanes, start.w * substep);
}

/* The equation of one point: its new impulse is old_impulse + mass * speed_error, or 0 if that
 * would pull. For a soft constraint both terms come already scaled. */
typedef struct PointEquation {
    Wide old_impulse, speed_error, mass;
} PointEquation;

typedef struct PassSettings {
    Wide per_substep, bias_rate, mass_scale;
    bool is_soft;
} PassSettings;

/* A gap may close within the substep. An overlap is undone by a soft bias, or without softness
 * only kept from growing, which takes back the speed that the bias gave. */
WIDE PointEquation equation_of(const PointLanes *point, int at, Wide speed,
                               const PassSettings *settings) {
    Wide gap = load(point->separation + at), old = load(point->impulse + at);
    Wide mass = load(point->mass + at);
    if (!settings->is_soft)
        return (PointEquation){old, speed - wide_max(gap, splat(0)) * settings->per_substep, mass};
    /* bias_rate is below per_substep, so this is the first for a gap and the second otherwise. */
    Wide bias = wide_max(gap * settings->per_substep,
                         wide_max(gap * settings->bias_rate, splat(-MAX_BIAS_SPEED)));
    Wide scale = if_positive(gap, splat(1), settings->mass_scale);
    return (PointEquation){old * scale, (speed - bias) * scale, mass};
}

WIDE Wide solve_point(PointEquation equation, Wide speed_error) {
    return wide_max(equation.old_impulse + equation.mass * speed_error, splat(0));
}

WIDE Wide change_to(Lane impulses, int at, Wide impulse) {
    Wide change = impulse - load(impulses + at);
    store(impulses + at, impulse);
    return change;
}

/* Two points are solved as one system: taken in turn, they would rock a stack sideways. The exact
 * answer for the first, clamped, then one pass over both, covers every case of who pushes. Points
 * too close to tell apart get only the pass. Returns the sum of the impulses. */
WIDE Wide solve_normals(WideContacts *lanes, const PassSettings *settings) {
    ContactBatch *batch = lanes->batch;
    WideMotion a = lanes->bodies.a, b = lanes->bodies.b;
    int at = lanes->at;
    Wide closing = wide_dot(wide_sub(a.linear, b.linear), lanes->normal), speed = closing;
    if (lanes->kind >= CONSTRAINT_ONE_POINT) speed += spin_speed(a, b, &batch->first_levers, at);
    PointEquation first = equation_of(&batch->first, at, speed, settings);
    if (lanes->kind != CONSTRAINT_TWO_POINTS) {
        Wide impulse = solve_point(first, first.speed_error);
        apply_normal(lanes, change_to(batch->first.impulse, at, impulse), splat(0));
        return impulse;
    }
    PointEquation second = equation_of(
        &batch->second, at, closing + spin_speed(a, b, &batch->second_levers, at), settings);
    Wide coupling = load(batch->coupling + at);
    Wide exact = load(batch->block_mass + at) *
                 (first.speed_error - coupling * second.mass * second.speed_error);
    Wide guess = wide_max(exact, -first.old_impulse);
    Wide at_second = solve_point(second, second.speed_error - coupling * guess);
    Wide at_first =
        solve_point(first, first.speed_error - coupling * (at_second - second.old_impulse));
    apply_normal(lanes, change_to(batch->first.impulse, at, at_first),
                 change_to(batch->second.impulse, at, at_second));
    return at_first + at_second;
}

WIDE void solve_friction(WideContacts *lanes, Wide normal_impulse) {
    ContactBatch *batch = lanes->batch;
    WideMotion a = lanes->bodies.a, b = lanes->bodies.b;
    int at = lanes->at;
    Wide speed = wide_cross(lanes->normal, wide_sub(a.linear, b.linear)) +
                 (spin_speed(a, b, &batch->tangent_levers, at) + load(batch->surface_speed + at));
    Wide limit = load(batch->friction + at) * normal_impulse;
    Wide wanted = load(batch->tangent_impulse + at) + load(batch->tangent_mass + at) * speed;
    apply_tangent(lanes, change_to(batch->tangent_impulse, at, wide_clamp(wanted, -limit, limit)));
}

WIDE void update_separations(const WideContacts *lanes, const Motion *displacements) {
    ContactBatch *batch = lanes->batch;
    int at = lanes->at;
    WideMotion a = gather_motions(displacements, batch->bodies.a + at);
    WideMotion b = gather_motions(displacements, batch->bodies.b + at);
    Wide closing = wide_dot(wide_sub(a.linear, b.linear), lanes->normal), closed = closing;
    if (lanes->kind >= CONSTRAINT_ONE_POINT) closed += spin_speed(a, b, &batch->first_levers, at);
    store(batch->first.separation + at, load(batch->first.first_separation + at) - closed);
    if (lanes->kind != CONSTRAINT_TWO_POINTS) return;
    closed = closing + spin_speed(a, b, &batch->second_levers, at);
    store(batch->second.separation + at, load(batch->second.first_separation + at) - closed);
}

/* Forces are kept, not impulses, so that they still fit if the next step has another length. */
WIDE void store_contacts(const WideContacts *lanes, const Solver *solver, const BatchPlan *plan) {
    const ContactBatch *batch = lanes->batch;
    int at = lanes->at;
    Wide rate = splat(solver->per_substep);
    WideQuad exchange = {load(batch->total_impulse + at), load(batch->first.impulse + at) * rate,
                         splat(0), splat(0)};
    if (lanes->kind == CONSTRAINT_TWO_POINTS) exchange.z = load(batch->second.impulse + at) * rate;
    if (lanes->kind != CONSTRAINT_SLIPPERY) exchange.w = load(batch->tangent_impulse + at) * rate;
    scatter(&solver->contacts->impulse, sizeof(weft_Contact), plan->contact + at, exchange);
}

WIDE void iterate_contacts(WideContacts *lanes, const Motion *velocities,
                           const Motion *displacements, const PassSettings *settings) {
    ContactBatch *batch = lanes->batch;
    int at = lanes->at;
    lanes->normal = (WideVec){load(batch->normal_x + at), load(batch->normal_y + at)};
    if (!settings->is_soft) update_separations(lanes, displacements);
    lanes->bodies = load_bodies(velocities, &batch->bodies, at);
    if (lanes->kind != CONSTRAINT_SLIPPERY) {
        lanes->bodies.inertia_a = load(batch->inertia_a + at);
        lanes->bodies.inertia_b = load(batch->inertia_b + at);
    }
    Wide normal_impulse = solve_normals(lanes, settings);
    if (settings->is_soft) return;
    store(batch->total_impulse + at, load(batch->total_impulse + at) + normal_impulse);
    if (lanes->kind != CONSTRAINT_SLIPPERY) solve_friction(lanes, normal_impulse);
}

/* A colour's plans, collisions and contacts are scattered. */
WIDE void prefetch_ahead(const Solver *solver, const GroupPass *group, uint32_t batch, Pass pass) {
    if (batch + 4 >= group->count) return;
    const BatchPlan *plans = solver->graph.plans.items, *far = &plans[group->plans[batch + 4]];
    PREFETCH(far->a);
    PREFETCH(far->source);
    PREFETCH(&far->earlier_plan);
    const BatchPlan *near = &plans[group->plans[batch + 2]];
    for (int lane = 0; lane < LANES; lane++) {
        if (pass == PASS_PREPARE)
            PREFETCH(&solver->collisions[near->source[lane]]);
        else
            PREFETCH(&solver->contacts[near->contact[lane]].impulse);
    }
}

WIDE void pass_over_contacts(const Solver *solver, const GroupPass *group, Pass pass,
                             ConstraintKind kind) {
    Motion *velocities = solver->velocities.items;
    const Motion *displacements = solver->displacements.items;
    const Softness softness = solver->contact_softness[group->anchored];
    const PassSettings settings = {splat(solver->per_substep), splat(softness.bias_rate),
                                   splat(softness.mass_scale), pass == PASS_SOLVE};
    char *memory = group->batches;
    for (uint32_t i = 0, count = group->count; i < count; i++, memory += contact_batch_size(kind)) {
        if (pass == PASS_PREPARE || pass == PASS_STORE) prefetch_ahead(solver, group, i, pass);
        for (int at = 0; at < LANES; at += WIDTH) {
            WideContacts lanes = {.batch = (ContactBatch *)memory, .at = at, .kind = kind};
            if (pass == PASS_STORE) {
                store_contacts(&lanes, solver, &solver->graph.plans.items[group->plans[i]]);
                continue;
            }
            if (pass == PASS_PREPARE)
                prepare_contacts(&lanes, solver, &solver->graph.plans.items[group->plans[i]]);
            else
                iterate_contacts(&lanes, velocities, displacements, &settings);
            store_bodies(velocities, &lanes.batch->bodies, at, &lanes.bodies);
        }
    }
}

WIDE void pass_over_kind(const Solver *solver, const GroupPass *group, ConstraintKind kind) {
    switch (group->pass) {
    case PASS_PREPARE: pass_over_contacts(solver, group, PASS_PREPARE, kind); break;
    case PASS_SOLVE: pass_over_contacts(solver, group, PASS_SOLVE, kind); break;
    case PASS_RELAX: pass_over_contacts(solver, group, PASS_RELAX, kind); break;
    case PASS_STORE: pass_over_contacts(solver, group, PASS_STORE, kind); break;
    }
}

static WIDE_TARGET void solve_contacts(const Solver *solver, const GroupPass *group) {
    switch (group->kind) {
    case CONSTRAINT_SLIPPERY: pass_over_kind(solver, group, CONSTRAINT_SLIPPERY); break;
    case CONSTRAINT_ROUND: pass_over_kind(solver, group, CONSTRAINT_ROUND); break;
    case CONSTRAINT_ONE_POINT: pass_over_kind(solver, group, CONSTRAINT_ONE_POINT); break;
    default: pass_over_kind(solver, group, CONSTRAINT_TWO_POINTS);
    }
}
