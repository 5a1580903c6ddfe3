/* The solver's passes over batches, compiled once for each vector width. Define KERNEL first. */
#include "solver.h"
#include "wide.h"

/* Overlaps are undone no faster than this, in pixels per second. */
#define MAX_PUSH_SPEED 400.0f

/* WIDTH lanes of a batch, in registers. */
typedef struct Lanes {
    WideMotion a, b;
    Wide mass_a, mass_b, inertia_a, inertia_b, normal_x, normal_y;
} Lanes;

WIDE Wide closing(WideMotion a, WideMotion b, Wide x, Wide y, Wide lever_a, Wide lever_b) {
    return ((a.x - b.x) * x + (a.y - b.y) * y) + (a.angle * lever_a - b.angle * lever_b);
}

WIDE void apply(Lanes *lanes, Wide x, Wide y, Wide torque_a, Wide torque_b) {
    lanes->a.x -= lanes->mass_a * x;
    lanes->a.y -= lanes->mass_a * y;
    lanes->a.angle -= lanes->inertia_a * torque_a;
    lanes->b.x += lanes->mass_b * x;
    lanes->b.y += lanes->mass_b * y;
    lanes->b.angle += lanes->inertia_b * torque_b;
}

WIDE Wide effective_mass(const Lanes *lanes, Wide lever_a, Wide lever_b) {
    Wide give = lanes->mass_a + lanes->mass_b + lanes->inertia_a * lever_a * lever_a +
                lanes->inertia_b * lever_b * lever_b;
    return splat(1) / if_positive(give, give, splat(1));
}

WIDE void prepare(const Lanes *lanes, BatchPoint *point, int at) {
    store(point->normal_mass + at, effective_mass(lanes, load(point->normal_lever_a + at),
                                                  load(point->normal_lever_b + at)));
    store(point->tangent_mass + at, effective_mass(lanes, load(point->tangent_lever_a + at),
                                                   load(point->tangent_lever_b + at)));
    store(point->separation + at, load(point->first_separation + at));
    store(point->total_impulse + at, splat(0));
}

WIDE void warm_start(Lanes *lanes, const BatchPoint *point, int at) {
    Wide normal = load(point->normal_impulse + at), tangent = load(point->tangent_impulse + at);
    apply(lanes, lanes->normal_x * normal - lanes->normal_y * tangent,
          lanes->normal_y * normal + lanes->normal_x * tangent,
          load(point->normal_lever_a + at) * normal + load(point->tangent_lever_a + at) * tangent,
          load(point->normal_lever_b + at) * normal + load(point->tangent_lever_b + at) * tangent);
}

/* A gap may close within the substep. An overlap is pushed apart softly, or without softness only
 * kept from growing, which takes back the speed that the push gave. */
WIDE void solve_normal(Lanes *lanes, BatchPoint *point, int at, float per_substep,
                       const Softness *softness) {
    Wide lever_a = load(point->normal_lever_a + at), lever_b = load(point->normal_lever_b + at);
    Wide separation = load(point->separation + at), old = load(point->normal_impulse + at);
    Wide speed = closing(lanes->a, lanes->b, lanes->normal_x, lanes->normal_y, lever_a, lever_b);
    Wide allowed = wide_max(separation, splat(0)) * splat(per_substep);
    Wide mass = load(point->normal_mass + at), kept = old;
    if (softness) {
        Wide push = wide_max(separation * splat(softness->push_rate), splat(-MAX_PUSH_SPEED));
        allowed = if_positive(separation, allowed, push);
        mass = if_positive(separation, mass, mass * splat(softness->mass_scale));
        kept = if_positive(separation, old, old - old * splat(softness->impulse_scale));
    }
    Wide impulse = wide_max(kept + mass * (speed - allowed), splat(0)), change = impulse - old;
    store(point->normal_impulse + at, impulse);
    if (!softness) store(point->total_impulse + at, load(point->total_impulse + at) + impulse);
    apply(lanes, lanes->normal_x * change, lanes->normal_y * change, lever_a * change,
          lever_b * change);
}

