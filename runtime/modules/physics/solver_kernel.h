/* The solver's passes over batches, compiled once for each vector width. Define KERNEL first. */
#include "solver.h"
#include "wide.h"

/* WIDTH lanes of a batch, in registers. */
typedef struct Lanes {
    WideMotion a, b;
    Wide mass_a, mass_b, inertia_a, inertia_b, normal_x, normal_y;
} Lanes;

WIDE Wide closing(WideMotion a, WideMotion b, Wide x, Wide y, const Axis *axis, int at) {
    return ((a.x - b.x) * x + (a.y - b.y) * y) +
           (a.angle * load(axis->lever_a + at) - b.angle * load(axis->lever_b + at));
}

WIDE void apply(Lanes *lanes, Wide x, Wide y, Wide torque_a, Wide torque_b) {
    lanes->a.x -= lanes->mass_a * x;
    lanes->a.y -= lanes->mass_a * y;
    lanes->a.angle -= lanes->inertia_a * torque_a;
    lanes->b.x += lanes->mass_b * x;
    lanes->b.y += lanes->mass_b * y;
    lanes->b.angle += lanes->inertia_b * torque_b;
}

/* The closing speed that a unit impulse on one axis takes from a parallel one. */
WIDE Wide coupling(const Lanes *lanes, const Axis *first, const Axis *second, int at) {
    return lanes->mass_a + lanes->mass_b +
           lanes->inertia_a * load(first->lever_a + at) * load(second->lever_a + at) +
           lanes->inertia_b * load(first->lever_b + at) * load(second->lever_b + at);
}

WIDE void prepare_axis(const Lanes *lanes, Axis *axis, int at) {
    Wide inverse_mass = coupling(lanes, axis, axis, at);
    store(axis->mass + at, splat(1) / if_positive(inverse_mass, inverse_mass, splat(1)));
}

WIDE void prepare(const Lanes *lanes, Batch *batch, BatchPoint *points, int count, int at) {
    prepare_axis(lanes, &batch->tangent, at);
    store(batch->total_impulse + at, splat(0));
    for (BatchPoint *point = points; point < points + count; point++) {
        prepare_axis(lanes, &point->normal, at);
        store(point->separation + at, load(point->first_separation + at));
    }
}

WIDE void apply_along(Lanes *lanes, Wide x, Wide y, const Axis *axis, int at, Wide impulse) {
    apply(lanes, x * impulse, y * impulse, load(axis->lever_a + at) * impulse,
          load(axis->lever_b + at) * impulse);
}

WIDE void change_impulse(Lanes *lanes, Wide x, Wide y, Axis *axis, int at, Wide impulse) {
    apply_along(lanes, x, y, axis, at, impulse - load(axis->impulse + at));
    store(axis->impulse + at, impulse);
}

WIDE void warm_start(Lanes *lanes, const Batch *batch, const BatchPoint *points, int count,
                     int at) {
    Wide x = lanes->normal_x, y = lanes->normal_y;
    apply_along(lanes, -y, x, &batch->tangent, at, load(batch->tangent.impulse + at));
    for (const BatchPoint *point = points; point < points + count; point++)
        apply_along(lanes, x, y, &point->normal, at, load(point->normal.impulse + at));
}

/* The equation of one point: its new impulse is old_impulse + mass * speed_error, or 0 if that
 * would pull. For a soft constraint both terms come already scaled. */
typedef struct PointEquation {
    Wide old_impulse, speed_error, mass;
} PointEquation;

/* A gap may close within the substep. An overlap is undone by a soft bias, or without softness
 * only kept from growing, which takes back the speed that the bias gave. */
WIDE PointEquation equation_of(const Lanes *lanes, const BatchPoint *point, int at,
                               float per_substep, const Softness *softness) {
    const Axis *axis = &point->normal;
    Wide gap = load(point->separation + at), old = load(axis->impulse + at);
    Wide speed = closing(lanes->a, lanes->b, lanes->normal_x, lanes->normal_y, axis, at);
    PointEquation equation = {old, speed - wide_max(gap, splat(0)) * splat(per_substep),
                              load(axis->mass + at)};
    if (!softness) return equation;
    Wide bias = wide_max(gap * splat(softness->bias_rate), splat(-MAX_BIAS_SPEED));
    equation.speed_error =
        if_positive(gap, equation.speed_error, (speed - bias) * splat(softness->mass_scale));
    equation.old_impulse = if_positive(gap, old, old * splat(softness->mass_scale));
    return equation;
}

WIDE Wide solve_point(PointEquation equation, Wide corrected) {
    return wide_max(equation.old_impulse + equation.mass * (equation.speed_error - corrected),
                    splat(0));
}

/* Two points are solved as one system: taken in turn, they would rock a stack sideways. The exact
 * answer for the first, clamped, then one pass over both, covers every case of who pushes. Points
 * too close to tell apart get only the pass. Returns the sum of the impulses. */
