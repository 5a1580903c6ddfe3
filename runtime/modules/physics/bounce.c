/* Restitution, as a series of collisions between two bodies at a time, before the solver runs.
 * Each one conserves momentum, and energy when it is elastic, so the whole series does too. */
#include "body.h"

typedef struct Collision {
    const Touch *touch;
    const SolverBody *a, *b;
    Motion *velocity_a, *velocity_b;
    Vec from_a, from_b; /* to the origin of the manifold's points */
} Collision;

/* A direction at a point, and how far a turn of each body moves the point along it. */
typedef struct Line {
    Vec direction;
    float lever_a, lever_b;
} Line;

static WEFT_INLINE Collision collision_of(const Space *space, const Constraint *constraint) {
    const Solver *solver = &space->solver;
    const SolverBody *a = &solver->bodies.items[constraint->a],
                     *b = &solver->bodies.items[constraint->b];
    const Touch *touch = &space->touches.items[constraint->contact];
    return (Collision){touch,
                       a,
                       b,
                       &solver->velocities.items[constraint->a],
                       &solver->velocities.items[constraint->b],
                       sub(touch->origin, a->centre),
                       sub(touch->origin, b->centre)};
}

static inline Line normal_at(const Collision *hit, Vec point) {
    Vec normal = hit->touch->manifold.normal;
    return (Line){normal, normal_lever(hit->touch->flags_a, add(point, hit->from_a), normal),
                  normal_lever(hit->touch->flags_b, add(point, hit->from_b), normal)};
}

static Line tangent_at(const Collision *hit, Vec point) {
    Vec normal = hit->touch->manifold.normal;
    return (Line){perpendicular(normal), dot(add(point, hit->from_a), normal),
                  dot(add(point, hit->from_b), normal)};
}

static float closing_speed(const Collision *hit, Line line) {
    return dot(sub(hit->velocity_a->linear, hit->velocity_b->linear), line.direction) +
           hit->velocity_a->angular * line.lever_a - hit->velocity_b->angular * line.lever_b;
}

/* The speed that a unit impulse on one line gives on a parallel one. */
static float coupling(const Collision *hit, Line first, Line second) {
    return hit->a->inverse_mass + hit->b->inverse_mass +
           hit->a->inverse_inertia * first.lever_a * second.lever_a +
           hit->b->inverse_inertia * first.lever_b * second.lever_b;
}

static void strike(const Collision *hit, Line line, float impulse) {
    Motion *a = hit->velocity_a, *b = hit->velocity_b;
    a->linear = advance(a->linear, line.direction, -impulse * hit->a->inverse_mass);
    b->linear = advance(b->linear, line.direction, impulse * hit->b->inverse_mass);
    a->angular -= impulse * hit->a->inverse_inertia * line.lever_a;
    b->angular += impulse * hit->b->inverse_inertia * line.lever_b;
}

/* Where one impulse does the work of two that stop both points at once: from 0 at the first point
 * to 1 at the second. That keeps a box that lands flat from leaving with a spin. */
static float shared_point(const Collision *hit, const Line *lines, const float *speeds) {
    float mixed = coupling(hit, lines[0], lines[1]);
    float first = coupling(hit, lines[1], lines[1]) * speeds[0] - mixed * speeds[1];
    float second = coupling(hit, lines[0], lines[0]) * speeds[1] - mixed * speeds[0];
    if (first > 0 && second > 0) return second / (first + second);
    if (first <= 0 && second <= 0) return 0.5f;
    return second > 0 ? 1.0f : 0.0f;
}

/* The closing speed that gravity and forces add in a substep. */
static float substep_gain(const Space *space, const Constraint *constraint) {
    const Drive *drives = space->solver.drives.items;
    return dot(sub(drives[constraint->a].gain.linear, drives[constraint->b].gain.linear),
               space->touches.items[constraint->contact].manifold.normal);
}

