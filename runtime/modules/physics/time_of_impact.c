/* Casts, as a ray against the Minkowski difference of the two shapes. */
#include "time_of_impact.h"

#include "manifold.h"

/* The part of a motion that lies inside every half-plane seen so far. */
typedef struct Passage {
    float enter, leave;
    Vec normal;
    bool starts_outside;
} Passage;

static void cross_plane(Passage *passage, Vec normal, float gap, Vec motion) {
    float closing = -dot(normal, motion);
    if (gap >= 0) {
        passage->starts_outside = true;
        float enter = closing > 0 ? gap / closing : INFINITY;
        if (enter > passage->enter) {
            passage->enter = enter;
            passage->normal = normal;
        }
    } else if (closing < 0) {
        passage->leave = lesser(passage->leave, gap / closing);
    }
}

/* Clips the motion to the Minkowski difference of two polygons, or of a point and a polygon. */
static CastResult cast_corners(const Shape *mover, Vec start, Vec motion, const Shape *target,
                               float depth, Impact *impact) {
    Passage passage = {-1, 1, {0, 0}, false};
    for (int i = 0; i < target->count; i++) {
        Vec normal = target->normals[i];
        float reach = mover ? weftp_core_reach(mover, neg(normal)) : 0;
        cross_plane(&passage, normal, dot(normal, sub(start, target->corners[i])) - reach + depth,
                    motion);
    }
    for (int i = 0; mover && i < mover->count; i++) {
        Vec normal = neg(mover->normals[i]);
        float gap = dot(normal, add(start, mover->corners[i])) - weftp_core_reach(target, normal);
        cross_plane(&passage, normal, gap + depth, motion);
    }
    if (!passage.starts_outside) return CAST_OVERLAP;
    *impact = (Impact){passage.enter, passage.normal};
    return passage.enter <= passage.leave ? CAST_HIT : CAST_MISS;
}

/* Improves on impact if the ray from outside meets the circle about the origin sooner. */
static void ray_to_circle(Vec start, Vec motion, float radius, Impact *impact) {
    float distance = length(motion);
    Vec heading = unit_or(motion, vec(0, 0));
    /* Working from the closest approach stays precise for a long ray. */
    float ahead = -dot(start, heading), aside = cross(heading, start);
    if (ahead <= 0 || fabsf(aside) > radius) return;
    float half_chord = sqrtf((radius - aside) * (radius + aside));
    float fraction = greater(ahead - half_chord, 0) / distance;
    if (fraction >= impact->fraction) return;
    Vec point = advance(scale(perpendicular(heading), aside), heading, -half_chord);
    *impact = (Impact){fraction, unit_or(point, neg(heading))};
}

/* Against the target's core. */
static CastResult cast_circle(Vec start, float radius, Vec motion, const Shape *target,
                              Impact *impact) {
    if (target->count > 2 && radius <= 0)
        return cast_corners(NULL, start, motion, target, 0, impact);
    radius = greater(radius, 0);
    Vec away;
    if (weftp_core_distance(target, start, &away) < radius) return CAST_OVERLAP;
    if (dot(away, motion) >= 0) return CAST_MISS;
    impact->fraction = INFINITY;
    if (!target->count) ray_to_circle(start, motion, radius, impact);
    for (int i = 0; i < target->count; i++) {
        Vec normal = target->normals[i], from = sub(start, target->corners[i]);
        if (radius > 0) ray_to_circle(from, motion, radius, impact);
        float closing = -dot(normal, motion), gap = dot(normal, from) - radius;
        if (closing <= 0 || gap < -radius) continue;
        float fraction = greater(gap, 0) / closing;
        Vec edge = sub(target->corners[next_corner(target, i)], target->corners[i]);
        float along = dot(edge, advance(from, motion, fraction)), whole = dot(edge, edge);
        float slack = radius > 0 ? 0 : SEGMENT_OVERHANG * whole;
        if (along >= -slack && along <= whole + slack && fraction <= impact->fraction)
            *impact = (Impact){fraction, normal};
    }
    return impact->fraction <= 1 ? CAST_HIT : CAST_MISS;
}

/* Two cores that come within a radius do so first at a corner of one of them. */
static CastResult cast_rounded(const Shape *mover, Vec motion, const Shape *target, float radius,
                               Impact *impact) {
    Vec start = sub(mover->centre, target->centre), normal;
    if (weftp_separation(mover, target, &normal) + mover->radius + target->radius < radius)
        return CAST_OVERLAP;
    impact->fraction = INFINITY;
    for (int i = 0; i < mover->count + target->count; i++) {
        bool own = i < mover->count;
        Impact here = {0};
        CastResult result =
            own ? cast_circle(add(start, mover->corners[i]), radius, motion, target, &here)
                : cast_circle(sub(target->corners[i - mover->count], start), radius, neg(motion),
                              mover, &here);
        if (result == CAST_OVERLAP) return CAST_OVERLAP;
        if (result == CAST_HIT && here.fraction < impact->fraction)
            *impact = (Impact){here.fraction, own ? here.normal : neg(here.normal)};
    }
    return impact->fraction <= 1 ? CAST_HIT : CAST_MISS;
}

CastResult weftp_cast(const Shape *mover, Vec motion, const Shape *target, float depth,
                      Impact *impact) {
    Vec start = sub(mover->centre, target->centre);
    float radius = mover->radius + target->radius - depth;
    if (!mover->count) return cast_circle(start, radius, motion, target, impact);
    if (!target->count) {
        CastResult result = cast_circle(neg(start), radius, neg(motion), mover, impact);
        if (result == CAST_HIT) impact->normal = neg(impact->normal);
        return result;
    }
    if (is_segment(mover) && is_segment(target)) return CAST_MISS;
    return radius > 0 ? cast_rounded(mover, motion, target, radius, impact)
                      : cast_corners(mover, start, motion, target, -radius, impact);
}

Vec weftp_meeting_point(const Shape *mover, const Shape *target, Vec normal) {
    if (!mover->count) return advance(mover->centre, normal, -mover->radius);
    if (!target->count) return advance(target->centre, normal, target->radius);
    /* Where the corners or faces that lead on each side overlap, seen along the normal. */
    Vec along = perpendicular(normal), between = sub(target->centre, mover->centre);
    float low = -INFINITY, high = INFINITY, front = shape_reach(mover, neg(normal));
    for (int side = 0; side < 2; side++) {
        const Shape *shape = side ? target : mover;
        Vec facing = side ? normal : neg(normal);
        float lead =
            weftp_core_reach(shape, facing) - LEADING_CORNER_TOLERANCE * length(shape->corners[0]);
        float first = INFINITY, last = -INFINITY;
        for (int i = 0; i < shape->count; i++) {
            if (dot(shape->corners[i], facing) < lead) continue;
            float here = dot(along, side ? add(shape->corners[i], between) : shape->corners[i]);
            first = lesser(first, here);
            last = greater(last, here);
        }
        low = greater(low, first);
        high = lesser(high, last);
    }
    return advance(advance(mover->centre, normal, -front), along, 0.5f * (low + high));
}
