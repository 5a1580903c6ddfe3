/* Restitution, as a series of collisions between two bodies at a time, before the solver runs.
 * Each one conserves momentum, and energy when it is elastic, so the whole series does too. */
#include "contact_constraint.h"
#include "integrate.h"

/* The two bodies of a contact. */
typedef struct BodyPair {
    Collision *collision;
    const Body *a, *b;
    Motion velocity_a, velocity_b;
} BodyPair;

/* A direction at a point, and how far a turn of each body moves the point along it. */
typedef struct Line {
    Vec direction;
    float lever_a, lever_b;
} Line;

static WEFT_INLINE BodyPair pair_of(const PhysicsWorld *physics, const Edge *edge) {
    return (BodyPair){&physics->contacts.collisions.items[edge->collision],
                      body_at(physics, edge->a), body_at(physics, edge->b),
                      velocity_of(physics, edge->a), velocity_of(physics, edge->b)};
}

static int points_of(const Edge *edge) {
    return (edge->traits & EDGE_KIND) == CONSTRAINT_TWO_POINTS ? 2 : 1;
}

/* From 0 at the first point to 1 at the second. */
static Line normal_at(const Collision *collision, float share) {
    const float *a = collision->levers_a, *b = collision->levers_b;
    return (Line){collision->normal, a[0] * (1 - share) + a[1] * share,
                  b[0] * (1 - share) + b[1] * share};
}

static float closing_speed(const BodyPair *pair, Line line) {
    return dot(sub(pair->velocity_a.linear, pair->velocity_b.linear), line.direction) +
           pair->velocity_a.angular * line.lever_a - pair->velocity_b.angular * line.lever_b;
}

/* The speed that a unit impulse on one line gives on a parallel one. */
static float coupling(const BodyPair *pair, Line first, Line second) {
    return pair->a->inverse_mass + pair->b->inverse_mass +
           pair->a->inverse_inertia * first.lever_a * second.lever_a +
           pair->b->inverse_inertia * first.lever_b * second.lever_b;
}

static void strike(BodyPair *pair, Line line, float impulse) {
    Motion *a = &pair->velocity_a, *b = &pair->velocity_b;
    a->linear = advance(a->linear, line.direction, -impulse * pair->a->inverse_mass);
    b->linear = advance(b->linear, line.direction, impulse * pair->b->inverse_mass);
    a->angular -= impulse * pair->a->inverse_inertia * line.lever_a;
    b->angular += impulse * pair->b->inverse_inertia * line.lever_b;
}

/* Where one impulse does the work of two that stop both points at once. That keeps a box that lands
 * flat from leaving with a spin. */
static float shared_point(const BodyPair *pair, const float *speeds) {
    const float *gaps = pair->collision->separations;
    Line lines[2] = {normal_at(pair->collision, 0), normal_at(pair->collision, 1)};
    float mixed = coupling(pair, lines[0], lines[1]);
    float first = coupling(pair, lines[1], lines[1]) * speeds[0] - mixed * speeds[1];
    float second = coupling(pair, lines[0], lines[0]) * speeds[1] - mixed * speeds[0];
    if (fabsf(gaps[0] - gaps[1]) > margin_for(pair->a->thinnest) + margin_for(pair->b->thinnest))
        return gaps[1] < gaps[0] ? 1.0f : 0.0f;
    if (first > 0 && second > 0) return second / (first + second);
    if (first <= 0 && second <= 0) return 0.5f;
    return second > 0 ? 1.0f : 0.0f;
}

/* The closing speed that gravity and forces add in a substep. */
static float substep_gain(const PhysicsWorld *physics, const Edge *edge, Vec normal) {
    Vec gain = sub(velocity_update_of(physics, edge->a).gain.linear,
                   velocity_update_of(physics, edge->b).gain.linear);
    return greater(dot(gain, normal), 0);
}

static void rub(BodyPair *pair, float normal_impulse) {
    const Collision *collision = pair->collision;
    float grip = collision->friction * normal_impulse;
    if (!(grip > 0)) return;
    Line tangent = {perpendicular(collision->normal), collision->tangent_lever_a,
                    collision->tangent_lever_b};
    float speed = closing_speed(pair, tangent) + collision->surface_speed;
    strike(pair, tangent, clamp(speed / coupling(pair, tangent, tangent), -grip, grip));
}

/* fall is the speed that gravity adds in a step. A slower hit does not bounce, so things settle. */
static bool bounce(const PhysicsWorld *physics, uint32_t at, float fall) {
    const Edge *edge = &physics->contacts.edges.items[at];
    BodyPair pair = pair_of(physics, edge);
    Collision *collision = pair.collision;
    float speeds[2] = {0, 0};
    int hitting = 0; /* a bit for each point */
    for (int i = 0; i < points_of(edge); i++) {
        speeds[i] = closing_speed(&pair, normal_at(collision, (float)i));
        if (speeds[i] > RESTITUTION_GRAVITY_STEPS * fall + RESTITUTION_MIN_SPEED &&
            (speeds[i] + fall) * physics->dt > collision->separations[i])
            hitting |= 1 << i;
    }
    if (!hitting) return false;

    const weft_Contact *contact = &physics->contacts.current.items[at];
    float restitution = greater(detail_of(physics, collider_a(physics, contact))->restitution,
                                detail_of(physics, collider_b(physics, contact))->restitution);
    Line normal =
        normal_at(collision, hitting == 3 ? shared_point(&pair, speeds) : (float)(hitting - 1));
    /* Velocities trail positions by half a substep; leaving that out would cost every bounce
     * height. */
    float speed =
        closing_speed(&pair, normal) + 0.5f * substep_gain(physics, edge, normal.direction);
    float impulse = (1 + restitution) * speed / coupling(&pair, normal, normal);
    strike(&pair, normal, impulse);
    rub(&pair, impulse);
    collision->start.impulse += impulse;
    if (edge->traits & EDGE_A_IS_DYNAMIC) write_velocity(physics, edge->a, pair.velocity_a);
    if (edge->traits & EDGE_B_IS_DYNAMIC) write_velocity(physics, edge->b, pair.velocity_b);
    return true;
}