WIDE void solve_friction(Lanes *lanes, BatchPoint *point, int at, Wide friction) {
    Wide lever_a = load(point->tangent_lever_a + at), lever_b = load(point->tangent_lever_b + at);
    Wide x = -lanes->normal_y, y = lanes->normal_x, old = load(point->tangent_impulse + at);
    Wide limit = friction * load(point->normal_impulse + at);
    Wide wanted =
        old + load(point->tangent_mass + at) * closing(lanes->a, lanes->b, x, y, lever_a, lever_b);
    Wide impulse = wide_min(wide_max(wanted, -limit), limit), change = impulse - old;
    store(point->tangent_impulse + at, impulse);
    apply(lanes, x * change, y * change, lever_a * change, lever_b * change);
}

WIDE void update_separations(const Lanes *lanes, const float *shifts, const Batch *batch,
                             BatchPoint *points, int count, int at) {
    WideMotion a = gather(shifts, batch->a + at), b = gather(shifts, batch->b + at);
    for (BatchPoint *point = points; point < points + count; point++) {
        Wide closed = closing(a, b, lanes->normal_x, lanes->normal_y,
                              load(point->normal_lever_a + at), load(point->normal_lever_b + at));
        store(point->separation + at, load(point->first_separation + at) - closed);
    }
}

WIDE void run_pass(Solver *solver, const Run *run, Pass pass, int count, uint32_t first,
                   uint32_t end) {
    float *velocities = (float *)solver->velocities.items, per_substep = solver->per_substep;
    const float *shifts = (const float *)solver->shifts.items;
    const Softness softness = solver->softness[run->anchored];
    const Batch *batch = solver->batches.items + run->first_batch + first;
    BatchPoint *points = solver->points.items + run->first_point + (size_t)first * (size_t)count;
    for (uint32_t index = first; index < end; index++, batch++, points += count) {
        for (int at = 0; at < LANES; at += WIDTH) {
            Lanes lanes = {gather(velocities, batch->a + at), gather(velocities, batch->b + at),
                           load(batch->mass_a + at),          load(batch->mass_b + at),
                           load(batch->inertia_a + at),       load(batch->inertia_b + at),
                           load(batch->normal_x + at),        load(batch->normal_y + at)};
            if (pass == PASS_RELAX) update_separations(&lanes, shifts, batch, points, count, at);
            for (int i = 0; i < count; i++) {
                if (pass == PASS_PREPARE)
                    prepare(&lanes, points + i, at);
                else if (pass == PASS_WARM_START)
                    warm_start(&lanes, points + i, at);
                else
                    solve_normal(&lanes, points + i, at, per_substep,
                                 pass == PASS_PUSH ? &softness : NULL);
            }
            if (pass == PASS_PREPARE) continue;
            for (int i = 0; pass != PASS_WARM_START && i < count; i++)
                solve_friction(&lanes, points + i, at, load(batch->friction + at));
            scatter(velocities, batch->a + at, lanes.a);
            scatter(velocities, batch->b + at, lanes.b);
        }
    }
}

WIDE void specialise(Solver *solver, const Run *run, Pass pass, uint32_t first, uint32_t end) {
    if (run->points == 1)
        run_pass(solver, run, pass, 1, first, end);
    else
        run_pass(solver, run, pass, 2, first, end);
}

WIDE_TARGET void KERNEL(Solver *solver, const Run *run, Pass pass, uint32_t first, uint32_t end) {
    switch (pass) {
    case PASS_PREPARE: specialise(solver, run, PASS_PREPARE, first, end); break;
    case PASS_WARM_START: specialise(solver, run, PASS_WARM_START, first, end); break;
    case PASS_PUSH: specialise(solver, run, PASS_PUSH, first, end); break;
    case PASS_RELAX: specialise(solver, run, PASS_RELAX, first, end); break;
    }
}
