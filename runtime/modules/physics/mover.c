#include "mover.h"

#include "broad_phase.h"
#include "manifold.h"
#include "time_of_impact.h"

/* One piece of a character, in search of obstacles. */
typedef struct Feeler {
    const Mover *mover;
    uint32_t collider;
    Shape shape;
    Vec motion;
    Bounds area;
    Obstacle found;
} Feeler;

static bool is_blocking(const PhysicsWorld *physics, uint32_t collider) {
    return COMPONENT(weft_Character, physics, body_of(physics, collider), COMPONENT_CHARACTER)
        ->blocking;
}

static bool is_obstacle(const Feeler *feeler, uint32_t id) {
    const Mover *mover = feeler->mover;
    const PhysicsWorld *physics = mover->physics;
    int flags = collider_flags(physics, id);
    uint32_t body = body_of(physics, id);
    if (flags & IS_SENSOR || body == mover->id || body == mover->carrier) return false;
    if (flags & IS_CHARACTER && !mover->character->blocking && !is_blocking(physics, id))
        return false;
    if (flags & IS_ONE_WAY && mover->character->drop_through) return false;
    return may_collide(physics, feeler->collider, id);
}

/* Of two that are equally near, the flatter ground wins, then the lower index, then the first. */
static bool is_better(const Feeler *feeler, uint32_t id, Vec normal, float measure) {
    const Obstacle *best = &feeler->found;
    if (measure != best->measure || best->id == NONE) return measure <= best->measure;
    float flatter = dot(normal, feeler->mover->up) - dot(best->normal, feeler->mover->up);
    const PhysicsWorld *physics = feeler->mover->physics;
    return flatter > 0 || (flatter == 0 && index_of(physics, id) < index_of(physics, best->id));
}

static void meet_piece(Feeler *feeler, uint32_t id, const Shape *target) {
    const PhysicsWorld *physics = feeler->mover->physics;
    Impact impact;
    Manifold manifold;
    CastResult result = weftp_cast(&feeler->shape, feeler->motion, target, 0, &impact);
    if (result == CAST_OVERLAP) {
        if (collider_flags(physics, id) & IS_ONE_WAY ||
            !weftp_collide_smoothly(target, &feeler->shape, 0, &manifold) ||
            dot(manifold.normal, feeler->motion) > -CHARACTER_MIN_APPROACH * length(feeler->motion))
            return;
        impact = (Impact){0, manifold.normal};
    }
    if (result == CAST_MISS || !blocks_along(physics, id, impact.normal) ||
        !is_better(feeler, id, impact.normal, impact.fraction))
        return;
    Vec start = feeler->shape.centre;
    feeler->shape.centre = advance(start, feeler->motion, impact.fraction);
    feeler->found =
        (Obstacle){id, feeler->collider, impact.normal,
                   weftp_meeting_point(&feeler->shape, target, impact.normal), impact.fraction};
    feeler->shape.centre = start;
}

static void meet_on_the_way(void *context, uint32_t id) {
    Feeler *feeler = context;
    if (!is_obstacle(feeler, id)) return;
    EACH_PIECE(piece, feeler->mover->physics, id, feeler->area) {
        Shape target;
        shape_of(feeler->mover->physics, id, piece, &target);
        meet_piece(feeler, id, &target);
    }
}

/* Only a platform that has just risen into the feet lifts them. */
static bool lifts(const PhysicsWorld *physics, uint32_t platform, Vec point, Vec normal,
                  float depth) {
    uint32_t body = body_of(physics, platform);
    Vec moved = motion_at(displacement_of(physics, body), sub(point, pivot_of(physics, body)));
    return blocks_along(physics, platform, normal) &&
           depth <= greater(dot(moved, normal), 0) + CHARACTER_GAP;
}

static void meet_overlap(void *context, uint32_t id) {
    Feeler *feeler = context;
    const PhysicsWorld *physics = feeler->mover->physics;
    if (!is_obstacle(feeler, id)) return;
    EACH_PIECE(piece, physics, id, feeler->area) {
        Shape target;
        Manifold manifold;
        shape_of(physics, id, piece, &target);
        if (!weftp_collide_smoothly(&target, &feeler->shape, CHARACTER_MIN_GAP, &manifold))
            continue;
        float separation = least_separation(&manifold);
        Vec point = add(target.centre, deepest_point(&manifold, CHARACTER_GAP));
        if (collider_flags(physics, id) & IS_ONE_WAY &&
            !lifts(physics, id, point, manifold.normal, -separation))
            continue;
        if (is_better(feeler, id, manifold.normal, separation))
            feeler->found = (Obstacle){id, feeler->collider, manifold.normal, point, separation};
    }
}