WIDE Wide solve_normals(Lanes *lanes, BatchPoint *points, int count, int at, float per_substep,
                        const Softness *softness) {
    Wide x = lanes->normal_x, y = lanes->normal_y;
    PointEquation first = equation_of(lanes, points, at, per_substep, softness);
    if (count == 1) {
        Wide impulse = solve_point(first, splat(0));
        change_impulse(lanes, x, y, &points->normal, at, impulse);
        return impulse;
    }
    PointEquation second = equation_of(lanes, points + 1, at, per_substep, softness);
    Wide mixed = coupling(lanes, &points[0].normal, &points[1].normal, at);
    Wide determinant = splat(1) - (mixed * first.mass) * (mixed * second.mass);
    Wide exact = first.mass * (first.speed_error - mixed * second.mass * second.speed_error) /
                 wide_max(determinant, splat(MIN_BLOCK_DETERMINANT));
    Wide guess =
        wide_max(first.old_impulse +
                     if_positive(determinant - splat(MIN_BLOCK_DETERMINANT), exact, splat(0)),
                 splat(0));
    Wide second_impulse = solve_point(second, mixed * (guess - first.old_impulse));
    Wide first_impulse = solve_point(first, mixed * (second_impulse - second.old_impulse));
    change_impulse(lanes, x, y, &points[0].normal, at, first_impulse);
    change_impulse(lanes, x, y, &points[1].normal, at, second_impulse);
    return first_impulse + second_impulse;
}

WIDE void solve_friction(Lanes *lanes, Batch *batch, int at, Wide normal_impulse) {
    Axis *axis = &batch->tangent;
    Wide x = -lanes->normal_y, y = lanes->normal_x,
         limit = load(batch->friction + at) * normal_impulse;
    Wide wanted = load(axis->impulse + at) +
                  load(axis->mass + at) * closing(lanes->a, lanes->b, x, y, axis, at);
    change_impulse(lanes, x, y, axis, at, wide_min(wide_max(wanted, -limit), limit));
}

WIDE void update_separations(const Lanes *lanes, const float *displacements, const Batch *batch,
                             BatchPoint *points, int count, int at) {
    WideMotion a = gather(displacements, batch->a + at), b = gather(displacements, batch->b + at);
    for (BatchPoint *point = points; point < points + count; point++) {
        Wide closed = closing(a, b, lanes->normal_x, lanes->normal_y, &point->normal, at);
        store(point->separation + at, load(point->first_separation + at) - closed);
    }
}

WIDE void run_pass(Solver *solver, const ConstraintGroup *group, Pass pass, int count,
                   uint32_t first, uint32_t end) {
    float *velocities = (float *)solver->velocities.items, per_substep = solver->per_substep;
    const float *displacements = (const float *)solver->displacements.items;
    const Softness softness = solver->softness[group->anchored];
    Batch *batch = solver->batches.items + group->first_batch + first;
    BatchPoint *points = solver->points.items + group->first_point + (size_t)first * (size_t)count;
    for (uint32_t index = first; index < end; index++, batch++, points += count) {
        for (int at = 0; at < LANES; at += WIDTH) {
            Lanes lanes = {gather(velocities, batch->a + at), gather(velocities, batch->b + at),
                           load(batch->mass_a + at),          load(batch->mass_b + at),
                           load(batch->inertia_a + at),       load(batch->inertia_b + at),
                           load(batch->normal_x + at),        load(batch->normal_y + at)};
            if (pass == PASS_PREPARE) {
                prepare(&lanes, batch, points, count, at);
                continue;
            }
            if (pass == PASS_WARM_START) {
                warm_start(&lanes, batch, points, count, at);
            } else if (pass == PASS_SOLVE) {
                solve_normals(&lanes, points, count, at, per_substep, &softness);
            } else {
                update_separations(&lanes, displacements, batch, points, count, at);
                Wide normal_impulse = solve_normals(&lanes, points, count, at, per_substep, NULL);
                store(batch->total_impulse + at, load(batch->total_impulse + at) + normal_impulse);
                solve_friction(&lanes, batch, at, normal_impulse);
            }
            scatter(velocities, batch->a + at, lanes.a);
            scatter(velocities, batch->b + at, lanes.b);
        }
    }
}

WIDE void specialise(Solver *solver, const ConstraintGroup *group, Pass pass, uint32_t first,
                     uint32_t end) {
    if (group->kind == CONSTRAINT_ONE_POINT)
        run_pass(solver, group, pass, 1, first, end);
    else
        run_pass(solver, group, pass, 2, first, end);
}

WIDE_TARGET void KERNEL(Solver *solver, const ConstraintGroup *group, Pass pass, uint32_t first,
                        uint32_t end) {
    switch (pass) {
    case PASS_PREPARE: specialise(solver, group, PASS_PREPARE, first, end); break;
    case PASS_WARM_START: specialise(solver, group, PASS_WARM_START, first, end); break;
    case PASS_SOLVE: specialise(solver, group, PASS_SOLVE, first, end); break;
    case PASS_RELAX: specialise(solver, group, PASS_RELAX, first, end); break;
    }
}
