#include "sweep.h"

void weftp_aim_sweep(Sweep *sweep, uint32_t collider, uint32_t piece, float wall_depth) {
    const PhysicsWorld *physics = sweep->physics;
    sweep->collider = collider;
    sweep->inner_radius = inner_radius_of(physics, collider);
    if (piece) sweep->inner_radius = weftp_inner_radius(&sweep->flight.shape);
    /* Going as deep as it already lies in the floor lets it pass the next tile's corner. */
    sweep->depth = lesser(wall_depth + SWEEP_DEPTH * collider_of(physics, collider)->margin,
                          MAX_SWEEP_DEPTH * inner_radius_of(physics, collider));
}

/* Ties go to the lower index, and then to the lower piece. */
static void consider(Sweep *sweep, Impact impact, uint32_t other, uint32_t piece) {
    if (!(impact.fraction <= sweep->impact.fraction)) return;
    if (impact.fraction == sweep->impact.fraction) {
        if (sweep->target == NONE) return;
        uint32_t index = index_of(sweep->physics, other),
                 best = index_of(sweep->physics, sweep->target);
        if (index > best || (index == best && piece >= sweep->target_piece)) return;
    }
    sweep->impact = impact;
    sweep->target = other;
    sweep->target_piece = piece;
}

static bool both_block(const Sweep *sweep, uint32_t other, Vec normal) {
    return blocks_along(sweep->physics, other, normal) &&
           blocks_along(sweep->physics, sweep->collider, neg(normal));
}

static bool either_is_one_way(const Sweep *sweep, uint32_t other) {
    return (collider_flags(sweep->physics, other) |
            collider_flags(sweep->physics, sweep->collider)) &
           IS_ONE_WAY;
}

static bool find_impact(const Sweep *sweep, const Shape *mover, Vec motion, uint32_t other,
                        const Shape *target, Impact *impact) {
    CastResult result = weftp_cast(mover, motion, target, 0, impact);
    if (result == CAST_MISS) return false;
    if (result == CAST_HIT) {
        if (!both_block(sweep, other, impact->normal)) return false;
        /* Thin shapes can part again before they are that deep, so the core is cast too. */
        if (weftp_cast(mover, motion, target, sweep->depth, impact) == CAST_HIT) return true;
    } else if (either_is_one_way(sweep, other)) {
        return false;
    }
    Shape core;
    make_circle(&core, mover->centre, CORE_RADIUS * sweep->inner_radius);
    result = weftp_cast(&core, motion, target, 0, impact);
    if (result != CAST_OVERLAP) return result == CAST_HIT;
    impact->fraction = 0;
    return shape_distance(target, sub(core.centre, target->centre), &impact->normal) > 0 &&
           dot(impact->normal, motion) < 0;
}

void weftp_sweep_straight(Sweep *sweep, const Shape *mover, Vec motion, uint32_t other,
                          uint32_t piece) {
    Shape target;
    Impact impact;
    shape_of(sweep->physics, other, piece, &target);
    if (find_impact(sweep, mover, motion, other, &target, &impact))
        consider(sweep, impact, other, piece);
}

void weftp_sweep_turning(Sweep *sweep, const Flight *target, uint32_t other, uint32_t piece) {
    const PhysicsWorld *physics = sweep->physics;
    float slack = HARMLESS_TURN_DEPTH * inner_radius_of(physics, sweep->collider);
    Tolerance tolerance = {slack, SWEEP_DEPTH * collider_of(physics, sweep->collider)->margin,
                           slack};
    Impact impact;
    if (weftp_cast_flights(&sweep->flight, target, tolerance, &impact) != CAST_HIT) return;
    if (either_is_one_way(sweep, other) && (!both_block(sweep, other, impact.normal) ||
                                            weftp_starts_within(&sweep->flight, target, slack)))
        return;
    consider(sweep, impact, other, piece);
}