typedef void Feel(Feeler *feeler, void *context);

/* Has each solid piece of the character take its turn as the feeler. */
static void feel_with_each(Feeler *feeler, const Mover *mover, Vec shift, Feel *feel,
                           void *context) {
    const PhysicsWorld *physics = mover->physics;
    feeler->mover = mover;
    EACH_COLLIDER(id, physics, mover->id) {
        if (!is_solid(physics, id)) continue;
        feeler->collider = id;
        EACH_PIECE(piece, physics, id, everywhere()) {
            shape_of(physics, id, piece, &feeler->shape);
            feeler->shape.centre = add(feeler->shape.centre, shift);
            feel(feeler, context);
        }
    }
}

static void feel_ahead(Feeler *feeler, void *context) {
    (void)context;
    const PhysicsWorld *physics = feeler->mover->physics;
    Probe probe = {weftp_shape_bounds(&feeler->shape),
                   meet_on_the_way,
                   feeler,
                   feeler->motion,
                   &feeler->found.measure,
                   0};
    feeler->area = swept(probe.area, feeler->motion);
    weftp_search(physics, layers_met_by(physics, feeler->collider), &probe);
}

Obstacle weftp_travel(Mover *mover, Vec *motion) {
    Feeler feeler;
    feeler.motion = *motion;
    feeler.found = (Obstacle){.id = NONE, .measure = 1};
    if (is_zero(*motion)) return feeler.found;
    feel_with_each(&feeler, mover, mover->shift, feel_ahead, NULL);
    float fraction = feeler.found.measure;
    if (feeler.found.id != NONE)
        fraction = clamp(fraction - CHARACTER_GAP / fabsf(dot(*motion, feeler.found.normal)), 0, 1);
    mover->shift = advance(mover->shift, *motion, fraction);
    *motion = scale(*motion, 1 - fraction);
    return feeler.found;
}

static void feel_around(Feeler *feeler, void *context) {
    (void)context;
    const PhysicsWorld *physics = feeler->mover->physics;
    feeler->area = grown(weftp_shape_bounds(&feeler->shape), CHARACTER_GAP);
    weftp_search(physics, layers_met_by(physics, feeler->collider),
                 &(Probe){.area = feeler->area, .visit = meet_overlap, .context = feeler});
}

Obstacle weftp_find_overlap(const Mover *mover) {
    Feeler feeler;
    feeler.found = (Obstacle){.id = NONE, .measure = INFINITY};
    feel_with_each(&feeler, mover, mover->shift, feel_around, NULL);
    return feeler.found;
}

typedef struct Nearness {
    uint32_t collider;
    float gap;
    bool is_near;
} Nearness;

static void feel_for_one(Feeler *feeler, void *context) {
    Nearness *nearness = context;
    const PhysicsWorld *physics = feeler->mover->physics;
    Bounds area = grown(weftp_shape_bounds(&feeler->shape), nearness->gap);
    EACH_PIECE(piece, physics, nearness->collider, area) {
        Shape target;
        Vec normal;
        shape_of(physics, nearness->collider, piece, &target);
        nearness->is_near |= weftp_separation(&target, &feeler->shape, &normal) <= nearness->gap;
    }
}

bool weftp_would_be_near(const Mover *mover, Vec shift, uint32_t collider, float gap) {
    Feeler feeler;
    Nearness nearness = {collider, gap, false};
    feel_with_each(&feeler, mover, add(mover->shift, shift), feel_for_one, &nearness);
    return nearness.is_near;
}

static void feel_down(Feeler *feeler, void *context) {
    const Mover *mover = feeler->mover;
    Vec down = neg(mover->up), arm = sub(feeler->shape.centre, pivot_of(mover->physics, mover->id));
    *(float *)context =
        greater(*(float *)context, dot(arm, down) + shape_reach(&feeler->shape, down));
}

Vec weftp_feet(const Mover *mover) {
    Feeler feeler;
    float depth = 0;
    feel_with_each(&feeler, mover, vec(0, 0), feel_down, &depth);
    return advance(add(pivot_of(mover->physics, mover->id), mover->shift), mover->up, -depth);
}
