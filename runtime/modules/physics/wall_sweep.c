/* Sweeping a body that is about to move against the walls. */
#include "broad_phase.h"
#include "sweep.h"

static bool is_in_the_way(const Sweep *sweep, uint32_t other) {
    return is_wall(collider_flags(sweep->physics, other)) &&
           may_collide(sweep->physics, sweep->collider, other);
}

static void meet_wall(void *context, uint32_t other) {
    Sweep *sweep = context;
    if (!is_in_the_way(sweep, other)) return;
    EACH_PIECE(piece, sweep->physics, other, sweep->path)
    weftp_sweep_straight(sweep, &sweep->flight.shape, sweep->flight.motion.linear, other, piece);
}

static void turn_into_wall(void *context, uint32_t other) {
    Sweep *sweep = context;
    if (!is_in_the_way(sweep, other)) return;
    Flight wall;
    wall.known = 0;
    wall.motion = (Motion){0};
    EACH_PIECE(piece, sweep->physics, other, sweep->path) {
        shape_of(sweep->physics, other, piece, &wall.shape);
        wall.pivot = wall.shape.centre;
        weftp_sweep_turning(sweep, &wall, other, piece);
    }
}

/* Followers are walls too, and they move. */
static void search_walls(const Sweep *sweep, const Probe *probe) {
    const PhysicsWorld *physics = sweep->physics;
    uint64_t layers = layers_met_by(physics, sweep->collider);
    weftp_search_tiers(physics, layers, probe);
    if (physics->child_count) weftp_search_shelf(&physics->broad_phase.moving, layers, probe);
}

/* From `shift` beyond where the body is. */
static void sweep_body(Sweep *sweep, const PhysicsWorld *physics, uint32_t body, Vec shift,
                       Motion motion) {
    assert(body_flags(physics, body) & IS_DYNAMIC);
    start_sweep(sweep, physics);
    sweep->flight.known = 0;
    sweep->flight.motion = motion;
    EACH_COLLIDER(id, physics, body) {
        if (!is_solid(physics, id)) continue;
        EACH_PIECE(piece, physics, id, everywhere()) {
            Shape *shape = &sweep->flight.shape;
            shape_of(physics, id, piece, shape);
            shape->centre = add(shape->centre, shift);
            weftp_aim_sweep(sweep, id, piece, wall_depth_of(physics, body));
            Probe probe = {weftp_shape_bounds(shape), meet_wall, sweep, motion.linear,
                           &sweep->impact.fraction,   0};
            sweep->path = swept(probe.area, motion.linear);
            if (motion.angular != 0) {
                sweep->flight.pivot = pivot_of(physics, body);
                sweep->path = weftp_flight_bounds(&sweep->flight);
                probe = (Probe){.area = sweep->path, .visit = turn_into_wall, .context = sweep};
            }
            search_walls(sweep, &probe);
        }
    }
}

float weftp_sweep_turn(const PhysicsWorld *physics, uint32_t body, Motion displacement) {
    Sweep sweep;
    sweep_body(&sweep, physics, body, vec(0, 0), displacement);
    return sweep.impact.fraction;
}

/* One that rolls or slides would else lose time at every bend of the ground, and one with a joint
 * would fall behind its fellows. */
static bool may_glance(const PhysicsWorld *physics, uint32_t body) {
    int flags = body_flags(physics, body);
    return !(flags & IS_BULLET) &&
           (flags & IS_JOINTED || is_in(block_of(physics, body)->propped, body));
}

float weftp_sweep_walls(const PhysicsWorld *physics, uint32_t body, Vec *displacement) {
    Vec made = {0, 0}, rest = *displacement;
    float time_left = 1;
    for (int glances = may_glance(physics, body) ? MAX_GLANCES : 0;; glances--) {
        Sweep sweep;
        sweep_body(&sweep, physics, body, made, (Motion){rest, 0, 0});
        made = advance(made, rest, sweep.impact.fraction);
        rest = scale(rest, 1 - sweep.impact.fraction);
        time_left *= 1 - sweep.impact.fraction;
        float into = -dot(rest, sweep.impact.normal);
        if (!glances || !(into > 0) || into > GLANCING_SINE * length(rest)) break;
        rest = advance(rest, sweep.impact.normal, into);
    }
    *displacement = made;
    return 1 - time_left;
}
