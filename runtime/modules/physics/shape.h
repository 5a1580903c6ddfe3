/* A shape is a convex piece of geometry, placed in the world: a core, grown by a radius.
 *
 * The core of a circle is its centre, and that of a capsule is a line. A chain's segment is a line
 * with no radius. A polygon has 3 to MAX_CORNERS corners, always in one winding, and no radius. The
 * centre of each is its centroid. */
#ifndef WEFTP_SHAPE_H
#define WEFTP_SHAPE_H

#include "vec.h"

/* Corners are relative to the centre, which keeps them precise far from the origin. Normal i
 * belongs to the edge from corner i to the next. */
typedef struct Shape {
    Vec centre;
    float radius;
    int count; /* 0 for a circle, 2 for a line */
    Vec corners[MAX_CORNERS], normals[MAX_CORNERS];
    Vec onward[2]; /* a segment's: the way that its chain goes on from each corner, or zero */
} Shape;

typedef enum Outline { OUTLINE_CONVEX, OUTLINE_CONCAVE, OUTLINE_FLAT, OUTLINE_NOT_FINITE } Outline;

/* How the matter of a figure lies. Its inertia is about the centroid, for a mass of 1. */
typedef struct Moments {
    Vec centroid;
    float area, unit_inertia;
} Moments;

static inline bool is_segment(const Shape *shape) {
    return shape->count == 2 && shape->radius == 0;
}
static inline bool valid_size(float size) { return size >= MIN_SIZE && size <= MAX_SIZE; }
static inline int next_corner(const Shape *shape, int i) {
    return i + 1 < shape->count ? i + 1 : 0;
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

/* It reaches half_length from its centre, along a unit direction. */
static inline void make_line(Shape *shape, Vec centre, Vec direction, float half_length,
                             float radius) {
    shape->centre = centre;
    shape->radius = radius;
    shape->count = 2;
    shape->corners[1] = scale(direction, half_length);
    shape->corners[0] = neg(shape->corners[1]);
    shape->normals[1] = perpendicular(direction);
    shape->normals[0] = neg(shape->normals[1]);
}

/* Upright when unturned. `half` is its radius, and half its height. */
static inline void make_capsule(Shape *shape, Vec centre, Vec turn, Vec half) {
    make_line(shape, centre, perpendicular(turn), half.y - half.x, half.x);
}

/* The convex hull of the points, centred on its centroid. Usable unless flat or not finite. */
Outline weftp_make_polygon(Shape *shape, const Vec *points, uint32_t count);
/* A copy that is turned about its centre, and put at another. */
void weftp_place_shape(Shape *placed, const Shape *shape, Vec centre, Vec turn);
Bounds weftp_shape_bounds(const Shape *shape);
/* The radius of the largest circle about the centre that fits inside. */
float weftp_inner_radius(const Shape *shape);
float weftp_perimeter(const Vec *points, int count);
/* Of an outline that does not cross itself. The area is negative against a polygon's winding. */
Moments weftp_outline_moments(const Vec *points, int count);
/* Not for a segment. The centroid is relative to the centre, and so zero. */
Moments weftp_shape_moments(const Shape *shape);
/* How far the core reaches from the centre along a unit direction. */
float weftp_core_reach(const Shape *shape, Vec direction);
/* From the core to a point relative to the centre; negative inside. normal points outwards. */
float weftp_core_distance(const Shape *shape, Vec point, Vec *normal);

/* The same two for the surface. */
static inline float shape_reach(const Shape *shape, Vec direction) {
    return weftp_core_reach(shape, direction) + shape->radius;
}

static inline float shape_distance(const Shape *shape, Vec point, Vec *normal) {
    return weftp_core_distance(shape, point, normal) - shape->radius;
}

#endif