/* A contact is idle if it bears no load, and its gap outlasts the step or its overlap is going. */
static bool is_idle(const PhysicsWorld *physics, const Edge *edge) {
    const Collision *collision = &physics->contacts.collisions.items[edge->collision];
    if (collision->start.normal_force[0] + collision->start.normal_force[1] > 0) return false;
    BodyPair pair = pair_of(physics, edge);
    if (pair.a->inverse_mass > 0 && pair.a->flags & IS_JOINTED) return false;
    if (pair.b->inverse_mass > 0 && pair.b->flags & IS_JOINTED) return false;
    float gained = substep_gain(physics, edge, collision->normal) * (float)physics->substeps;
    for (int i = 0; i < points_of(edge); i++) {
        float speed = closing_speed(&pair, normal_at(collision, (float)i));
        float seconds = collision->separations[i] > 0 ? physics->dt : SECONDS_TO_PART;
        if ((speed + gained) * seconds > collision->separations[i]) return false;
    }
    return true;
}

static bool is_bouncing(const PhysicsWorld *physics, uint32_t body) {
    return is_in(block_of(physics, body)->bouncing, body);
}

static bool is_busy(const PhysicsWorld *physics, uint32_t body) {
    return is_in(block_of(physics, body)->busy, body);
}

/* The solver absorbs energy, so bodies whose contacts are all idle are kept from it. */
static void keep_from_solver(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    Edge *edges = contacts->edges.items;
    for (const Edge *edge = edges; edge < edges + contacts->edges.count; edge++) {
        if (!(edge->traits & EDGE_TO_SOLVE) ||
            !(is_bouncing(physics, edge->a) || is_bouncing(physics, edge->b)) ||
            is_idle(physics, edge))
            continue;
        if (is_bouncing(physics, edge->a)) block_of(physics, edge->a)->busy |= weftp_bit(edge->a);
        if (is_bouncing(physics, edge->b)) block_of(physics, edge->b)->busy |= weftp_bit(edge->b);
    }
    for (size_t i = 0; i < contacts->bouncy.count; i++) {
        uint32_t at = contacts->bouncy.items[i];
        if (is_busy(physics, edges[at].a) || is_busy(physics, edges[at].b)) continue;
        edges[at].traits &= ~(uint32_t)EDGE_TO_SOLVE;
        contacts->current.items[at].impulse =
            contacts->collisions.items[edges[at].collision].start.impulse;
    }
}

static void set_struck(const PhysicsWorld *physics, const Edge *edge, uint32_t time) {
    if (edge->traits & EDGE_A_IS_DYNAMIC) physics->notes.items[edge->a].struck_at = time;
    if (edge->traits & EDGE_B_IS_DYNAMIC) physics->notes.items[edge->b].struck_at = time;
}

static bool was_struck_since(const PhysicsWorld *physics, const Edge *edge, uint32_t time) {
    return (edge->traits & EDGE_A_IS_DYNAMIC && physics->notes.items[edge->a].struck_at >= time) ||
           (edge->traits & EDGE_B_IS_DYNAMIC && physics->notes.items[edge->b].struck_at >= time);
}

static void list_bouncy(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    const uint32_t wanted = EDGE_BOUNCY | EDGE_TO_SOLVE;
    contacts->bouncy.count = 0;
    for (uint32_t at = 0; at < contacts->edges.count; at++) {
        const Edge *edge = &contacts->edges.items[at];
        if ((edge->traits & wanted) != wanted) continue;
        (void)WEFTP_PUSH(&physics->heap, contacts->bouncy, at);
        set_struck(physics, edge, 0);
        if (edge->traits & EDGE_A_IS_DYNAMIC)
            block_of(physics, edge->a)->bouncing |= weftp_bit(edge->a);
        if (edge->traits & EDGE_B_IS_DYNAMIC)
            block_of(physics, edge->b)->bouncing |= weftp_bit(edge->b);
    }
}

void weftp_apply_restitution(PhysicsWorld *physics) {
    const StepContacts *contacts = &physics->contacts;
    if (!(contacts->traits & EDGE_BOUNCY)) return;
    list_bouncy(physics);
    float fall = length(physics->gravity) * physics->dt;
    /* After the first round, only a contact whose body has been struck since is looked at. */
    uint32_t clock = 0, count = (uint32_t)contacts->bouncy.count;
    bool struck = true;
    for (int round = 0; round < RESTITUTION_ROUNDS && struck; round++) {
        struck = false;
        for (uint32_t i = 0; i < count; i++) {
            const Edge *edge = &contacts->edges.items[contacts->bouncy.items[i]];
            clock++;
            if (round && !was_struck_since(physics, edge, clock - count + 1)) continue;
            if (!bounce(physics, contacts->bouncy.items[i], fall)) continue;
            set_struck(physics, edge, clock);
            struck = true;
        }
    }
    keep_from_solver(physics);
}
