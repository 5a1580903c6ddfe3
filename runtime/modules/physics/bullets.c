/* Sweeping bullets against the bodies that have moved with them. */
#include "broad_phase.h"
#include "paths.h"
#include "sweep.h"

static void meet_moving_body(void *context, uint32_t other) {
    Sweep *sweep = context;
    const PhysicsWorld *physics = sweep->physics;
    int flags = collider_flags(physics, other);
    if (other == sweep->collider || !(flags & HAS_VELOCITY) || flags & IS_SENSOR ||
        !may_collide(physics, sweep->collider, other))
        return;
    /* Seen from the target, the bullet came along this motion. */
    Vec motion =
        sub(sweep->flight.motion.linear, displacement_of(physics, body_of(physics, other)).linear);
    Shape mover;
    weftp_place_shape(&mover, &sweep->flight.shape, sub(sweep->flight.shape.centre, motion),
                      vec(1, 0));
    bool turning = has_turned_fast(physics, other);
    EACH_PIECE(piece, physics, other, weftp_area_now(physics, other, sweep->path)) {
        if (turning || sweep->flight.motion.angular != 0) {
            Flight target;
            weftp_flight_of(physics, other, piece, &target);
            weftp_sweep_turning(sweep, &target, other, piece);
        }
        if (!turning) weftp_sweep_straight(sweep, &mover, motion, other, piece);
    }
}

/* How far a target that finishes its move carries a point that it holds from that time on. */
static Vec carriage(const PhysicsWorld *physics, uint32_t target, Vec point, float fraction) {
    uint32_t body = body_of(physics, target);
    Motion rest = scale_motion(displacement_of(physics, body), 1 - fraction);
    if (!has_turned_fast(physics, target)) return rest.linear;
    Vec arm = sub(point, sub(pivot_of(physics, body), rest.linear));
    return add(rest.linear, sub(rotate(rotation(rest.angular), arm), arm));
}

static void plan_stop(PhysicsWorld *physics, uint32_t body) {
    Sweep sweep;
    start_sweep(&sweep, physics);
    EACH_COLLIDER(id, physics, body) {
        if (!is_solid(physics, id)) continue;
        EACH_PIECE(piece, physics, id, everywhere()) {
            weftp_flight_of(physics, id, piece, &sweep.flight);
            sweep.path = weftp_flight_bounds(&sweep.flight);
            weftp_aim_sweep(&sweep, id, piece, 0);
            weftp_search_paths(physics, id, &sweep.flight, meet_moving_body, &sweep);
        }
    }
    if (sweep.target == NONE) return;
    Motion whole = displacement_of(physics, body);
    float fraction = sweep.impact.fraction;
    BulletStop stop = {body, scale_motion(whole, fraction)};
    if (!has_turned_fast(physics, body)) stop.displacement.angular = whole.angular;
    if (!is_dynamic_bullet(collider_flags(physics, sweep.target))) {
        Vec then = advance(pivot_of(physics, body), whole.linear, fraction - 1);
        stop.displacement.linear =
            add(stop.displacement.linear, carriage(physics, sweep.target, then, fraction));
    }
    (void)WEFTP_PUSH(&physics->heap, physics->bullet_stops, stop);
}

static void make_stop(PhysicsWorld *physics, BulletStop stop) {
    Motion made = displacement_of(physics, stop.body);
    Vec start = sub(position_of(physics, stop.body), made.linear);
    if (stop.displacement.angular != made.angular)
        start = add(start, turn_body(physics, stop.body, stop.displacement.angular - made.angular));
    put_body(physics, stop.body, start);
    weftp_sweep_walls(physics, stop.body, &stop.displacement.linear);
    physics->displacements.items[stop.body] = stop.displacement;
    put_body(physics, stop.body, add(start, stop.displacement.linear));
    EACH_COLLIDER(id, physics, stop.body) weftp_renew_proxy(physics, id);
    weftp_note_if_fast(physics, stop.body);
}

/* Every bullet is judged before any is moved, so their order cannot matter. */
void weftp_stop_bullets(PhysicsWorld *physics) {
    if (!physics->bullets.count) return;
    weftp_prepare_paths(physics);
    physics->bullet_stops.count = 0;
    for (size_t i = 0; i < physics->bullets.count && !physics->heap.exhausted; i++) {
        uint32_t body = physics->bullets.items[i];
        if (is_dynamic_bullet(body_flags(physics, body))) plan_stop(physics, body);
    }
    for (size_t i = 0; i < physics->bullet_stops.count; i++)
        make_stop(physics, physics->bullet_stops.items[i]);
}
