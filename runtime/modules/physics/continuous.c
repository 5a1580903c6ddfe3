/* Sweeping bodies against walls, bullets against bodies, and both against sensors. */
#include "continuous.h"

#include "body.h"
#include "broad_phase.h"
#include "contact.h"
#include "time_of_impact.h"

typedef struct Sweep {
    const PhysicsWorld *physics;
    Vec displacement;
    float fraction;  /* the earliest time of impact so far */
    uint32_t target; /* the collider that a bullet meets then */
    /* The collider whose turn it is. */
    uint32_t collider;
    Shape shape;
    float depth; /* how far inside a target it stops */
} Sweep;

static void start_sweep(Sweep *sweep, const PhysicsWorld *physics, Vec displacement) {
    sweep->physics = physics;
    sweep->displacement = displacement;
    sweep->fraction = 1;
    sweep->target = NONE;
}

/* False if the collider is not one that anything stops. */
static bool choose_collider(Sweep *sweep, uint32_t id, float wall_depth) {
    const PhysicsWorld *physics = sweep->physics;
    const Collider *collider = collider_of(physics, id);
    if (collider->kind == SHAPE_NONE || collider->flags & IS_SENSOR) return false;
    sweep->collider = id;
    /* Going as deep as it already lies in the floor lets it pass the next tile's corner. */
    sweep->depth = lesser(wall_depth + SWEEP_DEPTH * collider->margin,
                          MAX_SWEEP_DEPTH * inner_radius_of(physics, id));
    shape_of(physics, id, &sweep->shape);
    return true;
}

/* The fraction of the motion at which the mover has to stop, or 1. */
static float time_of_impact(const Sweep *sweep, const Shape *mover, Vec motion, uint32_t other) {
    const PhysicsWorld *physics = sweep->physics;
    uint32_t self = sweep->collider;
    Shape target, core;
    Impact impact;
    shape_of(physics, other, &target);
    CastResult result = weftp_cast(mover, motion, &target, 0, &impact);
    if (result == CAST_MISS) return 1;
    if (result == CAST_HIT) {
        if (!blocks_along(physics, other, impact.normal) ||
            !blocks_along(physics, self, neg(impact.normal)))
            return 1;
        /* Thin shapes can part again before they are that deep, so the core is cast too. */
        if (weftp_cast(mover, motion, &target, sweep->depth, &impact) == CAST_HIT)
            return impact.fraction;
    } else if ((collider_flags(physics, other) | collider_flags(physics, self)) & IS_ONE_WAY) {
        return 1;
    }
    make_circle(&core, mover->centre, CORE_RADIUS * inner_radius_of(physics, self));
    result = weftp_cast(&core, motion, &target, 0, &impact);
    if (result != CAST_OVERLAP) return result == CAST_HIT ? impact.fraction : 1;
    Vec outwards;
    bool outside = weftp_distance(&target, sub(core.centre, target.centre), &outwards) > 0;
    return outside && dot(outwards, motion) < 0 ? 0.0f : 1.0f;
}

static void meet_wall(void *context, uint32_t other) {
    Sweep *sweep = context;
    if (!is_wall(collider_flags(sweep->physics, other)) ||
        !may_collide(sweep->physics, sweep->collider, other))
        return;
    float fraction = time_of_impact(sweep, &sweep->shape, sweep->displacement, other);
    sweep->fraction = lesser(fraction, sweep->fraction);
}

float weftp_sweep_walls(const PhysicsWorld *physics, uint32_t body, Vec displacement,
                        float wall_depth) {
    assert(is_awake_dynamic(body_flags(physics, body)));
    int where = physics->child_count ? SEARCH_ALL : SEARCH_RESTING; /* followers are walls too */
    Sweep sweep;
    start_sweep(&sweep, physics, displacement);
    for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
        if (choose_collider(&sweep, id, wall_depth))
            weftp_search(physics, where, weftp_shape_bounds(&sweep.shape), displacement,
                         &sweep.fraction, meet_wall, &sweep);
    return sweep.fraction;
}

static Vec collider_displacement(const PhysicsWorld *physics, uint32_t collider) {
    return displacement_of(physics, body_of(physics, collider));
}

/* Around all the ground that a collider has covered in this step. */
static Bounds path_of(const PhysicsWorld *physics, uint32_t collider) {
    return swept(physics->bounds.items[collider], neg(collider_displacement(physics, collider)));
}

static void file_paths(PhysicsWorld *physics) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        EACH_BIT (row, block->shaped & block->moving)
            physics->paths.items[row_id(number, row)] = path_of(physics, row_id(number, row));
    }
    weftp_build_moving_grid(physics, physics->paths.items);
}

