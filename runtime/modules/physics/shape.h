/* A shape is the geometry of a collider: a circle or a convex polygon, placed in the world.
 *
 * A polygon has 3 to MAX_CORNERS corners, always in one winding, and its centre is its centroid. */
#ifndef WEFTP_SHAPE_H
#define WEFTP_SHAPE_H

#include "vec.h"

/* A circle when count is 0, else a polygon. Corners are relative to the centre, which keeps them
 * precise far from the origin. Normal i belongs to the edge from corner i to the next. */
typedef struct Shape {
    Vec centre;
    float radius;
    int count;
    Vec corners[MAX_CORNERS], normals[MAX_CORNERS];
} Shape;

typedef enum Outline { OUTLINE_CONVEX, OUTLINE_CONCAVE, OUTLINE_FLAT, OUTLINE_NOT_FINITE } Outline;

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

#endif
