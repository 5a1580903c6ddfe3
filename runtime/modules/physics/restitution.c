/* Restitution, as a series of collisions between two bodies at a time, before the solver runs.
 * Each one conserves momentum, and energy when it is elastic, so the whole series does too. */
#include "contact_constraint.h"

/* The two solver bodies of a constraint. */
typedef struct BodyPair {
    const Collision *collision;
    const SolverBody *a, *b;
    Motion *velocity_a, *velocity_b;
    Vec from_a, from_b; /* to the origin of the manifold's points */
} BodyPair;

/* A direction at a point, and how far a turn of each body moves the point along it. */
typedef struct Line {
    Vec direction;
    float lever_a, lever_b;
} Line;

static WEFT_INLINE BodyPair pair_of(const PhysicsWorld *physics,
                                    const ContactConstraint *constraint) {
    const Solver *solver = &physics->solver;
    const SolverBody *a = &solver->bodies.items[constraint->a],
                     *b = &solver->bodies.items[constraint->b];
    const Collision *collision = collision_of(physics, constraint);
    return (BodyPair){collision,
                      a,
                      b,
                      &solver->velocities.items[constraint->a],
                      &solver->velocities.items[constraint->b],
                      sub(collision->origin, a->centre),
                      sub(collision->origin, b->centre)};
}

static inline Line normal_at(const BodyPair *pair, Vec point) {
    Vec normal = pair->collision->manifold.normal;
    return (Line){normal, normal_lever(pair->collision->flags_a, add(point, pair->from_a), normal),
                  normal_lever(pair->collision->flags_b, add(point, pair->from_b), normal)};
}

static Line tangent_at(const BodyPair *pair, Vec point) {
    Vec normal = pair->collision->manifold.normal;
    return (Line){perpendicular(normal), dot(add(point, pair->from_a), normal),
                  dot(add(point, pair->from_b), normal)};
}

static float closing_speed(const BodyPair *pair, Line line) {
    return dot(sub(pair->velocity_a->linear, pair->velocity_b->linear), line.direction) +
           pair->velocity_a->angular * line.lever_a - pair->velocity_b->angular * line.lever_b;
}

/* The speed that a unit impulse on one line gives on a parallel one. */
static float coupling(const BodyPair *pair, Line first, Line second) {
    return pair->a->inverse_mass + pair->b->inverse_mass +
           pair->a->inverse_inertia * first.lever_a * second.lever_a +
           pair->b->inverse_inertia * first.lever_b * second.lever_b;
}

static void strike(const BodyPair *pair, Line line, float impulse) {
    Motion *a = pair->velocity_a, *b = pair->velocity_b;
    a->linear = advance(a->linear, line.direction, -impulse * pair->a->inverse_mass);
    b->linear = advance(b->linear, line.direction, impulse * pair->b->inverse_mass);
    a->angular -= impulse * pair->a->inverse_inertia * line.lever_a;
    b->angular += impulse * pair->b->inverse_inertia * line.lever_b;
}

/* Where one impulse does the work of two that stop both points at once: from 0 at the first point
 * to 1 at the second. That keeps a box that lands flat from leaving with a spin. */
static float shared_point(const BodyPair *pair, const Line *lines, const float *speeds) {
    float mixed = coupling(pair, lines[0], lines[1]);
    float first = coupling(pair, lines[1], lines[1]) * speeds[0] - mixed * speeds[1];
    float second = coupling(pair, lines[0], lines[0]) * speeds[1] - mixed * speeds[0];
    if (first > 0 && second > 0) return second / (first + second);
    if (first <= 0 && second <= 0) return 0.5f;
    return second > 0 ? 1.0f : 0.0f;
}

/* The closing speed that gravity and forces add in a substep. */
static float substep_gain(const PhysicsWorld *physics, const ContactConstraint *constraint) {
    const VelocityUpdate *updates = physics->solver.velocity_updates.items;
    return dot(sub(updates[constraint->a].gain.linear, updates[constraint->b].gain.linear),
               collision_of(physics, constraint)->manifold.normal);
}