static void meet_moving_body(void *context, uint32_t other) {
    Sweep *sweep = context;
    const PhysicsWorld *physics = sweep->physics;
    int flags = collider_flags(physics, other);
    if (other == sweep->collider || !(flags & HAS_VELOCITY) || flags & IS_SENSOR ||
        !may_collide(physics, sweep->collider, other))
        return;
    /* Both have moved by now. Seen from the target, the bullet came along this motion. */
    Vec motion = sub(sweep->displacement, collider_displacement(physics, other));
    Shape mover;
    shape_of(physics, sweep->collider, &mover);
    mover.centre = sub(mover.centre, motion);
    float fraction = time_of_impact(sweep, &mover, motion, other);
    bool wins_tie = fraction == sweep->fraction && sweep->target != NONE &&
                    index_of(physics, other) < index_of(physics, sweep->target);
    if (fraction < sweep->fraction || wins_tie) {
        sweep->fraction = fraction;
        sweep->target = other;
    }
}

static bool is_dynamic_bullet(int flags) {
    return (flags & (IS_BULLET | IS_DYNAMIC)) == (IS_BULLET | IS_DYNAMIC);
}

static void plan_stop(PhysicsWorld *physics, uint32_t body) {
    Sweep sweep;
    start_sweep(&sweep, physics, displacement_of(physics, body));
    for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
        if (choose_collider(&sweep, id, 0))
            weftp_search(physics, SEARCH_ALL, path_of(physics, id), vec(0, 0), NULL,
                         meet_moving_body, &sweep);
    if (sweep.target == NONE) return;
    BulletStop stop = {body, scale(sweep.displacement, sweep.fraction)};
    /* A target that is no bullet finishes its move, and carries this one along. */
    if (!is_dynamic_bullet(collider_flags(physics, sweep.target)))
        stop.displacement = advance(stop.displacement, collider_displacement(physics, sweep.target),
                                    1 - sweep.fraction);
    (void)WEFTP_PUSH(&physics->heap, physics->bullet_stops, stop);
}

static void make_stop(PhysicsWorld *physics, BulletStop stop) {
    Vec start = sub(position_of(physics, stop.body), displacement_of(physics, stop.body));
    put_body(physics, stop.body, start);
    Vec allowed =
        scale(stop.displacement, weftp_sweep_walls(physics, stop.body, stop.displacement, 0));
    physics->displacements.items[stop.body] = allowed;
    put_body(physics, stop.body, add(start, allowed));
}

/* Every bullet is judged before any is moved, so their order cannot matter. */
void weftp_stop_bullets(PhysicsWorld *physics) {
    if (!physics->bullets.count) return;
    file_paths(physics);
    physics->bullet_stops.count = 0;
    for (size_t i = 0; i < physics->bullets.count; i++) {
        uint32_t body = physics->bullets.items[i];
        if (is_dynamic_bullet(body_flags(physics, body))) plan_stop(physics, body);
    }
    for (size_t i = 0; i < physics->bullet_stops.count; i++)
        make_stop(physics, physics->bullet_stops.items[i]);
}

typedef struct CrossingSearch {
    PhysicsWorld *physics;
    uint32_t collider;
} CrossingSearch;

static void meet_sensor(void *context, uint32_t other) {
    const CrossingSearch *search = context;
    PhysicsWorld *physics = search->physics;
    uint32_t self = search->collider;
    int flags = collider_flags(physics, self) | collider_flags(physics, other);
    if (other == self || !(flags & IS_SENSOR) || !may_collide(physics, self, other)) return;
    /* From the lower index, so that two bullets agree on their crossing to the bit. */
    bool ordered = index_of(physics, self) < index_of(physics, other);
    uint32_t a = ordered ? self : other, b = ordered ? other : self;
    Vec motion = sub(collider_displacement(physics, a), collider_displacement(physics, b));
    Shape mover, target;
    Impact impact;
    shape_of(physics, a, &mover);
    shape_of(physics, b, &target);
    mover.centre = sub(mover.centre, motion);
    float margin = lesser(collider_of(physics, a)->margin, collider_of(physics, b)->margin);
    if (weftp_cast(&mover, motion, &target, SWEEP_DEPTH * margin, &impact) != CAST_HIT) return;
    mover.centre = advance(mover.centre, motion, impact.fraction);
    Vec point = weftp_meeting_point(&mover, &target, impact.normal);
    weft_Contact contact = {
        .a = entity_of(physics, a),
        .b = entity_of(physics, b),
        .point = advance(point, collider_displacement(physics, b), impact.fraction - 1),
        .normal = neg(impact.normal),
        .sensor = true};
    (void)WEFTP_PUSH(&physics->heap, physics->contacts.taken, contact);
}

static void find_crossings(PhysicsWorld *physics, const Ids *bodies, int where) {
    for (size_t i = 0; i < bodies->count; i++) {
        uint32_t body = bodies->items[i];
        for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
            if (has_shape(physics, id))
                weftp_search(physics, where, path_of(physics, id), vec(0, 0), NULL, meet_sensor,
                             &(CrossingSearch){physics, id});
    }
}

void weftp_report_crossings(PhysicsWorld *physics) {
    if (!physics->sensor_count) return;
    physics->contacts.taken.count = 0;
    find_crossings(physics, &physics->bullets, SEARCH_ALL);
    find_crossings(physics, &physics->fast, SEARCH_RESTING);
    weftp_add_contacts(physics, &physics->contacts.taken);
}
