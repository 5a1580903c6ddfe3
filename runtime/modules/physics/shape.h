/* Convex geometry: building shapes, their contact points, and casting one against another. */
#ifndef WEFTP_SHAPE_H
#define WEFTP_SHAPE_H

#include "vec.h"

enum { MAX_CORNERS = 16 };

/* Within these, squares of lengths stay finite and sums of positions never overflow. */
#define MIN_SIZE 1e-4f
#define MAX_SIZE 1e12f
#define MAX_COORDINATE 1e30f

/* A circle when count is 0, else a polygon. Corners are relative to the centre, which keeps them
 * precise far from the origin. Normal i belongs to the edge from corner i to the next. */
typedef struct Shape {
    Vec centre;
    float radius;
    int count;
    Vec corners[MAX_CORNERS], normals[MAX_CORNERS];
} Shape;

typedef struct Manifold {
    Vec normal;    /* from a to b */
    Vec points[2]; /* midway between the surfaces, relative to a's centre */
    float separations[2];
    int count; /* 2 for two polygons, else 1 */
} Manifold;

typedef enum Outline { OUTLINE_CONVEX, OUTLINE_CONCAVE, OUTLINE_FLAT, OUTLINE_NOT_FINITE } Outline;

static inline bool valid_size(float size) { return size >= MIN_SIZE && size <= MAX_SIZE; }
static inline int next_corner(const Shape *shape, int i) {
    return i + 1 < shape->count ? i + 1 : 0;
}

static inline float least_separation(const Manifold *manifold) {
    return lesser(manifold->separations[0], manifold->separations[manifold->count - 1]);
}

static inline void make_circle(Shape *shape, Vec centre, float radius) {
    shape->centre = centre;
    shape->radius = radius;
    shape->count = 0;
}

static inline void make_box(Shape *shape, Vec centre, Vec turn, Vec half) {
    Vec down = perpendicular(turn), x = scale(turn, half.x), y = scale(down, half.y);
    shape->centre = centre;
    shape->radius = 0;
    shape->count = 4;
    shape->corners[0] = sub(x, y);
    shape->corners[1] = add(x, y);
    shape->corners[2] = sub(y, x);
    shape->corners[3] = neg(add(x, y));
    shape->normals[0] = turn;
    shape->normals[1] = down;
    shape->normals[2] = neg(turn);
    shape->normals[3] = neg(down);
}

/* shape.c */

/* The convex hull of the points, centred on its centroid. Usable unless flat or not finite. */
Outline weftp_make_polygon(Shape *shape, const Vec *points, uint32_t count);
void weftp_place_polygon(Shape *placed, const Shape *polygon, Vec centre, Vec turn);
Bounds weftp_shape_bounds(const Shape *shape);
/* The radius of the largest circle about the centre that fits inside. */
float weftp_inner_radius(const Shape *shape);
/* About the centre, for a mass of 1. */
float weftp_unit_inertia(const Shape *shape);
/* How far the shape reaches from its centre along a unit direction. */
float weftp_reach(const Shape *shape, Vec direction);
/* From the surface to a point relative to the centre; negative inside. normal points outwards. */
float weftp_distance(const Shape *shape, Vec point, Vec *normal);

/* manifold.c: false when the shapes are further apart than margin. */
bool weftp_collide(const Shape *a, const Shape *b, float margin, Manifold *manifold);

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
    manifold->normal = distance > 1e-12f ? scale(between, 1 / distance) : tie_breaker;
    manifold->points[0] = scale(manifold->normal, radius_a + 0.5f * separation);
    manifold->separations[0] = separation;
    manifold->count = 1;
    return true;
}

/* cast.c */

typedef enum CastResult { CAST_MISS, CAST_HIT, CAST_OVERLAP } CastResult;

typedef struct Impact {
    float fraction;
    Vec normal; /* out of the target */
} Impact;

/* Moves a shape without turning it until it is `depth` inside the target. CAST_OVERLAP when it
 * starts deeper than that. A circle of radius 0 is a ray. */
CastResult weftp_cast(const Shape *mover, Vec motion, const Shape *target, float depth,
                      Impact *impact);
/* Where two shapes touch, given the normal out of the target. */
Vec weftp_meeting_point(const Shape *mover, const Shape *target, Vec normal);

#endif
