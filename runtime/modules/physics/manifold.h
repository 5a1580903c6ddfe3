/* A manifold is where two shapes touch, or nearly do: a normal, and one or two points.
 *
 * A separation is negative in an overlap. Two points always come in one order along the tangent,
 * which is how each finds its force of the last step for the warm start. */
#ifndef WEFTP_MANIFOLD_H
#define WEFTP_MANIFOLD_H

#include "shape.h"

typedef struct Manifold {
    Vec normal;    /* from a to b */
    Vec points[2]; /* midway between the surfaces, relative to a's centre */
    float separations[2];
    int count; /* 1 where a circle or a round end touches, else 2 */
} Manifold;

static inline float least_separation(const Manifold *manifold) {
    return lesser(manifold->separations[0], manifold->separations[manifold->count - 1]);
}

/* False when the shapes are further apart than margin. */
bool weftp_collide(const Shape *a, const Shape *b, float margin, Manifold *manifold);
/* The same, where either may be a chain's segment: nothing catches on the corner between two. */
bool weftp_collide_smoothly(const Shape *a, const Shape *b, float margin, Manifold *manifold);
/* At any distance. It may fall short between the corners of two polygons, but is always the gap
 * along the normal, which points from a to b. */
float weftp_separation(const Shape *a, const Shape *b, Vec *normal);

/* The middle of the points that are nearly as deep as the deepest, relative to a's centre. */
static inline Vec deepest_point(const Manifold *manifold, float tolerance) {
    if (manifold->count == 1) return manifold->points[0];
    float lead = manifold->separations[1] - manifold->separations[0];
    if (fabsf(lead) > tolerance) return manifold->points[lead < 0];
    return scale(add(manifold->points[0], manifold->points[1]), 0.5f);
}

/* Turns a manifold from b to a into one from a to b. The points keep their order along the
 * tangent, so that each finds its force of the last step whichever face is the reference. */
static inline void reverse_manifold(Manifold *manifold, Vec between) {
    int last = manifold->count - 1;
    Vec first_point = add(manifold->points[0], between);
    float first_separation = manifold->separations[0];
    manifold->normal = neg(manifold->normal);
    manifold->points[0] = add(manifold->points[last], between);
    manifold->separations[0] = manifold->separations[last];
    manifold->points[last] = first_point;
    manifold->separations[last] = first_separation;
}

static inline bool collide_circles(Vec between, float radius_a, float radius_b, float margin,
                                   Vec tie_breaker, Manifold *manifold) {
    float squared = dot(between, between), range = radius_a + radius_b + margin;
    if (!(squared <= range * range)) return false;
    float distance = sqrtf(squared), separation = distance - radius_a - radius_b;
    manifold->normal = distance > LENGTH_EPSILON ? scale(between, 1 / distance) : tie_breaker;
    manifold->points[0] = scale(manifold->normal, radius_a + 0.5f * separation);
    manifold->separations[0] = separation;
    manifold->count = 1;
    return true;
}

#endif
