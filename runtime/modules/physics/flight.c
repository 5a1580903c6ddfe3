#include "flight.h"

#include "manifold.h"

void weftp_shape_in_flight(const Flight *flight, float fraction, Shape *shape) {
    Motion motion = scale_motion(flight->motion, fraction - flight->known);
    Vec turn = rotation(motion.angular), arm = sub(flight->shape.centre, flight->pivot);
    Vec moved = add(motion.linear, sub(rotate(turn, arm), arm));
    weftp_place_shape(shape, &flight->shape, add(flight->shape.centre, moved), turn);
}

/* How far its core gets from the pivot. What lies around the core does not change as it turns. */
static float core_radius(const Flight *flight) {
    Vec arm = sub(flight->shape.centre, flight->pivot);
    float radius = length(arm);
    for (int i = 0; i < flight->shape.count; i++)
        radius = greater(radius, length(add(arm, flight->shape.corners[i])));
    return radius;
}

Bounds weftp_flight_bounds(const Flight *flight) {
    float radius = core_radius(flight), whole = radius + flight->shape.radius;
    Bounds turned =
        grown(weftp_shape_bounds(&flight->shape), fabsf(flight->motion.angular) * radius);
    Bounds around = bounds_around(flight->pivot, vec(whole, whole));
    Bounds either = {greater(turned.left, around.left), greater(turned.top, around.top),
                     lesser(turned.right, around.right), lesser(turned.bottom, around.bottom)};
    Vec linear = flight->motion.linear;
    return swept(shifted(either, scale(linear, -flight->known)), linear);
}

static float separation_at(const Flight *mover, const Flight *target, float fraction, Vec *normal) {
    Shape first, second;
    weftp_shape_in_flight(target, fraction, &first);
    weftp_shape_in_flight(mover, fraction, &second);
    return weftp_separation(&first, &second, normal);
}

bool weftp_starts_within(const Flight *mover, const Flight *target, float depth) {
    Vec normal;
    return separation_at(mover, target, 0, &normal) < -depth;
}

/* The time between these two at which the separation falls to `wanted`, or just after it. */
static Impact bisect(const Flight *mover, const Flight *target, float clear, Impact deep,
                     float wanted) {
    for (int i = 0; i < FLIGHT_BISECTIONS; i++) {
        Impact middle = {0.5f * (clear + deep.fraction), {0, 0}};
        if (separation_at(mover, target, middle.fraction, &middle.normal) < wanted)
            deep = middle;
        else
            clear = middle.fraction;
    }
    return deep;
}

CastResult weftp_cast_flights(const Flight *mover, const Flight *target, Tolerance tolerance,
                              Impact *impact) {
    float turning = fabsf(mover->motion.angular) * core_radius(mover) +
                    fabsf(target->motion.angular) * core_radius(target);
    Vec motion = sub(mover->motion.linear, target->motion.linear);
    Impact now = {0, {0, 0}};
    float separation = separation_at(mover, target, 0, &now.normal), clear = 0;
    float first = lesser(separation, 0), harmless = first - tolerance.harmless;
    while (now.fraction < 1) {
        float closing = greater(-dot(motion, now.normal), 0) + turning;
        float stride =
            (separation - harmless + tolerance.stride) / greater(closing, LENGTH_EPSILON);
        now.fraction = lesser(now.fraction + greater(stride, 1.0f / MAX_FLIGHT_STRIDES), 1);
        separation = separation_at(mover, target, now.fraction, &now.normal);
        if (separation < harmless) {
            *impact = bisect(mover, target, clear, now, first - tolerance.stop);
            return CAST_HIT;
        }
        if (separation >= first - tolerance.stop) clear = now.fraction;
    }
    return CAST_MISS;
}