/* fall is the speed that gravity adds in a step. A slower hit does not bounce, so things settle. */
static bool bounce(const PhysicsWorld *physics, ContactConstraint *constraint, float fall) {
    const Collision *collision = collision_of(physics, constraint);
    const Manifold *manifold = &collision->manifold;

    if (constraint->at_seam) return false;
    BodyPair pair = pair_of(physics, constraint);
    Line lines[2];
    float speeds[2];
    int hitting = 0; /* a bit for each point */
    for (int i = 0; i < manifold->count; i++) {
        lines[i] = normal_at(&pair, manifold->points[i]);
        speeds[i] = closing_speed(&pair, lines[i]);
        if (speeds[i] > RESTITUTION_GRAVITY_STEPS * fall + RESTITUTION_MIN_SPEED &&
            (speeds[i] + fall) * physics->dt > manifold->separations[i])
            hitting |= 1 << i;
    }
    if (!hitting) return false;

    Vec point = manifold->points[hitting == 2];
    if (hitting == 3 &&
        fabsf(manifold->separations[0] - manifold->separations[1]) > collision->margin)
        point = deepest_point(manifold, 0);
    else if (hitting == 3)
        point = advance(point, sub(manifold->points[1], point), shared_point(&pair, lines, speeds));
    Line normal = normal_at(&pair, point);
    Line tangent = tangent_at(&pair, point);
    /* Velocities trail positions by half a substep; leaving that out would cost every bounce
     * height. */
    float speed =
        closing_speed(&pair, normal) + 0.5f * greater(substep_gain(physics, constraint), 0);
    float impulse = (1 + collision->restitution) * speed / coupling(&pair, normal, normal);
    strike(&pair, normal, impulse);
    float grip = collision->friction * impulse;
    if (grip > 0) {
        float to_stop = closing_speed(&pair, tangent) / coupling(&pair, tangent, tangent);
        strike(&pair, tangent, clamp(to_stop, -grip, grip));
    }
    constraint->restitution_impulse += impulse;
    return true;
}

/* A contact is idle if it bears no load, and its gap outlasts the step or its overlap is going. */
static bool is_idle(const PhysicsWorld *physics, const ContactConstraint *constraint) {
    const weft_Contact *contact = contact_of(physics, constraint);
    if (contact->normal_force[0] + contact->normal_force[1] > 0) return false;
    const Manifold *manifold = &collision_of(physics, constraint)->manifold;
    float gained = greater(substep_gain(physics, constraint) * (float)physics->substeps, 0);
    BodyPair pair = pair_of(physics, constraint);
    for (int i = 0; i < manifold->count; i++) {
        float speed = closing_speed(&pair, normal_at(&pair, manifold->points[i]));
        float seconds = manifold->separations[i] > 0 ? physics->dt : SECONDS_TO_PART;
        if ((speed + gained) * seconds > manifold->separations[i]) return false;
    }
    return true;
}

/* The solver absorbs energy, so bodies whose contacts are all idle are kept from it. */
static void mark_bodies_for_solver(PhysicsWorld *physics) {
    const Solver *solver = &physics->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const ContactConstraint *constraint = &solver->constraints.items[i];
        if (is_idle(physics, constraint)) continue;
        solver->bodies.items[constraint->a].needs_solver = true;
        solver->bodies.items[constraint->b].needs_solver = true;
    }
}

void weftp_apply_restitution(PhysicsWorld *physics) {
    float fall = length(physics->gravity) * physics->dt;
    /* After the first round, only a contact whose body has been struck since is looked at. */
    uint32_t clock = 0, count = (uint32_t)physics->solver.bouncy.count;
    SolverBody *bodies = physics->solver.bodies.items;
    for (int round = 0; round < RESTITUTION_ROUNDS; round++) {
        bool struck = false;
        for (uint32_t i = 0; i < count; i++) {
            ContactConstraint *constraint =
                &physics->solver.constraints.items[physics->solver.bouncy.items[i]];
            SolverBody *a = &bodies[constraint->a], *b = &bodies[constraint->b];
            clock++;
            if (round && a->struck_at + count < clock && b->struck_at + count < clock) continue;
            if (!bounce(physics, constraint, fall)) continue;
            a->struck_at = b->struck_at = clock;
            struck = true;
        }
        if (!struck) break;
    }
    mark_bodies_for_solver(physics);
}