/* fall is the speed that gravity adds in a step. A slower hit does not bounce, so things settle. */
static bool bounce(const Space *space, Constraint *constraint, float fall) {
    const Touch *touch = &space->touches.items[constraint->contact];
    const Manifold *manifold = &touch->manifold;

    if (constraint->ignored) return false;
    Collision hit = collision_of(space, constraint);
    Line lines[2];
    float speeds[2];
    int hitting = 0;
    for (int i = 0; i < manifold->count; i++) {
        lines[i] = normal_at(&hit, manifold->points[i]);
        speeds[i] = closing_speed(&hit, lines[i]);
        if (speeds[i] > 2 * fall + 1e-3f &&
            (speeds[i] + fall) * space->dt > manifold->separations[i])
            hitting |= 1 << i;
    }
    if (!hitting) return false;

    Vec point = manifold->points[hitting == 2];
    if (hitting == 3 && fabsf(manifold->separations[0] - manifold->separations[1]) > touch->margin)
        point = deepest_point(manifold, 0);
    else if (hitting == 3)
        point = advance(point, sub(manifold->points[1], point), shared_point(&hit, lines, speeds));
    Line normal = normal_at(&hit, point);
    Line tangent = tangent_at(&hit, point);
    /* Velocities trail positions by half a substep; leaving that out would cost every bounce
     * height. */
    float speed = closing_speed(&hit, normal) + 0.5f * greater(substep_gain(space, constraint), 0);
    float impulse = (1 + touch->restitution) * speed / coupling(&hit, normal, normal);
    strike(&hit, normal, impulse);
    float grip = touch->friction * impulse;
    if (grip > 0)
        strike(&hit, tangent,
               clamp(closing_speed(&hit, tangent) / coupling(&hit, tangent, tangent), -grip, grip));
    constraint->bounced += impulse;
    return true;
}

/* A contact is idle if it bears no load, and its gap outlasts the step or its overlap is going. */
static bool is_idle(const Space *space, const Constraint *constraint) {
    const weft_Contact *contact = &space->contacts.items[constraint->contact];
    if (contact->normal_force[0] + contact->normal_force[1] > 0) return false;
    const Manifold *manifold = &space->touches.items[constraint->contact].manifold;
    float gained = greater(substep_gain(space, constraint) * (float)space->substeps, 0);
    Collision hit = collision_of(space, constraint);
    for (int i = 0; i < manifold->count; i++) {
        float speed = closing_speed(&hit, normal_at(&hit, manifold->points[i]));
        float seconds = manifold->separations[i] > 0 ? space->dt : SECONDS_TO_PART;
        if ((speed + gained) * seconds > manifold->separations[i]) return false;
    }
    return true;
}

/* The solver absorbs energy, so bodies whose contacts are all idle are kept from it. */
static void mark_engaged(Space *space) {
    const Solver *solver = &space->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        if (is_idle(space, constraint)) continue;
        solver->bodies.items[constraint->a].engaged = true;
        solver->bodies.items[constraint->b].engaged = true;
    }
}

void weftp_bounce(Space *space) {
    float fall = length(space->gravity) * space->dt;
    /* After the first round, only a contact whose body has been struck since is looked at. */
    uint32_t clock = 0, count = (uint32_t)space->bouncy.count;
    SolverBody *bodies = space->solver.bodies.items;
    for (int round = 0; round < RESTITUTION_ROUNDS; round++) {
        bool struck = false;
        for (uint32_t i = 0; i < count; i++) {
            Constraint *constraint = &space->solver.constraints.items[space->bouncy.items[i]];
            SolverBody *a = &bodies[constraint->a], *b = &bodies[constraint->b];
            clock++;
            if (round && a->struck_at + count < clock && b->struck_at + count < clock) continue;
            if (!bounce(space, constraint, fall)) continue;
            a->struck_at = b->struck_at = clock;
            struck = true;
        }
        if (!struck) break;
    }
    mark_engaged(space);
}
